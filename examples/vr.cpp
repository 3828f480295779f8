// A VR body: calibrate from the player's height, then turn three poses into a skeleton every frame.
#include <whipcord/vr.hpp>
#include <whipcord/world.hpp>

#include <cstdio>

/// Stands in for xrLocateSpace: the player walks two metres across the room, then crouches.
static whipcord::VrPoses locate_devices(float time) {
    const glm::vec3 eyes(0.0f, whipcord::mix(1.66f, 1.1f, whipcord::smooth_step(3.0f, 4.0f, time)),
                         -2.0f * whipcord::smooth_step(0.0f, 3.0f, time));
    const glm::quat held_ahead = whipcord::rotation_about({1.0f, 0.0f, 0.0f}, 1.2f);
    whipcord::VrPoses poses;
    poses.head.pose = {eyes};
    poses.hands.left.pose = {eyes + glm::vec3(-0.2f, -0.5f, -0.25f), held_ahead};
    poses.hands.right.pose = {eyes + glm::vec3(0.2f, -0.5f, -0.25f), held_ahead};
    return poses;
}

int main() {
    whipcord::World world; // Your engine's CollisionQuery goes here.
    world.add(whipcord::Shape::box({10.0f, 0.5f, 10.0f}), {{0.0f, -0.5f, 0.0f}});

    whipcord::VrBody body;
    if (const whipcord::Error error = body.calibrate(1.8f)) {
        std::puts(error.message().c_str());
        return 1;
    }

    constexpr float dt = 1.0f / 90.0f;
    const whipcord::Pose play_space{{3.0f, 0.0f, 1.0f}}; // Move this for a joystick, a snap turn or a vehicle.
    int footsteps = 0;
    whipcord::VrBodyOutput out;
    for (int frame = 0; frame < 540; ++frame) {
        whipcord::VrBodyInput input;
        input.poses = locate_devices(static_cast<float>(frame) * dt);
        input.poses.play_space = play_space;
        out = body.step(world, input, dt);
        if (out.error) {
            std::puts(out.error.message().c_str());
            return 1;
        }
        // whipcord::Pose the avatar here, with a VrAvatarBinding or from out.skeleton.
        for (const whipcord::VrBodyEvent& event : out.events) {
            footsteps += event.kind == whipcord::VrBodyEventKind::footstep ? 1 : 0;
        }
    }

    std::printf("%d footsteps, then a crouch of %.2f\n", footsteps, static_cast<double>(out.crouch));
    return 0;
}
