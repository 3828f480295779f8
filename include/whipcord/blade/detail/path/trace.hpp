// Lays a path's knots: along a screw motion, or by sampling a motion wherever it bends.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../path.hpp"
#include "../../settings.hpp"
#include "arc.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

enum class PathFit : std::uint8_t { within_tolerance, coarse };

/// A screw motion turns steadily about one fixed line while it slides steadily along it.
/// A share past 1 carries it on beyond `to`.
inline BladeKnot screw_through(const BladeKnot& from, const BladeKnot& to, float share, float time) {
    const glm::vec3 turn = rotation_vector_between(from.pose.rotation, to.pose.rotation);
    const glm::vec3 travel = to.pose.position - from.pose.position;
    // Across the line the origin is on a circle, whose chord grows as the sine of half the turn so far.
    const float half_angle = maximum(0.5f * length(turn), 1e-6f);
    const glm::vec3 across = project_on_plane(travel, normalise(turn));
    const glm::vec3 chord = rotate(rotation_from_vector(turn * (0.5f * (share - 1.0f))), across) *
                            (sine(share * half_angle) / sine(half_angle));
    return {{from.pose.position + (travel - across) * share + chord,
             normalise(compose(rotation_from_vector(turn * share), from.pose.rotation))},
            mix(from.scale, to.scale, share),
            time};
}

inline BladeKnot screw_at(const BladeKnot& from, const BladeKnot& to, float time) {
    return screw_through(from, to, BladeInterval{from.time, to.time}.share_of(time), time);
}

/// The same half way, with no angles: the circle bulges from its chord by half the chord times tan(turn / 4).
inline BladeKnot screw_middle(const BladeKnot& from, const BladeKnot& to) {
    const glm::quat& a = from.pose.rotation;
    const glm::quat& b = to.pose.rotation;
    const glm::quat turn = compose(b, conjugate(a));
    const float side = turn.w < 0.0f ? -1.0f : 1.0f;                     // For the short way round.
    const float half_secant_squared = 0.5f / (1.0f + std::fabs(turn.w)); // Also 1 / |a + b|^2.
    const float unit = std::sqrt(half_secant_squared);
    const glm::vec3 travel = to.pose.position - from.pose.position;
    return {{from.pose.position + travel * 0.5f + cross(travel, vector_part(turn)) * (side * half_secant_squared),
             glm::quat((a.w + b.w * side) * unit, (vector_part(a) + vector_part(b) * side) * unit)},
            0.5f * (from.scale + to.scale),
            0.5f * (from.time + to.time)};
}

/// Fills in the knots between knots 0 and 2, which are the ends. `reach` is from the weapon's origin to its farthest
/// socket.
WHIPCORD_FLATTEN inline PathFit trace_screw(BladeKnots& knots, float reach, float tolerance) {
    const BladeKnot& from = knots[0];
    const BladeKnot& to = knots[2];
    // A socket's third derivative is the turn squared times the length of its arc, and halving cuts it by eight.
    const float sine_squared = maximum(1.0f - square(dot(from.pose.rotation, to.pose.rotation)), 0.0f);
    const float arc_over_chord = 1.0f + (0.2f + 0.38f * sine_squared) * sine_squared;
    const float angle = 2.0f * std::sqrt(sine_squared) * arc_over_chord;
    const float travel = distance(from.pose.position, to.pose.position) * arc_over_chord +
                         reach * (angle * maximum(from.scale, to.scale) + 3.0f * std::fabs(to.scale - from.scale));
    float error = arc_error * square(angle) * travel;
    std::size_t last = 2;
    for (; error > tolerance && last < 2 * max_blade_pieces; last *= 2) {
        error *= 0.125f;
    }
    knots.raw_size() = static_cast<std::uint32_t>(last + 1);
    if (last == 2) {
        knots[1] = screw_middle(from, to);
        return PathFit::within_tolerance;
    }
    knots[last] = to;
    for (std::size_t half = last / 2; half > 0; half /= 2) {
        for (std::size_t i = half; i < last; i += 2 * half) {
            knots[i] = screw_middle(knots[i - half], knots[i + half]);
        }
    }
    return error > tolerance ? PathFit::coarse : PathFit::within_tolerance;
}

