// Hands and a head that meet walls.
#include "hands_trials.hpp"
#include "support/test.hpp"

namespace hands_walls_test {

using namespace vr_hands_test;
using support::about;

constexpr float standoff = 0.042f; // A solid hand's radius, and its skin.

/// Its near face is at z = -0.7.
BodyId add_pane(Rig& rig, const Collider& collider = {}) {
    return rig.add_wall({2.0f, 2.0f, 0.01f}, {{0.0f, 1.0f, -0.71f}}, collider);
}

TEST_CASE("walls: a key behind a pane is not grabbed, from before the pane or through it") {
    for (const support::Frame& frame : support::frames()) {
        for (const float z : {-0.67f, -0.71f, -0.76f}) {
            CAPTURE(frame.name);
            CAPTURE(z);
            Rig rig(90.0f, frame);
            Collider glass;
            glass.layers = 2;
            const BodyId pane = add_pane(rig, glass);
            const BodyId key = rig.add(Shape::sphere(0.02f), {{0.2f, 1.2f, -0.75f}});
            rig.filter.layers = 1;
            SUBCASE("from the first step") { rig.grips.right.position.z = z; }
            SUBCASE("after reaching") { rig.reach({0.2f, 1.2f, z}); }
            CHECK(rig.grab() == BodyId::none);
            rig.release();
            REQUIRE_FALSE(rig.world.remove(pane));
            CHECK(rig.grab() == key);
        }
    }
}

TEST_CASE("walls: fingers curl enough to stay out of a pane, and not while they have room") {
    for (const support::Frame& frame : support::frames()) {
        for (const float angle : {0.0f, 0.5f, 1.0f, 0.5f * pi}) { // From along the pane to straight at it.
            CAPTURE(frame.name);
            CAPTURE(angle);
            Rig rig(90.0f, frame);
            rig.make_solid();
            add_pane(rig);
            rig.grips.right.rotation = rotation_about(x_axis, angle);
            const glm::vec3 fingers = rotate(rig.grips.right.rotation, -y_axis);
            for (int tick = 0; tick < 100; ++tick) {
                const float before = rig.out.hands.right.curl;
                rig.grips.right.position.z -= 0.003f;
                rig.step();
                const float curl = rig.out.hands.right.curl;
                const auto tip = [&](float closed) { return (rig.hand() + fingers * mix(0.12f, 0.04f, closed)).z; };
                CHECK(tip(curl) > -0.7001f);
                CHECK((curl == 0.0f || tip(0.0f) < -0.669f));
                CHECK(curl == about(before, 0.08f)); // 3 mm towards the pane is at most 6.3 mm along the fingers.
            }
            CHECK(rig.hand().z == about(-0.7f + standoff, 1e-3f));
        }
    }
}

TEST_CASE("walls: a mesh is taken from a table, and not from behind a pane") {
    const std::array<glm::vec3, 3> corners{{{-0.03f, 0.0f, 0.0f}, {0.03f, 0.0f, 0.0f}, {0.0f, 0.03f, 0.0f}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    for (const float z : {-0.6f, -0.74f}) {
        Rig rig;
        add_pane(rig);
        rig.add_wall({1.0f, 0.02f, 0.3f}, {{0.0f, 1.15f, -0.6f}});
        const BodyId key = rig.world.add(TriangleMesh{corners, indices}, {{0.2f, 1.175f, z}}).body;
        BodyState state = rig.state_of(key);
        state.inverse_mass = 5.0f;
        REQUIRE_FALSE(rig.world.set_state(key, state));
        rig.reach({0.2f, 1.2f, -0.67f});
        CHECK((rig.grab() == key) == (z > -0.7f));
    }
}

TEST_CASE("walls: a hand that is not solid grabs what its arm could get to") {
    Rig rig;
    rig.add_wall({1.0f, 0.02f, 0.4f}, {{0.0f, 0.8f, -0.7f}});
    rig.step();
    SUBCASE("under a table, out of sight") {
        const BodyId key = rig.add_ball({0.2f, 0.7f, -0.6f});
        for (const glm::vec3& point : {glm::vec3(0.2f, 1.0f, -0.2f), {0.2f, 0.7f, -0.2f}, {0.2f, 0.7f, -0.6f}}) {
            rig.reach(point);
        }
        CHECK(rig.grab() == key);
    }
    SUBCASE("on a table, after coming up through it") {
        const BodyId key = rig.add_ball({0.2f, 0.86f, -0.6f});
        for (const glm::vec3& point : {glm::vec3(0.2f, 0.7f, -0.1f), {0.2f, 0.7f, -0.6f}, {0.2f, 0.86f, -0.6f}}) {
            rig.reach(point);
        }
        CHECK(rig.grab() == key);
    }
    SUBCASE("among the player's own colliders, which have no owner") {
        rig.world.add(Shape::capsule(0.6f, 0.3f), {{0.0f, 0.9f, 0.0f}});
        rig.world.add(Shape::sphere(0.05f), {right_home});
        const BodyId key = rig.add_ball(right_home - z_axis * 0.12f);
        rig.hands.notify_teleport();
        CHECK(rig.grab() == key);
    }
}

TEST_CASE("solid: a hand stops at a wall, slides along it, and rests in a corner") {
    for (const support::Frame& frame : support::frames()) {
        for (const float rate : rates) {
            CAPTURE(frame.name);
            CAPTURE(rate);
            Rig rig(rate, frame);
            rig.make_solid();
            const BodyId pane = add_pane(rig);
            rig.add_wall({0.01f, 2.0f, 2.0f}, {{0.61f, 1.0f, 0.0f}});
            rig.add_wall({2.0f, 0.01f, 2.0f}, {{0.0f, 0.79f, 0.0f}});
            rig.add_ball({0.2f, 1.2f, -0.6f}); // Too light to be a wall.
            rig.reach({0.2f, 1.2f, -0.8f});
            CHECK(rig.hand() == about(glm::vec3(0.2f, 1.2f, -0.7f + standoff), 1e-4f));
            const VrWallContact contact = rig.out.hands.right.contact;
            CHECK(contact.collider.body == pane);
            CHECK(frame.direction_back(contact.normal) == about(z_axis, 1e-4f));
            CHECK(frame.length_back(contact.depth) == about(0.1f + standoff, 1e-4f));
            rig.reach({0.4f, 1.0f, -0.8f});
            CHECK(rig.hand() == about(glm::vec3(0.4f, 1.0f, -0.7f + standoff), 1e-4f));
            rig.reach({0.9f, 0.5f, -0.9f});
            CHECK(rig.hand() == about(glm::vec3(0.6f - standoff, 0.8f + standoff, -0.7f + standoff), 1e-4f));
            rig.reach(right_home);
            CHECK(rig.hand() == about(right_home, 1e-5f));
            CHECK(rig.out.hands.right.contact.collider.body == BodyId::none);
        }
    }
}

TEST_CASE("solid: a hand rests quietly in a sharp corner") {
    Rig rig;
    rig.make_solid();
    for (const float sign : {-1.0f, 1.0f}) {
        rig.add_wall({0.001f, 2.0f, 0.5f}, {{0.2f, 1.0f, -0.9f}, rotation_about(y_axis, sign * pi / 8.0f)});
    }
    rig.reach({0.21f, 1.2f, -1.0f});
    rig.play(0.2f, [&](float) {
        CHECK(rig.hand() == about(glm::vec3(0.2f, 1.2f, -0.9f + (standoff + 0.001f) / sine(pi / 8.0f)), 1e-3f));
    });
}

TEST_CASE("solid: a hand that is snagged under a table comes back") {
    Rig rig;
    rig.make_solid();
    rig.add_wall({1.0f, 0.02f, 0.4f}, {{0.0f, 0.8f, -0.7f}});
    for (const glm::vec3& point :
         {glm::vec3(0.2f, 1.0f, -0.2f), {0.2f, 0.6f, -0.2f}, {0.2f, 0.6f, -0.6f}, {0.2f, 0.9f, -0.6f}}) {
        rig.reach(point);
    }
    CHECK(rig.hand().y == about(0.78f - standoff, 1e-4f));
    rig.reach({0.2f, 1.0f, -0.6f});
    rig.wait(0.4f);
    CHECK(rig.hand() == about(glm::vec3(0.2f, 1.0f, -0.6f), 1e-5f));
}

TEST_CASE("solid: what a hand holds stays with it at a wall, however far the controller goes") {
    Rig rig;
    rig.make_solid();
    add_pane(rig);
    const BodyId weight = rig.add_ball(right_home, 12.0f); // A wall until it is held.
    const BodyId taken = rig.grab();
    const glm::vec3 offset = rig.position(weight) - rig.hand();
    rig.reach({0.2f, 1.2f, -1.3f}, 1.0f);
    rig.wait(1.0f);
    CHECK(taken == weight);
    CHECK(rig.position(weight) == about(glm::vec3(0.2f, 1.2f, -0.7f + standoff) + offset, 1e-3f));
    CHECK(rig.count(VrHandsEventKind::stuck) == 0);
}

TEST_CASE("solid: a moving wall pushes a still hand, whether or not the host gives its velocity") {
    for (const float speed : {0.3f, 8.0f}) {
        Rig rig;
        rig.make_solid();
        const BodyId pane = add_pane(rig);
        rig.step();
        rig.play(0.4f / speed + 0.1f, [&](float time) {
            const Pose pose{{0.0f, 1.0f, -0.71f + minimum(speed * time, 0.4f)}};
            REQUIRE_FALSE(rig.world.move(pane, pose, speed > 1.0f ? rig.dt : 0.0f));
        });
        CHECK(rig.hand() == about(glm::vec3(0.2f, 1.2f, -0.3f + standoff), 1e-3f));
    }
}

TEST_CASE("solid: the view fades as the head enters a wall, and stays dark through a snap turn") {
    Rig rig;
    rig.make_solid();
    add_pane(rig);
    const auto fade_at = [&](float z) {
        const float start = rig.head.position.z;
        rig.play(0.5f, [&](float time) { rig.head.position.z = mix(start, z, 2.0f * time); });
        return rig.out.head.fade;
    };
    CHECK(fade_at(-0.55f) == 0.0f);
    CHECK(fade_at(-0.618f) == about(0.5f, 0.01f));
    CHECK(rig.out.head.push_out == about(z_axis * 0.04f, 1e-3f));
    CHECK(fade_at(-0.69f) == 1.0f);
    const BodyId key = rig.add_ball({0.0f, 1.2f, -1.0f});
    CHECK(fade_at(-1.0f) == 1.0f);
    rig.play_space.rotation = rotation_about(y_axis, 0.5f);
    rig.play_space.position = rig.head.position - rotate(rig.play_space.rotation, rig.head.position);
    rig.reach({0.0f, 1.2f, -1.0f});
    CHECK(rig.out.head.fade == 1.0f);
    CHECK(rig.hands.step(rig.world, rig.input(), 0.0f).head.fade == 1.0f);
    CHECK(rig.grab() != key);
    SUBCASE("it comes back") { CHECK(fade_at(-0.3f) == 0.0f); }
    SUBCASE("it goes well past") { CHECK(fade_at(-2.0f) == 0.0f); }
    SUBCASE("it is teleported into a wall") {
        rig.add_wall(glm::vec3(2.0f), {x_axis * 10.0f + y_axis});
        rig.play_space.position.x += 10.0f;
        rig.step();
        CHECK(rig.out.head.fade == 1.0f);
    }
}

TEST_CASE("solid: flailing passes no wall and grabs through none") {
    for (const VrHandsSettings& settings : {VrHandsSettings::solid_hands(), VrHandsSettings{}}) {
        const Crossings count = count_crossings(settings, 200);
        CHECK(count.hands == 0);
        CHECK(count.far_grabs == 0);
        CHECK(count.near_grabs > 10);
        CHECK(count.controllers > 1000);
    }
    CHECK(count_crossings({}, 50, 0).far_grabs > 10);
}

TEST_CASE("solid: hands in the open make no cast, and in a heap no more than the bound") {
    Rig rig;
    rig.make_solid();
    rig.step();
    rig.reach(right_home + x_axis * 0.2f);
    CHECK(rig.out.casts == 0);
    support::Random random(2);
    for (int i = 0; i < 60; ++i) {
        const BodyId rock = rig.world.add(Shape::sphere(0.02f), {right_home + random.in_cube(0.25f)}).body;
        REQUIRE_FALSE(rig.world.move(rock, {rig.position(rock) + x_axis * 0.01f}, rig.dt));
    }
    rig.play(1.0f, [&](float) {
        rig.grips = {{right_home + random.in_cube(0.3f)}, {right_home + random.in_cube(0.3f)}};
        const support::CountingHost host(rig.world);
        const VrHandsOutput out = VrHands(rig.hands).step(host, rig.input(), rig.dt);
        CHECK(out.casts == host.casts);
        CHECK(host.casts <= max_vr_hands_casts);
    });
}

} // namespace hands_walls_test
