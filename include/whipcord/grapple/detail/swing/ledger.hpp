// Keeps a rope whose pivot changes from giving the player energy.
//
// A pull of s (as a speed) along -n does the work -s n . (v0 + v1) / 2, for the velocities before and after it. The
// winch and the rope's stretch pay for -s (r0 + r1) / 2, for the rates at which the whole way to the player grew in the
// same two steps. About one pivot the two agree on average. A change of pivot parts them, by several percent of the
// kinetic energy on a short rope. The difference comes out of the speed across the rope, so the rope holds its length.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../wrap_ledger.hpp"

#include <glm/vec3.hpp>

namespace whipcord::detail {

/// One sub-step of one rope, as seen from its pivot.
struct RopePull {
    glm::vec3 offset{0.0f}; ///< To the player, at the start.
    float wrapped_length = 0.0f;
    glm::vec3 velocity_before{0.0f};
    glm::vec3 velocity_after{0.0f};
    float speed = 0.0f; ///< How much of that change the rope made.
};

/// Enters a pull in the ledger, and returns the change of velocity that pays for any work that nothing else did.
inline glm::vec3 settle_pull(RopeLedger& ledger, const RopePull& pull, float h) {
    constexpr float most_credit = 0.3f; // Of the speed: 9% of the kinetic energy.
    const float reach = length(pull.offset);
    const float way = clamped(reach + pull.wrapped_length, -max_magnitude, max_magnitude);
    const RopeLedger before = ledger;
    ledger = {before.bent, clamped(way - before.taken_up, -max_magnitude, max_magnitude), h};
    if (!before.bent || before.way_age < 1e-6f) {
        return glm::vec3(0.0f);
    }
    const glm::vec3 outward = normalise(pull.offset);
    // About one pivot, sub-steps of unequal length part the two as well, which is no work of the rope's.
    const float across_squared = length_squared(project_on_plane(pull.velocity_before, outward));
    const float uneven = storable(0.5f * across_squared * (h - before.way_age) / maximum(reach, 1e-6f));
    const float rates =
        (way - before.way) / before.way_age + (length(pull.offset + pull.velocity_after * h) - reach) / h - uneven;
    const float twice_unpaid = pull.speed * (rates - dot(outward, pull.velocity_before + pull.velocity_after));
    const float balance = square(before.credit) - twice_unpaid;
    const glm::vec3 across = project_on_plane(pull.velocity_after, outward);
    ledger.credit = minimum(minimum(safe_sqrt(balance), most_credit * length(across)), max_magnitude);
    return balance < 0.0f ? limit_length(across, safe_sqrt(length_squared(across) + balance)) - across
                          : glm::vec3(0.0f);
}

} // namespace whipcord::detail
