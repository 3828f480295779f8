// Gathers a step's touches: each owner's first, in time order, whatever order they are found in.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../output.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"
#include "../path/arc.hpp"
#include "event_order.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// With a repeat interval the search goes in rounds, each of which finds one more hit on each owner.
class BladeContacts {
public:
    /// `victims` is null in an attack's first step.
    BladeContacts(const BladeSettings& settings, const BladeVictims* victims, BladeOutput& out)
        : settings_(&settings), victims_(victims), out_(&out) {}

    [[nodiscard]] bool first_round() const { return round_ == 0; }

    /// When a touch of this collider could count in this round. It does not depend on what the round has found.
    [[nodiscard]] std::optional<BladeInterval> chance_for(const Collider& collider) const {
        BladeInterval chance{out_->path.start_time, out_->path.end_time};
        if (blocks(collider)) {
            return first_round() ? std::optional(chance) : std::nullopt;
        }
        const float interval = settings_->repeat_interval;
        if (!first_round()) {
            const std::size_t last = find(collider, repeat_for(collider) - 1);
            if (last == out_->events.size()) {
                return std::nullopt;
            }
            chance.from = out_->events[last].time + interval;
        } else if (const BladeVictim* victim = victim_for(collider)) {
            if (interval <= 0.0f) {
                return std::nullopt;
            }
            chance.from = maximum(chance.from, interval - victim->since);
        }
        return chance.from <= chance.to ? std::optional(chance) : std::nullopt;
    }

    /// The time that a touch of this collider has to beat: that of its owner's earliest in this round. It is
    /// negative when that one came at the very start and would win the tie.
    [[nodiscard]] float deadline_for(const Collider& collider) const {
        const std::size_t index = out_->events.empty() ? 0 : find(collider, repeat_for(collider));
        if (index == out_->events.size()) {
            return out_->path.end_time;
        }
        const BladeEvent& rival = out_->events[index];
        return rival.time <= out_->path.start_time && comes_before(rival.collider, collider) ? -1.0f : rival.time;
    }

    [[nodiscard]] bool fast_enough(const Collider& collider, const BladeEvent& event) const {
        return settings_->min_speed <= 0.0f || blocks(collider) ||
               length_squared(event.relative_velocity * 1e-6f) >= square(settings_->min_speed * 1e-6f);
    }

    /// Completes an event that has its time, geometry and capsule, and keeps it if it is its owner's earliest.
    void offer(const Collider& collider, BladeEvent& event) {
        event.kind = kind_for(collider);
        event.tag = out_->path.capsules[event.capsule].tag;
        event.collider = collider;
        event.collider.owner = owner_of(collider);
        event.attack = out_->path.attack;
        event.repeat = repeat_for(collider);
        const std::size_t rival = find(collider, event.repeat);
        if (rival == out_->events.size() || happens_before(event, out_->events[rival])) {
            out_->events.erase(rival);
            add_in_order(*out_, event);
        }
    }

    /// False once no owner could be hit again within the step.
    bool next_round() {
        bool again = false;
        for (const BladeEvent& event : out_->events) {
            again = again || (settings_->repeat_interval > 0.0f && event.kind == BladeEventKind::hit &&
                              event.time + settings_->repeat_interval <= out_->path.end_time &&
                              event.repeat == repeat_for(event.collider));
        }
        return again && ++round_ <= max_blade_events;
    }

private:
    [[nodiscard]] bool blocks(const Collider& collider) const {
        return (collider.layers & settings_->blocking_layers) != 0;
    }

    [[nodiscard]] BladeEventKind kind_for(const Collider& collider) const {
        return blocks(collider) ? BladeEventKind::blocked : BladeEventKind::hit;
    }

    [[nodiscard]] const BladeVictim* victim_for(const Collider& collider) const {
        if (victims_ == nullptr) {
            return nullptr;
        }
        const std::size_t index = index_of(*victims_, owner_of(collider));
        return index < victims_->size() ? &(*victims_)[index] : nullptr;
    }

    [[nodiscard]] std::uint32_t repeat_for(const Collider& collider) const {
        const BladeVictim* victim = victim_for(collider);
        return blocks(collider) ? 0 : round_ + (victim != nullptr ? victim->hits : 0);
    }

    /// The place of that owner's event of the same kind and repeat, or the number of events.
    [[nodiscard]] std::size_t find(const Collider& collider, std::uint32_t repeat) const {
        std::size_t index = 0;
        for (const BladeEvent& event : out_->events) {
            if (event.collider.owner == owner_of(collider) && event.kind == kind_for(collider) &&
                event.repeat == repeat) {
                break;
            }
            ++index;
        }
        return index;
    }

    const BladeSettings* settings_;
    const BladeVictims* victims_;
    BladeOutput* out_;
    std::uint32_t round_ = 0;
};

} // namespace whipcord::detail
