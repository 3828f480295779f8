// One number for each mode, and the shapes that turn those numbers into a curve along the span.
#pragma once

#include "../core/scalar.hpp"
#include "../core/transcendental.hpp"
#include "../core/unit.hpp"
#include "settings.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord {

/// Positive is up, to the right, and right edge up. The entries of modes that the bridge does not have are zero.
template <class T> struct PerBridgeMode {
    std::array<T, max_vertical_modes> vertical{};
    std::array<T, max_lateral_modes> lateral{};
    T roll{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"vertical"}, self.vertical);
        visit({"lateral"}, self.lateral);
        visit({"roll"}, self.roll);
    }
};

struct BridgeState {
    PerBridgeMode<float> displacement{};
    PerBridgeMode<float> velocity{};
    PerBridgeMode<float> previous{}; ///< The displacement before the last step.
    float last_dt = 0.0f;
    double time = 0.0;       ///< The sum of all steps, which the turbulence follows.
    std::uint32_t wakes = 0; ///< How often it has woken.
    bool asleep = true;      ///< At exactly its rest shape, and was before the last step too.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"displacement", units::metres}, self.displacement);
        visit({"velocity", units::metres_per_second}, self.velocity);
        visit({"previous", units::metres}, self.previous);
        visit({"last_dt", units::seconds, {0.0f, max_time_step}}, self.last_dt);
        visit({"time", units::seconds, {0.0f, max_magnitude}}, self.time);
        visit({"wakes"}, self.wakes);
        visit({"asleep"}, self.asleep);
    }
};

} // namespace whipcord
