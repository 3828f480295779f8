// A triangle mesh in a tree of bounding boxes, so that a query visits few of its triangles.
#pragma once

#include "../../../core/compiled.hpp"
#include "boxes.hpp"
#include "triangle_cast.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace whipcord::detail {

class TriangleTree {
public:
    /// Takes at least one triangle.
    explicit TriangleTree(const std::vector<Triangle>& triangles) {
        std::vector<Item> items;
        items.reserve(triangles.size());
        for (const Triangle& triangle : triangles) {
            const Bounds tight = merged(merged({triangle.a, triangle.a}, triangle.b), triangle.c);
            items.push_back({expanded(tight, margin_per_size * distance(tight.low, tight.high)), &triangle});
        }
        faces_.reserve(triangles.size());
        nodes_.emplace_back();
        build(0, items.data(), items.data() + items.size(), 0);
    }

    [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }
    [[nodiscard]] const Bounds& bounds() const { return nodes_.front().bounds; }

    [[nodiscard]] WHIPCORD_FLATTEN std::optional<SurfaceTouch> cast(const Cast& cast) const {
        const BoxCast line(cast);
        std::optional<SurfaceTouch> best;
        walk(line, [&](const Face& face) {
            keep_earlier(best, cast_on_face(cast, face, best ? best->fraction : 1.0f, line.rounding()));
            return best ? best->fraction : 1.0f;
        });
        return best;
    }

    [[nodiscard]] bool touches(const Capsule& capsule) const {
        const BoxCast line({capsule.start, capsule.end, capsule.radius});
        bool found = false;
        walk(line, [&](const Face& face) {
            found = found || detail::touches(capsule, face, line.rounding());
            return found ? -1.0f : 1.0f;
        });
        return found;
    }

private:
    static constexpr std::size_t leaf_size = 2;
    static constexpr std::size_t bin_count = 16;
    static constexpr float margin_per_size = 1e-4f;   ///< More than a face's slack.
    static constexpr std::size_t max_free_depth = 32; ///< Deeper nodes split in half, which bounds the depth.
    static constexpr std::size_t max_depth = max_free_depth + 32;

    struct Node {
        Bounds bounds;
        std::uint32_t first = 0; ///< Its first face, or else the first of its two children.
        std::uint32_t faces = 0;
    };

    struct Item {
        Bounds bounds;
        const Triangle* triangle;
    };

    /// Some triangles' bounds, and how many they are.
    struct Group {
        Bounds bounds;
        float count = 0.0f;

        void add(const Group& other) {
            bounds = count == 0.0f ? other.bounds : (other.count == 0.0f ? bounds : joined(bounds, other.bounds));
            count += other.count;
        }
        [[nodiscard]] float cost() const { return half_area(bounds) * count; }
    };

    /// Moves some items to the front, by the surface area heuristic, and returns the end of them. A stable partition
    /// builds the same tree with every standard library, and so settles ties the same way.
    static Item* split(Item* begin, Item* end, const Bounds& bounds) {
        const auto bin_of = [&](const Item& item, glm::length_t axis) {
            const float middle = 0.5f * (item.bounds.low[axis] + item.bounds.high[axis]) - bounds.low[axis];
            const float size = bounds.high[axis] - bounds.low[axis];
            return size > 0.0f ? minimum(static_cast<std::size_t>(saturate(middle / size) * bin_count), bin_count - 1)
                               : 0;
        };
        std::optional<float> best;
        glm::length_t best_axis = 0;
        std::size_t best_bin = 0;
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            std::array<Group, bin_count> bins{};
            std::for_each(begin, end, [&](const Item& item) { bins[bin_of(item, axis)].add({item.bounds, 1.0f}); });
            std::array<Group, bin_count> from_here = bins;
            for (std::size_t bin = bin_count - 1; bin > 0; --bin) {
                from_here[bin - 1].add(from_here[bin]);
            }
            Group before;
            for (std::size_t bin = 1; bin < bin_count; ++bin) {
                before.add(bins[bin - 1]);
                const float cost = before.cost() + from_here[bin].cost();
                if (before.count > 0.0f && from_here[bin].count > 0.0f && (!best || cost < *best)) {
                    best = cost, best_axis = axis, best_bin = bin;
                }
            }
        }
        return best ? std::stable_partition(begin, end,
                                            [&](const Item& item) { return bin_of(item, best_axis) < best_bin; })
                    : begin + (end - begin) / 2;
    }

    void build(std::size_t index, Item* begin, Item* end, std::size_t depth) {
        Bounds bounds = begin->bounds;
        std::for_each(begin, end, [&](const Item& item) { bounds = joined(bounds, item.bounds); });
        const auto count = static_cast<std::uint32_t>(end - begin);
        if (count <= leaf_size) {
            nodes_[index] = {bounds, static_cast<std::uint32_t>(faces_.size()), count};
            std::for_each(begin, end, [&](const Item& item) { faces_.push_back(face_of(*item.triangle)); });
            return;
        }
        Item* const middle = depth < max_free_depth ? split(begin, end, bounds) : begin + count / 2;
        const std::size_t children = nodes_.size();
        nodes_[index] = {bounds, static_cast<std::uint32_t>(children), 0};
        nodes_.resize(children + 2);
        build(children, begin, middle, depth + 1);
        build(children + 1, middle, end, depth + 1);
    }

    /// Shows `visit` the faces near the cast, roughly nearest first. It returns the fraction past which it wants none.
    template <class Visitor> void walk(const BoxCast& line, Visitor visit) const {
        struct Waiting {
            std::uint32_t node;
            float entry;
        };
        std::array<Waiting, max_depth + 1> stack; // NOLINT(cppcoreguidelines-pro-type-member-init): written before read
        std::size_t waiting = 0;
        float limit = 1.0f;
        for (Waiting next{0, 0.0f};;) {
            const Node& node = nodes_[next.node];
            if (next.entry <= limit && node.faces == 0) {
                const Waiting a{node.first, line.entry(nodes_[node.first].bounds)};
                const Waiting b{node.first + 1, line.entry(nodes_[node.first + 1].bounds)};
                next = b.entry < a.entry ? b : a;
                stack[waiting] = b.entry < a.entry ? a : b;
                waiting += stack[waiting].entry <= limit ? 1U : 0U;
                continue;
            }
            for (std::uint32_t i = 0; next.entry <= limit && i < node.faces; ++i) {
                limit = visit(faces_[node.first + i]);
            }
            if (waiting == 0) {
                return;
            }
            next = stack[--waiting];
        }
    }

    std::vector<Face> faces_;
    std::vector<Node> nodes_;
};

} // namespace whipcord::detail
