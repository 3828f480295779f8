// The renderer's GLSL. Every stage begins with `version_glsl`, `common_glsl` and the library's shader functions.
#pragma once

namespace playground {

#ifdef __EMSCRIPTEN__
inline constexpr const char* version_glsl = R"glsl(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2DShadow;
)glsl";
#else
inline constexpr const char* version_glsl = "#version 330 core\n";
#endif

inline constexpr const char* common_glsl = R"glsl(
uniform mat4 view_projection;
uniform vec3 eye;
uniform vec3 sun;
uniform float time;
uniform sampler2D noise_map;

float noise(vec2 p) { return texture(noise_map, p / 64.0).r; }

vec3 sky(vec3 ray) {
    float height = max(ray.y, 0.0), glare = max(dot(ray, sun), 0.0);
    vec3 colour = mix(vec3(1.25, 0.78, 0.52), vec3(0.30, 0.50, 0.82), smoothstep(-0.04, 0.26, height));
    colour = mix(colour, vec3(0.06, 0.17, 0.48), smoothstep(0.12, 0.85, height));
    glare *= glare * glare;
    return colour + vec3(1.0, 0.6, 0.25) * glare * glare * 0.7;
}

vec4 to_screen(vec3 light) {
    vec3 shown = sqrt(1.0 - exp(-1.2 * light));
    return vec4(mix(shown, smoothstep(0.0, 1.0, shown), 0.45), 1.0);
}
)glsl";

inline constexpr const char* solid_vertex_glsl = R"glsl(
uniform vec3 origin;
uniform bool deformed;
uniform vec4 bridge[8];
uniform mat4 to_shadow;
layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 vertex_paint;
out vec3 position, normal, pattern, shadow_place;
flat out vec4 paint;

void main() {
    position = rest_position;
    normal = rest_normal;
    if (deformed) {
        whipcord_deform_bridge(bridge, position, normal);
    }
    position += origin;
    pattern = rest_position;
    paint = vertex_paint;
    shadow_place = (to_shadow * vec4(position + normal * 0.04, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = view_projection * vec4(position, 1.0);
}
)glsl";

inline constexpr const char* shadow_fragment_glsl = "void main() {}";

inline constexpr const char* solid_fragment_glsl = R"glsl(
const int plain = 0, rock = 1, masonry = 2, wood = 3, metal = 4, lamp = 5, water = 6, paving = 7;
uniform sampler2DShadow shadow_map;
in vec3 position, normal, pattern, shadow_place;
flat in vec4 paint;
out vec4 pixel;

float sunlight() {
    vec2 texel = 0.6 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int i = 0; i < 4; ++i) {
        lit += 0.25 * texture(shadow_map, shadow_place + vec3(texel * (vec2(i & 1, i >> 1) * 2.0 - 1.0), -1e-4));
    }
    vec2 off_centre = abs(shadow_place.xy - 0.5);
    return mix(lit, 1.0, smoothstep(0.44, 0.5, max(off_centre.x, off_centre.y)));
}

// Staggered blocks of unit size, each of its own shade, with joints that fade before they would flicker.
float blocks(vec2 p, float blur) {
    p.x += 0.5 * floor(p.y);
    vec2 edge = 0.5 - abs(fract(p) - 0.5);
    float joint = 1.0 - smoothstep(0.01, 0.035 + blur, min(edge.x * 1.6, edge.y));
    float shade = fract(37.0 * sin(dot(floor(p), vec2(1.7, 9.3))));
    return (0.82 + 0.3 * shade) * (1.0 - 0.5 * joint / (1.0 + 12.0 * blur));
}

