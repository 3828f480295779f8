// The conformance check passes a sound adapter, and names the mistake in each broken one.
#include "support/frames.hpp"
#include "support/hosts.hpp"
#include "support/test.hpp"

#include <whipcord/world.hpp>

#include <functional>
#include <limits>
#include <string>

namespace conformance_test {

using namespace whipcord;
using Kind = ConformanceFaultKind;

void create(World& world, ConformanceBody& body) {
    Collider collider{BodyId::none, PartId{0}, body.owner, body.layers, 0, body.solidity};
    for (std::size_t i = 0; i < body.parts.size(); ++i) {
        collider.part = static_cast<PartId>(i);
        collider.tag = body.parts[i].tag;
        collider.body = world.add(body.parts[i].shape, to_world(body.pose, body.parts[i].pose), collider).body;
    }
    if (body.parts.empty()) {
        const auto& t = body.triangles;
        const std::array<glm::vec3, 6> vertices{t[0].a, t[0].b, t[0].c, t[1].a, t[1].b, t[1].c};
        const std::array<std::uint32_t, 6> indices{0, 1, 2, 3, 4, 5};
        collider.body = world.add(TriangleMesh{vertices, indices}, body.pose, collider).body;
    }
    body.id = collider.body;
    BodyState state{to_world(body.pose, body.parts[0].pose), body.pose.position, body.velocity, body.angular_velocity};
    if (body.motion == ConformanceMotion::dynamic) {
        const glm::vec3 size = body.parts[0].shape.half_extents * 2.0f;
        const glm::vec3 squares = size * size;
        const glm::vec3 moments =
            glm::vec3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y) * (body.mass / 12.0f);
        state.inverse_mass = 1.0f / body.mass;
        for (int axis = 0; axis < 3; ++axis) {
            state.inverse_inertia[axis] =
                rotate(body.pose.rotation, unrotate(body.pose.rotation, glm::mat3(1.0f)[axis]) / moments);
        }
    }
    REQUIRE_FALSE(world.set_state(body.id, state));
}

/// A sound adapter with a place for a mistake on each way in and out.
struct Adapter final : CollisionQuery {
    explicit Adapter(const Space& space = {}) : scene(space) {
        for (ConformanceBody& body : scene.bodies) {
            create(world, body);
        }
    }

    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        Cast asked = cast;
        Filter wanted = filter;
        on_cast(asked);
        on_filter(wanted);
        std::optional<Hit> hit = search(asked, wanted);
        if (hit) {
            on_hit(*hit, cast);
            on_collider(hit->collider);
        }
        return hit;
    }

    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        Filter wanted = filter;
        on_overlap_filter(wanted);
        world.overlap(capsule, wanted, [&](Overlap found) { return on_overlap(found, visit); });
    }

    [[nodiscard]] std::optional<BodyState> body(BodyId id, PartId part) const override {
        std::optional<BodyState> state = part < parts_known ? world.body(id, part) : std::nullopt;
        if (state) {
            on_state(*state);
        }
        return state;
    }

    ConformanceScene scene;
    World world;
    std::function<void(Cast&)> on_cast = [](Cast&) {};
    std::function<void(Filter&)> on_filter = [](Filter&) {};
    std::function<void(Filter&)> on_overlap_filter = [](Filter&) {};
    std::function<std::optional<Hit>(const Cast&, const Filter&)> search = [this](const Cast& c, const Filter& f) {
        return world.cast(c, f);
    };
    std::function<void(Hit&, const Cast&)> on_hit = [](Hit&, const Cast&) {};
    std::function<void(Collider&)> on_collider = [](Collider&) {};
    std::function<Visit(Overlap&, OverlapVisitor)> on_overlap = [](Overlap& o, OverlapVisitor v) { return v(o); };
    std::function<void(BodyState&)> on_state = [](BodyState&) {};
    PartId parts_known{2};
};

