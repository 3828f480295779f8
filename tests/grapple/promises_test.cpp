// Bad input changes nothing, and the swing is the same in any space and on any replay.
#include "grapple_scenario.hpp"
#include "rig.hpp"
#include "support/frames.hpp"
#include "support/proofs.hpp"

#include <array>
#include <functional>
#include <string>

namespace grapple_promises_test {

using namespace grapple_rig;
using support::about;
using support::hash_of;

TEST_CASE("the grapple keeps the promises of every mechanic") { support::prove<scenarios::GrappleScenario>(); }

/// Spoils the answers of one of the host's functions.
struct BrokenHost : support::CountingHost {
    using CountingHost::CountingHost;
    bool in_cast = false;

    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        return in_cast ? Hit{{}, 0.5f, glm::vec3(support::not_a_number)} : CountingHost::cast(cast, filter);
    }

    [[nodiscard]] std::optional<BodyState> body(BodyId body, PartId part) const override {
        return in_cast ? CountingHost::body(body, part) : BodyState{{glm::vec3(support::not_a_number)}};
    }
};

TEST_CASE("bad input gets a clear error, no impulse and no change of state") {
    const support::NoTraps no_traps;
    Rig rig;
    rig.tie({3.0f, -12.0f, 0.0f}, 10.0f, rig.add_ceiling(glm::vec3(0.0f)));
    rig.step();
    BrokenHost broken(rig.world);
    const CollisionQuery* host = &rig.world;
    GrappleInput input = rig.input();
    float dt = rig.dt;
    const std::array<GrapplePoint, 2> points{{{}, {glm::vec3(support::infinity)}}};
    std::string message;
    const auto when = [&](const char* expected, const std::function<void()>& spoil) {
        SUBCASE(expected) {
            spoil();
            message = expected;
        }
    };
    when("player.mass must be from 0.001 to 1e+06", [&] { input.player.mass = 0.0f; });
    when("player.mass must", [&] { input.player.mass = -80.0f; });
    when("player.velocity is NaN", [&] { input.player.velocity.y = support::not_a_number; });
    when("command.reel must be from -1 to 1", [&] { input.command.reel = 1.5f; });
    when("aim must not be zero", [&] { input.command.button = GrappleButton::pressed; });
    when("aim must not be zero while", [&] { input.command.steer_right = 1.0f; });
    when("player.position is on the anchor", [&] { input.player.position = glm::vec3(0.0f); });
    when("dt must be from 0", [&] { dt = -0.01f; });
    when("body returned a broken pose", [&] { host = &broken; });
    when("cast returned a point that is NaN", [&] {
        broken.in_cast = true;
        host = &broken;
        input.command = {GrappleButton::pressed, glm::vec3(0.0f), glm::vec3(1.0f)};
    });
    when("points[1].position is NaN", [&] {
        input = {rig.player, {GrappleButton::pressed, glm::vec3(0.0f), glm::vec3(1.0f)}, points};
    });
    const std::uint64_t before = hash_of(rig.hook.state());
    const GrappleOutput output = rig.hook.step(*host, input, dt);
    CHECK(std::string(output.error.message().c_str()).substr(0, message.size()) == message);
    CHECK(output.error);
    CHECK(output.velocity_change == glm::vec3(0.0f));
    CHECK(output.events.empty());
    CHECK(hash_of(rig.hook.state()) == before);
    CHECK(rig.step().tension > 1000.0f);
}

TEST_CASE("a player on the anchor can still let go, and a shot from there is refused") {
    Rig rig;
    rig.tie(glm::vec3(0.0f), 10.0f);
    CHECK(events_of(rig.release()) == "released:button_up");
    rig.add_ceiling(rig.player.position + glm::vec3(0.0f, 0.05f, 0.0f));
    rig.command = {GrappleButton::pressed, {0.0f, -1.0f, 0.0f}, {0.0f, 1.0f, 0.0f}};
    CHECK(events_of(rig.step()) == "aimed:pressed missed:too_close");
}

TEST_CASE("a pause changes nothing") {
    Rig rig;
    rig.tie({0.0f, -12.0f, 0.0f}, 10.0f);
    rig.step();
    const std::uint64_t before = hash_of(rig.hook.state());
    CHECK(rig.step(0.0f).velocity_change == glm::vec3(0.0f));
    CHECK(hash_of(rig.hook.state()) == before);
}

