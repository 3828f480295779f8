// The rope as the renderer sees it, between two ticks. Nothing here feeds the simulation.
#pragma once

#include "../core/error.hpp"
#include "../core/scalar.hpp"
#include "../core/span.hpp"
#include "../core/transcendental.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "basic_grapple.hpp"
#include "detail/curve/catenary.hpp"
#include "state.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord {

/// The wave that runs along the rope when it is fired.
struct RopeWhip {
    float amplitude = 0.03f; ///< As a share of the rope's span. 0 is off.
    float duration = 0.45f;  ///< Until it is gone.
    float waves = 3.0f;      ///< Along the span.
    float frequency = 7.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"amplitude", units::none, {0.0f, 1.0f}}, self.amplitude);
        visit({"duration", units::seconds, {0.01f, 10.0f}}, self.duration);
        visit({"waves", units::none, {0.0f, 100.0f}}, self.waves);
        visit({"frequency", units::hertz, {0.0f, 100.0f}}, self.frequency);
    }
};

struct RopePoints {
    Error error;
    std::size_t count = 0; ///< The whole buffer, or 0 when there is no rope to show.
};

namespace detail {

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

template <class Path, class State> std::size_t count_bends([[maybe_unused]] const State& state) {
    std::size_t count = 0;
    if constexpr (Path::bends) {
        if (on_rope(state.phase)) {
            Path::corners(state.path, [&](const glm::vec3&) { ++count; });
        }
    }
    return count;
}

/// Puts the bends before the last point. A bend is blended only with one that can be itself a tick earlier.
template <class Path, class State>
void place_bends(Span<glm::vec3> points, const State& previous, const State& current, float share, float max_move) {
    std::size_t index = points.size() - 1;
    Path::corners(current.path, [&](const glm::vec3& corner) { points[--index] = corner; });
    if (count_bends<Path>(previous) == count_bends<Path>(current)) {
        index = points.size() - 1;
        Path::corners(previous.path, [&](const glm::vec3& corner) {
            glm::vec3& point = points[--index];
            point = distance(corner, point) < max_move ? mix(corner, point, share) : point;
        });
    }
}

} // namespace detail

/// Fills `points` with the rope from `hand` to the hook, at `share` of the way from the tick that left `previous` to
/// the one that left `grapple` as it is. Each bend takes one point, and the span at the hand has all the rest.
template <class Path>
RopePoints rope_points(const BasicGrapple<Path>& grapple, const typename BasicGrapple<Path>::State& previous,
                       float share, const glm::vec3& hand, Span<glm::vec3> points, const RopeWhip& whip = {}) {
    const Space& space = grapple.settings().space;
    const auto& current = grapple.state();
    Error error = detail::describe_fault(space, {"share", units::none, {0.0f, 1.0f}}, share);
    error = error ? error : detail::describe_fault(space, {"hand"}, hand);
    error = error ? error : detail::validate_fields(space, whip);
    if (!error && !(is_usable(previous.hook) && is_usable(previous.position) && is_usable(previous.rope.stretch))) {
        error = {ErrorCode::not_finite, "previous", "is not a state that a grapple had"};
    }
    if (error || !detail::rope_shows(current.phase)) {
        return {error};
    }
    const std::size_t bends = detail::count_bends<Path>(current);
    if (points.size() < bends + 2) {
        return {{ErrorCode::wrong_size, "points", "must have room for both ends and every bend"}};
    }
    const detail::RopeMoment moment = detail::rope_between(space, previous, current, share, hand);
    points[points.size() - 1] = moment.hook;
    if constexpr (Path::bends) {
        if (bends > 0) {
            detail::place_bends<Path>(points, previous, current, share, from_si(space, 0.5f));
        }
    }
    detail::hang_free_span({points.data(), points.size() - bends}, hand, space.up, moment, whip);
    return {{}, points.size()};
}

} // namespace whipcord