std::string text_of(const ConformanceReport& report) {
    std::string text;
    for (const ConformanceFault& fault : report.faults) {
        text.append(name_of(fault.kind)).append(" - ").append(fault.message.c_str()).append("\n");
    }
    return text;
}

/// The mistake comes first in the list, which holds `count` faults in all.
template <class Member, class Mistake>
void finds(Kind kind, const std::string& words, Member Adapter::*member, Mistake mistake, std::size_t count = 1) {
    Adapter adapter;
    adapter.*member = mistake;
    const ConformanceReport report = check_conformance(adapter, adapter.scene);
    CAPTURE(words);
    CAPTURE(text_of(report));
    CHECK_FALSE(report.passed());
    REQUIRE_FALSE(report.faults.empty());
    CHECK(report.faults.size() == count);
    CHECK(report.faults[0].kind == kind);
    CHECK(std::string(report.faults[0].message.c_str()).find(words) != std::string::npos);
}

TEST_CASE("conformance: a sound adapter passes in any space, whatever it does where the contract is open") {
    for (const support::Frame& frame : support::frames()) {
        CAPTURE(frame.name);
        Adapter adapter(frame.space);
        CHECK(text_of(check_conformance(adapter, adapter.scene)).empty());
        CHECK(check_conformance(support::ReversedHost(adapter), adapter.scene).passed());
        for (const auto rule : {support::StartInside::hits_at_once, support::StartInside::misses}) {
            CHECK(check_conformance(support::StartInsideHost(adapter, rule), adapter.scene).passed());
        }
        CHECK(check_conformance_after_removal(World(), adapter.scene).passed());
    }
}

TEST_CASE("conformance: mistakes in a hit") {
    const auto in_hit = [](Kind kind, const char* words, void (*mistake)(Hit&, const Cast&)) {
        finds(kind, words, &Adapter::on_hit, mistake);
    };
    in_hit(Kind::flipped_normal, "cast, a ray at the box: the normal is flipped: it must point out of the surface",
           [](Hit& hit, const Cast&) { hit.normal = -hit.normal; });
    in_hit(Kind::flipped_normal, "a sphere at the box",
           [](Hit& hit, const Cast& cast) { hit.normal *= cast.radius > 0.0f ? -1.0f : 1.0f; });
    in_hit(Kind::non_unit_normal, "length is not 1 (0.25 for 1)", [](Hit& hit, const Cast&) { hit.normal *= 0.25f; });
    in_hit(Kind::wrong_normal, "not the surface's",
           [](Hit& hit, const Cast& cast) { hit.normal = normalise(cast.from - cast.to); });
    in_hit(Kind::centre_for_point, "the sphere's centre",
           [](Hit& hit, const Cast& cast) { hit.point = mix(cast.from, cast.to, hit.fraction); });
    in_hit(Kind::wrong_point, "in world space", [](Hit& hit, const Cast& cast) { hit.point -= cast.from; });
    in_hit(Kind::wrong_units, "point is in other units (100 times", [](Hit& hit, const Cast&) { hit.point *= 100.0f; });
    in_hit(Kind::wrong_units, "point is in other units (0.01 times", [](Hit& hit, const Cast&) { hit.point *= 0.01f; });
    in_hit(Kind::wrong_units, "the fraction is a distance",
           [](Hit& hit, const Cast& cast) { hit.fraction *= distance(cast.from, cast.to); });
    in_hit(Kind::wrong_fraction, "the fraction is wrong", [](Hit& hit, const Cast&) { hit.fraction -= 0.02f; });
}

