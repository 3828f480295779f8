// Finds shapes that the host cannot describe, by casting a row of spheres along the path.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../hurtbox.hpp"
#include "../../mesh_sweep.hpp"
#include "../../output.hpp"
#include "../../path.hpp"
#include "../../settings.hpp"
#include "../path/arc.hpp"
#include "contacts.hpp"
#include "touch.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

struct BladeMesh {
    Collider collider;
    TargetMotion motion; ///< None for one that holds still.
};

using BladeMeshes = LazyVector<BladeMesh, max_blade_meshes>;

/// The host only knows where things are at the end of the step. So the meshes that hold still are swept together, and
/// each moving one alone, along the path as its own motion carries it to the end of the step.
class BladeMeshSweep {
public:
    BladeMeshSweep(CheckedQuery& query, const BladeSettings& settings, const Filter& filter, float dt,
                   BladeContacts& contacts, BladeOutput& out)
        : query_(&query), settings_(&settings), filter_(filter), dt_(dt), contacts_(&contacts), out_(&out),
          tolerance_(settings.mesh_tolerance) {
        filter_.precision = OverlapPrecision::exact;
    }

    void run(const BladeMeshes& meshes) {
        // Fatter spheres miss nothing, where running out of casts would. A quarter is kept for casting again.
        for (int doubling = 0; doubling < 4 && 4 * planned_casts(meshes) > std::size_t{3} * settings_->max_casts;
             ++doubling) {
            tolerance_ *= 2.0f;
            out_->limits.queries_short = true;
        }
        for_each_group(meshes, [&] {
            for (capsule_ = 0; capsule_ < path().capsules.size(); ++capsule_) {
                touch_at_start();
                const std::uint32_t gaps = gaps_in_row();
                for (std::uint32_t sphere = 0; sphere <= gaps; ++sphere) {
                    cast_along_path(share_of_count(sphere, maximum(gaps, 1U)));
                }
            }
        });
    }

private:
    [[nodiscard]] const BladePath& path() const { return out_->path; }
    [[nodiscard]] const BladeCapsule& capsule() const { return path().capsules[capsule_]; }

    /// A chord strays up to a quarter of the tolerance from its arc, and the spheres' size uses up the rest.
    [[nodiscard]] float sphere_radius() const { return capsule().radius + 0.75f * tolerance_; }

    /// Neighbouring spheres overlap enough to hold the capsule and that quarter between them.
    [[nodiscard]] std::uint32_t gaps_in_row() const {
        float scale = 0.0f;
        for (const BladeKnot& knot : path().knots) {
            scale = maximum(scale, knot.scale);
        }
        const float span = distance(capsule().base, capsule().tip) * scale;
        const float spacing = 2.0f * std::sqrt(tolerance_ * (capsule().radius + 0.5f * tolerance_));
        return span > 0.0f ? count_for(span / spacing, 4096) : 0;
    }

    [[nodiscard]] std::uint32_t chords_in(const PointArc& arc, const BladeInterval& time) const {
        // Seen from a turning mesh the path bends more: (R p)'' = R'' p + 2 R' p' + R p''.
        const float share = time.duration() / dt_;
        const float turn = minimum(length(motion_.turn) * share, 100.0f);
        const float speed = length(arc.slope) + length(motion_.travel) * share;
        const float lever = distance(arc.start, motion_.pivot_at(time.from / dt_)) + speed;
        const float bend = length(arc.bend) + turn * (speed + 0.5f * turn * lever);
        return count_for(std::sqrt(bend / tolerance_), 64);
    }

    template <class Visitor> void for_each_group(const BladeMeshes& meshes, Visitor visit) {
        const auto moves = [](const BladeMesh& mesh) {
            return length_squared(mesh.motion.travel) + length_squared(mesh.motion.turn) > 0.0f;
        };
        group_.clear();
        motion_ = {};
        for (const BladeMesh& mesh : meshes) {
            if (!moves(mesh)) {
                group_.push_back(mesh.collider);
            }
        }
        if (!group_.empty()) {
            visit();
        }
        for (const BladeMesh& mesh : meshes) {
            if (moves(mesh)) {
                group_.clear();
                group_.push_back(mesh.collider);
                motion_ = {mesh.motion.pivot - path().origin, mesh.motion.travel, mesh.motion.turn};
                visit();
            }
        }
    }

    std::size_t planned_casts(const BladeMeshes& meshes) {
        std::size_t casts = 0;
        for_each_group(meshes, [&] {
            for (capsule_ = 0; capsule_ < path().capsules.size(); ++capsule_) {
                const std::size_t spheres = gaps_in_row() + 1;
                for (std::size_t piece = 0; piece < path().pieces(); ++piece) {
                    const SegmentArc arc = piece_arc(path().knots, piece, capsule());
                    const BladeInterval time = piece_interval(path().knots, piece);
                    casts += spheres * (chords_in(arc.base, time) + chords_in(arc.tip, time)) / 2;
                }
            }
        });
        return casts;
    }

