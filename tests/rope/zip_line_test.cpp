#include "rope/clocks.hpp"

namespace zip_line_test {

using namespace rope_scenes;
using support::about;

struct Ride {
    World world;
    ZipLine line;
    ZipLineInput input;
    std::vector<RopeEventKind> events;

    explicit Ride(const glm::vec3& start, const ZipLineSettings& settings = ideal_zip_line())
        : line(zip_line(settings)), input{falling(start), true} {}

    ZipLineOutput step(float dt = 1.0f / 60.0f) {
        const ZipLineOutput out = line.step(world, input, dt);
        must(out.error);
        move(input.rider, out.velocity_change, dt);
        for (const RopeEvent& event : out.events) {
            events.push_back(event.kind);
        }
        return out;
    }

    ZipLineOutput play(float seconds) {
        ZipLineOutput out;
        for (int i = 0; i < static_cast<int>(60.0f * seconds); ++i) {
            out = step();
        }
        return out;
    }
};

TEST_CASE("a zip line has the ellipse's dip and top speed, for any sequence of steps") {
    with_each_clock([](const Clock& clock) { CHECK(zip_line_error(clock) < 0.005f); });
}

TEST_CASE("a rider in the middle loads each end as statics says") {
    Ride ride(on_zip_line(0.0f));
    const ZipLineOutput out = ride.play(2.0f);
    CHECK(out.tension == about(40.0f * g * 20.5f / 4.5f, 5.0f));
    CHECK(out.first.force == about(glm::vec3(40.0f * g * 20.0f / 4.5f, -40.0f * g, 0.0f), 5.0f));
    CHECK(out.fraction == about(0.5f, 1e-3f));
}

TEST_CASE("a rider who lets go, or whose line is cut, keeps the ride's energy") {
    for (const RopeEventKind kind : {RopeEventKind::left, RopeEventKind::cut}) {
        Ride ride(on_zip_line(-15.0f));
        ride.play(3.0f);
        ride.input.hold = kind == RopeEventKind::cut;
        if (kind == RopeEventKind::cut) {
            ride.line.cut();
        }
        ride.play(0.5f);
        CHECK(ride.events == std::vector{RopeEventKind::caught, kind});
        const glm::vec3 velocity = ride.input.rider.velocity + ride.input.rider.acceleration / 120.0f;
        CHECK(0.5f * length_squared(velocity) / g + ride.input.rider.position.y == about(on_zip_line(-15.0f).y, 0.01f));
        CHECK(velocity.y < -4.0f);
    }
}

TEST_CASE("friction takes its coefficient times the load from a rider on a tight, sloping line") {
    ZipLineSettings settings = ideal_zip_line();
    settings.friction = 0.2f;
    Ride ride({8.0f, -6.0f, 0.0f}, settings);
    must(ride.line.attach(ride.world, {}, {{80.0f, -60.0f, 0.0f}}, 99.0f));
    const float early = ride.play(1.0f).speed;
    CHECK(ride.play(1.0f).speed - early == about(g * (0.6f - 0.2f * 0.8f), 0.02f));
}

TEST_CASE("the brake holds a rider, and the motor takes one out of the dip to the far end") {
    Ride ride(on_zip_line(-10.0f), {});
    ride.input.brake = 1.0f;
    ride.play(3.0f);
    CHECK(ride.input.rider.position.x == about(-10.0f, 0.01f));
    ride.input.brake = 0.0f;
    ride.input.motor = 0.5f;
    CHECK(ride.play(4.0f).speed == about(4.0f, 0.01f));
    for (int i = 0; i < 600 && ride.line.riding(); ++i) {
        ride.step();
    }
    CHECK(distance(ride.input.rider.position, {20.0f, 0.0f, 0.0f}) < 1.5f);
    ride.play(1.0f);
    CHECK(ride.events == std::vector{RopeEventKind::caught, RopeEventKind::arrived});
}

TEST_CASE("a line is caught only within reach, at any speed, and lifts a rider who catches it from below") {
    Ride beside({0.0f, 0.0f, 1.2f}, {});
    beside.play(2.0f);
    CHECK(beside.events.empty());

    Ride fast({0.0f, 0.0f, 0.0f}, {});
    fast.input.rider.velocity.y = -50.0f;
    fast.step(0.2f);
    CHECK(fast.line.riding());

    Ride below({0.0f, -0.9f, 0.0f}, {});
    must(below.line.attach(below.world, {{-20.0f, 0.0f, 0.0f}}, {{20.0f, 0.0f, 0.0f}}, 39.8f));
    for (int i = 0; i < 300; ++i) {
        const float tension = below.step().tension;
        REQUIRE(length(below.input.rider.velocity) < 3.0f);
        REQUIRE(tension < 15000.0f);
    }
    CHECK(below.line.riding());
    CHECK(below.line.state().give == 0.0f);
}

TEST_CASE("a line whose ends move steadily gives the same ride as one at rest") {
    Ride still(on_zip_line(-15.0f));
    still.play(4.0f);
    const glm::vec3 drift(3.0f, 1.0f, -2.0f);
    Ride moving(on_zip_line(-15.0f));
    moving.input.rider.velocity = drift;
    moving.input.ends = {MovingPoint{{-20.0f, 0.0f, 0.0f}, drift}, MovingPoint{{20.0f, 0.0f, 0.0f}, drift}};
    for (int i = 0; i < 240; ++i) {
        moving.step();
        move(moving.input.ends.first.value(), {}, 1.0f / 60.0f);
        move(moving.input.ends.second.value(), {}, 1.0f / 60.0f);
    }
    CHECK(moving.line.riding());
    CHECK(moving.input.rider.position - drift * 4.0f == about(still.input.rider.position, 0.02f));
}

TEST_CASE("the ends bear the whole weight of a rider who is braked on a slope") {
    Ride ride({20.0f, -15.3f, 0.0f}, {});
    must(ride.line.attach(ride.world, {}, {{40.0f, -30.0f, 0.0f}}, 49.9f));
    ride.input.brake = 1.0f;
    const ZipLineOutput out = ride.play(5.0f);
    CHECK(out.first.force + out.second.force == about(glm::vec3(0.0f, -80.0f * g, 0.0f), 8.0f));
}

TEST_CASE("the reach of a moving line goes by the rider's motion relative to it") {
    const glm::vec3 velocity(0.0f, 0.0f, 60.0f);
    for (const bool keeps_pace : {false, true}) {
        Ride ride({0.0f, 0.0f, keeps_pace ? -1.5f : 1.5f}, {});
        must(ride.line.attach(ride.world, {{-20.0f, 0.0f, 0.0f}}, {{20.0f, 0.0f, 0.0f}}, 40.0f));
        ride.input.rider.velocity = keeps_pace ? velocity : glm::vec3(0.0f);
        ride.input.ends = {MovingPoint{{-20.0f, 0.0f, 0.0f}, velocity}, MovingPoint{{20.0f, 0.0f, 0.0f}, velocity}};
        ride.step(0.05f);
        CHECK(ride.line.riding() == !keeps_pace);
    }
}

TEST_CASE("a line breaks under too much load, and refuses a rider with no mass") {
    ZipLineSettings settings;
    settings.break_tension = 1500.0f;
    Ride ride(on_zip_line(0.0f), settings);
    ride.play(1.0f);
    CHECK(ride.events == std::vector{RopeEventKind::caught, RopeEventKind::broke});
    ride.input.rider.inverse_mass = 0.0f;
    CHECK(ride.line.step(ride.world, ride.input, 0.01f).error.code() == ErrorCode::contradiction);
}

} // namespace zip_line_test
