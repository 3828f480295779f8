#include "feet/stroll.hpp"

#include <whipcord/core/clip_analysis.hpp>
#include <whipcord/core/rig_finder.hpp>

#include <algorithm>
#include <cmath>

namespace stroll {

using namespace whipcord;

common::Loaded<Gait> gait_of(const common::Character& character, const common::Clip& clip) {
    const SkeletonView skeleton = character.skeleton();
    const FoundRig found = find_rig(skeleton);
    if (found.error) {
        return {std::nullopt, character.name + ": " + found.message.c_str()};
    }
    const int samples = std::clamp(static_cast<int>(120.0f * clip.duration), 2, 1200);
    std::vector<JointTransform> poses;
    std::vector<JointTransform> pose = character.rest;
    for (int i = 0; i <= samples; ++i) {
        sample(character, clip, clip.duration * static_cast<float>(i) / static_cast<float>(samples), pose);
        poses.insert(poses.end(), pose.begin(), pose.end());
    }
    const ClipAnalysis analysis = analyse_clip(skeleton, found.joints, {poses, clip.duration});
    Gait gait{&character, &clip, found.joints, bind_feet(skeleton, found.joints, rest_skin(character).view())};
    if (const Error error = analysis.error ? analysis.error : gait.bound.error) {
        return {std::nullopt, character.name + ", " + clip.name + ": " + error.message().c_str()};
    }
    gait.direction = analysis.direction;
    gait.velocity = analysis.direction * analysis.speed;
    gait.root_velocity = analysis.in_place ? glm::vec3(0.0f) : analysis.root_velocity;
    const auto at = [&](int joint) { return joint_frame(skeleton, character.rest, joint).position; };
    for (const LegJoints& leg : gait.rig.legs) {
        const glm::vec3 hock = at(leg.hock != no_joint ? leg.hock : leg.knee);
        gait.leg += distance(at(leg.hip), at(leg.knee)) + distance(at(leg.knee), hock) + distance(hock, at(leg.ankle));
    }
    gait.leg /= static_cast<float>(gait.rig.legs.size());
    return {gait, {}};
}

void animate(const Gait& gait, float time, std::vector<JointTransform>& pose) {
    const float in_clip = std::fmod(time, gait.clip->duration);
    sample(*gait.character, *gait.clip, in_clip, pose);
    pose[0].position -= gait.root_velocity * in_clip;
}

Walker::Walker(const Gait& gait, const Route& route) : pose(gait.character->rest), gait_(&gait), route_(route) {
    const glm::vec3 up(0.0f, 1.0f, 0.0f);
    const glm::vec3 travel = rotate(rotation_about(up, route.heading), {0.0f, 0.0f, -1.0f});
    static_cast<void>(feet.configure(gait.bound.settings)); // A binding's own settings are valid.
    velocity_ = travel * (length(gait.velocity) * route.speed_ratio);
    character.root.position = route.start;
    character.root.rotation = rotation_about(up, signed_angle(gait.direction, travel, up) + route.off_heading);
    if (route.speed_ratio != 1.0f || route.off_heading != 0.0f || route.shortens_stride) {
        character.animation_velocity = rotate(character.root.rotation, gait.velocity);
    }
}

void Walker::move(const CollisionQuery& world, float dt) {
    time += dt;
    glm::vec3& position = character.root.position;
    position += velocity_ * (stride_scale_ * dt);
    const glm::vec3 reach(0.0f, route_.step_height + length(velocity_) * dt, 0.0f);
    if (const std::optional<Hit> hit = world.cast({position + reach, position - reach}, {})) {
        position.y = hit->point.y;
    }
    animate(*gait_, time, pose);
}

FeetOutput Walker::place_feet(const CollisionQuery& world, float dt) {
    const FeetOutput output = step_feet(feet, world, gait_->bound.binding, character, pose, dt);
    stride_scale_ = route_.shortens_stride ? output.stride_scale : 1.0f;
    return output;
}

} // namespace stroll
