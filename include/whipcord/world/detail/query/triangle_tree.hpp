// A triangle mesh in a tree of bounding boxes, so that a query visits few of its triangles.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/shape.hpp"
#include "../../sphere_cast.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace whipcord::detail {

class TriangleTree {
public:
    TriangleTree() = default;

    /// Takes at least one triangle.
    explicit TriangleTree(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
        build(0, triangles_.size());
    }

    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
    [[nodiscard]] const Bounds& bounds() const { return nodes_.front().bounds; }

    [[nodiscard]] std::optional<SurfaceTouch> cast(const Cast& cast) const {
        std::optional<SurfaceTouch> best;
        walk(cast, [&](const Triangle& triangle) {
            keep_earlier(best, cast_on_triangle(cast, triangle));
            return best ? best->fraction : 1.0f;
        });
        return best;
    }

    [[nodiscard]] bool touches(const Capsule& capsule) const {
        bool found = false;
        walk({capsule.start, capsule.end, capsule.radius}, [&](const Triangle& triangle) {
            found = found || detail::touches(capsule, triangle);
            return found ? -1.0f : 1.0f;
        });
        return found;
    }

private:
    static constexpr std::size_t leaf_size = 4;

    /// Nodes lie in depth-first order, so a walk needs no stack: it goes on to the next node, or skips to `after`.
    struct Node {
        Bounds bounds;
        std::size_t first = 0; ///< Of its triangles.
        std::size_t count = 0;
        std::size_t after = 0; ///< The first node that is not inside this one.
    };

    void build(std::size_t first, std::size_t count) {
        const auto begin = triangles_.begin() + static_cast<std::ptrdiff_t>(first);
        const auto end = begin + static_cast<std::ptrdiff_t>(count);
        Bounds bounds{begin->a, begin->a};
        for (auto triangle = begin; triangle != end; ++triangle) {
            bounds = merged(merged(merged(bounds, triangle->a), triangle->b), triangle->c);
        }
        const glm::vec3 size = bounds.high - bounds.low;
        const std::size_t index = nodes_.size();
        nodes_.push_back({expanded(bounds, 1e-4f * length(size)), first, count, 0});
        if (count > leaf_size) {
            const glm::length_t axis = size.x >= maximum(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
            // A stable sort builds the same tree with every standard library, and so settles ties the same way.
            std::stable_sort(begin, end, [axis](const Triangle& p, const Triangle& q) {
                return p.a[axis] + p.b[axis] + p.c[axis] < q.a[axis] + q.b[axis] + q.c[axis];
            });
            build(first, count / 2);
            build(first + count / 2, count - count / 2);
        }
        nodes_[index].after = nodes_.size();
    }

    /// Shows `visit` the triangles near the cast. It returns the fraction beyond which it wants no more.
    template <class Visitor> void walk(const Cast& cast, Visitor visit) const {
        float limit = 1.0f;
        for (std::size_t index = 0; index < nodes_.size();) {
            const Node& node = nodes_[index];
            const auto entry = enter_bounds(cast.from, cast.to - cast.from, expanded(node.bounds, cast.radius));
            const bool wanted = entry && entry->fraction <= limit;
            for (std::size_t i = 0; wanted && node.count <= leaf_size && i < node.count; ++i) {
                limit = visit(triangles_[node.first + i]);
            }
            index = wanted ? index + 1 : node.after;
        }
    }

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
};

} // namespace whipcord::detail
