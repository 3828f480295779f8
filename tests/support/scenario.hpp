// A scenario is a few seconds of scripted play that uses all of a mechanic. It is written once, and the proofs play it
// in many ways: for a hash, with rollback, on threads, counting allocations, and in a soak with bad input.
//
//     class GrappleScenario {                               // Copyable, with its world and player inside it.
//     public:
//         static constexpr const char* name = "grapple";
//         static constexpr int ticks = 600;
//         explicit GrappleScenario(std::uint64_t seed);
//         template <class Visitor> void mechanics(Visitor visit) { visit(hook_); } // Each that has `restore`.
//
//         void tick(support::Trial& trial) {                // Allocates nothing.
//             if (trial.sometimes(0.002f)) { /* Teleport, or remove a body. */ }
//             const auto out = trial.step(hook_, [&] {
//                 return hook_.step(trial.host(world_), trial.spoil(input), trial.time_step(1.0f / 60.0f));
//             });
//             trial.observe(out.velocity_change, out.tension);
//             trial.require(out.tension >= 0.0f, "the rope pushed");
//         }
//     };
//
// The script uses core's maths and `support::Random` alone, so that its bits are the same everywhere. It includes no
// doctest. It keeps its own player sane after legal but wild input, so that its next input is good again.
// A module's tests run the proofs with `support::prove<GrappleScenario>()`, from proofs.hpp.
#pragma once

#include "bad_values.hpp"
#include "hosts.hpp"
#include "numbers.hpp"
#include "random.hpp"

#include <whipcord/core/collision_query.hpp>
#include <whipcord/core/error.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace support {

enum class Play : std::uint8_t {
    plain,    ///< Good input.
    reversed, ///< Good input, with the host's overlaps in the opposite order.
    soak,     ///< Bad input, hitches, retuning and a broken host, now and then.
};

/// Stands between a scenario and its mechanic, and keeps the score.
class Trial {
public:
    explicit Trial(Play play, std::uint64_t seed = 0) : play_(play), random_(seed) {}

    /// In a soak, true with this probability. Otherwise never.
    bool sometimes(float probability) { return play_ == Play::soak && random_.chance(probability); }

    /// A number, a vector, a rotation or a struct that lists its fields, on its way into `step`.
    template <class T> T spoil(T value) {
        if (misbehaves()) {
            support::spoil(value, random_);
        }
        return value;
    }

    float time_step(float dt) {
        constexpr std::array legal{0.0f, 1e-42f, 1e-7f, 0.25f, 10.0f};
        return spoil(sometimes(0.01f) ? legal[random_.index(legal.size())] : dt);
    }

    /// Valid until the next call.
    const whipcord::CollisionQuery& host(const whipcord::CollisionQuery& world) {
        if (play_ == Play::reversed) {
            return reversed_.emplace(world);
        }
        return misbehaves() ? nonsense_.emplace(world, random_) : world;
    }

    /// Runs `call`, which returns an Error or an output with one. Only what passed through this trial may be refused.
    template <class Call> auto step(Call call) {
        const auto output = call();
        const whipcord::Error& error = error_of(output);
        if (error && !spoiled_) {
            fail(error.message().c_str());
        }
        observe_keys(output, 0);
        refusals_ += error ? 1U : 0U;
        spoiled_ = false;
        return output;
    }

    /// The same for a mechanic with state, which a refusal must leave as it was and `restore` must always accept.
    template <class Mechanic, class Call> auto step(Mechanic& mechanic, Call call) {
        if (sometimes(0.003f)) {
            retune(mechanic);
        }
        const auto before = mechanic.state();
        bool spoiled = false;
        const auto output = step([&] {
            const auto inner = call();
            spoiled = spoiled_;
            return inner;
        });
        if (error_of(output)) {
            require(hash_of(mechanic.state()) == hash_of(before), "a refused step changed the state");
        }
        if (play_ != Play::soak || spoiled || sometimes(0.1f)) {
            observe(mechanic.state());
            if (const whipcord::Error error = Mechanic(mechanic).restore(mechanic.state())) {
                fail(whipcord::Error::Message("restore refuses its own state: ")
                         .append(error.message().c_str())
                         .c_str());
            }
        }
        return output;
    }

