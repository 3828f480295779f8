// A bridge's box as a dynamic body.
#pragma once

#include "../query.hpp"
#include "deck/boxes.hpp"

#include <cstddef>
#include <optional>

namespace whipcord {

WHIPCORD_INLINE std::optional<std::size_t> BridgeQuery::box_of(BodyId body) const {
    for (std::size_t i = 0; boxes_.data() != nullptr && body != BodyId::none && i < boxes_.size(); ++i) {
        if (boxes_[i] == body) {
            return i;
        }
    }
    return std::nullopt;
}

WHIPCORD_INLINE std::optional<BodyState> BridgeQuery::box_state(std::size_t index) const {
    if (!bridge_->has_collider(index)) {
        return std::nullopt;
    }
    const BridgeSettings& settings = bridge_->settings();
    const BridgeCollider box = bridge_->collider(index);
    BridgePlace place = detail::bridge_box_centre(settings, index / settings.plank_count, 1.0f);
    place.along = 0.5f * detail::bridge_knot_along(settings, 2 * (index % settings.plank_count) + 1);
    // An engine's velocity is the one that made its last move, and so is the box's. Ropes expect that on uneven steps.
    BodyState state{box.pose, box.pose.position, box.velocity, box.angular_velocity};
    // A body has one inverse mass for all directions. Too large a one only makes a rope gentler, so take the largest.
    const glm::vec3 across = rotate(box.pose.rotation, {0.0f, 0.0f, 1.0f});
    state.inverse_mass = maximum(bridge_->inverse_mass(place, settings.space.up), bridge_->inverse_mass(place, across));
    const float give = bridge_->state().hanging.give;
    state.inverse_mass *= give;
    if (settings.collider_roll == ColliderRoll::tilted && !bridge_->is_cut()) {
        const glm::vec3 axis = rotate(box.pose.rotation, {1.0f, 0.0f, 0.0f});
        const float shape = detail::bridge_station(place.along).value.first;
        const glm::vec3 turn = axis * (give * square(shape / (0.5f * settings.width)) / settings.roll.mass);
        state.inverse_inertia = glm::mat3(turn * axis.x, turn * axis.y, turn * axis.z);
    }
    return state;
}

} // namespace whipcord
