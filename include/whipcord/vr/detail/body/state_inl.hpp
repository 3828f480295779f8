// Checks a saved state of the VR body.
#pragma once

#include "../../body_state.hpp"
#include "checks.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const VrBodyState& state) {
    const Error error = detail::vr::validate_in_room(state);
    return error ? error : detail::vr::validate_headings(state.heading.torso, state.heading.gaze);
}

} // namespace whipcord
