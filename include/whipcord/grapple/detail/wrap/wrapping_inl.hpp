// The free functions of a grapple that wraps.
#pragma once

#include "../../wrapping.hpp"

#include <cstddef>

namespace whipcord {

WHIPCORD_INLINE Error validate(const WrappingGrappleSettings& settings) {
    const Error error = detail::validate_settings(settings);
    return error ? error : validate(static_cast<const GrappleSettings&>(settings));
}

WHIPCORD_INLINE Error validate(const WrappingGrappleSettings& settings, const BendingGrappleState<WrapState>& state) {
    const Error error = detail::validate_fields(settings.space, state);
    return error ? error : WrappingPath::validate(state.path);
}

WHIPCORD_INLINE RopePushes rope_pushes(const WrappingGrapple& grapple, const GrappleOutput& output) {
    const WrapState& path = grapple.state().path;
    const float impulse = length(output.anchor_load.impulse);
    RopePushes pushes;
    for (std::size_t i = 0; i < path.bends.size() && impulse > 0.0f; ++i) {
        const RopeBend& bend = path.bends[i];
        const glm::vec3& before = i > 0 ? path.bends[i - 1].position : output.anchor_load.point;
        const glm::vec3& after = i + 1 < path.bends.size() ? path.bends[i + 1].position : path.end;
        if (bend.body != BodyId::none) {
            const glm::vec3 turn = normalise(before - bend.position) + normalise(after - bend.position);
            pushes.push_back({bend.body, bend.part, bend.position, turn * impulse});
        }
    }
    return pushes;
}

} // namespace whipcord
