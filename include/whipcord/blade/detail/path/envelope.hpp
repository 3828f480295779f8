// The space that a path sweeps: each capsule's arcs, and a box and a capsule around them all.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/shape.hpp"
#include "../../../core/vector.hpp"
#include "../../path.hpp"
#include "../../settings.hpp"
#include "arc.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// Worked out once for all of a step's targets, from a path that is not empty.
class BladeEnvelope {
public:
    WHIPCORD_FLATTEN explicit BladeEnvelope(const BladePath& path)
        : origin_(path.origin), capsules_(path.capsules.size()) {
        Bounds box{glm::vec3(max_magnitude), glm::vec3(-max_magnitude)};
        const std::size_t pieces = path.pieces();
        const auto follow = [&](std::size_t capsule, PointArc SegmentArc::*end, auto place) {
            PointArc* arc = &(arcs_[capsule].*end);
            store(arc->start, place(path.knots[0]));
            box = merged(box, arc->start);
            for (std::size_t piece = 1; piece <= pieces; ++piece) {
                const glm::vec3 middle = place(path.knots[2 * piece - 1]);
                const glm::vec3 last = place(path.knots[2 * piece]);
                store(arc->bend, PointArc::bend_through(arc->start, middle, last));
                store(arc->slope, (last - arc->start) - arc->bend);
                box = merged(merged(box, arc->apex()), last);
                if (piece < pieces) {
                    arc = &(arcs_[piece * capsules_ + capsule].*end);
                    store(arc->start, last);
                }
            }
        };
        for (std::size_t capsule = 0; capsule < capsules_; ++capsule) {
            const BladeCapsule& sockets = path.capsules[capsule];
            if (length_squared(sockets.base) > 0.0f) {
                follow(capsule, &SegmentArc::base, [&](const BladeKnot& knot) { return knot.place(sockets.base); });
            } else { // Most weapons start at their own origin, which needs no rotating.
                follow(capsule, &SegmentArc::base, [](const BladeKnot& knot) { return knot.pose.position; });
            }
            follow(capsule, &SegmentArc::tip, [&](const BladeKnot& knot) { return knot.place(sockets.tip); });
            margin_ = maximum(margin_, sockets.radius + 2.0f * path.tolerance);
        }
        arcs_.raw_size() = static_cast<std::uint32_t>(pieces * capsules_);
        box_ = {origin_ + (box.low - margin_), origin_ + (box.high + margin_)};
    }

    /// Relative to `origin()`.
    [[nodiscard]] const SegmentArc& arc(std::size_t piece, std::size_t capsule) const {
        return arcs_[piece * capsules_ + capsule];
    }
    [[nodiscard]] const SegmentArc& first() const { return arcs_[0]; }
    [[nodiscard]] const SegmentArc& last() const { return arcs_[arcs_.size() - capsules_]; }
    [[nodiscard]] const glm::vec3& origin() const { return origin_; }

    /// The blade is always within `margin()` of the hull of these points.
    template <class Visitor> void for_each_corner(Visitor visit) const {
        for (std::size_t capsule = 0; capsule < capsules_; ++capsule) {
            visit(arcs_[capsule].base.start);
            visit(arcs_[capsule].tip.start);
        }
        for (const SegmentArc& arc : arcs_) {
            visit(arc.base.apex());
            visit(arc.tip.apex());
            visit(arc.base.end());
            visit(arc.tip.end());
        }
    }
    [[nodiscard]] float margin() const { return margin_; }

    /// In the world.
    [[nodiscard]] const Bounds& box() const { return box_; }

    /// A capsule in the world that holds, as the step ends, any point that the blade touched and that then left at up
    /// to `speed`. An early touch gets farther, so it lies along the blade somewhat before half way.
    WHIPCORD_FLATTEN [[nodiscard]] Capsule capsule(const BladePath& path, float dt, float speed) const {
        const glm::vec3 last_tip = last().tip.end();
        const float swing = distance(first().tip.start, last_tip);
        const float share = 0.5f * maximum(swing - speed * (path.end_time - path.start_time), 0.0f) / (swing + margin_);
        const glm::vec3 base = mix(first().base.start, last().base.end(), share);
        const glm::vec3 tip = mix(first().tip.start, last_tip, share);
        const glm::vec3 axis = tip - base;
        const glm::vec3 by_length = axis * (1.0f / maximum(length_squared(axis), 1e-14f));
        float radius = 0.0f;
        const auto take = [&](const glm::vec3& of_base, const glm::vec3& of_tip, float time) {
            const auto apart = [&](const glm::vec3& corner) {
                return length_squared(corner - base - axis * saturate(dot(corner - base, by_length)));
            };
            radius = maximum(radius, std::sqrt(maximum(apart(of_base), apart(of_tip))) + speed * (dt - time));
        };
        for (std::size_t piece = 0; piece < path.pieces(); ++piece) {
            const BladeInterval time = piece_interval(path.knots, piece);
            for (std::size_t capsule = 0; capsule < capsules_; ++capsule) {
                const SegmentArc& motion = arc(piece, capsule);
                take(motion.base.start, motion.tip.start, time.from);
                take(motion.base.apex(), motion.tip.apex(), time.at(0.5f));
                take(motion.base.end(), motion.tip.end(), time.to);
            }
        }
        return {origin_ + base, origin_ + tip, radius + margin_};
    }

private:
    /// A float at a time: copied whole, a vector would go by way of the stack and stall.
    static void store(glm::vec3& place, const glm::vec3& v) {
        place.x = v.x;
        place.y = v.y;
        place.z = v.z;
    }

    LazyVector<SegmentArc, max_blade_pieces * max_blade_capsules> arcs_;
    glm::vec3 origin_;
    std::size_t capsules_;
    float margin_ = 0.0f;
    Bounds box_;
};

} // namespace whipcord::detail
