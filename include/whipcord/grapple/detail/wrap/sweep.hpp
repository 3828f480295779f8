// The rope's two ends: one starts clear of the anchor, and the other follows the player.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/vector.hpp"
#include "../../path.hpp"
#include "carry.hpp"
#include "chain.hpp"
#include "probe.hpp"
#include "thresholds.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// The height of the rope's start over the anchor's surface: clear of it, yet close to where the rope is drawn from.
inline float rope_start_height(const WrapSettings& settings) {
    return settings.radius + wrap_limits::start_lift * settings.margin;
}

/// The furthest from a buried anchor that the rope's start is looked for.
inline float rope_start_range(const WrapSettings& settings) {
    return (wrap_limits::deepest_anchor + 1.0f) * settings.clearance();
}

/// A start for an anchor that came with no normal, or is buried: over the surface where the rope comes out.
inline std::optional<RopeBend> dig_out_rope_start(RopeProbe& probe, const RopeEnds& ends, const glm::vec3& towards) {
    const WrapSettings& settings = probe.settings();
    constexpr float deepest = wrap_limits::deepest_anchor;
    for (const float clearances : {deepest / 16.0f, deepest / 4.0f, deepest}) {
        const glm::vec3 outside = ends.anchor + limit_length(towards - ends.anchor, clearances * settings.clearance());
        if (!probe.is_clear(outside)) {
            continue;
        }
        const std::optional<Hit> hit = probe.cast(outside, ends.anchor);
        RopeBend start = hit ? probe.bend_at(*hit) : RopeBend{outside};
        const float depth = hit ? dot(hit->point - ends.anchor, hit->normal) : 0.0f;
        const glm::vec3 over_anchor = ends.anchor + start.normal * (depth + rope_start_height(settings));
        start.position = hit && probe.is_clear(over_anchor) ? over_anchor : outside;
        return start;
    }
    return std::nullopt;
}

/// Aims the rope's start at a point from which casts can leave: just off the anchor's surface, or else where it was,
/// or else a new one. With no such point it is marked as fouled.
inline void aim_rope_start(RopeChain& chain, const RopeEnds& ends, bool laid) {
    RopeProbe& probe = chain.probe();
    RopeNode& start = chain[0];
    RopeBend lifted{ends.anchor + ends.anchor_normal * rope_start_height(probe.settings())};
    lifted.body = ends.anchor_body;
    std::optional<RopeBend> found = lifted;
    const glm::vec3 before = start.position;
    if (!probe.is_clear(lifted.position)) {
        follow_body(probe, start);
        if (start.support != BendSupport::loose &&
            distance(start.target, ends.anchor) < rope_start_range(probe.settings()) && probe.is_clear(start.target)) {
            return;
        }
        found = dig_out_rope_start(probe, ends, chain[1].position);
    }
    start = RopeNode(found.value_or(lifted));
    start.position = laid ? before : start.target;
    start.fouled = !found;
}

/// Takes the rope's end to the player.
inline RopeMove sweep_rope(RopeChain& chain, const glm::vec3& player) {
    RopeProbe& probe = chain.probe();
    const WrapSettings& settings = probe.settings();
    chain[chain.last()].target = player;
    for (int detours = 0; !chain[chain.last()].fouled;) {
        const RopeMove result = chain.move(RopeLengthening::allowed);
        if (result != RopeMove::blocked) {
            return result;
        }
        RopeNode& end = chain[chain.last()];
        const glm::vec3 ahead = end.position + limit_length(end.target - end.position, settings.clearance());
        if (const std::optional<Hit> wall = probe.cast(end.position, ahead)) {
            // The player's centre is on a surface, which the rope's end stays above, or has gone through it.
            const float depth = settings.clearance() - dot(end.target - wall->point, wall->normal);
            end.target += wall->normal * depth;
            end.fouled =
                ++detours > wrap_limits::most_detours || depth > wrap_limits::deepest_player * settings.clearance();
        } else {
            // No bend fits on the surface. One where the player last was always does.
            PlannedBends here;
            here.push_back({chain.last(), {end.position}});
            const RopeMove added = probe.starved() ? RopeMove::out_of_casts : chain.insert(here);
            if (added != RopeMove::done) {
                return added;
            }
        }
    }
    chain[chain.last()].place(player);
    return RopeMove::done;
}

} // namespace whipcord::detail
