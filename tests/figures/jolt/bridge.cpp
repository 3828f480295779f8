// The modal bridge in Jolt, beside a bridge of Jolt's own bodies and hinges.
#include "figure.hpp"
#include "hosts/jolt/deck.hpp"
#include "hosts/jolt/engine.hpp"
#include "hosts/jolt/swing.hpp"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace {

using namespace whipcord;
using namespace hosts::jolt;

constexpr float dt = 1.0f / 60.0f;
const glm::vec3 half_height(0.0f, hosts::player_half_height, 0.0f);

/// A steady crosswind, and a gust every two seconds, which is the deck's own period.
BridgeWind wind_at(int tick) {
    const float phase = static_cast<float>(tick % 120) / 120.0f;
    return {{0.0f, 0.0f, 1.0f}, 4.0f, 8.0f * sine_cosine(2.0f * pi * phase).sine};
}

constexpr float mid_plank = 9.6f; ///< The plank just short of the middle.

/// An 80 kg rigid body that friction holds on the deck.
BodyId add_rider(Engine& engine, float x = mid_plank) {
    hosts::BodyDescription rider = hosts::player_body(glm::vec3(x, -0.99f, 0.0f) + half_height, OwnerId{1});
    rider.friction = 0.8f;
    const BodyId id = engine.add(rider);
    engine.bodies().SetMotionQuality(to_jolt(id), JPH::EMotionQuality::Discrete); // Jolt's default and cheaper.
    engine.system().OptimizeBroadPhase();
    return id;
}

/// The reference bridge as 26 hinged planks of 5 kg. Neighbours do not collide, and it has no rails to pay for.
struct JointedBridge {
    explicit JointedBridge(int steps) : sub_steps(steps) {
        constexpr JPH::uint planks = 26;
        const Bridge shape;
        const JPH::Ref<JPH::GroupFilterTable> filter = new JPH::GroupFilterTable(planks);
        JPH::BodyID previous;
        for (JPH::uint i = 0; i <= planks; ++i) {
            JPH::BodyID plank;
            if (i < planks) {
                plank = to_jolt(
                    engine.add({{{shape.collider_shape(i)}}, shape.collider(i).pose, hosts::Motion::dynamic, 5.0f}));
                engine.bodies().SetMotionQuality(plank, JPH::EMotionQuality::Discrete);
                engine.bodies().SetCollisionGroup(plank, {filter, 0, i});
            }
            if (i > 0 && i < planks) {
                filter->DisableCollision(i - 1, i);
            }
            JPH::HingeConstraintSettings hinge;
            hinge.mPoint1 = hinge.mPoint2 = to_jolt(shape.sample({static_cast<float>(i) / planks}).position);
            hinge.mHingeAxis1 = hinge.mHingeAxis2 = JPH::Vec3::sAxisZ();
            engine.system().AddConstraint(engine.bodies().CreateConstraint(&hinge, previous, plank));
            previous = plank;
        }
        rider = add_rider(engine);
    }

    void frame() { engine.step(dt, sub_steps); }
    [[nodiscard]] double sag() const { return static_cast<double>(half_height.y - engine.pose(rider).position.y); }

    Engine engine{128};
    int sub_steps;
    BodyId rider = BodyId::none;
};

struct HostedBridge {
    explicit HostedBridge(float x = mid_plank) : body(add_rider(engine, x)) {
        for (std::size_t i = 0; i < winds.size(); ++i) { // Making the weather is the game's work.
            winds[i] = wind_at(static_cast<int>(i));
        }
    }

    void frame() {
        const glm::vec3 centre = from_jolt(bodies.GetPosition(to_jolt(body)));
        const std::array loads{BridgeLoad{centre - half_height, hosts::player_mass, &rider}};
        on_deck = bridge.step({loads, winds[tick++ % winds.size()]}, dt).loads_on_deck == 1 && on_deck;
        const std::array volumes{Capsule{centre - 0.7f * half_height, centre, hosts::player_radius + 0.05f}};
        deck.follow(bridge, volumes, dt);
        engine.step(dt);
    }

    Engine engine{128};
    Bridge bridge;
    JPH::BodyInterface& bodies = engine.system().GetBodyInterfaceNoLock(); // Both sides run on one thread.
    Deck deck{bodies, bridge, fixed_layer, moving_layer};
    BodyId body;
    std::array<BridgeWind, 120> winds{};
    Rider rider;
    std::size_t tick = 0;
    bool on_deck = true;
};

figures::Result frame_speed() {
    JointedBridge jointed(1);
    JointedBridge stiffer(4);
    HostedBridge hosted;
    HostedBridge on_seam(10.0f);
    const auto repeat = [](auto& bridge, int count) {
        for (int i = 0; i < count; ++i) {
            bridge.frame();
        }
    };
    repeat(jointed, 600); // Ten seconds to settle. One run is then a whole gust's worth of frames.
    repeat(stiffer, 600);
    repeat(hosted, 600);
    repeat(on_seam, 600);
    const std::vector<double> times = figures::race(
        {{[&] { repeat(jointed, 120); }}, {[&] { repeat(stiffer, 120); }}, {[&] { repeat(hosted, 120); }}, {[&] {
             repeat(on_seam, 120);
         }}});
    if (!hosted.on_deck || !on_seam.on_deck || jointed.sag() > 10.0 || stiffer.sag() > 10.0) {
        return figures::skipped("a rider fell off");
    }
    return figures::measured(times[0] / times[2],
                             figures::format("jointed %.1f us and a sag of %.2f m, modal %.2f us; %.1f times with four "
                                             "sub-steps, which sag %.2f m; %.1f times with the rider across two planks",
                                             times[0] * 1e6 / 120.0, jointed.sag(), times[2] * 1e6 / 120.0,
                                             times[1] / times[2], stiffer.sag(), times[0] / times[3]));
}

