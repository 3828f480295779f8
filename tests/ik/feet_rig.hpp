// A character and its ground for the tests of foot placement, in Y-up metres. It faces -Z, with +X to its right.
#pragma once

#include <support/frames.hpp>

#include <whipcord/ik/feet.hpp>
#include <whipcord/ik/two_bone.hpp>
#include <whipcord/world.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace feet_rig {

using namespace whipcord;

inline constexpr float tick = 1.0f / 60.0f;
inline constexpr float bone = 0.42f;
inline constexpr float hip_height = 0.88f;
inline constexpr float ankle_height = 0.08f;
inline const glm::vec3 up(0.0f, 1.0f, 0.0f);
inline const glm::vec3 right(1.0f, 0.0f, 0.0f);
inline const glm::vec3 forward(0.0f, 0.0f, -1.0f);
inline const Sole sole{{0.0f, -ankle_height, 0.06f}, {0.0f, -ankle_height, -0.15f}};

inline glm::vec3 heel_of(const Pose& ankle) { return to_world(ankle, sole.heel); }
inline glm::vec3 toe_of(const Pose& ankle) { return to_world(ankle, sole.toe); }

/// The ankle of a foot that would lie flat with its ankle over `spot`, rolled onto its heel (pitch above 0) or toe.
inline Pose ankle_at(const glm::vec3& spot, float pitch = 0.0f) {
    const glm::vec3 pivot = pitch > 0.0f ? sole.heel : sole.toe;
    const glm::quat roll = rotation_about(right, pitch);
    return {spot + up * ankle_height + pivot - rotate(roll, pivot), roll};
}

inline LegInput leg_between(const glm::vec3& hip, const Pose& ankle) {
    const TwoBoneOutput bent = solve_two_bone(
        {hip, hip - up * bone, hip - up * (2.0f * bone), ankle.position, Pole::direction({0.0f, 0.0f, -1.0f})});
    return {hip, bent.middle, {bent.end, ankle.rotation}, sole};
}

/// Leg 0 is the left. `left` and `other` are the ankles, relative to the floor under each hip.
inline FeetInput biped(const glm::vec3& origin, const Pose& left = ankle_at({}), const Pose& other = ankle_at({}),
                       float hips = hip_height) {
    FeetInput input;
    input.origin = origin;
    for (const float side : {-0.1f, 0.1f}) {
        const glm::vec3 under = origin + right * side;
        input.legs.push_back(leg_between(under + up * hips, to_world(Pose{under}, side < 0.0f ? left : other)));
    }
    return input;
}

/// Pairs of legs, 0.4 m wide, spread over 0.8 m from front to back.
inline FeetInput creature(const glm::vec3& origin, int pairs) {
    FeetInput input;
    input.origin = origin;
    for (int i = 0; i < 2 * pairs; ++i) {
        const int pair = i / 2;
        const float along = 0.8f * static_cast<float>(pair) / static_cast<float>(pairs - 1) - 0.4f;
        const glm::vec3 spot = origin + glm::vec3(i % 2 == 0 ? -0.2f : 0.2f, 0.0f, along);
        input.legs.push_back(leg_between(spot + up * 0.7f, ankle_at(spot)));
    }
    return input;
}

/// One step a foot each second, at 0.8 m/s, over `origin`. The left heel lands on each whole second, and each foot is
/// still for 0.6 s, rolling from heel to toe, and then swings 8 cm high.
inline constexpr float walk_speed = 0.8f;
inline FeetInput walker(const glm::vec3& origin, float time) {
    const auto foot = [](float phase) {
        const float cycle = phase - static_cast<float>(static_cast<int>(phase));
        const float swing = saturate((cycle - 0.6f) / 0.4f);
        const float pitch = 0.3f * (1.0f - smooth_step(0.0f, 0.1f, cycle)) - 0.5f * smooth_step(0.4f, 0.6f, cycle) +
                            0.8f * smooth_step(0.0f, 1.0f, swing);
        const float back = walk_speed * (cycle - 0.3f - smooth_step(0.0f, 1.0f, swing));
        return ankle_at({0.0f, 0.08f * sine(pi * swing), back}, pitch);
    };
    return biped(origin, foot(time), foot(time + 0.5f), 0.84f);
}

template <class Leg> float bend_of(const Leg& leg) {
    return angle_between(leg.knee - leg.hip, leg.ankle.position - leg.knee);
}

/// A clip that plays in place and travels along -Z. Each foot is exactly still while it is down.
struct Gait {
    float speed = 1.2f;
    float period = 1.0f;
    float stance = 0.6f; ///< Of the period.
    float lift = 0.1f;