TEST_CASE("settings that are out of range or contradict each other are refused by name") {
    Rig rig;
    rig.tie({0.0f, -10.0f, 0.0f}, 10.0f);
    const auto refused = [&](float GrappleSettings::*member, float value) {
        GrappleSettings settings;
        settings.*member = value;
        return std::string(rig.hook.configure(settings).message().c_str());
    };
    CHECK(refused(&GrappleSettings::stiffness, 0.0f) == "stiffness must be from 1 to 1e+07");
    CHECK(refused(&GrappleSettings::min_length, 20.0f) == "min_length must not be over rest_length");
    CHECK(refused(&GrappleSettings::range, 10.0f) == "rest_length must not be over range");
    CHECK(refused(&GrappleSettings::zip_arrival, 70.0f) == "zip_arrival must not be over range");
    CHECK(refused(&GrappleSettings::swing_speed, 0.1f) == "swing_hysteresis must not be over swing_speed");
    CHECK(refused(&GrappleSettings::break_tension, 2e4f).find("break_tension must be under max_tension") == 0);
    GrappleSettings no_layers;
    no_layers.hook_layers = 0;
    CHECK(rig.hook.configure(no_layers).code() == ErrorCode::contradiction);
    CHECK(hash_of(rig.hook.settings()) == hash_of(GrappleSettings{}));

    CHECK_FALSE(rig.hook.configure(GrappleSettings::rigid()));
    CHECK(rig.step().tension == about(80.0f * g, 0.1f));
}

TEST_CASE("attach and restore refuse what makes no sense") {
    Rig rig;
    CHECK(rig.hook.attach(rig.world, {}, 61.0f).code() == ErrorCode::out_of_range);
    CHECK(rig.hook.attach(rig.world, {glm::vec3(0.0f), BodyId{7}}, 5.0f).code() == ErrorCode::not_found);
    GrappleState state;
    state.phase = static_cast<GrapplePhase>(9);
    CHECK(rig.hook.restore(state));
    state = {};
    state.rope.length = -1.0f;
    CHECK(rig.hook.restore(state));
    CHECK(hash_of(rig.hook.state()) == hash_of(GrappleState{}));
}

/// Shoots, steers, reels, changes to a point, zips a little and lets go. `shift` moves the origin in mid-swing.
glm::vec3 end_of_course(const support::Frame& frame, GrappleSettings (*preset)(const Space&), float shift = 0.0f) {
    Rig rig(preset(frame.space));
    must(rig.world.add(frame.shape(Shape::box(glm::vec3(1.0f))), frame.pose({{9.0f, 12.0f, 1.0f}})).error);
    std::array<GrapplePoint, 1> points{{{frame.point({20.0f, 14.0f, -3.0f})}}};
    rig.points = points;
    rig.player.position = frame.point(glm::vec3(0.0f));
    rig.shoot_at(frame.point({9.0f, 11.0f, 1.0f}));
    rig.command.steer_right = 0.3f;
    rig.command.steer_forward = 0.1f;
    rig.command.reel = 0.3f;
    glm::vec3 shifted(0.0f);
    const auto run = [&](float seconds) {
        rig.run(0.5f * seconds);
        const glm::vec3 offset(shift, -shift, 0.0f);
        const glm::vec3 expected = rig.hook.state().position - offset;
        must(rig.hook.shift_origin(offset));
        CHECK(rig.hook.state().position == expected);
        must(rig.world.shift_origin(offset));
        rig.player.position -= offset;
        points[0].position -= offset;
        shifted += offset;
        rig.run(0.5f * seconds);
        CHECK(on_rope(rig.hook.phase()));
    };
    run(1.5f);
    rig.shoot_at(points[0].position);
    run(1.0f);
    rig.command.zip = true;
    rig.run(0.1f);
    rig.release();
    rig.run(0.3f);
    return frame.point_back(rig.player.position + shifted);
}

TEST_CASE("the swing is the same in any space, across a shift of the origin, and far from it") {
    for (const auto preset : {GrappleSettings::elastic, GrappleSettings::rigid, GrappleSettings::arcade}) {
        const glm::vec3 expected = end_of_course({}, preset);
        for (const support::Frame& frame : support::frames()) {
            CAPTURE(frame.name);
            CHECK(end_of_course(frame, preset) == about(expected, 1e-3f));
        }
        CHECK(end_of_course({}, preset, 30.0f) == about(expected, 1e-3f));
        CHECK(end_of_course(support::ten_kilometres_out(), preset) == about(expected, 0.05f));
    }
}

TEST_CASE("a hook that does not wrap has a small state") {
    std::size_t bytes = 0;
    const GrappleState state;
    support::for_each_number(state, [&](const auto& number) { bytes += sizeof number; });
    CHECK(bytes <= 237);
}

} // namespace grapple_promises_test
