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
#include "walls.hpp"

namespace whipcord::detail::vr {

struct GrabChoice {
    VrHold hold{}; ///< Of no body, when nothing is in reach.
    bool crowded = false;
};

/// What a closing hand looks for.
enum class GrabKind : std::uint8_t { object, climbing_hold };

struct GrabReach {
    Pose grip{};           ///< Reach is measured from here.
    glm::vec3 clear{0.0f}; ///< The nearest that the hand has come to it without passing a wall.
};

struct GrabCandidate {
    Overlap part{};
    float gap = 0.0f;
};

/// Tells whether the hand can get to the part without passing a wall.
inline bool is_exposed(HandWalls& walls, const VrHandsSettings& settings, const Filter& filter, GrabKind kind,
                       const glm::vec3& hand, const Overlap& part, const BodyState& body) {
    const BodyId id = part.collider.body;
    if (part.shape) {
        const glm::vec3 local = to_local(part.pose, hand);
        const glm::vec3 core = closest_to_core(local, local, *part.shape).on_other;
        const glm::vec3 nearest = core + limit_length(local - core, part.shape->radius);
        return length(local - core) <= part.shape->radius || walls.sees(hand, to_world(part.pose, nearest), id);
    }
    // A hull or a mesh has no known nearest point. The centre of an object will do, but not that of a whole cliff.
    if (kind == GrabKind::object && walls.sees(hand, body.centre_of_mass, id)) {
        return true;
    }
    // Otherwise some ball around the hand must touch the part and no other wall. Bisection looks for its radius.
    constexpr int bisections = 5;
    Range radius{0.0f, 2.0f * settings.grab.reach};
    for (int i = 0; i < bisections; ++i) {
        const Capsule ball{hand, hand, mix(radius.low, radius.high, 0.5f)};
        if (walls.touches(ball, id)) {
            radius.high = ball.radius;
        } else if (walls.touches_body(ball, filter, id)) {
            return true;
        } else {
            radius.low = ball.radius;
        }
    }
    return false;
}

/// The part with the nearest surface that no wall hides. Of two objects that are as near, it is the one with the
/// nearer centre, so that a key is taken out of a bowl.
inline GrabChoice choose_part(CheckedQuery& world, HandWalls& walls, const VrHandsSettings& settings, Filter filter,
                              GrabKind kind, const GrabReach& hand) {
    const auto nearer = [](const GrabCandidate& a, const GrabCandidate& b) {
        return a.gap != b.gap ? a.gap < b.gap : comes_before(a.part.collider, b.part.collider);
    };
    const glm::vec3& centre = hand.grip.position;
    const float reach = settings.grab.reach;
    GrabChoice choice;
    FixedVector<GrabCandidate, max_vr_grab_candidates> candidates;
    filter.precision = OverlapPrecision::exact;
    world.overlap({centre, centre, reach}, filter, [&](const Overlap& part) {
        // A hull or a mesh is only known to be somewhere in reach.
        const float gap = part.shape ? gap_between({centre, centre}, *part.shape, part.pose) : 0.5f * reach;
        choice.crowded = !candidates.insert_sorted({part, maximum(gap, 0.0f)}, nearer) || choice.crowded;
        return Visit::next;
    });

    const float centre_weight = kind == GrabKind::object ? 0.1f : 0.0f; // Small, as it only settles close calls.
    float best = max_magnitude;
    for (const auto& [part, gap] : candidates) {
        const std::optional<BodyState> body = world.body(part.collider.body, part.collider.part);
        if (!body || (kind == GrabKind::object && body->inverse_mass * settings.grab.max_mass < 1.0f)) {
            continue;
        }
        const float score = gap + centre_weight * distance(centre, body->centre_of_mass);
        const Pose offset = normalised(to_local(body->pose, hand.grip));
        if (score < best && is_usable(offset) && is_exposed(walls, settings, filter, kind, hand.clear, part, *body)) {
            best = score;
            choice.hold = {part.collider, offset};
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
