// Pulls the rope tight: bends slide along their edges to the shortest path, and those that hold nothing are removed.
// All of it can wait, so it runs on the casts that the sweep leaves over.
#pragma once

#include "../../../core/detail/closest.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "chain.hpp"
#include "probe.hpp"
#include "thresholds.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Two tangent planes, one under each span, meet in the edge. A flat surface has none, and lets the bend go sideways.
inline glm::vec3 measure_edge(const RopeChain& chain, std::size_t index, const Hit& under) {
    RopeProbe& probe = chain.probe();
    const RopeNode& node = chain[index];
    const auto normal_towards = [&](const RopeNode& neighbour) {
        const glm::vec3 from = node.position + limit_length(neighbour.position - node.position,
                                                            wrap_limits::edge_reach * probe.settings().clearance());
        const std::optional<Hit> hit = probe.cast(from, under.point);
        return hit && hit->collider.body == under.collider.body ? hit->normal : under.normal;
    };
    const glm::vec3 before = normal_towards(chain[index - 1]);
    const glm::vec3 after = normal_towards(chain[index + 1]);
    const glm::vec3 edge = cross(under.normal, after - before);
    const glm::vec3 sideways = cross(under.normal, chain[index + 1].position - chain[index - 1].position);
    return length(edge) > wrap_limits::least_crease ? normalise(edge)
                                                    : normalise_or(sideways, any_perpendicular(under.normal));
}

/// Finds the surface under a bend, and the line along which the bend can slide.
inline void measure_support(RopeChain& chain, std::size_t index) {
    RopeProbe& probe = chain.probe();
    RopeNode& node = chain[index];
    const float reach = wrap_limits::support_reach * probe.settings().clearance();
    const std::optional<Hit> under = probe.cast(node.position, node.position - node.normal * reach);
    const bool same_edge =
        under && is_unit(node.edge) && std::fabs(dot(under->normal, node.edge)) < wrap_limits::same_edge;
    const glm::vec3 edge = !under || same_edge ? node.edge : measure_edge(chain, index, *under);
    if (probe.starved()) {
        return;
    }
    if (!under) {
        node.loosen();
        return;
    }
    const glm::vec3 position = node.position;
    static_cast<RopeBend&>(node) = probe.bend_at(*under);
    node.place(node.position);
    node.position = node.target = position;
    node.slid = 0.0f;
    node.edge = edge;
    node.support = BendSupport::measured;
}

/// Seen along its edge, how far a bend holds the rope out from the chord between its neighbours. Zero or less when it
/// holds nothing: it has unwound, or both spans leave on one side of the edge.
inline float bend_depth(const RopeChain& chain, std::size_t index) {
    const RopeNode& node = chain[index];
    const glm::vec3 across = cross(node.edge, node.normal);
    const glm::vec3 before = chain[index - 1].position - node.position;
    const glm::vec3 after = chain[index + 1].position - node.position;
    const float before_across = dot(before, across);
    const float after_across = dot(after, across);
    if (node.support == BendSupport::loose || before_across * after_across >= 0.0f) {
        return 0.0f;
    }
    return -dot(mix(before, after, before_across / (before_across - after_across)), node.normal);
}

inline glm::vec3 nearest_on_chord(const glm::vec3& before, const glm::vec3& after, const glm::vec3& point) {
    return mix(before, after, closest_share(before, after, point));
}

/// A bend that touches a fouled span may be buried, so no cast may start from it.
inline bool can_slide(const RopeChain& chain, std::size_t index) {
    return chain[index].freedom != BendFreedom::stuck && !chain[index].fouled && !chain[index + 1].fouled;
}

