// Lays out the points of a drawn rope.
#pragma once

#include "../../../core/detail/closest.hpp"
#include "../../../core/transcendental.hpp"
#include "../../curve.hpp"
#include "catenary.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord::detail {

inline bool rope_shows(GrapplePhase phase) { return phase != GrapplePhase::free && phase != GrapplePhase::aiming; }

struct RopeMoment {
    glm::vec3 hook{0.0f};
    float slack = 0.0f;
    float age = 0.0f;
};

/// Whether two states show one rope in one frame of reference, with no shift of origin and no teleport between them.
inline bool is_same_rope(const Space& space, const GrappleState& previous, const GrappleState& current) {
    const glm::vec3 start = current.position - current.velocity * current.last_dt;
    return rope_shows(previous.phase) && previous.anchor.body == current.anchor.body &&
           previous.anchor.point == current.anchor.point &&
           previous.anchor.teleport_count == current.anchor.teleport_count &&
           (previous.last_dt <= 0.0f || distance(previous.position, start) < from_si(space, 2.0f));
}

inline RopeMoment rope_between(const Space& space, const GrappleState& previous, const GrappleState& current,
                               float share, const glm::vec3& hand) {
    const bool same_rope = is_same_rope(space, previous, current);
    const glm::vec3 start = current.phase == GrapplePhase::flying ? hand : current.hook;
    const float stretch = mix((same_rope ? previous : current).rope.stretch, current.rope.stretch, share);
    return {mix(same_rope ? previous.hook : start, current.hook, share), maximum(-stretch, 0.0f),
            maximum(current.age - (1.0f - share) * current.last_dt, 0.0f)};
}

/// Fills the span from the hand to the last point, which is already there.
inline void hang_free_span(Span<glm::vec3> points, const glm::vec3& hand, const glm::vec3& up, const RopeMoment& moment,
                           const RopeWhip& whip) {
    const std::size_t last = points.size() - 1;
    const glm::vec3 chord = points[last] - hand;
    const Catenary curve(hand, points[last], up, moment.slack);
    const glm::vec3 along = normalise(chord);
    const glm::vec3 side = normalise_or(cross(along, up), any_perpendicular(along));
    const glm::vec3 lift = cross(side, along);
    const float size = whip.amplitude * length(chord) * square(saturate(1.0f - moment.age / whip.duration));
    points[0] = hand;
    for (std::size_t i = 1; i < last; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(last);
        points[i] = curve.at(share);
        if (size > 0.0f) {
            const auto wave = sine_cosine(2.0f * pi * (whip.waves * share - whip.frequency * moment.age));
            points[i] += (lift * wave.sine + side * (0.5f * wave.cosine)) * (size * sine(pi * share));
        }
    }
}

/// A corner is blended only with one that can be itself a tick earlier.
inline glm::vec3 corner_between(const Space& space, const glm::vec3& previous, const glm::vec3& current, float share) {
    constexpr float furthest_slide = 0.5f; // m: the default `slide_speed` at 30 Hz.
    return distance(previous, current) < from_si(space, furthest_slide) ? mix(previous, current, share) : current;
}

/// Whether a line drawn straight from the hook to `next` would leave the space that the simulation keeps clear.
inline bool cuts_corner(const DrawnRope& rope, const glm::vec3& next) {
    const glm::vec3& hook = rope.state->hook;
    return rope.start && distance(*rope.start, mix(hook, next, closest_share(hook, next, *rope.start))) > rope.radius;
}

WHIPCORD_INLINE RopePoints lay_out_rope(const Space& space, const DrawnRope& previous, const DrawnRope& current,
                                        float share, const glm::vec3& hand, Span<glm::vec3> points,
                                        const RopeWhip& whip) {
    const GrappleState& before = *previous.state;
    Error error = describe_fault(space, {"share", units::none, {0.0f, 1.0f}}, share);
    error = error ? error : describe_fault(space, {"hand"}, hand);
    error = error ? error : validate_fields(space, whip);
    if (!error && !(is_usable(before.hook) && is_usable(before.position) && is_usable(before.rope.stretch))) {
        error = {ErrorCode::not_finite, "previous", "is not a state that a grapple had"};
    }
    if (error || !rope_shows(current.state->phase)) {
        return {error};
    }
    const std::size_t bends = current.bends.size();
    if (points.size() < bends + 2) {
        return {{ErrorCode::wrong_size, "points", "must have room for both ends and every bend"}};
    }
    const RopeMoment moment = rope_between(space, before, *current.state, share, hand);
    std::size_t index = points.size() - 1;
    points[index] = moment.hook;
    if (points.size() > bends + 2 && cuts_corner(current, bends > 0 ? current.bends[0] : hand)) {
        points[--index] = corner_between(space, previous.start.value_or(*current.start), *current.start, share);
    }
    const DrawnRope& matching = previous.bends.size() == bends ? previous : current;
    for (std::size_t i = 0; i < bends; ++i) {
        points[--index] = corner_between(space, matching.bends[i], current.bends[i], share);
    }
    hang_free_span({points.data(), index + 1}, hand, space.up, moment, whip);
    return {{}, points.size()};
}

} // namespace whipcord::detail
