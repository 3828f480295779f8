// Finds what carries a foot as it is posed, with as few casts as its ground allows.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/span.hpp"
#include "../../../core/vector.hpp"
#include "../../foot_ground.hpp"
#include "foot_support.hpp"
#include "footprint.hpp"
#include "shoe_hull.hpp"
#include "sole_edges.hpp"
#include "sole_ground.hpp"
#include "sole_line.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// What a foot wants to know of its ground.
struct SoleQuestion {
    bool closely = false;     ///< Whether to look under its ends and its arch, and not only under its four corners.
    bool wants_slope = false; ///< Whether the slope that it should take matters.
    float clear_below = -max_magnitude; ///< The height of a swinging foot: support that is lower need not be exact.
    Span<const glm::vec3> edges{};      ///< The places of the edges that it found in the last step.

    [[nodiscard]] bool swings() const { return clear_below > -max_magnitude; }
};

/// If the ground under the corners of a foot is one plane, that carries it. Otherwise the centre line of a narrow foot
/// is probed, or the whole underside of a wide one, and then each other point that could touch, the likeliest first.
class SoleProbe {
public:
    SoleProbe(const FootSearch& search, const Footprint& print, const PlacedPrint& placed)
        : search_(search), print_(print), up_(search.up), ground_(search, print, placed), placed_(ground_.placed()),
          hull_(ground_.hull()), support_(ground_.support), size_(ground_.size()) {}

    FootSupport find(const SoleQuestion& asked) {
        if (search_.settings->probes == FootProbes::one_ray || print_.half_length <= 0.0f) {
            const bool middle = search_.settings->probes == FootProbes::one_ray;
            const GroundSample sample = ground_.probe_point(hull_.on_sole(middle ? glm::vec3(0.0f) : hull_.toe()));
            support_.slope = sample.ground == FootGround::walkable ? slope_of(sample.normal, up_) : glm::vec3(0.0f);
            return support_;
        }
        probe_corners(asked);
        if (is_wide()) {
            for (const glm::vec3& place : asked.edges) {
                SoleEdges(ground_).probe_edge(place);
            }
            if (support_.uneven && asked.edges.empty()) {
                SoleEdges(ground_).probe_step(asked.clear_below);
            }
        }
        if (asked.closely || support_.uneven) {
            look_closely(asked);
        }
        if (!support_.uneven && !ground_.seen().empty()) {
            rest_on_plane(ground_.seen()[0]);
            return support_;
        }
        support_.slope = search_.expected.slope;
        if (asked.wants_slope || (!is_wide() && may_rest_on_edge(asked.clear_below))) {
            SoleLine(ground_).probe();
        }
        while (const std::optional<std::size_t> point = likeliest(asked.clear_below)) {
            probe(*point);
        }
        return support_;
    }

private:
    /// What is known of the ground under one of the hull's points.
    struct Guess {
        float ground = -max_magnitude; ///< The highest that it may be, to judge by the probes near it.
        std::uint8_t known = 0;        ///< How many of the probes that takes account of.
        bool probed = false;
    };

    /// Probes the points that reach furthest to each corner, and of those that are about as far, the lowest.
    void probe_corners(const SoleQuestion& asked) {
        constexpr float low = 0.15f;
        constexpr float rolled_sine = 0.1f;
        constexpr float same = 1e-3f; // Of the foot's length, so that rounding does not choose.
        const glm::vec3& ahead = placed_.heading;
        const glm::vec3 side = cross(up_, ahead) * (size_ / maximum(2.0f * print_.half_width, 0.1f * size_));
        const std::array<glm::vec3, 4> corners{ahead + side, -side - ahead, ahead - side, side - ahead};
        // A shoe that has landed on even ground had a close look then, and two corners tell if anything changes.
        const bool rests = !asked.closely && !asked.swings() && !print_.shoe.empty();
        for (std::size_t i = 0; i < corners.size() && (i < 2 || !rests || support_.uneven); ++i) {
            probe(hull_.furthest_along(corners[i] * 0.5f - up_ * low, same * size_));
        }
        if (print_.shoe.empty()) { // Its first two points are the ends.
            probe(0);
            probe(1);
        } else if (!rests || print_.pitch_sine > rolled_sine) {
            probe_outermost_points();
        }
    }

