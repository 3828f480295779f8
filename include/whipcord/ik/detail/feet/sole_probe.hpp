// Probes the ground under a sole as it is posed, and finds the ridges and edges that lie between its probes.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../foot_ground.hpp"
#include "foot_support.hpp"
#include "footprint.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// What a foot wants to know of its ground.
struct SoleQuestion {
    bool closely = false;     ///< Whether to look under its ends and its arch, and not only under its four corners.
    bool wants_slope = false; ///< Whether the slope that it should take matters.
    float clear_below = -max_magnitude; ///< The height of a swinging foot: support that is lower need not be exact.
};

/// If the ground under the corners of a foot is one plane, that carries it. Otherwise its centre line is probed, with
/// any ridge or edge along it, and then each of its other points that could be lower, the likeliest first.
class SoleProbe {
public:
    SoleProbe(const FootSearch& search, const Footprint& print, const PlacedPrint& placed)
        : search_(search), print_(print), placed_(placed), up_(search.up), normal_(rotate(placed.correction, up_)),
          heel_(rotate(placed.correction, print.heel)), toe_(rotate(placed.correction, print.toe)),
          tip_(rotate(placed.correction, print.tip)),
          size_(maximum(2.0f * print.half_length + print.tip_length, 2.0f * search.settings->swing.clearance)) {}

    FootSupport find(const SoleQuestion& asked) {
        constexpr float high = 0.4f; // Of the headroom: a foot that swings this high needs no close look.
        constexpr float wide = 2.5f; // Clearances from the middle of a foot to its side.
        if (search_.settings->probes == FootProbes::one_ray || print_.half_length <= 0.0f) {
            const GroundSample sample =
                probe_point(search_.settings->probes == FootProbes::one_ray ? glm::vec3(0.0f) : toe_);
            support_.slope = sample.ground == FootGround::walkable ? slope_of(sample.normal, up_) : glm::vec3(0.0f);
            return support_;
        }
        list_points();
        const glm::vec3 side = cross(up_, placed_.heading) * (size_ / maximum(2.0f * print_.half_width, 0.1f * size_));
        for (const glm::vec3& corner :
             {placed_.heading + side, -side - placed_.heading, placed_.heading - side, side - placed_.heading}) {
            probe_furthest(corner * 0.5f);
        }
        if (print_.shoe.empty()) { // Its first two points are the ends.
            probe(points_[0]);
            probe(points_[1]);
        }
        const bool closely = asked.closely || support_.uneven;
        const bool low =
            support_.bodies.empty() || asked.clear_below - support_.height < high * search_.settings->ground.headroom;
        if (closely) {
            probe_end(print_.pitch_sine > 0.0f ? tip_ : heel_);
        }
        if (closely && low) {
            probe_end(print_.pitch_sine > 0.0f ? heel_ : tip_);
        }
        if (closely && asked.clear_below <= -max_magnitude) {
            probe_station(mix(heel_, toe_, 0.5f));
        }
        if (closely && low && print_.half_width > wide * search_.settings->swing.clearance) {
            probe_sides();
        }
        if (!support_.uneven && !seen_.empty()) {
            float most = -max_magnitude;
            for (const Point& point : points_) {
                most = maximum(most, dot(seen_[0].slope, point.arm) - point.above);
            }
            support_.height = maximum(support_.height, seen_[0].height_at(placed_.centre) + most);
            support_.slope = seen_[0].slope;
            for (const glm::vec3& end : {unsunk(heel_), unsunk(tip_)}) {
                support_.end_height = maximum(support_.end_height, seen_[0].height_at(below(end)) - above(end));
            }
            return support_;
        }
        support_.slope = search_.expected.slope;
        if (asked.wants_slope || may_rest_on_edge(asked.clear_below)) {
            probe_line();
        }
        for (Point* point = likeliest(asked.clear_below); point != nullptr; point = likeliest(asked.clear_below)) {
            probe(*point);
        }
        return support_;
    }

private:
    /// A point of the foot.
    struct Point {
        glm::vec3 arm{0.0f};
        float above = 0.0f;
        float ground = -max_magnitude; ///< The highest that its ground may be, to judge by the probes near it.
        std::uint32_t known = 0;       ///< How many of the probes that takes account of.
        bool probed = false;
    };