void main() {
    int surface = int(paint.a + 0.5);
    vec3 n = normalize(normal), ray = normalize(position - eye), albedo = paint.rgb;
    bool level = abs(n.y) > 0.75;
    vec2 uv = level ? pattern.zx : vec2(pattern.x + pattern.z, pattern.y);
    float blur = length(fwidth(pattern));
    vec2 drift = surface == water ? vec2(0.6, 0.25) * time : vec2(0.0);
    float coarse = noise(uv * (level ? vec2(0.7) : vec2(0.12, 1.3)) + drift);
    float fine = noise(uv * (surface == wood ? vec2(2.0, 30.0) : vec2(surface == water ? 1.7 : 11.0)) - drift);

    if (surface == rock) {
        albedo *= mix(vec3(0.66, 0.58, 0.56), vec3(1.2, 1.15, 1.05), coarse) * (0.93 + 0.14 * fine);
    } else if (surface == masonry || surface == paving) {
        albedo *= blocks(uv * (level ? vec2(1.18, 2.0) : vec2(1.4, 2.6)) + 0.013, 2.0 * blur) * (0.9 + 0.2 * fine);
        float moss = surface == paving ? smoothstep(0.58, 0.8, coarse + 0.25 * (fine - 0.5)) : 0.0;
        albedo = mix(albedo, vec3(0.16, 0.24, 0.06) * (0.7 + 0.6 * fine), 0.8 * moss);
    } else if (surface == wood) {
        albedo *= 0.65 + 0.7 * fine;
    }

    float lit = surface == water ? 0.8 : sunlight();
    float facing = max(dot(n, sun), 0.0), rim = pow(1.0 - abs(dot(n, ray)), 3.0);
    vec3 ambient = mix(vec3(0.26, 0.21, 0.20), vec3(0.32, 0.42, 0.62), 0.5 + 0.5 * n.y);
    vec3 light = albedo * (ambient + vec3(2.1, 1.62, 1.1) * facing * lit);
    if (surface == plain || surface == metal) {
        float gloss = pow(max(dot(n, normalize(sun - ray)), 0.0), 40.0) * lit;
        light += surface == metal ? albedo * (0.5 * sky(reflect(ray, n)) + 3.0 * gloss) : vec3(gloss + rim) / 9.0;
    } else if (surface == lamp) {
        light = albedo * (3.5 - 2.0 * rim);
    } else if (surface == water) {
        vec3 ripple = normalize(vec3(coarse - 0.5, 7.0, fine - 0.5));
        light = mix(light, 0.8 * sky(reflect(ray, ripple)), 0.08 + 0.75 * rim);
    }

    // The mist lies low in the gorge.
    float density = 0.0022 + 0.005 * (1.0 - smoothstep(-14.0, 2.0, position.y));
    float range = distance(eye, position);
    vec3 haze = mix(vec3(0.36, 0.46, 0.66), sky(vec3(ray.x, 0.0, ray.z)), smoothstep(30.0, 700.0, range));
    pixel = to_screen(mix(haze, light, exp(-density * range)));
}
)glsl";

inline constexpr const char* sky_vertex_glsl = R"glsl(
out vec3 direction;

void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 1.0, 1.0);
    vec4 far = inverse(view_projection) * vec4(gl_Position.xy, 0.9, 1.0);
    direction = far.xyz / far.w - eye;
}
)glsl";

inline constexpr const char* sky_fragment_glsl = R"glsl(
in vec3 direction;
out vec4 pixel;

void main() {
    vec3 ray = normalize(direction);
    vec2 p = ray.xz / (abs(ray.y) + 0.18) * vec2(2.6, 1.3) + 0.02 * time;
    float cloud = 0.6 * noise(p) + 0.27 * noise(mat2(2.1, 1.2, -1.2, 2.1) * p) + 0.13 * noise(6.3 * p);
    float cover = smoothstep(0.52, 0.78, cloud) * smoothstep(0.02, 0.2, ray.y);
    float disc = smoothstep(0.9988, 0.9994, dot(ray, sun));
    pixel = to_screen(mix(sky(ray), vec3(1.6, 1.2, 1.0), 0.75 * cover) + 8.0 * disc);
}
)glsl";

inline constexpr const char* glow_vertex_glsl = R"glsl(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_colour;
layout(location = 3) in float vertex_style;
out vec2 uv;
out vec4 colour;
flat out int style;

void main() {
    uv = vertex_uv;
    colour = vertex_colour;
    style = int(vertex_style + 0.5);
    gl_Position = view_projection * vec4(position, 1.0);
}
)glsl";

/// Its alpha is premultiplied, so that a colour with no alpha only adds light.
inline constexpr const char* glow_fragment_glsl = R"glsl(
const int halo = 1, trail = 2;
in vec2 uv;
in vec4 colour;
flat in int style;
out vec4 pixel;

void main() {
    if (style == trail) {
        pixel = whipcord_shade_trail(uv, colour.a, colour.r, vec3(0.05, 0.7, 1.0), vec3(0.75, 0.4, 0.1));
    } else if (style == halo) {
        pixel = vec4(colour.rgb * colour.a * pow(max(1.0 - length(uv), 0.0), 2.5), 0.0);
    } else {
        pixel = vec4(colour.rgb, 1.0) * colour.a;
    }
}
)glsl";

} // namespace playground
