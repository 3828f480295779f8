// What one step's search shares with each kind of target.
#pragma once

#include "../../../core/collider.hpp"
#include "../../output.hpp"
#include "../path/envelope.hpp"
#include "contacts.hpp"
#include "slab.hpp"
#include "touch.hpp"

#include <optional>

namespace whipcord::detail {

struct BladeSearch {
    const BladeEnvelope* envelope;
    const BladeSlab* slab;
    const Filter* filter;
    float dt;
    BladeContacts* contacts;
    BladeOutput* out;
};

/// A stretch of one of the weapon's capsules, and how near to a core it counts as touching.
struct TouchQuery {
    const SegmentArc* blade;
    float radius;
    float tolerance;
    BladeInterval shares{0.0f, 1.0f};
};

/// Offers the first touch that is fast enough, as `event_for(touch)` describes it, and tells whether there was one.
template <class Core, class EventFor>
bool offer_first_touch(BladeContacts& contacts, const Collider& collider, TouchQuery query, const Core& core,
                       EventFor event_for) {
    constexpr float retry = 1.0f / 32.0f; // A touch that is too slow may speed up while it lasts.
    while (query.shares.from <= query.shares.to) {
        const std::optional<ArcTouch> touch =
            first_touch(*query.blade, core, query.radius, query.tolerance, query.shares);
        if (!touch) {
            break;
        }
        BladeEvent event = event_for(*touch);
        if (contacts.fast_enough(collider, event)) {
            contacts.offer(collider, event);
            return true;
        }
        query.shares.from = touch->share + retry;
    }
    return false;
}

} // namespace whipcord::detail
