// Seeded swings on a wrapping rope through the levels in WHIPCORD_LEVELS.
//
//     for (const Stage& stage : stages()) {
//         for (std::uint64_t seed = 0; seed < swings_per_level; ++seed) {
//             for (Swing swing(stage, seed); swing.pull(stage.world); swing.move()) { ... }
#pragma once

#include "common/level.hpp"
#include "hosts/engine.hpp"
#include "level_referee.hpp"

#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace level_swings {

inline constexpr std::uint64_t swings_per_level = 300;

/// A level, as the ready-made world and as the referee see it.
struct Stage {
    explicit Stage(common::Level loaded);

    /// The same triangles in one of `hosts::engine_names()`, or null if this build lacks that engine.
    [[nodiscard]] std::unique_ptr<hosts::Engine> in_engine(std::string_view name) const;

    common::Level level;
    whipcord::World world;
    Referee referee;
    std::vector<double> floor_area; ///< Of the triangles up to each one, seen from above.
};

/// Loads every level once. Throws std::runtime_error for a file that cannot be read.
const std::vector<Stage>& stages();

enum class Play : std::uint8_t { passive, steering, winching, zipping };

enum class Frames : std::uint8_t {
    even,    ///< 60 Hz.
    hitches, ///< The same, with a step of 250 ms every 2 s.
};

/// Six seconds from a shot in mid-air above a floor. Seeds take the four kinds of play in turn, on the rigid rope and
/// on the default one. The player is a ball of radius 0.4 m that slides without friction.
class Swing {
public:
    /// Throws std::runtime_error if the level has nowhere to swing.
    Swing(const Stage& stage, std::uint64_t seed, Frames frames = Frames::even);

    /// Steps the grapple against `host`. False once the time is up or the rope has been let go.
    bool pull(const whipcord::CollisionQuery& host);

    /// Moves the player by the last `pull`.
    void move();

    /// The simulated rope after a `pull`: the hook, the rope's start, each bend and the player.
    [[nodiscard]] std::vector<glm::vec3> rope() const;

    Play play;
    whipcord::WrappingGrapple hook;
    whipcord::GrappleInput input;
    whipcord::GrappleOutput output; ///< Of the last `pull`.
    float player_radius = 0.4f;
    float time = 0.0f;
    float dt = 0.0f; ///< Of the last `pull`.

private:
    void direct();

    const Stage* stage_;
    std::uint64_t seed_;
    Frames frames_;
    float next_hitch_ = 0.0f;
};

} // namespace level_swings
