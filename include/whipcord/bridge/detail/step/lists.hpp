// The checks on a step's lists, and its list of events.
#pragma once

#include "../../input.hpp"
#include "../deck/frame.hpp"

#include <cstddef>

namespace whipcord::detail {

/// The output's events and the caller's room for more, as one sorted list. When it is full it drops whichever comes
/// last, so what it keeps does not depend on the order in which they happened.
class BridgeEventList {
public:
    BridgeEventList(BridgeOutput& output, Span<BridgeEvent> room) : output_(output), room_(room) {}

    void add(const BridgeEvent& event) {
        if (output_.events.full()) {
            const BridgeEvent last = before(event, output_.events.back()) ? output_.events.back() : event;
            add_more(last);
        }
        output_.events.insert_sorted(event, before);
    }

private:
    static bool before(const BridgeEvent& a, const BridgeEvent& b) {
        if (a.kind != b.kind) {
            return a.kind != BridgeEventKind::footstep && (b.kind == BridgeEventKind::footstep || a.kind < b.kind);
        }
        return a.rider != b.rider ? a.rider < b.rider : a.action < b.action;
    }

    void add_more(const BridgeEvent& event) {
        std::size_t index = output_.more_events.size();
        if (index < room_.size()) {
            output_.more_events = {room_.data(), index + 1};
        } else {
            ++output_.dropped_events;
        }
        for (; index > 0 && before(event, room_[index - 1]); --index) {
            put(index, room_[index - 1]);
        }
        put(index, event);
    }

    void put(std::size_t index, const BridgeEvent& event) const {
        if (index < room_.size()) {
            room_[index] = event;
        }
    }

    BridgeOutput& output_;
    Span<BridgeEvent> room_;
};

/// The first fault in one item of a list, under a name such as "loads[2].mass".
template <class Item>
WHIPCORD_COLD Error describe_bridge_item(const Space& space, const char* list, std::size_t index, const char* name,
                                         const Item& item) {
    Error error;
    auto keep_first = [&](const Field& field, const auto& value) {
        error = error ? error : describe_fault(space, field, value);
    };
    const Field whole{list};
    const Field element{"", {}, {}, {}, &whole, static_cast<int>(index)};
    const Field member{name, {}, {}, {}, &element};
    FieldWalker<decltype(keep_first)> walker(keep_first, *name != '\0' ? &member : &element);
    Item::fields(item, walker);
    return error;
}

WHIPCORD_COLD inline Error describe_bridge_memory(const char* name) {
    return {ErrorCode::wrong_size, name, "has a size but no memory"};
}

template <class Item> Error validate_bridge_memory(const char* name, Span<Item> items) {
    return !items.empty() && items.data() == nullptr ? describe_bridge_memory(name) : Error();
}

template <class Item> Error validate_bridge_list(const Space& space, const char* name, Span<const Item> items) {
    if (items.data() == nullptr) {
        return validate_bridge_memory(name, items);
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!all_fields_valid(space, items[i])) {
            return describe_bridge_item(space, name, i, "", items[i]);
        }
    }
    return {};
}

template <class Number>
WHIPCORD_COLD Error describe_bridge_numbers(const char* name, Span<const Number> numbers, float highest) {
    Error error = validate_bridge_memory(name, numbers);
    const Field list{name};
    for (std::size_t i = 0; i < numbers.size() && !error; ++i) {
        error = describe_fault(Space{}, {"", units::none, {0.0f, highest}, {}, &list, static_cast<int>(i)}, numbers[i]);
    }
    return error;
}

/// Checks a list of plain numbers, each from 0 to `highest`. Nearly every step leaves these lists empty.
template <class Number> Error validate_bridge_numbers(const char* name, Span<const Number> numbers, float highest) {
    return numbers.empty() ? Error() : describe_bridge_numbers(name, numbers, highest);
}

inline Error validate_bridge_loads(const Space& space, Span<const BridgeLoad> loads) {
    if (const Error error = validate_bridge_list(space, "loads", loads)) {
        return error;
    }
    for (std::size_t i = 0; i < loads.size(); ++i) {
        if (loads[i].rider != nullptr && !all_fields_valid(space, *loads[i].rider)) {
            return describe_bridge_item(space, "loads", i, "rider", *loads[i].rider);
        }
    }
    return {};
}

/// Checks all of a step's input that its `fields` does not list, but for the ends and the filter.
WHIPCORD_FLATTEN inline Error validate_bridge_input(const BridgeSettings& settings, const BridgeInput& input) {
    if (input.wind.speed > 0.0f && length_squared(input.wind.direction) <= min_length_squared) {
        return {ErrorCode::degenerate, "wind.direction", "must not be zero while the wind has a speed"};
    }
    if (const Error error = validate_bridge_loads(settings.space, input.loads)) {
        return error;
    }
    if (const Error error = validate_bridge_list(settings.space, "impulses", input.impulses)) {
        return error;
    }
    if (const Error error = validate_bridge_list(settings.space, "forces", input.forces)) {
        return error;
    }
    if (const Error error = validate_bridge_list(settings.space, "pulls", input.pulls)) {
        return error;
    }
    if (const Error error = validate_bridge_numbers("cuts", input.cuts, 1.0f)) {
        return error;
    }
    const auto last_plank = static_cast<float>(settings.plank_count - 1);
    if (const Error error = validate_bridge_numbers("knock_outs", input.knock_outs, last_plank)) {
        return error;
    }
    return validate_bridge_memory("more_events", input.more_events);
}

} // namespace whipcord::detail
