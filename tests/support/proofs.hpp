// The promises that every mechanic keeps, as checks on its scenario: `TEST_CASE("...") { prove<BladeScenario>(); }`.
#pragma once

#include "allocations.hpp"
#include "numbers.hpp"
#include "replay.hpp"
#include "scenario.hpp"
#include "test.hpp"

#include <cstdint>
#include <string>
#include <type_traits>

namespace support {

/// Puts NaN in each float of the state in turn.
template <class Mechanic> void check_corruption_is_refused(Mechanic& mechanic) {
    const NoTraps no_traps;
    const std::uint64_t before = hash_of(mechanic.state());
    auto corrupt = mechanic.state();
    for_each_number(corrupt, [&](auto& number) {
        using Number = std::remove_reference_t<decltype(number)>;
        if constexpr (std::is_floating_point_v<Number>) {
            const Number good = number;
            number = static_cast<Number>(not_a_number);
            CHECK(mechanic.restore(corrupt));
            number = good;
        }
    });
    CHECK(hash_of(mechanic.state()) == before);
}

/// One copy plays straight through. The other is saved and loaded before every tick, and sees a reversed host.
template <class Scenario> void check_replay(std::uint64_t seed) {
    Scenario straight(seed);
    Scenario restored(seed);
    Trial plain(Play::plain);
    Trial reversed(Play::reversed);
    for (int tick = 0; tick < Scenario::ticks; ++tick) {
        CAPTURE(tick);
        restored.mechanics([](auto& mechanic) { REQUIRE(save_and_load(mechanic)); });
        if (tick % (Scenario::ticks / 4) == 1) {
            restored.mechanics([](auto& mechanic) { check_corruption_is_refused(mechanic); });
        }
        straight.tick(plain);
        restored.tick(reversed);
        REQUIRE(std::string(plain.first_fault()) == ""); // NOLINT(readability-container-size-empty): prints the fault
        REQUIRE(plain.take_hash() == reversed.take_hash());
    }
}

template <class Scenario> void prove(std::uint64_t soak_steps = 20000) {
    check_replay<Scenario>(1);
    CHECK(recorded_run<Scenario>(1) != recorded_run<Scenario>(2));
    CHECK(allocations_in_run<Scenario>(Play::plain, 3) == 0);

    const NoTraps no_traps;
    CHECK(replay_mismatches_with_bad_input<Scenario>(4) == 0);
    const SoakResult result = soak<Scenario>(soak_steps);
    INFO(std::string(result.first_fault.c_str()));
    CHECK(result.faults == 0);
    CHECK(result.refusals > 0);
}

} // namespace support
