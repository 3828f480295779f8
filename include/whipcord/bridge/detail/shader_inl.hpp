// Packs a bridge's shape into uniforms.
#pragma once

#include "../shader.hpp"
#include "mesh/spine.hpp"

#include <cstddef>

namespace whipcord {
namespace detail {

/// Writes one vec4, and returns where the next goes.
inline float* put_bridge_uniform(float* to, const glm::vec3& xyz, float w) {
    for (const float value : {xyz.x, xyz.y, xyz.z, w}) {
        *to++ = value;
    }
    return to;
}

inline float* put_bridge_frame(float* to, const BridgeFrame& frame) {
    to = put_bridge_uniform(to, frame.origin, frame.span);
    to = put_bridge_uniform(to, frame.axes.along, frame.rise);
    to = put_bridge_uniform(to, frame.axes.up, frame.sag);
    return put_bridge_uniform(to, frame.axes.right, frame.sway_per_height);
}

} // namespace detail

WHIPCORD_INLINE BridgeUniforms shader_uniforms(const Bridge& bridge, const Pose& model, float share) {
    BridgeUniforms uniforms{detail::validate_fields(Space{}, model)};
    const detail::BridgeFrame frame = detail::bridge_frame_in(bridge.settings(), uniforms.error ? Pose{} : model);
    if (!uniforms.error && !detail::is_bridge_in_place(bridge.state())) {
        uniforms.error = {ErrorCode::contradiction, "bridge",
                          "has moved its ends or been cut, and needs spine_uniforms"};
    }
    const PerBridgeMode<float> modes =
        uniforms.error ? PerBridgeMode<float>{} : detail::bridge_displacement(bridge.settings(), bridge.state(), share);
    float* next = detail::put_bridge_frame(uniforms.values.data(), frame);
    for (const float amplitude : modes.vertical) {
        *next++ = amplitude;
    }
    for (const float amplitude : modes.lateral) {
        *next++ = amplitude;
    }
    *next = modes.roll * frame.per_half_width;
    return uniforms;
}

WHIPCORD_INLINE BridgeSpineUniforms spine_uniforms(const Bridge& bridge, const Pose& model, float share) {
    BridgeSpineUniforms uniforms{detail::validate_fields(Space{}, model)};
    static_assert(sizeof uniforms.values == sizeof(float) * (16 + max_bridge_planks / 16 + 12 * max_bridge_joints));
    const BridgeSettings& settings = bridge.settings();
    float* next = detail::put_bridge_frame(uniforms.values.data(),
                                           detail::bridge_frame_in(settings, uniforms.error ? Pose{} : model));
    for (const std::uint32_t word : bridge.state().damage.lost_planks) { // A float holds 16 bits exactly.
        *next++ = static_cast<float>(word & 0xffffU);
        *next++ = static_cast<float>(word >> 16U);
    }
    const detail::BridgeSpine spine(settings, bridge.state(), share);
    for (const detail::BridgeSpine::Rib& rib : spine.ribs()) {
        next = detail::put_bridge_uniform(next, rib.slice.middle, rib.along);
        next = detail::put_bridge_uniform(next, rib.slice.right, static_cast<float>(settings.plank_count));
        next = detail::put_bridge_uniform(next, rib.slice.up, detail::bridge_hanger_height(settings));
    }
    return uniforms;
}

} // namespace whipcord
