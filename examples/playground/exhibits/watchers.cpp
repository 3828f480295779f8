// Three things that follow the player: a statue that looks, a turret that aims and a tentacle that reaches.
#include "playground/bodies.hpp"
#include "playground/scenery.hpp"
#include "playground/scenes.hpp"

#include <whipcord/ik.hpp>

#include <array>
#include <numeric>

namespace playground {
namespace watchers {

using namespace whipcord;

constexpr int tentacle_joints = 13;
constexpr float tentacle_bone = 0.3f;
constexpr float relaxing_rate = 4.0f; ///< 1/s. The tentacle starts each solve this much nearer to its rest pose.
constexpr float arms_length = 0.45f;  ///< The tentacle stops this far from the player.
const glm::vec3 facing(-1.0f, 0.0f, 0.0f);

/// Joints in a row, each above the one before it.
struct Column {
    std::vector<int> parents;
    std::vector<int> joints;
    tour::LocalPose rest;

    Column(int count, const glm::vec3& foot, const JointTransform& link)
        : parents(static_cast<std::size_t>(count)), joints(parents.size()), rest(parents.size(), link) {
        std::iota(parents.begin(), parents.end(), no_joint);
        std::iota(joints.begin(), joints.end(), 0);
        rest[0] = {foot};
    }

    [[nodiscard]] SkeletonView skeleton() const { return {parents, rest}; }
};

/// A chain has no state, so its settings need a home.
struct ChainTuning {
    IkChainSettings settings;

    Error configure(const IkChainSettings& next) {
        const Error error = validate(next);
        settings = error ? settings : next;
        return error;
    }
};

struct State {
    tour::LocalPose statue;
    tour::LocalPose turret;
    tour::LocalPose tentacle;
    Aim::State gaze{};
    Aim::State gun{};
};

class Watchers final : public Exhibit {
public:
    explicit Watchers(const Venue& venue)
        : Exhibit(venue), plinth_{aim_floor + glm::vec3(1.0f, 0.3f, 0.0f), rotation_about(upwards, 0.5f * pi)},
          turret_(2, aim_floor + glm::vec3(3.0f, 0.0f, 2.2f), {upwards * 1.2f}),
          tentacle_(tentacle_joints, aim_floor + glm::vec3(0.0f, 0.0f, -2.6f),
                    {upwards * tentacle_bone, rotation_about({0.0f, 0.0f, 1.0f}, 0.1f)}),
          look_(bind_look_at(body().skeleton, body().rig)),
          barrel_(bind_aim(turret_.skeleton(), {&turret_.joints[1], 1},
                           {turret_.rest[0].position + turret_.rest[1].position, facing, facing})),
          chain_(bind_chain(tentacle_.skeleton(), tentacle_.joints, JointLimit::cone(0.6f, 0.2f))) {
        tour::add_solid(engine(), {Shape::box({0.6f, 0.15f, 0.6f}), {plinth_.position - upwards * 0.15f}});
        AimSettings spinning;
        spinning.max_yaw = pi;
        spinning.rear_angle = 0.0f;
        note(gun_.configure(spinning));
        tuning_.settings.max_restarts = 0;
    }

    glm::vec3 reset() override {
        restore(State{tour::pose_of(game().moves(), {}), turret_.rest, tentacle_.rest});
        return aim_floor + glm::vec3(-2.5f, 0.0f, -1.0f);
    }

    tour::Outside before_tick(const tour::Command& /*command*/, float /*dt*/) override { return {}; }

