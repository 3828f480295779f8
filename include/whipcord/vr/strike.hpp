// The power of a blow, from how far and how fast a gripping hand has moved away from the body.
#pragma once

#include "../core/scalar.hpp"
#include "../core/unit.hpp"
#include "../core/vector.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// How a blow gains and loses power. Speeds and times are real ones, whatever the time scale.
struct VrStrikeSettings {
    float min_speed = 0.6f;     ///< A hand that leaves the chest more slowly gains no power. From 0.05 to 10 m/s.
    float full_speed = 2.0f;    ///< A slower stroke gains power in proportion. From 0.1 to 20 m/s.
    float dead_travel = 0.12f;  ///< The start of each stroke, which gives no power. From 0 to 1 m.
    float full_travel = 0.2f;   ///< The further travel that gives a power of 1. From 0.01 to 2 m.
    float falling_time = 0.15f; ///< The time in which a power of 1 falls to 0. From 0.01 to 10 s.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"min_speed", units::metres_per_second, {0.05f, 10.0f}}, self.min_speed);
        visit({"full_speed", units::metres_per_second, {0.1f, 20.0f}}, self.full_speed);
        visit({"dead_travel", units::metres, {0.0f, 1.0f}}, self.dead_travel);
        visit({"full_travel", units::metres, {0.01f, 2.0f}}, self.full_travel);
        visit({"falling_time", units::seconds, {0.01f, 10.0f}}, self.falling_time);
    }
};

/// One outward movement of a closed hand.
struct VrStroke {
    float travel = 0.0f; ///< How much of `dead_travel` the stroke has used up.
    float power = 0.0f;  ///< The power of the blow, from 0 to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"travel", units::metres, {0.0f, max_magnitude}}, self.travel);
        visit({"power", units::none, {0.0f, 1.0f}}, self.power);
    }
};

} // namespace whipcord
