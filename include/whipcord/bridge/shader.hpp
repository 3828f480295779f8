// The mesh deformation as GLSL functions. They need no weights: the rest position is enough.
#pragma once

#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/validate.hpp"
#include "bridge.hpp"
#include "frame.hpp"
#include "mesh.hpp"
#include "modes.hpp"

#include <array>

namespace whipcord {

/// The deformation of a bridge that is whole and in place.
///
/// Paste this into a vertex shader (GLSL 3.30, ES 3.00 or later), declare `uniform vec4 bridge[8];` and call
/// `whipcord_deform_bridge(bridge, position, normal)` in model space. Draw fixed parts without it.
inline constexpr const char* bridge_glsl = R"glsl(
void whipcord_deform_bridge(vec4 bridge[8], inout vec3 position, inout vec3 normal) {
    const float pi = 3.14159265;
    mat3 axes = mat3(bridge[1].xyz, bridge[2].xyz, bridge[3].xyz); // Along, up and right.
    float span = bridge[0].w, rise = bridge[1].w, sag = bridge[2].w, sway_per_height = bridge[3].w;

    vec3 local = (position - bridge[0].xyz) * axes;
    float s = clamp(local.x / span, 0.0, 1.0);
    float height = local.y - s * (rise - 4.0 * sag * (1.0 - s));
    float rest_slope = (rise - 4.0 * sag * (1.0 - 2.0 * s)) / span;

    // Each vec2 is a value and its derivative along the span.
    float t = min(min(s, 1.0 - s) * 20.0, 1.0);
    vec2 fade = vec2(t * t * (3.0 - 2.0 * t), t * (1.0 - t) * (s < 0.5 ? 120.0 : -120.0));
    float sine = sin(pi * s), cosine = cos(pi * s);
    vec2 shape = vec2(fade.x * sine, (fade.y * sine + fade.x * pi * cosine) / span);
    vec2 tilt = bridge[7].x * shape, lift = vec2(0.0), sway = vec2(0.0), before = vec2(0.0);
    for (int i = 0; i < 8; ++i) {
        lift += bridge[4 + i / 4][i % 4] * shape;
        sway += (i < 4 ? bridge[6][i % 4] : 0.0) * shape;
        vec2 next = 2.0 * cosine * shape - vec2(0.0, 2.0 * pi * sine / span * shape.x) - before;
        before = shape;
        shape = next;
    }
    vec2 lean = sway * sway_per_height - tilt;
    vec2 up = lift + tilt * local.z, right = sway + lean * height;
    position += axes * vec3(0.0, up.x, right.x);

    vec3 n = normal * axes;
    vec3 turned = vec3(0.0, n.y - lean.x * n.z, n.z - tilt.x * n.y);
    turned.x = n.x * (1.0 - lean.x * tilt.x) - up.y * turned.y - (right.y - lean.x * rest_slope) * turned.z;
    normal = axes * turned * inversesqrt(max(dot(turned, turned), 1e-30));
}
)glsl";

/// The result of `shader_uniforms`.
struct BridgeUniforms {
    Error error{};                  ///< Why the call was refused, if it was.
    std::array<float, 32> values{}; ///< Upload with `glUniform4fv(location, 8, values.data())`.
};

/// Returns what `bridge_glsl` needs in this frame, for a mesh with the model transform `model`. It refuses a bridge
/// whose ends have moved or whose ropes have parted. After a refusal, the values leave the mesh at rest.
WHIPCORD_INLINE BridgeUniforms shader_uniforms(const Bridge& bridge, const Pose& model = {}, float share = 1.0f);

/// The deformation of any bridge, including one that has moving ends, lost planks or cut ropes.
///
/// Paste this into a vertex shader (GLSL 3.30, ES 3.00 or later), and call `whipcord_follow_bridge(position, normal,
/// is_plank)` in model space. It declares its own uniform. Draw posts without it.
inline constexpr const char* bridge_spine_glsl = R"glsl(
uniform vec4 whipcord_bridge_spine[128]; // The rest frame, the lost planks, and three for each cross-section.

void whipcord_follow_bridge(inout vec3 position, inout vec3 normal, bool is_plank) {
    vec4 origin = whipcord_bridge_spine[0];
    mat3 axes = mat3(whipcord_bridge_spine[1].xyz, whipcord_bridge_spine[2].xyz, whipcord_bridge_spine[3].xyz);
    float span = origin.w, rise = whipcord_bridge_spine[1].w, sag = whipcord_bridge_spine[2].w;
    float planks = whipcord_bridge_spine[9].w, hanger_height = whipcord_bridge_spine[10].w;

    vec3 local = (position - origin.xyz) * axes;
    float s = clamp(local.x / span, 0.0, 1.0);
    vec3 rigid = vec3(local.x - s * span, local.y - s * (rise - 4.0 * sag * (1.0 - s)), 0.0);
    int plank = int(min(s * planks, planks - 1.0));
    if (is_plank && ((int(whipcord_bridge_spine[4 + plank / 64][plank / 16 % 4]) >> (plank % 16)) & 1) == 1) {
        s = (float(plank) + 0.5) / planks;
        local = rigid = vec3(0.0);
    }
    float hanger = clamp(rigid.y, 0.0, hanger_height);
    rigid.y -= hanger;

    int i = 8;
    while (i < 122 && whipcord_bridge_spine[i + 3].w <= s && whipcord_bridge_spine[i + 3].w < 1.0) {
        i += 3;
    }
    vec4 back = whipcord_bridge_spine[i], front = whipcord_bridge_spine[i + 3];
    float t = (s - back.w) / (front.w - back.w);
    vec3 right = mix(whipcord_bridge_spine[i + 1].xyz, whipcord_bridge_spine[i + 4].xyz, t);
    vec3 up = mix(whipcord_bridge_spine[i + 2].xyz, whipcord_bridge_spine[i + 5].xyz, t);
    vec3 forwards = front.xyz - back.xyz;
    forwards *= inversesqrt(max(dot(forwards, forwards), 1e-30));
    vec3 top = cross(right, forwards);
    top *= inversesqrt(max(dot(top, top), 1e-30));
    vec2 slope = normalize(vec2(span, rise - 4.0 * sag * (1.0 - back.w - front.w)));
    mat3 turn = mat3(forwards, top, cross(forwards, top)) * mat3(slope.x, -slope.y, 0, slope.y, slope.x, 0, 0, 0, 1);
    position = origin.xyz + axes * (mix(back.xyz, front.xyz, t) + right * local.z + up * hanger + turn * rigid);
    normal = axes * (turn * (normal * axes));
}
)glsl";

/// The result of `spine_uniforms`.
struct BridgeSpineUniforms {
    Error error{};                   ///< Why the call was refused, if it was.
    std::array<float, 512> values{}; ///< Upload to `whipcord_bridge_spine` with `glUniform4fv(location, 128, ...)`.
};

/// Returns what `bridge_spine_glsl` needs in this frame, for a mesh with the model transform `model`. If that is
/// refused, the values are those for a mesh in world space.
WHIPCORD_INLINE BridgeSpineUniforms spine_uniforms(const Bridge& bridge, const Pose& model = {}, float share = 1.0f);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/shader_inl.hpp"
#endif