    void after_tick(float dt) override {
        const tour::Character& player = game().character();
        state_.statue = tour::pose_of(game().moves(), {});
        if (!look_.error) { // A creature may have no head.
            looked_ = pose_aim(look_, body().skeleton, state_.statue, {player.position + upwards * 0.55f}, gaze_, dt,
                               plinth_);
            note(looked_.error);
        }
        state_.turret = turret_.rest;
        aimed_ = pose_aim(barrel_, turret_.skeleton(), state_.turret, {player.position}, gun_, dt);
        note(aimed_.error);

        const glm::vec3 target = player.position + normalise(tentacle_.rest[0].position - player.soles()) * arms_length;
        const glm::vec3 tip = joint_frame(tentacle_.skeleton(), state_.tentacle, tentacle_joints - 1).position;
        const float ease = saturate(relaxing_rate * dt);
        common::blend(state_.tentacle, tentacle_.rest, ease);
        note(pose_chain(chain_, tentacle_.skeleton(), state_.tentacle, mix(tip, target, ease), tuning_.settings).error);
        gap_ = distance(tip, target);
        state_.gaze = gaze_.state();
        state_.gun = gun_.state();
    }

    [[nodiscard]] std::any save() const override { return state_; }

    void restore(const std::any& saved) override {
        state_ = std::any_cast<const State&>(saved);
        note(gaze_.restore(state_.gaze));
        note(gun_.restore(state_.gun));
    }

    void draw(Frame& frame, const std::any& saved, float fraction) const override {
        State shown = std::any_cast<const State&>(saved);
        common::blend(shown.statue, state_.statue, fraction);
        common::blend(shown.turret, state_.turret, fraction);
        common::blend(shown.tentacle, state_.tentacle, fraction);
        Mesh& mesh = frame.solids;
        mesh.box({plinth_.position - upwards * 0.15f}, {0.6f, 0.15f, 0.6f}, paint_of(tour::Material::masonry));
        add_character(mesh, body(), shown.statue, plinth_, statue);

        const Pose gun = joint_frame(turret_.skeleton(), shown.turret, 1).pose();
        mesh.cone({turret_.rest[0].position, 0.4f}, gun.position, steel);
        mesh.ball({gun.position, 0.22f}, brass);
        mesh.limb({gun.position, 0.07f}, {to_world(gun, facing * 0.8f), 0.05f}, steel);
        mesh.limb({gun.position, 0.006f}, {to_world(gun, facing * 9.0f), 0.006f}, {0xff3020, Surface::lamp}, 4);

        const auto knuckle = [&](int joint) {
            return Ball{joint_frame(tentacle_.skeleton(), shown.tentacle, joint).position,
                        mix(0.24f, 0.03f, static_cast<float>(joint) / (tentacle_joints - 1))};
        };
        for (int joint = 1; joint < tentacle_joints; ++joint) {
            mesh.limb(knuckle(joint - 1), knuckle(joint), {0x8a4fb0});
        }
    }

    void draw_debug(DebugDraw& sink) const override {
        sink.line(looked_.origin, looked_.origin + looked_.direction * 5.0f, {90, 255, 160});
    }

    [[nodiscard]] std::vector<Tab> tabs() override {
        return {make_tab("Look", "AimSettings", gaze_.settings(), gaze_, {{"start", gaze_.settings()}}),
                make_tab("Turret", "AimSettings", gun_.settings(), gun_, {{"start", gun_.settings()}}),
                make_tab("Chain", "IkChainSettings", tuning_.settings, tuning_, {{"start", tuning_.settings}})};
    }

    [[nodiscard]] std::vector<Reading> readings() const override {
        constexpr float degrees = 180.0f / pi;
        return {{"look_yaw", looked_.yaw * degrees},
                {"look_miss", looked_.miss * degrees, "The gaze misses by", "degrees"},
                {"aim_miss", aimed_.miss * degrees, "The turret misses by", "degrees"},
                {"reach_gap", gap_, "The tentacle is short by", "m"}};
    }

private:
    [[nodiscard]] const tour::Body& body() const { return *game().moves().body; }

    JointTransform plinth_;
    Column turret_;
    Column tentacle_;
    AimBinding look_;
    AimBinding barrel_;
    IkChainBinding chain_;
    Aim gaze_;
    Aim gun_;
    ChainTuning tuning_;
    State state_;
    AimOutput looked_;
    AimOutput aimed_;
    float gap_ = 0.0f;
};

} // namespace watchers

std::unique_ptr<Exhibit> make_watchers(const Venue& venue) { return std::make_unique<watchers::Watchers>(venue); }

} // namespace playground
