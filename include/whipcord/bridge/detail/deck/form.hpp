// The shape of a bridge at one moment, whether it is whole or cut, and wherever its ends are.
#pragma once

#include "../../../core/detail/closest.hpp"
#include "../../../core/mechanic.hpp"
#include "../../colliders.hpp"
#include "frame.hpp"
#include "slack.hpp"

#include <cmath>
#include <cstddef>

namespace whipcord::detail {

/// Whether a bridge is whole and between the ends in its settings. Such a bridge has faster code of its own.
inline bool is_bridge_in_place(const BridgeState& state) { return !state.ends.moved && state.damage.joints.empty(); }

/// Whether a link joins this joint to the next, rather than a cut or nothing.
inline bool is_bridge_link(const BridgeDamage& damage, std::size_t joint) {
    return joint + 1 < damage.joints.size() &&
           damage.joints[joint].planks_before != damage.joints[joint + 1].planks_before;
}

/// A cross-section of the bridge. Its material is at `middle + right across + up height`, from the form's origin.
struct BridgeSlice {
    glm::vec3 middle{0.0f};
    glm::vec3 right{0.0f};
    glm::vec3 up{0.0f}; ///< The way to the rails, whose hangers stay upright however steep the deck is.
};

/// A point on a cut bridge's link.
struct BridgeLinkPoint {
    std::size_t joint = 0; ///< Where the link starts.
    float fraction = 0.0f; ///< Of the way to the next joint.
};

class BridgeForm {
public:
    /// A `share` that is not a number counts as 1.
    BridgeForm(const BridgeSettings& settings, const BridgeFrame& rest, const BridgeState& state, float share)
        : settings_(settings), rest_(rest), state_(state), share_(is_finite(share) ? saturate(share) : 1.0f),
          frame_(is_cut() ? rest : bridge_frame_at(settings, rest, state.ends, share_)),
          modes_(bridge_displacement(settings, state, share_)) {
        if (is_cut()) {
            frame_.origin = world_joint(0);
            frame_.axes.right = normalise(state.damage.right);
        }
    }

    [[nodiscard]] bool is_cut() const { return !state_.damage.joints.empty(); }
    [[nodiscard]] const glm::vec3& origin() const { return frame_.origin; }

    [[nodiscard]] BridgePlace locate(const glm::vec3& point) const {
        if (!is_cut()) {
            return bridge_spot(settings_, frame_, modes_, point).place;
        }
        const BridgeLinkPoint on = nearest_link(point);
        const BridgeAxes axes = link_axes(on.joint);
        const glm::vec3 local = axes.local(point - origin() - link_middle(on));
        const float along = along_of(on);
        const float height = local.y - local.z * frame_.tilt(section_at(along));
        // A point past the end of a link is that much further from the deck.
        const float away = std::sqrt(square(height) + square(local.x));
        return {along, local.z, height < 0.0f ? -away : away};
    }

    /// Where a place is, from the origin. On a cut bridge, heights are along the deck's normal.
    [[nodiscard]] glm::vec3 offset_of(const BridgePlace& place) const {
        if (!is_cut()) {
            return frame_.axes.world(frame_.rest_point(place) + frame_.offset(section_at(place.along), place));
        }
        const BridgeLinkPoint on = link_at(place.along);
        const BridgeSlice cut = slice(on);
        return cut.middle + cut.right * place.across + link_axes(on.joint).up * place.height;
    }

    /// How far a place has moved since `before`.
    [[nodiscard]] glm::vec3 move_since(const BridgeForm& before, const BridgePlace& place) const {
        return (origin() - before.origin()) + (offset_of(place) - before.offset_of(place));
    }

    [[nodiscard]] BridgeSample sample(const BridgePlace& place) const {
        BridgeSample sample = is_cut() ? sample_link(place) : sample_modes(place);
        if (!is_bridge_in_place(state_)) {
            const glm::vec3 offset = offset_of(place);
            sample.position = origin() + offset;
            sample.displacement = (origin() - rest_.origin) + (offset - rest_.axes.world(rest_.rest_point(place)));
        }
        return sample;
    }

    /// A slice of a whole bridge.
    [[nodiscard]] BridgeSlice slice(float along) const {
        const BridgeSection section = section_at(along);
        const glm::vec3 middle = frame_.rest_point({along}) + frame_.offset(section, {along});
        return {frame_.axes.world(middle), frame_.axes.right + frame_.axes.up * frame_.tilt(section),
                frame_.axes.up + frame_.axes.right * frame_.lean(section)};
    }

