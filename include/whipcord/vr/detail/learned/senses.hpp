// What the network is given, and what its outputs mean. tests/figures/vr/training does the same in the same order.
//
// Vectors are in the heading of the head, and lengths are in standing head heights. The memory is a bank of springs
// that are stepped in closed form, so the network sees the same values at any frame rate.
#pragma once

#include "../../learned_body.hpp"
#include "../body/torso.hpp"
#include "../body/torso_heading.hpp"
#include "layer.hpp"
#include "weights.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace whipcord::detail::vr {

/// In Hz. They remember from a twelfth of a second to two seconds.
inline constexpr std::array<float, 4> trail_frequencies{4.0f, 1.5f, 0.5f, 0.15f};

using Signals = std::array<glm::vec3, 4>;
using Trails = decltype(VrLearnedBodyState::trails);
using Senses = decltype(input_scales.means);

inline Signals signals_of(const KnownJoints& joints) {
    const glm::vec3 head = joints.head.position;
    return {head, joints.wrists.left.position - head, joints.wrists.right.position - head,
            rotate(joints.head.rotation, rightward())};
}

inline void follow_signals(Trails& trails, const Signals& before, const Signals& now, bool placed, float dt) {
    for (std::size_t spring = 0; spring < trail_frequencies.size(); ++spring) {
        const TrailingStep step(trail_frequencies[spring], dt);
        for (std::size_t signal = 0; signal < now.size(); ++signal) {
            SpringState<glm::vec3>& trail = trails[signal * trail_frequencies.size() + spring];
            if (placed) {
                step.advance(trail, before[signal], now[signal]);
            } else {
                trail = {now[signal]};
            }
        }
    }
}

/// The head's heading. Sixty vectors go through it in a step, and this is quicker than its quaternion.
struct HeadingAxes {
    glm::vec3 right;

    [[nodiscard]] glm::vec3 from_room(const glm::vec3& v) const {
        return {v.x * right.x + v.z * right.z, v.y, v.z * right.x - v.x * right.z};
    }
    [[nodiscard]] glm::vec3 in_room(const glm::vec3& v) const {
        return {v.x * right.x - v.z * right.z, v.y, v.z * right.x + v.x * right.z};
    }
};

inline Senses senses_of(const TorsoCues& cues, const Trails& trails, const HeadingAxes& heading) {
    const VrProportions& size = cues.size;
    const float per_height = 1.0f / size.head_height;
    const Signals now = signals_of(cues.joints);
    Senses senses{};
    std::size_t next = 0;
    const auto add = [&](const glm::vec3& v) {
        const glm::vec3 seen = heading.from_room(v);
        senses[next++] = seen.x;
        senses[next++] = seen.y;
        senses[next++] = seen.z;
    };
    for (std::size_t i = 0; i < trails.size(); ++i) {
        const std::size_t signal = i / trail_frequencies.size();
        const float lag = 1.0f / (pi * trail_frequencies[i % trail_frequencies.size()]);
        const float scale = signal + 1 == now.size() ? 1.0f : per_height; // The last signal is a direction.
        add(trails[i].velocity * scale);
        add((trails[i].value + trails[i].velocity * lag - now[signal]) * scale);
    }
    // Square roots let one network read both the sway of someone who stands and the stride of someone who runs.
    constexpr float slow_motion = 0.03f;
    for (std::size_t i = 0; i < next; ++i) {
        senses[i] /= std::sqrt(std::fabs(senses[i]) + slow_motion);
    }
    const glm::vec3& left = now[1];
    const glm::vec3& right = now[2];
    add(left * per_height);
    add(right * per_height);
    add(rotate(cues.joints.head.rotation, up()));
    add(rotate(cues.joints.head.rotation, -ahead()));
    for (const glm::vec3& axis : {rightward(), up(), -ahead()}) {
        add(rotate(cues.joints.wrists.left.rotation, axis));
        add(rotate(cues.joints.wrists.right.rotation, axis));
    }
    // A small dip of the head means a large bend of the back or of the knees.
    const float dip = 1.0f - now[0].y * per_height;
    for (const float half_way : {0.02f, 0.1f}) {
        senses[next++] = dip / (std::fabs(dip) + half_way);
    }
    for (const float span :
         {now[0].y, length(left), length(right), distance(left, right), size.neck_height, size.shoulder_height,
          size.chest_height, size.pelvis_height, size.hip_height, size.knee_height, size.shoulder_width, size.hip_width,
          size.upper_arm_length, size.forearm_length, size.shoulders_ahead, size.hips_ahead}) {
        senses[next++] = span * per_height;
    }
    return senses;
}

/// What the network says of one leg, in the room.
struct LegGuess {
    Pose place{};        ///< On the floor under the ankle, with the foot's heading.
    float height = 0.0f; ///< Of the ankle.
    float pitch = 0.0f;  ///< The radians that the foot points down.
    glm::vec3 hinge{0.0f};
    float contact = 0.0f; ///< The logarithm of the odds that the foot is planted.
};

struct Guess {
    TorsoTurns torso{};
    VrPair<glm::vec3> elbows{};
    VrPair<LegGuess> legs{};
};

inline Guess guess_body(const TorsoCues& cues, const Trails& trails) {
    /// The vectors that come out. A pair is left, then right. The two contacts follow them.
    enum Output : std::size_t {
        neck_y,
        chest_y,
        pelvis_y,
        chest_x,
        pelvis_x,
        elbows,
        ankles = 7,
        hinges = 9,
        feet = 11,
        count = 13
    };
    const HeadingAxes heading{rotate(heading_of_head(cues.joints.head.rotation), rightward())};
    const auto said = layer_3(
        activated(layer_2(activated(layer_1(activated(layer_0(input_scales(senses_of(cues, trails, heading)))))))));
    const auto vector = [&](std::size_t i) { return heading.in_room({said[3 * i], said[3 * i + 1], said[3 * i + 2]}); };
    const auto bone = [&](Output y_axis, Output x_axis) {
        const glm::vec3 y = normalise_or(vector(y_axis), up());
        const glm::vec3 x = normalise_or(project_on_plane(vector(x_axis), y), any_perpendicular(y));
        return rotation_from_axes(x, y, cross(x, y));
    };
    Guess guess;
    const glm::quat pelvis = bone(pelvis_y, pelvis_x);
    guess.torso = {pelvis, bone(chest_y, chest_x), bone(neck_y, chest_x), heading_of_head(pelvis)};
    for (const VrSide side : vr_sides) {
        const auto i = static_cast<std::size_t>(side);
        const glm::vec3 ankle = level(cues.joints.head.position) + vector(ankles + i) * cues.size.head_height;
        const glm::vec3 foot = vector(feet + i);
        guess.elbows[side] = vector(elbows + i);
        guess.legs[side] = {{level(ankle), turn_by(signed_angle(rightward(), foot, up()))},
                            ankle.y,
                            arctangent(foot.y, horizontal_span(1.0f, foot.y)),
                            normalise(vector(hinges + i)),
                            said[3 * count + i]};
    }
    return guess;
}

} // namespace whipcord::detail::vr
