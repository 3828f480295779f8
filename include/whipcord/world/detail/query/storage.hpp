// What a World holds. The code that works on it is elsewhere, so that the compiled mode can leave it out.
#pragma once

#include "../../../core/collision_query.hpp"

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace whipcord::detail {

class TriangleTree;

inline constexpr std::uint32_t no_slot = ~0U;

/// One shape or mesh of a body.
struct WorldPart {
    Bounds bounds;                            ///< In the world.
    Overlap placed;                           ///< Its collider, its pose in the world, and its shape unless a mesh.
    Pose in_body;                             ///< Its pose in its body's frame.
    std::shared_ptr<const TriangleTree> mesh; ///< In its own frame. Copies of a world share it.
};

/// A node of the tree over the parts.
struct PartNode {
    Bounds bounds; ///< A leaf's are a little larger than its part's, so that a small move leaves the tree alone.
    std::uint32_t parent = no_slot; ///< In a free node, the next free one.
    std::uint32_t first = no_slot;
    std::uint32_t second = no_slot;
    std::uint32_t height = 0;
};

/// Nodes come in pairs. The even one is a leaf, for the part at half its index, and the odd one is an inner node.
struct PartTree {
    std::vector<PartNode> nodes;
    std::uint32_t root = no_slot;
    std::uint32_t free_leaf = no_slot;
    std::uint32_t free_inner = no_slot;
};

struct WorldBody {
    BodyState state;
    std::vector<std::uint32_t> slots; ///< Of its parts, in the order of their ids.
};

struct WorldStorage {
    std::unordered_map<BodyId, WorldBody> bodies;
    std::vector<WorldPart> parts; ///< A free slot has no body.
    PartTree tree;
    std::uint64_t next_id = 1;
};

} // namespace whipcord::detail
