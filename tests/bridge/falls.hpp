// Places for a cut bridge to fall in, and a measure of how deep its planks get that shares no code with the library.
#pragma once

#include "set_pieces.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace bridge_measures {

/// A box that sails, heaves and rolls about Z.
struct Block {
    glm::vec3 half{1.0f};
    glm::vec3 centre{0.0f};
    float yaw = 0.0f;
    glm::vec3 velocity{0.0f};
    float wave_period = 0.0f; ///< At 0 it neither heaves nor rolls.

    [[nodiscard]] Pose pose(float time) const {
        const float phase = wave_period > 0.0f ? 2.0f * pi * time / wave_period : 0.0f;
        return {centre + velocity * time + glm::vec3(0.0f, std::sin(phase), 0.0f),
                glm::angleAxis(0.087f * std::sin(0.8f * phase), glm::vec3(0.0f, 0.0f, 1.0f)) *
                    glm::angleAxis(yaw, glm::vec3(0.0f, 1.0f, 0.0f))};
    }

    [[nodiscard]] glm::vec3 corner(unsigned i) const {
        return half * (glm::vec3(i & 1U, (i >> 1U) & 1U, i >> 2U) * 2.0f - 1.0f);
    }
};

enum class Site : std::uint8_t {
    cliffs, ///< The ends are at ground level, set back from the edges.
    ledges, ///< Steps stick out of both cliffs.
    askew,  ///< The ledges are turned, and one is under only a side of the deck.
    prows,  ///< Each ledge points a corner at the deck.
    beams,  ///< A piece between two cuts lands across two thin beams.
    ships,  ///< The halves curl under hulls that sail, heave and roll.
    ram,    ///< A barge runs into a hanging half at 4 m/s, and lifts it over its bow.
    floor,  ///< The halves land on the ground and against a step in it.
    poles,  ///< The halves swing against posts of 4 cm, and a piece between two cuts lands on two more.
};

/// The first two hold the ends. `seed` nudges them all.
inline std::vector<Block> blocks_of(Site site, std::uint64_t seed) {
    support::Random random(seed);
    const auto nudge = [&] { return random.between(-0.2f, 0.2f); };
    if (site == Site::ships) {
        const glm::vec3 sailing(0.0f, 0.0f, 5.0f);
        const float depth = 2.0f + 2.0f * nudge();
        return {{{4.0f, depth, 15.0f}, {-3.75f + nudge(), -depth - 0.06f, 0.0f}, 0.0f, sailing, 7.0f},
                {{4.0f, depth, 15.0f}, {24.1f, -depth - 0.06f, 0.0f}, 0.0f, sailing, 8.5f}};
    }
    const glm::vec3 cliff(5.0f, 15.0f, 5.0f);
    std::vector<Block> blocks{{cliff, {-5.06f, -15.06f, 0.0f}}, {cliff, {25.06f, -15.06f, 0.0f}}};
    const auto add = [&](const glm::vec3& half, const glm::vec3& centre, float yaw = 0.0f) {
        blocks.push_back({half, centre + glm::vec3{nudge(), nudge(), 0.0f}, yaw});
    };
    switch (site) {
    case Site::cliffs:
        return {{cliff, {-4.65f + 0.5f * nudge(), -15.0f, 0.0f}}, {cliff, {24.0f + nudge(), -15.06f, 0.0f}}};
    case Site::ledges:
        add({2.0f, 1.0f, 4.0f}, {0.0f, -4.0f, 0.0f});
        add({1.0f, 0.1f, 4.0f}, {20.0f, -6.0f, 0.0f});
        break;
    case Site::askew:
        add({2.0f, 1.0f, 4.0f}, {0.0f, -4.0f, 0.0f}, 0.35f);
        add({2.0f, 1.0f, 2.0f}, {20.0f, -5.0f, 2.4f});
        break;
    case Site::prows:
        add({1.5f, 1.0f, 1.5f}, {0.0f, -4.0f, 3.0f * nudge()}, 0.785f);
        add({1.5f, 1.0f, 1.5f}, {20.0f, -5.0f, 3.0f * nudge()}, 0.6f);
        break;
    case Site::beams:
        add({0.05f, 0.05f, 4.0f}, {8.0f, -6.0f, 0.0f});
        add({0.05f, 0.05f, 4.0f}, {12.0f, -6.0f, 0.0f});
        break;
    case Site::poles:
        for (const glm::vec3& top :
             {glm::vec3(1.5f, -3.0f, 0.17f), {18.0f, -2.5f, -0.5f}, {9.0f, -3.0f, -0.17f}, {11.0f, -3.0f, 0.5f}}) {
            add({0.02f, 5.0f, 0.02f}, top + glm::vec3(0.0f, -5.0f, 0.3f * nudge()));
        }
        break;
    case Site::ram:
        add({3.0f, 1.0f, 3.0f}, {0.0f, -6.0f, 0.0f});
        blocks.back().centre.x -= 32.0f;
        blocks.back().velocity.x = 4.0f;
        blocks.front() = {{1.0f, 0.5f, 2.0f}, {-1.06f, -0.56f, 0.0f}};
        blocks[1] = {{1.0f, 0.5f, 2.0f}, {21.06f, -0.56f, 0.0f}};
        break;
    default: add({15.0f, 1.0f, 5.0f}, {10.0f, -7.0f, 0.0f}); add({1.0f, 1.0f, 5.0f}, {5.0f, -6.0f, 0.0f});
    }
    return blocks;
}

enum class Face : std::uint8_t { top, underside };

