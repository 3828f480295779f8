// The tree of bounding boxes over a world's parts, which stays good as they come, move and go.
//
// A leaf goes in beside the node where it adds the least surface area. On the way back up, each node tries swapping a
// child with a grandchild, as in Kopta and others, "Fast, Effective BVH Updates for Animated Scenes", 2012.
#pragma once

#include "boxes.hpp"
#include "storage.hpp"

#include <cstdint>
#include <utility>

namespace whipcord::detail {

class PartTreeEditor {
public:
    explicit PartTreeEditor(PartTree& tree) : tree_(tree), nodes_(tree.nodes) {}

    /// Returns the slot for a new part. Only this allocates.
    std::uint32_t add(const Bounds& bounds) {
        if (tree_.free_leaf == no_slot) {
            const auto leaf = static_cast<std::uint32_t>(nodes_.size());
            nodes_.resize(nodes_.size() + 2);
            release(leaf, tree_.free_leaf);
            release(leaf + 1, tree_.free_inner);
        }
        const std::uint32_t leaf = take(tree_.free_leaf);
        insert(leaf, bounds);
        return leaf / 2;
    }

    void remove(std::uint32_t slot) {
        detach(2 * slot);
        release(2 * slot, tree_.free_leaf);
    }

    void move(std::uint32_t slot, const Bounds& bounds) {
        const std::uint32_t leaf = 2 * slot;
        const Bounds& held = nodes_[leaf].bounds;
        const Bounds both = joined(held, bounds);
        if (both.low != held.low || both.high != held.high) {
            constexpr float room_per_size = 0.1f;
            detach(leaf);
            insert(leaf, expanded(bounds, room_per_size * distance(bounds.low, bounds.high)));
        }
    }

private:
    /// The most by which two siblings' heights may differ. It bounds the depth, even when all parts are in one place.
    static constexpr std::uint32_t max_imbalance = 4;

    void release(std::uint32_t node, std::uint32_t& free_list) { nodes_[node].parent = std::exchange(free_list, node); }
    std::uint32_t take(std::uint32_t& free_list) { return std::exchange(free_list, nodes_[free_list].parent); }

    /// Puts `node` where `old` was under `parent`.
    void relink(std::uint32_t parent, std::uint32_t old, std::uint32_t node) {
        nodes_[node].parent = parent;
        if (parent == no_slot) {
            tree_.root = node;
        } else {
            (nodes_[parent].first == old ? nodes_[parent].first : nodes_[parent].second) = node;
        }
    }

    [[nodiscard]] std::uint32_t sibling_of(std::uint32_t node) const {
        const PartNode& parent = nodes_[nodes_[node].parent];
        return parent.first == node ? parent.second : parent.first;
    }

    void insert(std::uint32_t leaf, const Bounds& bounds) {
        nodes_[leaf] = {bounds};
        if (tree_.root == no_slot) {
            tree_.root = leaf;
            return;
        }
        const std::uint32_t sibling = best_sibling(bounds);
        const std::uint32_t parent = take(tree_.free_inner);
        relink(nodes_[sibling].parent, sibling, parent);
        nodes_[parent].first = sibling;
        nodes_[parent].second = leaf;
        nodes_[sibling].parent = nodes_[leaf].parent = parent;
        mend_upwards(parent);
    }

    void detach(std::uint32_t leaf) {
        const std::uint32_t parent = nodes_[leaf].parent;
        if (parent == no_slot) {
            tree_.root = no_slot;
            return;
        }
        const std::uint32_t grandparent = nodes_[parent].parent;
        relink(grandparent, parent, sibling_of(leaf));
        release(parent, tree_.free_inner);
        mend_upwards(grandparent);
    }