    [[nodiscard]] std::size_t place_in_group(const Collider& collider) const {
        std::size_t index = 0;
        while (index < group_.size() && (group_[index].body != collider.body || group_[index].part != collider.part)) {
            ++index;
        }
        return index;
    }

    [[nodiscard]] Filter group_filter() const {
        Filter filter = filter_;
        filter.layers = 0;
        for (const Collider& collider : group_) {
            filter.layers |= collider.layers & filter_.layers;
        }
        return filter;
    }

    /// Where the host has, at the end of the step, what was at a point of the path at some time.
    [[nodiscard]] glm::vec3 for_host(const glm::vec3& point, float time) const {
        return path().origin + motion_.on_from(time / dt_, point);
    }

    /// The first of the group that a cast meets. It is cast again past anything else, and `filter` keeps those.
    std::optional<Hit> cast_at_group(const Cast& cast, Filter& filter) {
        while (query_->casts() < settings_->max_casts) {
            const std::optional<Hit> hit = query_->cast(cast, filter);
            if (!hit || place_in_group(hit->collider) < group_.size()) {
                return hit;
            }
            if (!filter.ignored_bodies.push_back(hit->collider.body)) {
                break;
            }
        }
        out_->limits.queries_short = true;
        return std::nullopt;
    }

    /// Hosts disagree on casts that start inside a shape, so those are found by an overlap.
    void touch_at_start() {
        const SegmentArc arc = piece_arc(path().knots, 0, capsule());
        const float time = path().start_time;
        const Capsule blade{for_host(arc.base.start, time), for_host(arc.tip.start, time), sphere_radius()};
        std::uint32_t touching = 0; // A bit for each of the group.
        query_->overlap(blade, group_filter(), [&](const Overlap& overlap) {
            touching |= 1U << place_in_group(overlap.collider);
            return Visit::next;
        });
        for (std::size_t i = 0; i < group_.size(); ++i) {
            if (((touching >> i) & 1U) != 0) {
                // An overlap has no point, but a cast down the blade usually finds one.
                Filter filter = group_filter();
                const std::optional<Hit> hit = cast_at_group({blade.start, blade.end, blade.radius}, filter);
                const bool found = hit && hit->fraction > 0.0f && place_in_group(hit->collider) == i;
                const Hit touch = found ? *hit : Hit{group_[i], 0.0f, blade.start, glm::vec3(0.0f)};
                offer(touch, 0, 0.0f, touch.fraction);
            }
        }
    }

    void cast_along_path(float along) {
        Filter filter = group_filter();
        for (std::size_t piece = 0; piece < path().pieces(); ++piece) {
            const PointArc arc = piece_arc(path().knots, piece, mix(capsule().base, capsule().tip, along));
            const BladeInterval time = piece_interval(path().knots, piece);
            const std::uint32_t chords = chords_in(arc, time);
            for (std::uint32_t chord = 0; chord < chords; ++chord) {
                const float from = share_of_count(chord, chords);
                const float to = share_of_count(chord + 1, chords);
                const Cast cast{for_host(arc.at(from), time.at(from)), for_host(arc.at(to), time.at(to)),
                                sphere_radius()};
                while (const std::optional<Hit> hit = cast_at_group(cast, filter)) {
                    offer(*hit, piece, mix(from, to, hit->fraction), along);
                    if (group_.size() == 1) {
                        return;
                    }
                    if (!filter.ignored_bodies.push_back(hit->collider.body)) {
                        out_->limits.queries_short = true;
                        return;
                    }
                }
            }
        }
    }

    void offer(const Hit& hit, std::size_t piece, float share, float along) {
        const SegmentArc arc = piece_arc(path().knots, piece, capsule());
        const BladeInterval time = piece_interval(path().knots, piece);
        BladeEvent event;
        event.time = time.at(share);
        event.along = along;
        event.capsule = capsule_;
        const float step_share = event.time / dt_;
        const glm::vec3 point = motion_.back_to(step_share, hit.point - path().origin);
        event.point = path().origin + point;
        event.normal = rotate(motion_.turn_back_to(step_share), hit.normal);
        event.relative_velocity =
            arc.point(along).slope_at(share) * time.rate() - motion_.slope_at(step_share, point) / dt_;
        set_directions(event, arc.tip.at(share) - arc.base.at(share));
        const std::optional<BladeInterval> chance = contacts_->chance_for(hit.collider);
        if (chance && event.time >= chance->from && contacts_->fast_enough(hit.collider, event)) {
            contacts_->offer(hit.collider, event);
        }
    }

    CheckedQuery* query_;
    const BladeSettings* settings_;
    Filter filter_;
    float dt_;
    BladeContacts* contacts_;
    BladeOutput* out_;
    float tolerance_;

    FixedVector<Collider, max_blade_meshes> group_; ///< The meshes being swept, which share `motion_`.
    TargetMotion motion_;                           ///< Relative to the path's origin.
    std::uint32_t capsule_ = 0;                     ///< The one being swept.
};

} // namespace whipcord::detail