/// Removes each bend that holds little or nothing, once its chord is within a stride and clear.
inline void remove_idle_bends(RopeChain& chain) {
    RopeProbe& probe = chain.probe();
    for (std::size_t i = chain.bends(); i > 0; --i) {
        const glm::vec3 before = chain[i - 1].position;
        const glm::vec3 after = chain[i + 1].position;
        const float off_chord = distance(chain[i].position, nearest_on_chord(before, after, chain[i].position));
        if (can_slide(chain, i) && off_chord <= probe.settings().stride &&
            bend_depth(chain, i) < wrap_limits::idle_depth * probe.margin() && probe.is_clear(before, after)) {
            chain.erase(i);
        }
    }
}

/// Aims a bend that holds nothing one stride towards its chord, and along any surface that it meets on the way.
inline void aim_at_chord(RopeChain& chain, std::size_t index) {
    RopeProbe& probe = chain.probe();
    RopeNode& node = chain[index];
    const glm::vec3 from = node.position;
    if (node.freedom != BendFreedom::free) {
        const RopeNode& neighbour = chain[node.freedom == BendFreedom::towards_start ? index - 1 : index + 1];
        node.loosen();
        node.target = from + limit_length(0.5f * (neighbour.position - from), probe.settings().stride);
        return;
    }
    const glm::vec3 chord = nearest_on_chord(chain[index - 1].target, chain[index + 1].position, from);
    const glm::vec3 step = limit_length(chord - from, probe.settings().stride);
    const std::optional<Hit> hit = probe.cast(from, from + step + normalise(step) * probe.margin());
    node.loosen();
    node = hit ? RopeNode(probe.bend_at(*hit)) : node;
    const float sunk = hit ? maximum(dot(node.position - from - step, hit->normal), 0.0f) : 0.0f;
    node.position = from;
    node.target = from + step + node.normal * sunk;
}

/// The unit direction in which a bend slides: along its edge or, until that is measured, across the rope.
inline glm::vec3 slide_axis(const RopeChain& chain, std::size_t index) {
    const glm::vec3 chord = chain[index + 1].position - chain[index - 1].position;
    return normalise_or(chain[index].edge, normalise(cross(chain[index].normal, chord)));
}

/// For each node, the unit direction in which it slides, or zero.
using SlideAxes = std::array<glm::vec3, max_rope_bends + 2>;

/// Moves each bend's target along its axis, towards the shortest path.
///
/// The length is sum |d| over the spans d. Each pass minimises sum |d|^2 / l, with l the spans' present lengths, which
/// is tridiagonal in the distances along the edges and, unlike a Newton step, never makes the rope longer.
inline void shorten_along(RopeChain& chain, const SlideAxes& axes) {
    struct Row {
        float upper = 0.0f;
        float shift = 0.0f;
    };
    std::array<Row, max_rope_bends + 2> rows;
    const float shortest = wrap_limits::shortest_span * chain.probe().margin();
    for (int pass = 0; pass < wrap_limits::slide_passes; ++pass) {
        for (std::size_t i = 1; i < chain.last(); ++i) {
            const glm::vec3 before = chain[i - 1].target - chain[i].target;
            const glm::vec3 after = chain[i + 1].target - chain[i].target;
            const float before_weight = 1.0f / maximum(length(before), shortest);
            const float after_weight = 1.0f / maximum(length(after), shortest);
            const float lower = -before_weight * dot(axes[i], axes[i - 1]);
            const float diagonal = maximum(before_weight + after_weight - lower * rows[i - 1].upper, after_weight);
            const float pull = dot(axes[i], before * before_weight + after * after_weight);
            rows[i].upper = -after_weight * dot(axes[i], axes[i + 1]) / diagonal;
            rows[i].shift = (pull - lower * rows[i - 1].shift) / diagonal;
        }
        for (std::size_t i = chain.bends(); i > 0; --i) {
            rows[i].shift -= rows[i].upper * rows[i + 1].shift;
            chain[i].target += axes[i] * rows[i].shift;
        }
    }
}

/// Which bends a round may move.
enum class Movers : std::uint8_t { all, airborne };

