// Keeps a step's events in time order.
#pragma once

#include "../../../core/collider.hpp"
#include "../../output.hpp"

#include <cstddef>

namespace whipcord::detail {

/// By time. In a tie what stops the blade comes first, and the rest is settled by ids, never by order of arrival.
inline bool happens_before(const BladeEvent& a, const BladeEvent& b) {
    if (a.time != b.time) {
        return a.time < b.time;
    }
    if (a.kind != b.kind) {
        return a.kind > b.kind;
    }
    if (a.collider.body != b.collider.body || a.collider.part != b.collider.part) {
        return comes_before(a.collider, b.collider);
    }
    return a.collider.owner != b.collider.owner ? a.collider.owner < b.collider.owner : a.capsule < b.capsule;
}

/// Adds an event in time order. A full list drops its latest, unless that alone would stop the blade.
inline void add_in_order(BladeOutput& out, const BladeEvent& event) {
    BladeEvents& events = out.events;
    if (events.full()) {
        out.limits.events_full = true;
        std::size_t stops = event.kind != BladeEventKind::hit ? 1 : 0;
        for (const BladeEvent& listed : events) {
            stops += listed.kind != BladeEventKind::hit ? 1 : 0;
        }
        const auto spared = [&](const BladeEvent& one) { return stops == 1 && one.kind != BladeEventKind::hit; };
        const std::size_t latest = events.size() - (spared(events.back()) ? 2 : 1);
        if (!spared(event) && !happens_before(event, events[latest])) {
            return;
        }
        events.erase(latest);
    }
    events.insert_sorted(event, happens_before);
}

} // namespace whipcord::detail