    /// A round shoe, or one that is rolled far, meets a riser with a point that is well beyond its corners: the one
    /// that leads, or on the way down stairs the one that trails.
    void probe_outermost_points() {
        const float beyond = (is_wide() ? 0.3f : 1.0f) * search_.settings->swing.clearance;
        const bool backs = dot(placed_.centre - search_.expected.centre, placed_.heading) < -beyond;
        const glm::vec3 leads = backs ? -placed_.heading : placed_.heading;
        probe_outermost(leads, beyond);
        if (search_.stairs && dot(*search_.stairs, leads) < 0.0f) {
            probe_outermost(normalise(*search_.stairs), beyond);
        }
    }

    void probe_outermost(const glm::vec3& way, float beyond) {
        float probed = -max_magnitude;
        float most = -max_magnitude;
        std::size_t furthest = 0;
        for (std::size_t i = 0; i < hull_.points().size(); ++i) {
            const float reach = dot(hull_.points()[i].arm, way);
            probed = guesses_[i].probed ? maximum(probed, reach) : probed;
            furthest = reach > most ? i : furthest;
            most = maximum(most, reach);
        }
        if (most - probed > beyond) {
            probe(furthest);
        }
    }

    /// Probes the ends of the foot, and what may stand between its corners.
    void look_closely(const SoleQuestion& asked) {
        constexpr float high = 0.4f; // Of the headroom: a foot that swings this high needs no close look.
        constexpr std::array<float, 4> row{0.2f, 0.45f, 0.7f, 0.95f}; // Of the way from the heel to the tip.
        const bool has_ground = !support_.bodies.empty();
        const bool low = !has_ground || asked.clear_below - support_.height < high * search_.settings->ground.headroom;
        const bool is_plain = print_.shoe.empty() || asked.wants_slope || !has_ground;
        const bool about_to_land =
            has_ground && !print_.shoe.empty() && print_.lift < 0.5f * search_.settings->contact.max_height;
        probe_end(print_.pitch_sine > 0.0f ? hull_.front() : hull_.back());
        if (is_wide()) { // The corners of a boot that is rolled may all be high above its lowest point.
            probe(hull_.furthest_along(-up_, 0.0f));
        }
        if (low) {
            probe_end(print_.pitch_sine > 0.0f ? hull_.back() : hull_.front());
        }
        if (low && is_wide() && has_ground) {
            for (const float station : row) {
                probe_underside(station * size_, asked.clear_below);
            }
        } else if (!asked.swings() && is_plain) {
            ground_.probe_station(mix(hull_.heel(), hull_.toe(), 0.5f));
        } else if (!asked.swings() || (about_to_land && !support_.uneven)) {
            probe_underside(row[1] * size_, asked.clear_below);
        }
    }

    void probe(std::size_t point) {
        if (!guesses_[point].probed) {
            guesses_[point].probed = true;
            ground_.probe_point(hull_.points()[point]);
        }
    }

    void rest_on_plane(const FootPlane& plane) {
        float most = -max_magnitude;
        for (const HullPoint& point : hull_.points()) {
            most = maximum(most, dot(plane.slope, point.arm) - point.above);
        }
        support_.height = maximum(support_.height, plane.height_at(placed_.centre) + most);
        support_.slope = plane.slope;
        for (const HullPoint& end : {hull_.back(), hull_.front()}) {
            support_.end_height = maximum(support_.end_height, plane.height_at(ground_.below(end.arm)) - end.above);
        }
    }

