// The checks on a step's lists, and its list of events.
#pragma once

#include "../../input.hpp"

#include <cstddef>

namespace whipcord::detail {

inline void add_bridge_event(BridgeOutput& output, const BridgeEvent& event) {
    const auto before = [](const BridgeEvent& a, const BridgeEvent& b) {
        if (a.kind != b.kind) {
            return a.kind < b.kind;
        }
        return a.rider != b.rider ? a.rider < b.rider : a.action < b.action;
    };
    output.dropped_events += output.events.insert_sorted(event, before) ? 0U : 1U;
}

/// The first fault in one item of a list, under a name such as "loads[2].mass".
template <class Item>
Error describe_bridge_item(const Space& space, const char* list, std::size_t index, const char* name,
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

template <class Item> Error validate_bridge_list(const Space& space, const char* name, Span<const Item> items) {
    if (!items.empty() && items.data() == nullptr) {
        return {ErrorCode::wrong_size, name, "has a size but no memory"};
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (validate_fields(space, items[i])) {
            return describe_bridge_item(space, name, i, "", items[i]);
        }
    }
    return {};
}

inline Error validate_bridge_input(const Space& space, const BridgeInput& input) {
    if (const Error error = validate_fields(space, input)) {
        return error;
    }
    if (input.wind.speed > 0.0f && length_squared(input.wind.direction) <= min_length_squared) {
        return {ErrorCode::degenerate, "wind.direction", "must not be zero while the wind has a speed"};
    }
    if (const Error error = validate_bridge_list(space, "loads", input.loads)) {
        return error;
    }
    for (std::size_t i = 0; i < input.loads.size(); ++i) {
        const Rider* rider = input.loads[i].rider;
        if (rider != nullptr && validate_fields(space, *rider)) {
            return describe_bridge_item(space, "loads", i, "rider", *rider);
        }
    }
    if (const Error error = validate_bridge_list(space, "impulses", input.impulses)) {
        return error;
    }
    return validate_bridge_list(space, "forces", input.forces);
}

} // namespace whipcord::detail
