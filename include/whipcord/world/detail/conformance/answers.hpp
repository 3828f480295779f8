// Puts one query to the host and to the reference, and says what lies behind a difference.
#pragma once

#include "../../../core/collision_query.hpp"
#include "judge.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>
#include <vector>

namespace whipcord::detail {

inline void judge_miss(ConformanceJudge& judge, const Cast& cast, const Filter& filter, const Hit& right) {
    using Kind = ConformanceFaultKind;
    const auto finds_it = [&](const Cast& other) {
        const std::optional<Hit> hit = judge.host.cast(other, filter);
        return hit && hit->collider.body == right.collider.body;
    };
    for (const float scale : {0.001f, 0.01f, 0.0254f, 0.3048f, 3.2808f, 39.37f, 100.0f, 1000.0f}) {
        if (finds_it({cast.from * scale, cast.to * scale, cast.radius * scale})) {
            judge.expect(false, Kind::wrong_units, "it hits only when the cast is in other units", judge.times(scale));
            return;
        }
    }
    Filter everything;
    everything.sensors = Sensors::include;
    const std::optional<Hit> first = judge.reference.cast(cast, everything);
    const std::optional<Hit> unfiltered = judge.host.cast(cast, everything);
    if (first && unfiltered && !accepts(filter, first->collider)) {
        judge.expect(false, Kind::late_filter, "a rejected body hides the one behind it: filter during the search");
    } else if (right.collider.solidity == Solidity::sensor) {
        judge.expect(false, Kind::ignored_filter, "it skips a sensor that the filter includes");
    } else if (cast.radius > 0.0f && !judge.reference.cast({cast.from, cast.to}, filter)) {
        judge.expect(false, Kind::ignored_radius, "it misses what only the sphere's side touches");
    } else {
        judge.expect(false, Kind::missed_hit, "it misses");
    }
}

inline void judge_fraction(ConformanceJudge& judge, const Cast& cast, const Filter& filter, float got, float right) {
    using Kind = ConformanceFaultKind;
    const float reach = distance(cast.from, cast.to);
    const auto matches = [&](float fraction, float wanted) {
        return is_usable(fraction) && std::fabs(fraction - wanted) * reach <= judge.slack();
    };
    if (matches(got, right)) {
        return;
    }
    const std::optional<Hit> ray = judge.reference.cast({cast.from, cast.to}, filter);
    if (is_usable(got) && matches(got / reach, right)) {
        judge.expect(false, Kind::wrong_units, "the fraction is a distance: divide it by the cast's length");
    } else if (ray && matches(got, ray->fraction)) {
        judge.expect(false, Kind::ignored_radius, "the radius is ignored: the fraction is that of a ray");
    } else {
        judge.expect(false, Kind::wrong_fraction, "the fraction is wrong", judge.versus(got, right));
    }
}

inline void judge_surface(ConformanceJudge& judge, const Cast& cast, const Hit& got, const Hit& right) {
    using Kind = ConformanceFaultKind;
    const glm::vec3 centre = mix(cast.from, cast.to, right.fraction);
    const float tolerance = judge.slack() + cast.radius * ConformanceJudge::slack_in_radians;
    if (judge.expect(cast.radius == 0.0f || !is_usable(got.point) || distance(got.point, centre) > tolerance,
                     Kind::centre_for_point, "the point is the sphere's centre: it must be on the surface")) {
        judge.expect_near(got.point, right.point, tolerance, Kind::wrong_point,
                          "the point is not where the surface is touched, in world space",
                          "the point is in other units");
    }
    const bool usable = is_usable(got.normal);
    judge.expect(is_unit(got.normal), Kind::non_unit_normal, "the normal's length is not 1",
                 usable ? judge.versus(length(got.normal), 1.0f) : ConformanceJudge::Detail(" (it is not finite)"));
    const float angle = usable ? angle_between(got.normal, right.normal) : 0.0f;
    if (judge.expect(angle < pi - ConformanceJudge::slack_in_radians, Kind::flipped_normal,
                     "the normal is flipped: it must point out of the surface")) {
        judge.expect(angle <= ConformanceJudge::slack_in_radians, Kind::wrong_normal,
                     "the normal is not the surface's, in world space", judge.versus(got.normal, right.normal));
    }
}

inline void judge_cast(ConformanceJudge& judge, const Cast& cast, const Filter& filter = {}) {
    using Kind = ConformanceFaultKind;
    const std::optional<Hit> right = judge.reference.cast(cast, filter);
    const std::optional<Hit> got = judge.host.cast(cast, filter);
    if (!got) {
        if (right) {
            judge_miss(judge, cast, filter, *right);
        }
        return;
    }
    if (!judge.expect_wanted(got->collider.body, filter)) {
        return;
    }
    if (!right) {
        judge.expect(false, Kind::false_hit, "it hits something that is out of reach");
    } else if (got->collider.body == right->collider.body) {
        judge.expect_collider(got->collider, right->collider);
        judge_fraction(judge, cast, filter, got->fraction, right->fraction);
        judge_surface(judge, cast, *got, *right);
    } else if (right->collider.solidity == Solidity::sensor) {
        judge.expect(false, Kind::ignored_filter, "it skips a sensor that the filter includes");
    } else {
        judge.expect(false, Kind::not_nearest, "it returns a body that is not the nearest");
    }
}

inline void judge_shape(ConformanceJudge& judge, const Overlap& got, const Overlap& right) {
    const ConformanceFaultKind kind = ConformanceFaultKind::wrong_shape;
    if (!got.shape || !right.shape) {
        judge.expect(!got.shape == !right.shape, kind, "a sphere, capsule or box must give its shape, and a mesh none");
        return;
    }
    const auto size = [](const Shape& shape) { return shape.half_extents + shape.radius; };
    if (judge.expect(got.shape->kind == right.shape->kind, kind, "the shape is of the wrong kind")) {
        judge.expect_near(size(*got.shape), size(*right.shape), judge.slack(), kind,
                          "the shape's size is wrong: a capsule's half height leaves out its caps",
                          "the shape's size is in other units, or is whole where it should be half");
    }
    judge.expect_near(got.pose.position, right.pose.position, judge.slack(), kind,
                      "the position is not the part's, in world space", "the position is in other units");
    // A shape looks the same when one of its axes is turned end for end, and a round one about its axis too.
    bool aligned = is_unit(got.pose.rotation);
    for (glm::length_t axis = 0; aligned && axis < 3; ++axis) {
        glm::vec3 edge(0.0f);
        edge[axis] = right.shape->half_extents[axis];
        aligned = length(cross(rotate(got.pose.rotation, edge), rotate(right.pose.rotation, edge))) <=
                  length_squared(edge) * ConformanceJudge::slack_in_radians;
    }
    judge.expect(aligned, kind, "the rotation is not the part's, in world space: a capsule lies along Y");
}

inline std::vector<Overlap> overlaps_in(const CollisionQuery& world, const Capsule& capsule, const Filter& filter) {
    std::vector<Overlap> found;
    world.overlap(capsule, filter, [&](const Overlap& overlap) {
        found.push_back(overlap);
        return Visit::next;
    });
    return found;
}

inline void judge_overlap(ConformanceJudge& judge, const Capsule& capsule, const Filter& filter = {}) {
    using Kind = ConformanceFaultKind;
    Filter exact = filter;
    exact.precision = OverlapPrecision::exact;
    const std::vector<Overlap> right = overlaps_in(judge.reference, capsule, exact);
    const std::vector<Overlap> got = overlaps_in(judge.host, capsule, filter);
    const auto same_part = [](const Overlap& a, const Overlap& b) {
        return a.collider.body == b.collider.body && a.collider.part == b.collider.part;
    };
    for (const Overlap& wanted : right) {
        int count = 0;
        for (const Overlap& found : got) {
            if (same_part(found, wanted) && ++count == 1) {
                judge.expect_collider(found.collider, wanted.collider);
                judge_shape(judge, found, wanted);
            }
        }
        judge.expect(count > 0, Kind::missed_overlap, "it leaves out a part that touches the capsule");
        judge.expect(count < 2, Kind::repeated_overlap, "it visits a part more than once");
    }
    for (const Overlap& found : got) {
        bool allowed = filter.precision == OverlapPrecision::bounds;
        for (const Overlap& wanted : right) {
            allowed = allowed || same_part(found, wanted);
        }
        if (judge.expect_wanted(found.collider.body, filter)) {
            judge.expect(allowed, Kind::false_overlap, "it visits a part that does not touch the capsule");
        }
    }
}

inline void judge_body(ConformanceJudge& judge, const ConformanceBody& right, PartId part) {
    const ConformanceFaultKind kind = ConformanceFaultKind::wrong_body_state;
    const std::optional<BodyState> got = judge.host.body(right.id, part);
    if (!got) {
        judge.expect(false, ConformanceFaultKind::missing_body, "it finds nothing, though the part is there");
        return;
    }
    if (!judge.expect(is_usable(*got), kind, "a number is not finite, or the rotation's length is not 1")) {
        return;
    }
    if (right.motion != ConformanceMotion::fixed) {
        judge.expect_near(got->centre_of_mass, right.pose.position, judge.slack(), kind,
                          "the centre of mass is wrong: it is in world space", "the centre of mass is in other units");
    }
    // Any frame fixed to the part will do, but one that is metres away is not fixed to it.
    judge.expect_near(got->pose.position, right.pose.position, judge.metres(2.0f), kind,
                      "the pose is nowhere near the part", "the pose is in other units");
    judge.expect_near(got->velocity, right.velocity, judge.slack(), kind, "the velocity is wrong",
                      "the velocity is in other units");
    judge.expect_near(got->angular_velocity, right.angular_velocity, 0.01f, kind,
                      "the angular velocity is wrong: a point r from the centre moves at cross(it, r), in world axes",
                      "the angular velocity is not in radians a second");
    const float inverse_mass = right.mass > 0.0f ? 1.0f / right.mass : 0.0f;
    judge.expect(std::fabs(got->inverse_mass - inverse_mass) <= 0.01f * inverse_mass, kind,
                 "the inverse mass is wrong: it is 1 / kg, and 0 for a fixed or kinematic body",
                 judge.versus(got->inverse_mass, inverse_mass));
    const glm::vec3 twist = glm::vec3(1.0f, -2.0f, 3.0f) * square(judge.metres(1.0f));
    const glm::vec3 spin = rotate(right.pose.rotation, right.inverse_inertia * unrotate(right.pose.rotation, twist));
    judge.expect_near(spin_from(*got, twist), spin, 0.05f * length(spin), kind,
                      "the inverse inertia is wrong: it is in world axes, and 0 for a fixed or kinematic body",
                      "the inverse inertia is in other units");
}

} // namespace whipcord::detail
