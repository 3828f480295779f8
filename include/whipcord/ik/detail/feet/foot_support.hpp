// What carries a placed footprint: the ground under its heel, arch, toe and tip, and the step ahead of it.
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
#include <optional>

namespace whipcord::detail {

/// Ground as a plane, relative to the character's origin.
struct FootPlane {
    glm::vec3 centre{0.0f}; ///< Level.
    float height = 0.0f;    ///< At the centre.
    glm::vec3 slope{0.0f};

    [[nodiscard]] float height_at(const glm::vec3& point) const { return height + dot(slope, point - centre); }
};

/// What the probes of one foot share.
struct FootSearch {
    GroundProbe* probe = nullptr;
    const FeetSettings* settings = nullptr;
    glm::vec3 up{0.0f};
    FootPlane expected{}; ///< The foot's last ground, or the animation's floor.
    float top = 0.0f;     ///< The height from which probes go down.

    [[nodiscard]] GroundSample ground_at(const glm::vec3& point) const {
        return settings->probes == FootProbes::one_ray ? probe->first_below(point, top)
                                                       : probe->ground_below(point, top, expected.height_at(point));
    }
};

struct FootSupport {
    FootGround ground = FootGround::missing;
    float height = 0.0f;   ///< The lowest that the print's centre can lie with no probed point under walkable ground.
    glm::vec3 slope{0.0f}; ///< That the sole should take.
    Collider collider{};   ///< Under the point that sets the height.
    std::optional<float> steep_height{}; ///< The same height for ground too steep to stand on.
    FixedVector<BodyId, 6> bodies{};     ///< Every walkable one under the sole.
};

/// Tips a sole to rest on two points of uneven ground. Across a stair's edge it stays as it is, on the upper tread.
inline glm::vec3 bridging_slope(const glm::vec3& slope, const glm::vec3& heading, float run, float climb) {
    if (run * run <= min_length_squared) {
        return slope;
    }
    const float excess = clamped(climb, -2.0f * run, 2.0f * run) / run - dot(slope, heading);
    return slope + heading * (excess * (1.0f - smooth_step(0.3f, 0.5f, std::fabs(excess))));
}

/// Walkable ground under one point of a sole, seen from the side.
struct SoleSample {
    float station = 0.0f; ///< Along the sole from its middle.
    float run = 0.0f;     ///< The same on the level.
    float height = 0.0f;
    float gradient = 0.0f; ///< Of `slope`, along the sole.
    glm::vec3 slope{0.0f};
};

/// The mean slope of one sample or more. But where all agree except one, and the ends are a step apart, that one has
/// landed on a stair's rounded edge, and would tip the sole into it.
inline glm::vec3 shared_slope(const FixedVector<SoleSample, 4>& samples) {
    glm::vec3 sum(0.0f);
    for (const SoleSample& sample : samples) {
        sum += sample.slope;
        std::size_t alike = 0;
        for (const SoleSample& other : samples) {
            alike += length_squared(other.slope - sample.slope) < square(0.05f) ? 1U : 0U;
        }
        const float run = samples.back().run - samples[0].run;
        const float step = samples.back().height - samples[0].height - sample.gradient * run;
        if (alike >= 2 && alike + 1 == samples.size() && std::fabs(step) > 0.5f * run) {
            return sample.slope;
        }
    }
    return sum / static_cast<float>(samples.size());
}

/// The station between two samples at which their slopes meet in a ridge, if they do.
inline std::optional<float> ridge_between(const SoleSample& back, const SoleSample& front) {
    const float run = front.run - back.run;
    const float fold = (back.gradient - front.gradient) * run;
    const float ridge = front.height - back.height - front.gradient * run;
    if (fold <= 0.02f * run || ridge <= 0.0f || ridge >= fold) {
        return std::nullopt;
    }
    return mix(back.station, front.station, ridge / fold);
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
        }
        support.bodies.push_back(sample.collider.body);
    }
}

