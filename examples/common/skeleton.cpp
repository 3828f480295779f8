#include "common/skeleton.hpp"

namespace common {
namespace {

glm::vec3 skull_of(const HumanPose& pose) {
    return whipcord::to_world(pose[Joint::head], glm::vec3(0.0f, 0.085f, -0.015f));
}

} // namespace

void draw_skeleton(whipcord::DebugDraw& sink, const HumanPose& pose, Colour colour) {
    for (const Joint joint : all_joints()) {
        if (joint != Joint::pelvis) {
            sink.line(pose[parent_of(joint)].position, pose[joint].position, colour);
        }
    }
    sink.line(pose[Joint::head].position, skull_of(pose), colour);
    sink.line(skull_of(pose), eyes_of(pose).position, colour);
    for (const Side side : sides) {
        const Pose& foot = pose[ankle(side)];
        sink.line(foot.position, heel_of(foot), colour);
        sink.line(heel_of(foot), toe_of(foot), colour);
        sink.line(toe_of(foot), foot.position, colour);
        sink.line(pose[wrist(side)].position, grip_of(pose, side).position, colour);
    }
}

std::vector<MannequinPiece> mannequin_pieces(const HumanPose& pose, Colour colour) {
    const auto at = [&](Joint joint) { return pose[joint].position; };
    const Colour trunk = shaded(colour, 0.86f);
    const glm::vec3 hips = whipcord::mix(at(Joint::left_hip), at(Joint::right_hip), 0.5f);
    const glm::vec3 collar = whipcord::mix(at(Joint::left_shoulder), at(Joint::right_shoulder), 0.5f);
    const auto by_eye = [&](float x) { return whipcord::to_world(eyes_of(pose), glm::vec3(x, 0.01f, 0.0f)); };
    std::vector<MannequinPiece> pieces{{Joint::pelvis, {at(Joint::left_hip), at(Joint::right_hip), 0.072f}, trunk},
                                       {Joint::pelvis, {hips, at(Joint::spine), 0.088f}, trunk},
                                       {Joint::spine, {at(Joint::spine), at(Joint::chest), 0.098f}, trunk},
                                       {Joint::neck, {collar, at(Joint::head), 0.036f}, trunk},
                                       {Joint::head, {skull_of(pose), skull_of(pose), 0.098f}, colour},
                                       {Joint::head, {by_eye(-0.04f), by_eye(0.04f), 0.022f}, shaded(colour, 0.3f)}};
    for (const Side side : sides) {
        const Colour limb = side == Side::left ? shaded(colour, 0.68f) : colour;
        const Pose& foot = pose[ankle(side)];
        constexpr float sole = 0.03f;
        const glm::vec3 inside = whipcord::rotate(foot.rotation, {0.0f, sole, 0.0f});
        pieces.insert(
            pieces.end(),
            {{Joint::chest, {at(Joint::chest), whipcord::mix(collar, at(shoulder(side)), 0.75f), 0.066f}, trunk},
             {shoulder(side), {at(shoulder(side)), at(elbow(side)), 0.043f}, limb},
             {elbow(side), {at(elbow(side)), at(wrist(side)), 0.034f}, limb},
             {wrist(side), {at(wrist(side)), grip_of(pose, side).position, 0.034f}, limb},
             {hip(side), {at(hip(side)), at(knee(side)), 0.062f}, limb},
             {knee(side), {at(knee(side)), foot.position, 0.043f}, limb},
             {ankle(side), {foot.position, toe_of(foot) + inside, sole}, limb},
             {ankle(side), {toe_of(foot) + inside, heel_of(foot) + inside, sole}, limb}});
    }
    return pieces;
}

void draw_mannequin(Panel& panel, const HumanPose& pose, Colour colour) {
    for (const MannequinPiece& piece : mannequin_pieces(pose, colour)) {
        panel.capsule(piece.capsule, piece.colour);
    }
}

} // namespace common
