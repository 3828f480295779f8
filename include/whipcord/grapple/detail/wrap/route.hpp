// One step of a bending rope, from the host's world to the pivot that the tension solve swings the player from.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/vector.hpp"
#include "../../input.hpp"
#include "../../path.hpp"
#include "../../state.hpp"
#include "../../wrap_types.hpp"
#include "bodies.hpp"
#include "carry.hpp"
#include "chain.hpp"
#include "mend.hpp"
#include "probe.hpp"
#include "slide.hpp"
#include "sweep.hpp"
#include "thresholds.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// Lives for one step.
class RopeRouter {
public:
    RopeRouter(WrapState& state, const WrapSettings& settings, const RopeEnds& ends, CheckedQuery& query)
        : state_(state), settings_(settings), ends_(ends), probe_(query, ends.filter, settings, ends.max_casts),
          chain_(state, probe_), anchor_(ends.anchor), anchor_velocity_(ends.anchor_velocity) {}

    RopeRouter(const RopeRouter&) = delete;
    RopeRouter& operator=(const RopeRouter&) = delete;
    ~RopeRouter() = default;

    RopeRoute follow() {
        if (!state_.laid) {
            chain_[chain_.last()].place(ends_.body);
        }
        const float player_travel = distance(chain_[chain_.last()].position, ends_.body);
        let_bodies_pass(state_, chain_);
        aim_rope_start(chain_, ends_, state_.laid);
        carry_rope(chain_, ends_.dt);
        const float length_before = whole_length();
        if (complete([&] { return mend_rope(chain_, ends_.dt); }) &&
            complete([&] { return sweep_rope(chain_, ends_.body); })) {
            tighten_rope(chain_, ends_.dt);
        }
        take_up(whole_length() - length_before, player_travel);
        chain_.store(state_);
        if (settings_.push_bodies) {
            route_.bend_inverse_mass = inverse_mass_of_bends(chain_);
        } else if (ends_.mass > 0.0f) {
            charge_bodies(state_, chain_, ends_, ends_.length + state_.give - whole_length());
        }
        state_.fouled = state_.fouled || !state_.passing.empty();
        describe();
        return route_;
    }

private:
    /// Runs a stage that cannot wait, pinning bends to make room for it. False when it could not finish.
    template <class Stage> bool complete(Stage stage) {
        for (RopeMove result = stage(); result != RopeMove::done; result = stage()) {
            route_.fault = result == RopeMove::out_of_bends ? RopeFault::out_of_bends : RopeFault::out_of_casts;
            route_.broken = settings_.overflow == WrapOverflow::break_rope;
            if (route_.broken || chain_.bends() == 0) {
                return false;
            }
            pin_oldest_bend();
            if (result != RopeMove::out_of_bends) {
                return false;
            }
        }
        return true;
    }

    void pin_oldest_bend() {
        const float length_before = whole_length();
        state_.pinned = true;
        chain_.erase(0);
        const RopeNode& bend = chain_[0];
        anchor_ = bend.position - bend.normal * rope_start_height(settings_);
        anchor_velocity_ = velocity_of(bend);
        const float pinned = pinned_length() + (length_before - whole_length());
        route_.pin = RopePin{bend.body, bend.part, anchor_, bend.normal, maximum(pinned, 0.0f)};
    }

    [[nodiscard]] float pinned_length() const { return route_.pin ? route_.pin->length : 0.0f; }

    [[nodiscard]] float whole_length() const {
        float total = pinned_length();
        glm::vec3 from = anchor_;
        for (std::size_t i = 1; i < chain_.last(); ++i) {
            total += distance(from, chain_[i].position);
            from = chain_[i].position;
        }
        return total + distance(from, ends_.body);
    }

    /// The last step swung the player from the last step's pivot, so a new bend finds the rope a little too short.
    /// Jerking the player in by that much would add energy. The rope gives instead, and takes the length back as bends
    /// slide or unwind, or by a small fraction of the player's own travel. A slack rope gives nothing.
    void take_up(float slip, float player_travel) {
        const bool bent = !state_.bends.empty() || state_.give > 0.0f || route_.pin || chain_.bends() > 0;
        const float length = whole_length();
        const float most =
            maximum(minimum(wrap_limits::most_give * (length - pinned_length()), length - ends_.length), 0.0f);
        const float give = state_.laid && bent ? clamped(state_.give + slip, 0.0f, most) : 0.0f;
        state_.give = storable(move_towards(give, 0.0f, wrap_limits::take_up_rate * player_travel));
        state_.ledger.bent = bent;
        state_.ledger.taken_up = storable(give - state_.give);
        state_.ledger.way = storable(state_.ledger.way - pinned_length());
    }

    glm::vec3 velocity_of(const RopeBend& bend) {
        const std::optional<BodyState> body = probe_.body(bend.body, bend.part);
        const float fastest = from_si(ends_.space, max_grapple_motion);
        const bool pulls = body && !lists(state_.passing, bend.body);
        return pulls ? limit_length(storable(velocity_at(*body, bend.position)), fastest) : glm::vec3(0.0f);
    }

    void describe() {
        route_.ledger = &state_.ledger;
        route_.give = state_.give;
        route_.player_radius = settings_.player_radius;
        route_.casts_left = probe_.casts_left();
        route_.pivot = anchor_;
        route_.pivot_velocity = anchor_velocity_;
        route_.wrapped_length = -state_.give;
        float growth = 0.0f;
        for (const RopeBend& bend : state_.bends) {
            const glm::vec3 span = bend.position - route_.pivot;
            const glm::vec3 velocity = velocity_of(bend);
            growth += dot(velocity - route_.pivot_velocity, normalise(span));
            route_.wrapped_length += length(span);
            route_.pivot = bend.position;
            route_.pivot_velocity = velocity;
        }
        if (state_.pinned && distance(anchor_, ends_.body) < settings_.radius) {
            // Coiling can use up the whole rope, and that is no fault in the input, as standing on the anchor would be.
            route_.wrapped_length = maximum(route_.wrapped_length, settings_.radius - distance(anchor_, ends_.body));
        }
        // To the player, rope drawn in over the pivot is the pivot moving away.
        route_.pivot_velocity -= normalise(ends_.body - route_.pivot) * growth;
        route_.anchor_pull = state_.bends.empty() ? glm::vec3(0.0f) : normalise(state_.bends[0].position - anchor_);
    }

    WrapState& state_;
    const WrapSettings& settings_;
    const RopeEnds& ends_;
    RopeProbe probe_;
    RopeChain chain_;
    glm::vec3 anchor_;
    glm::vec3 anchor_velocity_;
    RopeRoute route_{};
};

} // namespace whipcord::detail
