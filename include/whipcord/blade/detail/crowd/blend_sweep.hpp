// Sweeps a path against one character while one of its keys blends into the next.
#pragma once

#include "../binding/capsules.hpp"
#include "../sweep/search.hpp"
#include "../sweep/touch.hpp"
#include "store.hpp"

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

inline Collider collider_of(const CrowdMember& member, std::size_t index) {
    const BoneHurtbox& hurtbox = member.bound.hurtboxes[index];
    Collider collider = member.collider;
    collider.part = static_cast<PartId>(index);
    collider.tag = hurtbox.tag;
    collider.layers = hurtbox.layers != 0 ? hurtbox.layers : collider.layers;
    return collider;
}

inline bool may_touch_sphere(const BladeSearch& search, const glm::vec3& centre, float radius) {
    const Bounds& box = search.envelope->box();
    const auto beyond = [](float at, float low, float high) { return square(at - clamped(at, low, high)); };
    return beyond(centre.x, box.low.x, box.high.x) + beyond(centre.y, box.low.y, box.high.y) +
                   beyond(centre.z, box.low.z, box.high.z) <=
               square(radius) &&
           search.slab->may_touch({centre, radius, glm::vec3(0.0f), radius});
}

struct KeyBlend {
    const JointTransform* from;
    const JointTransform* to;
    const float* reaches; ///< From `find_reaches`.
};

/// It poses the limbs in reach once, to find the few hurtboxes that could be touched, and then follows only those.
/// It works relative to the path's origin.
class BlendSweep {
public:
    BlendSweep(const BladeSearch& search, const CrowdMember& member, const KeyBlend& blend)
        : search_(&search), member_(&member), from_(blend.from), to_(blend.to), reaches_(blend.reaches),
          scale_(maximum(largest_scale(from_[0]), largest_scale(to_[0]))) {}

    /// During `time` of the step, the blend goes through `fractions`.
    void run(const BladeInterval& time, const BladeInterval& fractions) {
        // A key at the very edge of the step leaves a sliver, in which a speed would be mostly rounding.
        const bool sliver = time.duration() < sliver_of_step * search_->dt;
        if (sliver || time.to < path().start_time || time.from > path().end_time) {
            return;
        }
        const float error = find_nearby();
        if (nearby_.empty()) {
            return;
        }
        // Cutting a curve into n parabolas divides their error by n cubed.
        const float whole_error = error * square(fractions.duration()) * fractions.duration();
        std::uint32_t slices = 1;
        while (slices < max_slices &&
               whole_error > 0.25f * path().tolerance * static_cast<float>(slices * slices * slices)) {
            ++slices;
        }
        place_nearby(fractions.from, 2);
        for (std::uint32_t slice = 0; slice < slices; ++slice) {
            const BladeInterval part{share_of_count(slice, slices), share_of_count(slice + 1, slices)};
            for (Nearby& one : nearby_) {
                one.places[0] = one.places[2];
            }
            place_nearby(fractions.at(part.at(0.5f)), 1);
            place_nearby(fractions.at(part.to), 2);
            for (const Nearby& one : nearby_) {
                sweep_capsule(one, {time.at(part.from), time.at(part.to)});
            }
        }
    }

private:
    static constexpr std::uint32_t max_slices = 32;
    static constexpr float sliver_of_step = 2e-4f; ///< Less than one tick of the longest rewind.

    using JointSet = std::bitset<max_kept_joints>;

    struct Nearby {
        std::size_t index = 0;
        BladeInterval chance;
        std::array<Capsule, 3> places; ///< At the start, the middle and the end of a slice.
        Capsule at_end;                ///< In the later key.
    };

    [[nodiscard]] const BladePath& path() const { return search_->out->path; }
    [[nodiscard]] const BoundCapsules& bound() const { return member_->bound; }

    void pose_joint(std::size_t joint) {
        const std::size_t parent = bound().joints.list[joint].parent;
        matrices_[joint] = matrices_[parent].child(to_[joint]);
        travels_[joint] = travels_[parent].child(from_[joint], to_[joint]);
        posed_[joint] = true;
    }

    void pose_with_ancestors(std::size_t joint) {
        if (!posed_[joint]) {
            pose_with_ancestors(bound().joints.list[joint].parent);
            pose_joint(joint);
        }
    }

    /// Poses joints from the trunk outwards, and gives up on a limb that could not reach the path even if stretched.
    WHIPCORD_FLATTEN JointSet pose_limbs_in_reach() {
        const KeptJoints& joints = bound().joints;
        matrices_[0] = JointMatrix::of(to_[0]);
        matrices_[0].origin -= path().origin;
        travels_[0] = JointTravel{}.child(from_[0], to_[0]);
        JointSet in_reach;
        in_reach[0] = posed_[0] = true;
        for (std::size_t i = 1; i < joints.list.size(); ++i) {
            if (in_reach[joints.list[i].parent]) {
                pose_joint(i);
                const float radius =
                    travels_[i].path + travels_[i].scale * reaches_[i] + bound().largest_radius * scale_;
                in_reach[i] =
                    i < joints.trunk || may_touch_sphere(*search_, path().origin + matrices_[i].origin, radius);
            }
        }
        return in_reach;
    }

