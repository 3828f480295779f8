// What a swinging foot sees before it gets there: the place where it can land, and the step in its way.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foot_support.hpp"
#include "footprint.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// The highest step that a foot takes, as a fraction of `max_rise`.
inline constexpr float highest_step = 0.75f;

/// How far a print reaches from its centre in a horizontal unit direction.
inline float print_extent(const Footprint& print, const glm::vec3& heading, const glm::vec3& direction) {
    const float facing = dot(heading, direction);
    return maximum(facing * (print.half_length + print.tip_length), -facing * print.half_length) +
           print.half_width * safe_sqrt(length_squared(heading) - facing * facing);
}

/// Finds a place for a foot near `wanted`, moving it along the travel until it lies on one tread. `search.expected` is
/// a guess at the ground there. Six casts on open ground.
class LandingSearch {
public:
    LandingSearch(const FeetTick& tick, const FootSearch& search, const Footprint& print)
        : tick_(tick), search_(search), along_(tick.travel.along), ends_{-print_extent(print, print.heading, -along_),
                                                                         print_extent(print, print.heading, along_)} {}

    [[nodiscard]] FootLanding near_to(const glm::vec3& wanted) const {
        const Ends found = ends_at(wanted);
        const std::size_t upper = higher_of(found);
        if (found[upper].ground != FootGround::walkable) {
            return {};
        }
        const std::size_t lower = 1 - upper;
        const FootPlane tread{wanted + along_ * ends_[upper], found[upper].height,
                              slope_of(found[upper].normal, tick_.up)};
        const bool hangs =
            found[lower].ground != FootGround::walkable ||
            tread.height_at(wanted + along_ * ends_[lower]) - found[lower].height > lowest_step * tick_.leg;
        float nudge = 0.0f;
        if (hangs) {
            const glm::vec3 inner = mix(tread.centre, wanted + along_ * ends_[lower], carried);
            const GroundSample there = search_.ground_at(inner);
            const bool steps_down =
                there.ground != FootGround::walkable || tread.height_at(inner) - there.height > lowest_step * tick_.leg;
            if (maximum(there.ground, found[lower].ground) == FootGround::walkable &&
                minimum(tread.height_at(inner) - there.height, there.height - found[lower].height) >
                    lowest_edge * tick_.leg &&
                std::fabs(dot(tread.slope, along_)) < level_tread) {
                const FootLanding landing =
                    on_edges(wanted, lower, {found[lower].height, there.height, found[upper].height});
                if (landing.chosen) {
                    return landing;
                }
            }
            nudge = onto_tread(tread, upper, steps_down ? carried * (ends_[1] - ends_[0]) : 0.0f);
        } else {
            nudge = from_risers(tread, wanted);
        }
        const glm::vec3 centre = wanted + along_ * nudge;
        const std::optional<FootPlane> rest = plane_under(centre, nudge != 0.0f ? ends_at(centre) : found);
        if (!rest) {
            return {};
        }
        return {true, wanted, centre + tick_.up * rest->height, rest->slope};
    }

private:
    using Ends = std::array<GroundSample, 2>; ///< Under the back and the front.

    /// The room that is kept from a riser, in legs. A foot needs some to get past the nosing.
    static constexpr float margin = 0.08f;
    /// The lowest step that counts, in legs. A foot tips over what is lower.
    static constexpr float lowest_step = 0.06f;
    /// The same for steps that are shorter than the foot, and the steepest gradient that their treads may have.
    static constexpr float lowest_edge = 0.036f;
    static constexpr float level_tread = 0.1f;
    /// The fraction of a foot that should be on its tread.
    static constexpr float carried = 0.55f;

    [[nodiscard]] Ends ends_at(const glm::vec3& centre) const {
        const GroundSample back = search_.ground_at(centre + along_ * ends_[0]);
        return {back, search_.ground_at(centre + along_ * ends_[1])};
    }

    /// The end whose ground is higher, each against the slope of the two.
    [[nodiscard]] std::size_t higher_of(const Ends& found) const {
        if (found[0].ground != FootGround::walkable || found[1].ground != FootGround::walkable) {
            return found[1].ground == FootGround::walkable ? 1 : 0;
        }
        const float gradient =
            0.5f * dot(slope_of(found[0].normal, tick_.up) + slope_of(found[1].normal, tick_.up), along_);
        return found[1].height - found[0].height > gradient * (ends_[1] - ends_[0]) ? 1 : 0;
    }

