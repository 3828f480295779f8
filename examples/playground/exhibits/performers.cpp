// The two VR scenes. A figure performs, and the VR body is told only of its head and hands.
#include "common/headset.hpp"
#include "playground/bodies.hpp"
#include "playground/exhibits/throwing.hpp"
#include "playground/scenery.hpp"
#include "playground/scenes.hpp"

#include <whipcord/vr/avatar.hpp>

#include <stdexcept>

namespace playground {
namespace performers {

using namespace whipcord;
using common::HumanPose;

struct State {
    float time = 0.0f;
    HumanPose truth{};
    HumanPose estimate{};
    VrBodyState body{};
    VrBodyOutput output{};
    tour::LocalPose avatar{}; ///< Empty unless the user has brought a humanoid.
    JointTransform root{};
    Toss toss{};
};

/// The performer faces -X, and its path is centred on the floor.
Pose play_space_for(const common::Motion& performer) {
    const glm::quat facing = rotation_about(upwards, 0.5f * pi);
    const glm::vec3 end = common::root_of(performer.at(performer.duration)).position;
    return {vr_floor - rotate(facing, 0.5f * end), facing};
}

void add_devices(Mesh& mesh, const HumanPose& truth) {
    constexpr Paint plastic{0xf0f2f5};
    constexpr Paint light{0x30d8ff, Surface::lamp};
    const Pose eyes = eyes_of(truth);
    mesh.box(eyes, {0.092f, 0.045f, 0.055f}, plastic);
    mesh.box(to_world(eyes, Pose{{0.0f, 0.0f, -0.055f}}), {0.075f, 0.012f, 0.004f}, light);
    for (const common::Side side : common::sides) {
        const Pose grip = grip_of(truth, side);
        const glm::vec3 top = to_world(grip, glm::vec3(0.0f, 0.0f, -0.1f));
        mesh.limb({to_world(grip, glm::vec3(0.0f, 0.0f, 0.06f)), 0.018f}, {top, 0.024f}, plastic);
        mesh.ball({top, 0.036f}, light);
    }
}

class Performer final : public Exhibit {
public:
    /// With `throwing` it throws a ball, and without it performs the venue's motion.
    Performer(const Venue& venue, std::unique_ptr<Throwing> throwing)
        : Exhibit(venue), throwing_(std::move(throwing)), motion_(throwing_ ? throwing_->motion() : venue.performer),
          space_(throwing_ ? throwing_->play_space() : play_space_for(motion_)) {
        VrBodySettings settings;
        settings.proportions = common::proportions_of(motion_.rest);
        if (const Error error = body_.configure(settings)) {
            throw std::invalid_argument(motion_.name + ": " + error.message().c_str());
        }
        if (const tour::Body& character = *game().moves().body; character.human && !is_built_in(character)) {
            const BoundAvatar bound = bind_avatar(character.skeleton, character.rig);
            note(bound.error);
            avatar_ = bound.error ? std::nullopt : std::optional(bound.binding);
        }
    }

    glm::vec3 reset() override {
        state_ = {};
        state_.toss = throwing_ ? throwing_->reset() : Toss{};
        body_.notify_teleport();
        perform(1e-3f);
        return game().course().start_of(tour::Stage::swing);
    }

    tour::Outside before_tick(const tour::Command& /*command*/, float dt) override {
        state_.time += dt;
        if (state_.time > motion_.duration) {
            reset();
        } else {
            perform(dt);
        }
        return {};
    }

    void after_tick(float /*dt*/) override {
        if (throwing_) {
            throwing_->watch(state_.toss);
        }
    }

    [[nodiscard]] std::any save() const override { return state_; }

    void restore(const std::any& saved) override {
        state_ = std::any_cast<const State&>(saved);
        note(body_.restore(state_.body));
        note(throwing_ ? throwing_->restore(state_.toss) : Error{});
    }

