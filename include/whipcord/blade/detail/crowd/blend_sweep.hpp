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

/// It poses the character once, to find the few hurtboxes that could be touched, and then follows only those.
/// It works relative to the path's origin.
class BlendSweep {
public:
    BlendSweep(const BladeSearch& search, const CrowdMember& member, const JointTransform* from,
               const JointTransform* to)
        : search_(&search), member_(&member), from_(from), to_(to),
          scale_(maximum(largest_scale(from[0]), largest_scale(to[0]))) {}

    /// During `time` of the step, the blend goes through `fractions`.
    void run(const BladeInterval& time, const BladeInterval& fractions) {
        if (time.to < path().start_time || time.from > path().end_time) {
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

    struct Nearby {
        std::size_t index = 0;
        BladeInterval chance;
        std::array<Capsule, 3> places; ///< At the start, the middle and the end of a slice.
    };

    [[nodiscard]] const BladePath& path() const { return search_->out->path; }
    [[nodiscard]] const BoundCapsules& bound() const { return member_->bound; }

    /// Returns how far one parabola could stray from the motion of those that it found.
    WHIPCORD_FLATTEN float find_nearby() {
        const auto& joints = bound().joints.list;
        pose_joints(bound().joints, to_, joints.size(), path().origin, matrices_);
        LazyVector<JointTravel, max_bound_joints> travels;
        travels[0] = JointTravel{}.child(from_[0], to_[0]);
        for (std::size_t i = 1; i < joints.size(); ++i) {
            travels[i] = travels[joints[i].parent].child(from_[i], to_[i]);
        }
        float error = 0.0f;
        for (std::size_t i = 0; i < bound().hurtboxes.size(); ++i) {
            const auto [start, end] = bound().ends[i];
            const float travel =
                maximum(travels[start].path_of(joints[start].extent), travels[end].path_of(joints[end].extent));
            const Capsule capsule = capsule_in(bound(), i, matrices_, scale_);
            const glm::vec3 half_axis = (capsule.end - capsule.start) * 0.5f;
            const TargetBounds swept{path().origin + (capsule.start + half_axis), 0.0f, half_axis,
                                     capsule.radius + travel};
            if (search_->slab->may_touch(swept) && touches(swept.box(), search_->envelope->box()) && take(i)) {
                const auto angle = [&](std::size_t joint) {
                    return travels[joint].turn / maximum(travels[joint].scale, 1e-6f);
                };
                // The third derivative of a point that turns as it goes is at most 3 times angle squared times travel.
                error = maximum(error,
                                3.0f * arc_error * square(minimum(maximum(angle(start), angle(end)), 100.0f)) * travel);
            }
        }
        return error;
    }

    /// Keeps a hurtbox if a touch of it could count, and marks the joints that it needs.
    bool take(std::size_t index) {
        const Collider collider = collider_of(*member_, index);
        const std::optional<BladeInterval> chance =
            accepts(*search_->filter, collider) ? search_->contacts->chance_for(collider) : std::nullopt;
        if (!chance) {
            return false;
        }
        nearby_.push_back({index, *chance, {}});
        for (std::size_t joint : bound().ends[index]) {
            for (; !needed_[joint]; joint = bound().joints.list[joint].parent) {
                needed_[joint] = true;
            }
        }
        return true;
    }

    WHIPCORD_FLATTEN void place_nearby(float fraction, std::size_t place) {
        const auto& joints = bound().joints.list;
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
        const auto& [first, middle, last] = one.places;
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
    float scale_;
    std::bitset<max_bound_joints> needed_;
    JointMatrices matrices_;
    LazyVector<Nearby, max_bone_hurtboxes> nearby_;
};

} // namespace whipcord::detail