/// The deepest that any of 17 by 7 points on a face of a plank's box is inside a block. A box is 4% longer than its
/// plank, and those overlaps are left out.
inline float deepest_plank(const Bridge& bridge, const std::vector<Block>& blocks, float time, Face face) {
    const float height = face == Face::top ? 1.0f : -1.0f;
    float deepest = 0.0f;
    for (const Block& block : blocks) {
        const Pose pose = block.pose(time);
        const glm::quat back = glm::conjugate(pose.rotation);
        for (std::size_t plank = 0; plank < bridge.settings().plank_count; ++plank) {
            const Pose box = bridge.collider(plank).pose;
            const glm::vec3 half = bridge.collider_shape(plank).half_extents;
            const glm::vec3 centre = back * (box.position - pose.position);
            const glm::mat3 axes = glm::mat3_cast(back * box.rotation);
            const glm::vec3 outside = glm::abs(centre) - block.half;
            if (std::max({outside.x, outside.y, outside.z}) > glm::length(half)) {
                continue;
            }
            for (int along = -8; along <= 8; ++along) {
                for (int across = -3; across <= 3; ++across) {
                    const glm::vec3 part(static_cast<float>(along) / 8.32f, height, static_cast<float>(across) / 3.0f);
                    const glm::vec3 inside = block.half - glm::abs(centre + axes * (part * half));
                    deepest = std::max(deepest, std::min({inside.x, inside.y, inside.z}));
                }
            }
        }
    }
    return deepest;
}

/// The furthest that a corner of a block stands out through the middle of a plank. Edges find a block that is too thin
/// or too sharp for the points of `deepest_plank`. The rounded sides of the deck are left out.
inline float furthest_through(const Bridge& bridge, const std::vector<Block>& blocks, float time) {
    float furthest = 0.0f;
    for (std::size_t plank = 0; plank < bridge.settings().plank_count; ++plank) {
        const Pose box = bridge.collider(plank).pose;
        const glm::vec3 half = bridge.collider_shape(plank).half_extents;
        for (const Block& block : blocks) {
            const Pose pose = block.pose(time);
            std::array<glm::vec3, 8> corners{};
            for (unsigned i = 0; i < 8; ++i) {
                corners[i] =
                    glm::conjugate(box.rotation) * (pose.position + pose.rotation * block.corner(i) - box.position);
            }
            for (unsigned edge = 0; edge < 24; ++edge) {
                const glm::vec3& a = corners[edge % 8];
                const glm::vec3& b = corners[(edge % 8) ^ (1U << (edge / 8))];
                if (a.y < 0.0f && b.y > 0.0f) {
                    const glm::vec3 inside = half - glm::abs(a + (b - a) * (a.y / (a.y - b.y)));
                    furthest =
                        std::max(furthest, std::min({-a.y, b.y, inside.x - 0.04f * half.x, inside.z - 2.0f * half.y}));
                }
            }
        }
    }
    return furthest;
}

enum class Solid : std::uint8_t { boxes, meshes };

/// Whether the world's bodies have moved when the bridge steps.
enum class Order : std::uint8_t { world_first, bridge_first };

/// A default bridge that has been cut at a site.
struct Fall {
    Fall(Site site, std::uint64_t seed, Solid solid, Order tick_order = Order::world_first)
        : blocks(blocks_of(site, seed)), order(tick_order),
          cuts(site == Site::beams   ? std::vector{0.15f, 0.85f}
               : site == Site::poles ? std::vector{0.35f, 0.65f}
                                     : std::vector{0.4f + 0.04f * static_cast<float>(seed % 6)}) {
        for (const Block& block : blocks) {
            std::vector<glm::vec3> corners;
            for (unsigned i = 0; i < 8; ++i) {
                corners.push_back(block.corner(i));
            }
            const std::vector<std::uint32_t> faces{0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                                   2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
            bodies.push_back(solid == Solid::boxes ? world.add(Shape::box(block.half), block.pose(0.0f)).body
                                                   : world.add(TriangleMesh{corners, faces}, block.pose(0.0f)).body);
        }
    }

    /// `host` is `world`, or passes queries on to it.
    BridgeOutput step(const CollisionQuery& host, float dt) {
        BridgeInput input;
        const float next = time + dt;
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            static_cast<void>(world.move(bodies[i], blocks[i].pose(time), 0.0f));
            static_cast<void>(world.move(bodies[i], blocks[i].pose(next), dt));
            if (order == Order::bridge_first) { // It has its velocity, but is still where it was.
                BodyState body = world.body(bodies[i], {}).value_or(BodyState{});
                body.pose = blocks[i].pose(time);
                body.centre_of_mass = body.pose.position;
                static_cast<void>(world.set_state(bodies[i], body));
                input.look_ahead = dt;
            }
        }
        if (blocks[0].wave_period > 0.0f) {
            const auto carried = [&](const Block& ship, const glm::vec3& end) {
                return to_world(ship.pose(next), end - ship.centre);
            };
            input.ends =
                BridgeEnds{carried(blocks[0], bridge.settings().start), carried(blocks[1], bridge.settings().end)};
        }
        input.cuts = {cuts.data(), time > 0.0f && !bridge.is_cut() ? cuts.size() : 0};
        time = next;
        return bridge.step(host, input, dt);
    }

    std::vector<Block> blocks;
    Order order;
    std::vector<float> cuts;
    World world;
    std::vector<BodyId> bodies;
    Bridge bridge;
    float time = 0.0f;
};

} // namespace bridge_measures
