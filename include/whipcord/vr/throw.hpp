// A hand's velocity from its last few moves, and what that gives a thing that it lets go.
#pragma once

#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/scalar.hpp"
#include "../core/unit.hpp"
#include "../core/vector.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// The linear and angular velocity of a rigid thing.
struct VrVelocity {
    glm::vec3 linear{0.0f};  ///< The velocity of its reference point.
    glm::vec3 angular{0.0f}; ///< In rad/s. A point r away moves at linear + cross(angular, r).

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"linear", units::metres_per_second}, self.linear);
        visit({"angular", units::radians_per_second}, self.angular);
    }
};

/// Returns the velocity of a thing that moves with the hand, with its centre of mass `lever` from the grip: v + w x r.
inline VrVelocity throw_velocity(const VrVelocity& hand, const glm::vec3& lever) {
    return {hand.linear + cross(hand.angular, lever), hand.angular};
}

/// How a device moved in the play space between two poses, or a few that came quickly.
struct VrMove {
    glm::vec3 shift{0.0f}; ///< The change in position.
    glm::vec3 turn{0.0f};  ///< The change in rotation, as axis times angle.
    float duration = 0.0f; ///< The real seconds that it took.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"shift", units::metres}, self.shift);
        visit({"turn", units::radians}, self.turn);
        visit({"duration", units::seconds, {0.0f, 1e4f}}, self.duration);
    }
};

/// A device's last moves, with the newest first.
using VrHistory = FixedVector<VrMove, 10>;

/// What is known about when a device's poses were measured. Times are in real seconds.
struct VrPoseTiming {
    bool moving = false;      ///< Whether the pose changed lately.
    float age = 0.0f;         ///< The time since the pose last changed.
    float repeated = 0.0f;    ///< The part of that time that belongs to no move yet.
    float mean_repeat = 0.0f; ///< For how long a pose is usually repeated, when ticks come faster than poses.
    float samples = 0.0f;     ///< How many moves that mean is of.
    float owed = 0.0f;        ///< The time of all repeats, less the time that moves were given for them.
    VrMove doubtful{};        ///< A sudden move that the next one must confirm. It has no duration if there is none.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"moving"}, self.moving);
        visit({"age", units::seconds, {0.0f, 1e4f}}, self.age);
        visit({"repeated", units::seconds, {0.0f, 1.0f}}, self.repeated);
        visit({"mean_repeat", units::seconds, {0.0f, 1.0f}}, self.mean_repeat);
        visit({"samples", units::none, {0.0f, 100.0f}}, self.samples);
        visit({"owed", units::seconds, {-1.0f, 1.0f}}, self.owed);
        visit({"doubtful"}, self.doubtful);
    }
};

} // namespace whipcord
