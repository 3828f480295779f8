// The course, as plain data. It runs along +X, in metres with Y up: a chasm, a bridge, a hill and a yard.
#pragma once

#include "common/level.hpp"
#include "hosts/engine.hpp"

#include <whipcord/bridge/settings.hpp>
#include <whipcord/grapple/input.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tour {

using whipcord::Pose;
using whipcord::Shape;

enum class Stage : std::uint8_t { swing, bridge, climb, targets };

inline constexpr std::array stages{Stage::swing, Stage::bridge, Stage::climb, Stage::targets};

const char* name_of(Stage stage);

/// What a solid is for, which is also its collision layer.
enum class Material : std::uint8_t { rock, masonry, timber, ring, deck, target };

constexpr whipcord::LayerMask layer_of(Material material) { return 1ULL << static_cast<unsigned>(material); }

struct Solid {
    Shape shape{};
    Pose pose{};
    Material material = Material::rock;
};

/// An upright capsule on the right of the way, that goes to and fro at a steady speed, or stands still.
struct Target {
    const char* name = "";
    Shape shape{};
    glm::vec3 from{0.0f};
    glm::vec3 to{0.0f};
    float speed = 0.0f;

    [[nodiscard]] glm::vec3 position_at(double time) const;
};

inline constexpr std::size_t target_count = 2;

struct Course {
    std::vector<Solid> solids;
    hosts::BodyMesh rocks;                     ///< The rough slope, or a whole level, in the world.
    std::vector<whipcord::GrapplePoint> rings; ///< In the order in which a swing takes them.
    std::size_t pillar = 0;                    ///< The solid that stands in the first rope's way.
    whipcord::BridgeSettings bridge;
    bool has_bridge = true;
    whipcord::LayerMask stops_blades = 0; ///< The layers that a sword cannot pass through.
    std::array<Target, target_count> targets;

    // Marks on the ground, down the middle of the way.
    std::array<glm::vec3, stages.size()> starts{};
    glm::vec3 brink{0.0f}; ///< Where the chasm begins.
    glm::vec3 ledge{0.0f}; ///< Where it ends.
    float abyss = -12.0f;  ///< Whoever is lower than this has fallen.

    [[nodiscard]] const glm::vec3& start_of(Stage stage) const { return starts[static_cast<std::size_t>(stage)]; }

    /// How far a point is from the ground, and negative inside it. It asks no engine, so it can judge one.
    [[nodiscard]] float clearance(const glm::vec3& point) const;
};

Course make_course();

/// A course that is only a level: no bridge, no rings, and targets out of reach. It starts on the largest floor.
Course course_of(const common::Level& level);

} // namespace tour