inline void aim_bends(RopeChain& chain, Movers movers) {
    for (RopeNode& node : chain) {
        node.target = node.position;
    }
    for (std::size_t i = 1; i < chain.last(); ++i) {
        if ((movers == Movers::all || chain[i].airborne) && can_slide(chain, i) && bend_depth(chain, i) <= 0.0f) {
            aim_at_chord(chain, i);
        }
    }
    if (movers == Movers::airborne) {
        return;
    }
    SlideAxes axes{};
    for (std::size_t i = 1; i < chain.last(); ++i) {
        RopeNode& node = chain[i];
        if (can_slide(chain, i) && node.target == node.position && is_unit(node.edge)) {
            axes[i] = node.edge;
            node.target = node.seat + node.edge * dot(node.position - node.seat, node.edge);
        }
    }
    shorten_along(chain, axes);
}

/// Slides the bends by `reach` at most. False when there is nothing left to do.
inline bool slide_bends(RopeChain& chain, float reach, Movers movers) {
    constexpr float one_stride = 0.999f; // Of the reach: rounding must not split the move in two.
    constexpr float nearly = 0.9f;
    const float margin = chain.probe().margin();
    aim_bends(chain, movers);
    const float furthest = chain.furthest_target();
    if (furthest < wrap_limits::tight_within * margin) {
        return false;
    }
    for (RopeNode& node : chain) {
        const glm::vec3 step = (node.target - node.position) * minimum(one_stride * reach / furthest, 1.0f);
        const bool worth_a_cast = length(step) > wrap_limits::least_slide * minimum(margin, reach);
        node.target = worth_a_cast ? node.position + step : node.position;
        node.slid += length(step);
        if (worth_a_cast && node.support == BendSupport::measured) {
            node.support = BendSupport::unmeasured;
        }
    }
    const RopeMove result = chain.move(RopeLengthening::refused);
    if (result == RopeMove::longer) {
        // Lifting a bend back to its clearance can cost more than its slide gains.
        bool lifted = false;
        for (RopeNode& node : chain) {
            lifted = lifted || node.seat != node.position;
            node.seat = node.position;
        }
        return lifted;
    }
    if (result == RopeMove::blocked || result == RopeMove::out_of_bends) {
        const auto hinder = [](RopeNode& node, BendFreedom along_span) {
            node.freedom = node.freedom == BendFreedom::free && !is_unit(node.edge) ? along_span : BendFreedom::stuck;
        };
        hinder(chain[chain.blocked_span() - 1], BendFreedom::towards_end);
        hinder(chain[chain.blocked_span()], BendFreedom::towards_start);
    }
    // A falling bend is aimed one stride at a time, so a move of about the whole reach may not be the last.
    return result == RopeMove::done ? furthest > nearly * reach : result != RopeMove::out_of_casts;
}

/// Bends on a surface move at `slide_speed`. Nothing holds back one in the air, so it falls as far as the casts allow.
inline void tighten_rope(RopeChain& chain, float dt) {
    RopeProbe& probe = chain.probe();
    const float stride = probe.settings().stride;
    float reach = probe.settings().slide_speed * dt;
    for (RopeNode& node : chain) {
        node.airborne = node.support == BendSupport::loose;
    }
    for (std::uint32_t round = 0; round < probe.settings().max_casts && !probe.starved(); ++round) {
        for (std::size_t i = chain.bends(); i > 0; --i) {
            const RopeNode& node = chain[i];
            const bool due = round == 0 || node.slid > wrap_limits::measure_again * stride || !is_unit(node.edge);
            if (node.support == BendSupport::unmeasured && due && can_slide(chain, i)) {
                measure_support(chain, i);
            }
        }
        if (probe.starved()) {
            return;
        }
        remove_idle_bends(chain);
        const Movers movers = reach > 0.0f ? Movers::all : Movers::airborne;
        const float allowed = movers == Movers::all ? minimum(reach, stride) : stride;
        if (chain.bends() == 0 || !slide_bends(chain, allowed, movers)) {
            return;
        }
        reach -= stride;
    }
}

} // namespace whipcord::detail
