#include "tour/animation.hpp"

#include <whipcord/core/transcendental.hpp>

#include <cmath>

namespace tour {
namespace {

using namespace whipcord;

const glm::vec3 upwards(0.0f, 1.0f, 0.0f);
const glm::vec3 forwards(0.0f, 0.0f, -1.0f);

/// The share of the way to its target that something covers in `dt`, if it covers 63% in `lag`.
float approach(float lag, float dt) { return 1.0f - exponential(-dt / lag); }

float sprint_share(const Moves& moves, float speed) {
    return saturate((speed - moves.walk.speed) / maximum(moves.sprint.speed - moves.walk.speed, 0.1f));
}

/// Below walking speed the steps shorten and keep their pace.
float cycles_per_second(const Moves& moves, float speed) {
    const float stride = mix(moves.walk.speed * moves.walk.duration, moves.sprint.speed * moves.sprint.duration,
                             sprint_share(moves, speed));
    return maximum(speed, moves.walk.speed) / stride;
}

LocalPose gait_pose(const Moves& moves, const Animation& animation) {
    LocalPose pose = moves.walk.at(animation.phase);
    if (animation.speed < moves.walk.speed) {
        common::blend(pose, moves.stand.at(animation.idle_phase), 1.0f - animation.speed / moves.walk.speed);
    } else {
        common::blend(pose, moves.sprint.at(animation.phase), sprint_share(moves, animation.speed));
    }
    return pose;
}

/// The legs join in only while they have nothing else to do.
void add_cut(const Moves& moves, const Animation& animation, LocalPose& pose) {
    const Body& body = *moves.body;
    const Take& take = moves.cut.take;
    const float time = animation.attack_time;
    LocalPose cutting = take.at(time / take.duration);
    LocalPose above_legs = pose;
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        above_legs[joint] = body.is_upper[joint] ? cutting[joint] : pose[joint];
    }
    const int waist = body.rig.spine[0];
    set_joint_rotation(body.skeleton, above_legs, waist, joint_frame(body.skeleton, cutting, waist).rotation);
    common::blend(cutting, above_legs, maximum(saturate(animation.speed), animation.airborne));
    common::blend(pose, cutting, smooth_step(0.0f, 0.3f, time) * smooth_step(0.0f, 0.3f, take.duration - time));
}

/// The left hand goes up the rope, and in the air the whole body lines up under it.
void add_rope(const Body& body, const Animation& animation, LocalPose& pose) {
    const float hold = length(animation.rope);
    const glm::vec3 along = unrotate(facing_of(animation), animation.rope / hold);
    const glm::vec3 lean = normalise_or(mix(upwards, along, 0.8f * animation.airborne), upwards);
    LocalPose hanging = pose;
    turn_joint(body.skeleton, hanging, 0, rotation_between(upwards, lean));
    hanging[0].position += pelvis_of(body, pose) - pelvis_of(body, hanging);

    const LimbBinding& arm = body.rope_arm;
    const auto at = [&](int joint) { return joint_frame(body.skeleton, hanging, joint).position; };
    const float reach = 0.93f * (distance(at(arm.root), at(arm.middle)) + distance(at(arm.middle), at(arm.end)));
    pose_limb(arm, body.skeleton, hanging, {at(arm.root) + along * reach, Pole::direction({-1.0f, 0.0f, -0.5f})});
    common::blend(pose, hanging, saturate(hold));
}

} // namespace

bool is_attacking(const Moves& moves, const Animation& animation) {
    return animation.attack_time < moves.cut.take.duration;
}

glm::quat facing_of(const Animation& animation) { return rotation_about(upwards, animation.heading); }

Animation advanced(const Moves& moves, Animation animation, const Activity& activity, float dt) {
    constexpr float turn_rate = 7.0f;
    const float speed = length(activity.velocity);
    const glm::vec3 wanted = normalise_or(activity.face, speed > 0.2f ? activity.velocity / speed : glm::vec3(0.0f));
    if (is_unit(wanted)) {
        const float turn = signed_angle(rotate(facing_of(animation), forwards), wanted, upwards);
        animation.heading += clamped(turn, -turn_rate * dt, turn_rate * dt);
    }
    if (activity.on_ground) {
        animation.speed = mix(animation.speed, speed, approach(0.08f, dt));
        animation.phase += cycles_per_second(moves, animation.speed) * dt;
        animation.phase -= std::floor(animation.phase);
    }
    animation.idle_phase += dt / moves.stand.duration;
    animation.idle_phase -= std::floor(animation.idle_phase);
    animation.airborne = move_towards(animation.airborne, activity.on_ground ? 0.0f : 1.0f, dt / 0.15f);
    animation.rope += limit_length(activity.rope - animation.rope, dt / 0.2f);
    animation.attack_time = minimum(animation.attack_time + dt, Animation{}.attack_time);
    return animation;
}

LocalPose pose_of(const Moves& moves, const Animation& animation) {
    constexpr float leap_phase = 0.9f; // Of a sprint: one knee is up and the other leg trails.
    LocalPose pose = gait_pose(moves, animation);
    if (animation.airborne > 0.0f) {
        common::blend(pose, moves.sprint.at(leap_phase), animation.airborne);
    }
    if (is_attacking(moves, animation)) {
        add_cut(moves, animation, pose);
    }
    if (length(animation.rope) > 1e-3f && moves.body->human) {
        add_rope(*moves.body, animation, pose);
    }
    // Clips and blends both push a foot through the floor, and foot placement keeps what the animation does.
    pose[0].position.y += maximum(-lowest_sole(*moves.body, pose), 0.0f);
    return pose;
}

} // namespace tour
