// The figures of skinned characters: each walk and run of each rig in WHIPCORD_RIGS, at two rates, on each terrain.
// With WHIPCORD_FEET_CASES set, it prints every case whose name holds that text.
#include "figure.hpp"
#include "referee.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace feet_walks {

using referee::Verdict;

struct Case {
    std::string name;
    Verdict verdict;
};

struct Survey {
    std::vector<Case> terrains;
    std::vector<Case> at_60_hz; ///< The half of those in which a jump within one tick is judged.
    std::vector<Case> warps;
    std::vector<Case> uneven;
    std::vector<Case> high_stairs;
    std::string refused; ///< Why rigs or clips were left out.
};

bool is_walk_or_run(std::string name) {
    std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) { return std::tolower(c); });
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    return (has("walk") || has("run") || has("jog") || has("sprint") || has("trot") || has("gallop")) && !has("jump");
}

void add_case(std::vector<Case>& cases, const std::string& name, const Verdict& verdict) {
    cases.push_back({name, verdict});
    const char* wanted = std::getenv("WHIPCORD_FEET_CASES");
    if (wanted != nullptr && name.find(wanted) != std::string::npos) {
        std::fprintf(stderr, "%s:", name.c_str());
        for (const float value : {verdict.sole_depth, verdict.body_depth, verdict.hover, verdict.slide, verdict.crouch,
                                  verdict.knee_speed, verdict.plants, verdict.jolt, verdict.leg_jump, verdict.casts}) {
            std::fprintf(stderr, " %.3f", static_cast<double>(value));
        }
        std::fprintf(stderr, "\n");
    }
}

void walk_gait(const stroll::Gait& gait, Survey& survey) {
    constexpr float fastest = 1.4f;
    const referee::Eye eye(gait);
    const std::vector<courses::Terrain> terrains = courses::terrains(gait.leg, fastest * referee::run_length(gait));
    const std::string gait_name = gait.character->name + " " + gait.clip->name;
    if (!eye.sees_each_foot()) {
        survey.refused += "; left out " + gait_name + ", which has a foot with no vertices";
        return;
    }
    stroll::Route straight;
    straight.step_height = 0.5f * gait.leg;
    const auto walk = [&](std::vector<Case>& cases, const std::string& name, const referee::Reference& flat,
                          const std::vector<courses::Terrain>& grounds) {
        for (const courses::Terrain& terrain : grounds) {
            add_case(cases, name + ", " + terrain.name, judge(gait, eye, flat, terrain, straight));
        }
    };
    walk(survey.uneven, gait_name + " in uneven steps", reference_of(gait, eye, common::FrameTimes::uneven(7)),
         terrains);
    for (const int rate : {30, 60}) {
        const referee::Reference flat = reference_of(gait, eye, 1.0f / static_cast<float>(rate));
        const std::string name = gait_name + figures::format(" at %d Hz", rate);
        walk(survey.terrains, name, flat, terrains);
        if (rate == 60) {
            survey.at_60_hz.insert(survey.at_60_hz.end(), survey.terrains.end() - std::ptrdiff_t(terrains.size()),
                                   survey.terrains.end());
        }
        walk(survey.high_stairs, name, flat, courses::high_stairs(gait.leg, referee::run_length(gait)));
        stroll::Route route = straight;
        for (const auto& [ratio, degrees] :
             std::array<std::array<float, 2>, 4>{{{0.6f, 0.0f}, {fastest, 0.0f}, {0.6f, -60.0f}, {fastest, 60.0f}}}) {
            route.speed_ratio = ratio;
            route.off_heading = whipcord::degrees_to_radians(degrees);
            const std::string warp = figures::format(", %.1f times as fast and %.0f degrees off",
                                                     static_cast<double>(ratio), static_cast<double>(degrees));
            add_case(survey.warps, name + warp, judge(gait, eye, flat, terrains[0], route));
        }
    }
}

Survey take_survey() {
    Survey survey;
    for (const std::string& path : common::rig_files()) {
        const common::Loaded<common::Character> loaded = common::load_character(path);
        if (!loaded.value) {
            survey.refused += "; left out " + loaded.error;
            continue;
        }
        for (const common::Clip& clip : loaded.value->clips) {
            if (!is_walk_or_run(clip.name)) {
                continue;
            }
            const common::Loaded<stroll::Gait> gait = stroll::gait_of(*loaded.value, clip);
            if (gait.value && whipcord::length(gait.value->velocity) > 0.0f) {
                walk_gait(*gait.value, survey);
            } else {
                survey.refused += "; left out " + (gait.value ? clip.name + ", which stands still" : gait.error);
            }
        }
    }
    return survey;
}

struct Summary {
    const Case* worst = nullptr;
    std::ptrdiff_t met = 0; ///< The number of cases that meet the target.
};

/// Of `plants` more is better, and of the others less.
Summary summary_of(const std::vector<Case>& cases, float Verdict::*measure, float target) {
    const float sign = measure == &Verdict::plants ? -1.0f : 1.0f;
    const auto badness = [&](const Case& one) { return sign * one.verdict.*measure; };
    return {&*std::max_element(cases.begin(), cases.end(),
                               [&](const Case& a, const Case& b) { return badness(a) < badness(b); }),
            std::count_if(cases.begin(), cases.end(), [&](const Case& one) { return badness(one) <= sign * target; })};
}

figures::Figure worst(const char* name, float Verdict::*measure, float target,
                      std::vector<Case> Survey::*list = &Survey::terrains) {
    return {name, [=] {
                static const Survey survey = take_survey();
                const std::vector<Case>& cases = survey.*list;
                if (cases.empty()) {
                    return figures::skipped("WHIPCORD_RIGS names no folder with a rig that walks" + survey.refused);
                }
                const Summary found = summary_of(cases, measure, target);
                std::string detail = figures::format("worst: %s; %td of %zu cases meet the target",
                                                     found.worst->name.c_str(), found.met, cases.size());
                if (measure == &Verdict::hover) {
                    const Summary edges = summary_of(cases, &Verdict::hover_of_edges, target);
                    detail += figures::format("; with the edges between the foot's vertices it is %.3f, and %td do",
                                              static_cast<double>(edges.worst->verdict.hover_of_edges), edges.met);
                }
                return figures::measured(static_cast<double>(found.worst->verdict.*measure), detail + survey.refused);
            }};
}

} // namespace feet_walks

int main(int argc, char** argv) {
    using feet_walks::worst;
    using referee::Verdict;
    return figures::report(
        argc, argv,
        {worst("feet.sole_depth", &Verdict::sole_depth, 0.02f), worst("feet.body_depth", &Verdict::body_depth, 0.03f),
         worst("feet.hover", &Verdict::hover, 0.02f), worst("feet.slide", &Verdict::slide, 0.03f),
         worst("feet.crouch", &Verdict::crouch, 0.2f), worst("feet.knee_speed", &Verdict::knee_speed, 1.6f),
         worst("feet.plants", &Verdict::plants, 0.98f),
         worst("feet.body_jolt", &Verdict::jolt, 0.1f, &feet_walks::Survey::at_60_hz),
         worst("feet.leg_jump", &Verdict::leg_jump, 0.2f, &feet_walks::Survey::at_60_hz),
         worst("feet.warp_slide", &Verdict::slide, 0.03f, &feet_walks::Survey::warps),
         worst("feet.uneven_sole_depth", &Verdict::sole_depth, 0.02f, &feet_walks::Survey::uneven),
         worst("feet.high_sole_depth", &Verdict::sole_depth, 0.02f, &feet_walks::Survey::high_stairs)});
}
