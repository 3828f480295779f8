// A rope bridge hangs between two ships. One sailor crosses it, another hangs from it, and a sword cuts it.
#include <whipcord/bridge.hpp>
#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdio>
#include <vector>

namespace {

constexpr whipcord::OwnerId bridge_owner{1000};

void report(const whipcord::Error& error) {
    if (error) {
        std::puts(error.message().c_str());
    }
}

whipcord::Pose ship_pose(float x, float time) {
    return {{x, whipcord::sine(0.04f * x * time + 0.5f * time) - 6.1f, 5.0f * time}};
}

// The engine's part: it moves the bridge's kinematic boxes, and removes those that are no longer solid.
void follow(whipcord::World& world, const whipcord::Bridge& bridge, std::vector<whipcord::BodyId>& boxes, float dt) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (bridge.has_collider(i)) {
            report(world.move(boxes[i], bridge.collider(i).pose, dt));
        } else if (boxes[i] != whipcord::BodyId::none) {
            report(world.remove(boxes[i]));
            boxes[i] = whipcord::BodyId::none;
        }
    }
}

} // namespace

int main() {
    whipcord::World world; // Your engine's CollisionQuery goes here.
    const whipcord::Shape hull = whipcord::Shape::box({3.9f, 6.0f, 15.0f});
    const whipcord::BridgeMount start{{4.0f, 6.1f, 0.0f}, world.add(hull, ship_pose(-4.0f, 0.0f)).body};
    const whipcord::BridgeMount end{{-4.0f, 6.1f, 0.0f}, world.add(hull, ship_pose(24.0f, 0.0f)).body};
    whipcord::Bridge bridge; // By default it runs from the origin to 20 m along X, where the mounts now are.
    std::vector<whipcord::BodyId> boxes;
    for (const whipcord::BridgeBox& box : make_geometry(bridge).colliders) {
        boxes.push_back(world.add(box.shape, box.pose, {whipcord::BodyId::none, {}, bridge_owner}).body);
    }

    whipcord::Rider rider;
    glm::vec3 feet(0.0f);
    whipcord::Grapple hook;
    report(hook.configure(whipcord::GrappleSettings::rigid()));
    whipcord::GrapplePlayer hanging{{6.5f, -6.0f, 0.0f}, {0.0f, 0.0f, 5.0f}, {0.0f, -9.81f, 0.0f}};

    constexpr float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 12 * 60; ++tick) {
        // Hanging: the rope sees the deck through a BridgeQuery, and its pull goes to the bridge.
        const whipcord::GrappleButton button =
            tick == 0 ? whipcord::GrappleButton::pressed : whipcord::GrappleButton::held;
        const whipcord::GrappleCommand command{button, hanging.position, {0.0f, 1.0f, 0.0f}};
        const whipcord::BridgeQuery deck(world, bridge, boxes);
        const whipcord::GrappleOutput rope = hook.step(deck, {hanging, command}, dt);
        hanging.velocity += hanging.acceleration * dt + rope.velocity_change;
        hanging.position += hanging.velocity * dt;
        const whipcord::BridgePull pull{rope.reaction.point, rope.reaction.impulse, rope.tension};
        whipcord::BridgeInput input;
        input.pulls = {&pull, deck.box_of(rope.reaction.body) ? 1U : 0U};

        // Crossing: the ends follow the ships. These have been moved already, so they are looked for 0 s ahead.
        report(world.move(start.body, ship_pose(-4.0f, static_cast<float>(tick + 1) * dt), dt));
        report(world.move(end.body, ship_pose(24.0f, static_cast<float>(tick + 1) * dt), dt));
        if (const whipcord::FoundBridgeEnds found = find_ends(world, start, end, 0.0f); !found.error) {
            input.ends = found.ends;
        }
        const std::array loads{whipcord::BridgeLoad{feet, 80.0f, &rider}};
        input.loads = loads;

        // Cutting: a blade's hit on one of the boxes gives the point.
        const glm::vec3 hit_point = feet + glm::vec3(-1.0f, 0.5f, 0.75f);
        const float cut = whipcord::saturate(bridge.locate(hit_point).along);
        input.cuts = {&cut, tick == 7 * 60 ? 1U : 0U};
        input.filter.ignored_owner = bridge_owner;

        const whipcord::BridgeOutput out = bridge.step(world, input, dt);
        report(out.error);
        follow(world, bridge, boxes, dt);
        feet += rider.carry;
        if (!bridge.is_cut()) { // This stands in for the engine's character controller. After the cut, it clings on.
            feet = bridge.sample({bridge.locate(feet).along + 0.1f * dt}).position;
        }
        for (const whipcord::BridgeEvent& event : out.events) {
            std::printf("tick %3d: %s\n", tick, name_of(event.kind));
        }
    }
    std::printf("the sailors hang %.1f m and %.1f m below the decks\n", static_cast<double>(-feet.y),
                static_cast<double>(-hanging.position.y));
}
