#include "falls.hpp"
#include "fixtures.hpp"

#include <algorithm>
#include <cmath>

namespace bridge_tests::draping {

using namespace bridge_measures;

constexpr float thickness = 0.06f;

class CountingWorld final : public CollisionQuery {
public:
    explicit CountingWorld(const World& world) : world_(world) {}

    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        ++casts;
        return world_.cast(cast, filter);
    }
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        ++overlaps;
        world_.overlap(capsule, filter, visit);
    }
    [[nodiscard]] std::optional<BodyState> body(BodyId body, PartId part) const override {
        return world_.body(body, part);
    }

    mutable std::size_t casts = 0;
    mutable std::size_t overlaps = 0;

private:
    const World& world_;
};

using Measure = float (*)(const Fall&);

float underside(const Fall& fall) { return deepest_plank(fall.bridge, fall.blocks, fall.time, Face::underside); }
float top(const Fall& fall) { return deepest_plank(fall.bridge, fall.blocks, fall.time, Face::top); }
float pierced(const Fall& fall) { return furthest_through(fall.bridge, fall.blocks, fall.time); }

/// The most that a measure gives between two times, over five clocks. The level is nudged for each, and is made of
/// boxes and of meshes in turn.
float deepest_at(Site site, Measure measure, float from, float until) {
    float deepest = 0.0f;
    std::uint64_t seed = 0;
    for (const Steps& steps :
         {even_steps(0.05f), even_steps(1.0f / 30.0f), even_steps(tick), even_steps(1.0f / 240.0f), uneven_steps(5)}) {
        ++seed;
        Fall fall(site, seed, seed % 2 == 0 ? Solid::boxes : Solid::meshes,
                  seed % 3 == 0 ? Order::world_first : Order::bridge_first);
        bool struck = false;
        for (float looked = from; fall.time < until;) {
            for (const BridgeEvent& event : fall.step(fall.world, steps()).events) {
                struck = struck || event.kind == BridgeEventKind::struck;
            }
            if (fall.time > looked + 0.015f) {
                looked = fall.time;
                deepest = maximum(deepest, measure(fall));
            }
        }
        CHECK(struck);
    }
    return deepest;
}

TEST_CASE("falling planks stay out of ledges, beams, floors and moving hulls") {
    // Nothing strikes in the first half second, but a whole deck may have sagged into the edge of a hull.
    for (const Site site : {Site::ledges, Site::beams, Site::floor, Site::ships, Site::ram, Site::prows}) {
        CAPTURE(static_cast<int>(site));
        CHECK(deepest_at(site, underside, site == Site::prows ? 0.0f : 0.5f, site == Site::ram ? 9.0f : 4.0f) <
              0.5f * thickness);
    }
    // A side of the deck is rounded, so the square corner of a box stands out from it by 0.41 of the thickness.
    CHECK(deepest_at(Site::askew, underside, 0.0f, 4.0f) < 0.91f * thickness);
}

TEST_CASE("neither a sharp corner nor a thin pole comes through the planks") {
    CHECK(deepest_at(Site::prows, pierced, 0.0f, 2.0f) < 0.5f * thickness);
    CHECK(deepest_at(Site::poles, pierced, 0.0f, 4.0f) < 0.5f * thickness);
}

TEST_CASE("a deck that sagged into the ground comes out of it, and hangs over the edge") {
    CHECK(deepest_at(Site::cliffs, top, 2.0f, 4.0f) < 0.005f);
}

TEST_CASE("a piece that lies over two beams rests on them with its whole weight") {
    Fall fall(Site::beams, 1, Solid::boxes);
    BridgeSettings settings;
    settings.breaking.drag = 2.0f;
    REQUIRE_FALSE(fall.bridge.configure(settings));
    glm::vec3 force(0.0f);
    do {
        force = glm::vec3(0.0f);
        for (const BridgeJoint& joint : fall.bridge.state().damage.joints) {
            for (const BridgeContact& contact : joint.contacts) {
                force += std::fabs(joint.particle.position.x - 10.0f) < 5.0f ? contact.force : glm::vec3(0.0f);
            }
        }
        fall.step(fall.world, tick);
    } while (fall.time < 1.0f || (fall.time < 40.0f && !fall.bridge.asleep()));
    CHECK(fall.bridge.asleep());
    CHECK(force == about(glm::vec3(0.0f, 400.0f * 18.0f / 26.0f * 9.81f, 0.0f), 30.0f));
}

/// Steps a fall, with much drag, until it sleeps or 20 s have gone by.
void settle(Fall& fall) {
    BridgeSettings settings;
    settings.breaking.drag = 2.0f;
    REQUIRE_FALSE(fall.bridge.configure(settings));
    while (fall.time < 1.0f || (fall.time < 20.0f && !fall.bridge.asleep())) {
        fall.step(fall.world, 0.05f);
    }
    REQUIRE(fall.bridge.asleep());
}

TEST_CASE("pieces that rest on edges fall asleep, and then make few queries") {
    for (const Site site : {Site::ledges, Site::prows}) {
        Fall fall(site, 2, Solid::boxes);
        settle(fall);
        const CountingWorld counter(fall.world);
        for (int step = 0; step < 60; ++step) {
            CHECK(fall.step(counter, tick).events.empty());
        }
        CHECK(counter.overlaps == 2 * 60);
        CHECK(counter.casts < 2 * 60);
    }
}

