// From a step's input to its path: where the weapon started, which part of the step is open, and how it got across.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/mechanic.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/span.hpp"
#include "../../../core/validate.hpp"
#include "../../../core/vector.hpp"
#include "../../input.hpp"
#include "../../output.hpp"
#include "../../path.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"
#include "arc.hpp"
#include "trace.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

/// The part of a step in which the attack can hit. A window that only grazes the step's edge belongs to its neighbour,
/// since no speed could be read from such a sliver.
inline std::optional<BladeInterval> open_part(const BladeAttack& attack, float dt) {
    const bool over = is_pause(attack.closes) && attack.opens < 0.0f;
    const bool still_to_come = attack.opens >= dt || (is_pause(dt - attack.opens) && attack.closes > dt);
    if (attack.id == 0 || is_pause(dt) || still_to_come || over) {
        return std::nullopt;
    }
    return BladeInterval{maximum(attack.opens, 0.0f), minimum(attack.closes, dt)};
}

/// The slack is for rounding far from the world's origin, which the tiny steps of slow motion would make a speed.
inline bool is_jump(const BladeKnot& from, const BladeKnot& to, float seconds, const BladeSettings& settings) {
    return length_squared(to.pose.position - from.pose.position) >
           square(settings.teleport_speed * seconds + settings.tolerance);
}

/// One Newton step, which takes a rotation that passes `is_unit` to within 1e-6 of length 1.
inline glm::quat renormalise(const glm::quat& q) {
    const float scale = 1.5f - 0.5f * dot(q, q);
    return {q.w * scale, vector_part(q) * scale};
}

/// Where the input puts the weapon at the end of the step.
inline BladeKnot end_knot(const BladeInput& input, float dt, const BladeSettings& settings,
                          const BladeHistory& history) {
    if (input.placement == BladePlacement::pose) {
        return {{input.pose.position, renormalise(input.pose.rotation)}, 1.0f, dt};
    }
    const glm::quat rotation = history.empty() ? identity_rotation() : history[0].pose.rotation;
    return knot_between(input.base, input.tip, settings.capsules[0], rotation, dt);
}

inline float socket_reach(const BladeCapsules& capsules) {
    float squared = 0.0f;
    for (const BladeCapsule& capsule : capsules) {
        squared = maximum(squared, maximum(length_squared(capsule.base), length_squared(capsule.tip)));
    }
    return std::sqrt(squared);
}

/// Lays the knots from the host's own animation.
inline void follow_sampler(BladeOutput& out, const BladeSettings& settings, const BladeSampler& sampler) {
    BladePath& path = out.path;
    const BladeInterval window{path.start_time, path.end_time};
    const PathFit fit = trace_samples(path.knots, window, settings, [&](float time) {
        const Pose pose = sampler(time);
        if (!is_usable(pose)) {
            out.error = validate_fields(Space{}, BladeNamed<Pose>{"sampler", pose});
            return BladeKnot{Pose{}, 1.0f, time};
        }
        return BladeKnot{{pose.position - path.origin, renormalise(pose.rotation)}, 1.0f, time};
    });
    out.limits.path_coarse = fit == PathFit::coarse;
    if (is_jump(path.knots[0], path.knots.back(), window.duration(), settings)) {
        path.knots[0] = path.knots[2] = BladeKnot(path.knots.back());
        path.knots[0].time = window.from;
        trace_screw(path.knots, 0.0f, settings.tolerance);
        out.limits.path_coarse = false;
    }
}

/// Lays the knots along a spline through the last two steps' ends and this one's.
inline PathFit follow_spline(BladePath& path, const BladeSettings& settings, Span<const BladeKnot> history,
                             const BladeKnot& end) {
    const BladeCapsule& capsule = settings.capsules[0];
    const auto arc_of = [&](const glm::vec3& socket) {
        const auto place = [&](const BladeKnot& knot) {
            return BladeKnot{{knot.pose.position - path.origin, knot.pose.rotation}, knot.scale}.place(socket);
        };
        return catmull_rom_arc(place(history[1]), place(history[0]), place(end), end.time / history[0].time);
    };
    const SegmentArc arc{arc_of(capsule.base), arc_of(capsule.tip)};
    return trace_samples(path.knots, {path.start_time, path.end_time}, settings, [&](float time) {
        const float share = time / end.time;
        return knot_between(arc.base.at(share), arc.tip.at(share), capsule, history[0].pose.rotation, time);
    });
}

/// A parabola through three points is a blend of the line through the last two with the line through the first two.
/// This is that blend with screw motions for lines, so a steady swing stays exact. It returns nothing where the two
/// screws part by so much that the way from one to the other is in doubt.
inline std::optional<PathFit> follow_screw_spline(BladePath& path, const BladeSettings& settings,
                                                  Span<const BladeKnot> history, const BladeKnot& end) {
    const auto relative = [&](BladeKnot knot) {
        knot.pose.position -= path.origin;
        return knot;
    };
    const BladeKnot earlier = relative(history[1]);
    const BladeKnot from = relative(history[0]);
    const BladeKnot to = relative(end);
    const float ratio = end.time / from.time;
    const glm::vec3 last_turn = rotation_vector_between(earlier.pose.rotation, from.pose.rotation);
    if (distance(last_turn * ratio, rotation_vector_between(from.pose.rotation, to.pose.rotation)) >= pi) {
        return std::nullopt;
    }
    return trace_samples(path.knots, {path.start_time, path.end_time}, settings, [&](float time) {
        const float share = time / end.time;
        BladeKnot knot = screw_through(from, to, share, time);
        const Pose carried_on = screw_through(earlier, from, 1.0f + share * ratio, time).pose;
        knot.pose = mix(knot.pose, carried_on, (1.0f - share) * ratio / (1.0f + ratio));
        return knot;
    });
}

/// Lays the knots from `history`, which holds only what may be swept from, to `end`. With none the weapon holds still.
inline PathFit follow_history(BladePath& path, const BladeSettings& settings, BladePlacement placement,
                              Span<const BladeKnot> history, const BladeKnot& end) {
    // After a much shorter step, the spline would blow that step's rounding up into a bend.
    const bool can_bend = history.size() > 1 && 4.0f * history[0].time >= end.time;
    if (can_bend && placement == BladePlacement::base_and_tip && settings.smoothing == BladeSmoothing::catmull_rom) {
        return follow_spline(path, settings, history, end);
    }
    if (can_bend && settings.smoothing == BladeSmoothing::screw_spline) {
        if (const std::optional<PathFit> fit = follow_screw_spline(path, settings, history, end)) {
            return *fit;
        }
    }
    BladeKnot& from = path.knots[0];
    BladeKnot& to = path.knots[2];
    const BladeKnot& start = history.empty() ? end : history[0];
    from = {{start.pose.position - path.origin, start.pose.rotation}, start.scale, 0.0f};
    to = {{end.pose.position - path.origin, end.pose.rotation}, end.scale, end.time};
    if (path.start_time > 0.0f || path.end_time < end.time) {
        const BladeKnot first = screw_at(from, to, path.start_time);
        to = screw_at(from, to, path.end_time);
        from = first;
    }
    return trace_screw(path.knots, socket_reach(settings.capsules), settings.tolerance);
}

} // namespace whipcord::detail