    void draw(Frame& frame, const std::any& saved, float fraction) const override {
        const auto& earlier = std::any_cast<const State&>(saved);
        const State& before = earlier.time <= state_.time ? earlier : state_;
        if (!state_.avatar.empty() && !before.avatar.empty()) {
            tour::LocalPose joints = before.avatar;
            common::blend(joints, state_.avatar, fraction);
            const JointTransform root{mix(before.root.position, state_.root.position, fraction),
                                      mix(before.root.rotation, state_.root.rotation, fraction), state_.root.scale};
            add_character(frame.solids, *game().moves().body, joints, root, adventurer);
        } else {
            add_figure(frame.solids, common::mix(before.estimate, state_.estimate, fraction), adventurer);
        }
        const HumanPose truth = common::mix(before.truth, state_.truth, fraction);
        add_devices(frame.solids, truth);
        if (throwing_) {
            const tour::Solid& post = throwing_->post();
            const glm::vec3 ball = mix(before.toss.ball.pose.position, state_.toss.ball.pose.position, fraction);
            frame.solids.shape(post.shape, post.pose, paint_of(post.material));
            frame.solids.ball({ball, Throwing::ball_radius}, paint_of(tour::Material::ring));
        } else {
            add_figure(frame.solids, common::to_world(Pose{{0.0f, 0.0f, 1.3f}}, truth), statue);
        }
    }

    void draw_debug(DebugDraw& sink) const override {
        whipcord::draw(sink, state_.output);
        if (throwing_) {
            whipcord::draw(sink, throwing_->hands, state_.toss.output);
        }
    }

    [[nodiscard]] std::vector<Tab> tabs() override {
        if (throwing_) {
            VrHandsSettings feeble;
            feeble.drive.max_force = 12.0f;
            VrHands& hands = throwing_->hands;
            return {make_tab("Hands", "VrHandsSettings", hands.settings(), hands,
                             {{"firm", VrHandsSettings{}}, {"feeble", feeble}})};
        }
        VrBodySettings seated = VrBodySettings::seated();
        seated.proportions = body_.settings().proportions;
        return {make_tab("VR", "VrBodySettings", body_.settings(), body_,
                         {{"standing", body_.settings()}, {"seated", seated}})};
    }

    [[nodiscard]] std::vector<Reading> readings() const override {
        if (throwing_) {
            const Toss& toss = state_.toss;
            return {{"hand_speed", length(toss.output.hands.right.velocity.linear), "Hand", "m/s"},
                    {"ball_speed", length(toss.ball.velocity), "Ball", "m/s"},
                    {"ball_held", toss.held() ? 1.0f : 0.0f},
                    {"ball_x", toss.ball.pose.position.x},
                    {"ball_y", toss.ball.pose.position.y}};
        }
        float sum = 0.0f;
        for (const common::Joint joint : common::all_joints()) {
            sum += distance(state_.truth[joint].position, state_.estimate[joint].position);
        }
        return {{"vr_time", state_.time}, {"vr_error", 100.0f * sum / common::joint_count, "Mean joint error", "cm"}};
    }

    [[nodiscard]] std::optional<glm::vec3> subject() const override {
        const glm::vec3& pelvis = state_.truth[common::Joint::pelvis].position;
        return glm::vec3(pelvis.x, vr_floor.y + 0.8f, pelvis.z);
    }

private:
    void perform(float dt) {
        if (throwing_) {
            throwing_->drive(state_.toss, state_.time, dt);
            note(state_.toss.output.error);
        }
        const HumanPose pose = motion_.at(state_.time);
        const VrBodyOutput output = body_.step(world(), {common::tracked_poses(pose, space_)}, dt);
        note(output.error);
        if (output.error) {
            return;
        }
        state_.truth = common::to_world(space_, pose);
        state_.estimate = common::human_pose_of(output.skeleton);
        state_.body = body_.state();
        state_.output = output;
        if (avatar_) {
            const tour::Body& character = *game().moves().body;
            state_.avatar = character.model.rest;
            state_.root = {output.floor.position, output.floor.rotation,
                           glm::vec3(avatar_->scale_for(body_.settings()))};
            note(avatar_->pose(character.skeleton, state_.avatar, state_.root, body_.settings(), output).error);
        }
    }

    std::unique_ptr<Throwing> throwing_;
    const common::Motion& motion_;
    Pose space_;
    VrBody body_;
    std::optional<VrAvatarBinding> avatar_;
    State state_;
};

} // namespace performers

std::unique_ptr<Exhibit> make_vr_body(const Venue& venue) {
    return std::make_unique<performers::Performer>(venue, nullptr);
}

std::unique_ptr<Exhibit> make_vr_hands(const Venue& venue) {
    return std::make_unique<performers::Performer>(venue, std::make_unique<Throwing>(venue.engine));
}

} // namespace playground
