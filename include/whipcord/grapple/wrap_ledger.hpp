// The record that keeps a wrapping rope from giving the player energy.
#pragma once

#include "../core/scalar.hpp"
#include "../core/unit.hpp"
#include "../core/vector.hpp"

namespace whipcord {

/// The work that a wrapping rope has lately done on the player. A change of pivot must not add to it.
struct RopeLedger {
    bool bent = false;     ///< Whether the rope has bends. Nothing is charged while it swings from its anchor alone.
    float way = 0.0f;      ///< The path length from the anchor to the player, one sub-step ago.
    float way_age = 0.0f;  ///< The length of that sub-step, or 0 if there was none.
    float taken_up = 0.0f; ///< The length that the path has just gained. The swing pays for it.
    float credit = 0.0f;   ///< The work that the rope has lately taken from the swing, as a speed: sqrt(2 W / m).

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"bent"}, self.bent);
        visit({"way", units::metres}, self.way);
        visit({"way_age", units::seconds, {0.0f, 1.0f}}, self.way_age);
        visit({"taken_up", units::metres}, self.taken_up);
        visit({"credit", units::metres_per_second, {0.0f, max_magnitude}}, self.credit);
    }
};

} // namespace whipcord
