// A body, a floor and a scripted player, stepped together.
#pragma once

#include "body_player.hpp"
#include "support/test.hpp"

#include <cmath>
#include <vector>

namespace vr_body_test {

using support::about;

template <class Body> struct BasicRun {
    World world = level_floor();
    Body body;
    Player player;
    float dt = 1.0f / 60.0f;
    glm::vec3 walk_velocity{0.0f};
    VrPair<VrTracking> hand_tracking{};
    VrTracking head_tracking = VrTracking::tracked;
    VrTrackers trackers{};
    VrSupport support = VrSupport::ground;

    VrBodyOutput before; ///< The tick before `out`.
    VrBodyOutput out;
    std::vector<VrBodyEvent> events;
    int ticks = 0;

    void tick() {
        VrBodyInput input{player.poses(), walk_velocity, {}, trackers, support};
        input.poses.head.tracking = head_tracking;
        input.poses.hands.left.tracking = hand_tracking.left;
        input.poses.hands.right.tracking = hand_tracking.right;
        before = out;
        out = body.step(world, input, dt);
        before = ticks++ == 0 ? out : before;
        REQUIRE_FALSE(out.error);
        events.insert(events.end(), out.events.begin(), out.events.end());
    }

    /// Calls `move(seconds so far)` before each tick and `look()` after it.
    template <class Move, class Look> void play(float seconds, Move move, Look look) {
        for (long i = 1; i <= std::lround(seconds / dt); ++i) {
            move(static_cast<float>(i) * dt);
            tick();
            look();
        }
    }

    template <class Move> void play(float seconds, Move move) {
        play(seconds, move, [] {});
    }

    template <class Look> void watch(float seconds, Look look) {
        play(
            seconds, [](float) {}, look);
    }

    void wait(float seconds) {
        watch(seconds, [] {});
    }

    [[nodiscard]] const Pose& ankle(VrSide side) const { return out.skeleton.legs[side].ankle; }

    /// The point of the sole that stays down as the heel rises.
    static glm::vec3 toe(const VrBodyOutput& output, VrSide side) {
        return to_world(output.skeleton.legs[side].ankle, glm::vec3(0.0f, -0.08f, -0.15f));
    }

    /// How far a foot that was planted through the last tick moved in it.
    [[nodiscard]] float slide() const {
        float most = 0.0f;
        for (const VrSide side : vr_sides) {
            if (before.planted[side] && out.planted[side]) {
                most = maximum(most, distance(toe(before, side), toe(out, side)));
            }
        }
        return most;
    }
};

using Run = BasicRun<VrBody>;

/// The furthest that a joint is from where its parent's rotation carries it, for the default proportions.
inline float chain_error(const VrBodyOutput& out) {
    const VrSkeleton& body = out.skeleton;
    float worst = 0.0f;
    const auto carry = [&](const glm::vec3& from, const glm::quat& rotation, const glm::vec3& bone, const Pose& joint) {
        const glm::vec3 reached = from + rotate(rotation, bone);
        worst = maximum(worst, distance(reached, joint.position));
        return reached;
    };
    const glm::vec3 chest = carry(body.pelvis.position, out.lower_back, {0.0f, 0.3f, 0.0f}, body.chest);
    const glm::vec3 neck = carry(chest, body.chest.rotation, {0.0f, 0.16f, 0.0f}, body.neck);
    carry(neck, body.neck.rotation, {0.0f, 0.1f, 0.0f}, body.head);
    for (const VrSide side : vr_sides) {
        const float sign = side == VrSide::left ? -1.0f : 1.0f;
        const VrArm& arm = body.arms[side];
        glm::vec3 at = carry(chest, body.chest.rotation, {0.18f * sign, 0.11f, 0.0f}, arm.shoulder);
        at = carry(at, arm.shoulder.rotation, {0.29f * sign, 0.0f, 0.0f}, arm.elbow);
        carry(at, arm.elbow.rotation, {0.25f * sign, 0.0f, 0.0f}, arm.wrist);
        const VrLeg& leg = body.legs[side];
        at = carry(body.pelvis.position, body.pelvis.rotation, {0.09f * sign, -0.08f, 0.0f}, leg.hip);
        at = carry(at, leg.hip.rotation, {0.0f, -0.42f, 0.0f}, leg.knee);
        carry(at, leg.knee.rotation, {0.0f, -0.42f, 0.0f}, leg.ankle);
    }
    return worst;
}

} // namespace vr_body_test
