// Measures a creature for `Feet`, from its rest pose and its skinned vertices. Everything here is in model space.
#pragma once

#include "../../../core/rig_finder.hpp"
#include "../../../core/validate.hpp"
#include "../../feet_binding.hpp"

#include <cmath>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

namespace whipcord {
namespace detail {

/// The box around some points, along a forward direction (x), up (y) and across (z).
class RestBox {
public:
    RestBox(const glm::vec3& forward, const glm::vec3& up) : forward_(forward), up_(up), across_(cross(forward, up)) {}

    void add(const glm::vec3& point) {
        const glm::vec3 at = coordinates(point);
        for (glm::length_t i = 0; i < 3; ++i) {
            low[i] = minimum(low[i], at[i]);
            high[i] = maximum(high[i], at[i]);
        }
    }

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] glm::vec3 coordinates(const glm::vec3& p) const {
        return {dot(p, forward_), dot(p, up_), dot(p, across_)};
    }

    /// A point on the box's middle plane.
    [[nodiscard]] glm::vec3 point(float along, float height) const {
        return forward_ * along + up_ * height + across_ * (0.5f * (low.z + high.z));
    }

    glm::vec3 low{max_magnitude};
    glm::vec3 high{-max_magnitude};

private:
    glm::vec3 forward_;
    glm::vec3 up_;
    glm::vec3 across_;
};

class FeetMeasurer {
public:
    FeetMeasurer(const SkeletonView& skeleton, const RigJoints& rig, const SkinView& skin)
        : skeleton_(skeleton), rig_(rig), vertices_(skeleton.parents.size()) {
        for (std::size_t vertex = 0; vertex < skin.positions.size(); ++vertex) {
            std::size_t most = vertex * skin.influences;
            for (std::size_t entry = most; entry < (vertex + 1) * skin.influences; ++entry) {
                most = skin.weights[entry] > skin.weights[most] ? entry : most;
            }
            if (skin.weights[most] > 0.0f) {
                vertices_[static_cast<std::size_t>(skin.joints[most])].push_back(skin.positions.read(vertex));
            }
        }
    }

    [[nodiscard]] float leg_length(const LegJoints& leg) const {
        const glm::vec3 hock = position(leg.hock != no_joint ? leg.hock : leg.knee);
        return distance(position(leg.hip), position(leg.knee)) + distance(position(leg.knee), hock) +
               distance(hock, position(leg.ankle));
    }

    [[nodiscard]] BoundLeg measure_leg(const LegJoints& joints) const {
        BoundLeg leg{joints};
        const RestBox box = foot_box(joints);
        // A toe joint counts if it is low and lies over the front of the sole.
        const glm::vec3 ball = joints.toe != no_joint ? box.coordinates(position(joints.toe)) : box.high;
        // If the last joint carries the heel as well, it is a hoof.
        bool hoof = false;
        const float rearmost = box.low.x + 0.25f * (box.high.x - box.low.x);
        each_vertex(joints.toe, no_joint,
                    [&](const glm::vec3& vertex) { hoof = hoof || box.coordinates(vertex).x < rearmost; });
        leg.sole_joint = hoof ? joints.toe : joints.ankle;
        const bool jointed = !hoof && ball.x > 0.5f * (box.low.x + box.high.x) && ball.x < box.high.x;
        const JointFrame carrier = frame(leg.sole_joint);
        leg.heel = frame_to_local(carrier, box.point(box.low.x, box.low.y));
        leg.toe = frame_to_local(carrier, box.point(jointed ? ball.x : box.high.x, box.low.y));
        leg.joints.toe = jointed ? joints.toe : no_joint;
        leg.tip = jointed ? frame_to_local(frame(joints.toe), box.point(box.high.x, box.low.y)) : glm::vec3(0.0f);
        leg.width = box.high.z - box.low.z;
        leg.shin_radius = shin_radius(joints);
        leg.bend_hint = bend_hint(joints);
        return leg;
    }

    /// How far apart the feet stand, over how high the hips are, up to 1.
    [[nodiscard]] float width_over_height() const {
        RestBox box(rig_.forward, rig_.up);
        for (const LegJoints& leg : rig_.legs) {
            box.add(position(leg.hip));
            box.add(position(leg.ankle));
        }
        const glm::vec3 size = box.high - box.low;
        return size.z < size.y ? size.z / size.y : 1.0f;
    }

