#include "character.hpp"

#include "common/canvas.hpp"
#include "common/headset.hpp"

#include <whipcord/core/rig_finder.hpp>
#include <whipcord/vr/avatar.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace vr_body {
namespace {

constexpr int columns = 4;
constexpr int panel_width = 300;
constexpr int panel_height = 340;

/// A pose that the player reaches in a second, and holds until `until`.
struct Held {
    float until;
    glm::vec3 head;
    float nod;      ///< Radians up.
    glm::vec3 hand; ///< The right one, from the head.
    glm::vec3 joystick;
};

/// A game knows where its avatar's eyes are. Here they are guessed from the head's vertices, for a head so large that
/// they are far from its joint.
std::optional<glm::vec3> eyes_of_large_head(const common::Character& character, const whipcord::RigJoints& rig) {
    const whipcord::SkeletonView skeleton = character.skeleton();
    const glm::vec3 joint = whipcord::joint_frame(skeleton, character.rest, rig.head).position;
    const float height = common::height_of(character);
    const float head = height - joint.y;
    if (head < 0.25f * height) {
        return std::nullopt;
    }
    return joint + (rig.up * 0.35f + rig.forward * 0.3f) * head;
}

void draw_moment(common::Canvas& canvas, int index, const common::Character& character, common::Surface surface,
                 float scale, const whipcord::VrBodyOutput& body) {
    for (glm::vec3& position : surface.positions) {
        position = whipcord::to_world(body.floor, position * scale);
    }
    for (glm::vec3& normal : surface.normals) {
        normal = whipcord::rotate(body.floor.rotation, normal);
    }
    const glm::vec3 middle(body.skeleton.pelvis.position.x, 0.9f, body.skeleton.pelvis.position.z);
    canvas.begin_view({middle + whipcord::rotate(body.floor.rotation, {2.7f, 0.7f, -2.7f}), middle},
                      {index % columns * panel_width, index / columns * panel_height, panel_width, panel_height});
    canvas.box({{middle.x, -0.05f, middle.z}}, {3.0f, 0.05f, 3.0f}, common::palette::stone);
    draw(canvas, character, surface);
    for (const whipcord::Pose& device : {body.view, body.grips.left, body.grips.right}) {
        canvas.capsule({device.position, device.position, 0.03f}, common::palette::coral);
    }
    canvas.caption(10, 20, whipcord::name_of(body.stance));
}

} // namespace

Performance every_stance() {
    const glm::vec3 ready(0.25f, -0.45f, -0.3f);
    const glm::vec3 still(0.0f);
    const std::array<Held, 8> poses{{
        {1.5f, {0.0f, 1.56f, 0.0f}, 0.0f, {0.3f, -0.1f, -0.45f}, still},
        {3.5f, {0.0f, 1.54f, 0.0f}, 0.0f, ready, {0.0f, 0.0f, -1.4f}},
        {5.6f, {0.0f, 1.56f, 0.0f}, 0.0f, ready, {1.4f, 0.0f, 0.0f}},
        {8.0f, {0.0f, 1.0f, -0.1f}, -0.5f, ready, still},
        {13.0f, {0.0f, 1.1f, 0.0f}, 0.0f, ready, still},
        {15.0f, {0.0f, 0.62f, -0.5f}, -1.1f, {0.22f, -0.55f, -0.05f}, still},
        {18.0f, {0.0f, 0.72f, 0.0f}, 0.0f, {0.25f, -0.35f, -0.3f}, still},
        {21.0f, {0.0f, 0.15f, 0.55f}, 1.4f, {0.3f, 0.0f, -0.6f}, still},
    }};
    Performance performance;
    for (const Held& held : poses) {
        performance.moments.push_back(held.until);
    }
    performance.at = [poses](float time) {
        std::size_t index = 0;
        while (index + 1 < poses.size() && time > poses[index].until) {
            ++index;
        }
        const Held& from = poses[index > 0 ? index - 1 : 0];
        const Held& to = poses[index];
        const float done = whipcord::smooth_step(from.until, from.until + 1.0f, time);
        const glm::vec3 right(1.0f, 0.0f, 0.0f);
        common::HumanPose figure;
        figure[common::Joint::head] = {whipcord::mix(from.head, to.head, done),
                                       whipcord::rotation_about(right, whipcord::mix(from.nod, to.nod, done))};
        whipcord::VrBodyInput input{{{}, {common::eyes_of(figure)}}, whipcord::mix(from.joystick, to.joystick, done)};
        for (const common::Side side : common::sides) {
            const glm::vec3 hand = whipcord::mix(from.hand, to.hand, done) * glm::vec3(sign_of(side), 1.0f, 1.0f);
            input.poses.hands[common::vr_side(side)].pose = {figure[common::Joint::head].position + hand,
                                                             whipcord::rotation_about(right, 1.4f)};
        }
        return input;
    };
    return performance;
}

Performance performance_of(const common::Motion& motion) {
    Performance performance{
        [motion](float time) { return whipcord::VrBodyInput{common::tracked_poses(motion.at(time))}; }, {}};
    for (int i = 1; i <= 2 * columns; ++i) {
        performance.moments.push_back(motion.duration * static_cast<float>(i) / (2 * columns));
    }
    return performance;
}

std::string draw_character(const std::string& file, const Performance& performance, const StepBody& step,
                           const whipcord::VrBodySettings& settings, float hz, const std::string& out) {
    const common::Loaded<common::Character> loaded = common::load_character(file);
    if (!loaded.value) {
        return loaded.error;
    }
    const common::Character& character = *loaded.value;
    const whipcord::SkeletonView skeleton = character.skeleton();
    const whipcord::FoundRig rig = whipcord::find_rig(skeleton, {whipcord::RigNeeds::humanoid});
    if (rig.error) {
        return character.name + ": " + rig.message.c_str();
    }
    const whipcord::VrAvatarOptions options{eyes_of_large_head(character, rig.joints)};
    const whipcord::BoundAvatar avatar = whipcord::bind_avatar(skeleton, rig.joints, options);
    if (avatar.error) {
        return character.name + ": " + avatar.error.message().c_str();
    }
    const float scale = avatar.binding.scale_for(settings);

    common::Canvas canvas(columns * panel_width, 2 * panel_height);
    std::vector<whipcord::JointTransform> local = character.rest;
    std::size_t drawn = 0;
    for (int tick = 0; drawn < performance.moments.size(); ++tick) {
        const float time = static_cast<float>(tick) / hz;
        const whipcord::VrBodyOutput body = step(performance.at(time), 1.0f / hz);
        const whipcord::JointTransform root{body.floor.position, body.floor.rotation, glm::vec3(scale)};
        const whipcord::VrAvatarOutput posed = avatar.binding.pose(skeleton, local, root, settings, body);
        if (posed.error) {
            return (body.error ? body.error : posed.error).message().c_str();
        }
        if (time + 1.0f / hz > performance.moments[drawn]) {
            draw_moment(canvas, static_cast<int>(drawn++), character, common::skin(character, local), scale, body);
        }
    }
    return canvas.save(out);
}

} // namespace vr_body
