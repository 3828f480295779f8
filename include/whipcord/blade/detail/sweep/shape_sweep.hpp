// Sweeps a path against one moving sphere, capsule or box.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/shape.hpp"
#include "../../../core/vector.hpp"
#include "../../hurtbox.hpp"
#include "../../output.hpp"
#include "../../path.hpp"
#include "../path/arc.hpp"
#include "../path/envelope.hpp"
#include "contacts.hpp"
#include "search.hpp"
#include "touch.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Works relative to the path's origin.
class BladeShapeSweep {
public:
    /// `end` is the shape's pose at the end of the step.
    BladeShapeSweep(const BladePath& path, const BladeEnvelope& envelope, float dt, const Shape& shape, const Pose& end,
                    const TargetMotion& motion)
        : path_(&path), envelope_(&envelope),
          shape_(&shape), end_{end.position - path.origin, end.rotation}, motion_{motion.pivot - path.origin,
                                                                                  motion.travel, motion.turn},
          steps_a_second_(1.0f / dt) {}

    /// Offers each capsule's first touch within `chance`.
    void offer_to(BladeContacts& contacts, const Collider& collider, const BladeInterval& chance) const {
        for (std::size_t piece = 0; piece < path_->pieces(); ++piece) {
            const BladeInterval whole = piece_interval(path_->knots, piece);
            const BladeInterval wanted{chance.from, contacts.deadline_for(collider)};
            if (whole.from > wanted.to) {
                return;
            }
            for (std::uint32_t capsule = 0; capsule < path_->capsules.size() && whole.to >= wanted.from; ++capsule) {
                const SegmentArc& arc = envelope_->arc(piece, capsule);
                const std::uint32_t slices = slices_for(arc, whole);
                if (slices == 1) {
                    offer_slice(contacts, collider, {arc, whole, capsule}, wanted);
                }
                for (std::uint32_t i = 0; i < slices && slices > 1; ++i) {
                    const float from = share_of_count(i, slices);
                    const float to = share_of_count(i + 1, slices);
                    const BladeInterval time{whole.at(from), whole.at(to)};
                    if (time.to >= wanted.from &&
                        offer_slice(contacts, collider, {arc.between(from, to), time, capsule}, wanted)) {
                        break;
                    }
                }
            }
        }
    }

private:
    /// Part of a piece, short enough for the target's own turn to pass for a parabola.
    struct Slice {
        const SegmentArc& blade;
        BladeInterval time;
        std::uint32_t capsule;
    };

    [[nodiscard]] std::uint32_t slices_for(const SegmentArc& arc, const BladeInterval& time) const {
        const float share = time.duration() * steps_a_second_;
        const float turn = minimum(length(motion_.turn) * share, 100.0f);
        const float size = distance(end_.position, motion_.pivot) + length(shape_->half_extents);
        float error = turn * turn * turn * size * (1.0f / 6.0f);
        if (shape_->kind == ShapeKind::box) {
            // In the box's frame it is the blade that turns: (R p)''' = R''' p + 3 R'' p' + 3 R' p''.
            const float lever = size + distance(arc.base.start, arc.tip.start);
            const float speed = maximum(length(arc.base.slope), length(arc.tip.slope)) + length(motion_.travel) * share;
            error = arc_error * turn * (turn * (turn * (lever + speed) + 3.0f * speed) + 24.0f * arc.sag());
        }
        std::uint32_t slices = 1;
        for (; error > 0.25f * path_->tolerance && slices < 64; slices *= 2) {
            error *= 0.125f;
        }
        return slices;
    }

    [[nodiscard]] Pose pose_at(float time) const {
        const float share = time * steps_a_second_;
        const glm::quat back = motion_.turn_back_to(share);
        return {motion_.pivot_at(share) + rotate(back, end_.position - motion_.pivot), compose(back, end_.rotation)};
    }

