// The tree over one tick's characters. It is built afresh each tick, by halving along the longest axis.
#pragma once

#include "store.hpp"

#include <algorithm>
#include <cstddef>

namespace whipcord::detail {

inline constexpr std::size_t crowd_leaf_size = 12; ///< Testing this many boxes costs about as much as sorting them.

inline Bounds merged_bounds(const Bounds& a, const Bounds& b) { return merged(merged(a, b.low), b.high); }

/// A leaf has at least half of `crowd_leaf_size` entries, so there are fewer nodes than entries.
inline void make_room(CrowdTree& tree, std::size_t members) {
    tree.entries.resize(members);
    tree.nodes.resize(members);
}

inline void build_tree(CrowdTree& tree, std::size_t node, std::size_t first, std::size_t count) {
    if (count <= crowd_leaf_size) {
        return;
    }
    CrowdEntry* entries = &tree.entries[first];
    Bounds bounds = entries[0].bounds;
    for (std::size_t i = 1; i < count; ++i) {
        bounds = merged_bounds(bounds, entries[i].bounds);
    }
    tree.nodes[node] = bounds;
    const glm::vec3 size = bounds.high - bounds.low;
    glm::length_t axis = size.y > size.x ? 1 : 0;
    axis = size.z > size[axis] ? 2 : axis;
    std::nth_element(entries, entries + count / 2, entries + count, [axis](const CrowdEntry& a, const CrowdEntry& b) {
        return a.bounds.low[axis] < b.bounds.low[axis];
    });
    build_tree(tree, 2 * node + 1, first, count / 2);
    build_tree(tree, 2 * node + 2, first + count / 2, count - count / 2);
}

/// Visits the entries that touch `box`, in no fixed order.
template <class Visitor>
void search_tree(const CrowdTree& tree, const Bounds& box, const Visitor& visit, std::size_t node, std::size_t first,
                 std::size_t count) {
    if (count <= crowd_leaf_size) {
        for (std::size_t i = first; i < first + count; ++i) {
            if (touches(tree.entries[i].bounds, box)) {
                visit(tree.entries[i]);
            }
        }
    } else if (touches(tree.nodes[node], box)) {
        search_tree(tree, box, visit, 2 * node + 1, first, count / 2);
        search_tree(tree, box, visit, 2 * node + 2, first + count / 2, count - count / 2);
    }
}

} // namespace whipcord::detail
