// Feeds a VR body and solid hands from a real OpenXR runtime, and prints what they made of it.
#include "common/options.hpp"
#include "session.hpp"

#include <whipcord/vr/body.hpp>
#include <whipcord/vr/hands.hpp>
#include <whipcord/world.hpp>

#include <chrono>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <thread>

namespace openxr_example {

void insist(const whipcord::Error& error) {
    if (error) {
        throw std::runtime_error(error.message().c_str());
    }
}

/// A floor, a player, and a ball that appears in the right hand once that is tracked.
class Game {
public:
    Game() {
        insist(world_.add(whipcord::Shape::box({50.0f, 0.5f, 50.0f}), {{0.0f, -0.5f, 0.0f}}).error);
        insist(hands_.configure(whipcord::VrHandsSettings::solid_hands()));
    }

    void tick(const xr::Frame& frame, float dt) {
        if (frame.recentred) {
            body_.notify_teleport();
            hands_.notify_teleport();
        }
        offer_ball(frame.poses.hands.right);

        const whipcord::VrBodyOutput body = body_.step(world_, {frame.poses}, dt);
        whipcord::VrHandsInput input{frame.poses};
        input.pose_time = frame.time;
        input.hands = {{frame.squeeze.left}, {frame.squeeze.right}};
        const whipcord::VrHandsOutput hands = hands_.step(world_, input, dt);
        insist(body.error);
        insist(hands.error);

        move_ball(hands, dt);
        note(frame, body, hands);
    }

    void print() const {
        const auto line = [](const char* name, float value) {
            std::printf("%s: %.4f\n", name, static_cast<double>(value));
        };
        std::printf("ticks: %d\ntracked_ticks: %d\nheld_ticks: %d\n", ticks_, tracked_ticks_, held_ticks_);
        line("eye_height", eyes_.y);
        line("head_travel", head_travel_);
        line("pelvis_height", skeleton_.pelvis.position.y);
        line("ankle_height",
             whipcord::minimum(skeleton_.legs.left.ankle.position.y, skeleton_.legs.right.ankle.position.y));
        line("worst_head_to_headset", worst_head_gap_);
        line("worst_wrist_to_controller", worst_wrist_gap_);
        line("worst_ball_to_controller", worst_ball_gap_);
    }

private:
    void offer_ball(const whipcord::VrDevice& hand) {
        if (ball_id_ == whipcord::BodyId::none && hand.tracking == whipcord::VrTracking::tracked) {
            ball_.pose.position = ball_.centre_of_mass = hand.pose.position;
            ball_.inverse_mass = 1.0f / 0.4f;
            ball_id_ = world_.add(whipcord::Shape::sphere(0.04f), ball_.pose).body;
            insist(world_.set_state(ball_id_, ball_));
        }
    }

    /// Stands in for a physics engine. The ball floats unless it is held.
    void move_ball(const whipcord::VrHandsOutput& hands, float dt) {
        for (const whipcord::VrDrive& drive : hands.drives) {
            ball_.pose = drive.teleport ? to_world(*drive.teleport, ball_.pose) : ball_.pose;
            ball_.velocity = drive.velocity.linear - glm::vec3(0.0f, 9.81f * dt, 0.0f);
            ball_.pose.position = ball_.centre_of_mass = ball_.pose.position + ball_.velocity * dt;
            insist(world_.set_state(ball_id_, ball_));
        }
    }

    void note(const xr::Frame& frame, const whipcord::VrBodyOutput& body, const whipcord::VrHandsOutput& hands) {
        const auto keep_worst = [](float& worst, const glm::vec3& a, const glm::vec3& b) {
            worst = whipcord::maximum(worst, whipcord::distance(a, b));
        };
        const whipcord::VrPoses& poses = frame.poses;
        ++ticks_;
        for (const whipcord::VrDevice& device : {poses.head, poses.hands.left, poses.hands.right}) {
            if (device.tracking == whipcord::VrTracking::lost) {
                return;
            }
        }
        head_travel_ += tracked_ticks_++ > 0 ? whipcord::distance(eyes_, body.view.position) : 0.0f;
        skeleton_ = body.skeleton;
        eyes_ = body.view.position;
        keep_worst(worst_head_gap_, skeleton_.head.position, poses.head.pose.position);
        for (const whipcord::VrSide side : whipcord::vr_sides) {
            keep_worst(worst_wrist_gap_, skeleton_.arms[side].wrist.position, poses.hands[side].pose.position);
        }
        if (hands.hands.right.held.body != whipcord::BodyId::none) {
            ++held_ticks_;
            keep_worst(worst_ball_gap_, ball_.pose.position, poses.hands.right.pose.position);
        }
    }

    whipcord::World world_;
    whipcord::VrBody body_;
    whipcord::VrHands hands_;
    whipcord::BodyState ball_;
    whipcord::BodyId ball_id_ = whipcord::BodyId::none;
    whipcord::VrSkeleton skeleton_;
    glm::vec3 eyes_{0.0f};
    int ticks_ = 0;
    int tracked_ticks_ = 0;
    int held_ticks_ = 0;
    float head_travel_ = 0.0f;
    float worst_head_gap_ = 0.0f;
    float worst_wrist_gap_ = 0.0f;
    float worst_ball_gap_ = 0.0f;
};

void play(XrReferenceSpaceType reference, float seconds, bool squeeze) {
    xr::Session session(reference);
    std::printf("runtime: %s\n", session.runtime_name().c_str());
    Game game;
    xr::Frame frame = session.read();
    const double end = frame.time + static_cast<double>(seconds);
    while (frame.time < end && !frame.ended) {
        std::this_thread::sleep_for(std::chrono::milliseconds(11)); // A game that draws waits in xrWaitFrame.
        const double before = frame.time;
        frame = session.read();
        frame.squeeze.right = squeeze ? 1.0f : frame.squeeze.right;
        game.tick(frame, static_cast<float>(frame.time - before));
    }
    game.print();
}

} // namespace openxr_example

int main(int argc, char** argv) {
    float seconds = 3.0f;
    bool squeeze = false;
    std::string space = "stage";
    common::Options options("openxr", "Feeds a VR body and hands from the OpenXR runtime, without drawing.");
    options.number("--seconds", seconds, 0.1f, 3600.0f, "How long to play");
    options.flag("--squeeze", squeeze, "Keep the right hand closed, for controllers that have no buttons");
    options.choice("--space", space, {"stage", "local"}, "The reference space. local is wrong, and shows the error");
    if (const auto exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    try {
        openxr_example::play(space == "stage" ? XR_REFERENCE_SPACE_TYPE_STAGE : XR_REFERENCE_SPACE_TYPE_LOCAL, seconds,
                             squeeze);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "openxr: %s\n", error.what());
        return 1;
    }
    return 0;
}
