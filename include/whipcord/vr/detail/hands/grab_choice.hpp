// Which object a closing hand takes, and by what grip.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/detail/closest.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "motion.hpp"

namespace whipcord::detail::vr {

struct GrabChoice {
    VrHold hold{}; ///< Of no body, when nothing is in reach.
    bool crowded = false;
};

/// The movable object with the nearest surface. Of two that are as near, the one with the nearer centre, so that a
/// key is taken out of a bowl.
inline GrabChoice choose_object(CheckedQuery& world, const VrHandsSettings& settings, Filter filter, const Pose& grip) {
    struct Candidate {
        Collider collider{};
        float gap = 0.0f;
    };
    const auto nearer = [](const Candidate& a, const Candidate& b) {
        return a.gap != b.gap ? a.gap < b.gap : comes_before(a.collider, b.collider);
    };
    const float reach = settings.grab.reach;
    GrabChoice choice;
    FixedVector<Candidate, max_vr_grab_candidates> candidates;
    filter.precision = OverlapPrecision::exact;
    world.overlap({grip.position, grip.position, reach}, filter, [&](const Overlap& part) {
        // A hull or a mesh is only known to be somewhere in reach.
        const float gap =
            part.shape ? gap_between({grip.position, grip.position}, *part.shape, part.pose) : 0.5f * reach;
        choice.crowded = !candidates.insert_sorted({part.collider, maximum(gap, 0.0f)}, nearer) || choice.crowded;
        return Visit::next;
    });

    constexpr float centre_weight = 0.1f;
    float best = from_si(settings.space, 100.0f);
    for (const Candidate& candidate : candidates) {
        const std::optional<BodyState> body = world.body(candidate.collider.body, candidate.collider.part);
        if (!body || body->inverse_mass * settings.grab.max_mass < 1.0f) {
            continue;
        }
        const float score = candidate.gap + centre_weight * distance(grip.position, body->centre_of_mass);
        const Pose offset = normalised(to_local(body->pose, grip));
        if (score < best && is_usable(offset)) {
            best = score;
            choice.hold = {candidate.collider, offset};
        }
    }
    return choice;
}

/// Moves the hold to the object's nearest handle in reach that fits this hand and is not in the other.
inline void snap_to_handle(CheckedQuery& world, VrHold& hold, Span<const VrHandle> handles, VrSide side,
                           const Pose& grip, const VrHold& other, float reach) {
    const VrHandleFit wrong_fit = side == VrSide::left ? VrHandleFit::right : VrHandleFit::left;
    for (const VrHandle& handle : handles) {
        const bool taken = other.on_handle && other.collider.body == handle.body &&
                           other.collider.part == handle.part && other.grip.position == handle.grip.position;
        if (handle.body != hold.collider.body || handle.fit == wrong_fit || taken) {
            continue;
        }
        const std::optional<BodyState> part = world.body(handle.body, handle.part);
        const float gap = part ? distance(grip.position, to_world(part->pose, handle.grip.position)) : reach;
        if (gap < reach) {
            reach = gap;
            hold.collider.part = handle.part;
            hold.grip = handle.grip;
            hold.on_handle = true;
        }
    }
}

} // namespace whipcord::detail::vr
