// One step of a bridge, from input that is known to be valid.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../deck/form.hpp"
#include "../fall/fall.hpp"
#include "../modes/motion.hpp"
#include "../modes/pulls.hpp"
#include "breaking.hpp"
#include "lists.hpp"
#include "moving_ends.hpp"
#include "riders.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord::detail {

/// How far, in local axes, the last step moved a spot of a bridge in place.
inline glm::vec3 bridge_spot_move(const BridgeSettings& settings, const BridgeFrame& rest, const BridgeState& state,
                                  const BridgeSpot& spot) {
    const BridgeSection now = bridge_section(settings, state.displacement, spot.station);
    const BridgeSection& then = spot.section;
    return rest.offset({now.lift - then.lift, now.sway - then.sway, now.roll - then.roll}, spot.place);
}

/// How far the last step moved whatever stood at `point` before it, or zero if that was not on the deck.
inline glm::vec3 bridge_carry(const BridgeSettings& settings, const BridgeFrame& rest, const BridgeState& state,
                              const glm::vec3& point) {
    if (is_bridge_in_place(state)) {
        const BridgeSpot spot = bridge_spot(settings, rest, state.previous, point);
        return is_on_bridge_deck(settings, state.damage, spot.place)
                   ? rest.axes.world(bridge_spot_move(settings, rest, state, spot))
                   : glm::vec3(0.0f);
    }
    const BridgeForm before(settings, rest, state, 0.0f);
    const BridgePlace place = before.locate(point);
    return is_on_bridge_deck(settings, state.damage, place)
               ? BridgeForm(settings, rest, state, 1.0f).move_since(before, place)
               : glm::vec3(0.0f);
}

class BridgeStepper {
public:
    /// `dt` is 0 in a pause.
    BridgeStepper(const BridgeSettings& settings, const BridgeFrame& rest, BridgeState& state, BridgeStepCache& cache,
                  const BridgeInput& input, float dt, BridgeOutput& output)
        : settings_(settings), rest_(rest), state_(state), input_(input), dt_(dt), output_(output),
          events_(output, input.more_events), motion_(settings, state, cache) {}

    /// `world` may be null.
    void step(const CollisionQuery* world) {
        if (state_.damage.joints.empty() && input_.cuts.empty()) {
            if (may_lose_planks()) {
                breaker().lose_planks(input_, dt_);
            }
            if (state_.ends.moved) {
                step_whole(bridge_frame_at(settings_, rest_, state_.ends, 1.0f));
            } else {
                step_whole(rest_);
            }
        } else {
            step_cut(world);
        }
        if (output_.error) {
            return;
        }
        state_.time = minimum(state_.time + static_cast<double>(dt_), static_cast<double>(max_magnitude));
        for (std::size_t i = 0; i < input_.loads.size(); ++i) {
            if (input_.loads[i].rider != nullptr) {
                carry(*input_.loads[i].rider, i);
            }
        }
    }

private:
    [[nodiscard]] BridgeBreaker breaker() { return {settings_, rest_, state_, events_}; }

    WHIPCORD_FLATTEN void carry(Rider& rider, std::size_t load) const {
        if (dt_ <= 0.0f) {
            rider.carry = glm::vec3(0.0f);
        } else if (load < spots_.size() && is_bridge_in_place(state_)) {
            const BridgeSpot& spot = spots_[load];
            const glm::vec3 move = rider.on_deck ? bridge_spot_move(settings_, rest_, state_, spot) : glm::vec3(0.0f);
            carry_rider(rider, rest_.axes.world(move), spot.local + move, state_.time, dt_);
        } else {
            const glm::vec3& position = input_.loads[load].position;
            const glm::vec3 move = bridge_carry(settings_, rest_, state_, position);
            carry_rider(rider, move, rest_.local(position) + rest_.axes.local(move), state_.time, dt_);
        }
    }

    [[nodiscard]] bool may_lose_planks() const {
        return settings_.breaking.plank_strength > 0.0f || !input_.knock_outs.empty();
    }