    /// The distance from `from` to the first riser within `reach`, towards the back (-1) or the front (1).
    [[nodiscard]] std::optional<float> riser(const FootPlane& tread, const glm::vec3& from, float sign,
                                             float reach) const {
        const auto over = [&](const glm::vec3& point) {
            return point + tick_.up * (tread.height_at(point) + search_.settings->swing.clearance);
        };
        const std::optional<Hit> hit = search_.probe->ray(over(from), over(from + along_ * (sign * reach)));
        return hit && hit->fraction > 0.0f && search_.probe->is_steep(hit->normal)
                   ? std::optional(hit->fraction * reach)
                   : std::nullopt;
    }

    /// One end hangs over an edge. The foot moves the other way by up to `wanted`, if the next riser lets it.
    [[nodiscard]] float onto_tread(const FootPlane& tread, std::size_t upper, float wanted) const {
        constexpr Range useful{0.04f, 0.2f}; // Of a leg.
        const float sign = upper == 1 ? 1.0f : -1.0f;
        const float room = margin * tick_.leg;
        const float move = wanted > 0.0f ? clamped(wanted, useful.low * tick_.leg, useful.high * tick_.leg) : 0.0f;
        return sign * (riser(tread, tread.centre, sign, move + room).value_or(move + room) - room);
    }

    /// The foot is over three treads, whose `heights` are given from its `lower` end. It lies on the edges of the upper
    /// two, each of which is found by a ray just under it.
    [[nodiscard]] FootLanding on_edges(const glm::vec3& centre, std::size_t lower,
                                       const std::array<float, 3>& heights) const {
        constexpr float steepest = 0.9f; // A gradient.
        const float under = 0.5f * lowest_edge * tick_.leg;
        std::array<float, 2> edges{};
        for (std::size_t i = 0; i < 2; ++i) {
            const glm::vec3 level = centre + tick_.up * (heights[i + 1] - under);
            const std::optional<Hit> hit =
                search_.probe->ray(level + along_ * ends_[lower], level + along_ * ends_[1 - lower]);
            if (!hit) {
                return {};
            }
            edges[i] = mix(ends_[lower], ends_[1 - lower], hit->fraction);
        }
        const float run = edges[1] - edges[0];
        if (heights[2] - heights[1] >= steepest * std::fabs(run)) {
            return {};
        }
        const float gradient = (heights[2] - heights[1]) / run;
        FootLanding landing{true, centre, centre + tick_.up * (heights[1] - gradient * edges[0]), along_ * gradient};
        landing.on_edges = true;
        return landing;
    }

    /// The whole foot is on one tread, and only needs room at each end.
    [[nodiscard]] float from_risers(const FootPlane& tread, const glm::vec3& centre) const {
        const float room = margin * tick_.leg;
        const float behind = riser(tread, centre + along_ * ends_[0], -1.0f, room).value_or(room);
        return riser(tread, centre + along_ * ends_[1], 1.0f, room).value_or(room) - behind;
    }

    /// The plane on which a sole rests, over both of its ends.
    [[nodiscard]] std::optional<FootPlane> plane_under(const glm::vec3& centre, const Ends& found) const {
        const std::size_t upper = higher_of(found);
        if (found[upper].ground != FootGround::walkable) {
            return std::nullopt;
        }
        glm::vec3 slope = slope_of(found[upper].normal, tick_.up);
        if (found[1 - upper].ground == FootGround::walkable) {
            slope = bridging_slope(mix(slope, slope_of(found[1 - upper].normal, tick_.up), 0.5f), along_,
                                   ends_[1] - ends_[0], found[1].height - found[0].height);
        }
        return FootPlane{centre, found[upper].height - dot(slope, along_) * ends_[upper],
                         limit_length(slope, max_foot_slope)};
    }

    const FeetTick& tick_;
    FootSearch search_;
    glm::vec3 along_;
    std::array<float, 2> ends_; ///< The back and the front of the print, from its centre along the travel.
};

