// A bridge's state, which is mostly one displacement and one velocity for each mode.
#pragma once

#include "../core/scalar.hpp"
#include "../core/transcendental.hpp"
#include "../core/unit.hpp"
#include "damage.hpp"
#include "ends.hpp"
#include "hanging.hpp"
#include "settings.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord {

/// One value for each mode. The entries of modes that the bridge does not have are zero.
template <class T> struct PerBridgeMode {
    std::array<T, max_vertical_modes> vertical{}; ///< For the vertical modes. Positive is up.
    std::array<T, max_lateral_modes> lateral{};   ///< For the lateral modes. Positive is to the right.
    T roll{};                                     ///< For the roll mode. Positive lifts the right edge.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"vertical"}, self.vertical);
        visit({"lateral"}, self.lateral);
        visit({"roll"}, self.roll);
    }
};

/// All that changes in a bridge. The default is a whole bridge at rest, so restoring that mends a broken one.
struct BridgeState {
    PerBridgeMode<float> displacement{}; ///< How far each mode is from rest, in m.
    PerBridgeMode<float> velocity{};     ///< How fast each mode moves, in m/s.
    PerBridgeMode<float> previous{};     ///< The displacement before the last step.
    float last_dt = 0.0f;                ///< The length of the last step, in s.
    double time = 0.0;                   ///< The sum of all steps, in s. The turbulence follows it.
    std::uint32_t wakes = 0;             ///< How often the bridge has woken.
    bool asleep = true;                  ///< Whether it is exactly still, and was before the last step too.
    BridgeEndState ends{};               ///< How its ends have moved.
    BridgeDamage damage{};               ///< What is broken.
    PerBridgeMode<float> pull{};         ///< The running mean of the ropes' pull on each mode, in N.
    bool pulled = false;                 ///< Whether that is anything but zero.
    BridgeHanging hanging{};             ///< What it has learnt of whatever pulls on it.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"displacement", units::metres}, self.displacement);
        visit({"velocity", units::metres_per_second}, self.velocity);
        visit({"previous", units::metres}, self.previous);
        visit({"last_dt", units::seconds, {0.0f, max_time_step}}, self.last_dt);
        visit({"time", units::seconds, {0.0f, max_magnitude}}, self.time);
        visit({"wakes"}, self.wakes);
        visit({"asleep"}, self.asleep);
        visit({"ends"}, self.ends);
        visit({"damage"}, self.damage);
        visit({"pull", units::newtons}, self.pull);
        visit({"pulled"}, self.pulled);
        visit({"hanging"}, self.hanging);
    }
};

} // namespace whipcord
