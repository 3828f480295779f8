// One rope during a step: the points that it runs through, and the law that gives its tension.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../tie_state.hpp"
#include "../../wrap_types.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// An end, a bend or a trolley, at the start of the step.
struct TiedPoint {
    glm::vec3 position{0.0f};
    glm::vec3 velocity{0.0f};          ///< If no body carries it.
    std::optional<std::size_t> body{}; ///< Which of the system's dynamic bodies carries it.
    glm::vec3 moved{0.0f};             ///< Since the start of the step. The system keeps these two.
    glm::vec3 arm{0.0f};               ///< From the body's centre of mass.
};

/// What acts along the line on the middle point of three.
struct TiedTrolley {
    float friction = 0.0f;
    float brake_force = 0.0f;
    float motor_speed = 0.0f; ///< Positive towards the last point.
    float motor_force = 0.0f;
};

/// What a step has made of a rope.
struct TiedRopeResult {
    RopeStrain strain{};
    bool parted = false;
    bool stalled = false;
    float mean_tension = 0.0f;
    glm::vec3 first_force{0.0f};
    glm::vec3 last_force{0.0f};
    float trolley_speed = 0.0f;
};

struct TiedRope {
    LazyVector<TiedPoint, max_rope_bends + 2> points;
    RopeStrain strain{};    ///< At the start of the step.
    bool parted = false;    ///< It pulls no more, but its bodies still get what they are owed.
    float stiffness = 0.0f; ///< 0 is rigid.
    float damping_ratio = 0.0f;
    float winch_rate = 0.0f; ///< The rate of change of length that the winch tries for.
    float winch_force = max_magnitude;
    float min_length = 0.0f;
    float max_length = max_magnitude;
    float break_tension = 0.0f;
    std::optional<TiedTrolley> trolley{};
    TiedRopeResult result{};
};

/// Whether the winch pulls with all its force, and takes in next to nothing.
inline bool is_stalled(const TiedRope& rope, const RopeStrain& strain) {
    constexpr float stalled_speed = 0.01f; // Of the speed that the winch tries for.
    return rope.winch_rate < 0.0f && strain.length > rope.min_length && strain.tension >= rope.winch_force &&
           strain.length_rate > stalled_speed * rope.winch_rate;
}

/// The rate of stretch that a rope allows in a sub-step, as a straight line: `rate + softness * tension`.
struct StretchLaw {
    double rate = 0.0;
    double softness = 0.0;
};

/// A slack rope may close its gap. A taut one takes back any error gently, so that rounding makes no force.
inline StretchLaw rigid_law(const RopeStrain& strain, float h, float metre) {
    constexpr float recovery_time = 0.05f;
    constexpr float recovery_braking =
        3.0f;                           // In m/s^2. It is less than gravity, so a load is not thrown past its place.
    constexpr float still_taut = 2e-3f; // In m of slack.
    const bool taut = strain.stretch > (strain.tension > 0.0f ? -still_taut * metre : 0.0f);
    const float rate = -strain.stretch / (taut ? recovery_time + h : h);
    const float fastest = safe_sqrt(2.0f * recovery_braking * metre * strain.stretch);
    return {static_cast<double>(maximum(rate, -fastest)), 0.0};
}

/// One sub-step of an elastic rope. Its stretch is `before` half a sub-step ago and `after` in half a sub-step.
struct ElasticStep {
    double stiffness = 0.0;
    double damping = 0.0;
    double before = 0.0;
    double after = 0.0;
    double rate_before = 0.0;
    double rate = 0.0;
    double h = 0.0;
};

/// The tension is the change in the rope's energy over the change in its stretch, so that no stiffness gains energy,
/// even as the rope comes taut. This is that law's tangent at `rate`, or nothing while the rope is slack throughout.
inline std::optional<StretchLaw> elastic_law(const ElasticStep& step) {
    if (step.before <= 0.0 && step.after <= 0.0) {
        return std::nullopt;
    }
    double mean = 0.5 * (step.before + step.after);
    double slope = 0.5;
    double taut_fraction = 1.0;
    if (step.before < 0.0 || step.after < 0.0) {
        const double peak = maximum(step.before, step.after);
        taut_fraction = peak / std::fabs(step.after - step.before);
        mean = 0.5 * peak * taut_fraction;
        slope = (maximum(step.after, 0.0) - mean) / (step.after - step.before);
    }
    const double damping = 0.5 * step.damping * taut_fraction;
    const double tension = step.stiffness * mean + damping * (step.rate_before + step.rate);
    const double softness = 1.0 / maximum(0.5 * step.h * step.stiffness * slope + damping, 1e-9);
    return StretchLaw{step.rate - softness * tension, softness};
}

} // namespace whipcord::detail
