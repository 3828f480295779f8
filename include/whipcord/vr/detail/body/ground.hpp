// Sets the stepping feet on the world's ground, through foot placement. Up is the play space's, so the floor of a
// rolling vehicle is level ground.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/error.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../ik/foot_placement.hpp"
#include "../../body_settings.hpp"
#include "room.hpp"

#include <cstdint>

namespace whipcord::detail::vr {

struct GroundUnderFoot {
    glm::vec3 fit{0.0f}; ///< As `VrFootState::ground`. Zero where there is no ground to stand on.
    Collider collider{};
};

/// Lives for one step, and keeps the first error.
class GroundFinder {
public:
    GroundFinder(const CollisionQuery& world, const VrBodySettings& settings, const Filter& filter, const Room& room)
        : world_(&world), filter_(&filter), room_(&room),
          enabled_(settings.ground.enabled), settings_{{room.direction_in_world(up()), settings.space.handedness,
                                                        settings.space.units_per_metre},
                                                       settings.proportions.ankle_height,
                                                       1.0f,
                                                       1.0f,
                                                       settings.ground.probe,
                                                       settings.ground.ankle} {}

    GroundUnderFoot under(const Pose& place) {
        if (!enabled_ || error_) {
            return {};
        }
        const Space& space = settings_.space;
        Pose ankle = room_->in_world(place);
        ankle.position += space.up * settings_.ankle_height;
        const FootPlacementOutput placed =
            place_foot(*world_, {ankle, *filter_, rotate(ankle.rotation, ahead())}, settings_);
        casts_ += placed.casts;
        error_ = placed.error;
        if (placed.ground != FootGround::walkable) {
            return {};
        }
        const glm::quat turned = room_->rotation_from_world(placed.ankle.rotation);
        const glm::vec3 tilt = rotation_vector(rotation_between(up(), rotate(turned, up())));
        const float rise = dot(placed.ankle.position - ankle.position, space.up) / space.units_per_metre;
        return {{tilt.x, rise, tilt.z}, placed.collider};
    }

    Error error() const { return error_; }
    [[nodiscard]] std::uint32_t casts() const { return casts_; }

private:
    const CollisionQuery* world_;
    const Filter* filter_;
    const Room* room_;
    bool enabled_;
    FootPlacementSettings settings_;
    Error error_;
    std::uint32_t casts_ = 0;
};

} // namespace whipcord::detail::vr