    /// Makes the present the past, and moves the ends. The bridge wakes if they move or if it is `forced`, and this
    /// returns whether either is so.
    bool begin(bool forced) {
        state_.previous = state_.displacement;
        state_.last_dt = dt_;
        if (input_.ends || state_.ends.moved) {
            forced = move_bridge_ends(settings_, rest_, state_, input_.ends, dt_) || forced;
        }
        if (forced) {
            wake();
        }
        return forced;
    }

    void wake() {
        state_.damage.still_time = 0.0f;
        if (state_.asleep) {
            state_.asleep = false;
            events_.add({BridgeEventKind::woke, ++state_.wakes});
        }
    }

    void sleep() {
        state_.asleep = true;
        events_.add({BridgeEventKind::slept, state_.wakes});
    }

    /// `frame` is the one before the step.
    void step_whole(const BridgeFrame& frame) {
        BridgePushes pushes;
        pushes.wind = input_.wind.speed > 0.0f || input_.wind.gust > 0.0f
                          ? bridge_wind_push(settings_, frame, input_.wind)
                          : 0.0f;
        const bool pushed = !(input_.loads.empty() && input_.impulses.empty()) && gather(frame, pushes);
        const bool pulled =
            BridgePulls::needed(state_, input_) && add_bridge_pulls(settings_, frame, state_, input_, dt_, pushes);
        const bool forced = begin(pushed || pulled || (dt_ > 0.0f && pushes.wind != 0.0f));
        if (!state_.asleep) {
            add_steady_bridge_wind(pushes.forces, settings_, pushes.wind);
            if (settings_.load_inertia > 0.0f && output_.loads_on_deck > 0) {
                step_with_inertia(frame, pushes);
            } else {
                motion_.step(pushes, dt_);
            }
            if (!forced && dt_ > 0.0f && motion_.settle()) {
                sleep();
            }
        }
        bear(pushes.forces.vertical[0]);
    }

    /// Adds up what the loads and impulses do to each mode. Returns whether that is anything.
    bool gather(const BridgeFrame& frame, BridgePushes& pushes) {
        BridgeForceSum forces(settings_, frame);
        BridgeForceSum impulses(settings_, frame);
        for (const BridgeLoad& load : input_.loads) {
            add_load(frame, load, forces, impulses);
        }
        for (const BridgeImpulse& blow : input_.impulses) {
            const BridgeSpot spot = bridge_spot(settings_, frame, state_.displacement, blow.point);
            impulses.add(spot.station, spot.place, frame.axes.local(blow.impulse));
        }
        forces.write(pushes.forces);
        pushes.any_impulse = !impulses.empty();
        if (pushes.any_impulse) {
            impulses.write(pushes.impulses);
        }
        return !impulses.empty() || (dt_ > 0.0f && !forces.empty());
    }

    WHIPCORD_FLATTEN void add_load(const BridgeFrame& frame, const BridgeLoad& load, BridgeForceSum& forces,
                                   BridgeForceSum& impulses) {
        const BridgeSpot spot = bridge_spot(settings_, frame, state_.displacement, load.position);
        spots_.push_back(spot);
        const bool on_deck = is_on_bridge_deck(settings_, state_.damage, spot.place);
        if (on_deck) {
            ++output_.loads_on_deck;
            forces.add(spot.station, spot.place, {0.0f, -load.mass * settings_.gravity, 0.0f});
        }
        if (load.rider == nullptr || dt_ <= 0.0f) {
            return;
        }
        const float walked = track(load, on_deck);
        if (take_footstep(*load.rider, settings_.footsteps, load.footfall, walked) != Footfall::none) {
            events_.add(add_bridge_footstep(impulses, settings_, frame, load, spot));
        }
    }

    /// Returns how far the load's rider has walked.
    float track(const BridgeLoad& load, bool on_deck) {
        load.rider->on_deck = on_deck;
        return track_rider(*load.rider, settings_, rest_, state_.time, rest_.local(load.position));
    }

