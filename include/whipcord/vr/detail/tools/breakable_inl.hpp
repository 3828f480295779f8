// The large functions of breakable.hpp.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../../core/detail/closest.hpp"
#include "../../breakable.hpp"

namespace whipcord {

WHIPCORD_INLINE VrBreakableOutput VrBreakable::step(const CollisionQuery& world, const VrBreakableInput& input) {
    VrBreakableOutput out{validate_step(input, 0.0f)};
    if (out.error || state().broken) {
        return out;
    }
    detail::CheckedQuery query(world);
    std::optional<Overlap> part;
    query.overlap(input.sweep, {}, [&](const Overlap& found) {
        if (found.collider.body == input.target && (!part || comes_before(found.collider, part->collider))) {
            part = found;
        }
        return Visit::next;
    });
    if (query.failed()) {
        return {query.error()};
    }
    VrBreakableState& now = own_state();
    const bool fresh = part && !now.touched;
    now = {part && input.power >= settings().threshold, part.has_value(), now.contacts + (fresh ? 1U : 0U)};
    if (part && (fresh || now.broken)) {
        const VrImpact impact{point_on(*part, input.sweep), normalise(input.sweep.end - input.sweep.start),
                              input.power};
        const VrBreakableEventKind kind = now.broken ? VrBreakableEventKind::broke : VrBreakableEventKind::withstood;
        out.events.push_back({kind, now.contacts, part->collider, impact});
    }
    return out;
}

WHIPCORD_INLINE glm::vec3 VrBreakable::point_on(const Overlap& part, const Capsule& sweep) {
    if (!part.shape) {
        return sweep.end;
    }
    const Capsule local = to_local(part.pose, sweep);
    const detail::ClosestPair pair = detail::closest_to_core(local.start, local.end, *part.shape);
    return to_world(part.pose, pair.on_other + limit_length(pair.on_segment - pair.on_other, part.shape->radius));
}

} // namespace whipcord
