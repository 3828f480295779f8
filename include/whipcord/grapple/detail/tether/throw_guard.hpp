// Keeps a rope from throwing a light body that the world holds, or the load that hangs from it.
//
// The ropes push such a body far harder than a free one could bear, and count on the world to push back. Where the hold
// gives way, or the host's contacts fail for a step, the body flies off. The ropes also take it for a heavy one, so a
// slight move of its own would jerk the load. Both would make energy from nothing. So the body's motion counts only as
// far as something explains it, and the rest is taken out of the body again. Motion that then returns has a cause, such
// as a lift under the body, and counts from then on.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../state.hpp"
#include "../../tie_state.hpp"
#include "body_motion.hpp"

namespace whipcord::detail {

/// In m/s^2. Any host's contacts can carry a body that is pulled with less than this.
inline constexpr float harmless_pull = 50.0f;

/// What the last step has done to a body.
struct BodyThrow {
    Spatial motion{};   ///< The part of its velocity that nothing explains.
    float speed = 0.0f; ///< The size of that.
    float power = 0.0f; ///< For each kilogram: how hard the world has been seen to drive it against the ropes.
};

/// `velocity` is the body's now, and `memory` is as the last step left it.
inline BodyThrow find_throw(const BodyInertia& inertia, const RopeBodyState& memory, const Spatial& velocity,
                            float metre) {
    constexpr float plausible_acceleration = 20.0f; // In m/s^2.
    constexpr float plausible_jump = 0.05f;         // In m/s.
    constexpr float blamed_time = 0.1f;             // In s. The ropes take back no more than they push in about this.
    constexpr float returned_worth = 10.0f;         // A world that gives back some energy has this many times more.
    const float span = maximum(memory.last_span, min_time_step);
    // In a hit-stop, a host that pushes a body out of the floor gives it a great speed in step after step.
    const float trust = smooth_step(0.001f, 0.004f, memory.last_dt);
    const Spatial expected{memory.velocity, memory.spin};
    const Spatial before{memory.last_velocity, memory.last_spin};
    const Spatial gained = velocity - inertia.part_within(velocity, expected); // To be stopped needs no explaining.
    const Spatial returned = inertia.part_within(gained, (before - expected) * trust);
    const float excess = inertia.size_of(gained - returned);

    const float reaction = inertia.size_of({memory.outside, memory.outside_spin}) * (1.0f - memory.response);
    const float least = harmless_pull * metre * (1.0f - trust); // Outside a hit-stop, a slack rope is blameless.
    const float whole_pull = maximum(maximum(reaction, memory.proven), least) / memory.share;
    const float blamed = maximum(whole_pull - harmless_pull * metre, 0.0f) * (blamed_time + span);
    BodyThrow found;
    found.speed = clamped(excess - (plausible_acceleration * span + plausible_jump * trust) * metre, 0.0f, blamed);
    found.motion = (gained - returned) * (found.speed / maximum(excess, 1e-6f));

    const Spatial pull = inertia.momentum_of({memory.pulled, memory.pulled_spin});
    const float steady = -maximum(power_of(pull, velocity - found.motion), power_of(pull, before));
    found.power = maximum(steady, 0.0f) / memory.share + returned_worth * square(inertia.size_of(returned)) / span;
    return found;
}

/// The work that a body does on its ropes in a step, with the mass that it only seems to have. All is for one kilogram.
class BorrowedWork {
public:
    /// Enters a sub-step. `unfelt` is the change of velocity that the ropes would have given a free body, and did not.
    void add(const BodyInertia& inertia, const Spatial& unfelt, const Spatial& velocity) {
        work_ = storable(work_ - power_of(inertia.momentum_of(unfelt), velocity));
        unfelt_ = unfelt_ + unfelt;
    }

    /// The fraction of the work that the world can be trusted to supply within `time`. `pull` is the last step's.
    [[nodiscard]] float covered(const BodyThrow& last, float pull, float time, float metre) const {
        constexpr float fastest_growth = 3.0f; // Of the power, in one step.
        constexpr float harmless_speed = 0.3f; // In m/s.
        constexpr float tolerance = 1.5f;
        const float power = fastest_growth * last.power + harmless_speed * metre * (pull + harmless_pull * metre);
        return work_ > tolerance * power * time ? power * time / work_ : 1.0f;
    }

    /// The part of a body's velocity that does the work.
    [[nodiscard]] Spatial part_of(const BodyInertia& inertia, const Spatial& velocity) const {
        const Spatial away = unfelt_ * (-inertia.size_of(velocity) / maximum(inertia.size_of(unfelt_), 1e-6f));
        return inertia.part_within(velocity, away);
    }

private:
    float work_ = 0.0f;
    Spatial unfelt_{};
};

} // namespace whipcord::detail
