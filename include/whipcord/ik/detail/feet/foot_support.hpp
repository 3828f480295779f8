// What carries a placed footprint: the ground under its heel, arch, toe and tip.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_settings.hpp"
#include "../../foot_ground.hpp"
#include "footprint.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Ground as a plane, relative to the character's origin.
struct FootPlane {
    glm::vec3 centre{0.0f}; ///< Horizontal.
    float height = 0.0f;    ///< At the centre.
    glm::vec3 slope{0.0f};

    [[nodiscard]] float height_at(const glm::vec3& point) const { return height + dot(slope, point - centre); }
};

/// What a foot does about a step in its way. Heights are those of the print's centre.
struct RiserLimits {
    float highest = max_magnitude; ///< It climbs a step that needs no more, and is pushed back from any other.
    float height = 0.0f;           ///< Where it is when it has been pushed back.
    float most_push = 0.0f;        ///< It climbs after all, rather than go back further.
};

/// What the probes of one foot share.
struct FootSearch {
    GroundProbe* probe = nullptr;
    const FeetSettings* settings = nullptr;
    glm::vec3 up{0.0f};
    FootPlane expected{};              ///< The foot's last ground, or the animation's floor.
    float top = 0.0f;                  ///< The height from which probes go down.
    float raised = 0.0f;               ///< How far the foot is above the expected ground.
    float ceiling = max_magnitude;     ///< No probe starts more than this above the expected ground.
    std::optional<glm::vec3> stairs{}; ///< Their mean slope, if the character is on any.
    RiserLimits risers{};

    /// The height from which the headroom counts. Nothing that lies along the stairs is a table.
    [[nodiscard]] float level_at(const glm::vec3& point) const {
        return maximum(expected.height_at(point) + raised, stairs ? dot(*stairs, point) : -max_magnitude);
    }

    [[nodiscard]] GroundSample ground_at(const glm::vec3& point) const {
        if (settings->probes == FootProbes::one_ray) {
            return probe->first_below(point, top);
        }
        const float height = level_at(point);
        const GroundSample sample = probe->ground_below(point, minimum(top, height + ceiling), height);
        // What is high and too steep to stand on, such as the leg of a chair, must not hide the floor below it.
        const float room = height + settings->ground.headroom;
        const GroundSample below =
            sample.ground == FootGround::too_steep && sample.height > room ? probe->first_below(point, room) : sample;
        return below.ground == FootGround::walkable ? below : sample;
    }
};

/// Ground that stands between the points of a shoe.
struct FootEdge {
    glm::vec3 place{0.0f}; ///< Horizontal.
    float needed = 0.0f;   ///< The height of the print's centre at which it touches.
};

struct FootSupport {
    FootGround ground = FootGround::missing;
    float height = 0.0f;   ///< The lowest that the print's centre can lie with no probed point under walkable ground.
    glm::vec3 slope{0.0f}; ///< That the sole should take.
    Collider collider{};   ///< Under the point that sets the height.
    std::optional<float> steep_height{}; ///< The same height for ground too steep to stand on.
    FixedVector<BodyId, 20> bodies{};    ///< Every walkable one under the sole.
    bool uneven = false;                 ///< Whether the ground under the foot is more than one plane.
    float end_height = -max_magnitude;   ///< The same as `height`, for the very ends of the sole.
    glm::vec3 normal{0.0f};              ///< Of the ground under the point that sets the height, or zero.
    FixedVector<FootEdge, 2> edges{};    ///< Those that need the foot highest.
    glm::vec3 push{0.0f};                ///< How far risers have moved the foot. The rest holds for its new place.
};

/// Tips a sole to rest on two points of uneven ground. Across a stair's edge it stays as it is, on the upper tread.
inline glm::vec3 bridging_slope(const glm::vec3& slope, const glm::vec3& heading, float run, float climb) {
    if (run <= 0.0f || run * run <= min_length_squared) {
        return slope;
    }
    constexpr Range edge{0.3f, 0.5f}; // The gradient from heel to toe over which a stone becomes a stair.
    const float excess = clamped(climb, -max_foot_slope * run, max_foot_slope * run) / run - dot(slope, heading);
    return slope + heading * (excess * (1.0f - smooth_step(edge.low, edge.high, std::fabs(excess))));
}

/// Lays a sole along steps that are too short to carry it, as on a ramp. A sole only a little longer than a tread can
/// touch three steps too, but they then seem steeper than any stairs.
inline glm::vec3 ramp_slope(const glm::vec3& slope, const glm::vec3& heading, float run, float climb) {
    constexpr float steepest = 0.8f;
    return std::fabs(climb) < steepest * run ? slope + heading * (climb / run - dot(slope, heading)) : slope;
}

/// Walkable ground under one point of a sole, seen from the side.
struct SoleSample {
    glm::vec3 arm{0.0f};   ///< The point of the sole, from the print's centre raised by the lift.
    float run = 0.0f;      ///< The same along the heading.
    float height = 0.0f;   ///< Of the ground, moved along the sole's roll to the centre line.
    float gradient = 0.0f; ///< Of `slope`, along the sole.
    glm::vec3 slope{0.0f};
};

/// The mean slope of one sample or more. But where all agree except one, and the ends are a step apart, that one has
/// landed on a stair's rounded edge, and would tip the sole into it.
inline glm::vec3 shared_slope(const FixedVector<SoleSample, 4>& samples) {
    constexpr float same_slope = 0.05f; // About 3 degrees.
    glm::vec3 sum(0.0f);
    for (const SoleSample& sample : samples) {
        sum += sample.slope;
        std::size_t alike = 0;
        for (const SoleSample& other : samples) {
            alike += length_squared(other.slope - sample.slope) < square(same_slope) ? 1U : 0U;
        }
        const float run = samples.back().run - samples[0].run;
        const float step = samples.back().height - samples[0].height - sample.gradient * run;
        if (alike >= 2 && alike + 1 == samples.size() && std::fabs(step) > 0.5f * run) {
            return sample.slope;
        }
    }
    return sum / static_cast<float>(samples.size());
}

/// The fraction of the way between two samples at which their slopes meet in a ridge, if they do.
inline std::optional<float> ridge_between(const SoleSample& back, const SoleSample& front) {
    constexpr float least_fold = 0.02f; // Of the gradient. It would lift a sole by under 0.5% of its length.
    const float run = front.run - back.run;
    const float fold = (back.gradient - front.gradient) * run;
    const float ridge = front.height - back.height - front.gradient * run;
    if (run <= 0.0f || fold <= least_fold * run || ridge <= 0.0f || ridge >= fold) {
        return std::nullopt;
    }
    return ridge / fold;
}

/// Adds the ground under a point of the sole that lies `above` the print's centre.
inline void add_support(FootSupport& support, const GroundSample& sample, float above) {
    const float height = sample.height - above;
    support.ground = minimum(support.ground, sample.ground);
    if (sample.ground == FootGround::too_steep) {
        support.steep_height = maximum(support.steep_height.value_or(height), height);
    } else if (sample.ground == FootGround::walkable) {
        if (support.bodies.empty() || height > support.height) {
            support.height = height;
            support.collider = sample.collider;
            support.normal = sample.normal;
        }
        support.bodies.push_back(sample.collider.body);
    }
}

} // namespace whipcord::detail
