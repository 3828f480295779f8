// The two-bone solver for one limb: a pure function from three joints and a goal to corrections that fit any skeleton.
#pragma once

#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "two_bone_types.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace whipcord {

/// Returns the settings for a limb whose output is its next input. Its middle joint then passes the pole smoothly.
inline TwoBoneSettings fed_back_limb_settings() {
    TwoBoneSettings settings;
    settings.pole_cone = 0.5f * pi;
    return settings;
}

/// Returns the error that `solve_two_bone` would give for these settings.
WHIPCORD_INLINE Error validate(const TwoBoneSettings& settings);

/// Bends a limb so that its end is on the target, or as near as its bones allow.
[[nodiscard]] WHIPCORD_INLINE TwoBoneOutput solve_two_bone(const TwoBoneInput& input);

/// Bends a limb with options. An option that is off costs one comparison.
[[nodiscard]] WHIPCORD_INLINE TwoBoneOutput solve_two_bone(const TwoBoneInput& input, const TwoBoneSettings& settings);

/// Draws the animated limb in grey, the solved one in blue, and the target in green if it was reached or else in red.
WHIPCORD_INLINE void draw(DebugDraw& sink, const TwoBoneInput& input, const TwoBoneOutput& output);

namespace detail {

/// The output for a limb that the kernel found broken. Only this path pays for finding the field's name.
WHIPCORD_INLINE TwoBoneOutput refused_limb(const TwoBoneInput& input, const TwoBoneSettings& settings);

} // namespace detail
} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/two_bone/two_bone_inl.hpp"
#endif
