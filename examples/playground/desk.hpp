// The whole playground but for its window and panels. The desktop program and the web page each drive one of these.
#pragma once

#include "playground/camera.hpp"
#include "playground/input.hpp"
#include "playground/session.hpp"

#include <array>
#include <vector>

namespace playground {

struct Binding {
    const char* keys;
    const char* action;
};

inline constexpr std::array<Binding, 17> bindings{{
    {"W A S D", "move, steer"},
    {"Shift", "sprint"},
    {"Space", "jump"},
    {"Mouse", "look, zoom"},
    {"Hold left", "hook"},
    {"Right click", "cut"},
    {"E / Q", "reel in / out"},
    {"F", "zip"},
    {"Esc", "free the mouse"},
    {"P", "pause"},
    {"N", "single step"},
    {"T", "slow motion"},
    {"Hold R", "rewind"},
    {"G", "debug drawing"},
    {"O", "autopilot"},
    {"1 to 9", "scenes"},
    {"H", "hide all this"},
}};

/// Where a shot would go.
struct Reticle {
    bool shown = false;
    bool catches = false;
    int ring = -1;                   ///< The one that aim assist has picked.
    std::optional<glm::vec2> mark{}; ///< That ring's place on the screen, from 0 to 1 rightwards and downwards.
};

class Desk {
public:
    /// In seconds. A longer frame slows the game down rather than making it leap.
    static constexpr float longest_frame = 0.1f;

    /// Throws as a Session does.
    Desk(std::unique_ptr<hosts::Engine> engine, const Content& content);

    Session session;
    Camera camera;
    bool debug_drawing = false;
    bool interface_shown = true;

    /// Starts a scene, with the camera where it shows that best.
    void show(std::size_t scene, Driver driver = Driver::player);
    void toggle_autopilot();

    /// Acts on one frame's input and moves the session's time. Shots go where the player last saw the reticle.
    void control(const Input& input);

    /// Moves the camera, and draws the frame. Pass the same renderer each time.
    void draw(Renderer& renderer, const glm::ivec2& pixels);

    [[nodiscard]] const std::vector<Tab>& tabs() const { return tabs_[session.now().scene]; }
    [[nodiscard]] const Reticle& reticle() const { return reticle_; }

    /// The game's numbers, and then the exhibit's.
    [[nodiscard]] std::vector<Reading> readings() const;

private:
    [[nodiscard]] tour::Command read_command(const Input& input);
    void act_on_key(const std::string& key);
    void follow_subject(float aspect);

    std::vector<std::vector<Tab>> tabs_; ///< For each scene.
    View view_;
    Reticle reticle_;
    float seconds_ = 0.0f;              ///< Of the last frame.
    std::uint32_t bridge_revision_ = 0; ///< That the renderer has.
    bool hook_held_ = false; ///< It stays as it is while the mouse is on the panel, so one can tune a hanging rope.
};

} // namespace playground
