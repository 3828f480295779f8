// One character on the course, in any engine: all four mechanics, in the order of a game's tick.
//
//     tour::Game game(hosts::make_engine("jolt"));
//     const tour::Tick& tick = game.tick(command, dt);
#pragma once

#include "tour/animation.hpp"
#include "tour/course.hpp"
#include "tour/deck.hpp"
#include "tour/support.hpp"

#include <whipcord/blade.hpp>
#include <whipcord/bridge.hpp>
#include <whipcord/grapple.hpp>
#include <whipcord/ik/feet_binding.hpp>

#include <array>
#include <memory>
#include <optional>

namespace tour {

/// What a player, or the autopilot, wants in one tick.
struct Command {
    glm::vec3 move{0.0f}; ///< In the world, level and at most 1 long. It does nothing while hanging on the rope.
    glm::vec3 face{0.0f}; ///< Level. With zero the character faces the way that it goes.
    bool sprint = false;
    bool jump = false;
    bool attack = false; ///< Ignored until the last attack is over.
    whipcord::GrappleCommand grapple{};
};

/// What the rest of a game does to the character in one tick.
struct Outside {
    const whipcord::CollisionQuery* rope_world = nullptr; ///< What the grapple sees in place of the engine.
    glm::vec3 velocity_change{0.0f};                      ///< Such as a zip line's.
    bool holds_on = false;                ///< To something overhead, so that it cannot steer in the air.
    whipcord::LayerMask sword_layers = 0; ///< What the sword hits besides the targets.
};

/// What can be turned off, to show what it does.
struct Switches {
    bool grapple = true;
    bool wrapping = true; ///< Off, the rope passes through masonry.
    bool bridge = true;   ///< Off, it never moves.
    bool deck = true;     ///< Off, the bridge sways but its colliders stay behind.
    bool feet = true;
    bool blade = true;
};

/// May be changed between any two ticks.
struct Rules {
    Switches on{};
    float jump_speed = 3.8f;
    float wind_speed = 9.0f; ///< With gusts on top. It blows while the character is over the bridge.
};

/// The character's own state, apart from its mechanics'.
struct Character {
    glm::vec3 position{0.0f}; ///< Of its centre of mass.
    glm::vec3 velocity{0.0f};
    bool on_ground = true;
    Animation animation{};
    JointTransform root{}; ///< Where its model is in the world.
    LocalPose joints{};    ///< With its feet on the ground. `common::skin` takes these two.
    Pose sword{};          ///< In the world.
    HumanPose pose{};      ///< Its main joints in the world. An animal has a humanoid's T-pose here.
    whipcord::Rider rider{};
    whipcord::Footfall footfall = whipcord::Footfall::none; ///< These two reach the bridge on the next tick.
    float stamp = 0.0f;                                     ///< Downward impulse of a jump or a landing.
    std::array<std::uint32_t, target_count> hits{};         ///< On each target.

    [[nodiscard]] glm::vec3 soles() const { return soles_under(position); }
    [[nodiscard]] glm::vec3 hand() const { return grip_of(pose, common::Side::left).position; } ///< Holds the rope.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position"}, self.position);
        visit({"velocity"}, self.velocity);
        visit({"on_ground"}, self.on_ground);
        visit({"animation"}, self.animation);
        visit({"root"}, self.root);
        for (auto& joint : self.joints) {
            visit({"joint"}, joint);
        }
        visit({"sword"}, self.sword);
        visit({"pose"}, self.pose.values);
        visit({"rider"}, self.rider);
        visit({"footfall"}, self.footfall);
        visit({"stamp"}, self.stamp);
        visit({"hits"}, self.hits);
    }
};

/// Configure any of them between ticks, except that the bridge is retuned through `Game::configure`.
struct Mechanics {
    whipcord::WrappingGrapple grapple;
    whipcord::Bridge bridge;
    whipcord::Feet feet;
    whipcord::Blade blade;
    whipcord::Trail trail;
};

