// Plays a scenario twice, once straight through and once saved and loaded before every tick.
#pragma once

#include "numbers.hpp"
#include "scenario.hpp"

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace support {

/// Goes through the field visitor into a fresh mechanic, as a saved game or a network packet would.
template <class Mechanic> bool save_and_load(Mechanic& mechanic) {
    const auto through_fields = [](const auto& saved) {
        std::vector<std::uint64_t> stream;
        for_each_number(saved, [&](const auto& number) { stream.push_back(bits_of(number)); });
        std::decay_t<decltype(saved)> loaded{};
        std::size_t next = 0;
        for_each_number(loaded, [&](auto& number) { std::memcpy(&number, &stream.at(next++), sizeof number); });
        return loaded;
    };
    Mechanic fresh;
    if (fresh.configure(through_fields(mechanic.settings())) || fresh.restore(through_fields(mechanic.state()))) {
        return false;
    }
    mechanic = fresh;
    return true;
}

/// Counts the ticks whose outputs, event keys or states differ, with the same bad input mixed into both runs.
template <class Scenario> int replay_mismatches_with_bad_input(std::uint64_t seed) {
    Scenario straight(seed);
    Scenario restored(seed);
    Trial first(Play::soak, seed);
    Trial second(Play::soak, seed);
    int mismatches = 0;
    for (int tick = 0; tick < Scenario::ticks; ++tick) {
        bool same = true;
        restored.mechanics([&](auto& mechanic) { same = save_and_load(mechanic) && same; });
        straight.tick(first);
        restored.tick(second);
        mismatches += first.take_hash() == second.take_hash() && same ? 0 : 1;
    }
    return mismatches;
}

} // namespace support
