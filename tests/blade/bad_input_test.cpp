#include "blade/blade_scenario.hpp"
#include "blade/scene.hpp"
#include "support/proofs.hpp"

namespace blade_bad_input_test {

using namespace blade_scene;
using support::not_a_number;

TEST_CASE("bad input is named, and a copy and a restored blade both go on as if it had not come") {
    const support::NoTraps no_traps;
    Blade blade = blade_at(pointing(-70.0f));
    const Hurtboxes row{ball(body(1), -60.0f), ball(body(2), 0.0f), ball(body(3), 90.0f)};
    REQUIRE(owners_in(blade.step(row, {pointing(-60.0f), {1}}, tick).events) == "1");
    const std::uint64_t before = support::hash_of(blade.state());

    BladeInput input{pointing(30.0f), {2}};
    Hurtboxes targets = row;
    float dt = tick;
    const auto broken = [](float time) { return time > 0.6f * tick ? Pose{glm::vec3(not_a_number)} : Pose{}; };
    BladeSampler sampler;
    const Pose distant{{50.0f, 0.0f, 0.0f}};
    std::string message;
    SUBCASE("a position") {
        input.pose.position.y = not_a_number;
        message = "pose.position is NaN or infinite";
    }
    SUBCASE("a rotation") {
        input.pose.rotation.w = 2.0f;
        message = "pose.rotation must have length 1";
    }
    SUBCASE("a tip") {
        input = BladeInput::between({0, 0, 0}, {0, support::infinity, 0}, {1});
        message = "tip is NaN or infinite";
    }
    SUBCASE("a wielder") {
        input.wielder.position.x = not_a_number;
        message = "wielder.position is NaN or infinite";
    }
    SUBCASE("a window") {
        input.attack = {2, 0.01f, 0.005f};
        message = "attack.closes is before attack.opens";
    }
    SUBCASE("a time step") {
        dt = -tick;
        message = "dt must be from 0 to 3600";
    }
    SUBCASE("a sampled pose") {
        sampler = broken;
        message = "sampler.position is NaN or infinite";
    }
    SUBCASE("a hurtbox's pose") {
        targets.emplace_back(body(4), Shape::sphere(0.1f), Pose{glm::vec3(not_a_number)}, distant);
        message = "hurtboxes[3].start.position is NaN or infinite";
    }
    SUBCASE("a hurtbox's radius, far from the blade") {
        targets.emplace_back(body(4), Shape::sphere(-0.1f), distant);
        message = "hurtboxes[3].shape.radius must be from 0 to 1e+09";
    }
    SUBCASE("a hurtbox of nobody's") {
        targets.emplace_back(Collider{}, Shape::sphere(0.1f), distant);
        message = "hurtboxes[3].collider needs a body or an owner";
    }
    Blade committed = blade;
    const BladeOutput out = blade.step(targets, input, dt, sampler);
    CHECK(out.error.message().c_str() == message);
    CHECK(committed.commit(committed.sweep(targets, input, dt, sampler)).error.message().c_str() == message);
    CHECK(out.events.empty());
    CHECK(out.path.empty());
    Blade restored = blade_at({});
    REQUIRE_FALSE(restored.restore(blade.state()));
    for (Blade* after : {&blade, &committed, &restored}) {
        CHECK(support::hash_of(after->state()) == before);
        CHECK(owners_in(after->step(row, {pointing(60.0f), {1}}, tick).events) == "2");
        CHECK(after->step(row, {pointing(-70.0f), {1}}, tick).events.empty());
    }
}

TEST_CASE("a list refuses a broken hurtbox and one too many, and keeps the rest") {
    HurtboxList<2> list;
    CHECK_FALSE(list.add(ball(body(1), 0.0f)));
    CHECK(list.add(ball(body(2), 0.0f, 0.9f, -1.0f)).field() == "hurtboxes[1].shape.radius");
    CHECK_FALSE(list.add(ball(body(3), 20.0f)));
    CHECK(list.add(ball(body(4), 40.0f)).code() == ErrorCode::wrong_size);
    CHECK(owners_in(cut(list).events) == "1 3");
    list.clear();
    CHECK(cut(list).events.empty());
}

TEST_CASE("bad settings and corrupt states are refused") {
    Blade blade = blade_at({});
    BladeSettings settings;
    settings.capsules[0].radius = -0.01f;
    CHECK(blade.configure(settings).field() == "capsules[0].radius");
    settings.capsules.clear();
    CHECK(blade.configure(settings).code() == ErrorCode::wrong_size);
    CHECK(blade.settings().capsules[0].tip.x == 1.0f);

    BladeState twice;
    twice.victims.push_back({OwnerId{1}});
    twice.victims.push_back({OwnerId{1}});
    CHECK(blade.restore(twice).code() == ErrorCode::contradiction);
    CHECK_FALSE(blade.shift_origin(glm::vec3(9e8f)));
    CHECK(blade.shift_origin(glm::vec3(9e8f)).field() == "offset");
}

TEST_CASE("the blade and its trail keep every mechanic's promises") { support::prove<scenarios::BladeScenario>(6000); }

} // namespace blade_bad_input_test
