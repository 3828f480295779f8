// What only Bullet has: nested compounds, capsules along any axis, and objects that are not enrolled.
#include "hosts/bullet/engine.hpp"
#include "support/test.hpp"

namespace bullet_query_test {

using namespace whipcord;
using support::about;

/// An object in an engine's world for as long as it lives.
struct Placed {
    Placed(hosts::bullet::Engine& host, btCollisionShape& shape) : engine(host) {
        object.setCollisionShape(&shape);
        engine.world().addCollisionObject(&object);
    }
    ~Placed() { engine.world().removeCollisionObject(&object); }

    hosts::bullet::Engine& engine;
    btCollisionObject object;
};

btTransform at(float x) { return to_bullet(Pose{{x, 0.0f, 0.0f}}); }

TEST_CASE("bullet: a compound or a mesh inside a compound is one part, and a removed child is noticed") {
    const support::NoTraps no_traps;
    hosts::bullet::Engine engine;
    btSphereShape ball(0.4f);
    btCompoundShape inner;
    for (const float x : {0.0f, 1.0f, 2.0f, 3.0f}) {
        inner.addChildShape(at(x), &ball);
    }
    btTriangleMesh triangle;
    triangle.addTriangle({-1, 0, -1}, {0, 0, 1}, {1, 0, -1});
    btBvhTriangleMeshShape mesh(&triangle, true);
    btCompoundShape outer;
    outer.addChildShape(at(-2.0f), &ball);
    outer.addChildShape(at(0.0f), &inner);
    outer.addChildShape(at(6.0f), &mesh);
    Placed placed(engine, outer);
    const BodyId id = engine.adapter().enrol(placed.object);
    for (const float radius : {0.0f, 0.05f}) {
        for (const auto& [x, part] : {std::pair(-2.0f, 0U), {0.0f, 1U}, {2.0f, 1U}, {3.0f, 1U}, {6.0f, 2U}}) {
            const Hit hit = engine.query().cast({{x, 3, 0}, {x, -3, 0}, radius}, {}).value();
            CHECK(hit.collider.part == PartId{part});
            CHECK(engine.query().body(id, hit.collider.part));
        }
    }
    const std::uint32_t teleports = engine.query().body(id, PartId{0}).value().teleport_count;
    outer.removeChildShapeByIndex(0);
    CHECK(engine.query().body(id, PartId{0}).value().teleport_count != teleports);
}

TEST_CASE("bullet: an object that is not enrolled is scenery, and a capsule along Z has its shape") {
    const support::NoTraps no_traps;
    hosts::bullet::Engine engine;
    btCapsuleShapeZ capsule(0.2f, 3.0f);
    const Placed placed(engine, capsule);
    int visits = 0;
    engine.query().overlap({{0, 0, 1.4f}, {0, 1, 1.4f}, 0.1f}, {}, [&](const Overlap& found) {
        ++visits;
        CHECK(found.collider.body == BulletQuery::scenery);
        CHECK(to_world(found.pose, found.shape.value().half_extents) == about(glm::vec3(0, 0, 1.5f), 1e-5f));
        return Visit::next;
    });
    CHECK(visits == 1);
    CHECK(engine.query().body(BulletQuery::scenery, PartId{0}).value().inverse_mass == 0.0f);
}

TEST_CASE("bullet: a game supplies its own owners, layers and tags") {
    struct Own final : BulletQuery {
        using BulletQuery::BulletQuery;
        OwnerId owner_for(const btCollisionObject& /*object*/) const override { return OwnerId{5}; }
        LayerMask layers_for(const btCollisionObject& /*object*/) const override { return 12; }
        Tag tag_for(const btCollisionObject& /*object*/, const btCollisionShape& /*part*/) const override { return 77; }
    };
    const support::NoTraps no_traps;
    hosts::bullet::Engine engine;
    engine.add({{{Shape::sphere(1.0f)}}});
    const Own own(engine.world());
    const Cast down{{0, 5, 0}, {0, 0, 0}};
    CHECK(own.cast(down, {4}).value().collider.tag == 77);
    CHECK_FALSE(own.cast(down, {1}));
    CHECK_FALSE(own.cast(down, {all_layers, OwnerId{5}}));
}

} // namespace bullet_query_test