    /// The shoe, or else the corners of the sole.
    WHIPCORD_FLATTEN void list_points() {
        const auto add = [&](const glm::vec3& arm) {
            points_.push_back({});
            points_.back().arm = arm;
            points_.back().above = print_.lift < 0.0f ? above(arm) : dot(arm, up_);
        };
        if (!print_.shoe.empty()) {
            const glm::quat turn = compose(placed_.correction, print_.rotation);
            const glm::vec3 ankle = rotate(placed_.correction, print_.ankle);
            const glm::vec3 x = rotate(turn, {1.0f, 0.0f, 0.0f});
            const glm::vec3 y = rotate(turn, {0.0f, 1.0f, 0.0f});
            const glm::vec3 z = cross(x, y);
            const glm::vec3 shin_x = rotate(print_.shin, {1.0f, 0.0f, 0.0f});
            const glm::vec3 shin_y = rotate(print_.shin, {0.0f, 1.0f, 0.0f});
            const glm::vec3 shin_z = cross(shin_x, shin_y);
            for (const ShoePoint& point : print_.shoe) {
                const glm::vec3& at = point.position;
                const glm::vec3 arm = x * at.x + y * at.y + z * at.z;
                add(ankle + (point.shin_weight > 0.0f
                                 ? mix(arm, shin_x * at.x + shin_y * at.y + shin_z * at.z, point.shin_weight)
                                 : arm));
            }
            return;
        }
        const glm::vec3 side = placed_.across * print_.half_width;
        const glm::vec3 arch = mix(heel_, toe_, 0.5f);
        for (const glm::vec3& arm :
             {heel_, tip_, heel_ + side, heel_ - side, arch + side, arch - side, toe_ + side, toe_ - side}) {
            add(arm);
        }
        if (print_.tip_length > 0.0f) {
            add(mix(toe_, tip_, 0.8f) + side);
            add(mix(toe_, tip_, 0.8f) - side);
        }
        if (dot(print_.ankle - print_.tip, print_.heading) > 0.0f) { // A foot that points down leads with its instep.
            add(mix(toe_, rotate(placed_.correction, print_.ankle), 0.75f));
        }
    }

    /// Probes the point that reaches furthest in a horizontal direction, and of those that are about as far, the
    /// lowest.
    void probe_furthest(const glm::vec3& direction) {
        constexpr float low = 0.15f;
        constexpr float same = 1e-3f; // Of the foot's length, so that rounding does not choose.
        const glm::vec3 towards = direction - up_ * low;
        float most = -max_magnitude;
        for (const Point& point : points_) {
            most = maximum(most, dot(point.arm, towards));
        }
        Point* furthest = points_.begin();
        while (furthest != &points_.back() && dot(furthest->arm, towards) < most - same * size_) {
            ++furthest;
        }
        if (!furthest->probed) {
            probe(*furthest);
        }
    }

    void probe(Point& point) {
        point.probed = true;
        probe_point(point.arm);
    }

    /// The point that could raise the support the most, if any could touch a foot that rests on it or swings at
    /// `height`.
    Point* likeliest(float height) {
        constexpr float nearby = 0.6f; // Of the foot's length: how far a probe tells of the ground.
        float most = maximum(support_.bodies.empty() ? -0.5f * max_magnitude : support_.height, height) + slight();
        const float highest = highest_ + nearby * size_ * std::sqrt(steepest_);
        Point* found = nullptr;
        for (Point& point : points_) {
            // No ground is much higher than the highest that has been seen.
            if (point.probed || highest - point.above <= most) {
                continue;
            }
            const glm::vec3 place = below(point.arm);
            for (; point.known < seen_.size(); ++point.known) {
                const FootPlane& plane = seen_[point.known];
                const bool tells = length_squared(plane.centre - place) < square(nearby * size_);
                point.ground = maximum(point.ground, tells ? plane.height_at(place) : -max_magnitude);
            }
            if (point.ground - point.above > most) {
                most = point.ground - point.above;
                found = &point;
            }
        }
        return search_.probe->casts_left() > 0 ? found : nullptr;
    }

    [[nodiscard]] glm::vec3 furthest_along(const glm::vec3& direction) const {
        const Point* furthest = points_.begin();
        float most = -max_magnitude;
        for (const Point& point : points_) {
            const float reach = dot(point.arm, direction);
            furthest = reach > most ? &point : furthest;
            most = maximum(most, reach);
        }
        return furthest->arm;
    }

    /// A stone may reach in under the side of a wide foot, between its corners.
    void probe_sides() {
        constexpr float inside = 0.9f; // Of the width.
        constexpr float ball = 0.15f;  // From the toe joint towards the heel, where a foot with toes is widest.
        const glm::vec3 side = placed_.across * (inside * print_.half_width);
        const glm::vec3 middle = print_.tip_length > 0.0f ? mix(toe_, heel_, ball) : mix(heel_, toe_, 0.5f);
        probe_station(middle + side);
        probe_station(middle - side);
    }

