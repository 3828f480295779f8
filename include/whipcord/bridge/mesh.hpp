// Deforms the host's own mesh, in the host's own vertex layout.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "bridge.hpp"
#include "detail/mesh/weights.hpp"
#include "frame.hpp"
#include "modes.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace whipcord {

/// Vertices or indices that follow one another.
struct MeshRange {
    std::size_t first = 0; ///< The index of the first.
    std::size_t count = 0; ///< How many there are.
};

/// A mesh of the bridge at rest, between the ends in its settings. `BridgeMesh::bind` copies what it needs.
///
/// For a bridge that may be cut, no triangle may cross the line between two planks.
struct BridgeMeshSource {
    StridedSpan<const float> positions{}; ///< Three floats for each vertex.
    StridedSpan<const float> normals{};   ///< One for each position, or none.
    Span<const MeshRange> fixed{};        ///< Vertices that do not follow the deck, and are not written.
    Pose pose{};                          ///< The mesh's model transform. Its vertices stay in that frame.
    Span<const MeshRange> planks{};       ///< The vertices of planks. Those of a lost plank shrink to a point.
    Span<const MeshRange> posts{};        ///< Vertices that are fixed until the ends move, and then follow the nearer.
};

/// Where deformed vertices go. Both spans are of the whole mesh, whatever the range.
struct BridgeMeshTarget {
    StridedSpan<float> positions{};    ///< Room for three floats for each vertex.
    StridedSpan<float> normals{};      ///< The same for normals. If it is empty, they are skipped.
    std::optional<MeshRange> range{};  ///< One job's part of the mesh. Nothing means all of it.
    std::optional<glm::vec3> viewer{}; ///< The camera, in the world. Beyond `mesh_distance`, nothing is written.
};

/// The result of `BridgeMesh::deform`.
struct BridgeMeshOutput {
    Error error{};           ///< Why the call was refused, if it was.
    std::size_t written = 0; ///< How many vertices were written. With none, there is nothing to upload.
};

/// Tells whether a viewer is within `mesh_distance` of the line between the bridge's ends, or of a fallen piece.
WHIPCORD_INLINE bool within_mesh_distance(const Bridge& bridge, const glm::vec3& viewer);

/// The rest shape and weights of one mesh. Only `bind` allocates. It keeps nothing from frame to frame, so any number
/// of threads may deform ranges at once, and a mesh is right on the first frame after any that were skipped.
class BridgeMesh {
public:
    /// Computes the weights. Bind again after changing the span, rise, sag, width or rails in the settings. Nothing
    /// else needs it: neither new modes, moving ends and breaks, nor moving the bridge and the model transform
    /// together.
    WHIPCORD_INLINE Error bind(const Bridge& bridge, const BridgeMeshSource& source);

    /// Returns how many vertices were bound.
    [[nodiscard]] std::size_t vertex_count() const { return places_.size(); }

    /// Writes the mesh as the bridge now is. It refuses a bridge whose settings have another span or rise than was
    /// bound.
    [[nodiscard]] WHIPCORD_INLINE BridgeMeshOutput deform(const Bridge& bridge, const BridgeMeshTarget& target,
                                                          float share = 1.0f) const;

    /// Returns bounds for culling, in the mesh's frame. They hold every shape that the travel limits allow. Once the
    /// ends have moved or the ropes have parted, they hold only the last step, so ask again after each.
    [[nodiscard]] WHIPCORD_INLINE Bounds bounds(const Bridge& bridge) const;

private:
    WHIPCORD_INLINE void add_vertex(const BridgeMeshSource& source, std::size_t index);
    [[nodiscard]] WHIPCORD_INLINE std::size_t follow_modes(const Bridge& bridge, const BridgeMeshTarget& target,
                                                           const MeshRange& range, float share) const;
    [[nodiscard]] WHIPCORD_INLINE std::size_t follow_spine(const Bridge& bridge, const BridgeMeshTarget& target,
                                                           const MeshRange& range, float share) const;
    WHIPCORD_INLINE void hide_lost_planks(const Bridge& bridge, const BridgeMeshTarget& target, const MeshRange& range,
                                          float share) const;

    detail::BridgeFrame frame_{};
    std::vector<detail::BridgeWeightGroup> weights_;
    std::vector<BridgePlace> places_;
    std::vector<detail::BridgeRestNormal> normals_;
    std::vector<MeshRange> moving_;
    std::vector<MeshRange> planks_;
    std::vector<MeshRange> posts_;
    Bounds rest_bounds_{};
    BridgePlace furthest_{}; ///< From the deck's middle line, of any vertex.
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/mesh_inl.hpp"
#endif
