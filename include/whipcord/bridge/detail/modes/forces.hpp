// What weights, footsteps, pushes and wind do to each mode.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/detail/random.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../frame.hpp"
#include "../../input.hpp"
#include "../../modes.hpp"
#include "../../rider.hpp"
#include "../../settings.hpp"
#include "../step/riders.hpp"
#include "oscillator.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// A sum that gives the same bits in any order, because it is an integer. Scale each term to millionths of an SI unit.
class BridgeTally {
public:
    /// Returns whether the term was large enough to count.
    bool add(float millionths) {
        constexpr float most = 1e14f; // Leaves room for 90,000 of the largest.
        const auto count = static_cast<std::int64_t>(clamped(millionths, -most, most));
        sum_ += static_cast<std::uint64_t>(count);
        return count != 0;
    }

    [[nodiscard]] float millionths() const { return static_cast<float>(static_cast<std::int64_t>(sum_)); }

private:
    std::uint64_t sum_ = 0;
};

/// The same for vectors.
class BridgeVectorTally {
public:
    /// Returns whether the term was large enough to count.
    bool add(const glm::vec3& millionths) {
        const bool along_x = x_.add(millionths.x);
        const bool along_y = y_.add(millionths.y);
        return z_.add(millionths.z) || along_x || along_y;
    }

    [[nodiscard]] glm::vec3 millionths() const { return {x_.millionths(), y_.millionths(), z_.millionths()}; }

private:
    BridgeTally x_;
    BridgeTally y_;
    BridgeTally z_;
};

/// Adds up forces, or impulses, on each mode.
class BridgeForceSum {
public:
    BridgeForceSum(const BridgeSettings& settings, const BridgeFrame& frame)
        : settings_(&settings), frame_(&frame), counts_per_unit_(1e6f / settings.space.units_per_metre) {}

    /// By virtual work: a mode gets the local `force` times the move that a unit of that mode gives the place.
    void add(const BridgeStation& station, const BridgePlace& place, const glm::vec3& force) {
        const float across = clamped(place.across, -frame_->half_width, frame_->half_width);
        const float height = clamped(place.height, 0.0f, settings_->rail_height);
        const float sideways = force.z * (1.0f + frame_->sway_per_height * height);
        for_each_bridge_shape(station, settings_->vertical.size(),
                              [&](std::size_t i, float shape) { add(counts_.vertical[i], force.y * shape); });
        for_each_bridge_shape(station, force.z != 0.0f ? settings_->lateral.size() : 0,
                              [&](std::size_t i, float shape) { add(counts_.lateral[i], sideways * shape); });
        add(counts_.roll, (force.y * across - force.z * height) * frame_->per_half_width * station.first);
    }

    /// Whether nothing has moved any mode.
    [[nodiscard]] bool empty() const { return !any_; }

    /// Writes the sum on each mode that the bridge has.
    void write(PerBridgeMode<float>& total) const {
        const float unit = 1e-6f * settings_->space.units_per_metre;
        const auto convert = [&](const BridgeMode&, float& value, const BridgeTally& count) {
            value = count.millionths() * unit;
        };
        for_each_bridge_mode(*settings_, convert, total, counts_);
    }

private:
    void add(BridgeTally& sum, float value) { any_ = sum.add(value * counts_per_unit_) || any_; }

    const BridgeSettings* settings_;
    const BridgeFrame* frame_;
    float counts_per_unit_;
    PerBridgeMode<BridgeTally> counts_; ///< With braces, g++ would clear it with a slow string instruction.
    bool any_ = false;
};

/// Puts down the foot that `take_footstep` chose: beside the rider's line of travel, pushing down and outwards.
inline BridgeEvent add_bridge_footstep(BridgeForceSum& impulses, const BridgeSettings& settings,
                                       const BridgeFrame& frame, const BridgeLoad& load, const BridgeSpot& spot) {
    const Rider& rider = *load.rider;
    const glm::vec3 heading = normalise(frame.axes.local(rider.own_velocity));
    const glm::vec3 outwards =
        glm::vec3(-heading.z, 0.0f, heading.x) * (rider.last_foot == Footfall::left ? -1.f : 1.f);
    const glm::vec3 to_foot = outwards * settings.footsteps.foot_offset;
    const float impulse = load.mass * bridge_gait(settings.footsteps, rider.own_speed()).kick;
    impulses.add(spot.station, {spot.place.along, spot.place.across + to_foot.z, 0.0f},
                 glm::vec3(0.0f, -impulse, outwards.z * settings.footsteps.side_kick * impulse));
    const glm::vec3 point = load.position + frame.axes.world(to_foot);
    return {BridgeEventKind::footstep, rider.footsteps, rider.id, rider.last_foot, point, impulse};
}

/// Levels off a wind's push that is enough both to stiffen the sway and to shake a rider's footing. More would hardly
/// move the deck further, but would snatch it from under whatever stands on it. The curve is that of `stiffened`.
inline float levelled_bridge_wind(const BridgeSettings& settings, float push) {
    constexpr float sure_footing = 2.0f; // In m/s^2.
    constexpr float room_fraction = 0.25f;
    if (settings.lateral.empty()) {
        return push;
    }
    const BridgeMode& sway = settings.lateral[0];
    const float knee =
        maximum(sway.mass * from_si(settings.space, sure_footing), bridge_knee * sway.travel * bridge_stiffness(sway));
    const float past = std::fabs(push) - knee;
    const float room = room_fraction * knee;
    return past > 0.0f ? std::copysign(knee + room * (past / (room + past)), push) : push;
}

/// The wind's force on the first lateral mode. An even push F does the work F 2 / (n pi) on an odd mode n.
WHIPCORD_FLATTEN inline float bridge_wind_push(const BridgeSettings& settings, const BridgeFrame& frame,
                                               const BridgeWind& wind) {
    const float crossing = dot(normalise(wind.direction), frame.axes.right);
    const float speed = wind.speed + settings.wind.gust_gain * maximum(wind.gust, 0.0f);
    // Rounding leaves a trace of a wind along the span, which must not keep the bridge awake.
    return std::fabs(crossing) > 1e-4f
               ? levelled_bridge_wind(settings, settings.wind.drag * speed * crossing * (2.0f / pi))
               : 0.0f;
}

inline void add_steady_bridge_wind(PerBridgeMode<float>& forces, const BridgeSettings& settings, float push) {
    for (std::size_t i = 0; i < settings.lateral.size(); i += 2) {
        forces.lateral[i] += push / static_cast<float>(i + 1);
    }
    forces.roll -= push * settings.wind.roll;
}

/// Turbulence is a random force on each mode that holds for this many seconds of the bridge's clock. Steps are split
/// where it changes, so the response to it is exact too.
inline constexpr double bridge_eddy_time = 0.25;

/// A random number from -1 to 1 for each mode.
inline PerBridgeMode<float> bridge_turbulence(const BridgeSettings& settings, std::int64_t eddy) {
    const auto draw = [&](std::size_t stream) {
        return random_signed(settings.wind.seed, 16 * static_cast<std::uint64_t>(eddy) + stream);
    };
    PerBridgeMode<float> numbers;
    numbers.roll = draw(0);
    for (std::size_t i = 0; i < settings.vertical.size(); ++i) {
        numbers.vertical[i] = draw(1 + i);
    }
    for (std::size_t i = 0; i < settings.lateral.size(); ++i) {
        numbers.lateral[i] = draw(1 + max_vertical_modes + i);
    }
    return numbers;
}

} // namespace whipcord::detail
