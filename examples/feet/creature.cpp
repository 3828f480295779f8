// A four-legged creature walks up stairs, a slope and rubble, with IK off and on. Its body pitches and rolls.
#include "common/options.hpp"
#include "feet/comparison.hpp"
#include "feet/sheet.hpp"

#include <whipcord/ik.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <string>

namespace creature {

using namespace whipcord;

constexpr float speed = 0.7f;        // m/s along -Z.
constexpr float period = 0.8f;       // Seconds for all four steps.
constexpr float stance_share = 0.7f; // Of the period.
constexpr float back_height = 0.62f;
constexpr float paw_height = 0.05f;

struct Limb {
    glm::vec3 hip;
    float phase; ///< The share of the period at which it lands.
    float knee;  ///< Which way along Z its middle joint points.
};

const std::array<Limb, 4> limbs{{{{-0.11f, back_height, -0.38f}, 0.25f, 1.0f},
                                 {{0.11f, back_height, -0.38f}, 0.75f, 1.0f},
                                 {{-0.11f, back_height, 0.38f}, 0.0f, -1.0f},
                                 {{0.11f, back_height, 0.38f}, 0.5f, -1.0f}}};

/// The walk on a level floor through `origin`. It knows when each paw is down, as a host with contact curves does.
LegInput animate(const Limb& limb, const glm::vec3& origin, float time) {
    const float cycle = std::fmod(time / period + 1.0f - limb.phase, 1.0f);
    const float swing = saturate((cycle - stance_share) / (1.0f - stance_share));
    const float back = speed * period * (cycle - 0.5f * stance_share - smooth_step(0.0f, 1.0f, swing));

    TwoBoneInput bones;
    bones.root = origin + limb.hip;
    bones.middle = bones.root - glm::vec3(0.0f, 0.33f, 0.0f);
    bones.end = bones.root - glm::vec3(0.0f, 0.66f, 0.0f);
    bones.target = origin + glm::vec3(limb.hip.x, paw_height + 0.08f * sine(pi * swing), limb.hip.z + back);
    bones.pole = Pole::direction({0.0f, 0.0f, limb.knee});
    const TwoBoneOutput posed = solve_two_bone(bones);

    LegInput leg;
    leg.hip = bones.root;
    leg.knee = posed.middle;
    leg.ankle.position = posed.end;
    leg.sole = {{0.0f, -paw_height, 0.02f}, {0.0f, -paw_height, -0.07f}};
    leg.contact = swing > 0.0f ? FootContact::lifted : FootContact::planted;
    leg.bend_hint = bones.pole.vector;
    return leg;
}

void draw_creature(common::Panel& panel, const FeetInput& input, const FeetOutput& output, Colour colour) {
    const auto part = [&](const glm::vec3& from, const glm::vec3& to, float radius) {
        const glm::vec3 back = input.origin + glm::vec3(0.0f, back_height, 0.0f);
        panel.capsule({corrected(output.pelvis, back + from), corrected(output.pelvis, back + to), radius}, colour);
    };
    part({0.0f, 0.03f, 0.36f}, {0.0f, 0.03f, -0.36f}, 0.12f);
    part({0.0f, 0.06f, -0.42f}, {0.0f, 0.26f, -0.56f}, 0.07f);
    part({0.0f, 0.28f, -0.57f}, {0.0f, 0.23f, -0.73f}, 0.06f);
    part({0.0f, 0.08f, 0.44f}, {0.0f, 0.22f, 0.66f}, 0.02f);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        const LegOutput& leg = output.legs[i];
        const Colour shade = common::shaded(colour, limbs[i].hip.x < 0.0f ? 0.6f : 0.85f);
        const glm::vec3 pad(0.0f, 0.02f, 0.0f);
        panel.capsule({leg.hip, leg.knee, 0.045f}, shade);
        panel.capsule({leg.knee, leg.ankle.position, 0.027f}, shade);
        const Sole& sole = input.legs[i].sole;
        panel.capsule(to_world(leg.ankle, Capsule{sole.heel + pad, sole.toe + pad, pad.y}), shade);
    }
}

Error play(comparison::Lane& lane, float time, bool shown) {
    const glm::vec3 below(0.0f, 0.0f, -speed * time);
    FeetInput input;
    input.origin = courses::ground_at(lane.world, below).value_or(below);
    input.weight = lane.weight;
    for (const Limb& limb : limbs) {
        input.legs.push_back(animate(limb, input.origin, time));
    }
    const FeetOutput output = lane.feet.step(lane.world, input, comparison::dt);
    watch(lane, input, output, shown);
    if (shown) {
        draw_creature(*lane.panel, input, output, lane.weight > 0.0f ? common::palette::mint : common::palette::coral);
    }
    return output.error;
}

} // namespace creature

int main(int argc, char** argv) {
    std::string out;
    sheet::Request rigged;
    float seconds = 5.0f;
    common::Options options("creature", "Walks a creature over stairs, a slope and rubble, with IK off and on.");
    options.number("--seconds", seconds, 0.1f, 8.0f, "How long it walks");
    rigged.add_to(options);
    options.text("--out", "FILE", out, "The animated SVG to write, or the PNG with --character");
    if (const auto exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    if (!rigged.character.empty() || !rigged.animation.empty()) {
        return sheet::run(rigged, out.empty() ? OUTPUT_FOLDER "/creature.png" : out);
    }
    out = out.empty() ? OUTPUT_FOLDER "/creature.svg" : out;
    return comparison::run(creature::play, seconds, 2.0f, out);
}
