// What the game tells a blade each tick.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/function_ref.hpp"
#include "../core/pose.hpp"
#include "../core/scalar.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "callback.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// The attack under way, and when it can hit. Both times are in seconds from the start of this step and may lie
/// outside it, so a game can pass an animation's own window less the time played so far.
struct BladeAttack {
    std::uint32_t id = 0; ///< Which attack it is, or 0 for none. Count up from 1: a new id forgets whom the last hit.
    float opens = 0.0f;   ///< When it starts to hit, in seconds.
    float closes = max_magnitude; ///< When it stops, in seconds. It must not be before `opens`.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"id"}, self.id);
        visit({"opens", units::seconds}, self.opens);
        visit({"closes", units::seconds}, self.closes);
    }
};

/// Which members of the input say where the weapon is.
enum class BladePlacement : std::uint8_t {
    pose,         ///< `BladeInput::pose`.
    base_and_tip, ///< `BladeInput::base` and `BladeInput::tip`.
};

/// Returns the enumerator's name.
inline const char* name_of(BladePlacement placement) {
    return detail::enumerator_name(placement, {"pose", "base_and_tip"});
}

/// Where the wielder stands, so that nothing is hit through a wall even when the weapon is already past that wall.
/// A hit counts only if no wall crosses the line from `position` to the hilt, or from the hilt to the point of the hit.
/// The hilt is the base of the weapon's first capsule.
struct BladeWielder {
    glm::vec3 position{0.0f}; ///< A point inside the wielder's collision shape, such as the chest, as the step ends.
    LayerMask walls = 0;      ///< The layers that nothing is hit through. With none, nothing is tested.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"walls"}, self.walls);
    }
};

/// What the game tells a blade for one step.
struct BladeInput {
    Pose pose{};          ///< The weapon's pose in the world, at the end of the step.
    BladeAttack attack{}; ///< The attack under way, if any.
    Filter filter{};      ///< What can be hit or block. Its `ignored_owner` is the wielder.

    BladePlacement placement = BladePlacement::pose; ///< Whether `pose` is read, or `base` and `tip`.
    glm::vec3 base{0.0f}; ///< The first capsule's base in the world, for a game with no rotation.
    glm::vec3 tip{0.0f};  ///< The first capsule's tip in the world.

    BladeWielder wielder{}; ///< Where the wielder stands, and what counts as a wall.

    /// Returns the input for a weapon of which the game knows only the two ends.
    static BladeInput between(const glm::vec3& base, const glm::vec3& tip, const BladeAttack& attack = {}) {
        return {Pose{}, attack, Filter{}, BladePlacement::base_and_tip, base, tip};
    }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"attack"}, self.attack);
        visit({"filter"}, self.filter);
        visit({"placement"}, self.placement);
        visit({"base", units::metres}, self.base);
        visit({"tip", units::metres}, self.tip);
        visit({"wielder"}, self.wielder);
    }
};

/// Returns the weapon's pose in the world at a time from 0 to dt in this step. A blade never keeps it after the step.
using BladeSampler = BladeCallback<Pose(float seconds)>;

namespace detail {

/// Validates a value under a name that is only known at run time.
template <class T> struct BladeNamed {
    const char* name;
    const T& value;

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({self.name}, self.value);
    }
};

} // namespace detail
} // namespace whipcord
