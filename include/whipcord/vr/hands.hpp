// Two hands that grab, carry, throw and strike.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/validate.hpp"
#include "detail/body/room.hpp"
#include "detail/hands/step.hpp"
#include "hands_settings.hpp"
#include "hands_state.hpp"
#include "hands_types.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrHandsSettings& /*settings*/, const VrHandsState& state) { return validate(state); }

class VrHands : public Mechanic<VrHands, VrHandsSettings, VrHandsState> {
public:
    Error shift_origin(const glm::vec3& offset) {
        Error error = detail::validate_offset(offset);
        error = error ? error : detail::validate_offset(state().carrier.pose.position - offset);
        own_state().carrier.pose.position -= error ? glm::vec3(0.0f) : offset;
        return error;
    }

    /// The next step takes what is held along with the hands, however they have jumped. A jump of the play space is
    /// noticed without this unless it is small; one of the poses inside it, as on recentring, is not.
    void notify_teleport() { own_state().carrier.teleported = true; }

    /// For a contact filter: whether the player and this body should pass through each other.
    [[nodiscard]] bool ignores(BodyId body) const { return state().ignores(body); }

    /// Call it before the physics step, with the play space where it is at that moment. It makes no cast, one overlap
    /// for each closing hand, and one for each shape of the player and each object that is not yet clear.
    [[nodiscard]] VrHandsOutput step(const CollisionQuery& world, VrHandsInput input, float dt) {
        input.poses = detail::vr::without_lost_poses(input.poses);
        Error error = validate_step(input, dt);
        error = error ? error : detail::vr::validate_reach_of_tracking(settings().space, input.poses);
        for (const VrHandle& handle : input.handles) {
            if (!error && (!is_usable(handle.grip) || handle.fit > VrHandleFit::right)) {
                error = {ErrorCode::out_of_range, "handles", "hold one with a broken grip pose or fit"};
            }
        }
        if (error) {
            return {error};
        }
        VrHandsState next = state();
        const VrHandsOutput output = detail::vr::HandsStep(world, settings(), next, input, dt).run();
        own_state() = output.error ? state() : next;
        return output;
    }
};

/// Each hand's reach, going from blue to red with its power, and a line to where it has hold of an object.
inline void draw(DebugDraw& sink, const VrHands& hands, const VrHandsOutput& output) {
    if (output.error) {
        return;
    }
    for (const VrSide side : vr_sides) {
        const VrHandOutput& hand = output.hands[side];
        const auto channel = [&](float calm, float strong) {
            return static_cast<std::uint8_t>(mix(calm, strong, hand.power));
        };
        const Colour colour{channel(98.0f, 255.0f), channel(182.0f, 107.0f), channel(255.0f, 97.0f)};
        draw(sink, Capsule{hand.grip.position, hand.grip.position, hands.settings().grab.reach}, colour);
        if (hand.held.body != BodyId::none) {
            sink.line(hand.grip.position, hand.attached.position, {255, 190, 84});
        }
    }
}

} // namespace whipcord
