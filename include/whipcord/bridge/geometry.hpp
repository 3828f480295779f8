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

/// One vertex of a generated mesh.
struct BridgeVertex {
    glm::vec3 position{0.0f}; ///< In the mesh's frame.
    glm::vec3 normal{0.0f};   ///< Of unit length, pointing outwards.
};

/// The vertices and indices of one material.
struct BridgeGeometryPart {
    MeshRange vertices{}; ///< Its part of `BridgeGeometry::vertices`.
    MeshRange indices{};  ///< Its part of `BridgeGeometry::indices`.
};

/// A collider at rest.
struct BridgeBox {
    Shape shape{}; ///< The box.
    Pose pose{};   ///< Where it is, in the world.
};

/// The mesh and colliders of a bridge at rest.
struct BridgeGeometry {
    Pose pose{};                        ///< The mesh's model transform: at the bridge's start, with the world's axes.
    std::vector<BridgeVertex> vertices; ///< The vertices, in that frame.
    std::vector<std::uint32_t> indices; ///< Triangles a, b, c for which cross(b - a, c - a) points outwards.
    BridgeGeometryPart planks{};        ///< The boards of the deck.
    BridgeGeometryPart ropes{};         ///< The foot ropes, hand ropes and hangers.
    BridgeGeometryPart posts{};         ///< The four posts, which move only with the ends.
    std::vector<BridgeBox> colliders;   ///< The boxes, in the order of `Bridge::collider`.

    /// Returns the argument for `BridgeMesh::bind`. It points into this geometry.
    [[nodiscard]] BridgeMeshSource source() const {
        if (vertices.empty()) {
            return {};
        }
        return {{&vertices[0].position.x, vertices.size(), sizeof(BridgeVertex)},
                {&vertices[0].normal.x, vertices.size(), sizeof(BridgeVertex)},
                {&posts.vertices, 1},
                pose,
                {&planks.vertices, 1},
                {&posts.vertices, 1}};
    }
};

/// Builds a mesh and boxes for the bridge at rest, however it is moving. It allocates, so call it at set-up.
WHIPCORD_INLINE BridgeGeometry make_geometry(const Bridge& bridge);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/geometry_inl.hpp"
#endif