    void step_with_inertia(const BridgeFrame& frame, const BridgePushes& pushes) {
        BridgeLoadMass added;
        for (const BridgeLoad& load : input_.loads) {
            const BridgeSpot spot = bridge_spot(settings_, frame, state_.displacement, load.position);
            if (is_on_bridge_deck(settings_, state_.damage, spot.place)) {
                const float mass = settings_.load_inertia * load.mass;
                added.bending.add(spot.station, maximum(settings_.vertical.size(), settings_.lateral.size()), mass);
                added.roll.add(spot.station, 1, mass * square(spot.place.across * frame.per_half_width));
            }
        }
        motion_.step(pushes, added, dt_);
    }

    /// Finds the ropes' tension, and snaps them if it is too much. `force` is that on the first vertical mode.
    void bear(float force) {
        float load = 0.0f;
        if (!settings_.vertical.empty() && !state_.asleep) {
            const BridgeMode mode = stiffened(settings_.vertical[0], force);
            load = mode.travel > 0.0f ? -bridge_stiffness(mode) * state_.displacement.vertical[0] : -force;
        }
        output_.tension = state_.ends.moved
                              ? bridge_tension(settings_, bridge_frame_at(settings_, rest_, state_.ends, 1.0f), load)
                              : bridge_tension(settings_, rest_, load);
        const float strength = settings_.breaking.rope_strength;
        if (strength > 0.0f && output_.tension > strength && dt_ > 0.0f) {
            wake();
            breaker().cut({&settings_.breaking.weak_point, 1}, BridgeEventKind::snapped);
        }
    }

    /// Only this path asks the world, so only it must be able to go back.
    void step_cut(const CollisionQuery* world) {
        const BridgeState saved = state_;
        breaker().lose_planks(input_, dt_);
        if (!input_.cuts.empty()) {
            output_.dropped_cuts = breaker().cut(input_.cuts, BridgeEventKind::cut);
        }
        BridgeFall fall(settings_, rest_, state_, events_);
        const bool was_cut = state_.damage.joints.size() != saved.damage.joints.size();
        const bool pushed = fall.gather(input_, dt_, output_);
        for (BridgeJoint& joint : state_.damage.joints) {
            joint.previous = joint.particle.position;
        }
        std::optional<CheckedQuery> checked;
        CheckedQuery* const query = world != nullptr ? &checked.emplace(*world) : nullptr;
        const auto disturbed = [&] {
            return query != nullptr && dt_ > 0.0f && fall.is_disturbed(*query, input_.filter, dt_);
        };
        const bool forced = begin(pushed || was_cut || (state_.asleep && disturbed()));
        if (!state_.asleep) {
            fall.step(query, input_, dt_);
            motion_.step(BridgePushes(), dt_);
            if (dt_ > 0.0f && motion_.settle() && !forced && fall.settle(dt_) && !disturbed()) {
                fall.stop();
                sleep();
            }
        }
        if (checked && checked->failed()) {
            detail::assign_large(state_, saved);
            output_ = {checked->error()};
            return;
        }
        output_.tension = fall.tension();
        const BridgeForm before(settings_, rest_, state_, 0.0f);
        for (const BridgeLoad& load : input_.loads) {
            if (load.rider != nullptr && dt_ > 0.0f) {
                track(load, is_on_bridge_deck(settings_, state_.damage, before.locate(load.position)));
            }
        }
    }

    const BridgeSettings& settings_;
    const BridgeFrame& rest_; ///< The frame between the ends in the settings.
    BridgeState& state_;
    const BridgeInput& input_;
    float dt_;
    BridgeOutput& output_;
    BridgeEventList events_;
    BridgeMotion motion_;
    LazyVector<BridgeSpot, 16> spots_; ///< Where the first loads stood before the step, kept for their carry.
};

} // namespace whipcord::detail
