// The VR hands' scene: a scripted player takes a ball from a post and throws it. The ball is the engine's.
#pragma once

#include "common/motion.hpp"
#include "tour/course.hpp"

#include <whipcord/vr.hpp>

namespace playground {

/// The hands and the ball after one tick.
struct Toss {
    whipcord::VrHandsState state{};
    whipcord::VrHandsOutput output{};
    whipcord::BodyState ball{};

    [[nodiscard]] bool held() const { return output.hands.right.held.body != whipcord::BodyId::none; }
};

class Throwing {
public:
    static constexpr float ball_radius = 0.07f;

    /// Adds the post and the ball to the engine, which must outlive it.
    explicit Throwing(hosts::Engine& engine);

    whipcord::VrHands hands;

    /// Puts the ball back on its post.
    Toss reset();
    whipcord::Error restore(const Toss& toss);

    /// Before the engine's step. `time` is the motion's.
    void drive(Toss& toss, float time, float dt);

    /// After it.
    void watch(Toss& toss) const;

    [[nodiscard]] const common::Motion& motion() const { return motion_; }
    [[nodiscard]] const whipcord::Pose& play_space() const { return play_space_; }
    [[nodiscard]] const tour::Solid& post() const { return post_; }

private:
    hosts::Engine& engine_;
    common::Motion motion_;
    whipcord::Pose play_space_;
    glm::vec3 perch_;
    tour::Solid post_;
    whipcord::BodyId ball_;
};

} // namespace playground
