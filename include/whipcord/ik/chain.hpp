// IK for a chain of up to 16 bones with joint limits, such as a tail, a neck or a tentacle. It is a pure function.
#pragma once

#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/field.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/rig_joints.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace whipcord {

/// How far a joint may turn from its neutral rotation: a twist about an axis, and then a swing of that axis.
struct JointLimit {
    glm::vec3 axis{0.0f};  ///< The unit axis in the joint's own frame, or zero for the direction of its bone.
    float max_swing = pi;  ///< The greatest angle by which the axis may tilt, from 0 to pi radians.
    float min_twist = -pi; ///< The least turn about the axis, from -pi to `max_twist` radians.
    float max_twist = pi;  ///< The greatest turn about the axis, from `min_twist` to pi radians.

    /// Makes a ball joint whose bone stays within `swing` radians of neutral, and twists by up to `twist` either way.
    static JointLimit cone(float swing, float twist) { return {glm::vec3(0.0f), swing, -twist, twist}; }

    /// Makes a hinge that turns about the unit `about`, from `low` to `high` radians.
    static JointLimit hinge(const glm::vec3& about, float low, float high) { return {about, 0.0f, low, high}; }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"axis"}, self.axis);
        visit({"max_swing", units::radians, {0.0f, pi}}, self.max_swing);
        visit({"min_twist", units::radians, {-pi, pi}}, self.min_twist);
        visit({"max_twist", units::radians, {-pi, pi}}, self.max_twist);
    }
};

/// A joint and the bone that starts at it. Rotations are relative to the bone before, or to the base for the first.
struct IkChainBone {
    glm::vec3 offset{0.0f};                   ///< Where the bone ends, in the joint's own frame.
    glm::quat rotation = identity_rotation(); ///< The animated rotation, from which the solver starts.
    glm::quat neutral = identity_rotation();  ///< The rotation from which the limit is measured.
    JointLimit limit{};                       ///< By default the joint is free.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"offset", units::metres}, self.offset);
        visit({"rotation"}, self.rotation);
        visit({"neutral"}, self.neutral);
        visit({"limit"}, self.limit);
    }
};

/// An animated chain and its target, in one space of the caller's choice.
struct IkChainInput {
    Pose base{};                                        ///< The first joint's position, and its parent's rotation.
    FixedVector<IkChainBone, max_chain_joints> bones{}; ///< From the base outwards. There is at least one.
    glm::vec3 target{0.0f};                             ///< Where the last bone should end.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"base"}, self.base);
        visit({"bones"}, self.bones);
        visit({"target", units::metres}, self.target);
    }
};

/// The options of the chain solver. None is a length, so they need no Space.
struct IkChainSettings {
    float weight = 1.0f;     ///< The fraction of its turn that each joint makes, from 0 to 1.
    float tolerance = 2e-5f; ///< The miss that counts as reached, from 1e-6 to 0.1 of the chain's length.
    int max_iterations = 64; ///< The most iterations in one attempt, from 1 to 1000.
    /// How often to try again from another pose when the limits trap the chain, from 0 to 100. Such a result may be far
    /// from the input, so use 0 if a miss is better than a jump.
    int max_restarts = 12;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"weight", units::none, {0.0f, 1.0f}}, self.weight);
        visit({"tolerance", units::none, {1e-6f, 0.1f}}, self.tolerance);
        visit({"max_iterations", units::none, {1.0f, 1000.0f}}, self.max_iterations);
        visit({"max_restarts", units::none, {0.0f, 100.0f}}, self.max_restarts);
    }
};

/// The solved chain.
struct IkChainOutput {
    Error error;                                          ///< Why the input was refused. The lists are then empty.
    FixedVector<glm::quat, max_chain_joints> rotations{}; ///< The new `rotation` of each bone.
    FixedVector<glm::vec3, max_chain_joints> ends{};      ///< Where each bone ends now.
    float miss = 0.0f;                                    ///< The distance from the last end to the target.
    bool reached = false;                                 ///< Whether the miss is within the tolerance.
};

/// Returns the error that `solve_chain` would give for these settings.
WHIPCORD_INLINE Error validate(const IkChainSettings& settings);

/// Bends a chain as little as it can so that its tip is on the target, or as near as its bones and limits allow.
/// With a weight of 1 no limit is broken, even if the input breaks one.
[[nodiscard]] WHIPCORD_INLINE IkChainOutput solve_chain(const IkChainInput& input,
                                                        const IkChainSettings& settings = {});

/// Draws the solved chain in blue, and the target in green if it was reached or else in red.
WHIPCORD_INLINE void draw(DebugDraw& sink, const IkChainInput& input, const IkChainOutput& output);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/chain/chain_inl.hpp"
#endif
