// What only Jolt has: shapes wrapped in others, and bodies that are removed but not destroyed.
#include "hosts/jolt/engine.hpp"
#include "hosts/jolt/targets.hpp"
#include "support/test.hpp"

#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>

#include <vector>

namespace jolt_query_test {

using namespace hosts::jolt;
using support::about;

std::vector<Overlap> overlaps_at(const CollisionQuery& world, const Capsule& capsule) {
    std::vector<Overlap> found;
    world.overlap(capsule, {}, [&](const Overlap& overlap) {
        found.push_back(overlap);
        return Visit::next;
    });
    return found;
}

TEST_CASE("jolt: a query that skips the locks answers while the game holds one") {
    const support::NoTraps no_traps;
    Engine engine;
    const BodyId box = engine.add({{{Shape::box(glm::vec3(0.5f))}}, {{3.0f, 0.0f, 0.0f}}});
    const JoltQuery query(engine.system(), JoltLocks::skip);
    const JPH::BodyLockWrite lock(engine.system().GetBodyLockInterface(), to_jolt(box));
    CHECK(query.body(box, {}).value().pose.position == glm::vec3(3.0f, 0.0f, 0.0f));
    CHECK(query.cast({{}, {5.0f, 0.0f, 0.0f}}, {}).value().fraction == about(0.5f, 1e-4f));
    CHECK(query.cast({{}, {5.0f, 0.0f, 0.0f}, 0.5f}, {}).value().fraction == about(0.4f, 1e-3f));
    CHECK(overlaps_at(query, {{}, {5.0f, 0.0f, 0.0f}, 0.1f}).size() == 1);
}

TEST_CASE("jolt: a part is seen through scale and nesting, and followed when it moves in its body") {
    const support::NoTraps no_traps;
    Engine engine;
    const JPH::Quat straight = JPH::Quat::sIdentity();
    JPH::StaticCompoundShapeSettings pair;
    pair.AddShape({0, -0.5f, 0}, straight, new JPH::SphereShape(0.25f));
    pair.AddShape({0, 0.5f, 0}, straight, new JPH::SphereShape(0.25f));
    JPH::MutableCompoundShapeSettings parts;
    parts.AddShape({-2, 0, 0}, straight, pair.Create().Get());
    parts.AddShape({2, 0, 0}, straight,
                   new JPH::ScaledShape(tagged(new JPH::BoxShape(JPH::Vec3::sReplicate(0.5f)), 7), {1, 2, 3}));
    const JPH::Ref<JPH::Shape> compound = parts.Create().Get();
    const JPH::BodyID id =
        engine.bodies().CreateAndAddBody({new JPH::ScaledShape(compound, JPH::Vec3::sReplicate(2.0f)),
                                          {10, 0, 0},
                                          straight,
                                          JPH::EMotionType::Static,
                                          0},
                                         JPH::EActivation::DontActivate);

    const std::vector<Overlap> box = overlaps_at(engine.query(), {{14, 0, 0}, {14, 0, 0}, 0.1f});
    REQUIRE(box.size() == 1);
    CHECK(box[0].collider.part == PartId{1});
    CHECK(box[0].collider.tag == 7);
    CHECK(box[0].shape.value().half_extents == about(glm::vec3(1, 2, 3), 1e-5f));
    CHECK(box[0].pose.position == about(glm::vec3(14, 0, 0), 1e-5f));

    const std::vector<Overlap> nested = overlaps_at(engine.query(), {{6, -1, 0}, {6, 1, 0}, 0.1f});
    REQUIRE(nested.size() == 1);
    CHECK(nested[0].collider.part == PartId{0});
    CHECK_FALSE(nested[0].shape.has_value());

    static_cast<JPH::MutableCompoundShape&>(*compound).ModifyShape(1, {2, 0.5f, 0}, straight);
    CHECK(engine.query().body(from_jolt(id), PartId{1}).value().pose.position == about(glm::vec3(14, 1, 0), 1e-5f));
    CHECK_FALSE(engine.query().body(from_jolt(id), PartId{2}).has_value());
}

TEST_CASE("jolt: removing a child of a mutable compound is noticed, and leaves named children alone") {
    const support::NoTraps no_traps;
    for (const bool named : {false, true}) {
        CAPTURE(named);
        Engine engine;
        JPH::MutableCompoundShapeSettings parts;
        for (JPH::uint32 i = 0; i < 3; ++i) {
            parts.AddShape({2.0f * static_cast<float>(i), 0, 0}, JPH::Quat::sIdentity(), new JPH::SphereShape(0.5f),
                           named ? 10 + i : 0);
        }
        const JPH::Ref<JPH::Shape> compound = parts.Create().Get();
        engine.bodies().CreateAndAddBody({compound, {0, 0, 0}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
                                         JPH::EActivation::DontActivate);
        const auto part_at = [&](float x) { return engine.query().cast({{x, 5, 0}, {x, 0, 0}}, {}).value().collider; };
        const auto state_of = [&](const Collider& part) { return engine.query().body(part.body, part.part); };
        const Collider first = part_at(0.0f);
        const Collider middle = part_at(2.0f);
        const BodyState before = state_of(middle).value();
        static_cast<JPH::MutableCompoundShape&>(*compound).RemoveShape(0);
        const BodyState after = state_of(middle).value();
        CHECK((after.teleport_count == before.teleport_count) == named);
        CHECK(after.pose.position.x == about(named ? 2.0f : 4.0f, 1e-5f));
        CHECK(state_of(first).has_value() != named);
    }
}

TEST_CASE("jolt: a game supplies its own owners, layers and tags") {
    struct Own final : whipcord::JoltQuery {
        using JoltQuery::JoltQuery;
        OwnerId owner_for(const JPH::Body& /*body*/) const override { return OwnerId{5}; }
        LayerMask layers_for(const JPH::Body& /*body*/) const override { return 12; }
        Tag tag_for(const JPH::Body& /*body*/, const JPH::Shape& /*part*/, JPH::SubShapeID /*leaf*/) const override {
            return 77;
        }
    };
    const support::NoTraps no_traps;
    Engine engine;
    engine.add({{{Shape::sphere(1.0f)}}});
    const Own own(engine.system());
    const Cast down{{0, 5, 0}, {0, 0, 0}};
    CHECK(own.cast(down, {4}).value().collider.tag == 77);
    CHECK_FALSE(own.cast(down, {1}));
    CHECK_FALSE(own.cast(down, {all_layers, OwnerId{5}}));
}

TEST_CASE("jolt: a body is gone once it is removed, even if it is kept for later") {
    const support::NoTraps no_traps;
    Engine engine;
    const BodyId id = engine.add({{{Shape::sphere(1.0f)}}});
    CHECK(engine.query().body(id, PartId{0}).has_value());
    engine.bodies().RemoveBody(to_jolt(id));
    CHECK_FALSE(engine.query().body(id, PartId{0}).has_value());
    CHECK_FALSE(engine.query().body(BodyId::none, PartId{0}).has_value());
}

} // namespace jolt_query_test