/// How far the two pieces in five knots stray from the motion. It is judged by how far one piece over all five would
/// miss the quarter points: halving cuts that by eight on a smooth curve, but only by two at a key frame's corner.
inline float span_error(const BladeKnot* knot, const BladeCapsules& capsules, float tolerance) {
    float worst = 0.0f;
    for (const BladeCapsule& capsule : capsules) {
        for (const glm::vec3& socket : {capsule.base, capsule.tip}) {
            const PointArc arc = PointArc::through(knot[0].place(socket), knot[2].place(socket), knot[4].place(socket));
            worst = maximum(worst, maximum(length_squared(arc.at(0.25f) - knot[1].place(socket)),
                                           length_squared(arc.at(0.75f) - knot[3].place(socket))));
        }
    }
    // Over a longer time, a whole flourish could hide between the samples.
    constexpr float longest_span = 0.0625f;
    return maximum(0.5f * std::sqrt(worst), tolerance * (knot[4].time - knot[0].time) / longest_span);
}

/// Splits the worst span until all fit or the path is full. It calls `knot_at(time)` once for each knot.
template <class KnotAt>
PathFit trace_samples(BladeKnots& knots, const BladeInterval& window, const BladeSettings& settings, KnotAt knot_at) {
    for (std::size_t i = 0; i <= 4; ++i) {
        knots.push_back(knot_at(window.at(share_of_count(i, 4))));
    }
    const auto error_of = [&](std::size_t span) {
        return span_error(&knots[4 * span], settings.capsules, settings.tolerance);
    };
    FixedVector<float, max_blade_pieces / 2> errors;
    errors.push_back(error_of(0));
    while (true) {
        std::size_t worst = 0;
        for (std::size_t span = 1; span < errors.size(); ++span) {
            worst = errors[span] > errors[worst] ? span : worst;
        }
        if (errors[worst] <= settings.tolerance || errors.full()) {
            return errors[worst] <= settings.tolerance ? PathFit::within_tolerance : PathFit::coarse;
        }
        for (std::size_t i = 4 * worst + 1; i < 4 * worst + 8; i += 2) {
            knots.insert(i, knot_at(0.5f * (knots[i - 1].time + knots[i].time)));
        }
        errors[worst] = error_of(worst);
        errors.insert(worst + 1, error_of(worst + 1));
    }
}

/// The knot that puts a capsule's sockets at `base` and `tip`, by the least turn from `rotation`.
inline BladeKnot knot_between(const glm::vec3& base, const glm::vec3& tip, const BladeCapsule& capsule,
                              const glm::quat& rotation, float time) {
    const glm::vec3 own = rotate(rotation, capsule.tip - capsule.base);
    BladeKnot knot{{glm::vec3(0.0f), rotation}, 1.0f, time};
    if (length_squared(own) > min_length_squared) {
        const glm::vec3 direction = normalise(own);
        const glm::quat turn = rotation_between(direction, normalise_or(tip - base, direction));
        knot.pose.rotation = normalise(compose(turn, rotation));
        knot.scale = minimum(distance(base, tip) / length(own), BladeKnot::max_scale);
    }
    knot.pose.position = base - knot.place(capsule.base);
    return knot;
}

/// The last span of a Catmull-Rom spline. It leaves `from` at the velocity that its neighbours give, and for want of
/// a later point it keeps its curvature to the end. `ratio` is this step's length over that of the one before.
inline PointArc catmull_rom_arc(const glm::vec3& earlier, const glm::vec3& from, const glm::vec3& to, float ratio) {
    const glm::vec3 bend = ((to - from) - (from - earlier) * ratio) * (ratio / (1.0f + ratio));
    return {from, (to - from) - bend, bend};
}

} // namespace whipcord::detail
