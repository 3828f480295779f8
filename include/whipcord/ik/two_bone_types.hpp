// What goes into the two-bone solver and what comes out. Everything is in one space of the caller's choice, usually
// the model's, and every tolerance is a fraction of the limb's length, so any axes and any unit will do.
#pragma once

#include "../core/error.hpp"
#include "../core/field.hpp"
#include "../core/rotation.hpp"
#include "../core/scalar.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// How the vector of a Pole is read.
enum class PoleKind : std::uint8_t {
    direction, ///< As a direction.
    point,     ///< As a position.
};

/// Returns the enumerator's name.
inline const char* name_of(PoleKind kind) { return detail::enumerator_name(kind, {"direction", "point"}); }

/// Where the elbow or knee should point. The default, a direction of zero, keeps the animation's own bend plane.
struct Pole {
    glm::vec3 vector{0.0f};              ///< A direction of any length, or a position.
    PoleKind kind = PoleKind::direction; ///< Which of the two `vector` is.

    /// Makes a pole from a direction of any length.
    static Pole direction(const glm::vec3& towards) { return {towards, PoleKind::direction}; }
    /// Makes a pole from a position.
    static Pole point(const glm::vec3& position) { return {position, PoleKind::point}; }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"vector", units::metres}, self.vector);
        visit({"kind"}, self.kind);
    }
};

/// An animated limb and its goal.
struct TwoBoneInput {
    glm::vec3 root{0.0f};   ///< The animated shoulder or hip.
    glm::vec3 middle{0.0f}; ///< The animated elbow or knee.
    glm::vec3 end{0.0f};    ///< The animated wrist or ankle.
    glm::vec3 target{0.0f}; ///< Where the end should be.
    Pole pole{};            ///< Where the middle joint should point.
    /// Roughly where the kneecap or the point of the elbow faces in the animated pose, or zero. It counts only within
    /// 6 degrees of straight or folded, where three points cannot show which way the joint hinges.
    glm::vec3 bend_hint{0.0f};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"root", units::metres}, self.root);
        visit({"middle", units::metres}, self.middle);
        visit({"end", units::metres}, self.end);
        visit({"target", units::metres}, self.target);
        visit({"pole"}, self.pole);
        visit({"bend_hint"}, self.bend_hint);
    }
};

namespace detail {

/// The solver's options, as floats for one limb or as lanes for several.
template <class Number> struct TwoBoneOptions {
    Number weight = 1.0f;      ///< The fraction of the distance to the target that the end moves, from 0 to 1.
    Number softening = 0.0f;   ///< The last fraction of full reach, from 0 to 1, over which the limb eases straight.
    Number max_stretch = 0.0f; ///< The fraction, from 0 to 1, by which the bones may lengthen to reach the target.
    Number min_bend = 0.0f;    ///< The least bend of the middle joint, from 0 (straight) to `max_bend` radians.
    Number max_bend = pi;      ///< The greatest bend of the middle joint, from `min_bend` to pi (shut) radians.
    Number swivel = 0.0f;      ///< The bend plane's turn about the line to the target, from -pi to pi radians.
    /// The angle from the pole's line within which the pole gives way to the input's own bend plane, from 0 to pi / 2
    /// radians. It is never taken as less than 0.2. Use pi / 2 for a limb whose output is its next input.
    Number pole_cone = 0.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"weight", units::none, {0.0f, 1.0f}}, self.weight);
        visit({"softening", units::none, {0.0f, 1.0f}}, self.softening);
        visit({"max_stretch", units::none, {0.0f, 1.0f}}, self.max_stretch);
        visit({"min_bend", units::radians, {0.0f, pi}}, self.min_bend);
        visit({"max_bend", units::radians, {0.0f, pi}}, self.max_bend);
        visit({"swivel", units::radians, {-pi, pi}}, self.swivel);
        visit({"pole_cone", units::radians, {0.0f, 0.5f * pi}}, self.pole_cone);
    }
};

} // namespace detail

/// The options of the two-bone solver. All are off by default. None is a length, so they need no Space.
using TwoBoneSettings = detail::TwoBoneOptions<float>;

/// The solved limb.
///
/// A correction is in the input's space and goes on the left: a joint's new rotation is `correction * rotation`.
/// Each is complete, so the middle joint's already holds the turn of the root.
struct TwoBoneOutput {
    Error error;            ///< If set, the corrections are the identity and the joints are where they were.
    glm::vec3 middle{0.0f}; ///< The new elbow or knee. The root never moves.
    glm::vec3 end{0.0f};    ///< The new wrist or ankle.
    glm::quat root_correction = identity_rotation();   ///< For the upper bone and any twist bones on it.
    glm::quat middle_correction = identity_rotation(); ///< For the lower bone and whatever rides on it.
    float stretch = 1.0f;                              ///< What the length of each bone is multiplied by.
    bool reached = false;                              ///< The end is on the target, to 1e-5 of the limb's length.
};

} // namespace whipcord
