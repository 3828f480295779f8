// Every public entry point of the skeleton, the rig finder, clip analysis, aim, chains and their bindings.
#include <whipcord/core/clip_analysis.hpp>
#include <whipcord/core/rig_finder.hpp>
#include <whipcord/ik.hpp>

#include <array>
#include <vector>

namespace consumer_skeleton {

using namespace whipcord;

struct LineCounter final : DebugDraw {
    void line(const glm::vec3&, const glm::vec3&, Colour) override { ++lines; }
    void triangle(const glm::vec3&, const glm::vec3&, const glm::vec3&, Colour) override {}
    int lines = 0;
};

bool use_joints(const SkeletonView& skeleton) {
    std::vector<JointTransform> pose(skeleton.rest.begin(), skeleton.rest.end());
    const int head = find_joint(skeleton, "head");
    bool good = !validate(skeleton) && !validate(skeleton, SkinView{}) && !validate_joint(skeleton, pose, head);
    good = good && descends_from(skeleton, head, 0) && common_ancestor(skeleton, head, 3) == 0;
    const glm::vec3 place(0.0f, 2.0f, 0.0f);
    set_joint_position(skeleton, pose, head, place);
    turn_joint(skeleton, pose, head, rotation_about({0.0f, 1.0f, 0.0f}, 1.0f));
    swing_joint(skeleton, pose, head, {1.0f, 2.0f, 0.0f}, {0.0f, 2.0f, 1.0f});
    set_joint_rotation(skeleton, pose, head, identity_rotation());
    const JointFrame frame = joint_frame(skeleton, pose, head);
    return good && distance(frame_to_world(frame, frame_to_local(frame, place)), frame.pose().position) < 1e-5f;
}

bool use_rig(const SkeletonView& skeleton, const RigJoints& rig) {
    std::vector<JointTransform> poses;
    for (int frame = 0; frame < 3; ++frame) {
        poses.insert(poses.end(), skeleton.rest.begin(), skeleton.rest.end());
    }
    const ClipAnalysis clip = analyse_clip(skeleton, rig, {poses, 1.0f});
    const bool stands = !clip.error && clip.in_place && in_stance(clip, 0, 0.5f);
    return stands && !validate(skeleton, rig) && *name_of(rig.legs[0].side) == 'l';
}

bool use_bindings(const SkeletonView& skeleton, const RigJoints& rig) {
    std::vector<JointTransform> pose(skeleton.rest.begin(), skeleton.rest.end());
    const glm::vec3 target(0.1f, 0.4f, 0.2f);
    bool good = pose_limb(bind_leg(skeleton, rig, 0), skeleton, pose, {target}).reached;
    good = good && bind_arm(skeleton, rig, BodySide::left).error && !bind_limb(skeleton, 3, 4, 5).error;
    const std::array leg{6, 7, 8};
    good = good && pose_chain(bind_chain(skeleton, leg, JointLimit::cone(2.0f, 0.1f)), skeleton, pose, target).reached;
    good = good && !bind_aim(skeleton, leg, AimRay{}).error;
    const AimBinding head = bind_look_at(skeleton, rig);
    Aim aim;
    good = good && !pose_aim(head, skeleton, pose, {target}, aim, 0.1f).error;
    return good && pose_aim(head, skeleton, pose, {{1.0f, 1.0f, 3.0f}}).miss < 1e-3f;
}

bool use_solvers() {
    AimInput input;
    input.joints.push_back({});
    input.target = {1.0f, 0.0f, 1.0f};
    Aim aim;
    bool good = !aim.configure(AimSettings::defaults(Space{})) && !aim.step(input, 0.1f).error;
    good = good && !validate(aim.settings()) && !validate(aim.settings(), aim.state()) && !aim.restore(aim.state());
    aim.reset();
    IkChainInput chain;
    chain.bones.push_back({{0.0f, 1.0f, 0.0f}});
    chain.bones[0].limit = JointLimit::hinge({1.0f, 0.0f, 0.0f}, 0.0f, 2.0f);
    chain.target = {0.0f, 0.0f, 1.0f};
    const IkChainOutput bent = solve_chain(chain);
    LineCounter sink;
    draw(sink, input, solve_aim(input));
    draw(sink, chain, bent);
    return good && bent.reached && !validate(IkChainSettings{}) && sink.lines > 0;
}

} // namespace consumer_skeleton

bool use_skeleton() {
    using namespace consumer_skeleton;
    const std::array parents{no_joint, 0, 1, 0, 3, 4, 0, 6, 7};
    const std::array names{"hips", "chest", "head", "thigh_l", "shin_l", "foot_l", "thigh_r", "shin_r", "foot_r"};
    const JointTransform up{{0.0f, 0.3f, 0.0f}};
    const JointTransform down{{0.0f, -0.45f, 0.0f}};
    const std::array<JointTransform, 9> rest{
        {{{0.0f, 1.0f, 0.0f}}, up, up, {{0.1f, 0.0f, 0.0f}}, down, down, {{-0.1f, 0.0f, 0.0f}}, down, down}};
    const SkeletonView skeleton{parents, rest, names};
    const std::array choices{JointChoice{"head", "head"}};
    const FoundRig rig = find_rig(skeleton, {RigNeeds::legs, choices});
    return !rig.error && use_joints(skeleton) && use_rig(skeleton, rig.joints) && use_bindings(skeleton, rig.joints) &&
           use_solvers();
}
