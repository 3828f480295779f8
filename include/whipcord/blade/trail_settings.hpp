// How a trail looks, and what it carries from one step to the next.
#pragma once

#include "../core/field.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/scalar.hpp"
#include "../core/space.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord {

/// The largest number of rungs, or lines across the ribbon, in a trail.
inline constexpr std::size_t max_trail_rungs = 128;

/// One point of a curve over a ribbon's age.
struct TrailKey {
    float age = 0.0f;   ///< The age as a fraction of the lifetime, from 0 to 1.
    float value = 1.0f; ///< The curve's value there, from 0 to 10,000.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"age", units::none, {0.0f, 1.0f}}, self.age);
        visit({"value", units::none, {0.0f, 1e4f}}, self.value);
    }
};

/// A curve of straight lines between keys. It is constant before the first and after the last. With no keys it is 1.
struct TrailCurve {
    FixedVector<TrailKey, 6> keys{}; ///< The keys, in order of age.

    /// Returns a straight line from `newest` at age 0 to `oldest` at age 1.
    static TrailCurve line(float newest, float oldest) {
        TrailCurve curve;
        curve.keys.push_back({0.0f, newest});
        curve.keys.push_back({1.0f, oldest});
        return curve;
    }

    /// Returns the value at an age from 0 to 1.
    [[nodiscard]] float at(float age) const {
        const TrailKey* before = nullptr;
        for (const TrailKey& key : keys) {
            if (key.age > age) {
                return before != nullptr ? mix(before->value, key.value, (age - before->age) / (key.age - before->age))
                                         : key.value;
            }
            before = &key;
        }
        return before != nullptr ? before->value : 1.0f;
    }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) { visit({"keys"}, self.keys); }
};

/// How a trail looks.
struct TrailSettings {
    Space space{};             ///< The host's axes and unit of length.
    float lifetime = 0.2f;     ///< How long each part of the ribbon lasts, from 0.001 to 60 s.
    float tolerance = 0.002f;  ///< How far the ribbon's edges may cut inside the path, from 0.0001 to 1 m.
    std::uint32_t capsule = 0; ///< The weapon's capsule whose base and tip the ribbon joins, from 0 to 3.
    float pan_speed = 0.0f;    ///< What is added to U each second, from -1000 to 1000.
    TrailCurve alpha = TrailCurve::line(1.0f, 0.0f);    ///< The opacity over age.
    TrailCurve emission = TrailCurve::line(1.0f, 0.0f); ///< The glow over age.
    TrailCurve width{}; ///< The width over age, as a fraction of the blade measured from its tip.

    /// Returns the default settings in the host's units.
    static TrailSettings defaults(const Space& space = {}) { return detail::scaled_to(space, TrailSettings{}); }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"lifetime", units::seconds, {1e-3f, 60.0f}}, self.lifetime);
        visit({"tolerance", units::metres, {1e-4f, 1.0f}}, self.tolerance);
        visit({"capsule", units::none, {0.0f, static_cast<float>(max_blade_capsules - 1)}}, self.capsule);
        visit({"pan_speed", units::per_second, {-1000.0f, 1000.0f}}, self.pan_speed);
        visit({"alpha"}, self.alpha);
        visit({"emission"}, self.emission);
        visit({"width"}, self.width);
    }
};

/// The blade at one moment: a line across the ribbon.
struct TrailRung {
    glm::vec3 base{0.0f}; ///< The blade's base in the world.
    glm::vec3 tip{0.0f};  ///< The blade's tip in the world.
    float age = 0.0f;     ///< Its age in seconds at the end of the last step.
    bool joined = false;  ///< A quad joins it to the rung before. That is false for a ribbon's first.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"base", units::metres}, self.base);
        visit({"tip", units::metres}, self.tip);
        visit({"age", units::seconds, {0.0f, 4.0f * max_time_step}}, self.age);
        visit({"joined"}, self.joined);
    }
};

/// All that a trail carries from one step to the next.
struct TrailState {
    std::array<TrailRung, max_trail_rungs> ring{}; ///< The rungs, in a ring buffer.
    std::uint32_t oldest = 0;                      ///< The place of the oldest rung in the ring.
    std::uint32_t count = 0;                       ///< The number of rungs.
    std::uint32_t attack = 0;                      ///< The attack whose ribbon the next path may continue, or 0.
    float deviation = 0.0f;                        ///< How far the newest quad cuts inside the path, at most.
    float pan = 0.0f;                              ///< What is added to U, from -1 to 1.
    float last_dt = 0.0f;                          ///< The length of the last step, in seconds.

    /// Returns a rung, counted from the oldest.
    [[nodiscard]] const TrailRung& rung(std::size_t index) const { return ring[(oldest + index) % max_trail_rungs]; }
    /// Returns a rung to change, counted from the oldest.
    [[nodiscard]] TrailRung& rung(std::size_t index) { return ring[(oldest + index) % max_trail_rungs]; }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        constexpr auto capacity = static_cast<float>(max_trail_rungs);
        visit({"ring"}, self.ring);
        visit({"oldest", units::none, {0.0f, capacity - 1.0f}}, self.oldest);
        visit({"count", units::none, {0.0f, capacity}}, self.count);
        visit({"attack"}, self.attack);
        visit({"deviation", units::metres, {0.0f, max_magnitude}}, self.deviation);
        visit({"pan", units::none, {-1.0f, 1.0f}}, self.pan);
        visit({"last_dt", units::seconds, {0.0f, max_time_step}}, self.last_dt);
    }
};

} // namespace whipcord
