// The bridge's figures that need no physics engine.
#include "bridge/measures.hpp"
#include "bridge/set_pieces.hpp"
#include "figure.hpp"
#include "support/random.hpp"

#include <whipcord/bridge.hpp>

#include <cstring>
#include <vector>

namespace {

using namespace whipcord;

figures::Result rate_error() {
    return figures::measured(bridge_measures::footstep_rate_error(), "worst of 11 steps from 1/240 s to 2 s, over 6 s");
}

figures::Result local_sag() {
    return figures::measured(bridge_measures::local_sag_share(8),
                             figures::format("two modes give %.2f", bridge_measures::local_sag_share(2)));
}

figures::Result rider_drift() {
    bridge_measures::Drift worst;
    for (const float rate : {20.0f, 60.0f, 240.0f}) {
        const bridge_measures::Drift drift = bridge_measures::idle_drift(1.0f / rate);
        if (drift.sway < 0.1f) {
            return figures::skipped("the gusts swayed the deck less than 0.1 m");
        }
        worst = drift.across_deck >= worst.across_deck ? drift : worst;
    }
    return figures::measured(
        static_cast<double>(worst.across_deck),
        figures::format("worst of 20, 60 and 240 Hz, in %.2f m of sway", static_cast<double>(worst.sway)));
}

figures::Result loaded_frequency_error() {
    support::Random random(1);
    std::array<double, 3> worst{};
    for (int count = 1; count <= 8; ++count) {
        std::array<std::vector<float>, 3> people;
        for (int i = 0; i < count; ++i) {
            people[0].push_back(static_cast<float>(i + 1) / static_cast<float>(count + 1));
            people[1].push_back(0.3f + 0.03f * static_cast<float>(i));
            people[2].push_back(random.between(0.1f, 0.9f));
        }
        for (std::size_t i = 0; i < people.size(); ++i) {
            worst[i] = std::fmax(worst[i], bridge_measures::loaded_frequency_error(people[i]));
        }
    }
    return figures::measured(
        *std::max_element(worst.begin(), worst.end()),
        figures::format("spread out %.4f, in a queue %.4f, at random %.4f", worst[0], worst[1], worst[2]));
}

figures::Result hang_wobble() {
    using bridge_measures::Coupling;
    std::array<double, 2> worst{};
    for (const Coupling coupling : bridge_measures::all_couplings) {
        double& most = worst[coupling == Coupling::pulls ? 0 : 1];
        for (const float mass : {80.0f, 160.0f}) {
            for (const std::size_t plank : {12U, 6U, 2U}) {
                for (std::uint64_t seed = 0; seed <= 3; ++seed) {
                    const bridge_measures::Steps steps =
                        seed > 0 ? bridge_measures::uneven_steps(seed) : bridge_measures::even_steps(1.0f / 30.0f);
                    const bridge_measures::Hang hang = bridge_measures::hang(mass, plank, steps, coupling);
                    most = std::fmax(most, static_cast<double>(hang.wobble));
                }
            }
        }
    }
    return figures::measured(std::fmax(worst[0], worst[1]),
                             figures::format("%.5f through pulls, %.5f through forces", worst[0], worst[1]));
}

figures::Result fall_period_error() {
    const double slow = bridge_measures::fall_period_error(1.0f / 30.0f);
    const double fast = bridge_measures::fall_period_error(1.0f / 144.0f);
    return figures::measured(std::fmax(slow, fast), figures::format("%.4f at 30 Hz, %.4f at 144 Hz", slow, fast));
}

figures::Result deform_vs_memcpy() {
    constexpr std::size_t count = 50000;
    Bridge bridge;
    std::vector<float> rest(3 * count);
    std::vector<float> output(3 * count);
    const StridedSpan<float> positions(rest.data(), count, 3 * sizeof(float));
    support::Random random(1);
    for (std::size_t i = 0; i < count; ++i) {
        const BridgePlace place{random.between(0.0f, 1.0f), random.between(-0.8f, 0.8f), random.between(0.0f, 1.0f)};
        positions.write(i, bridge.sample(place).position);
    }
    BridgeMesh mesh;
    const BridgeMeshTarget target{{output.data(), count, 3 * sizeof(float)}};
    bridge.step({{}, bridge_measures::gusts(1.0f)}, 1.0f);
    if (mesh.bind(bridge, {positions}) || mesh.deform(bridge, target).written != count) {
        return figures::skipped("the mesh was refused");
    }
    const auto deform = [&] {
        benchmark::DoNotOptimize(mesh.deform(bridge, target).written);
        benchmark::ClobberMemory();
    };
    const auto copy = [&] {
        benchmark::DoNotOptimize(std::memcpy(output.data(), rest.data(), rest.size() * sizeof(float)));
        benchmark::ClobberMemory();
    };
    const std::vector<double> times =
        figures::race({{deform, figures::evict_l2_cache}, {copy, figures::evict_l2_cache}});
    return figures::measured(times[0] / times[1],
                             figures::format("%.1f us over %.1f us", 1e6 * times[0], 1e6 * times[1]));
}

} // namespace

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"bridge.rate_error", rate_error},
                            {"bridge.local_sag", local_sag},
                            {"bridge.rider_drift", rider_drift},
                            {"bridge.loaded_frequency_error", loaded_frequency_error},
                            {"bridge.hang_wobble", hang_wobble},
                            {"bridge.fall_period_error", fall_period_error},
                            {"bridge.deform_vs_memcpy", deform_vs_memcpy}});
}