TEST_CASE("a sleeping piece wakes for a body that runs into it, but not for one that passes by") {
    Fall asleep(Site::ram, 1, Solid::boxes);
    REQUIRE_FALSE(asleep.world.remove(asleep.bodies.back())); // This barge would come too soon.
    asleep.blocks.pop_back();
    asleep.bodies.pop_back();
    settle(asleep);
    for (const float aside : {0.0f, 3.5f}) {
        CAPTURE(aside);
        Fall fall = asleep;
        const glm::vec3 velocity(-8.0f, 0.0f, 0.0f);
        fall.blocks.push_back({glm::vec3(1.0f), glm::vec3(6.0f, -6.0f, aside) - velocity * fall.time, 0.0f, velocity});
        fall.bodies.push_back(fall.world.add(Shape::box(glm::vec3(1.0f)), fall.blocks.back().pose(fall.time)).body);
        float deepest = 0.0f;
        for (int step = 0; step < 60; ++step) {
            fall.step(fall.world, tick);
            deepest = maximum(deepest, deepest_plank(fall.bridge, {fall.blocks.back()}, fall.time, Face::top));
        }
        CHECK(deepest < 0.5f * thickness);
        CHECK(fall.bridge.state().wakes == (aside == 0.0f ? 2 : 1));
        CHECK((fall.bridge.sample({0.3f}).position.x < -2.0f) == (aside == 0.0f));
    }
}

TEST_CASE("a sleeping piece falls when what it rests on is removed") {
    Fall fall(Site::beams, 1, Solid::boxes);
    settle(fall);
    const float height = fall.bridge.sample({0.4f}).position.y;
    REQUIRE_FALSE(fall.world.remove(fall.bodies[2]));
    for (int step = 0; step < 90; ++step) {
        fall.step(fall.world, tick);
    }
    CHECK(fall.bridge.sample({0.4f}).position.y < height - 1.0f);
}

TEST_CASE("a piece that lands on a moving deck goes along with it") {
    World world;
    const BodyId barge = world.add(Shape::box({30.0f, 1.0f, 30.0f}), {{10.0f, -3.0f, 0.0f}}).body;
    BridgeSettings settings;
    settings.breaking.drag = 0.0f;
    Bridge bridge = bridge_with(settings);
    const std::array cuts{0.4f, 0.6f};
    BridgeInput input;
    input.cuts = cuts;
    const glm::vec3 velocity(0.5f, 0.2f, 2.0f);
    for (int i = 1; i <= 90; ++i) {
        const float dt = 1.0f / 30.0f;
        REQUIRE_FALSE(world.move(barge, {glm::vec3(10.0f, -3.0f, 0.0f) + velocity * (static_cast<float>(i) * dt)}, dt));
        REQUIRE_FALSE(bridge.step(world, input, dt).error);
    }
    CHECK(bridge.sample({0.5f}).velocity == about(velocity, 0.01f));
    CHECK(bridge.sample({0.5f}).position.y == about(-2.0f + 0.2f * 3.0f + thickness, 0.005f));
}

TEST_CASE("a half drapes over a boulder in any space, and 10 km out") {
    for (const support::Frame& frame : support::frames()) {
        for (const float away : {0.0f, 1e4f}) {
            CAPTURE(away);
            BridgeSettings settings = BridgeSettings::defaults(frame.space);
            settings.start = frame.point({away, 0.0f, 0.0f});
            settings.end = frame.point({away + 20.0f, 0.0f, 0.0f});
            Bridge bridge = bridge_with(settings);
            const glm::vec3 centre = frame.point({away + 1.0f, -5.0f, 0.0f});
            World world;
            REQUIRE_FALSE(world.add(Shape::sphere(frame.length(2.0f)), {centre}).error);
            const std::array cuts{0.5f};
            BridgeInput input;
            input.cuts = cuts;
            float nearest = max_magnitude;
            for (int step = 0; step < 90; ++step) {
                REQUIRE_FALSE(bridge.step(world, input, 1.0f / 30.0f).error);
                for (int i = 0; i < 200; ++i) {
                    nearest =
                        minimum(nearest, distance(bridge.sample({static_cast<float>(i) / 400.0f}).position, centre));
                }
            }
            CHECK(nearest == about(frame.length(2.0f + 0.75f * thickness), frame.length(0.25f * thickness)));
        }
    }
}

TEST_CASE("a fall keeps within its queries, and casts nothing in the open") {
    Fall fall(Site::floor, 2, Solid::meshes);
    while (fall.time < 3.0f) {
        const CountingWorld counter(fall.world);
        fall.step(counter, 1.0f / 240.0f);
        CHECK(counter.casts <= 156 * fall.bridge.state().damage.joints.size());
        CHECK(counter.overlaps <= fall.bridge.state().damage.joints.size());
    }
    const World empty;
    const CountingWorld counter(empty);
    REQUIRE_FALSE(fall.bridge.step(counter, {}, tick).error);
    CHECK(counter.casts == 0);
}

TEST_CASE("a bad look_ahead is refused by name") {
    BridgeInput input;
    input.look_ahead = -1.0f;
    CHECK(field_of(Bridge().step(input, tick).error) == "look_ahead");
}

} // namespace bridge_tests::draping