    /// A slice of a cut bridge. The roll and lateral modes die away on it, and only tilt its planks and rails.
    [[nodiscard]] BridgeSlice slice(const BridgeLinkPoint& on) const {
        const BridgeSection section = section_at(along_of(on));
        const BridgeAxes axes = link_axes(on.joint);
        return {link_middle(on), axes.right + axes.up * frame_.tilt(section),
                frame_.axes.up + axes.right * frame_.lean(section)};
    }

    /// The pose of a box, from the origin.
    [[nodiscard]] Pose box(std::size_t index) const {
        const std::size_t plank = index % settings_.plank_count;
        const std::size_t row = index / settings_.plank_count;
        const float from = bridge_knot_along(settings_, plank);
        const float to = bridge_knot_along(settings_, plank + 1);
        const std::size_t link = is_cut() ? link_at(0.5f * (from + to)).joint : 0;
        const BridgeSlice back = is_cut() ? slice(on_link(link, from)) : slice(from);
        const BridgeSlice front = is_cut() ? slice(on_link(link, to)) : slice(to);
        const BridgeAxes level =
            is_cut() ? link_axes(link) : axes_along(project_on_plane(front.middle - back.middle, frame_.axes.right));
        const glm::vec3 right = mix(back.right, front.right, 0.5f);
        const glm::vec3 normal =
            settings_.collider_roll == ColliderRoll::tilted
                ? normalise_or(cross(right, level.along) * handedness_sign(settings_.space), level.up)
                : level.up;
        const float across = (row == 1 ? -0.5f : 0.5f) * (settings_.width + settings_.rail_thickness);
        const glm::vec3 centre = row == 0 ? normal * (-0.5f * settings_.plank_thickness)
                                          : right * across + (back.up + front.up) * (0.25f * settings_.rail_height);
        return {mix(back.middle, front.middle, 0.5f) + centre,
                rotation_from_axes(level.along, normal, cross(level.along, normal))};
    }

    /// The link of a cut bridge that holds a place. At a cut, it is the one on the side of the end.
    [[nodiscard]] BridgeLinkPoint link_at(float along) const {
        const std::uint32_t plank = bridge_plank_at(settings_, along);
        std::size_t joint = 0;
        while (state_.damage.joints[joint + 1].planks_before <= plank) {
            ++joint;
        }
        return on_link(joint, along);
    }

    [[nodiscard]] BridgeLinkPoint nearest_link(const glm::vec3& point) const {
        BridgeLinkPoint nearest;
        float least = -1.0f;
        const glm::vec3 offset = point - origin();
        for (std::size_t joint = 0; joint < state_.damage.joints.size(); ++joint) {
            if (is_bridge_link(state_.damage, joint)) {
                const BridgeLinkPoint on{joint, closest_share(joint_offset(joint), joint_offset(joint + 1), offset)};
                const float squared = length_squared(offset - link_middle(on));
                nearest = least < 0.0f || squared < least ? on : nearest;
                least = least < 0.0f ? squared : minimum(least, squared);
            }
        }
        return nearest;
    }

    [[nodiscard]] float along_of(const BridgeLinkPoint& on) const {
        return mix(joint_along(on.joint), joint_along(on.joint + 1), on.fraction);
    }

private:
    [[nodiscard]] BridgeSection section_at(float along) const {
        return bridge_section(settings_, modes_, bridge_station(along).value);
    }

    [[nodiscard]] glm::vec3 world_joint(std::size_t index) const {
        const BridgeJoint& joint = state_.damage.joints[index];
        return share_ < 1.0f ? mix(joint.previous, joint.particle.position, share_) : joint.particle.position;
    }

    [[nodiscard]] glm::vec3 joint_offset(std::size_t index) const { return world_joint(index) - origin(); }

    [[nodiscard]] float joint_along(std::size_t index) const {
        return bridge_knot_along(settings_, state_.damage.joints[index].planks_before);
    }

    [[nodiscard]] BridgeLinkPoint on_link(std::size_t joint, float along) const {
        return {joint, saturate((along - joint_along(joint)) / (joint_along(joint + 1) - joint_along(joint)))};
    }

    [[nodiscard]] glm::vec3 link_middle(const BridgeLinkPoint& on) const {
        return mix(joint_offset(on.joint), joint_offset(on.joint + 1), on.fraction);
    }