    /// Whether the highest ground that was found could touch the foot between two of its points.
    [[nodiscard]] bool may_rest_on_edge(float height) const {
        float most = -max_magnitude;
        for (const glm::vec3& arm : {heel_, toe_, tip_}) {
            const glm::vec3 place = below(arm);
            const float over = above(on_shoe(arm));
            for (const FootPlane& plane : seen_) {
                most = maximum(most, plane.height_at(place) - over);
            }
        }
        return seen_.empty() || most > maximum(support_.height, height) + slight();
    }

    [[nodiscard]] float slight() const { return 0.002f * search_.settings->swing.clearance; }

    /// Heel, arch, toe and tip, and one cast between each two.
    void probe_line() {
        const bool has_tip = print_.tip_length > 0.0f;
        add_sample(end_of_sole(heel_, toe_));
        add_sample(mix(heel_, toe_, 0.5f));
        add_sample(has_tip ? toe_ : end_of_sole(toe_, heel_));
        if (has_tip) {
            add_sample(end_of_sole(tip_, toe_));
        }
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            probe_between(samples_[i - 1], samples_[i]);
        }
        if (!samples_.empty()) {
            const glm::vec3 slope = shared_slope(samples_);
            const float run = samples_.back().run - samples_[0].run;
            const float climb = samples_.back().height - samples_[0].height;
            support_.slope = spans_steps(slope) ? ramp_slope(slope, placed_.heading, run, climb)
                                                : bridging_slope(slope, placed_.heading, run, climb);
        }
    }

    [[nodiscard]] glm::vec3 below(const glm::vec3& arm) const { return placed_.centre + project_on_plane(arm, up_); }

    /// The height of a point of the sole over the print's centre. Where the animation sinks the sole into its floor,
    /// each point may sink as far as it does there, and no further.
    [[nodiscard]] float above(const glm::vec3& arm) const {
        return dot(arm, up_) - clamped(dot(arm, normal_), 0.0f, maximum(-print_.lift, 0.0f));
    }

    /// Whether the sole lies over two steps or more that go the same way.
    [[nodiscard]] bool spans_steps(const glm::vec3& slope) const {
        int steps = 0;
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            const float run = samples_[i].run - samples_[i - 1].run;
            const float step = samples_[i].height - samples_[i - 1].height - dot(slope, placed_.heading) * run;
            steps += std::fabs(step) > search_.settings->swing.clearance && run > 0.0f ? (step > 0.0f ? 1 : -1) : 0;
        }
        return steps >= 2 || steps <= -2;
    }

    /// Finds the ground under a point, and notes its plane. A point is probed only once.
    WHIPCORD_FLATTEN GroundSample look_under(const glm::vec3& arm) {
        constexpr float same_plane = 0.01f; // Of the foot's length, and of a gradient.
        const glm::vec3 place = below(arm);
        for (std::size_t i = 0; i < seen_.size(); ++i) {
            if (length_squared(seen_[i].centre - place) <= square(1e-3f * size_)) {
                return found_[i];
            }
        }
        if (search_.probe->casts_left() == 0) {
            return {};
        }
        const GroundSample sample = search_.ground_at(place);
        if (search_.probe->casts_left() == 0 &&
            sample.height > search_.expected.height_at(place) + search_.raised + search_.settings->ground.headroom) {
            return {}; // It may be a table, with no cast left to tell.
        }
        const bool walkable = sample.ground == FootGround::walkable;
        const FootPlane plane{place, sample.height, walkable ? slope_of(sample.normal, up_) : glm::vec3(0.0f)};
        support_.uneven =
            support_.uneven || !walkable ||
            (!seen_.empty() && (std::fabs(seen_[0].height_at(place) - sample.height) > same_plane * size_ ||
                                length_squared(plane.slope - seen_[0].slope) > square(same_plane)));
        if (walkable || sample.ground == FootGround::too_steep) {
            seen_.push_back(plane);
            found_.push_back(sample);
            highest_ = maximum(highest_, plane.height);
            steepest_ = maximum(steepest_, length_squared(plane.slope));
        }
        return sample;
    }

    GroundSample probe_point(const glm::vec3& arm) {
        const GroundSample sample = look_under(arm);
        add_support(support_, sample, above(arm));
        return sample;
    }

    void probe_end(const glm::vec3& arm) {
        const glm::vec3 end = unsunk(arm);
        const GroundSample sample = look_under(end);
        add_support(support_, sample, above(end) + dot(on_shoe(arm) - end, normal_) / maximum(dot(normal_, up_), 0.5f));
        const bool is_rock = sample.ground == FootGround::too_steep &&
                             sample.height < search_.expected.height_at(below(end)) + search_.settings->ground.headroom;
        if (sample.ground == FootGround::walkable || is_rock) {
            support_.end_height = maximum(support_.end_height, sample.height - above(end));
        }
    }

    /// An end of the sole lies below a round shoe. It may sink only as far as the animation sinks it into its floor.
    [[nodiscard]] glm::vec3 unsunk(const glm::vec3& arm) const {
        return arm - normal_ * minimum(dot(arm, normal_) + maximum(print_.lift, 0.0f), 0.0f);
    }

    /// A point of the centre line. The sole is only a guess at the shoe, and is never taken to be lower than that.
    GroundSample probe_station(const glm::vec3& arm) { return probe_point(on_shoe(arm)); }

    [[nodiscard]] glm::vec3 on_shoe(const glm::vec3& arm) const {
        return print_.shoe.empty() ? arm : arm - normal_ * minimum(dot(arm, normal_), 0.0f);
    }

    /// The ends of a sole lie outside a round shoe. This moves one to where the shoe begins to curve up.
    [[nodiscard]] glm::vec3 end_of_sole(const glm::vec3& end, const glm::vec3& inner) const {
        constexpr float hardly = 0.08f; // Of the foot's length.
        constexpr float curve = 0.5f;   // The gradient of the shoe there.
        if (print_.shoe.empty()) {
            return end;
        }
        const glm::vec3 out = normalise(end - inner);
        const glm::vec3 side = normalise(cross(out, rotate(placed_.correction, print_.ankle) - end));
        const glm::vec3 furthest = furthest_along(out * curve + cross(out, side));
        const glm::vec3 place = furthest - side * dot(furthest - end, side);
        // One that would hardly move stays, as it may have been probed already.
        return dot(place - inner, out) > 0.0f && distance(place, end) > hardly * size_ ? place : end;
    }

    void add_sample(const glm::vec3& station) {
        const glm::vec3 arm = on_shoe(station);
        const GroundSample sample = probe_point(arm);
        if (sample.ground == FootGround::walkable) {
            const glm::vec3 slope = slope_of(sample.normal, up_);
            samples_.push_back({arm, dot(arm, placed_.heading), sample.height, dot(slope, placed_.heading), slope});
        }
    }

    void probe_between(const SoleSample& back, const SoleSample& front) {
        if (const std::optional<float> ridge = ridge_between(back, front)) {
            const glm::vec3 arm = mix(back.arm, front.arm, *ridge);
            const float top = front.height + search_.settings->ground.headroom;
            add_support(support_, search_.probe->first_below(below(arm), top), above(arm));
            return;
        }
        const float step =
            front.height - back.height - 0.5f * (back.gradient + front.gradient) * (front.run - back.run);
        if (std::fabs(step) > 0.5f * search_.settings->swing.clearance) {
            probe_edge(step > 0.0f ? back : front, step > 0.0f ? front : back, std::fabs(step));
        }
    }

    /// A sole that slants down across a stair's edge rests on that edge. A ray just under the upper tread finds it.
    void probe_edge(const SoleSample& lower, const SoleSample& upper, float step) {
        constexpr float under = 0.1f;    // Of the step.
        constexpr float slanted = 0.01f; // Likewise: a sole that falls by less across the edge lies on the tread.
        const float far_height = upper.height + upper.gradient * (lower.run - upper.run);
        const float at_upper = upper.height - above(upper.arm);
        const float at_lower = far_height - above(lower.arm);
        if (at_lower - at_upper <= slanted * step) {
            return;
        }
        const std::optional<Hit> hit = search_.probe->ray(below(lower.arm) + up_ * (far_height - under * step),
                                                          below(upper.arm) + up_ * (upper.height - under * step));
        if (hit && hit->fraction > 0.0f) {
            support_.height = maximum(support_.height, mix(at_lower, at_upper, hit->fraction));
        }
    }

    const FootSearch& search_;
    const Footprint& print_;
    const PlacedPrint& placed_;
    glm::vec3 up_;
    glm::vec3 normal_;
    glm::vec3 heel_;
    glm::vec3 toe_;
    glm::vec3 tip_;
    float size_; ///< The length of the foot.
    FootSupport support_{};
    LazyVector<Point, max_shoe_points> points_;
    LazyVector<FootPlane, 24> seen_;     ///< The ground under each probe that found any.
    LazyVector<GroundSample, 24> found_; ///< What each of those found.
    float highest_ = -max_magnitude;     ///< Of those planes, where they were probed.
    float steepest_ = 0.0f;              ///< The square of their greatest gradient.
    FixedVector<SoleSample, 4> samples_{};
};

} // namespace whipcord::detail
