// The large functions of hands_state.hpp.
#pragma once

#include "../../hands_state.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const VrHandsState& state) {
    if (const Error error = detail::validate_fields(Space{}, state)) {
        return error;
    }
    for (const VrSide side : vr_sides) {
        const BodyId held = state.hands[side].hold.collider.body;
        if (held != BodyId::none && !state.ignores(held)) {
            return {ErrorCode::contradiction, "ignored", "must list every held body"};
        }
    }
    return {};
}

} // namespace whipcord
