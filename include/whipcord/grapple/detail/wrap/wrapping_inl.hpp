// Checks the settings and the state of a grapple that wraps.
#pragma once

#include "../../wrapping.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const WrappingGrappleSettings& settings) {
    const Error error = detail::validate_settings(settings);
    return error ? error : validate(static_cast<const GrappleSettings&>(settings));
}

WHIPCORD_INLINE Error validate(const WrappingGrappleSettings& settings, const BendingGrappleState<WrapState>& state) {
    const Error error = detail::validate_fields(settings.space, state);
    return error ? error : WrappingPath::validate(state.path);
}

} // namespace whipcord