    /// The point that could raise the support the most, if any could touch a foot that rests on it or swings at
    /// `height`.
    std::optional<std::size_t> likeliest(float height) {
        constexpr float nearby = 0.6f; // Of the foot's length: how far a probe tells of the ground.
        float most = maximum(support_.bodies.empty() ? -0.5f * max_magnitude : support_.height, height) + slight();
        const float highest = ground_.highest_within(nearby * size_);
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < hull_.points().size(); ++i) {
            const HullPoint& point = hull_.points()[i];
            Guess& guess = guesses_[i];
            // No ground is much higher than the highest that has been seen.
            if (guess.probed || highest - point.above <= most) {
                continue;
            }
            const glm::vec3 place = ground_.below(point.arm);
            for (; guess.known < ground_.seen().size(); ++guess.known) {
                const FootPlane& plane = ground_.seen()[guess.known];
                const bool tells = length_squared(plane.centre - place) < square(nearby * size_);
                guess.ground = maximum(guess.ground, tells ? plane.height_at(place) : -max_magnitude);
            }
            if (guess.ground - point.above > most) {
                most = guess.ground - point.above;
                found = i;
            }
        }
        return search_.probe->casts_left() > 0 ? found : std::nullopt;
    }

    /// A stone or an edge may stand between the rays. So a ball is lowered with the foot, at a distance `along` its
    /// sole. It is twice as wide as the foot, and so nearly as flat.
    void probe_underside(float along, float height) {
        const float radius = 2.0f * print_.half_width;
        const float to_toe = 2.0f * print_.half_length;
        const bool on_toes = along > to_toe && print_.tip_length > 0.0f;
        const glm::vec3& from = on_toes ? hull_.toe() : hull_.heel();
        const glm::vec3 direction = normalise((on_toes ? hull_.tip() : hull_.toe()) - from);
        const glm::vec3 on_sole = from + direction * (on_toes ? along - to_toe : along);
        const glm::vec3 inwards = normalise(cross(direction, placed_.across));
        // A runner's foot turns over, and then its upper side meets the ground.
        const glm::vec3 ball = dot(inwards, up_) >= 0.0f
                                   ? on_sole + inwards * radius
                                   : project_on_plane(on_sole, up_) +
                                         up_ * (minimum(hull_.underside(on_sole, size_), dot(on_sole, up_)) + radius);
        SoleEdges(ground_).probe_ball(ball, radius, maximum(support_.height, height));
    }

    void probe_end(const HullPoint& end) {
        const GroundSample sample = ground_.probe_station(end.arm);
        const bool is_rock =
            sample.ground == FootGround::too_steep &&
            sample.height < search_.expected.height_at(ground_.below(end.arm)) + search_.settings->ground.headroom;
        if (sample.ground == FootGround::walkable || is_rock) {
            support_.end_height = maximum(support_.end_height, sample.height - end.above);
        }
    }

    /// Whether the highest ground that was found could touch the foot between two of its points.
    [[nodiscard]] bool may_rest_on_edge(float height) const {
        float most = -max_magnitude;
        const glm::vec3 normal = rotate(placed_.correction, up_);
        for (const glm::vec3& arm : {hull_.heel(), hull_.toe(), hull_.tip()}) {
            const float over =
                hull_.on_sole(arm).above - (print_.shoe.empty() ? 0.0f : minimum(dot(arm, normal), 0.0f));
            const glm::vec3 place = ground_.below(arm);
            for (const FootPlane& plane : ground_.seen()) {
                most = maximum(most, plane.height_at(place) - over);
            }
        }
        return ground_.seen().empty() || most > maximum(support_.height, height) + slight();
    }

    /// Whether a stone could stand between the probes of the centre line and the corners, as under a boot or a hoof.
    [[nodiscard]] bool is_wide() const {
        constexpr float clearances = 2.5f; // From the middle of the foot to its side.
        constexpr float of_length = 0.25f;
        return print_.half_width > minimum(clearances * search_.settings->swing.clearance, of_length * size_);
    }

    /// A rise that is not worth a cast. A narrow shoe has many points close together, so for it that is more.
    [[nodiscard]] float slight() const {
        return (print_.shoe.empty() || is_wide() ? 0.002f : 0.2f) * search_.settings->swing.clearance;
    }

    const FootSearch& search_;
    const Footprint& print_;
    glm::vec3 up_;
    SoleGround ground_;
    const PlacedPrint& placed_;
    const ShoeHull& hull_;
    FootSupport& support_;
    float size_;
    std::array<Guess, max_shoe_points> guesses_{};
};

} // namespace whipcord::detail
