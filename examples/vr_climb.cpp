// Solid VR hands: take the top of a wall, pull up, let go and get onto it.
#include <whipcord/vr.hpp>
#include <whipcord/world.hpp>

#include <cstdio>

int main() {
    whipcord::World world; // Your engine's CollisionQuery goes here.
    world.add(whipcord::Shape::box({5.0f, 1.0f, 1.0f}), {{0.0f, 1.0f, -1.5f}});

    whipcord::VrHands hands;
    if (const whipcord::Error error = hands.configure(whipcord::VrHandsSettings::solid_hands())) {
        std::puts(error.message().c_str());
        return 1;
    }

    constexpr float dt = 1.0f / 90.0f;
    glm::vec3 position(0.0f); // Of the play space.
    for (int frame = 0; frame < 270; ++frame) {
        const float time = static_cast<float>(frame) * dt;
        whipcord::VrHandsInput input;
        input.poses.play_space.position = position;
        input.poses.head.pose.position = {0.0f, 1.65f, 0.0f};
        input.poses.hands.left.pose.position = {-0.2f, 1.0f, 0.0f};
        input.poses.hands.right.pose.position = {0.2f, 1.98f - 0.8f * whipcord::smooth_step(0.2f, 1.0f, time), -0.52f};
        input.hands.right.squeeze = time < 1.1f ? 1.0f : 0.0f;
        input.climb_layers = whipcord::all_layers;
        const whipcord::VrHandsOutput out = hands.step(world, input, dt);

        // Draw each hand at out.hands[side].attached, and darken the view by out.head.fade.
        glm::vec3 velocity(0.0f); // Your character controller's, with its gravity and its joystick.
        if (out.climb.phase != whipcord::VrClimbPhase::none) {
            velocity = out.climb.velocity;
        }
        position += velocity * dt;
    }
    std::printf("standing at a height of %.2f m\n", static_cast<double>(position.y));
}
