// The game under a clock that can stop, crawl and run backwards. It knows nothing of windows.
#pragma once

#include "playground/scenes.hpp"
#include "tour/autopilot.hpp"
#include "tour/game.hpp"

#include <whipcord/grapple/slack_rope.hpp>

#include <any>
#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace playground {

/// What a user may bring.
struct Content {
    tour::Moves moves;
    common::Motion performer;             ///< For the VR body.
    std::optional<common::Level> level{}; ///< In place of the course and all its scenes.
};

struct Clock {
    int rate = 60; ///< Ticks a second.
    bool paused = false;
    bool slow = false;
};

struct Impact {
    whipcord::BladeEvent event{};
    double time = -1e3;
};

/// Everything after one tick: enough to draw it, plot it and go back to it.
struct Moment {
    tour::Snapshot game{};
    std::size_t scene = 0;
    std::optional<tour::Autopilot> autopilot{};
    std::any exhibit{};
    std::vector<Reading> readings{};                  ///< The exhibit's.
    glm::vec3 centre{0.0f};                           ///< Of whoever the scene is about.
    std::array<Impact, tour::target_count> impacts{}; ///< The latest on each target.
    float tension = 0.0f;
    std::uint32_t footsteps = 0;
    bool continues = false; ///< From the moment before it, with no jump.

    [[nodiscard]] float kinetic_energy() const;
    [[nodiscard]] float potential_energy() const; ///< Above the abyss.
};

enum class Driver : std::uint8_t { player, autopilot };

class Session {
public:
    static constexpr double history_seconds = 10.0;

    /// Throws std::invalid_argument if the VR body refuses the performer's proportions.
    Session(std::unique_ptr<hosts::Engine> engine, const Content& content);

    Clock clock;

    /// `scene` is an index of `scenes()`. The autopilot plays only the course.
    void start(std::size_t scene, Driver driver = Driver::player);

    /// From the autopilot.
    void take_over() { history_.back().autopilot.reset(); }

    /// Once a frame. A jump, an attack or a shot is kept until a tick takes it.
    void record(const tour::Command& command);

    /// These two take the seconds that the frame lasted.
    void advance(float seconds);
    void rewind(float seconds);

    /// Pauses, after one more tick.
    void step();

    whipcord::Error configure(const whipcord::BridgeSettings& settings);

    /// Keeps the message of a refusal, for the panel.
    void note(const whipcord::Error& error);

    /// Once a frame: hangs the drawn rope from the hook to where the hand is drawn.
    void drape_rope(const glm::vec3& hand);

    /// A frame shows the moment `fraction()` of the way from `before()` to `now()`.
    [[nodiscard]] const Moment& now() const { return history_.back(); }
    [[nodiscard]] const Moment& before() const;
    [[nodiscard]] float fraction() const { return fraction_; }
    [[nodiscard]] double shown_time() const;
    [[nodiscard]] glm::vec3 shown_centre() const;

    [[nodiscard]] whipcord::Span<const Scene> scenes() const { return scenes_; }
    [[nodiscard]] const Scene& scene() const { return scenes_[now().scene]; }
    [[nodiscard]] Exhibit* exhibit_of(std::size_t scene) const { return exhibits_[scene].get(); } ///< Or null.
    [[nodiscard]] Exhibit* exhibit() const { return exhibit_of(now().scene); }
    [[nodiscard]] bool is_watched() const { return exhibit() != nullptr && exhibit()->subject(); }

    [[nodiscard]] const std::deque<Moment>& history() const { return history_; }
    [[nodiscard]] const tour::Game& game() const { return game_; }
    [[nodiscard]] tour::Game& game() { return game_; }
    [[nodiscard]] whipcord::SlackRope& drawn_rope() { return drawn_rope_; }
    [[nodiscard]] std::uint32_t bridge_revision() const { return bridge_revision_; }
    [[nodiscard]] const std::string& refusal() const { return refusal_; }
    void forget_refusal() { refusal_.clear(); }

private:
    [[nodiscard]] bool is_on_course(std::size_t scene) const;
    void begin(Moment& moment, Driver driver);
    void tick();
    void play(Moment& moment, float dt);
    void keep(Moment moment);

    hosts::Engine& engine_; ///< The game owns it.
    tour::Game game_;
    common::Motion performer_;
    whipcord::Span<const Scene> scenes_;
    std::vector<std::unique_ptr<Exhibit>> exhibits_; ///< One for each scene.
    std::deque<Moment> history_;                     ///< Never empty.
    tour::Command waiting_;
    whipcord::GrappleLatch latch_;
    whipcord::SlackRope drawn_rope_;
    double draped_at_ = 0.0;
    float fraction_ = 1.0f;
    std::uint32_t bridge_revision_ = 1;
    std::string refusal_;
};

} // namespace playground
