// The engines and the sequences of steps that every rope must be right for.
#pragma once

#include "rope/scenes.hpp"
#include "support/random.hpp"
#include "support/test.hpp"

#include <string>
#include <vector>

namespace rope_scenes {

struct NamedClock {
    std::string name;
    Clock clock;
};

inline std::vector<NamedClock> clocks() {
    return {{"20 Hz", steady(20)},
            {"60 Hz", steady(60)},
            {"240 Hz", steady(240)},
            {"4 to 50 ms", [random = support::Random(7)]() mutable { return random.between(0.004f, 0.05f); }},
            {"8 and 33 ms", [n = 0]() mutable { return ++n % 2 == 0 ? 0.008f : 0.033f; }},
            {"hit-stops", [n = 0]() mutable { return (++n % 47 < 38 ? 1.0f : 0.01f) / 60.0f; }},
            {"hitches", [n = 0]() mutable { return ++n % 110 == 0 ? 0.25f : 1.0f / 60.0f; }}};
}

template <class Test> void with_each_clock(Test test) {
    for (const NamedClock& named : clocks()) {
        CAPTURE(named.name);
        test(named.clock);
    }
}

struct EngineMaker {
    std::string_view name;

    std::unique_ptr<hosts::Engine> operator()() const { return hosts::make_engine(name); }
};

/// The builtin engine turns no body and has no contacts between them, so it is left out.
template <class Test> void on_each_engine(Test test) {
    const support::NoTraps no_traps; // Jolt and Bullet set them off in ordinary use.
    for (const std::string_view name : hosts::engine_names()) {
        if (name != "builtin") {
            CAPTURE(std::string(name));
            test(EngineMaker{name});
        }
    }
}

} // namespace rope_scenes
