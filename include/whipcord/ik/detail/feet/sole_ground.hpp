// The ground under one placed foot, as far as its probes have found it, and the support that it gives.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../foot_ground.hpp"
#include "foot_support.hpp"
#include "footprint.hpp"
#include "riser.hpp"
#include "shoe_hull.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// An `arm` is a point of the foot, from its print's centre raised by the lift. A probe that finds the foot in a riser
/// moves `placed` out of it.
class SoleGround {
public:
    using Planes = LazyVector<FootPlane, 24>;

    SoleGround(const FootSearch& search, const Footprint& print, const PlacedPrint& placed)
        : search_(search), print_(print), placed_(placed), up_(search.up),
          size_(maximum(2.0f * print.half_length + print.tip_length, 2.0f * search.settings->swing.clearance)),
          hull_(print, placed, search.up, search.settings->probes) {}

    FootSupport support{};

    [[nodiscard]] const FootSearch& search() const { return search_; }
    [[nodiscard]] const Footprint& print() const { return print_; }
    [[nodiscard]] const PlacedPrint& placed() const { return placed_; }
    [[nodiscard]] const ShoeHull& hull() const { return hull_; }

    /// The length of the foot.
    [[nodiscard]] float size() const { return size_; }

    /// The ground under each probe that found any.
    [[nodiscard]] const Planes& seen() const { return seen_; }

    /// The highest that the ground can be within `reach` of those probes, to judge by them.
    [[nodiscard]] float highest_within(float reach) const { return highest_ + reach * std::sqrt(steepest_); }

    [[nodiscard]] glm::vec3 below(const glm::vec3& arm) const { return placed_.centre + project_on_plane(arm, up_); }

    /// The height of the foot's underside at a point of its sole, which is only a guess at a shoe.
    [[nodiscard]] float above(const glm::vec3& arm) const {
        constexpr float most = 0.2f; // Of the foot's length, for a point that lies outside the shoe.
        const float on_sole = hull_.on_sole(arm).above;
        return print_.shoe.empty() ? on_sole : minimum(hull_.underside(arm, size_), on_sole + most * size_);
    }

    /// Probes under a point of the hull.
    GroundSample probe_point(const HullPoint& point) {
        const GroundSample sample = look_under(point.arm, point.above);
        add_support(support, sample, point.above);
        return sample;
    }

    /// Probes under any other point of the sole. Even ground carries a shoe at one of its own points, and not there.
    GroundSample probe_station(const glm::vec3& arm) {
        const GroundSample sample = look_under(arm, std::nullopt);
        if (support.uneven || support.bodies.empty() || print_.shoe.empty()) {
            // The hull's underside is costly, and is not needed over ground that could not raise the foot.
            const float least = minimum(hull_.lowest(), hull_.on_sole(arm).above);
            const bool is_low = sample.ground == FootGround::walkable && !support.bodies.empty() &&
                                sample.height - least <= support.height;
            add_support(support, sample, is_low ? least : above(arm));
        }
        return sample;
    }

    /// Whether ground that no ray has found is too low to be a table.
    [[nodiscard]] bool is_in_room(const FootPlane& top) const {
        return top.height <= maximum(room_over(top.centre), highest_ + same_plane * size_);
    }

    /// Whether it lies in the one plane that the rays have found.
    [[nodiscard]] bool is_even_with(const FootPlane& top) const {
        return !support.uneven && off_first_plane(top) <= same_plane * size_;
    }

    /// Adds such ground, which needs the print at a height.
    void add_contact(const FootPlane& top, const GroundSample& sample, float needed) {
        support.uneven = true;
        support.bodies.push_back(sample.collider.body);
        if (needed > support.height) {
            support.height = needed;
            support.collider = sample.collider;
        }
        note(top, sample);
    }

private:
    static constexpr float same_plane = 0.01f; ///< Of the foot's length, and of a gradient.

    /// The foot passes under what is higher than this.
    [[nodiscard]] float room_over(const glm::vec3& place) const {
        return search_.level_at(place) + search_.settings->ground.headroom;
    }

    [[nodiscard]] float off_first_plane(const FootPlane& plane) const {
        return plane.height - seen_[0].height_at(plane.centre);
    }

    void note(const FootPlane& plane, const GroundSample& sample) {
        seen_.push_back(plane);
        found_.push_back(sample);
        highest_ = maximum(highest_, plane.height);
        steepest_ = maximum(steepest_, length_squared(plane.slope));
    }

    /// Moves the foot back if the ground over `point` is too high for it, and says whether it did.
    bool back_from_riser(const HullPoint& point, float top) {
        if (top - point.above <= search_.risers.highest || search_.risers.most_push <= 0.0f) {
            return false;
        }
        const std::optional<glm::vec3> push =
            push_from_riser(search_, hull_, point, top, placed_.centre, search_.expected.centre);
        if (!push || length(support.push + *push) > search_.risers.most_push) {
            return false;
        }
        placed_.centre += *push;
        support.push += *push;
        support.uneven = true;
        return true;
    }

    /// Finds the ground under a point, and notes its plane. A point is probed only once.
    GroundSample look_under(const glm::vec3& arm, std::optional<float> known_above) {
        glm::vec3 place = below(arm);
        for (std::size_t i = 0; i < seen_.size(); ++i) {
            if (length_squared(seen_[i].centre - place) <= square(1e-3f * size_)) {
                return found_[i];
            }
        }
        if (search_.probe->casts_left() == 0) {
            return {};
        }
        GroundSample sample = search_.ground_at(place);
        if (sample.ground == FootGround::walkable &&
            sample.height - known_above.value_or(0.0f) > search_.risers.highest &&
            back_from_riser({arm, known_above ? *known_above : above(arm)}, sample.height)) {
            place = below(arm);
            sample = search_.ground_at(place);
        }
        if (search_.probe->casts_left() == 0 && sample.height > room_over(place)) {
            return {}; // It may be a table, with no cast left to tell.
        }
        const bool walkable = sample.ground == FootGround::walkable;
        const FootPlane plane{place, sample.height, walkable ? slope_of(sample.normal, up_) : glm::vec3(0.0f)};
        support.uneven = support.uneven || !walkable ||
                         (!seen_.empty() && (std::fabs(off_first_plane(plane)) > same_plane * size_ ||
                                             length_squared(plane.slope - seen_[0].slope) > square(same_plane)));
        if (walkable || sample.ground == FootGround::too_steep) {
            note(plane, sample);
        }
        return sample;
    }

    const FootSearch& search_;
    const Footprint& print_;
    PlacedPrint placed_;
    glm::vec3 up_;
    float size_;
    ShoeHull hull_;
    Planes seen_;
    LazyVector<GroundSample, 24> found_; ///< What each of those probes found.
    float highest_ = -max_magnitude;     ///< Of those planes, where they were probed.
    float steepest_ = 0.0f;              ///< The square of their greatest gradient.
};

} // namespace whipcord::detail
