// What the parts of the conformance check share: a World that gives the right answers, and the list of wrong ones.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/validate.hpp"
#include "../../conformance_report.hpp"
#include "../../conformance_scene.hpp"
#include "../../world.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstring>
#include <vector>

namespace whipcord::detail {

class ConformanceJudge {
public:
    using Kind = ConformanceFaultKind;
    using Detail = Text<96>;

    /// Engines round edges and stop iterating early. Bullet's best ray is 5 mm off.
    static constexpr float slack_in_metres = 0.01f;
    static constexpr float slack_in_radians = degrees_to_radians(3.0f);

    ConformanceJudge(const CollisionQuery& checked, const ConformanceScene& described)
        : host(checked), scene(described) {
        report.error = validate_fields(Space{}, scene.space);
        for (const ConformanceBody& body : scene.bodies) {
            report.error = report.error ? report.error : add(body);
        }
    }

    [[nodiscard]] float metres(float count) const { return from_si(scene.space, count); }
    [[nodiscard]] float slack() const { return metres(slack_in_metres); }

    /// Names the query that the next faults belong to: ("cast", "a ray at the ", "box").
    void begin(const char* function, const char* query, const char* name = "") {
        function_ = function;
        context_ = Detail(function).append(", ").append(query).append(name);
    }

    /// Records the problem unless `holds`, or this function has shown it before. Returns `holds`.
    bool expect(bool holds, Kind kind, const char* problem, const Detail& detail = {}) {
        bool fresh = !holds;
        for (const Seen& seen : seen_) {
            fresh = fresh && (std::strcmp(seen.function, function_) != 0 || std::strcmp(seen.problem, problem) != 0);
        }
        if (fresh) {
            seen_.push_back({function_, problem});
            report.faults.push_back({kind});
            report.faults.back().message.append(context_.c_str()).append(": ").append(problem).append(detail.c_str());
        }
        return holds;
    }

    /// A vector that is right but for its size is reported as `in_other_units`.
    bool expect_near(const glm::vec3& got, const glm::vec3& right, float tolerance, Kind kind, const char* problem,
                     const char* in_other_units) {
        if (is_usable(got) && distance(got, right) <= tolerance) {
            return true;
        }
        const float scale = is_usable(got) && length(right) > tolerance ? length(got) / length(right) : 1.0f;
        const bool rescaled =
            scale > 1e-6f && std::fabs(scale - 1.0f) > 0.5f && distance(got / scale, right) <= 2.0f * tolerance;
        return rescaled ? expect(false, Kind::wrong_units, in_other_units, times(scale))
                        : expect(false, kind, problem, versus(got, right));
    }

    /// The scene's own account of a body, or nothing for an id that it does not know.
    [[nodiscard]] const ConformanceBody* find(BodyId id) const {
        for (const ConformanceBody& body : scene.bodies) {
            if (body.id == id) {
                return &body;
            }
        }
        return nullptr;
    }

    /// Whether the host named a body of the scene that the filter lets through.
    bool expect_wanted(BodyId id, const Filter& filter) {
        const ConformanceBody* body = find(id);
        if (body == nullptr) {
            return expect(false, Kind::wrong_collider, "it names a body that is not among the scene's ids");
        }
        const auto obeys = [&](const Filter& part_of_filter, const char* problem) {
            return expect(accepts(part_of_filter, collider_of(*body)), Kind::ignored_filter, problem);
        };
        return obeys({all_layers, OwnerId::none, {}, filter.sensors}, "it ignores the filter's sensors") &&
               obeys({filter.layers, OwnerId::none, {}, filter.sensors}, "it ignores the filter's layers") &&
               obeys({all_layers, filter.ignored_owner, {}, filter.sensors}, "it ignores the filter's ignored_owner") &&
               obeys(filter, "it ignores the filter's ignored_bodies");
    }

    void expect_collider(const Collider& got, const Collider& right) {
        const Kind kind = Kind::wrong_collider;
        expect(got.part == right.part, kind, "the part is wrong: count a compound's children from 0");
        expect(owner_of(got) == owner_of(right), kind, "the owner is wrong");
        expect(got.layers == right.layers, kind, "the layers are wrong: they are a mask, not a number");
        expect(got.tag == right.tag, kind, "the tag is wrong");
        expect(got.solidity == right.solidity, kind, "the solidity is wrong");
    }

    static Detail times(float scale) { return Detail(" (").append_number(rounded(scale)).append(" times the size)"); }

    static Detail versus(float got, float right) {
        return Detail(" (").append_number(rounded(got)).append(" for ").append_number(rounded(right)).append(")");
    }

    static Detail versus(const glm::vec3& got, const glm::vec3& right) {
        Detail text;
        for (glm::length_t i = 0; i < 6; ++i) {
            text.append(i == 0 ? " (" : (i == 3 ? " for " : ", "))
                .append_number(rounded(i < 3 ? got[i] : right[i - 3]));
        }
        return text.append(")");
    }

    const CollisionQuery& host;
    const ConformanceScene& scene;
    World reference;
    ConformanceReport report;

private:
    struct Seen {
        const char* function;
        const char* problem;
    };

    static double rounded(float number) { return std::round(static_cast<double>(number) * 1e4) / 1e4; }

    static Collider collider_of(const ConformanceBody& body) {
        return {body.id, PartId{0}, body.owner, body.layers, 0, body.solidity};
    }

    Error add(const ConformanceBody& body) {
        if (body.id == BodyId::none && &body >= &scene.bodies[ConformanceRole::crowd]) {
            return {}; // An engine with little room may leave out some of the crowd.
        }
        if (body.id == BodyId::none || find(body.id) != &body) {
            return {ErrorCode::not_found, body.name, "needs an id of its own: create it, then set its `id`"};
        }
        Collider collider = collider_of(body);
        for (std::size_t i = 0; i < body.parts.size(); ++i) {
            const ConformancePart& part = body.parts[i];
            collider.part = static_cast<PartId>(i);
            collider.tag = part.tag;
            if (const Error error = reference.add(part.shape, to_world(body.pose, part.pose), collider).error) {
                return error;
            }
        }
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (const Triangle& triangle : body.triangles) {
            for (const glm::vec3& corner : {triangle.a, triangle.b, triangle.c}) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.push_back(corner);
            }
        }
        return body.parts.empty() ? reference.add(TriangleMesh{vertices, indices}, body.pose, collider).error : Error();
    }

    const char* function_ = "";
    Detail context_;
    std::vector<Seen> seen_;
};

} // namespace whipcord::detail
