// Puts the feet of a skeleton on a slope.
#include <whipcord/core/rig_finder.hpp>
#include <whipcord/ik.hpp>
#include <whipcord/world.hpp>

#include <cstdio>
#include <vector>

namespace wc = whipcord;

// These stand in for the skeleton that the game has loaded.
const std::vector<const char*> names{"Hips", "Spine", "Thigh.L", "Shin.L", "Foot.L", "Thigh.R", "Shin.R", "Foot.R"};
const std::vector<int> parents{wc::no_joint, 0, 0, 2, 3, 0, 5, 6};
const std::vector<wc::JointTransform> rest{{{0.0f, 0.95f, 0.0f}},  {{0.0f, 0.3f, 0.0f}},     {{0.1f, -0.05f, 0.0f}},
                                           {{0.0f, -0.4f, 0.05f}}, {{0.0f, -0.42f, -0.05f}}, {{-0.1f, -0.05f, 0.0f}},
                                           {{0.0f, -0.4f, 0.05f}}, {{0.0f, -0.42f, -0.05f}}};

int main() {
    wc::World world; // Stands in for the game's physics engine.
    const glm::quat slope = wc::rotation_about({0.0f, 0.0f, 1.0f}, 0.3f);
    static_cast<void>(world.add(wc::Shape::box({5.0f, 0.01f, 5.0f}), {{}, slope}));
    const wc::SkinView skin; // The game's skinned vertices, if it has them.
    const wc::OwnerId player{1000};
    const glm::vec3 capsule_bottom(0.0f);
    const glm::quat facing = wc::identity_rotation();
    const float dt = 1.0f / 60.0f;

    // Once for each model:
    const wc::SkeletonView skeleton{parents, rest, names};
    const wc::BoundFeet bound = wc::bind_feet(skeleton, wc::find_rig(skeleton).joints, skin);
    // Once for each character:
    wc::Feet feet;
    if (const wc::Error error = bound.error ? bound.error : feet.configure(bound.settings)) {
        std::puts(error.message().c_str());
    }

    wc::FeetOutput out;
    for (int tick = 0; tick < 60; ++tick) {
        std::vector<wc::JointTransform> pose = rest; // The game samples its animation here.

        // Each tick, after the character has moved and been animated:
        wc::FeetCharacter character{{capsule_bottom, facing}};
        character.filter.ignored_owner = player;
        out = wc::step_feet(feet, world, bound.binding, character, pose, dt);
    }
    for (const wc::LegOutput& leg : out.legs) {
        std::printf("a foot is %s, %.3f m above the capsule's bottom\n", name_of(leg.phase),
                    static_cast<double>(leg.point.y));
    }

    wc::FootPlacementInput foot; // Or one foot alone, with no state.
    foot.ankle.position = {1.0f, 0.06f, 0.0f};
    foot.filter.ignored_owner = player;
    const wc::FootPlacementOutput placed = wc::place_foot(world, foot);
    std::printf("a lone ankle goes to a height of %.3f m\n", static_cast<double>(placed.ankle.position.y));
}