    /// Adds outputs to the hash. All must be finite.
    template <class... Values> void observe(const Values&... values) {
        require((all_finite(values) && ...), "an output or the state is not finite");
        ((hash_ = hash_of(values, hash_)), ...);
    }

    void require(bool holds, const char* otherwise) {
        if (!holds) {
            fail(otherwise);
        }
    }

    /// Of everything observed since the last call.
    std::uint64_t take_hash() {
        const std::uint64_t taken = hash_;
        hash_ = 0;
        return taken;
    }

    [[nodiscard]] std::uint64_t faults() const { return faults_; }
    [[nodiscard]] std::uint64_t refusals() const { return refusals_; }
    [[nodiscard]] const char* first_fault() const { return first_fault_.c_str(); }

private:
    static const whipcord::Error& error_of(const whipcord::Error& error) { return error; }
    template <class Output> static const whipcord::Error& error_of(const Output& output) { return output.error; }

    template <class Output>
    auto observe_keys(const Output& output, int /*if it has events*/) -> decltype(void(output.events[0].key())) {
        for (const auto& event : output.events) {
            observe(event.key().kind, event.key().action, event.key().target, event.key().repeat);
        }
    }
    template <class Output> void observe_keys(const Output& /*output*/, long /*otherwise*/) {}

    bool misbehaves() {
        const bool now = sometimes(0.01f);
        spoiled_ = spoiled_ || now;
        return now;
    }

    template <class Mechanic> void retune(Mechanic& mechanic) {
        const std::uint64_t before = hash_of(mechanic.state(), hash_of(mechanic.settings()));
        if (mechanic.configure(retuned(mechanic.settings(), random_))) {
            require(hash_of(mechanic.state(), hash_of(mechanic.settings())) == before, "refused settings took effect");
        }
    }

    void fail(const char* what) { first_fault_ = faults_++ == 0 ? whipcord::Error::Message(what) : first_fault_; }

    Play play_;
    Random random_;
    std::optional<ReversedHost> reversed_;
    std::optional<NonsenseHost> nonsense_;
    bool spoiled_ = false;
    std::uint64_t hash_ = 0;
    std::uint64_t faults_ = 0;
    std::uint64_t refusals_ = 0;
    whipcord::Error::Message first_fault_;
};

/// One hash of a whole run with good input.
template <class Scenario> std::uint64_t recorded_run(std::uint64_t seed) {
    Scenario scenario(seed);
    Trial trial(Play::plain);
    for (int tick = 0; tick < Scenario::ticks; ++tick) {
        scenario.tick(trial);
    }
    return trial.take_hash();
}

struct SoakResult {
    std::uint64_t steps = 0;
    std::uint64_t refusals = 0;
    std::uint64_t faults = 0;
    whipcord::Text<288> first_fault; ///< With its seed and tick.
};

/// Plays whole runs, one for each seed from `first_seed` up, until it has made `steps` ticks.
template <class Scenario> SoakResult soak(std::uint64_t steps, std::uint64_t first_seed = 0) {
    SoakResult result;
    for (std::uint64_t seed = first_seed; result.steps < steps; ++seed) {
        Scenario scenario(seed);
        Trial trial(Play::soak, seed);
        for (int tick = 0; tick < Scenario::ticks; ++tick, ++result.steps) {
            scenario.tick(trial);
            if (trial.faults() > 0 && result.first_fault.empty()) {
                result.first_fault.append(Scenario::name).append(", seed ").append_number(static_cast<double>(seed));
                result.first_fault.append(", tick ").append_number(tick).append(": ").append(trial.first_fault());
            }
        }
        result.refusals += trial.refusals();
        result.faults += trial.faults();
    }
    return result;
}

} // namespace support
