// The trail's GLSL function against the C++ one, and what a player sees of both.
#include "support/gl_context.hpp"

#include <whipcord/blade/trail_shader.hpp>

#include <vector>

namespace trail_shader_test {

using namespace whipcord;
using support::about;

constexpr int side = 64;

constexpr const char* vertex_main = R"glsl(
out vec4 shade;
void main() {
    vec2 uv = vec2(gl_VertexID % 64, gl_VertexID / 64) * vec2(0.047, 1.0 / 63.0) - vec2(1.0, 0.0);
    shade = whipcord_shade_trail(uv, float(gl_VertexID % 5) / 4.0, 2.0, vec3(0.1, 0.2, 0.3), vec3(0.5, 0.4, 0.0));
    gl_Position = vec4(0.0);
}
)glsl";

TrailFragment fragment_of(int vertex) {
    const int row = vertex / side;
    return {static_cast<float>(vertex % side) * 0.047f - 1.0f,
            static_cast<float>(row) / 63.0f,
            static_cast<float>(vertex % 5) / 4.0f,
            2.0f,
            {0.1f, 0.2f, 0.3f},
            {0.5f, 0.4f, 0.0f}};
}

TEST_CASE("the GLSL function shades as the C++ one does") {
    const support::NoTraps no_traps;
    const support::gl::Context context;
    if (!context.current()) {
        MESSAGE("skipped: no OpenGL driver gives a context without a window");
        return;
    }
    for (const char* version : {"#version 330 core\n", "#version 300 es\nprecision highp float;\n"}) {
        support::gl::use_feedback_program({version, trail_glsl, vertex_main}, {"shade"});
        std::vector<std::array<float, 4>> shades(std::size_t{side} * side);
        const auto bytes = static_cast<GLsizeiptr>(shades.size() * sizeof shades[0]);
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
        glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STATIC_READ);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, side * side);
        glEndTransformFeedback();
        glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, shades.data());
        REQUIRE(glGetError() == GL_NO_ERROR);
        for (int vertex = 0; vertex < side * side; ++vertex) {
            const std::array<float, 4>& shade = shades[static_cast<std::size_t>(vertex)];
            const TrailShade expected = shade_trail(fragment_of(vertex));
            REQUIRE(glm::vec3(shade[0], shade[1], shade[2]) == about(expected.colour, 1e-3f));
            REQUIRE(shade[3] == about(expected.alpha, 1e-3f));
        }
    }
}

TEST_CASE("the noise varies along the ribbon, has no seam where the pan wraps, and fades with the alpha") {
    Range seen{1.0f, 0.0f};
    for (int i = 0; i < side; ++i) {
        const float place = static_cast<float>(i) / side;
        const float alpha = shade_trail({place, 0.7f, 0.5f}).alpha;
        seen = {minimum(seen.low, alpha), maximum(seen.high, alpha)};
        CHECK(shade_trail({0.9999f, place, 0.5f}).alpha == about(shade_trail({1.0001f, place, 0.5f}).alpha, 1e-3f));
        CHECK(shade_trail({place, 0.7f, 0.0f}).alpha == 0.0f);
    }
    CHECK(seen.high - seen.low > 0.3f);
    CHECK(shade_trail({0.3f, 0.97f}).alpha == 1.0f);
}

} // namespace trail_shader_test
