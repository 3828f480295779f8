// One step of the hands, in order: follow the devices, meet the walls, grab, let go, climb, and drive what is held.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "climb.hpp"
#include "glide.hpp"
#include "grab_choice.hpp"
#include "hand_motion.hpp"
#include "held_objects.hpp"
#include "solid_player.hpp"
#include "stroke.hpp"
#include "walls.hpp"

#include <cstdint>

namespace whipcord::detail::vr {

class HandsStep {
public:
    HandsStep(const CollisionQuery& world, const VrHandsSettings& settings, VrHandsState& state,
              const VrHandsInput& input, float dt)
        : world_(world), settings_(settings), state_(state), input_(input), dt_(dt),
          motion_(settings, state, input, dt), walls_(world_, settings, state, input),
          objects_(world_, motion_, settings, state, input, out_, dt),
          climb_(world_, walls_, motion_, settings, state, out_, dt) {}

    VrHandsOutput run() {
        const bool paused = is_pause(dt_);
        before_ = {grasp(VrSide::left), grasp(VrSide::right)};
        if (!paused) {
            move_player();
        }
        motion_.estimate_velocities();
        out_.head = describe_head(settings_, state_, input_.poses.head, contacts_.head);
        climb_.find_holds();
        for (const VrSide side : vr_sides) {
            objects_.find(side, motion_.move(side).teleport);
        }
        if (!paused) {
            work();
        }
        for (const VrSide side : vr_sides) {
            describe(side);
        }
        out_.casts = world_.casts();
        return world_.failed() ? VrHandsOutput{world_.error()} : out_;
    }

private:
    struct Grasp {
        bool holding = false; ///< An object or a climbing hold.
        std::uint32_t grabs = 0;
    };

    [[nodiscard]] Grasp grasp(VrSide side) const {
        return {objects_.holds(side) || climb_.holds(side), state_.hands[side].grabs};
    }

    void move_player() {
        const Pose before = state_.carrier.pose;
        motion_.follow_devices();
        walls_.set_player(player_points(settings_, state_, input_.poses.head));
        solid_step_ = {before, state_.carrier.pose, dt_};
        contacts_ = meet_walls(world_, walls_, settings_, state_, solid_step_);
        for (const VrSide side : vr_sides) {
            motion_.stop_at_wall(side, contacts_.hands[side].normal);
        }
    }

    void work() {
        climb_.begin(input_.climb_layers);
        motion_.set_climb(climb_.carrying());
        // Grabs come first, so that an object passed within one step is not thrown.
        for (const VrSide side : vr_sides) {
            squeeze(side);
        }
        for (const VrSide side : vr_sides) {
            objects_.let_go_if_due(side);
        }
        climb_.finish();
        for (const VrSide side : vr_sides) {
            objects_.drive(side);
            build_power(side);
        }
        objects_.restore_collisions();
        for (const VrSide side : vr_sides) {
            glide(side);
        }
    }

    /// Where the hand is drawn, once any glide has ended.
    [[nodiscard]] Pose place(VrSide side) const {
        return objects_.holds(side) ? objects_.attached(side) : climb_.attached(side).value_or(motion_.grip(side));
    }

    [[nodiscard]] Pose drawn(VrSide side) const {
        const VrGlideState& glide = state_.hands[side].glide;
        const auto turned = [&] { return compose(rotation_from_vector(glide.turn), glide.goal.rotation); };
        return glide.ball.placed ? to_world(state_.carrier.pose, Pose{glide.ball.position, turned()}) : place(side);
    }

    void squeeze(VrSide side) {
        VrHandState& hand = state_.hands[side];
        const float amount = input_.hands[side].squeeze;
        if (hand.track.tracking == VrTracking::lost && hand.phase == VrHandPhase::open) {
            return; // It may be anywhere, so it takes nothing. It can still let go.
        }
        if (amount < settings_.grab.open_squeeze) {
            hand.phase = VrHandPhase::open;
        } else if (hand.phase == VrHandPhase::open && amount >= settings_.grab.close_squeeze) {
            hand.phase = VrHandPhase::catching;
            hand.catching_for = 0.0f;
        }
        if (hand.phase == VrHandPhase::catching) {
            hand.catching_for += motion_.real_dt();
            const bool settled = grasp(side).holding ||
                                 objects_.take(side, choose(side, input_.filter, GrabKind::object)) || try_climb(side);
            hand.phase = settled || hand.catching_for > settings_.grab.catching_time ? VrHandPhase::closed : hand.phase;
        }
    }

    VrHold choose(VrSide side, const Filter& filter, GrabKind kind) {
        const VrSolidState& solid = state_.hands[side].solid;
        if (!solid.placed) {
            return {};
        }
        const GrabReach reach{motion_.grip(side), to_world(state_.carrier.pose, solid.position)};
        const GrabChoice choice = choose_part(world_, walls_, settings_, filter, kind, reach);
        out_.crowded = out_.crowded || choice.crowded;
        return choice.hold;
    }

    bool try_climb(VrSide side) {
        Filter filter = input_.filter;
        filter.layers = input_.climb_layers;
        const VrHold hold = filter.layers != 0 ? choose(side, filter, GrabKind::climbing_hold) : VrHold{};
        return hold.collider.body != BodyId::none && !state_.ignores(hold.collider.body) && climb_.take(side, hold);
    }

    void build_power(VrSide side) {
        VrHandState& hand = state_.hands[side];
        const bool striking = hand.phase != VrHandPhase::open && !climb_.holds(side);
        const OutwardMove move =
            striking ? outward_move(motion_, state_, side, settings_.motion.history_time) : OutwardMove{};
        hand.stroke = advanced(hand.stroke, settings_.strike, move, motion_.real_dt());
    }

    void glide(VrSide side) {
        VrHandState& hand = state_.hands[side];
        if (motion_.has_jumped()) {
            hand.glide = {};
            return;
        }
        const bool displaced = before_[side].holding || contacts_.hands[side].freed;
        const bool took = hand.grabs != before_[side].grabs;
        const bool jumped = grasp(side).holding ? took && (displaced || hand.hold.on_handle) : displaced;
        const GlideCues cues{normalised(to_local(state_.carrier.pose, place(side))), motion_.move(side).move, jumped};
        HandGlide(world_, walls_, settings_, solid_step_, hand.glide).advance(cues, motion_.real_dt());
    }

    void describe(VrSide side) {
        const VrHandState& hand = state_.hands[side];
        VrHandOutput& out = out_.hands[side];
        out = {motion_.controller(side), motion_.velocity(side), hand.hold.collider, objects_.target(side), drawn(side),
               hand.stroke.power};
        out.climbing_on = state_.climb.grips[side].collider;
        if (settings_.solid.enabled && hand.solid.touched.body != BodyId::none) {
            out.contact = {hand.solid.touched, contacts_.hands[side].normal,
                           distance(motion_.grip(side).position, out.grip.position)};
        }
        if (settings_.solid.enabled && !grasp(side).holding) {
            out.curl = finger_curl(walls_, settings_.solid.hand_radius, out.attached);
        }
    }

    CheckedQuery world_;
    const VrHandsSettings& settings_;
    VrHandsState& state_;
    const VrHandsInput& input_;
    float dt_;
    VrHandsOutput out_{};
    HandMotion motion_;
    HandWalls walls_;
    HeldObjects objects_;
    ClimbStep climb_;
    SolidStep solid_step_{};
    WallContacts contacts_{};
    VrPair<Grasp> before_{}; ///< As the step began.
};

} // namespace whipcord::detail::vr
