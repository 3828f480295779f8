#include "playground/desktop/plots.hpp"

#include <whipcord/world/world.hpp>

#include <imgui.h>

#include <array>
#include <functional>

namespace playground {
namespace {

using namespace whipcord;

constexpr ImU32 amber = IM_COL32(255, 190, 80, 255);
constexpr ImU32 azure = IM_COL32(110, 170, 255, 255);
constexpr ImU32 rose = IM_COL32(255, 120, 150, 255);
constexpr ImU32 chalk = IM_COL32(235, 238, 245, 255);

struct Curve {
    std::vector<glm::vec2> points;
    ImU32 colour = chalk;
    float width = 1.5f;
};

/// Shows from 0 to `seconds`. Upwards it shows from 0 to `least_top`, and further as the curves need.
void plot_curves(const std::vector<Curve>& curves, float seconds, float least_top) {
    float low = 0.0f;
    float high = least_top;
    for (const Curve& curve : curves) {
        for (const glm::vec2& point : curve.points) {
            low = minimum(low, point.y);
            high = maximum(high, point.y);
        }
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, 44.0f);
    const auto place = [&](const glm::vec2& point) {
        return ImVec2(corner.x + size.x * point.x / seconds,
                      corner.y + 3.0f + (size.y - 6.0f) * (high - point.y) / (high - low));
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, IM_COL32(255, 255, 255, 16), 4.0f);
    canvas.AddLine(place({0.0f, 0.0f}), place({seconds, 0.0f}), IM_COL32(255, 255, 255, 40));
    for (const Curve& curve : curves) {
        for (const glm::vec2& point : curve.points) {
            canvas.PathLineTo(place(point));
        }
        canvas.PathStroke(curve.colour, ImDrawFlags_None, curve.width);
    }
    ImGui::Dummy(size);
}

constexpr auto plotted_seconds = static_cast<float>(Session::history_seconds);

Curve curve_of(const Session& session, ImU32 colour, const std::function<float(const Moment&)>& read) {
    Curve curve{{}, colour};
    for (const Moment& moment : session.history()) {
        const auto age = static_cast<float>(session.now().game.time - moment.game.time);
        curve.points.emplace_back(plotted_seconds - age, read(moment));
    }
    return curve;
}

void legend(ImU32 colour, const char* name) {
    ImGui::SameLine();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(colour), "%s", name);
}

void plot_modes(const Session& session) {
    const BridgeSettings& settings = session.game().mechanics().bridge.settings();
    std::vector<Curve> curves{curve_of(session, rose, [](const Moment& m) { return m.game.bridge.displacement.roll; })};
    for (std::size_t i = 0; i < settings.lateral.size(); ++i) {
        curves.push_back(
            curve_of(session, azure, [i](const Moment& m) { return m.game.bridge.displacement.lateral[i]; }));
    }
    for (std::size_t i = 0; i < settings.vertical.size(); ++i) {
        curves.push_back(
            curve_of(session, amber, [i](const Moment& m) { return m.game.bridge.displacement.vertical[i]; }));
    }
    ImGui::TextUnformatted("Bridge modes");
    legend(amber, "lift");
    legend(azure, "sway");
    legend(rose, "roll");
    plot_curves(curves, plotted_seconds, 0.05f);
}

constexpr int trial_seconds = 6;

/// The player's place after each tick, let go from rest on a 10 m rope that is 60 degrees from upright.
std::vector<glm::vec3> trial_swing(const GrappleSettings& settings, int rate) {
    const World nothing;
    const float dt = 1.0f / static_cast<float>(rate);
    Grapple hook;
    GrappleInput input{{{-8.66f, 5.0f, 0.0f}, glm::vec3(0.0f), hosts::gravity, hosts::player_mass},
                       {GrappleButton::held}};
    GrapplePlayer& player = input.player;
    std::vector<glm::vec3> path{player.position};
    if (hook.configure(settings) || hook.attach(nothing, GrapplePoint{{0.0f, 10.0f, 0.0f}}, 10.0f)) {
        return path;
    }
    for (int tick = 0; tick < trial_seconds * rate; ++tick) {
        player.velocity += hook.step(nothing, input, dt).velocity_change + hosts::gravity * dt;
        player.position += player.velocity * dt;
        path.push_back(player.position);
    }
    return path;
}

} // namespace

void plot_history(const Session& session) {
    const Moment& now = session.now();
    const auto total = [](const Moment& moment) { return moment.kinetic_energy() + moment.potential_energy(); };
    ImGui::Text("Tension %.0f N", static_cast<double>(now.tension));
    plot_curves({curve_of(session, amber, &Moment::tension)}, plotted_seconds, 1000.0f);
    ImGui::Text("Energy %.1f kJ", static_cast<double>(total(now)) / 1000.0);
    legend(rose, "speed");
    legend(azure, "height");
    plot_curves({curve_of(session, rose, &Moment::kinetic_energy), curve_of(session, azure, &Moment::potential_energy),
                 curve_of(session, chalk, total)},
                plotted_seconds, 1000.0f);
    if (session.game().course().has_bridge) {
        plot_modes(session);
    }
}

void plot_readings(const Session& session) {
    const std::vector<Reading>& readings = session.now().readings;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (const Reading& reading = readings[i]; reading.label != nullptr) {
            ImGui::Text("%s %.1f %s", reading.label, static_cast<double>(reading.value), reading.unit);
            plot_curves({curve_of(session, amber, [i](const Moment& moment) { return moment.readings[i].value; })},
                        plotted_seconds, 1.0f);
        }
    }
}

RateTrial try_rate(const GrappleSettings& settings, int rate) {
    const std::vector<glm::vec3> fine = trial_swing(settings, RateTrial::reference_rate);
    const std::vector<glm::vec3> coarse = trial_swing(settings, rate);
    RateTrial trial;
    for (std::size_t i = 0; i < fine.size(); i += 8) {
        trial.reference.emplace_back(static_cast<float>(i) / RateTrial::reference_rate, fine[i].y);
    }
    for (std::size_t i = 0; i < coarse.size(); ++i) {
        const float time = static_cast<float>(i) / static_cast<float>(rate);
        const float place = time * RateTrial::reference_rate;
        const std::size_t index = minimum(static_cast<std::size_t>(place), fine.size() - 1);
        const glm::vec3 expected =
            mix(fine[index], fine[minimum(index + 1, fine.size() - 1)], place - static_cast<float>(index));
        trial.chosen.emplace_back(time, coarse[i].y);
        trial.widest_gap = maximum(trial.widest_gap, distance(expected, coarse[i]));
    }
    return trial;
}

void plot_trial(const RateTrial& trial) {
    ImGui::TextDisabled("One swing at");
    legend(amber, "this rate");
    legend(azure, "and 240 Hz:");
    ImGui::SameLine();
    ImGui::Text("%.0f cm apart", static_cast<double>(trial.widest_gap) * 100.0);
    plot_curves({{trial.reference, azure, 4.5f}, {trial.chosen, amber}}, trial_seconds, 1.0f);
}

} // namespace playground