TEST_CASE("conformance: mistakes in a cast") {
    const auto unconverted = [](Cast& cast) { cast = {cast.from * 100.0f, cast.to * 100.0f, cast.radius * 100.0f}; };
    finds(Kind::wrong_units, "the cast is in other units (0.01 times", &Adapter::on_cast, unconverted);
    finds(
        Kind::ignored_radius, "that of a ray", &Adapter::on_cast, [](Cast& cast) { cast.radius = 0.0f; }, 4);
    finds(
        Kind::missed_hit, "a ray at the box: it misses", &Adapter::on_cast,
        [](Cast& cast) { cast.to = cast.radius > 0.0f ? cast.to : mix(cast.from, cast.to, 0.01f); }, 2);

    Adapter adapter;
    const auto endless = [&](const Cast& cast, const Filter& filter) {
        std::optional<Hit> hit = adapter.world.cast({cast.from, mix(cast.from, cast.to, 2.0f), cast.radius}, filter);
        return hit ? Hit{hit->collider, 2.0f * hit->fraction, hit->point, hit->normal} : hit;
    };
    finds(Kind::false_hit, "stopping short of the box", &Adapter::search, endless);
    const auto any_hit = [&](const Cast& cast, const Filter& filter) {
        const std::optional<Hit> first = adapter.world.cast(cast, filter);
        Filter rest = filter;
        rest.ignored_bodies.push_back(first.value_or(Hit{}).collider.body);
        const std::optional<Hit> second = adapter.world.cast(cast, rest);
        return second && filter.sensors == Sensors::skip ? second : first;
    };
    finds(Kind::not_nearest, "not the nearest", &Adapter::search, any_hit);
    const auto filtered_late = [&](const Cast& cast, const Filter& filter) {
        const std::optional<Hit> hit = adapter.world.cast(cast, {all_layers, OwnerId::none, {}, Sensors::include});
        return hit && accepts(filter, hit->collider) ? hit : std::nullopt;
    };
    finds(Kind::late_filter, "hides the one behind", &Adapter::search, filtered_late);
}

TEST_CASE("conformance: each part of a filter, ignored by casts or by overlaps") {
    for (const auto member : {&Adapter::on_filter, &Adapter::on_overlap_filter}) {
        finds(Kind::ignored_filter, "filter's layers", member, [](Filter& f) { f.layers = all_layers; });
        finds(Kind::ignored_filter, "ignored_owner", member, [](Filter& f) { f.ignored_owner = OwnerId::none; });
        finds(Kind::ignored_filter, "ignored_bodies", member, [](Filter& f) { f.ignored_bodies.erase(1); });
        finds(Kind::ignored_filter, "filter's sensors", member, [](Filter& f) { f.sensors = Sensors::include; });
    }
    const auto no_sensors = [](Filter& filter) { filter.sensors = Sensors::skip; };
    finds(Kind::ignored_filter, "skips a sensor", &Adapter::on_filter, no_sensors);
    finds(Kind::missed_overlap, "through the sensor", &Adapter::on_overlap_filter, no_sensors);
}

TEST_CASE("conformance: mistakes in a collider") {
    const auto in_collider = [](const char* words, void (*mistake)(Collider&)) {
        finds(Kind::wrong_collider, words, &Adapter::on_collider, mistake);
    };
    in_collider("not among the scene's ids", [](Collider& collider) { collider.body = BodyId{99}; });
    in_collider("at the compound: the part", [](Collider& collider) { collider.part = PartId{0}; });
    in_collider("the owner", [](Collider& collider) { collider.owner = OwnerId::none; });
    in_collider("the layers", [](Collider& collider) { collider.layers -= 1; });
    in_collider("the tag", [](Collider& collider) { collider.tag = 0; });
    in_collider("the solidity", [](Collider& collider) { collider.solidity = Solidity::solid; });
}

