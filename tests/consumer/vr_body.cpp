// Every public entry point of the VR body.
#include <whipcord/vr.hpp>
#include <whipcord/vr/learned_body.hpp>
#include <whipcord/world.hpp>

#include <vector>

namespace consumer_vr_body {

using namespace whipcord;

struct LineCounter final : DebugDraw {
    void line(const glm::vec3&, const glm::vec3&, Colour) override { ++lines; }
    void triangle(const glm::vec3&, const glm::vec3&, const glm::vec3&, Colour) override {}
    int lines = 0;
};

/// A bone of the host's rig follows a joint through its own rotation in the T-pose.
glm::quat bone_rotation(const Pose& joint, const glm::quat& bone_in_t_pose) {
    return compose(joint.rotation, bone_in_t_pose);
}

bool sets_up_unreal() {
    VrBodySettings settings = VrBodySettings::defaults({{0.0f, 0.0f, 1.0f}, Handedness::left, 100.0f});
    settings.offsets = VrOffsets::from_axes({1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 1.0f});
    VrBody body;
    const Error error = body.configure(settings);
    return !error && !body.calibrate(180.0f);
}

/// `poses` are a T-pose.
template <class Body> bool follows_trackers(const CollisionQuery& world, const VrPoses& poses) {
    Body body;
    VrBodyInput input{poses};
    input.support = VrSupport::air;
    input.trackers.hips = {{{0.0f, 0.95f, 0.2f}}, VrTracking::tracked};
    input.trackers.feet.left = {{{-0.1f, 0.1f, 0.0f}}, VrTracking::tracked};
    if (body.calibrate(1.75f) || body.calibrate(poses) || body.calibrate_trackers(input.poses, input.trackers)) {
        return false;
    }
    const VrBodyOutput out = body.step(world, input, 0.01f);
    const typename Body::State saved = body.state();
    body.notify_teleport();
    return !out.error && out.stance == VrStance::standing && *name_of(out.stance) == 's' && out.off_feet == 0.0f &&
           out.airborne == 1.0f && *name_of(input.support) == 'a' && !validate(body.settings(), saved) &&
           !body.restore(saved) && !body.shift_origin(glm::vec3(1.0f));
}

bool poses_an_avatar(const VrBody& body, const VrBodyOutput& out) {
    std::vector<int> parents;
    std::vector<JointTransform> rest;
    const auto add = [&](int parent, float x, float y) {
        parents.push_back(parent);
        rest.push_back({{x, y, 0.0f}});
        return static_cast<int>(parents.size()) - 1;
    };
    RigJoints rig;
    rig.pelvis = add(no_joint, 0.0f, 1.0f);
    rig.spine.push_back(add(rig.pelvis, 0.0f, 0.3f));
    rig.head = add(rig.spine[0], 0.0f, 0.3f);
    for (const float x : {1.0f, -1.0f}) {
        const int shoulder = add(rig.spine[0], 0.2f * x, 0.1f);
        const int elbow = add(shoulder, 0.3f * x, 0.0f);
        (x > 0.0f ? rig.left_arm : rig.right_arm) = {no_joint, shoulder, elbow, add(elbow, 0.25f * x, 0.0f)};
        const int hip = add(rig.pelvis, 0.1f * x, -0.1f);
        const int knee = add(hip, 0.0f, -0.4f);
        rig.legs.push_back(
            {hip, knee, add(knee, 0.0f, -0.4f), no_joint, no_joint, x > 0.0f ? BodySide::left : BodySide::right});
    }
    const SkeletonView skeleton{parents, rest};
    std::vector<JointTransform> local = rest;

    const BoundAvatar avatar = bind_avatar(skeleton, rig);
    const float scale = avatar.binding.scale_for(body.settings());
    const JointTransform root{out.floor.position, out.floor.rotation, glm::vec3(scale)};
    const VrAvatarOutput posed = avatar.binding.pose(skeleton, local, root, body.settings(), out);
    return !avatar.error && !posed.error && posed.reached.left &&
           distance(joint_frame(skeleton, local, rig.head, root).position, out.skeleton.head.position) < 1e-3f;
}

} // namespace consumer_vr_body

bool use_vr_body() {
    using namespace whipcord;
    World world;
    world.add(Shape::box({5.0f, 0.5f, 5.0f}), {{0.0f, -0.5f, 0.0f}});

    VrBody body;
    const VrBodySettings seated = VrBodySettings::seated();
    bool good = consumer_vr_body::sets_up_unreal() && !validate(seated) && *name_of(seated.posture) == 's';
    VrPoses poses;
    poses.head = VrDevice{{{0.0f, 1.64f, 0.0f}}, VrTracking::tracked};
    for (const VrSide side : vr_sides) {
        poses.hands[side].pose.position = {side == VrSide::left ? -0.8f : 0.8f, 1.4f, 0.1f};
    }
    good = good && !body.calibrate(poses) && std::fabs(body.settings().proportions.eye_height - 1.64f) < 1e-4f;

    const VrBodyOutput first = body.step(world, VrBodyInput{poses}, 0.01f);
    const VrSkeleton& skeleton = first.skeleton;
    const VrArm& arm = skeleton.arms[opposite(VrSide::left)];
    const VrLeg& leg = skeleton.legs.left;
    good = good && !first.error && first.casts <= max_vr_body_casts && first.crouch < 1e-3f && first.planted.left;
    good = good && arm.elbow.position.x > 0.3f && leg.knee.position.y < 0.6f;
    good = good && is_unit(consumer_vr_body::bone_rotation(arm.elbow, identity_rotation()));

    good = good && consumer_vr_body::poses_an_avatar(body, first);
    good = good && consumer_vr_body::follows_trackers<VrBody>(world, poses);
    good = good && consumer_vr_body::follows_trackers<VrLearnedBody>(world, poses);

    const VrBodyState saved = body.state();
    poses.hands.right.tracking = VrTracking::lost;
    const VrBodyOutput second = body.step(world, {poses}, 0.01f);
    good = good && second.events.size() == 1 && second.events[0].kind == VrBodyEventKind::hand_lost;
    good = good && second.events[0].key().action == 1 && *name_of(second.events[0].kind) == 'h';
    good = good && *name_of(second.events[0].side) == 'r' && *name_of(poses.hands.right.tracking) == 'l';
    good = good && !validate(saved) && !body.restore(saved) && !body.shift_origin({1.0f, 0.0f, 0.0f});
    body.notify_teleport();

    consumer_vr_body::LineCounter sink;
    draw(sink, second);
    return good && sink.lines > 0;
}