/// Ground that rises in a swinging foot's way.
struct StepAhead {
    float height = 0.0f;   ///< Of its top above the plane that the foot is over.
    float distance = 0.0f; ///< From the leading end of the foot to its face.
    glm::vec3 wall{0.0f};  ///< The horizontal normal of a face that is too high to step on, or else zero.
    float room = 0.0f;     ///< From the foot to that face, along its normal.

    /// The push that keeps a foot out of the wall, after it has made `move`.
    [[nodiscard]] glm::vec3 push(const glm::vec3& move) const { return wall * maximum(-dot(move, wall) - room, 0.0f); }
};

/// Looks along the ground from each side of the leading end of the foot, as it was, to where `travel` takes it. Up to
/// seven casts.
inline std::optional<StepAhead> find_step_ahead(const FootSearch& search, const Footprint& print,
                                                const PlacedPrint& placed, const glm::vec3& travel) {
    constexpr float least_travel = 0.1f;   // Of the clearance.
    constexpr float same_distance = 1e-3f; // Of the ray, so that rounding does not choose the side.
    constexpr float rock_side = 3.0f;      // Clearances from the foot of a leaning rock to its top.
    const float clearance = search.settings->swing.clearance;
    const float reach = length(travel);
    if (reach < least_travel * clearance) {
        return std::nullopt;
    }
    const FootPlane& plane = search.expected;
    const glm::vec3 direction = travel / reach;
    // The ray starts a little behind that end, which may be touching the riser.
    const float behind = 0.5f * clearance;
    const float tilt = length(project_on_plane(placed.along, search.up));
    glm::vec3 from = plane.centre + direction * (print_extent(print, placed.heading, direction) * tilt - behind);
    const float span = reach + behind;
    const float raised = dot(direction, placed.heading) > 0.0f ? dot(print.tip, search.up) : 0.0f;
    const auto over_plane = [&](const glm::vec3& point) {
        return point + search.up * (plane.height_at(point) + behind + raised);
    };
    const glm::vec3 side = cross(search.up, direction) * print.half_width;
    const auto look = [&](const glm::vec3& start) {
        const std::optional<Hit> found = search.probe->ray(over_plane(start), over_plane(start + direction * span));
        return found && found->fraction > 0.0f ? found : std::nullopt;
    };
    const std::optional<Hit> left = look(from + side);
    const std::optional<Hit> right = print.half_width > 0.0f ? look(from - side) : std::nullopt;
    const bool on_right = right && (!left || right->fraction < left->fraction - same_distance);
    const std::optional<Hit>& hit = on_right ? right : left;
    if (!hit) {
        return std::nullopt;
    }
    from += on_right ? -side : side;
    StepAhead step{0.0f, maximum(span * hit->fraction - behind, 0.0f)};
    const float edge = span * hit->fraction + clearance;
    const GroundSample top = search.ground_at(from + direction * edge);
    if (top.ground == FootGround::walkable) {
        step.height = top.height - plane.height_at(from + direction * edge);
    }
    if (top.ground == FootGround::too_steep) {
        const glm::vec3 further = from + direction * maximum(edge + rock_side * clearance, 0.5f * span);
        const GroundSample next = search.probe->first_below(further, top.height + search.settings->ground.headroom);
        if (next.ground == FootGround::walkable) {
            step.height = next.height - plane.height_at(further);
        }
    }
    // A top that is out of the probe's range shows as the inside of the solid, or as the floor that it stands on.
    // What is no more than a step above the foot itself is no wall.
    const float highest = highest_step * search.settings->ground.max_rise;
    const bool no_top = top.ground != FootGround::walkable || step.height < 0.5f * behind || step.height > highest;
    const auto at_highest = [&](const glm::vec3& point) {
        return point + search.up * (maximum(plane.height_at(point), plane.height + search.raised) + highest);
    };
    const std::optional<Hit> high = no_top && search.probe->is_steep(hit->normal)
                                        ? search.probe->ray(at_highest(from), at_highest(from + direction * edge))
                                        : std::nullopt;
    if (high && high->fraction > 0.0f) {
        const glm::vec3 wall = normalise(project_on_plane(hit->normal, search.up));
        return StepAhead{0.0f, step.distance, wall, maximum(-dot(direction, wall) * step.distance - behind, 0.0f)};
    }
    return step;
}

} // namespace whipcord::detail
