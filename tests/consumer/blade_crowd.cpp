// Every public entry point of the blade's bindings, its crowd, its edges and the trail's shader.
#include <whipcord/blade.hpp>
#include <whipcord/world.hpp>

#include <array>

namespace consumer_blade_crowd {

using namespace whipcord;

constexpr float dt = 1.0f / 30.0f;
constexpr OwnerId enemy{5};

struct LineCounter final : DebugDraw {
    void line(const glm::vec3&, const glm::vec3&, Colour) override { ++lines; }
    void triangle(const glm::vec3&, const glm::vec3&, const glm::vec3&, Colour) override {}
    int lines = 0;
};

/// A pelvis with a right arm that points along -X.
const std::array<int, 4> parents{no_joint, 0, 1, 2};
const std::array<JointTransform, 4> rest{{{}, {{-0.2f, 0.0f, 0.0f}}, {{-0.3f, 0.0f, 0.0f}}, {{-0.3f, 0.0f, 0.0f}}}};

RigJoints rig() {
    RigJoints joints;
    joints.pelvis = 0;
    joints.right_arm = {no_joint, 1, 2, 3};
    return joints;
}

bool fill(Crowd& crowd, const ClipPlayback& playback) {
    const BoundHurtboxes guessed = bind_hurtboxes({parents, rest}, rig(), SkinView{});
    BoneHurtboxes chosen;
    chosen.push_back(BoneHurtbox{0, 0, 0.2f, hurt_zones::trunk});
    const BoundHurtboxes bound = bind_hurtboxes({parents, rest}, chosen);
    const PosedHurtboxes posed = bound.binding.pose(rest);
    bool good =
        !guessed.error && guessed.binding.hurtboxes().size() <= max_bone_hurtboxes && posed.capsules.size() == 1;

    CrowdSettings settings = CrowdSettings::defaults(Space{});
    settings.max_rewind_ticks = 4;
    good = good && !validate(settings) && !crowd.configure(settings) &&
           !crowd.add({BodyId::none, {}, enemy}, bound.binding);
    good = good && !crowd.play_clip(enemy, playback) && !crowd.notify_teleport(enemy) &&
           !crowd.shift_origin(glm::vec3(0.0f));
    good = good && !crowd.set_pose(enemy, rest, {{0.0f, 0.0f, 1.2f}});
    crowd.end_tick(100);
    crowd.end_tick();
    return good && crowd.tick() == 101 && crowd.settings().max_rewind_ticks == 4;
}

} // namespace consumer_blade_crowd

bool use_blade_crowd() {
    using namespace consumer_blade_crowd;
    std::array<JointTransform, 8> poses{rest[0], rest[1], rest[2], rest[3], rest[0], rest[1], rest[2], rest[3]};
    poses[4].rotation = rotation_about({0.0f, 1.0f, 0.0f}, 1.5f);
    const ClipPlayback playback{ClipView{poses, 1.0f}, 0.0f, 1.0f, {}, {}, ClipEnds::hold};
    Crowd crowd;
    bool good = fill(crowd, playback);

    const BoundWeapon weapon = bind_weapon({parents, rest}, rig(), BodySide::right);
    const WeaponPose held = bind_weapon({parents, rest}, weapon.binding.joint(), Pose{}).binding.pose(rest);
    const WeaponSwing swing(weapon.binding, playback, dt);
    BladeInput input = swing.input({1});
    input.wielder = BladeWielder{glm::vec3(0.0f), 2};
    Blade blade;
    const BladeSettings settings = BladeSettings::sword();
    good = good && !held.error && !swing.error() && !validate(settings, blade.state()) && !blade.configure(settings);

    const World world;
    const std::array<Hurtbox, 1> props{};
    const RewoundCrowd seen = crowd.rewind(CrowdTime{100, 0.25f}, CrowdTime{101});
    good = good && !seen.error() && !seen.capped() &&
           blade.sweep({world, props, crowd}, input, dt, swing).candidates().size() == 1;
    const BladeOutput out = blade.step({world, seen}, input, dt, swing);
    good = good && out.events.size() == 1 && out.events[0].strike != BladeStrike::blunt &&
           out.events[0].edge_angle >= 0.0f;

    LineCounter sink;
    draw(sink, crowd);
    draw(sink, seen);
    const TrailShade shade = shade_trail(TrailFragment{0.5f, 0.9f});
    good =
        good && sink.lines > 0 && shade.alpha > 0.0f && *trail_glsl != '\0' && !validate(TrailSettings{}, TrailState{});
    good = good && *name_of(BladeStrike::cut) == 'c' && *name_of(BladeEdges::two) == 't' &&
           *name_of(ClipEnds::loop) == 'l';
    return good && *name_of(BladeStepping::detect) == 'd' && !crowd.remove(enemy);
}
