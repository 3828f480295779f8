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
#include "detail/path/arc.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// The attack under way, and when it can hit. Both times are in seconds from the start of this step and may lie
/// outside it, so a game can pass an animation's own window less the time played so far.
struct BladeAttack {
    std::uint32_t id = 0; ///< 0 is no attack. A new id forgets whom the last one hit: count up from 1.
    float opens = 0.0f;
    float closes = max_magnitude;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"id"}, self.id);
        visit({"opens", units::seconds}, self.opens);
        visit({"closes", units::seconds}, self.closes);
    }
};

/// Which members of the input say where the weapon is.
enum class BladePlacement : std::uint8_t { pose, base_and_tip };

inline const char* name_of(BladePlacement placement) {
    return detail::enumerator_name(placement, {"pose", "base_and_tip"});
}

struct BladeInput {
    Pose pose{}; ///< Of the weapon in the world, at the end of the step.
    BladeAttack attack{};
    Filter filter{}; ///< What can be hit or block. Its `ignored_owner` is the wielder.

    BladePlacement placement = BladePlacement::pose;
    glm::vec3 base{0.0f}; ///< With `tip`, the first capsule's sockets in the world, for a game with no rotation.
    glm::vec3 tip{0.0f};

    static BladeInput between(const glm::vec3& base, const glm::vec3& tip, const BladeAttack& attack = {}) {
        return {Pose{}, attack, Filter{}, BladePlacement::base_and_tip, base, tip};
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"attack"}, self.attack);
        visit({"filter"}, self.filter);
        visit({"placement"}, self.placement);
        visit({"base", units::metres}, self.base);
        visit({"tip", units::metres}, self.tip);
    }
};

/// The weapon's pose in the world at a time from 0 to dt in this step. It is called during the step and never kept.
using BladeSampler = FunctionRef<Pose(float seconds)>;

namespace detail {

/// The quick form of `blade_input_fault`, for the input that nearly every step gets.
WHIPCORD_FLATTEN inline bool is_sound(const BladeInput& input, const float& dt) {
    const Filter& filter = input.filter;
    return is_usable(dt) && within(dt, {0.0f, max_time_step}) && is_usable(input.pose) && is_usable(input.base) &&
           is_usable(input.tip) && is_usable(input.attack.opens) && is_usable(input.attack.closes) &&
           input.attack.opens <= input.attack.closes && input.placement <= BladePlacement::base_and_tip &&
           filter.sensors <= Sensors::include &&
           filter.ignored_bodies.size() <= decltype(Filter::ignored_bodies)::capacity();
}

/// Why an input is not sound.
inline Error blade_input_fault(const BladeInput& input, const float& dt) {
    if (const Error error = validate_time_step(dt)) {
        return error;
    }
    const Error error = validate_fields(Space{}, input);
    return error ? error : Error(ErrorCode::contradiction, "attack.closes", "is before attack.opens");
}

/// Validates a value under a name that is only known at run time.
template <class T> struct BladeNamed {
    const char* name;
    const T& value;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({self.name}, self.value);
    }
};

} // namespace detail
} // namespace whipcord
