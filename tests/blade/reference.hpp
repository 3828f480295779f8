// The judge of the blade's hits: dense sampling of the true motion, in double precision, on glm's own maths.
// It shares no code with the sweep.
#pragma once

#include <whipcord/core/shape.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>

namespace blade_reference {

/// A touch or a miss by less than this, in metres, is a graze, and either answer is right.
inline constexpr double graze = 0.01;

struct Placement {
    glm::dvec3 position{0.0};
    glm::dquat rotation{1.0, glm::dvec3(0.0)};

    [[nodiscard]] glm::dvec3 place(const glm::vec3& point) const { return position + rotation * glm::dvec3(point); }
    [[nodiscard]] whipcord::Pose pose() const { return {glm::vec3(position), glm::quat(rotation)}; }
};

/// A weapon's true motion from time 0 to `duration`.
struct Swing {
    std::function<Placement(double)> at;
    double duration = 0.0;
    whipcord::Capsule blade{glm::vec3(0.0f), glm::vec3(0.0f, 1.0f, 0.0f), 0.02f};

    /// A generous bound on the speed of either end.
    [[nodiscard]] double top_speed() const {
        constexpr int samples = 96;
        double longest = 1e-9;
        Placement from = at(0.0);
        for (int i = 1; i <= samples; ++i) {
            const Placement to = at(duration * i / samples);
            longest = std::max({longest, glm::distance(from.place(blade.start), to.place(blade.start)),
                                glm::distance(from.place(blade.end), to.place(blade.end))});
            from = to;
        }
        return 1.5 * longest * samples / duration;
    }
};

/// It moves in a straight line and spins steadily.
struct Target {
    whipcord::Shape shape{};
    Placement start{};
    glm::dvec3 velocity{0.0};
    glm::dvec3 spin_axis{0.0, 1.0, 0.0};
    double spin = 0.0;

    [[nodiscard]] Placement at(double time) const {
        return {start.position + velocity * time, glm::angleAxis(spin * time, spin_axis) * start.rotation};
    }
};

/// From a point in the shape's frame to its surface. It is negative inside, and convex.
inline double signed_distance(const whipcord::Shape& shape, const glm::dvec3& point) {
    const glm::dvec3 beyond = glm::abs(point) - glm::dvec3(shape.half_extents);
    return glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0) -
           static_cast<double>(shape.radius);
}

/// The least signed distance along a segment, by golden-section search.
inline double least_distance(const whipcord::Shape& shape, const glm::dvec3& from, const glm::dvec3& to) {
    constexpr double golden = 0.6180339887498949;
    const auto at = [&](double share) { return signed_distance(shape, from + (to - from) * share); };
    double low = 0.0;
    double high = 1.0;
    double left = at(1.0 - golden);
    double right = at(golden);
    for (int i = 0; i < 20; ++i) {
        if (left < right) {
            high = low + golden * (high - low);
            right = left;
            left = at(high - golden * (high - low));
        } else {
            low = high - golden * (high - low);
            left = right;
            right = at(low + golden * (high - low));
        }
    }
    return std::min(left, right);
}

inline double gap_at(const Swing& swing, const Target& target, double time) {
    const Placement weapon = swing.at(time);
    const Placement body = target.at(time);
    const auto seen = [&](const glm::vec3& socket) {
        return glm::conjugate(body.rotation) * (weapon.place(socket) - body.position);
    };
    return least_distance(target.shape, seen(swing.blade.start), seen(swing.blade.end)) -
           static_cast<double>(swing.blade.radius);
}

enum class Verdict : std::uint8_t { miss, grazed, hit };

struct Judgement {
    Verdict verdict = Verdict::miss;
    double deep_at = 0.0; ///< For a hit, when the blade was first more than a graze deep.
};

/// Samples every millimetre of motion, skipping only what the gap and the top speed prove cannot change the verdict.
template <class GapAt> Judgement judge_gap(double duration, double speed, const GapAt& gap_at_time) {
    Verdict verdict = Verdict::miss;
    for (double time = 0.0;;) {
        const double gap = gap_at_time(time);
        if (gap < -graze) {
            return {Verdict::hit, time};
        }
        verdict = gap < graze ? Verdict::grazed : verdict;
        if (time >= duration) {
            return {verdict};
        }
        const double room = gap - (verdict == Verdict::miss ? graze : -graze);
        time = std::min(time + std::max(room, 1e-3) / speed, duration);
    }
}

inline Judgement judge(const Swing& swing, double top_speed, const Target& target) {
    const double speed = top_speed + glm::length(target.velocity) +
                         std::fabs(target.spin) * glm::length(glm::dvec3(target.shape.half_extents));
    return judge_gap(swing.duration, speed, [&](double time) { return gap_at(swing, target, time); });
}

struct Score {
    std::uint64_t hits = 0; ///< That should land.
    std::uint64_t clear = 0;
    std::uint64_t missed = 0;
    std::uint64_t false_hits = 0;

    void add(Verdict verdict, bool reported) {
        hits += verdict == Verdict::hit ? 1 : 0;
        clear += verdict == Verdict::miss ? 1 : 0;
        missed += verdict == Verdict::hit && !reported ? 1 : 0;
        false_hits += verdict == Verdict::miss && reported ? 1 : 0;
    }

    [[nodiscard]] std::uint64_t cases() const { return hits + clear; }
    [[nodiscard]] std::uint64_t errors() const { return missed + false_hits; }
};

} // namespace blade_reference