    /// The axes of an untilted plank that runs this way: along it, out of its top, and to its right.
    [[nodiscard]] BridgeAxes axes_along(const glm::vec3& direction) const {
        const glm::vec3 along = normalise_or(direction, frame_.axes.along);
        const glm::vec3 normal = cross(frame_.axes.right, along);
        // A plank that runs within a milliradian of the bridge's own right may face any way.
        const glm::vec3 up = length_squared(normal) > 1e-6f ? normalise(normal) : any_perpendicular(along);
        return {along, up * handedness_sign(settings_.space), cross(along, up)};
    }

    [[nodiscard]] BridgeAxes link_axes(std::size_t joint) const {
        return axes_along(joint_offset(joint + 1) - joint_offset(joint));
    }

    [[nodiscard]] BridgeSample sample_modes(const BridgePlace& place) const {
        const SlopedBridgeStation station = bridge_station(place.along);
        const BridgeSection section = bridge_section(settings_, modes_, station.value);
        const BridgeSection slope = bridge_section_slope(settings_, modes_, station);
        const BridgeSection speed = bridge_section(settings_, state_.velocity, station.value);
        const glm::vec3 offset = frame_.offset(section, place);
        // The deck's own normal, under the place.
        const BridgePlace below{place.along, clamped(place.across, -frame_.half_width, frame_.half_width), 0.0f};
        const float cross_slope = frame_.tilt(section);
        const glm::vec3 gradient = frame_.offset(slope, below) * (1.0f / frame_.span);
        const float along_slope =
            frame_.rest_slope(frame_.fraction_at(place.along)) + gradient.y - cross_slope * gradient.z;
        return {frame_.origin + frame_.axes.world(frame_.rest_point(place) + offset),
                frame_.axes.world(offset),
                frame_.axes.world(frame_.offset(speed, place)) + velocity_from_ends(place),
                frame_.axes.world(normalise(glm::vec3(-along_slope, 1.0f, -cross_slope))),
                along_slope,
                cross_slope};
    }

    /// The ends move at one velocity for the whole of a step.
    [[nodiscard]] glm::vec3 velocity_from_ends(const BridgePlace& place) const {
        if (!state_.ends.moved || is_pause(state_.last_dt)) {
            return glm::vec3(0.0f);
        }
        const BridgeFrame before = bridge_frame_at(settings_, rest_, state_.ends, 0.0f);
        const BridgeFrame after = bridge_frame_at(settings_, rest_, state_.ends, 1.0f);
        const glm::vec3 bend = after.axes.world(after.rest_point(place)) - before.axes.world(before.rest_point(place));
        return state_.ends.velocity.start + bend / state_.last_dt;
    }

    [[nodiscard]] BridgeSample sample_link(const BridgePlace& place) const {
        const BridgeLinkPoint on = link_at(place.along);
        const glm::vec3 forwards = link_axes(on.joint).along;
        const glm::vec3 right = slice(on).right;
        const auto slope = [&](const glm::vec3& direction) {
            constexpr float shortest_run = 1e-3f; // A hanging deck is vertical, and its slope must still be finite.
            return dot(direction, frame_.axes.up) /
                   maximum(length(project_on_plane(direction, frame_.axes.up)), shortest_run);
        };
        BridgeSample sample;
        sample.velocity = mix(state_.damage.joints[on.joint].particle.velocity,
                              state_.damage.joints[on.joint + 1].particle.velocity, on.fraction);
        sample.normal = normalise(cross(right, forwards)) * handedness_sign(settings_.space);
        sample.slope = slope(forwards);
        sample.cross_slope = slope(right);
        return sample;
    }

    const BridgeSettings& settings_;
    const BridgeFrame& rest_;
    const BridgeState& state_;
    float share_;
    BridgeFrame frame_;
    PerBridgeMode<float> modes_;
};

/// A box of any bridge, with the velocities that take it from its pose before the last step to its pose now.
inline BridgeCollider bridge_box(const BridgeSettings& settings, const BridgeFrame& rest, const BridgeState& state,
                                 std::size_t index, float share) {
    const BridgeForm before(settings, rest, state, 0.0f);
    const BridgeForm now(settings, rest, state, 1.0f);
    const Pose from = before.box(index);
    const Pose to = now.box(index);
    const float rate = is_pause(state.last_dt) ? 0.0f : 1.0f / state.last_dt;
    BridgeCollider box{{now.origin() + to.position, to.rotation},
                       ((now.origin() - before.origin()) + (to.position - from.position)) * rate,
                       rotation_vector_between(from.rotation, to.rotation) * rate};
    if (is_finite(share) && share < 1.0f) {
        const BridgeForm then(settings, rest, state, share);
        box.pose = then.box(index);
        box.pose.position += then.origin();
    }
    return box;
}

} // namespace whipcord::detail
