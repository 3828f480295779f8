#include "playground/renderer.hpp"

#include "playground/shaders.hpp"

#include <whipcord/blade/trail_shader.hpp>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <GL/glcorearb.h>
#endif
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <stdexcept>
#include <string>

namespace playground {
namespace {

using namespace whipcord;

const glm::vec3 to_sun = normalise({-0.42f, 0.56f, 0.72f});
constexpr GLint noise_unit = 1; // Dear ImGui takes unit 0.
constexpr GLint shadow_unit = 2;

GLuint link_program(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    std::array<char, 2048> log{};
    std::string logs;
    const auto attach = [&](GLenum stage, const char* source) {
        const std::array sources{version_glsl, common_glsl, bridge_glsl, trail_glsl, source};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, sources.size(), sources.data(), nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        logs += log.data();
        glAttachShader(program, shader);
        glDeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, vertex);
    attach(GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw std::runtime_error("the graphics driver refused a shader: " + logs + log.data());
    }
    return program;
}

GLuint make_texture(GLint unit) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(static_cast<GLenum>(GL_TEXTURE0 + unit));
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

/// Smooth value noise that repeats after 64 cells.
void make_noise_map() {
    constexpr std::uint32_t cells = 64;
    constexpr std::uint32_t per_cell = 4;
    constexpr std::uint32_t size = cells * per_cell;
    const auto knot = [](std::uint32_t x, std::uint32_t y) { return scatter(y % cells * cells + x % cells); };
    const auto ease = [](std::uint32_t i) { return smooth_step(0.0f, per_cell, static_cast<float>(i % per_cell)); };
    std::vector<std::uint8_t> texels;
    for (std::uint32_t y = 0; y < size; ++y) {
        for (std::uint32_t x = 0; x < size; ++x) {
            const auto row = [&](std::uint32_t j) {
                return mix(knot(x / per_cell, j), knot(x / per_cell + 1, j), ease(x));
            };
            const float noise = mix(row(y / per_cell), row(y / per_cell + 1), ease(y));
            texels.push_back(static_cast<std::uint8_t>(127.5f + 127.5f * noise));
        }
    }
    make_texture(noise_unit);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size, size, 0, GL_RED, GL_UNSIGNED_BYTE, texels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

GLuint make_shadow_target(int size) {
    const GLuint texture = make_texture(shadow_unit);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size, size, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    GLuint target = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    const GLenum no_colour = GL_NONE;
    glDrawBuffers(1, &no_colour);
    glReadBuffer(GL_NONE);
    return target;
}

/// Makes a vertex array over a new buffer of floats, with so many in each attribute.
void make_array(GLuint& array, GLuint& buffer, GLsizei stride, std::initializer_list<GLint> widths) {
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    GLuint index = 0;
    std::size_t offset = 0;
    for (const GLint width : widths) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        glVertexAttribPointer(index, width, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
        glEnableVertexAttribArray(index++);
        offset += sizeof(float) * static_cast<std::size_t>(width);
    }
}

template <class Item> void fill_buffer(GLenum kind, GLuint buffer, const std::vector<Item>& items) {
    glBindBuffer(kind, buffer);
    glBufferData(kind, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_DYNAMIC_DRAW);
}

/// The sun's view of what is round `centre`. It moves in whole texels, so that shadows do not shimmer.
glm::mat4 shadow_matrix(const glm::vec3& centre, int size) {
    constexpr float reach = 20.0f;
    const float texel = 2.0f * reach / static_cast<float>(size);
    const glm::mat4 turn = glm::lookAt(glm::vec3(0.0f), -to_sun, upwards);
    const glm::vec3 at = glm::round(glm::vec3(turn * glm::vec4(centre, 1.0f)) / texel) * texel;
    return glm::ortho(at.x - reach, at.x + reach, at.y - reach, at.y + reach, -at.z - 60.0f, -at.z + 600.0f) * turn;
}

} // namespace

Renderer::Renderer(Quality quality)
    : solid_program_(link_program(solid_vertex_glsl, solid_fragment_glsl)),
      shadow_program_(link_program(solid_vertex_glsl, shadow_fragment_glsl)),
      sky_program_(link_program(sky_vertex_glsl, sky_fragment_glsl)),
      glow_program_(link_program(glow_vertex_glsl, glow_fragment_glsl)),
      shadow_size_(quality == Quality::high ? 4096 : 1024), shadow_target_(make_shadow_target(shadow_size_)) {
    make_noise_map();
    make_array(glows_.array, glows_.vertices, sizeof(GlowVertex), {3, 2, 4, 1});
}

Renderer::Buffers Renderer::make_solid_buffers() {
    Buffers buffers;
    make_array(buffers.array, buffers.vertices, sizeof(Vertex), {3, 3, 4});
    glGenBuffers(1, &buffers.indices);
    return buffers;
}

void Renderer::upload(Buffers& buffers, const Mesh& mesh) {
    glBindVertexArray(buffers.array);
    fill_buffer(GL_ARRAY_BUFFER, buffers.vertices, mesh.vertices);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices, mesh.indices);
    buffers.count = static_cast<int>(mesh.indices.size());
}

void Renderer::set_bridge(const BridgeGeometry& geometry) {
    Mesh span;
    span.bridge_part(geometry, geometry.planks, plank_paint);
    span.bridge_part(geometry, geometry.ropes, hemp_paint);
    upload(span_, span);
    Mesh posts;
    posts.bridge_part(geometry, geometry.posts, post_paint);
    upload(posts_, posts);
    bridge_origin_ = geometry.pose.position;
}

void Renderer::draw_solids(unsigned program, const Frame& frame) const {
    glUniform4fv(glGetUniformLocation(program, "bridge"), 8, frame.bridge.values.data());
    for (const Buffers* buffers : {&actors_, &span_, &posts_, &scenery_}) {
        if (buffers->count == 0) {
            continue;
        }
        const glm::vec3 origin = buffers == &span_ || buffers == &posts_ ? bridge_origin_ : glm::vec3(0.0f);
        glUniform3fv(glGetUniformLocation(program, "origin"), 1, glm::value_ptr(origin));
        glUniform1i(glGetUniformLocation(program, "deformed"), buffers == &span_ ? 1 : 0);
        glBindVertexArray(buffers->array);
        glDrawElements(GL_TRIANGLES, buffers->count, GL_UNSIGNED_INT, nullptr);
    }
}

void Renderer::draw_glows(unsigned mode, const std::vector<GlowVertex>& vertices) const {
    if (vertices.empty()) {
        return;
    }
    glBindVertexArray(glows_.array);
    fill_buffer(GL_ARRAY_BUFFER, glows_.vertices, vertices);
    glDrawArrays(mode, 0, static_cast<GLsizei>(vertices.size()));
}

void Renderer::draw(const Frame& frame, const View& view, const glm::ivec2& size) {
    const glm::mat4 to_shadow = shadow_matrix(view.eye + view.forward * 10.0f, shadow_size_);
    const auto use = [&](GLuint program, const glm::mat4& view_projection) {
        const auto named = [&](const char* name) { return glGetUniformLocation(program, name); };
        glUseProgram(program);
        glUniformMatrix4fv(named("view_projection"), 1, GL_FALSE, glm::value_ptr(view_projection));
        glUniformMatrix4fv(named("to_shadow"), 1, GL_FALSE, glm::value_ptr(to_shadow));
        glUniform3fv(named("eye"), 1, glm::value_ptr(view.eye));
        glUniform3fv(named("sun"), 1, glm::value_ptr(to_sun));
        glUniform1f(named("time"), frame.time);
        glUniform1i(named("noise_map"), noise_unit);
        glUniform1i(named("shadow_map"), shadow_unit);
    };
    const auto begin = [](GLuint target, const glm::ivec2& extent) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glViewport(0, 0, extent.x, extent.y);
        glClear(GL_DEPTH_BUFFER_BIT);
    };
    upload(actors_, frame.solids);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);

    begin(shadow_target_, glm::ivec2(shadow_size_));
    use(shadow_program_, to_shadow);
    draw_solids(shadow_program_, frame);

    begin(0, size);
    use(solid_program_, view.matrix);
    draw_solids(solid_program_, frame);
    use(sky_program_, view.matrix);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    use(glow_program_, view.matrix);
    draw_glows(GL_TRIANGLES, frame.glows);
    glDisable(GL_DEPTH_TEST);
    draw_glows(GL_TRIANGLES, frame.overlay.triangles);
    draw_glows(GL_LINES, frame.overlay.lines);
}

} // namespace playground
