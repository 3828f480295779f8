// Planks, ropes, posts and colliders made from a bridge's settings, so that a first bridge needs no art.
#pragma once

#include "../core/pose.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/transcendental.hpp"
#include "../core/vector.hpp"
#include "bridge.hpp"
#include "frame.hpp"
#include "mesh.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

namespace whipcord {

struct BridgeVertex {
    glm::vec3 position{0.0f};
    glm::vec3 normal{0.0f};
};

/// The vertices and indices of one material.
struct BridgeGeometryPart {
    MeshRange vertices{};
    MeshRange indices{};
};

struct BridgeBox {
    Shape shape{};
    Pose pose{};
};

/// A bridge at rest.
struct BridgeGeometry {
    Pose pose{};                        ///< The mesh's model transform: at the bridge's start, with the world's axes.
    std::vector<BridgeVertex> vertices; ///< In that frame.
    std::vector<std::uint32_t> indices; ///< Triangles a, b, c for which cross(b - a, c - a) points outwards.
    BridgeGeometryPart planks{};
    BridgeGeometryPart ropes{};
    BridgeGeometryPart posts{};       ///< These never move.
    std::vector<BridgeBox> colliders; ///< In the world, in the order of `Bridge::collider`.

    /// For `BridgeMesh::bind`. It points into this geometry.
    [[nodiscard]] BridgeMeshSource source() const {
        if (vertices.empty()) {
            return {};
        }
        return {{&vertices[0].position.x, vertices.size(), sizeof(BridgeVertex)},
                {&vertices[0].normal.x, vertices.size(), sizeof(BridgeVertex)},
                {&posts.vertices, 1},
                pose};
    }
};

/// For set-up: it allocates. The result is the rest shape, however the bridge is moving.
WHIPCORD_INLINE BridgeGeometry make_geometry(const Bridge& bridge);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/geometry_inl.hpp"
#endif
