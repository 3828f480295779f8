// Measures an outing against the level's own triangles, and keeps its best moments for the picture.
#pragma once

#include "roam/outing.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace roam {

/// The moment with the highest appeal so far.
struct Highlight {
    std::optional<tour::Snapshot> snapshot;
    float appeal = 0.0f;
};

struct Album {
    Highlight walk;
    Highlight cut;
    Highlight swing;
    std::vector<std::vector<glm::vec3>> paths; ///< One for each place.
};

class Tally {
public:
    Tally(const tour::Game& game, const Referee& referee) : game_(game), referee_(referee) {}

    /// After each tick.
    void watch(Errand errand, float dt);

    /// A line for each kind of errand.
    [[nodiscard]] std::string measured() const;

    /// What went wrong. It is empty if the outing passed.
    [[nodiscard]] std::vector<std::string> faults() const;

    [[nodiscard]] const Album& album() const { return album_; }

private:
    void watch_feet(float dt);
    void watch_rope(float dt);
    void watch_blade(float dt);
    void offer(Highlight& highlight, float appeal) const;

    const tour::Game& game_;
    const Referee& referee_;
    Album album_;
    std::string first_error_;
    int errors_ = 0;

    float walked_ = 0.0f;
    float climbed_ = 0.0f;
    int steps_ = 0;
    float foot_time_ = 0.0f; ///< Summed over the feet.
    float sunk_time_ = 0.0f;
    float deepest_ = 0.0f;
    float slide_ = 0.0f;
    std::vector<std::optional<std::array<glm::vec3, 3>>> planted_; ///< Each sole on the last tick, if it was planted.

    glm::vec3 last_position_{0.0f};
    int swings_ = 0;
    float rope_time_ = 0.0f;
    float wrapped_time_ = 0.0f;
    float crossed_time_ = 0.0f;
    float top_speed_ = 0.0f;
    std::size_t most_bends_ = 0;

    std::uint32_t last_blocked_ = 0; ///< The number of the last attack that a wall stopped.
    std::uint32_t last_missed_ = 0;
    int blocked_ = 0;
    int missed_ = 0; ///< Attacks whose edge was inside a wall that had not stopped them.
};

} // namespace roam