    /// Goes down while a child could be cheaper, towards the child that grows least, or else the nearer one.
    [[nodiscard]] std::uint32_t best_sibling(const Bounds& bounds) const {
        const auto gap = [&](std::uint32_t child) {
            return length_squared(nodes_[child].bounds.low + nodes_[child].bounds.high - bounds.low - bounds.high);
        };
        const auto least_cost = [&](std::uint32_t child) {
            const PartNode& node = nodes_[child];
            const float both = half_area(joined(node.bounds, bounds));
            return node.height == 0 ? both : both - half_area(node.bounds) + half_area(bounds);
        };
        std::uint32_t index = tree_.root;
        while (nodes_[index].height > 0) {
            const PartNode& node = nodes_[index];
            const float first = least_cost(node.first);
            const float second = least_cost(node.second);
            if (node.height <= max_imbalance && half_area(node.bounds) < minimum(first, second)) {
                break;
            }
            index =
                first < second || (first == second && gap(node.first) < gap(node.second)) ? node.first : node.second;
        }
        return index;
    }

    void refit(std::uint32_t index) {
        PartNode& node = nodes_[index];
        node.bounds = joined(nodes_[node.first].bounds, nodes_[node.second].bounds);
        node.height = 1 + maximum(nodes_[node.first].height, nodes_[node.second].height);
    }

    static std::uint32_t excess(std::uint32_t a, std::uint32_t b) {
        return maximum(maximum(a, b) - minimum(a, b), max_imbalance) - max_imbalance;
    }

    /// Swaps a child with a grandchild, if that mends the balance or else saves area.
    void rotate(std::uint32_t index) {
        const PartNode& node = nodes_[index];
        std::pair<std::uint32_t, float> best{excess(nodes_[node.first].height, nodes_[node.second].height), 0.0f};
        std::uint32_t rising = no_slot;
        for (const std::uint32_t child : {node.first, node.second}) {
            if (nodes_[child].height == 0) {
                continue;
            }
            const PartNode& falls = nodes_[sibling_of(child)];
            for (const std::uint32_t grandchild : {nodes_[child].first, nodes_[child].second}) {
                const PartNode& stays = nodes_[sibling_of(grandchild)];
                const std::pair<std::uint32_t, float> score{
                    excess(falls.height, stays.height) +
                        excess(1 + maximum(falls.height, stays.height), nodes_[grandchild].height),
                    half_area(joined(falls.bounds, stays.bounds)) - half_area(nodes_[child].bounds)};
                if (score < best) {
                    best = score, rising = grandchild;
                }
            }
        }
        if (rising != no_slot) {
            const std::uint32_t child = nodes_[rising].parent;
            const std::uint32_t falling = sibling_of(child);
            relink(child, rising, falling);
            relink(index, falling, rising);
            refit(child);
        }
    }

    /// Stops at the first node that comes out as it was, since nothing above it changes.
    void mend_upwards(std::uint32_t start) {
        for (std::uint32_t index = start; index != no_slot; index = nodes_[index].parent) {
            const PartNode before = nodes_[index];
            rotate(index);
            refit(index);
            const PartNode& node = nodes_[index];
            if (index != start && node.height == before.height && node.bounds.low == before.bounds.low &&
                node.bounds.high == before.bounds.high) {
                return;
            }
        }
    }

    PartTree& tree_;
    std::vector<PartNode>& nodes_;
};

/// Calls `visit(slot)` for the leaves under `index` that the cast meets by the fraction `limit`, roughly nearest first.
/// The visitor may lower `limit`.
template <class Visitor>
void walk_parts(const PartTree& tree, std::uint32_t index, const BoxCast& line, const float& limit, Visitor& visit) {
    while (index % 2 != 0) {
        const PartNode& node = tree.nodes[index];
        const float first = line.entry(tree.nodes[node.first].bounds);
        const float second = line.entry(tree.nodes[node.second].bounds);
        const std::uint32_t nearer = second < first ? node.second : node.first;
        if (minimum(first, second) > limit) {
            return;
        }
        index = nearer;
        if (maximum(first, second) <= limit) {
            walk_parts(tree, nearer, line, limit, visit);
            if (maximum(first, second) > limit) {
                return;
            }
            index = second < first ? node.first : node.second;
        }
    }
    visit(index / 2);
}

} // namespace whipcord::detail
