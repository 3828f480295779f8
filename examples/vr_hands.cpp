// VR hands: pick up a ball, swing it forward and throw it.
#include <whipcord/vr.hpp>
#include <whipcord/world.hpp>

#include <cstdio>

int main() {
    whipcord::World world; // Your engine's CollisionQuery goes here, and `ball` stands in for its rigid body.
    whipcord::BodyState ball;
    ball.pose.position = ball.centre_of_mass = {0.2f, 1.2f, -0.2f};
    ball.inverse_mass = 1.0f / 0.4f;
    const whipcord::BodyId ball_id = world.add(whipcord::Shape::sphere(0.04f), ball.pose).body;

    constexpr float dt = 1.0f / 90.0f;
    whipcord::VrHands hands;
    for (int frame = 0; frame < 90; ++frame) {
        const float swing = whipcord::clamped(static_cast<float>(frame) * dt - 0.3f, 0.0f, 0.3f);
        if (const whipcord::Error error = world.set_state(ball_id, ball)) {
            std::puts(error.message().c_str());
            return 1;
        }

        whipcord::VrHandsInput input;
        input.poses.head.pose.position = {0.0f, 1.65f, 0.0f};
        input.poses.hands.left.pose.position = {-0.2f, 1.0f, 0.0f};
        input.poses.hands.right.pose.position = {0.2f, 1.2f, -0.2f - 10.0f * swing * swing};
        input.hands.right.squeeze = swing < 0.25f ? 1.0f : 0.0f;
        const whipcord::VrHandsOutput out = hands.step(world, input, dt);

        for (const whipcord::VrDrive& drive : out.drives) {
            if (drive.teleport) {
                ball.pose = to_world(*drive.teleport, ball.pose);
            }
            ball.velocity = drive.velocity.linear;
            ball.angular_velocity = drive.velocity.angular;
        }
        for (const whipcord::VrHandsEvent& event : out.events) {
            std::puts(name_of(event.kind)); // On collisions_off and collisions_on, change what the ball collides with.
        }

        ball.velocity.y -= 9.81f * dt; // The engine's physics step.
        ball.pose.position = ball.centre_of_mass = ball.pose.position + ball.velocity * dt;
    }
    std::printf("thrown at %.1f m/s\n", static_cast<double>(-ball.velocity.z));
}
