// The tutorial's third program: a person swings a sword through another.
#include "person.hpp"

#include <whipcord/blade.hpp>
#include <whipcord/core/rig_finder.hpp>

#include <cstdio>

namespace wc = whipcord;

int main() {
    const Person person;
    const wc::FoundRig found = wc::find_rig(person.skeleton(), {wc::RigNeeds::humanoid});
    if (found.error) {
        std::puts(found.message.c_str());
        return 1;
    }
    const wc::RigJoints& rig = found.joints;
    const wc::WeaponBinding sword = wc::bind_weapon(person.skeleton(), rig).binding;

    const wc::OwnerId enemy{7};
    wc::Collider collider; // A hit on the enemy reports this owner.
    collider.owner = enemy;
    wc::Crowd crowd;
    if (const wc::Error error = crowd.add(collider, wc::bind_hurtboxes(person.skeleton(), rig).binding)) {
        std::puts(error.message().c_str());
        return 1;
    }

    wc::Blade blade;
    for (int tick = 0; tick < 6; ++tick) {
        // Your engine samples its animations here. The attacker's right arm swings forward, and the enemy stands still.
        std::vector<wc::JointTransform> pose = person.rest;
        const float angle = -1.0f + 0.5f * static_cast<float>(tick);
        wc::turn_joint(person.skeleton(), pose, rig.right_arm.shoulder, wc::rotation_about({0, 1, 0}, angle));
        const wc::Error refused = crowd.set_pose(enemy, person.rest, {{0.0f, 0.0f, 1.0f}}); // 1 m in front.
        crowd.end_tick();

        wc::BladeInput input;
        input.pose = sword.pose(pose).pose;
        input.attack.id = 1; // One attack hits each owner once. With 0 the blade hits nothing.
        const wc::BladeOutput out = blade.step(crowd, input, 1.0f / 30.0f);
        if (refused || out.error) {
            std::puts((refused ? refused : out.error).message().c_str());
            return 1;
        }
        for (const wc::BladeEvent& event : out.events) {
            std::printf("%s on owner %d\n", name_of(event.kind), static_cast<int>(event.collider.owner));
        }
    }
}