    /// The ends of a sphere's or capsule's core, each by the first terms of its series about the end of a stretch.
    WHIPCORD_FLATTEN [[nodiscard]] SegmentArc core_during(const BladeInterval& time) const {
        const float share = time.duration() * steps_a_second_;
        const bool ends_step = time.to * steps_a_second_ > 0.999999f;
        const Pose pose = ends_step ? end_ : pose_at(time.to);
        const glm::vec3 pivot = ends_step ? motion_.pivot : motion_.pivot_at(time.to * steps_a_second_);
        const glm::vec3 turn = motion_.turn * share;
        const auto arc_to = [&](const glm::vec3& last) {
            const glm::vec3 swing = cross(turn, last - pivot);
            const glm::vec3 bend = cross(turn, swing) * 0.5f;
            const glm::vec3 slope = motion_.travel * share + swing;
            return PointArc{last - slope + bend, slope - bend * 2.0f, bend};
        };
        const glm::vec3 half_axis = rotate(pose.rotation, shape_->half_extents);
        return {arc_to(pose.position - half_axis), arc_to(pose.position + half_axis)};
    }

    [[nodiscard]] SegmentArc seen_by_box(const Slice& slice) const {
        const Pose first = pose_at(slice.time.from);
        const Pose middle = pose_at(slice.time.at(0.5f));
        const Pose last = pose_at(slice.time.to);
        const auto seen = [&](const PointArc& arc) {
            return PointArc::through(to_local(first, arc.start), to_local(middle, arc.at(0.5f)),
                                     to_local(last, arc.end()));
        };
        return {seen(slice.blade.base), seen(slice.blade.tip)};
    }

    bool offer_slice(BladeContacts& contacts, const Collider& collider, const Slice& slice,
                     const BladeInterval& wanted) const {
        // The end is rounded up, so that a tie with the owner's earliest touch is still found.
        const BladeInterval shares{wanted.from > slice.time.from ? slice.time.share_of(wanted.from) : 0.0f,
                                   wanted.to < slice.time.to ? slice.time.share_of(wanted.to * 1.00001f) : 1.0f};
        const float radius = path_->capsules[slice.capsule].radius + shape_->radius;
        const auto event = [&](const ArcTouch& touch) { return event_for(slice, touch); };
        if (shape_->kind == ShapeKind::box) {
            const SegmentArc seen = seen_by_box(slice);
            return offer_first_touch(contacts, collider, {&seen, radius, path_->tolerance, shares},
                                     StillBoxCore{shape_->half_extents}, event);
        }
        return offer_first_touch(contacts, collider, {&slice.blade, radius, path_->tolerance, shares},
                                 MovingSegmentCore{core_during(slice.time)}, event);
    }

    WHIPCORD_FLATTEN [[nodiscard]] BladeEvent event_for(const Slice& slice, const ArcTouch& touch) const {
        BladeEvent event;
        event.time = slice.time.at(touch.share);
        event.along = touch.pair.share;
        event.capsule = slice.capsule;
        event.normal = touch.normal;
        glm::vec3 on_core = touch.pair.on_other;
        if (shape_->kind == ShapeKind::box) {
            const Pose pose = pose_at(event.time);
            event.normal = rotate(pose.rotation, event.normal);
            on_core = to_world(pose, on_core);
        }
        const glm::vec3 surface = on_core + event.normal * shape_->radius;
        event.relative_velocity = slice.blade.point(event.along).slope_at(touch.share) * slice.time.rate() -
                                  motion_.slope_at(event.time * steps_a_second_, surface) * steps_a_second_;
        set_directions(event, slice.blade.tip.at(touch.share) - slice.blade.base.at(touch.share));
        event.point = path_->origin + (on_core + event.normal * shape_->radius);
        return event;
    }

    const BladePath* path_;
    const BladeEnvelope* envelope_;
    const Shape* shape_;
    Pose end_;
    TargetMotion motion_;
    float steps_a_second_;
};

} // namespace whipcord::detail
