// What the rope must do every step to stay outside the world: start clear of the anchor, give way to the bodies that
// have moved into it, and follow the player.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/vector.hpp"
#include "../../path.hpp"
#include "carry.hpp"
#include "chain.hpp"
#include "probe.hpp"
#include "slide.hpp"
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

/// The way out for a span that a body presses towards the surface under one of its bends: along that bend's edge.
/// Zero if there is no such bend.
inline glm::vec3 escape_along_edge(const RopeChain& chain, std::size_t index, const Hit& entry,
                                   const glm::vec3& travel) {
    for (const std::size_t i : {index, index - 1}) {
        if (i > 0 && i < chain.last() && chain[i].body != entry.collider.body && dot(travel, chain[i].normal) < 0.0f) {
            const glm::vec3 axis = slide_axis(chain, i);
            const float side = dot(axis, normalise(travel) + 0.1f * entry.normal); // The normal settles a tie.
            return axis * (side < 0.0f ? -length(travel) : length(travel));
        }
    }
    return glm::vec3(0.0f);
}

/// Moves the piece of rope that a body has run into by `push`, out to the side that the body came towards. The bends
/// that hold it there are loose, and fall back on to the body's edges. A failure leaves the chain half moved.
inline RopeMove shove_rope(RopeChain& chain, std::size_t index, const Hit& entry, const glm::vec3& push) {
    RopeProbe& probe = chain.probe();
    std::size_t beyond = index; // The first node that the body has not swallowed.
    for (; !probe.is_clear(chain[beyond].position); ++beyond) {
        if (beyond == chain.last() || probe.starved()) {
            return RopeMove::blocked;
        }
    }
    const auto short_of = [&](const glm::vec3& from, const glm::vec3& to, float fraction) {
        const glm::vec3 touch = mix(from, to, fraction);
        return RopeBend{touch + limit_length(0.5f * (from - touch), length(push))};
    };
    const RopeSpan in = chain.span(index);
    const RopeSpan out = chain.span(beyond);
    const std::optional<Hit> exit = probe.cast(out.to, out.from);
    PlannedBends handles;
    handles.push_back({index, short_of(in.from, in.to, entry.fraction)});
    handles.push_back({beyond, short_of(out.to, out.from, exit ? exit->fraction : 0.0f)});
    if (const RopeMove added = chain.insert(handles); added != RopeMove::done) {
        return added;
    }
    for (std::size_t i = index; i <= beyond + 1; ++i) {
        chain[i] = RopeNode(probe.bend_on(entry.collider.body, entry.collider.part, chain[i].position));
        chain[i].target += push;
    }
    const std::size_t untouched = chain.last() - (beyond + 2);
    const std::size_t hidden = probe.hidden_count();
    const bool moved = probe.hide(entry.collider.body) && chain.move(RopeLengthening::allowed) == RopeMove::done;
    probe.reveal(hidden);
    for (std::size_t i = index; moved && i + untouched <= chain.last(); ++i) {
        if (!probe.is_clear(chain[i - 1].position, chain[i].position)) {
            return RopeMove::blocked;
        }
    }
    return moved ? RopeMove::done : RopeMove::blocked;
}

/// Bends a span round whatever has got into it since the last step. `blocked` when it cannot.
inline RopeMove mend_span(RopeChain& chain, std::size_t index, float dt) {
    RopeProbe& probe = chain.probe();
    const RopeSpan span = chain.span(index);
    const std::optional<Hit> hit = probe.cast(span.from, span.to);
    if (!hit) {
        return RopeMove::done;
    }
    // As the body saw it, the span came from here.
    const std::optional<BodyState> body = probe.body(hit->collider.body, hit->collider.part);
    const float most = wrap_limits::longest_body_move * probe.settings().stride;
    const glm::vec3 travel = body ? limit_length(velocity_at(*body, hit->point) * dt, most) : glm::vec3(0.0f);
    const RopeSpan before{span.from + travel - chain[index - 1].carried, span.to + travel - chain[index].carried};
    if (PlannedBends planned; chain.drape(*hit, index, before, span, planned)) {
        return chain.insert(planned);
    }
    const glm::vec3 back = project_on_plane(mix(before.from - span.from, before.to - span.to, hit->fraction),
                                            normalise(span.to - span.from));
    // Across the span is the shortest way out. In a pinch the span may point anywhere, and only the body's way helps.
    const auto beyond = [&](const glm::vec3& way) {
        return length(way) > wrap_limits::least_body_move * probe.margin()
                   ? way + normalise(way) * probe.settings().clearance()
                   : glm::vec3(0.0f);
    };
    constexpr float harder = wrap_limits::harder_push;
    const glm::vec3 aside = beyond(escape_along_edge(chain, index, *hit, travel));
    for (const glm::vec3& push : {aside, aside * harder, beyond(back), beyond(back) * harder, beyond(travel)}) {
        if (length_squared(push) > 0.0f) {
            RopeChain trial = chain;
            if (const RopeMove result = shove_rope(trial, index, *hit, push); result != RopeMove::blocked) {
                chain = trial;
                return result;
            }
        }
    }
    return RopeMove::blocked;
}

/// Casts along every span, and marks as fouled those that can be neither confirmed nor mended.
inline RopeMove mend_rope(RopeChain& chain, float dt) {
    RopeProbe& probe = chain.probe();
    for (std::size_t i = 1; i <= chain.last(); ++i) {
        const std::size_t bends_before = chain.bends();
        const bool buried = chain[i - 1].fouled && !probe.is_clear(chain[i - 1].position);
        const RopeMove result = buried ? RopeMove::blocked : mend_span(chain, i, dt);
        if (probe.starved() || result == RopeMove::out_of_bends) {
            return probe.starved() ? RopeMove::out_of_casts : result;
        }
        i += chain.bends() - bends_before;
        chain[i].fouled = result == RopeMove::blocked;
    }
    return RopeMove::done;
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
