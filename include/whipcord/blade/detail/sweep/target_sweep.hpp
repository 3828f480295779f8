// Finds what is near a path, in a list of hurtboxes and in the host's world, and has each swept.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/span.hpp"
#include "../../hurtbox.hpp"
#include "../../output.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"
#include "../../target_sweep.hpp"
#include "../../targets.hpp"
#include "../path/arc.hpp"
#include "../path/envelope.hpp"
#include "contacts.hpp"
#include "mesh_sweep.hpp"
#include "shape_sweep.hpp"
#include "sight.hpp"
#include "slab.hpp"
#include "strike.hpp"

#include <cstddef>
#include <optional>

namespace whipcord::detail {

class BladeTargetSweep {
public:
    /// `out` has a path that is not empty, and gets the events.
    BladeTargetSweep(const BladeSettings& settings, const BladeVictims* victims, const Filter& filter, float dt,
                     BladeOutput& out)
        : settings_(&settings), filter_(&filter), dt_(dt), out_(&out), contacts_(settings, victims, out),
          envelope_(out.path) {}

    void run(const BladeTargets& targets, const BladeWielder& wielder) {
        do {
            if (!targets.runs_.empty()) {
                sweep_runs(targets.hurtboxes_, targets.runs_);
            } else if (!targets.hurtboxes_.empty()) {
                sweep_span(targets.hurtboxes_);
            }
            if (targets.source_ != nullptr && !out_->error) {
                BladeSearch search{&envelope_, &slab(), filter_, dt_, &contacts_, out_};
                targets.source_->offer_to(search);
            }
            if (targets.world_ != nullptr && !out_->error) {
                sweep_world(*targets.world_);
            }
        } while (!out_->error && contacts_.next_round());
        if (!out_->error && wielder.walls != 0) {
            BladeSight(targets.world_, targets.hurtboxes_, wielder, *filter_, dt_).drop_hidden_hits(*out_);
        }
        for (BladeEvent& event : out_->events) {
            set_strike(event, out_->path);
        }
    }

private:
    struct NearbyPart {
        Overlap part;
        TargetBounds bounds; ///< At the end of the step, if it has a shape.
        BladeInterval chance;
    };

    /// The visitor may not ask for a body's motion, so parts wait here until the overlap is over.
    using Page = LazyVector<NearbyPart, 32>;

    /// Made when something first comes near.
    const BladeSlab& slab() { return slab_ ? *slab_ : slab_.emplace(envelope_); }

    /// The host's parts come from a much wider space than hurtboxes do, which makes one more face worth its cost.
    bool may_touch_part(const TargetBounds& bounds, float slack = 0.0f) {
        if (!slab().may_touch(bounds, slack)) {
            return false;
        }
        const BladeFace& face = beyond_tip_ ? *beyond_tip_ : beyond_tip_.emplace(BladeFace::beyond_tip(envelope_));
        return face.meets(bounds, envelope_.origin(), slack);
    }

    void sweep_span(Span<const Hurtbox> hurtboxes) {
        const Bounds& box = envelope_.box();
        const TargetBounds around{mix(box.low, box.high, 0.5f), 0.5f * distance(box.low, box.high)};
        for (const Hurtbox& hurtbox : hurtboxes) {
            if (length_squared(hurtbox.bounds_.centre - around.centre) > square(hurtbox.bounds_.reach + around.reach)) {
                continue;
            }
            if (!hurtbox.valid_) {
                out_->error = hurtbox.fault(static_cast<std::size_t>(&hurtbox - hurtboxes.data()));
                return;
            }
            if (!slab().may_touch(hurtbox.bounds_)) {
                continue;
            }
            if (const std::optional<BladeInterval> chance = contacts_.chance_for(hurtbox.collider())) {
                sweep_hurtbox(hurtbox, *chance);
            }
        }
    }

    void sweep_runs(Span<const Hurtbox> hurtboxes, Span<const HurtboxRun> runs) {
        for (const HurtboxRun& run : runs) {
            if (!touches(run.bounds, envelope_.box())) {
                continue;
            }
            const Collider& owner = hurtboxes[run.first].collider();
            const std::optional<BladeInterval> chance = contacts_.chance_for(owner);
            if (!chance || owner_of(owner) == filter_->ignored_owner) {
                continue;
            }
            for (const Hurtbox& hurtbox : Span<const Hurtbox>(&hurtboxes[run.first], run.count)) {
                if (touches(hurtbox.box_, envelope_.box()) && slab().may_touch(hurtbox.bounds_)) {
                    sweep_hurtbox(hurtbox, *chance);
                }
            }
        }
    }