    /// Spheres along the underside of each thick part of the body, the lowest first.
    [[nodiscard]] FixedVector<BoundBelly, max_belly_spheres> measure_belly() const {
        constexpr float thin = 0.4f; // Of the thickest part: a tail, an ear or a fang does not carry the body.
        std::vector<RestBox> boxes(vertices_.size(), RestBox(rig_.forward, rig_.up));
        const auto radius_of = [](const RestBox& box) {
            return box.empty() ? 0.0f : 0.5f * minimum(box.high.y - box.low.y, box.high.z - box.low.z);
        };
        float thickest = 0.0f;
        for (std::size_t joint = 0; joint < boxes.size(); ++joint) {
            if (is_body(static_cast<int>(joint))) {
                for (const glm::vec3& vertex : vertices_[joint]) {
                    boxes[joint].add(vertex);
                }
            }
            thickest = maximum(thickest, radius_of(boxes[joint]));
        }
        const auto lower = [&](const BoundBelly& a, const BoundBelly& b) {
            return boxes[static_cast<std::size_t>(a.joint)].low.y < boxes[static_cast<std::size_t>(b.joint)].low.y;
        };
        FixedVector<BoundBelly, max_belly_spheres> belly;
        for (int joint = 0; joint < static_cast<int>(boxes.size()); ++joint) {
            const RestBox& box = boxes[static_cast<std::size_t>(joint)];
            const float radius = radius_of(box);
            const auto add = [&](float along) {
                const glm::vec3 centre = frame_to_local(frame(joint), box.point(along, box.low.y + radius));
                belly.insert_sorted({joint, centre, radius}, lower);
            };
            if (radius > thin * thickest && box.high.x - box.low.x > 2.5f * radius) {
                add(box.low.x + radius);
                add(box.high.x - radius);
            } else if (radius > thin * thickest) {
                add(0.5f * (box.low.x + box.high.x));
            }
        }
        return belly;
    }

private:
    [[nodiscard]] JointFrame frame(int joint) const { return joint_frame(skeleton_, skeleton_.rest, joint); }
    [[nodiscard]] glm::vec3 position(int joint) const { return frame(joint).position; }

    [[nodiscard]] bool is_body(int joint) const {
        bool in_leg = false;
        for (const LegJoints& leg : rig_.legs) {
            in_leg = in_leg || descends_from(skeleton_, joint, leg.hip) || descends_from(skeleton_, joint, leg.ankle);
        }
        return !in_leg && descends_from(skeleton_, joint, rig_.pelvis);
    }

    /// Calls `visit` with each vertex that follows `top` or a joint below it, but not `stop` or a joint below that.
    template <class Visit> void each_vertex(int top, int stop, Visit visit) const {
        for (int joint = 0; joint < static_cast<int>(vertices_.size()); ++joint) {
            if (descends_from(skeleton_, joint, top) && !descends_from(skeleton_, joint, stop)) {
                for (const glm::vec3& vertex : vertices_[static_cast<std::size_t>(joint)]) {
                    visit(vertex);
                }
            }
        }
    }

    /// The box of the foot. Its bottom is the sole.
    [[nodiscard]] RestBox foot_box(const LegJoints& leg) const {
        constexpr float shortest_foot = 0.05f; // Of the leg: a toe that is nearer than this gives no heading.
        constexpr float shoe_height = 0.2f;    // Of the leg: what is higher, such as a boot's cuff, is not the sole.
        const float size = leg_length(leg);
        const glm::vec3 ankle = position(leg.ankle);
        const glm::vec3 ball = leg.toe != no_joint ? position(leg.toe) : ankle;
        const glm::vec3 reach = project_on_plane(ball - ankle, rig_.up);
        RestBox box(length(reach) > shortest_foot * size ? normalise(reach) : rig_.forward, rig_.up);
        float lowest = max_magnitude;
        each_vertex(leg.ankle, no_joint,
                    [&](const glm::vec3& vertex) { lowest = minimum(lowest, dot(vertex, rig_.up)); });
        each_vertex(leg.ankle, no_joint, [&](const glm::vec3& vertex) {
            if (dot(vertex, rig_.up) < lowest + shoe_height * size) {
                box.add(vertex);
            }
        });
        if (box.empty()) {
            // The model's floor is at zero if the joints stand just above that. The proportions are a person's.
            const float joints = minimum(dot(ankle, rig_.up), dot(ball, rig_.up));
            const float floor = joints > 0.0f && joints < 2.0f * shoe_height * size ? 0.0f : joints;
            const glm::vec3 under = project_on_plane(ankle, rig_.up) + rig_.up * floor;
            const bool bare = leg.toe == no_joint && rig_.legs.size() == 2;
            const glm::vec3 foot = bare ? rig_.forward * (0.15f * size) : reach;
            box.add(under - foot * 0.4f);
            box.add(under + foot * 1.4f);
        }
        return box;
    }

    /// The mean distance of the shin's vertices from its bone.
    [[nodiscard]] float shin_radius(const LegJoints& leg) const {
        const int end = leg.hock != no_joint ? leg.hock : leg.ankle;
        const glm::vec3 knee = position(leg.knee);
        const glm::vec3 bone = normalise(position(end) - knee);
        float sum = 0.0f;
        float count = 0.0f;
        each_vertex(leg.knee, end, [&](const glm::vec3& vertex) {
            sum += length(project_on_plane(vertex - knee, bone));
            count += 1.0f;
        });
        return sum / maximum(count, 1.0f);
    }