/// All that changes from tick to tick. Settings and rules are no part of it.
struct Snapshot {
    double time = 0.0;
    Character character{};
    whipcord::WrappingGrapple::State grapple{};
    whipcord::BridgeState bridge{};
    whipcord::FeetState feet{};
    whipcord::BladeState blade{};
    whipcord::TrailState trail{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"time"}, self.time);
        visit({"character"}, self.character);
        visit({"grapple"}, self.grapple);
        visit({"bridge"}, self.bridge);
        visit({"feet"}, self.feet);
        visit({"blade"}, self.blade);
        visit({"trail"}, self.trail);
    }
};

/// Gives each mechanic its state from the snapshot. If any refuses, none changes.
whipcord::Error restore(Mechanics& mechanics, const Snapshot& snapshot);

/// What the mechanics said in one tick.
struct Tick {
    whipcord::Error error; ///< The first refusal by any of them.
    whipcord::BridgeWind wind{};
    whipcord::BridgeOutput bridge{};
    whipcord::GrappleOutput grapple{};
    whipcord::FeetInput feet_input{};
    whipcord::FeetOutput feet{};
    whipcord::BladeOutput blade{};
};

class Game {
public:
    explicit Game(std::unique_ptr<hosts::Engine> engine, Moves moves = scripted_moves(), const Rules& rules = {},
                  Course course = make_course());

    /// `dt` must be over 0.
    const Tick& tick(const Command& command, float dt, const Outside& outside = {});

    /// Stands the character still on a point of the ground, with no rope. Do this when it has fallen.
    void place(const glm::vec3& soles);

    [[nodiscard]] Snapshot snapshot() const;
    whipcord::Error restore(const Snapshot& snapshot);

    /// Retunes the bridge and rebuilds its colliders.
    whipcord::Error configure(const whipcord::BridgeSettings& settings);

    /// What a shot would do now, for a reticle.
    [[nodiscard]] whipcord::GrapplePreview preview(const whipcord::GrappleCommand& command) const;

    [[nodiscard]] const Course& course() const { return course_; }
    [[nodiscard]] const std::vector<Solid>& ramps() const;
    [[nodiscard]] const Moves& moves() const { return moves_; }
    [[nodiscard]] const hosts::Engine& engine() const { return *engine_; }
    [[nodiscard]] whipcord::BodyId solid_body(std::size_t index) const { return solids_[index]; }
    [[nodiscard]] whipcord::BodyId target_body(std::size_t index) const { return targets_[index]; }
    [[nodiscard]] whipcord::Filter filter() const; ///< Sees everything but the character.

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] const Character& character() const { return character_; }
    [[nodiscard]] bool fallen() const { return character_.position.y < course_.abyss; }
    [[nodiscard]] const Tick& last_tick() const { return tick_; }
    [[nodiscard]] const Mechanics& mechanics() const { return mechanics_; }
    [[nodiscard]] Mechanics& mechanics() { return mechanics_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] Rules& rules() { return rules_; }

private:
    [[nodiscard]] whipcord::Filter ground_filter() const;
    [[nodiscard]] whipcord::GrappleInput grapple_input(const whipcord::GrappleCommand& command) const;
    void step_bridge(const Command& command, float dt);
    void move_targets(float dt);
    Activity move_character(const Command& command, const Outside& outside, float dt);
    void meet_ground(float dt);
    void step_feet(float dt);
    void step_blade(const Character& before, const Activity& activity, whipcord::LayerMask layers, float dt);
    void animate();
    void read_pose();
    void push_body();

    std::unique_ptr<hosts::Engine> engine_;
    Course course_;
    Moves moves_;
    Rules rules_;
    Mechanics mechanics_;
    std::unique_ptr<Deck> deck_;
    std::vector<whipcord::BodyId> solids_;
    std::array<whipcord::BodyId, target_count> targets_{};
    whipcord::BodyId body_ = whipcord::BodyId::none;
    double time_ = 0.0;
    Character character_;
    Tick tick_;
};

} // namespace tour
