// Plays a level with no plan: it starts on a random floor, walks, cuts at the nearest wall and swings from what is
// above.
#pragma once

#include "common/frame_times.hpp"
#include "roam/referee.hpp"
#include "tour/game.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <vector>

namespace roam {

enum class Errand : std::uint8_t {
    arrive, ///< The first tick in a new place.
    walk,
    cut,
    swing
};

/// Called after each tick.
using Watcher = std::function<void(Errand errand, float dt)>;

class Outing {
public:
    Outing(tour::Game& game, const Referee& referee, const common::FrameTimes& times, std::uint32_t seed,
           Watcher watcher);

    /// Goes to a new place and does its errands there. False if it finds no floor with room to walk.
    bool visit_a_place();

private:
    /// How far a walker gets along a heading.
    struct Stretch {
        float length = 0.0f;
        float climb = 0.0f; ///< The sum of its rises and drops.
    };

    struct Swing {
        glm::vec3 aim{0.0f};
        glm::vec3 run{0.0f}; ///< The horizontal direction in which to take the rope.
    };

    float fraction();
    glm::vec3 any_heading();
    [[nodiscard]] bool is_clear(const glm::vec3& from, const glm::vec3& to, float radius) const;
    [[nodiscard]] Stretch stretch_from(glm::vec3 soles, const glm::vec3& heading, float limit) const;
    std::optional<glm::vec3> any_floor();
    std::optional<glm::vec3> find_place();
    glm::vec3 best_heading(const glm::vec3& present);
    std::optional<Swing> find_swing();

    /// Ticks for a time, or until `command` gives nothing or the character has left the level.
    void play(Errand errand, float seconds, const std::function<std::optional<tour::Command>(float dt)>& command);
    void wander();
    void cut();
    void swing();

    tour::Game& game_;
    const Referee& referee_;
    common::FrameTimes times_;
    std::mt19937 random_;
    Watcher watcher_;
    std::vector<double> floor_areas_; ///< For each triangle, the area of the floors up to and including it.
    float nose_ = 0.0f;               ///< How far the body reaches ahead of its origin.
};

} // namespace roam