    /// A knee that is bent at rest shows its way. A straight one faces forward on two legs, and is left to the
    /// animation on more.
    [[nodiscard]] glm::vec3 bend_hint(const LegJoints& leg) const {
        constexpr float clear_bend = 0.08f; // Of the leg: the knee's distance from the line, at about 18 degrees.
        const JointFrame hip = frame(leg.hip);
        const glm::vec3 line = normalise(position(leg.hock != no_joint ? leg.hock : leg.ankle) - hip.position);
        const glm::vec3 out = project_on_plane(position(leg.knee) - hip.position, line);
        const glm::vec3 usual = rig_.legs.size() == 2 ? rig_.forward * leg_length(leg) : glm::vec3(0.0f);
        const glm::vec3 hint = length(out) > clear_bend * leg_length(leg) ? out : usual;
        return frame_to_local(hip, hip.position + hint);
    }

    const SkeletonView& skeleton_;
    const RigJoints& rig_;
    std::vector<std::vector<glm::vec3>> vertices_; ///< Those that each joint moves the most.
};

/// Lists a joint after its ancestors, unless it is there. Returns false if there is no room.
inline bool list_joint(const SkeletonView& skeleton, int joint, FeetBinding& binding) {
    const auto listed = [&](int at) {
        bool found = at == no_joint;
        for (const BoundJoint& bound : binding.joints) {
            found = found || bound.joint == at;
        }
        return found;
    };
    const std::size_t place = binding.joints.size();
    for (; !listed(joint); joint = skeleton.parents[static_cast<std::size_t>(joint)]) {
        if (!binding.joints.insert(place, {joint, skeleton.parents[static_cast<std::size_t>(joint)]})) {
            return false;
        }
    }
    return true;
}

inline bool list_joints(const SkeletonView& skeleton, FeetBinding& binding) {
    bool room = list_joint(skeleton, binding.pelvis, binding);
    for (const BoundLeg& leg : binding.legs) {
        for (const int joint :
             {leg.joints.hip, leg.joints.knee, leg.joints.hock, leg.joints.ankle, leg.joints.toe, leg.sole_joint}) {
            room = room && list_joint(skeleton, joint, binding);
        }
    }
    for (const int joint : binding.spine) {
        room = room && list_joint(skeleton, joint, binding);
    }
    for (const BoundBelly& belly : binding.belly) {
        room = room && list_joint(skeleton, belly.joint, binding);
    }
    return room;
}

/// The defaults for a creature `size` times as large as a person. Under one gravity, times go with the root of size.
inline FeetSettings feet_settings_for(const Space& space, float size) {
    const FeetSettings person = FeetSettings::defaults(space);
    FeetSettings settings = person;
    const float time = std::sqrt(size);
    visit_fields(settings, [&](const Field& field, auto& value) {
        if constexpr (std::is_same_v<decltype(value), float&>) {
            const auto is = [&](const Unit& unit) { return std::strcmp(field.unit.symbol, unit.symbol) == 0; };
            value *= is(units::metres) ? size : 1.0f;
            value *= is(units::metres_per_second) || is(units::seconds) ? time : 1.0f;
            value /= is(units::hertz) ? time : 1.0f;
            const Range range = range_in(space, field);
            value = clamped(value, range.low, range.high);
        }
    });
    // A small creature in a game is as fast as a large one.
    settings.teleport_distance = maximum(settings.teleport_distance, person.teleport_distance);
    return settings;
}

} // namespace detail

WHIPCORD_INLINE BoundFeet bind_feet(const SkeletonView& skeleton, const RigJoints& rig, const SkinView& skin,
                                    const FeetBindingOptions& options) {
    constexpr float person_leg = 0.85f; // Metres from hip to ankle, for which the default settings are made.
    Error error = detail::validate_settings(options);
    error = error ? error : validate(skeleton);
    error = error ? error : validate(skeleton, skin);
    error = error ? error : validate(skeleton, rig);
    if (!error && (rig.legs.size() < min_legs || rig.pelvis == no_joint)) {
        error = {ErrorCode::wrong_size, "rig", "must have a pelvis and from 2 to 8 legs"};
    }
    if (error) {
        return {error, {}, {}};
    }
    const detail::FeetMeasurer measurer(skeleton, rig, skin);
    FeetBinding binding;
    binding.joint_count = skeleton.parents.size();
    binding.pelvis = rig.pelvis;
    float leg_length = 0.0f;
    for (const LegJoints& leg : rig.legs) {
        if (measurer.leg_length(leg) <= 0.0f) {
            return {{ErrorCode::degenerate, "rig.legs", "must have some length in the rest pose"}, {}, {}};
        }
        binding.legs.push_back(measurer.measure_leg(leg));
        leg_length += measurer.leg_length(leg) / static_cast<float>(rig.legs.size());
    }
    if (rig.legs.size() == 2) {
        binding.spine = rig.spine;
    } else {
        binding.belly = measurer.measure_belly();
    }
    if (!detail::list_joints(skeleton, binding)) {
        return {{ErrorCode::wrong_size, "rig", "must have at most 128 joints in and above its legs and spine"}, {}, {}};
    }
    const float size = leg_length * options.scale / from_si(options.space, person_leg);
    FeetSettings settings = detail::feet_settings_for(options.space, size);
    settings.pelvis.roll_weight = measurer.width_over_height();
    return {{}, binding, settings};
}

} // namespace whipcord