    /// Returns how far one parabola could stray from the motion of those that it found.
    float find_nearby() {
        const auto& joints = bound().joints.list;
        const JointSet in_reach = pose_limbs_in_reach();
        float error = 0.0f;
        for (std::size_t i = 0; i < bound().hurtboxes.size(); ++i) {
            if (!in_reach[bound().homes[i]]) {
                continue;
            }
            const auto [start, end] = bound().ends[i];
            pose_with_ancestors(start);
            pose_with_ancestors(end);
            const float travel =
                maximum(travels_[start].path_of(joints[start].extent), travels_[end].path_of(joints[end].extent));
            const Capsule capsule = capsule_in(bound(), i, matrices_, scale_);
            const glm::vec3 half_axis = (capsule.end - capsule.start) * 0.5f;
            const TargetBounds swept{path().origin + (capsule.start + half_axis), 0.0f, half_axis,
                                     capsule.radius + travel};
            if (search_->slab->may_touch(swept) && touches(swept.box(), search_->envelope->box()) && take(i, capsule)) {
                const auto angle = [&](std::size_t joint) {
                    return travels_[joint].turn / maximum(travels_[joint].scale, 1e-6f);
                };
                // The third derivative of a point that turns as it goes is at most 3 times angle squared times travel.
                error = maximum(error,
                                3.0f * arc_error * square(minimum(maximum(angle(start), angle(end)), 100.0f)) * travel);
            }
        }
        return error;
    }

    /// Keeps a hurtbox if a touch of it could count, and marks the joints that it needs.
    bool take(std::size_t index, const Capsule& at_end) {
        const Collider collider = collider_of(*member_, index);
        const std::optional<BladeInterval> chance =
            accepts(*search_->filter, collider) ? search_->contacts->chance_for(collider) : std::nullopt;
        if (!chance) {
            return false;
        }
        nearby_.push_back(
            {index, *chance, {}, {at_end.start, at_end.end, bound().hurtboxes[index].radius * largest_scale(to_[0])}});
        for (std::size_t joint : bound().ends[index]) {
            for (; !needed_[joint]; joint = bound().joints.list[joint].parent) {
                needed_[joint] = true;
            }
        }
        return true;
    }

    WHIPCORD_FLATTEN void place_nearby(float fraction, std::size_t place) {
        const auto& joints = bound().joints.list;
        if (fraction >= 1.0f) {
            for (Nearby& one : nearby_) {
                one.places[place] = one.at_end;
            }
            return;
        }
        JointTransform root = blend_joint(from_[0], to_[0], fraction);
        root.position = mix(from_[0].position - path().origin, to_[0].position - path().origin, fraction);
        matrices_[0] = JointMatrix::of(root);
        for (std::size_t i = 1; i < joints.size(); ++i) {
            if (needed_[i]) {
                matrices_[i] = matrices_[joints[i].parent].child(blend_joint(from_[i], to_[i], fraction));
            }
        }
        for (Nearby& one : nearby_) {
            one.places[place] = capsule_in(bound(), one.index, matrices_, largest_scale(root));
        }
    }

    void sweep_capsule(const Nearby& one, const BladeInterval& time) const {
        const Capsule& first = one.places[0];
        const Capsule& middle = one.places[1];
        const Capsule& last = one.places[2];
        const SegmentArc core{PointArc::through(first.start, middle.start, last.start),
                              PointArc::through(first.end, middle.end, last.end)};
        if (!is_usable(core.base.bend) || !is_usable(core.tip.bend) || !is_usable(middle.radius)) {
            return;
        }
        const Collider collider = collider_of(*member_, one.index);
        for (std::size_t piece = 0; piece < path().pieces(); ++piece) {
            const BladeInterval whole = piece_interval(path().knots, piece);
            const BladeInterval both{maximum(maximum(whole.from, time.from), one.chance.from),
                                     minimum(whole.to, time.to)};
            if (both.from > both.to || both.from > search_->contacts->deadline_for(collider)) {
                continue;
            }
            const SegmentArc target = core.between(time.share_of(both.from), time.share_of(both.to));
            for (std::uint32_t capsule = 0; capsule < path().capsules.size(); ++capsule) {
                const SegmentArc blade =
                    search_->envelope->arc(piece, capsule).between(whole.share_of(both.from), whole.share_of(both.to));
                const auto event_for = [&](const ArcTouch& touch) {
                    BladeEvent event;
                    event.time = both.at(touch.share);
                    event.along = touch.pair.share;
                    event.capsule = capsule;
                    event.normal = touch.normal;
                    // Velocities come from the whole arcs, since the part that they share may be very short.
                    const float on_core =
                        closest_share(target.base.at(touch.share), target.tip.at(touch.share), touch.pair.on_other);
                    const PointArc own = search_->envelope->arc(piece, capsule).point(event.along);
                    event.relative_velocity = own.slope_at(whole.share_of(event.time)) * whole.rate() -
                                              core.point(on_core).slope_at(time.share_of(event.time)) * time.rate();
                    set_directions(event, blade.axis().at(touch.share));
                    event.point = path().origin + (touch.pair.on_other + event.normal * middle.radius);
                    return event;
                };
                const float radius = path().capsules[capsule].radius + middle.radius;
                offer_first_touch(*search_->contacts, collider, {&blade, radius, path().tolerance},
                                  MovingSegmentCore(target), event_for);
            }
        }
    }

    const BladeSearch* search_;
    const CrowdMember* member_;
    const JointTransform* from_;
    const JointTransform* to_;
    const float* reaches_;
    float scale_;
    JointSet posed_;
    JointSet needed_;
    LazyVector<JointTravel, max_kept_joints> travels_;
    JointMatrices matrices_;
    LazyVector<Nearby, max_bone_hurtboxes> nearby_;
};

} // namespace whipcord::detail
