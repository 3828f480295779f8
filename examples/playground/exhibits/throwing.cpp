#include "playground/exhibits/throwing.hpp"

#include "common/headset.hpp"
#include "common/scripted.hpp"
#include "playground/scenery.hpp"
#include "tour/deck.hpp"

namespace playground {
namespace {

using namespace whipcord;

constexpr float grab_time = 1.0f;
constexpr float release_time = 2.31f;

common::Motion throwing_motion() {
    const common::HumanPose standing = common::walk(0.0f).at(0.0f);
    const auto at = [standing](float time) {
        const Pose& hanging = standing[common::Joint::right_wrist];
        const glm::quat raised = compose(rotation_about({1.0f, 0.0f, 0.0f}, 0.5f * pi), hanging.rotation);
        Pose wrist = mix(hanging, Pose{{0.3f, 1.12f, -0.3f}, raised}, smooth_step(0.2f, 0.9f, time));
        wrist.position = mix(wrist.position, {0.4f, 1.5f, 0.22f}, smooth_step(1.2f, 2.0f, time));
        wrist.position = mix(wrist.position, {0.28f, 1.76f, -0.32f}, smooth_step(2.2f, 2.38f, time));
        common::HumanPose pose = standing;
        common::reach(pose, common::Joint::right_wrist, mix(wrist, hanging, smooth_step(2.5f, 3.3f, time)),
                      {0.6f, -1.0f, 0.2f});
        return pose;
    };
    return {"scripted throw", 4.0f, at};
}

tour::Solid post_under(const glm::vec3& ball) {
    const float half_height = 0.5f * (ball.y - Throwing::ball_radius - vr_floor.y);
    return {
        Shape::box({0.05f, half_height, 0.05f}), {{ball.x, vr_floor.y + half_height, ball.z}}, tour::Material::timber};
}

} // namespace

Throwing::Throwing(hosts::Engine& engine)
    : engine_(engine), motion_(throwing_motion()), play_space_{vr_floor + glm::vec3(3.0f, 0.0f, -3.5f),
                                                               rotation_about(upwards, 0.5f * pi)},
      perch_(to_world(play_space_, grip_of(motion_.at(grab_time), common::Side::right).position)),
      post_(post_under(perch_)),
      ball_(engine.add({{{Shape::sphere(ball_radius)}}, {perch_}, hosts::Motion::dynamic, 0.5f})) {
    tour::add_solid(engine, post_);
}

Toss Throwing::reset() {
    Toss toss;
    toss.ball.pose.position = perch_;
    toss.output.error = restore(toss);
    return toss;
}

Error Throwing::restore(const Toss& toss) {
    engine_.teleport(ball_, toss.ball.pose);
    engine_.set_velocity(ball_, toss.ball.velocity);
    engine_.set_angular_velocity(ball_, toss.ball.angular_velocity);
    return hands.restore(toss.state);
}

void Throwing::drive(Toss& toss, float time, float dt) {
    VrHandsInput input{common::tracked_poses(motion_.at(time), play_space_)};
    input.hands.right.squeeze = time > grab_time && time < release_time ? 1.0f : 0.0f;
    toss.output = hands.step(engine_.query(), input, dt);
    toss.state = hands.state();
    for (const VrDrive& order : toss.output.drives) {
        engine_.set_velocity(order.body, order.velocity.linear);
        engine_.set_angular_velocity(order.body, order.velocity.angular);
    }
}

void Throwing::watch(Toss& toss) const { toss.ball = engine_.query().body(ball_, {}).value_or(toss.ball); }

} // namespace playground
