// Checks a saved state of the VR body.
#pragma once

#include "../../body_state.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const VrBodyState& state) {
    Error error = detail::validate_fields(Space{}, state);
    visit_fields(state, [&](const Field& field, const auto& value) {
        if constexpr (std::is_same_v<decltype(value), const glm::vec3&>) {
            constexpr Range in_any_room{-1e7f, 1e7f};
            error =
                error ? error : detail::describe_fault(Space{}, {field.name, {}, in_any_room, {}, field.parent}, value);
        }
    });
    if (error) {
        return error;
    }
    for (const glm::quat& heading : {state.heading.torso, state.heading.gaze}) {
        if (square(heading.x) + square(heading.z) > 1e-6f) {
            return {ErrorCode::contradiction, "heading", "must turn about up alone"};
        }
    }
    return {};
}

} // namespace whipcord
