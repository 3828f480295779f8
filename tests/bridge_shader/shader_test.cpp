// The GLSL function against the C++ one: a vertex shader runs it, and transform feedback reads the results back.
#include "bridge/fixtures.hpp"

#include "support/gl_context.hpp"

#include <array>
#include <vector>

namespace bridge_tests::shader {

constexpr const char* vertex_main = R"glsl(
uniform vec4 bridge[8];
layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
out vec3 position;
out vec3 normal;
void main() {
    position = rest_position;
    normal = rest_normal;
    whipcord_deform_bridge(bridge, position, normal);
    gl_Position = vec4(position, 1.0);
}
)glsl";

/// The planks come first in the generated mesh.
constexpr const char* spine_main = R"glsl(
uniform int plank_vertices;
layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
out vec3 position;
out vec3 normal;
void main() {
    position = rest_position;
    normal = rest_normal;
    whipcord_follow_bridge(position, normal, gl_VertexID < plank_vertices);
    gl_Position = vec4(position, 1.0);
}
)glsl";

/// Which function is under test, and on what.
enum class Scene : std::uint8_t { in_place, ends_moved, cut };

using Vertices = std::vector<std::array<float, 6>>;

StridedSpan<float> attribute(Vertices& vertices, std::size_t index) {
    return {&vertices[0][3 * index], vertices.size(), sizeof vertices[0]};
}

Vertices run_shader(Vertices vertices) {
    const auto bytes = static_cast<GLsizeiptr>(vertices.size() * sizeof vertices[0]);
    std::array<GLuint, 3> buffers{};
    glGenBuffers(buffers.size(), buffers.data());
    for (GLuint i = 0; i < 2; ++i) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, bytes - GLsizeiptr{12} * i, attribute(vertices, i).data(), GL_STATIC_DRAW);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof vertices[0], nullptr);
        glEnableVertexAttribArray(i);
    }
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[2]);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STATIC_READ);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices.size()));
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, vertices.data());
    glDeleteBuffers(buffers.size(), buffers.data());
    REQUIRE(glGetError() == GL_NO_ERROR);
    return vertices;
}

void check_against_mesh(GLuint program, const support::Frame& frame, Scene scene) {
    Bridge bridge = shaken(crooked(frame), 3, 1.0f);
    BridgeInput input;
    const std::array cuts{0.3f, 1.0f};
    const std::array<std::uint32_t, 2> planks{3, 21};
    if (scene != Scene::in_place) {
        input.ends = {bridge.ends().start + frame.vector({0.2f, 0.1f, 0.3f}), bridge.ends().end};
        input.cuts = {cuts.data(), scene == Scene::cut ? cuts.size() : 0};
        input.knock_outs = planks;
    }
    run(bridge, input, scene == Scene::cut ? 10 : 1, 0.1f);
    const BridgeGeometry geometry = make_geometry(bridge);
    const Pose model = frame.pose({{4.0f, 1.0f, 2.0f}, rotation_from_vector({0.3f, -1.0f, 0.5f})});
    Vertices rest(geometry.vertices.size());
    for (std::size_t i = 0; i < rest.size(); ++i) {
        attribute(rest, 0).write(i, to_local(model, to_world(geometry.pose, geometry.vertices[i].position)));
        attribute(rest, 1).write(i, unrotate(model.rotation, geometry.vertices[i].normal));
    }
    BridgeMesh mesh;
    REQUIRE_FALSE(
        mesh.bind(bridge, {attribute(rest, 0), attribute(rest, 1), {}, model, {&geometry.planks.vertices, 1}}));
    Vertices expected = rest;
    REQUIRE(mesh.deform(bridge, {attribute(expected, 0), attribute(expected, 1)}, 0.7f).written == rest.size());

    if (scene == Scene::in_place) {
        glUniform4fv(glGetUniformLocation(program, "bridge"), 8, shader_uniforms(bridge, model, 0.7f).values.data());
    } else {
        glUniform4fv(glGetUniformLocation(program, "whipcord_bridge_spine"), 128,
                     spine_uniforms(bridge, model, 0.7f).values.data());
        glUniform1i(glGetUniformLocation(program, "plank_vertices"),
                    static_cast<GLint>(geometry.planks.vertices.count));
    }
    Vertices shaded = run_shader(rest);
    const auto furthest = [&](Vertices& from, std::size_t index) {
        float most = 0.0f;
        for (std::size_t i = 0; i < rest.size(); ++i) {
            const float gap = distance(attribute(from, index).read(i), attribute(shaded, index).read(i));
            most = is_finite(gap) ? maximum(most, gap) : support::infinity;
        }
        return most;
    };
    CHECK(furthest(rest, 0) > frame.length(0.1f));
    CHECK(furthest(expected, 0) < frame.length(2e-5f));
    for (std::size_t i = 0; i < geometry.planks.vertices.count; ++i) { // Nobody sees the normals of a lost plank.
        if (!bridge.has_collider(i * 26 / geometry.planks.vertices.count)) {
            attribute(shaded, 1).write(i, attribute(expected, 1).read(i));
        }
    }
    CHECK(furthest(expected, 1) < 2e-5f);
}

TEST_CASE("the GLSL functions deform positions and normals as the C++ ones do") {
    const support::NoTraps no_traps;
    const support::gl::Context context;
    if (!context.current()) {
        MESSAGE("skipped: no OpenGL driver gives a context without a window");
        return;
    }
    for (const char* version : {"#version 330 core\n", "#version 300 es\n"}) {
        for (const Scene scene : {Scene::in_place, Scene::ends_moved, Scene::cut}) {
            const bool modes = scene == Scene::in_place;
            const GLuint program = support::gl::use_feedback_program(
                {version, modes ? bridge_glsl : bridge_spine_glsl, modes ? vertex_main : spine_main},
                {"position", "normal"});
            for (const support::Frame& frame : support::frames()) {
                CAPTURE(frame.name);
                CAPTURE(scene);
                check_against_mesh(program, frame, scene);
            }
        }
    }
}

} // namespace bridge_tests::shader