    void sweep_hurtbox(const Hurtbox& hurtbox, const BladeInterval& chance) {
        if (contacts_.deadline_for(hurtbox.collider()) >= 0.0f && accepts(*filter_, hurtbox.collider())) {
            BladeShapeSweep(out_->path, envelope_, dt_, hurtbox.shape(), hurtbox.end(), hurtbox.motion())
                .offer_to(contacts_, hurtbox.collider(), chance);
        }
    }

    void sweep_world(const CollisionQuery& world) {
        CheckedQuery query(world);
        BladeMeshes meshes;
        std::optional<Collider> after;
        std::size_t taken = 0;
        do {
            Page page;
            after = fill(page, query, after);
            for (const NearbyPart& nearby : page) {
                sweep_part(query, nearby, meshes);
            }
            taken += page.size();
        } while (after && taken < max_blade_overlaps);
        out_->limits.queries_short = out_->limits.queries_short || after.has_value();
        if (!meshes.empty()) {
            BladeMeshSweep(query, *settings_, *filter_, dt_, contacts_, *out_).run(meshes);
            out_->casts = query.casts();
        }
        if (query.failed()) {
            out_->error = query.error();
        }
    }

    void sweep_part(CheckedQuery& query, const NearbyPart& nearby, BladeMeshes& meshes) {
        const Overlap& part = nearby.part;
        if (part.shape && contacts_.deadline_for(part.collider) < 0.0f) {
            return;
        }
        const std::optional<BodyState> body = query.body(part.collider.body, part.collider.part);
        const TargetMotion motion = body ? TargetMotion::of(*body, dt_) : TargetMotion{part.pose.position};
        if (!is_usable(motion.travel) || !is_usable(motion.turn)) {
            out_->error = {ErrorCode::bad_query_result, "body", "returned a speed too great for the step"};
        } else if (!part.shape) {
            const bool had_room = meshes.insert_sorted({part.collider, motion}, mesh_before);
            out_->limits.queries_short = out_->limits.queries_short || !had_room;
        } else if (may_touch_part(nearby.bounds.back_through(motion))) {
            BladeShapeSweep(out_->path, envelope_, dt_, *part.shape, part.pose, motion)
                .offer_to(contacts_, part.collider, nearby.chance);
        }
    }

    static bool mesh_before(const BladeMesh& a, const BladeMesh& b) { return comes_before(a.collider, b.collider); }

    /// Takes the lowest ids after `after` among the parts that the blade could have touched. If some did not fit, it
    /// returns the highest that did.
    std::optional<Collider> fill(Page& page, CheckedQuery& query, const std::optional<Collider>& after) {
        const float slack = settings_->max_target_speed * (dt_ - out_->path.start_time);
        Filter filter = *filter_;
        filter.precision = OverlapPrecision::bounds;
        bool all_fit = true;
        query.overlap(envelope_.capsule(out_->path, dt_, settings_->max_target_speed), filter,
                      [&](const Overlap& part) {
                          if (!after || comes_before(*after, part.collider)) {
                              all_fit = take(page, part, slack) && all_fit;
                          }
                          return Visit::next;
                      });
        return all_fit ? std::nullopt : std::optional(highest_in(page).part.collider);
    }

    /// Keeps a part that the blade could have touched. False if the page was full, and has dropped its highest.
    WHIPCORD_FLATTEN bool take(Page& page, const Overlap& part, float slack) {
        if (part.shape && !slab().may_reach(part.pose.position, loose_radius(*part.shape) + slack)) {
            return true;
        }
        const TargetBounds bounds = part.shape ? TargetBounds::around(*part.shape, part.pose) : TargetBounds{};
        const bool wanted =
            part.shape ? may_touch_part(bounds, slack) : settings_->max_casts > 0 && contacts_.first_round();
        const std::optional<BladeInterval> chance = wanted ? contacts_.chance_for(part.collider) : std::nullopt;
        if (!chance) {
            return true;
        }
        const bool had_room = !page.full();
        NearbyPart& place = had_room ? page[page.raw_size()++] : highest_in(page);
        if (had_room || comes_before(part.collider, place.part.collider)) {
            place.part = part;
            place.bounds = bounds;
            place.chance = *chance;
        }
        return had_room;
    }

    /// No less than `bounding_radius`, and with no root.
    static float loose_radius(const Shape& shape) {
        return shape.half_extents.x + shape.half_extents.y + shape.half_extents.z + shape.radius;
    }

    static NearbyPart& highest_in(Page& page) {
        NearbyPart* highest = page.begin();
        for (NearbyPart& nearby : page) {
            highest = comes_before(highest->part.collider, nearby.part.collider) ? &nearby : highest;
        }
        return *highest;
    }

    const BladeSettings* settings_;
    const Filter* filter_;
    float dt_;
    BladeOutput* out_;
    BladeContacts contacts_;
    BladeEnvelope envelope_;
    std::optional<BladeSlab> slab_;
    std::optional<BladeFace> beyond_tip_;
};

} // namespace whipcord::detail
