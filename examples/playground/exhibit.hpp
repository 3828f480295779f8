// What a scene adds to the game. To add a scene, derive from Exhibit and give it a row in scenes.cpp.
#pragma once

#include "common/motion.hpp"
#include "playground/renderer.hpp"
#include "playground/tab.hpp"
#include "tour/game.hpp"

#include <any>
#include <optional>
#include <utility>
#include <vector>

namespace playground {

/// A number for scripts. One with a label is also shown to the player.
struct Reading {
    const char* name = "";
    float value = 0.0f;
    const char* label = nullptr;
    const char* unit = "";
};

/// What an exhibit is built on. All of it outlives the exhibit.
struct Venue {
    hosts::Engine& engine;
    tour::Game& game;
    const common::Motion& performer; ///< For the VR body.
};

class Exhibit {
public:
    explicit Exhibit(const Venue& venue) : venue_(venue) {}
    Exhibit(const Exhibit&) = delete;
    Exhibit& operator=(const Exhibit&) = delete;
    virtual ~Exhibit() = default;

    /// Puts everything at rest where it begins, and returns where the player stands. Settings stay as they are.
    virtual glm::vec3 reset() = 0;

    /// The two halves of a tick, on either side of the game's own and the engine's step.
    virtual tour::Outside before_tick(const tour::Command& command, float dt) = 0;
    virtual void after_tick(float /*dt*/) {}

    /// For rewinding.
    [[nodiscard]] virtual std::any save() const = 0;
    virtual void restore(const std::any& saved) = 0;

    /// Draws the moment that is `fraction` of the way from a saved tick to the last one.
    virtual void draw(Frame& frame, const std::any& before, float fraction) const = 0;
    virtual void draw_debug(whipcord::DebugDraw& /*sink*/) const {}

    [[nodiscard]] virtual std::vector<Tab> tabs() = 0;
    [[nodiscard]] virtual std::vector<Reading> readings() const = 0;

    /// What the camera follows in a scene that is watched rather than played.
    [[nodiscard]] virtual std::optional<glm::vec3> subject() const { return std::nullopt; }

    /// The first refusal by any mechanic since the last call.
    whipcord::Error take_error() { return std::exchange(error_, {}); }

protected:
    void note(const whipcord::Error& error) { error_ = error_ ? error_ : error; }

    [[nodiscard]] hosts::Engine& engine() const { return venue_.engine; }
    [[nodiscard]] const whipcord::CollisionQuery& world() const { return venue_.engine.query(); }
    [[nodiscard]] const tour::Game& game() const { return venue_.game; }

private:
    Venue venue_;
    whipcord::Error error_;
};

} // namespace playground
