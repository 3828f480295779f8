// The questions that the conformance check asks.
#pragma once

#include "../../conformance.hpp"
#include "answers.hpp"
#include "judge.hpp"

#include <cstddef>

namespace whipcord {
namespace detail {

/// Calls `visit(body, part, pose of the part)` for every part, a mesh being one. The crowd is left out.
template <class Visitor> void for_each_conformance_part(const ConformanceScene& scene, Visitor visit) {
    for (std::size_t role = 0; role < ConformanceRole::crowd; ++role) {
        const ConformanceBody& body = scene.bodies[role];
        for (std::size_t i = 0; i < maximum<std::size_t>(body.parts.size(), 1); ++i) {
            visit(body, static_cast<PartId>(i), to_world(body.pose, body.parts[i].pose));
        }
    }
}

/// A line that comes down a part's own Y axis at a slant, and meets a box or the mesh well inside a face.
inline Cast conformance_line(const ConformanceJudge& judge, const Pose& part, float radius) {
    const float metre = judge.metres(1.0f);
    return {to_world(part, glm::vec3(0.4f, 1.7f, -0.3f) * metre), to_world(part, glm::vec3(0.0f, -0.3f, 0.0f) * metre),
            radius * metre};
}

inline void ask_about_part(ConformanceJudge& judge, const ConformanceBody& body, PartId part, const Pose& pose) {
    const Filter own{
        all_layers, OwnerId::none, {}, body.solidity == Solidity::sensor ? Sensors::include : Sensors::skip};
    for (const float radius : {0.0f, 0.02f, 0.25f}) {
        const Cast line = conformance_line(judge, pose, radius);
        judge.begin("cast", radius > 0.0f ? "a sphere at the " : "a ray at the ", body.name);
        judge_cast(judge, line, own);
        const Hit hit = judge.reference.cast(line, own).value_or(Hit{});
        const Capsule short_of{line.from, mix(line.from, line.to, hit.fraction - 0.04f), line.radius};
        judge.begin("cast", "stopping short of the ", body.name);
        judge_cast(judge, {short_of.start, short_of.end, short_of.radius}, own);
        judge.begin("overlap", "a capsule just short of the ", body.name);
        judge_overlap(judge, short_of, own);
    }
    const Cast line = conformance_line(judge, pose, 0.25f);
    Filter by_bounds = own;
    by_bounds.precision = OverlapPrecision::bounds;
    judge.begin("overlap", "a capsule through the ", body.name);
    judge_overlap(judge, {line.from, line.to, line.radius}, own);
    judge.begin("overlap", "by bounds, a capsule through the ", body.name);
    judge_overlap(judge, {line.from, line.to, line.radius}, by_bounds);
    judge.begin("overlap", "a capsule of length 0 on the ", body.name);
    const glm::vec3 above = to_world(pose, glm::vec3(0.0f, judge.metres(0.3f), 0.0f));
    judge_overlap(judge, {above, above, judge.metres(0.7f)}, own);
    judge.begin("body", "the ", body.name);
    judge_body(judge, body, part);
}

inline void ask_about_filters(ConformanceJudge& judge) {
    using Role = ConformanceRole;
    const auto& bodies = judge.scene.bodies;
    const auto along = [&](std::size_t first, std::size_t last, const char* query, const Filter& filter) {
        const glm::vec3 end = bodies[last].pose.position;
        const glm::vec3 start = bodies[first].pose.position;
        const glm::vec3 from = start + normalise(start - end) * judge.metres(1.6f);
        for (const float radius : {0.0f, judge.metres(0.05f)}) {
            judge.begin("cast", radius > 0.0f ? "a sphere " : "a ray ", query);
            judge_cast(judge, {from, end, radius}, filter);
        }
        judge.begin("overlap", "a capsule ", query);
        judge_overlap(judge, {from, end, judge.metres(0.1f)}, filter);
    };
    Filter without_two;
    without_two.ignored_bodies.push_back(bodies[Role::sphere].id);
    without_two.ignored_bodies.push_back(bodies[Role::capsule].id);
    along(Role::sphere, Role::crate, "through three bodies", {});
    along(Role::crate, Role::sphere, "back through three bodies", {});
    along(Role::sphere, Role::crate, "past a body on another layer", {~bodies[Role::sphere].layers});
    along(Role::crate, Role::sphere, "past two bodies on another layer", {bodies[Role::sphere].layers});
    along(Role::sphere, Role::crate, "past two ignored bodies", without_two);
    along(Role::sphere, Role::crate, "past an ignored owner", {all_layers, bodies[Role::sphere].owner});
    along(Role::crate, Role::sphere, "past a body that owns itself", {all_layers, owner_of(bodies[Role::crate].id)});
    along(Role::sensor, Role::box, "past a sensor", {});
    along(Role::sensor, Role::box, "that includes sensors", {all_layers, OwnerId::none, {}, Sensors::include});
}

inline void ask_about_the_rest(ConformanceJudge& judge) {
    const auto& bodies = judge.scene.bodies;
    const Pose& sphere = bodies[ConformanceRole::sphere].pose;
    const auto beside = [&](float z) { return to_world(sphere, glm::vec3(0.0f, 0.75f, z) * judge.metres(1.0f)); };
    judge.begin("cast", "a wide sphere past the sphere");
    judge_cast(judge, {beside(-2.0f), beside(2.0f), judge.metres(0.4f)});
    judge.begin("cast", "a ray past the sphere");
    judge_cast(judge, {beside(-2.0f), beside(2.0f)});

    const Pose& mesh = bodies[ConformanceRole::mesh].pose;
    const Pose from_below{mesh.position, compose(mesh.rotation, rotation_about({1.0f, 0.0f, 0.0f}, pi))};
    for (const float radius : {0.0f, 0.1f}) {
        const Cast line = conformance_line(judge, from_below, radius);
        const Cast from_above = conformance_line(judge, mesh, radius);
        judge.begin("cast", radius > 0.0f ? "a sphere" : "a ray", " at the back of the mesh");
        if (judge.expect(judge.host.cast(line, {}) || !judge.host.cast(from_above, {}),
                         ConformanceFaultKind::missed_hit,
                         "it skips back faces: a triangle must be hit from both sides")) {
            judge_cast(judge, line);
        }
    }

    const Capsule crowd{bodies[ConformanceRole::crowd].pose.position, bodies.back().pose.position, judge.metres(3.0f)};
    judge.begin("overlap", "a capsule round the crowd, which would fill a small buffer");
    judge_overlap(judge, crowd);

    const Capsule all{sphere.position, bodies[ConformanceRole::mesh].pose.position, judge.metres(1.0f)};
    judge.begin("overlap", "a capsule through five bodies");
    judge_overlap(judge, all);
    int visits = 0;
    judge.host.overlap(all, {}, [&](const Overlap& /*overlap*/) {
        ++visits;
        return Visit::stop;
    });
    judge.expect(visits <= 1, ConformanceFaultKind::ignored_stop, "it goes on after the visitor returns Visit::stop");
}

} // namespace detail

WHIPCORD_INLINE ConformanceReport check_conformance(const CollisionQuery& host, const ConformanceScene& scene) {
    detail::ConformanceJudge judge(host, scene);
    if (!judge.report.error) {
        detail::for_each_conformance_part(scene, [&](const ConformanceBody& body, PartId part, const Pose& pose) {
            detail::ask_about_part(judge, body, part, pose);
        });
        detail::ask_about_filters(judge);
        detail::ask_about_the_rest(judge);
    }
    return judge.report;
}

WHIPCORD_INLINE ConformanceReport check_conformance_after_removal(const CollisionQuery& host,
                                                                  const ConformanceScene& scene) {
    detail::ConformanceJudge judge(host, scene);
    if (judge.report.error) {
        return judge.report;
    }
    detail::for_each_conformance_part(scene, [&](const ConformanceBody& body, PartId part, const Pose& pose) {
        const Filter everything{all_layers, OwnerId::none, {}, Sensors::include};
        const auto expect_gone = [&](const char* function, bool gone) {
            judge.begin(function, "the removed ", body.name);
            judge.expect(gone, ConformanceFaultKind::dead_body, "a dead body still answers");
        };
        const Cast line = detail::conformance_line(judge, pose, 0.25f);
        expect_gone("cast", !host.cast(line, everything) && !host.cast({line.from, line.to}, everything));
        expect_gone("overlap", detail::overlaps_in(host, {line.from, line.to, line.radius}, everything).empty());
        expect_gone("body", !host.body(body.id, part));
    });
    return judge.report;
}

} // namespace whipcord
