// Triangles for the renderer: solid ones that take light, and see-through ones that give it.
#pragma once

#include <whipcord/bridge/geometry.hpp>
#include <whipcord/core/debug_draw.hpp>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <vector>

namespace playground {

inline const glm::vec3 upwards(0.0f, 1.0f, 0.0f);

/// The pattern that the shader puts on a solid. It knows these by number.
enum class Surface : std::uint8_t { plain, rock, masonry, wood, metal, lamp, water, paving };

struct Paint {
    std::uint32_t rgb = 0xffffff; ///< sRGB.
    Surface surface = Surface::plain;
};

inline constexpr Paint plank_paint{0xa06a3a, Surface::wood};
inline constexpr Paint hemp_paint{0xc9ae7c, Surface::wood};
inline constexpr Paint post_paint{0x6b4528, Surface::wood};

struct Vertex {
    glm::vec3 position{0.0f};
    glm::vec3 normal{0.0f};
    glm::vec4 paint{0.0f}; ///< Linear red, green and blue, then the surface.
};

Vertex painted(const glm::vec3& position, const glm::vec3& normal, Paint paint);

struct Ball {
    glm::vec3 centre{0.0f};
    float radius = 0.0f;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    /// Anticlockwise seen from outside.
    void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Paint paint);
    void box(const whipcord::Pose& pose, const glm::vec3& half_extents, Paint paint);

    /// A capsule whose ends may differ in size.
    void limb(const Ball& from, const Ball& to, Paint paint, std::uint32_t sides = 12);

    /// A limb that keeps only `share` of its thickness along the unit vector `thin`.
    void flat_limb(const Ball& from, const Ball& to, const glm::vec3& thin, float share, Paint paint);
    void ball(const Ball& ball, Paint paint) { limb(ball, ball, paint, 16); }
    void tube(const whipcord::Capsule& open_ended, Paint paint);
    void cone(const Ball& base, const glm::vec3& tip, Paint paint);
    void shape(const whipcord::Shape& shape, const whipcord::Pose& pose, Paint paint);

    /// In the geometry's own frame, moved by `offset`.
    void bridge_part(const whipcord::BridgeGeometry& geometry, const whipcord::BridgeGeometryPart& part, Paint paint,
                     const glm::vec3& offset = glm::vec3(0.0f));
};

/// The shader knows these by number too.
enum class GlowStyle : std::uint8_t { flat, halo, trail };

struct GlowVertex {
    glm::vec3 position{0.0f};
    glm::vec2 uv{0.0f};
    glm::vec4 colour{0.0f}; ///< sRGB and alpha. A trail has its emission in red.
    float style = 0.0f;
};

/// What the mechanics' `draw` functions write to. It shows through solids.
class Overlay final : public whipcord::DebugDraw {
public:
    void line(const glm::vec3& from, const glm::vec3& to, whipcord::Colour colour) override;
    void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, whipcord::Colour colour) override;

    std::vector<GlowVertex> lines;
    std::vector<GlowVertex> triangles;
};

/// Evenly spread from -1 to 1, and always the same for one seed.
float scatter(std::uint32_t seed);
glm::vec3 scatter_vector(std::uint32_t seed);

} // namespace playground
