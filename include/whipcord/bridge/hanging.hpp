// The part of a bridge's state that knows what hangs from it.
#pragma once

#include "../core/field.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// What a bridge has learnt from the history of its `forces` and `pulls`. It is forgotten soon after they end.
struct BridgeHanging {
    float mass_ratio = 0.0f; ///< The mass that would pull so hard, over the modes' mass. It is a running mean.
    glm::vec3 force{0.0f};   ///< The sum of the `forces` in the last step.
    glm::vec3 change{0.0f};  ///< The last change in that sum.
    float reversals = 0.0f;  ///< How often it has turned back lately.
    bool chatters = false;   ///< Whether it has done so often enough to be taken for a rope's.
    float long_step = 0.0f;  ///< The length of the longest recent steps, in s.
    float give = 1.0f;       ///< The fraction of a sudden pull that the deck takes within a step.
    float mean_step = 0.0f;  ///< The mean length of the steps in which it has looked for chatter, in s.
    float peak = 0.0f;       ///< The size of the sum when it last began to fall, in N.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"mass_ratio", units::none, {0.0f, max_magnitude}}, self.mass_ratio);
        visit({"force", units::newtons}, self.force);
        visit({"change", units::newtons}, self.change);
        visit({"reversals", units::none, {0.0f, max_magnitude}}, self.reversals);
        visit({"chatters"}, self.chatters);
        visit({"long_step", units::seconds, {0.0f, max_time_step}}, self.long_step);
        visit({"give", units::none, {0.0f, 1.0f}}, self.give);
        visit({"mean_step", units::seconds, {0.0f, max_time_step}}, self.mean_step);
        visit({"peak", units::newtons, {0.0f, max_magnitude}}, self.peak);
    }
};

} // namespace whipcord
