// The host's axes and unit of length. Every number crosses the API in the host's own units.
#pragma once

#include "error.hpp"
#include "field.hpp"
#include "text.hpp"
#include "unit.hpp"
#include "vector.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// Says whether the host's axes are right-handed or left-handed.
enum class Handedness : std::uint8_t {
    right, ///< As in Godot, OpenXR and glTF.
    left,  ///< As in Unreal and Unity.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(Handedness handedness) { return detail::enumerator_name(handedness, {"right", "left"}); }

/// The host's axes and unit of length. The default is right-handed, Y up, in metres. Unreal is `Space{{0, 0, 1},
/// Handedness::left, 100}`. Masses are always kilograms, times seconds and angles radians.
struct Space {
    glm::vec3 up{0.0f, 1.0f, 0.0f};            ///< The direction that is up. It can be any unit vector.
    Handedness handedness = Handedness::right; ///< The handedness of the axes.
    float units_per_metre = 1.0f;              ///< From 0.001 to 1000. It is 100 for centimetres.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"up", units::none, {}, FieldRule::unit_length}, self.up);
        visit({"handedness"}, self.handedness);
        visit({"units_per_metre", units::none, {1e-3f, 1e3f}}, self.units_per_metre);
    }
};

/// Converts a float or a glm::vec3 from an SI `unit` to the host's units.
template <class T> T from_si(const Space& space, T value, const Unit& unit = units::metres) {
    for (int power = 0; power < unit.length_power; ++power) {
        value *= space.units_per_metre;
    }
    for (int power = 0; power > unit.length_power; --power) {
        value /= space.units_per_metre;
    }
    return value;
}

/// Returns a field's range in the host's units. An open end stays open.
inline Range range_in(const Space& space, const Field& field) {
    const auto scaled = [&](float end) {
        const bool open = end <= -max_magnitude || end >= max_magnitude;
        return open ? end : clamped(from_si(space, end, field.unit), -max_magnitude, max_magnitude);
    };
    return {scaled(field.range.low), scaled(field.range.high)};
}

/// Returns +1 or -1. A cross product times this points where it would in a right-handed space.
inline float handedness_sign(const Space& space) { return space.handedness == Handedness::right ? 1.0f : -1.0f; }

/// Returns the horizontal direction to the right of `forward`, or zero if that is straight up or down.
inline glm::vec3 right_of(const Space& space, const glm::vec3& forward) {
    return normalise(cross(forward, space.up)) * handedness_sign(space);
}

} // namespace whipcord
