// The IK solvers with no skeleton: an arm reaches for a rail, a turret aims, and a tentacle curls to a point.
#include <whipcord/ik.hpp>

#include <cstdio>

namespace wc = whipcord;

int main() {
    wc::TwoBoneInput arm;
    arm.root = {0.2f, 1.45f, 0.0f};
    arm.middle = {0.2f, 1.15f, 0.03f};
    arm.end = {0.2f, 0.88f, 0.0f};
    arm.target = {0.45f, 1.1f, -0.25f};
    arm.pole = wc::Pole::direction({0.0f, 0.0f, 1.0f}); // The elbow points back.
    const wc::TwoBoneOutput limb = wc::solve_two_bone(arm);
    std::printf("the elbow is %.2f m high\n", static_cast<double>(limb.middle.y));

    wc::AimInput turret;
    turret.joints.push_back({{0.0f, 1.0f, 0.0f}});
    turret.origin = {0.3f, 1.2f, 0.8f}; // The muzzle.
    turret.direction = {0.0f, 0.0f, 1.0f};
    turret.target = {4.0f, 3.0f, 6.0f};
    const wc::AimOutput aimed = wc::solve_aim(turret);
    std::printf("the turret turns by %.2f rad\n", static_cast<double>(aimed.yaw));

    wc::IkChainBone bone;
    bone.offset = {0.0f, 0.25f, 0.0f};
    bone.limit = wc::JointLimit::cone(0.6f, 0.1f);
    wc::IkChainInput tentacle;
    for (int i = 0; i < 8; ++i) {
        tentacle.bones.push_back(bone);
    }
    tentacle.target = {1.0f, 0.8f, 0.3f};
    const wc::IkChainOutput curled = wc::solve_chain(tentacle);
    std::printf("the tentacle misses by %.4f m\n", static_cast<double>(curled.miss));
}