struct Drift {
    float furthest = 0.0f;
    float sway = 0.0f;
};

/// How far over the deck an idle CharacterVirtual gets from where it stood after a second to settle.
Drift drift_at(float along, float across) {
    Engine engine(128);
    Bridge bridge;
    Deck deck(engine.bodies(), bridge, fixed_layer, moving_layer);
    const auto character = make_character(engine.system(), bridge.sample({along, across, 0.01f}).position);
    Grapple unused;
    Rider rider;
    BridgePlace start;
    Drift drift;
    for (int tick = -60; tick < 3600; ++tick) {
        const glm::vec3 soles = from_jolt(character->GetPosition());
        const BridgePlace place = bridge.locate(soles);
        start = tick <= 0 ? place : start;
        drift.furthest =
            std::max(drift.furthest, std::hypot(20.0f * (place.along - start.along), place.across - start.across));
        drift.sway = std::max(drift.sway, std::fabs(bridge.sample({along}).displacement.z));
        const std::array loads{BridgeLoad{soles, hosts::player_mass, &rider}};
        bridge.step({loads, tick < 0 ? BridgeWind{} : wind_at(tick)}, dt);
        const std::array volumes{Capsule{soles, soles + half_height, hosts::player_radius + 0.1f}};
        deck.follow(bridge, volumes, dt);
        step_player(engine.system(), *character, unused, {}, dt, engine.allocator());
        engine.step(dt);
    }
    return drift;
}

figures::Result rider_drift() {
    const std::array drifts{drift_at(0.5f, 0.0f), drift_at(0.37f, 0.2f), drift_at(0.8f, -0.2f)};
    double worst = 0.0;
    std::string detail = "at 50, 37 and 80% of the span:";
    for (const Drift& drift : drifts) {
        if (drift.sway < 0.1f) {
            return figures::skipped("the deck swayed less than 0.1 m");
        }
        worst = std::max(worst, static_cast<double>(drift.furthest));
        detail += figures::format(" %.4f in a sway of %.2f;", static_cast<double>(drift.furthest),
                                  static_cast<double>(drift.sway));
    }
    detail.pop_back();
    return figures::measured(worst, detail);
}

/// A ship of 8 m by 30 m, `x` metres to the side, which sails along Z at 5 m/s, heaves 1 m and rolls 5 degrees.
Pose ship_at(float x, float period, float time) {
    const float phase = 2.0f * pi * time / period;
    return {{x, -1.0f + sine(phase), 5.0f * time},
            rotation_about({0.0f, 0.0f, 1.0f}, degrees_to_radians(5.0f) * sine(0.8f * phase))};
}

/// The same for a bridge between the sides of two ships, whose waves differ.
Drift drift_at_sea(float along, float across) {
    Engine engine(128);
    const auto add_ship = [&](float x) {
        return engine.add({{{Shape::box({4.0f, 0.9f, 15.0f})}}, ship_at(x, 1.0f, 0.0f), hosts::Motion::kinematic});
    };
    const BridgeMount start{{4.0f, 1.0f, 0.0f}, add_ship(-4.0f)};
    const BridgeMount end{{-4.0f, 1.0f, 0.0f}, add_ship(24.0f)};
    Bridge bridge;
    Deck deck(engine.bodies(), bridge, fixed_layer, moving_layer);
    const auto character = make_character(engine.system(), bridge.sample({along, across, 0.01f}).position);
    Grapple unused;
    Rider rider;
    BridgePlace first;
    Drift drift;
    for (int tick = -600; tick < 3600; ++tick) {
        // The ships take 8 s to get under way, because a character's controller slips in a sudden start.
        const float clock = static_cast<float>(tick + 600) * dt;
        const float time = clock < 8.0f ? clock * clock / 16.0f : clock - 4.0f;
        engine.move_kinematic(start.body, ship_at(-4.0f, 7.0f, time), dt);
        engine.move_kinematic(end.body, ship_at(24.0f, 8.5f, time), dt);
        const glm::vec3 soles = from_jolt(character->GetPosition());
        const BridgePlace place = bridge.locate(soles);
        first = tick <= 0 ? place : first;
        drift.furthest =
            std::max(drift.furthest, std::hypot(20.0f * (place.along - first.along), place.across - first.across));
        const std::array loads{BridgeLoad{soles, hosts::player_mass, &rider}};
        const FoundBridgeEnds found = find_ends(engine.query(), start, end, dt);
        if (found.error || bridge.step({loads, {}, {}, {}, found.ends}, dt).error || !rider.on_deck) {
            return {20.0f};
        }
        deck.follow(bridge, {}, dt);
        ride(*character, dt, engine.allocator(),
             [&] { step_player(engine.system(), *character, unused, {}, dt, engine.allocator()); });
        engine.step(dt);
    }
    return drift;
}

figures::Result moving_ends_drift() {
    const std::array drifts{drift_at_sea(0.49f, 0.0f), drift_at_sea(0.37f, 0.2f), drift_at_sea(0.8f, -0.2f)};
    const auto of = [&](std::size_t i) { return static_cast<double>(drifts[i].furthest); };
    return figures::measured(
        std::max({of(0), of(1), of(2)}),
        figures::format("at 49, 37 and 80%% of the span: %.4f, %.4f and %.4f", of(0), of(1), of(2)));
}

} // namespace

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"bridge.rider_drift_in_jolt", rider_drift},
                            {"bridge.moving_ends_drift", moving_ends_drift},
                            {"bridge.frame_speed_vs_jolt", frame_speed}});
}
