// The trail's look: streaks of noise that pan along the ribbon and wear away as it fades, under a bright outer edge.
#pragma once

#include "../core/scalar.hpp"
#include "../core/vector.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>

namespace whipcord {

/// Paste this into a fragment shader (GLSL 3.30, or ES 3.00 with `precision highp float;`), and call
/// `whipcord_shade_trail(uv, alpha, emission, colour, glow)` with the attributes that `write_mesh` wrote.
/// The result has premultiplied alpha, so blend with (ONE, ONE_MINUS_SRC_ALPHA). It needs no texture and no uniform.
/// `TrailSettings::pan_speed` moves the noise, which repeats every 1 in U so that it does not jump when the pan wraps.
inline constexpr const char* trail_glsl = R"glsl(
float whipcord_trail_knot(vec2 cell, float columns) {
    highp uint bits = uint(mod(cell.x, columns) + columns * (cell.y + 1.0)) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca77u;
    return float((bits ^ (bits >> 13)) >> 16) / 65535.0;
}

float whipcord_trail_noise(vec2 uv, vec2 cells) {
    vec2 cell = floor(uv * cells), ease = smoothstep(0.0, 1.0, uv * cells - cell);
    float low = mix(whipcord_trail_knot(cell, cells.x), whipcord_trail_knot(cell + vec2(1, 0), cells.x), ease.x);
    cell.y += 1.0;
    float high = mix(whipcord_trail_knot(cell, cells.x), whipcord_trail_knot(cell + vec2(1, 0), cells.x), ease.x);
    return mix(low, high, ease.y);
}

vec4 whipcord_shade_trail(vec2 uv, float alpha, float emission, vec3 colour, vec3 glow) {
    uv = vec2(fract(uv.x), clamp(uv.y, 0.0, 1.0));
    float streaks = 0.65 * whipcord_trail_noise(uv, vec2(4, 16)) + 0.35 * whipcord_trail_noise(uv, vec2(16, 37));
    float body = smoothstep(0.0, 0.75, uv.y) * smoothstep(0.15, 0.7, streaks + 0.45 * (alpha - 0.6));
    float edge = smoothstep(0.86, 0.97, uv.y);
    float cover = clamp(1.5 * alpha * max(body, edge), 0.0, 1.0) * (1.0 - smoothstep(0.98, 1.0, uv.y));
    return vec4(colour + glow * emission * (edge + body * streaks * streaks), 1.0) * cover;
}
)glsl";

/// One point of a ribbon, as `write_mesh` describes it, and the colours to shade it with.
struct TrailFragment {
    float u = 0.0f;                      ///< The place along the ribbon, with the pan.
    float v = 0.0f;                      ///< The place across it, from 0 at the base to 1 at the tip.
    float alpha = 1.0f;                  ///< The value of `TrailSettings::alpha` there.
    float emission = 1.0f;               ///< The value of `TrailSettings::emission` there.
    glm::vec3 colour{0.05f, 0.7f, 1.0f}; ///< The ribbon's own colour.
    glm::vec3 glow{0.75f, 0.4f, 0.1f};   ///< The light that an emission of 1 adds.
};

/// A shaded point of a ribbon.
struct TrailShade {
    glm::vec3 colour{0.0f}; ///< The colour, already multiplied by `alpha`.
    float alpha = 0.0f;     ///< The opacity, from 0 to 1.
};

namespace detail {

inline float trail_noise(float u, float v, std::uint32_t columns, std::uint32_t rows) {
    const auto knot = [&](std::uint32_t column, std::uint32_t row) {
        std::uint32_t bits = (column % columns + columns * (row + 1)) * 0x9e3779b1U;
        bits = (bits ^ (bits >> 15U)) * 0x85ebca77U;
        return static_cast<float>((bits ^ (bits >> 13U)) >> 16U) / 65535.0f;
    };
    const float x = u * static_cast<float>(columns);
    const float y = v * static_cast<float>(rows);
    const auto column = static_cast<std::uint32_t>(x);
    const auto row = static_cast<std::uint32_t>(y);
    const auto line = [&](std::uint32_t at) {
        return mix(knot(column, at), knot(column + 1, at), smooth_step(0.0f, 1.0f, x - std::floor(x)));
    };
    return mix(line(row), line(row + 1), smooth_step(0.0f, 1.0f, y - std::floor(y)));
}

} // namespace detail

/// Does on the CPU what `trail_glsl` does, for baking a texture or for a renderer without shaders.
/// A fragment with a number that is NaN, infinite or huge is transparent.
inline TrailShade shade_trail(const TrailFragment& at) {
    if (!is_usable(at.u) || !is_usable(at.v) || !is_usable(at.alpha) || !is_usable(at.emission) ||
        !is_usable(at.colour) || !is_usable(at.glow)) {
        return {};
    }
    const float u = at.u - std::floor(at.u);
    const float v = saturate(at.v);
    const float streaks = 0.65f * detail::trail_noise(u, v, 4, 16) + 0.35f * detail::trail_noise(u, v, 16, 37);
    const float body = smooth_step(0.0f, 0.75f, v) * smooth_step(0.15f, 0.7f, streaks + 0.45f * (at.alpha - 0.6f));
    const float edge = smooth_step(0.86f, 0.97f, v);
    const float cover = saturate(1.5f * at.alpha * maximum(body, edge)) * (1.0f - smooth_step(0.98f, 1.0f, v));
    return {(at.colour + at.glow * (at.emission * (edge + body * square(streaks)))) * cover, cover};
}

} // namespace whipcord
