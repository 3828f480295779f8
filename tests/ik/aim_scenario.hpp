// A head that follows a target which wanders and jumps all round it, and a chain that chases one, fed back.
#pragma once

#include "chain_cases.hpp"

#include <support/scenario.hpp>

#include <cstdint>

namespace scenarios {

class AimScenario {
public:
    static constexpr const char* name = "aim";
    static constexpr int ticks = 400;

    explicit AimScenario(std::uint64_t seed) : random_(seed), input_(chain_cases::any_aim(random_, 1 + seed % 5)) {}

    template <class Visitor> void mechanics(Visitor visit) { visit(aim_); }

    void tick(support::Trial& trial) {
        input_.target = random_.chance(0.02f) ? random_.in_cube(3.0f) : input_.target + random_.in_cube(0.1f);
        input_.weight = random_.chance(0.01f) ? random_.between(0.0f, 1.0f) : input_.weight;
        if (trial.sometimes(0.002f)) {
            aim_.reset();
        }
        const whipcord::AimOutput out = trial.step(aim_, [&] {
            const whipcord::AimInput input = trial.spoil(input_);
            return aim_.step(input, trial.time_step(1.0f / 60.0f));
        });
        trial.observe(out.origin, out.direction, out.yaw, out.pitch, out.miss);
        for (const glm::quat& correction : out.corrections) {
            trial.observe(correction);
            trial.require(whipcord::is_unit(correction), "a correction is not a rotation");
        }
    }

private:
    support::Random random_;
    whipcord::AimInput input_;
    whipcord::Aim aim_;
};

class IkChainScenario {
public:
    static constexpr const char* name = "ik_chain";
    static constexpr int ticks = 100;

    explicit IkChainScenario(std::uint64_t seed) : random_(seed) {
        for (std::uint64_t i = 0; i <= seed % 6; ++i) {
            const glm::vec3 axis = random_.direction();
            const whipcord::JointLimit limit =
                i % 2 == 0 ? whipcord::JointLimit::cone(1.2f, 0.3f) : whipcord::JointLimit::hinge(axis, -0.5f, 2.0f);
            input_.bones.push_back(
                {{0.0f, 0.3f, 0.0f}, whipcord::identity_rotation(), whipcord::identity_rotation(), limit});
        }
    }

    template <class Visitor> void mechanics(Visitor /*visit*/) {}

    void tick(support::Trial& trial) {
        input_.target = whipcord::limit_length(input_.target + random_.in_cube(0.1f), 2.0f);
        const whipcord::IkChainOutput out = trial.step([&] {
            const whipcord::IkChainInput input = trial.spoil(input_);
            return whipcord::solve_chain(input, trial.spoil(whipcord::IkChainSettings{1.0f, 1e-3f, 8, 1}));
        });
        trial.observe(out.miss, out.reached);
        for (std::size_t i = 0; i < whipcord::minimum(out.rotations.size(), input_.bones.size()); ++i) {
            trial.observe(out.rotations[i], out.ends[i]);
            trial.require(whipcord::is_unit(out.rotations[i]), "a bone's rotation is not a rotation");
            input_.bones[i].rotation = whipcord::normalise(out.rotations[i]);
        }
    }

private:
    support::Random random_;
    whipcord::IkChainInput input_;
};

} // namespace scenarios
