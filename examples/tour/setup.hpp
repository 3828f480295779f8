// The command-line options that the tour and roam share.
#pragma once

#include "common/frame_times.hpp"
#include "common/requests.hpp"

#include <sstream>
#include <string>

namespace tour {

struct Setup {
    common::CharacterRequest character;
    std::string host = "builtin";
    float hz = 60.0f;
    bool uneven = false;
    int seed = 1;

    void add_to(common::Options& options) {
        character.add_to(options);
        options.choice("--host", host, {"builtin", "bullet", "jolt", "physx"}, "The physics engine");
        options.number("--hz", hz, 20.0f, 240.0f, "Ticks a second");
        options.flag("--uneven", uneven, "Steps of 5 to 50 ms with a hitch now and then, in place of --hz");
        options.number("--seed", seed, 0, 1000000, "Decides all that is random");
    }

    [[nodiscard]] common::FrameTimes frame_times() const {
        return uneven ? common::FrameTimes::uneven(static_cast<std::uint32_t>(seed)) : common::FrameTimes(1.0f / hz);
    }

    /// What to tell a user whose build lacks the host.
    [[nodiscard]] std::string no_such_host() const {
        return "this build has no " + host +
               (host == "physx" ? ": put your PhysX on CMAKE_PREFIX_PATH and build again"
                                : ": `examples/run` gets it when it is given --host " + host);
    }

    /// Such as "on jolt at 60 Hz".
    [[nodiscard]] std::string description() const {
        std::ostringstream rate;
        rate << " at " << hz << " Hz";
        return "on " + host + (uneven ? " in uneven steps" : rate.str());
    }
};

} // namespace tour