    [[nodiscard]] float cycle(float time, std::size_t foot) const {
        return std::fmod(time / period + 0.5f * static_cast<float>(foot), 1.0f);
    }

    [[nodiscard]] FeetInput at(const glm::vec3& origin, float time) const {
        const auto foot = [&](std::size_t index) {
            const float swing = saturate((cycle(time, index) - stance) / (1.0f - stance));
            const float back = speed * period * (cycle(time, index) - 0.5f * stance - smooth_step(0.0f, 1.0f, swing));
            return ankle_at({0.0f, lift * std::sin(pi * swing), clamped(back, -0.42f, 0.42f)});
        };
        return biped(origin, foot(0), foot(1), 0.78f);
    }
};

/// The whole character carried by a pose.
inline FeetInput carried(const Pose& pose, FeetInput input) {
    input.origin = to_world(pose, input.origin);
    for (LegInput& leg : input.legs) {
        leg = {to_world(pose, leg.hip), to_world(pose, leg.knee), to_world(pose, leg.ankle), leg.sole, leg.contact};
    }
    return input;
}

inline FeetInput in_frame(const support::Frame& frame, FeetInput input) {
    input.origin = frame.point(input.origin);
    for (LegInput& leg : input.legs) {
        leg = {frame.point(leg.hip),
               frame.point(leg.knee),
               frame.pose(leg.ankle),
               {frame.local(leg.sole.heel), frame.local(leg.sole.toe), frame.length(leg.sole.tip_length)},
               leg.contact};
    }
    return input;
}

/// Builds a world in a host's frame.
struct Ground {
    support::Frame frame{};
    World world{};

    BodyId box(const Pose& pose, const glm::vec3& half, const Collider& collider = {}) {
        return world.add(frame.shape(Shape::box(half)), frame.pose(pose), collider).body;
    }

    /// From corner to corner.
    BodyId block(const glm::vec3& low, const glm::vec3& high, const Collider& collider = {}) {
        return box({0.5f * (low + high)}, 0.5f * (high - low), collider);
    }

    /// A plane through `point`, turned from level.
    BodyId plane(const glm::vec3& point = {}, const glm::quat& tilt = identity_rotation(),
                 const Collider& collider = {}) {
        return box({point - rotate(tilt, up), tilt}, {20.0f, 1.0f, 20.0f}, collider);
    }

    /// Under the left foot or the right alone.
    BodyId left_half(float top) { return block({-9.0f, top - 1.0f, -9.0f}, {0.0f, top, 9.0f}); }
    BodyId right_half(float top) { return block({0.0f, top - 1.0f, -9.0f}, {9.0f, top, 9.0f}); }

    /// A floor, and from z = -1.013 on, twelve steps that are 0.28 m deep and `riser` high.
    void stairs(float riser) {
        block({-2.0f, -3.0f, -1.013f}, {2.0f, 0.0f, 9.0f});
        for (int i = 1; i <= 12; ++i) {
            const float front = -1.013f - 0.28f * static_cast<float>(i - 1);
            block({-2.0f, -3.0f, front - (i < 12 ? 0.28f : 9.0f)}, {2.0f, riser * static_cast<float>(i), front});
        }
    }

    /// Of the highest surface at a point in the scene, or `otherwise`.
    [[nodiscard]] float height_at(const glm::vec3& point, float otherwise = 0.0f) const {
        const auto hit = world.cast({frame.point(point + up * 9.0f), frame.point(point - up * 9.0f)}, {});
        return hit ? frame.point_back(hit->point).y : otherwise;
    }

    /// The walker, with its origin on the ground below it.
    [[nodiscard]] FeetInput walker_at(float time) const {
        const glm::vec3 place(0.0f, 0.0f, -walk_speed * time);
        return walker(place + up * height_at(place), time);
    }
};

/// Uphill towards -Z.
inline glm::quat incline(float degrees) { return rotation_about(right, degrees_to_radians(degrees)); }

/// The last output of two seconds with one input.
inline FeetOutput settle(Feet& feet, const CollisionQuery& world, const FeetInput& input) {
    FeetOutput output;
    for (int i = 0; i < 120; ++i) {
        output = feet.step(world, input, tick);
    }
    return output;
}

inline FeetOutput settled(const CollisionQuery& world, const FeetInput& input, const FeetSettings& settings = {}) {
    Feet feet;
    const Error error = feet.configure(settings);
    return error ? FeetOutput{error} : settle(feet, world, input);
}

inline float seconds(int ticks) { return static_cast<float>(ticks) * tick; }

} // namespace feet_rig
