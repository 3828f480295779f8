// The world as `predict_swing` imagines it.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/rotation.hpp"
#include "../../output.hpp"
#include "../../state.hpp"

#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// The host's world, in which the anchor's body coasts on and feels the rope. For a rope that bends, every body is at
/// rest instead, because casts find them where they are now.
class ForecastWorld final : public CollisionQuery {
public:
    enum class Bodies : std::uint8_t { coast, rest };

    ForecastWorld(const CollisionQuery& host, Bodies bodies) : host_(&host), bodies_(bodies) {}

    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        return host_->cast(cast, filter);
    }

    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        host_->overlap(capsule, filter, visit);
    }

    [[nodiscard]] std::optional<BodyState> body(BodyId body, PartId part) const override {
        if (moved_ && body == anchor_.body && part == anchor_.part) {
            return moved_;
        }
        std::optional<BodyState> state = host_->body(body, part);
        if (state && bodies_ == Bodies::rest) {
            BodyState still{state->pose, state->centre_of_mass};
            still.teleport_count = state->teleport_count;
            return still;
        }
        return state;
    }

    void advance(const GrappleState& grapple, const GrappleReaction& reaction, float dt) {
        if (bodies_ == Bodies::rest || !on_rope(grapple.phase) || grapple.anchor.body == BodyId::none) {
            return;
        }
        moved_ = body(grapple.anchor.body, grapple.anchor.part);
        anchor_ = grapple.anchor;
        if (moved_) {
            BodyState& state = *moved_;
            state.velocity += reaction.impulse * state.inverse_mass;
            state.angular_velocity += spin_from(state, cross(reaction.point - state.centre_of_mass, reaction.impulse));
            const glm::quat turn = rotation_from_vector(state.angular_velocity * dt);
            const glm::vec3 lever = rotate(turn, state.pose.position - state.centre_of_mass);
            state.centre_of_mass += state.velocity * dt;
            state.pose = {state.centre_of_mass + lever, normalise(compose(turn, state.pose.rotation))};
        }
    }

private:
    const CollisionQuery* host_;
    Bodies bodies_;
    GrappleAnchor anchor_{};
    std::optional<BodyState> moved_;
};

} // namespace whipcord::detail
