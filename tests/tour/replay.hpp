// Rewinds a tour and replays it, for the tests and the figures.
#pragma once

#include "support/numbers.hpp"
#include "tour/play.hpp"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string_view>

namespace replay {

struct Count {
    std::size_t ticks = 0;
    std::size_t mismatches = 0;
};

/// Every bit of the state after a tick, and of what the tick gave the host.
inline std::uint64_t fingerprint(const tour::Snapshot& state, const tour::Tick& tick) {
    std::uint64_t hash = support::hash_of(state);
    hash = support::hash_of(tick.grapple.velocity_change, support::hash_of(tick.grapple.tension, hash));
    const auto add_keys = [&](const auto& events) {
        for (const auto& event : events) {
            const whipcord::EventKey key = event.key();
            hash = support::hash_of(key.action, support::hash_of(key.kind, hash));
            hash = support::hash_of(key.repeat, support::hash_of(key.target, hash));
        }
    };
    add_keys(tick.grapple.events);
    add_keys(tick.bridge.events);
    add_keys(tick.feet.events);
    add_keys(tick.blade.events);
    for (const whipcord::BladeEvent& event : tick.blade.events) {
        hash = support::hash_of(event, hash);
    }
    return hash;
}

inline std::uint64_t fingerprint(const tour::Game& game) { return fingerprint(game.snapshot(), game.last_tick()); }

/// Plays the tour. Then, in the same engine and from the end backwards, it restores every `stride`th tick and replays
/// `length` ticks from there. Last, it replays the whole tour from its first tick.
inline Count count_mismatches(std::string_view host, const common::FrameTimes& times, std::size_t stride,
                              std::size_t length) {
    tour::Game game(hosts::make_engine(host));
    std::deque<tour::Snapshot> before{game.snapshot()};
    std::deque<tour::Command> commands;
    std::deque<float> lengths;
    std::deque<std::uint64_t> after;
    tour::play(game, times, [&](const tour::Game& now, const tour::Autopilot&, const tour::Command& command, float dt) {
        before.push_back(now.snapshot());
        commands.push_back(command);
        lengths.push_back(dt);
        after.push_back(fingerprint(now));
    });

    Count count;
    const auto replay_from = [&](std::size_t first, std::size_t ticks) {
        const bool refused = static_cast<bool>(game.restore(before[first]));
        for (std::size_t tick = first; tick < first + ticks && tick < commands.size(); ++tick) {
            game.tick(commands[tick], lengths[tick]);
            ++count.ticks;
            count.mismatches += refused || fingerprint(game) != after[tick] ? 1U : 0U;
        }
    };
    for (std::size_t back = 1; back <= commands.size(); back += stride) {
        replay_from(commands.size() - back, length);
    }
    replay_from(0, commands.size());
    return count;
}

} // namespace replay