TEST_CASE("conformance: mistakes in an overlap") {
    finds(Kind::false_overlap, "does not touch", &Adapter::on_overlap_filter,
          [](Filter& filter) { filter.precision = OverlapPrecision::bounds; });
    finds(Kind::repeated_overlap, "through the mesh", &Adapter::on_overlap, [](Overlap& found, OverlapVisitor visit) {
        return !found.shape && visit(found) == Visit::stop ? Visit::stop : visit(found);
    });
    finds(Kind::ignored_stop, "Visit::stop", &Adapter::on_overlap, [](Overlap& found, OverlapVisitor visit) {
        visit(found);
        return Visit::next;
    });
    const auto in_shape = [](Kind kind, const char* words, void (*mistake)(Shape&, Pose&)) {
        finds(kind, words, &Adapter::on_overlap, [mistake](Overlap& found, OverlapVisitor visit) {
            if (found.shape) {
                mistake(*found.shape, found.pose);
            }
            return visit(found);
        });
    };
    in_shape(Kind::wrong_units, "whole where it should be half", [](Shape& shape, Pose&) {
        shape = {shape.kind, shape.half_extents * 2.0f, shape.radius * 2.0f};
    });
    in_shape(Kind::wrong_shape, "leaves out its caps",
             [](Shape& shape, Pose&) { shape.half_extents.y += shape.radius; });
    in_shape(Kind::wrong_shape, "wrong kind", [](Shape& shape, Pose&) { shape.kind = ShapeKind::box; });
    in_shape(Kind::wrong_shape, "the position", [](Shape&, Pose& pose) { pose.position = glm::vec3(0.0f); });
    in_shape(Kind::wrong_shape, "the rotation", [](Shape&, Pose& pose) { pose.rotation = conjugate(pose.rotation); });
    finds(Kind::wrong_shape, "must give its shape", &Adapter::on_overlap,
          [](Overlap& found, OverlapVisitor visit) { return visit({found.collider}); });
}

TEST_CASE("conformance: casts that skip back faces") {
    Adapter adapter;
    const glm::vec3 front = rotate(adapter.scene.bodies[6].pose.rotation, {0.0f, 1.0f, 0.0f});
    for (const bool only_spheres : {false, true}) {
        const auto one_sided = [&](const Cast& cast, const Filter& filter) {
            const std::optional<Hit> hit = adapter.world.cast(cast, filter);
            const bool behind = hit && hit->collider.body == adapter.scene.bodies[6].id && dot(hit->normal, front) < 0;
            return behind && (cast.radius > 0.0f || !only_spheres) ? std::nullopt : hit;
        };
        finds(Kind::missed_hit, "it skips back faces", &Adapter::search, one_sided);
    }
}

TEST_CASE("conformance: overlaps that stop when a buffer is full") {
    for (const int room : {8, 32, 128}) {
        Adapter adapter;
        int used = 0;
        adapter.on_overlap_filter = [&](Filter&) { used = 0; };
        adapter.on_overlap = [&](Overlap& found, OverlapVisitor visit) {
            return ++used > room ? Visit::stop : visit(found);
        };
        CHECK(text_of(check_conformance(adapter, adapter.scene)) ==
              "missed_overlap - overlap, a capsule round the crowd, which would fill a small buffer: it leaves out a "
              "part that touches the capsule\n");
    }
}

TEST_CASE("conformance: an engine that has a kinematic body's velocity only after it has moved it") {
    Adapter adapter;
    const ConformanceBody& kinematic = adapter.scene.bodies[3];
    REQUIRE_FALSE(adapter.world.move(kinematic.id, kinematic.pose, 0.0f));
    CHECK_FALSE(check_conformance(adapter, adapter.scene).passed());
    const float dt = 1.0f / 30.0f;
    adapter.scene.advance(dt);
    for (const ConformanceBody& body : adapter.scene.bodies) {
        if (body.motion != ConformanceMotion::fixed) {
            BodyState state = adapter.world.body(body.id, PartId{0}).value();
            state.inverse_inertia = glm::mat3_cast(body.pose.rotation * conjugate(state.pose.rotation)) *
                                    state.inverse_inertia *
                                    glm::mat3_cast(state.pose.rotation * conjugate(body.pose.rotation));
            REQUIRE_FALSE(adapter.world.set_state(body.id, state));
            REQUIRE_FALSE(adapter.world.move(body.id, body.pose, dt));
        }
    }
    CHECK(text_of(check_conformance(adapter, adapter.scene)).empty());
}

