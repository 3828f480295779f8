// A small forward renderer on OpenGL 3.3 or WebGL2: one sun with a shadow map, a sky, and see-through things on top.
#pragma once

#include "playground/camera.hpp"
#include "playground/mesh.hpp"

#include <whipcord/bridge.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace playground {

enum class Quality : std::uint8_t { low, high };

/// All that is drawn afresh in each frame.
struct Frame {
    Mesh solids;
    std::vector<GlowVertex> glows; ///< Triangles.
    Overlay overlay;
    whipcord::BridgeUniforms bridge;
    float time = 0.0f; ///< Moves the clouds and the water.
};

/// It needs a current context, and what it makes there lasts as long as that does.
class Renderer {
public:
    /// Throws std::runtime_error if a shader does not compile.
    explicit Renderer(Quality quality);

    /// Uploads what never moves.
    void set_scenery(const Mesh& scenery) { upload(scenery_, scenery); }

    /// Uploads the bridge at rest. From then on only the vertex shader moves it.
    void set_bridge(const whipcord::BridgeGeometry& geometry);

    void draw(const Frame& frame, const View& view, const glm::ivec2& size);

private:
    struct Buffers {
        unsigned array = 0;
        unsigned vertices = 0;
        unsigned indices = 0;
        int count = 0;
    };

    static Buffers make_solid_buffers();
    static void upload(Buffers& buffers, const Mesh& mesh);
    void draw_solids(unsigned program, const Frame& frame) const;
    void draw_glows(unsigned mode, const std::vector<GlowVertex>& vertices) const;

    unsigned solid_program_;
    unsigned shadow_program_;
    unsigned sky_program_;
    unsigned glow_program_;
    int shadow_size_;
    unsigned shadow_target_;
    Buffers scenery_ = make_solid_buffers();
    Buffers actors_ = make_solid_buffers();
    Buffers span_ = make_solid_buffers();
    Buffers posts_ = make_solid_buffers();
    Buffers glows_;
    glm::vec3 bridge_origin_{0.0f};
};

} // namespace playground
