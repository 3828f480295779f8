// The tutorial's second program: a person stands with one foot on a step.
#include "person.hpp"

#include <whipcord/core/rig_finder.hpp>
#include <whipcord/ik.hpp>
#include <whipcord/world.hpp>

#include <cstdio>

namespace wc = whipcord;

int main() {
    wc::World world; // A box is given by half its size, and placed by its centre.
    world.add(wc::Shape::box({5.0f, 0.5f, 5.0f}), {{0.0f, -0.5f, 0.0f}}); // The floor.
    world.add(wc::Shape::box({0.5f, 0.1f, 1.0f}), {{0.5f, 0.1f, 0.0f}});  // A step of 0.2 m, under the left foot.

    const Person person;
    const wc::FoundRig rig = wc::find_rig(person.skeleton());
    if (rig.error) {
        std::puts(rig.message.c_str());
        return 1;
    }
    const wc::BoundFeet bound = wc::bind_feet(person.skeleton(), rig.joints);
    wc::Feet feet;
    if (const wc::Error error = bound.error ? bound.error : feet.configure(bound.settings)) {
        std::puts(error.message().c_str());
        return 1;
    }

    std::vector<wc::JointTransform> pose;
    for (int tick = 0; tick < 60; ++tick) {
        pose = person.rest; // Your engine samples its animation here.
        wc::FeetCharacter character;
        character.root.position = {0.0f, 0.0f, 0.0f}; // Where the model stands in the world.
        const wc::FeetOutput out = wc::step_feet(feet, world, bound.binding, character, pose, 1.0f / 60.0f);
        if (out.error) {
            std::puts(out.error.message().c_str());
            return 1;
        }
    }
    const float left = wc::joint_frame(person.skeleton(), pose, rig.joints.legs[0].ankle).position.y;
    const float right = wc::joint_frame(person.skeleton(), pose, rig.joints.legs[1].ankle).position.y;
    std::printf("the left ankle is %.2f m above the right\n", static_cast<double>(left - right));
}
