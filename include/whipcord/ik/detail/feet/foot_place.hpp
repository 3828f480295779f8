// Where a foot is laid in one step, before its height is known, and how it looks for the ground there.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foot_support.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "knee.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

struct FootPlace {
    LegTop top{};
    Range span{};          ///< As in `FootGoal`.
    bool was_down = false; ///< Whether the animation had the foot down in the last step.
    bool lands = false;    ///< Whether it comes down on a chosen landing in this one.
    PlacedPrint print{};
};

/// The print with the foot's slip, twist and slope.
WHIPCORD_FLATTEN inline PlacedPrint laid_print(const FeetTick& tick, const Footprint& print, const FootState& foot) {
    const glm::quat twist = rotation_about(tick.up, foot.twist.value);
    const glm::vec3 heading = rotate(twist, print.heading);
    const glm::quat tilt = sole_tilt(foot.slope.value, heading, tick.up, tick.settings->ankle);
    const float weight = tick.settings->rotation_weight;
    const glm::quat correction = compose(weight < 1.0f ? mix(identity_rotation(), tilt, weight) : tilt, twist);
    return {print.centre + foot.slip.value, heading, correction, rotate(correction, print.heading),
            rotate(correction, cross(tick.up, print.heading))};
}

/// From the hip to the end of the shin, with the sole on its expected ground.
WHIPCORD_FLATTEN inline glm::vec3 down_the_leg(const FeetTick& tick, const LegInput& leg, const Footprint& print,
                                               const FootMotion& motion, const FootPlace& place) {
    const glm::vec3 hip = place.top.hip + tick.up * tick.last_offset;
    const glm::vec3 ankle = place.print.centre + rotate(place.print.correction, print.ankle) +
                            tick.up * motion.expected.height_at(place.print.centre);
    return placed_shin_end(tick, leg, hip, ankle) - hip;
}

/// Probes start under the top of the leg, so never on a tunnel's roof, and always above the sole. On a climb they
/// start that much higher.
inline FootSearch search_at(const FeetTick& tick, GroundProbe& probe, const LegInput& leg, const Footprint& print,
                            const FootMotion& motion, const glm::vec3& at) {
    constexpr float least_stairs = 0.1f; // A gradient.
    const FootGroundSettings& ground = tick.settings->ground;
    const glm::vec3& origin = tick.input->origin;
    const glm::vec3 ramp = tick.ramp();
    const float climb = maximum(dot(ramp, at), 0.0f);
    const float leg_top = maximum(dot(leg.hip - origin, tick.up), dot(leg.knee - origin, tick.up));
    const float wanted = maximum(ground.max_rise + climb, motion.expected.height_at(at) + ground.headroom);
    const float top = maximum(minimum(wanted, leg_top + climb), print.lift + ground.headroom + climb);
    probe.set_floor(minimum(dot(ramp, at), 0.0f));
    FootSearch search{&probe, tick.settings, tick.up, motion.expected, top};
    if (std::fabs(tick.travel.stair_gradient) > least_stairs) {
        search.stairs = ramp;
    }
    return search;
}

} // namespace whipcord::detail