/// Up to four probes of three casts each, and one cast for each of two ridges between heel and toe.
inline FootSupport find_support(const FootSearch& search, const Footprint& print, const PlacedPrint& placed) {
    const glm::vec3 level = project_on_plane(placed.along, search.up);
    const float climb = dot(placed.along, search.up);
    FootSupport support;
    FixedVector<SoleSample, 4> samples;
    const auto probe = [&](float station) {
        const GroundSample sample = search.ground_at(placed.centre + level * station);
        add_support(support, sample, climb * station);
        if (sample.ground == FootGround::walkable) {
            const glm::vec3 slope = slope_of(sample.normal, search.up);
            samples.push_back(
                {station, station * dot(level, placed.heading), sample.height, dot(slope, placed.heading), slope});
        }
    };
    if (search.settings->probes == FootProbes::one_ray || print.half_length <= 0.0f) {
        probe(0.0f);
    } else {
        probe(-print.half_length);
        probe(0.0f);
        probe(print.half_length);
        for (std::size_t i = 1; i < samples.size(); ++i) {
            if (const std::optional<float> ridge = ridge_between(samples[i - 1], samples[i])) {
                const float top = samples[i].height + search.settings->ground.headroom;
                add_support(support, search.probe->first_below(placed.centre + level * *ridge, top), climb * *ridge);
            }
        }
        if (print.tip_length > 0.0f) {
            probe(print.half_length + print.tip_length);
        }
    }
    if (!samples.empty()) {
        support.slope = bridging_slope(shared_slope(samples), placed.heading, samples.back().run - samples[0].run,
                                       samples.back().height - samples[0].height);
    }
    return support;
}

/// How far under walkable or steep ground the raised heel or toe is, with the print at `height`. It takes one cast,
/// unless that end is still straight over the end of the print.
inline float raised_end_depth(const FootSearch& search, const Footprint& print, const PlacedPrint& placed,
                              float height) {
    const glm::vec3 arm = rotate(placed.correction, print.raised_end);
    const float station = dot(print.raised_end, print.heading) < 0.0f ? -print.half_length : print.half_length;
    const float stray = length(project_on_plane(arm - placed.along * station, search.up));
    if (search.settings->probes == FootProbes::one_ray || stray <= 2e-4f * print.half_length ||
        print.half_length <= 0.0f) {
        return 0.0f;
    }
    // Where the animation itself sinks that end under its floor, it may be as far under the ground.
    const float sunk = minimum(print.lift + dot(print.raised_end, search.up), 0.0f);
    const float end = height + print.lift + dot(arm, search.up) - sunk;
    const GroundSample sample = search.probe->first_below(placed.centre + project_on_plane(arm, search.up),
                                                          end + search.settings->ground.headroom);
    return sample.ground <= FootGround::too_steep ? maximum(sample.height - end, 0.0f) : 0.0f;
}

/// Ground that rises in a swinging foot's way.
struct StepAhead {
    float height = 0.0f;  ///< Of its top above the plane that the foot is over.
    float urgency = 0.0f; ///< 0 at the end of the look ahead, rising to 1 at half of it.
};

/// Looks along the ground from the leading end of the foot, as it was, to where `travel` takes it. Up to five casts.
inline StepAhead find_step_ahead(const FootSearch& search, const Footprint& print, const PlacedPrint& placed,
                                 const glm::vec3& travel) {
    const float clearance = search.settings->swing.clearance;
    const float reach = length(travel);
    if (reach < 0.1f * clearance) {
        return {};
    }
    const FootPlane& plane = search.expected;
    const glm::vec3 direction = travel / reach;
    const bool toe_leads = dot(direction, placed.heading) >= 0.0f;
    const float station = toe_leads ? print.half_length + print.tip_length : -print.half_length;
    // The ray starts a little behind that end, which may be touching the riser.
    const glm::vec3 from =
        plane.centre + project_on_plane(placed.along * station, search.up) - direction * (0.5f * clearance);
    const float span = reach + 0.5f * clearance;
    const auto over_plane = [&](const glm::vec3& point) {
        return point + search.up * (plane.height_at(point) + 0.5f * clearance);
    };
    const std::optional<Hit> hit = search.probe->ray(over_plane(from), over_plane(from + direction * span));
    if (!hit || hit->fraction <= 0.0f) {
        return {};
    }
    StepAhead step{0.0f, 1.0f - smooth_step(0.5f, 1.0f, hit->fraction)};
    const float edge = span * hit->fraction + clearance;
    const GroundSample top = search.ground_at(from + direction * edge);
    if (top.ground == FootGround::walkable) {
        step.height = top.height - plane.height_at(from + direction * edge);
    }
    // A rock's side leans, so its top is further on; and a fast foot must already be rising for the step after this.
    if (top.ground == FootGround::too_steep || (top.ground == FootGround::walkable && 0.5f * span > edge)) {
        const glm::vec3 further = from + direction * maximum(edge + 3.0f * clearance, 0.5f * span);
        const GroundSample next = search.probe->first_below(further, top.height + search.settings->ground.headroom);
        if (next.ground == FootGround::walkable) {
            step.height = maximum(step.height, next.height - plane.height_at(further));
        }
    }
    return step;
}

} // namespace whipcord::detail