TEST_CASE("conformance: mistakes in a body's state") {
    const auto in_state = [](Kind kind, const char* words, void (*mistake)(BodyState&)) {
        finds(kind, words, &Adapter::on_state, mistake);
    };
    const Kind wrong = Kind::wrong_body_state;
    in_state(wrong, "the capsule: the velocity is wrong", [](BodyState& s) { s.velocity = glm::vec3(0.0f); });
    in_state(wrong, "angular velocity is wrong", [](BodyState& s) { s.angular_velocity *= -1.0f; });
    in_state(wrong, "centre of mass", [](BodyState& s) { s.centre_of_mass = glm::vec3(0.0f); });
    in_state(wrong, "nowhere near", [](BodyState& s) { s.pose = {}; });
    in_state(wrong, "rotation's length", [](BodyState& s) { s.pose.rotation.w = 2.0f; });
    in_state(wrong, "the box: the inverse mass", [](BodyState& s) { s.inverse_mass = 0.05f; });
    in_state(wrong, "the crate: the inverse mass", [](BodyState& s) { s.inverse_mass *= 400.0f; });
    in_state(wrong, "inverse inertia", [](BodyState& s) { s.inverse_inertia = glm::mat3(0.0f); });
    in_state(Kind::wrong_units, "radians a second", [](BodyState& s) { s.angular_velocity *= 180.0f / pi; });
    in_state(Kind::wrong_units, "velocity is in other units", [](BodyState& s) { s.velocity *= 100.0f; });
    in_state(Kind::wrong_units, "inertia is in other units", [](BodyState& s) { s.inverse_inertia *= 1e4f; });
    finds(Kind::missing_body, "the compound", &Adapter::parts_known, PartId{1});
}

TEST_CASE("conformance: one dead body that still answers") {
    Adapter adapter;
    for (const ConformanceBody& body : adapter.scene.bodies) {
        if (body.solidity == Solidity::solid) {
            REQUIRE_FALSE(adapter.world.remove(body.id));
        }
    }
    CHECK(text_of(check_conformance_after_removal(adapter, adapter.scene)) ==
          "dead_body - cast, the removed sensor: a dead body still answers\n"
          "dead_body - overlap, the removed sensor: a dead body still answers\n"
          "dead_body - body, the removed sensor: a dead body still answers\n");
}

TEST_CASE("conformance: a host that answers nothing or nonsense fails") {
    Adapter adapter;
    CHECK(check_conformance(World(), adapter.scene).faults.at(0).kind == Kind::missed_hit);
    const support::NoTraps no_traps;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    finds(
        Kind::wrong_fraction, "nan", &Adapter::on_hit,
        [nan](Hit& hit, const Cast&) {
            hit = {hit.collider, nan, glm::vec3(nan), glm::vec3(nan)};
        },
        3);
    support::Random random(1);
    CHECK_FALSE(check_conformance(support::NonsenseHost(adapter, random), adapter.scene).passed());
}

TEST_CASE("conformance: a scene that is not ready is refused") {
    Adapter adapter;
    CHECK(check_conformance(adapter, ConformanceScene()).error.message() ==
          "box needs an id of its own: create it, then set its `id`");
    CHECK_FALSE(check_conformance_after_removal(World(), ConformanceScene()).passed());
    ConformanceScene twice = adapter.scene;
    twice.bodies[6].id = twice.bodies[0].id;
    CHECK(check_conformance(adapter, twice).error.field() == "mesh");
    adapter.scene.space.units_per_metre = 0.0f;
    CHECK(check_conformance(adapter, adapter.scene).error.field() == "units_per_metre");
}

} // namespace conformance_test
