// Finds the ends of a bridge on the bodies that carry them.
#pragma once

#include "../../core/detail/checked_query.hpp"
#include "../../core/validate.hpp"
#include "../ends.hpp"

#include <optional>

namespace whipcord {
namespace detail {

/// Writes where a mount will be after `dt`. `name` is the argument's, for an error.
inline Error follow_bridge_mount(CheckedQuery& query, const BridgeMount& mount, const char* name, float dt,
                                 glm::vec3& point) {
    const Field whole{name};
    if (const Error error = describe_fault(Space{}, {"point", {}, {}, {}, &whole}, mount.point)) {
        return error;
    }
    point = mount.point;
    if (mount.body == BodyId::none) {
        return {};
    }
    const std::optional<BodyState> body = query.body(mount.body, mount.part);
    if (!body) {
        return query.failed() ? query.error() : Error(ErrorCode::not_found, name, "is on a body that is gone");
    }
    const glm::vec3 arm = (body->pose.position - body->centre_of_mass) + rotate(body->pose.rotation, mount.point);
    point =
        body->centre_of_mass + (body->velocity * dt + rotate(rotation_from_vector(body->angular_velocity * dt), arm));
    return is_usable(point) ? Error() : Error(ErrorCode::out_of_range, name, "is on a body that leaves the world");
}

} // namespace detail

WHIPCORD_INLINE FoundBridgeEnds find_ends(const CollisionQuery& world, const BridgeMount& start, const BridgeMount& end,
                                          float dt) {
    detail::CheckedQuery query(world);
    BridgeEnds ends;
    Error error = detail::validate_time_step(dt);
    error = error ? error : detail::follow_bridge_mount(query, start, "start", dt, ends.start);
    error = error ? error : detail::follow_bridge_mount(query, end, "end", dt, ends.end);
    return {error, error ? BridgeEnds{} : ends};
}

} // namespace whipcord
