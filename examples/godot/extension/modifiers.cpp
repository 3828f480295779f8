// The solvers behind WhipcordFeet3D and WhipcordAim3D.
#include "classes.hpp"
#include "query.hpp"
#include "settings.hpp"

#include <whipcord/core/rig_finder.hpp>
#include <whipcord/ik/aim_binding.hpp>
#include <whipcord/ik/feet_binding.hpp>

namespace whipcord_godot {
namespace {

/// A copy of a Skeleton3D's bones, and of their pose.
class Bones {
public:
    /// Reads a skeleton and finds its parts. `choices` gives the bone's name for any role that the user picks.
    wc::FoundRig find_rig(const gd::Object& skeleton, const gd::Dictionary& choices, wc::RigNeeds needs) {
        const auto count = skeleton.call("get_bone_count").as<std::size_t>();
        const gd::Array roles(choices.call("keys"));
        std::vector<std::string> texts; // The bones' names, then each role and its choice.
        parents_.clear();
        rest_.clear();
        for (std::size_t bone = 0; bone < count; ++bone) {
            parents_.push_back(skeleton.call("get_bone_parent", bone).as<int>());
            rest_.push_back(split(skeleton.call("get_bone_rest", bone)));
            texts.push_back(skeleton.call("get_bone_name", bone).as<std::string>());
        }
        for (int i = 0; i < roles.size(); ++i) {
            texts.push_back(roles[i].as<std::string>());
            texts.push_back(choices[roles[i]].as<std::string>());
        }
        std::vector<const char*> names(count);
        std::transform(texts.data(), texts.data() + count, names.begin(), [](auto& text) { return text.c_str(); });
        std::vector<wc::JointChoice> picked;
        for (std::size_t i = count; i < texts.size(); i += 2) {
            picked.push_back({texts[i].c_str(), texts[i + 1].c_str()});
        }
        return wc::find_rig({parents_, rest_, names}, {needs, picked});
    }

    [[nodiscard]] wc::SkeletonView view() const { return {parents_, rest_}; }

    /// Returns the animated pose, for a solver to change.
    wc::Span<wc::JointTransform> read(const gd::Object& skeleton) {
        animated_.resize(parents_.size());
        for (std::size_t bone = 0; bone < animated_.size(); ++bone) {
            const auto [x, y, z, w] = skeleton.call("get_bone_pose_rotation", bone).as<gd::Quaternion>();
            animated_[bone] = {skeleton.call("get_bone_pose_position", bone).as<glm::vec3>(),
                               wc::normalise(glm::quat(w, glm::vec3(x, y, z))),
                               skeleton.call("get_bone_pose_scale", bone).as<glm::vec3>()};
        }
        pose_ = animated_;
        return pose_;
    }

    /// Gives the skeleton what has changed since `read`.
    void write(const gd::Object& skeleton) const {
        for (std::size_t bone = 0; bone < pose_.size(); ++bone) {
            const glm::quat& turn = pose_[bone].rotation;
            if (turn != animated_[bone].rotation) {
                skeleton.call("set_bone_pose_rotation", bone, gd::Quaternion{turn.x, turn.y, turn.z, turn.w});
            }
            if (pose_[bone].position != animated_[bone].position) {
                skeleton.call("set_bone_pose_position", bone, pose_[bone].position);
            }
        }
    }

private:
    std::vector<int> parents_;
    std::vector<wc::JointTransform> rest_;
    std::vector<wc::JointTransform> animated_;
    std::vector<wc::JointTransform> pose_;
};

class FeetSolver : public gd::Instance {
public:
    std::string bind(const gd::Object& skeleton, const gd::Dictionary& choices) {
        const wc::FoundRig rig = bones_.find_rig(skeleton, choices, wc::RigNeeds::legs);
        if (rig.error) {
            return rig.message.c_str();
        }
        bound_ = wc::bind_feet(bones_.view(), rig.joints, {}, {{}, split(skeleton["global_transform"]).scale.y});
        feet_ = {};
        return message_of(bound_.error);
    }

    /// With no resource, the settings are those that suit the creature's size.
    std::string configure(const gd::Object& resource) {
        return message_of(feet_.configure(settings_from(resource, bound_.settings)));
    }

    gd::Dictionary step(const gd::Object& skeleton, const gd::Object& body, bool on_ground,
                        const glm::vec3& animation_velocity, std::uint32_t layers, float dt) {
        const wc::FeetCharacter character{split(skeleton["global_transform"]), filter_for(body, layers), on_ground,
                                          1.0f, animation_velocity};
        const wc::FeetOutput out =
            step_feet(feet_, query_.in_world_of(skeleton), bound_.binding, character, bones_.read(skeleton), dt);
        bones_.write(skeleton);
        const gd::Array events;
        for (const wc::FeetEvent& event : out.events) {
            events.push_back(gd::Dictionary{{"kind", name_of(event.kind)},
                                            {"foot", event.foot},
                                            {"point", event.point},
                                            {"speed", event.speed},
                                            {"collider", node_of(event.collider.body)}});
        }
        return {{"error", message_of(out.error)}, {"events", events}};
    }

    void notify_teleport() { feet_.notify_teleport(); }

private:
    Bones bones_;
    wc::BoundFeet bound_;
    wc::Feet feet_;
    GodotQuery query_;
};

class AimSolver : public gd::Instance {
public:
    std::string bind(const gd::Object& skeleton, const gd::Dictionary& choices, const glm::vec3& eye) {
        const wc::FoundRig rig = bones_.find_rig(skeleton, choices, wc::RigNeeds::head);
        if (rig.error) {
            return rig.message.c_str();
        }
        binding_ = wc::bind_look_at(bones_.view(), rig.joints, eye);
        return message_of(binding_.error);
    }

    std::string configure(const gd::Object& resource) {
        return message_of(aim_.configure(settings_from(resource, wc::AimSettings{})));
    }

    gd::Dictionary step(const gd::Object& skeleton, const glm::vec3& target, float weight, float dt) {
        const wc::AimOutput out = pose_aim(binding_, bones_.view(), bones_.read(skeleton), {target, weight}, aim_, dt,
                                           split(skeleton["global_transform"]));
        bones_.write(skeleton);
        return {{"error", message_of(out.error)}, {"miss", out.miss}};
    }

private:
    Bones bones_;
    wc::AimBinding binding_;
    wc::Aim aim_;
};

} // namespace

void register_modifiers() {
    gd::Class::of<SettingsResource<wc::FeetSettings>>("WhipcordFeetSettings", "Resource");
    gd::Class::of<FeetSolver>("WhipcordFeetSolver")
        .method("bind", &FeetSolver::bind, {"skeleton", "choices"})
        .method("configure", &FeetSolver::configure, {"settings"})
        .method("step", &FeetSolver::step, {"skeleton", "body", "on_ground", "animation_velocity", "layers", "delta"})
        .method("notify_teleport", &FeetSolver::notify_teleport);
    gd::Class::of<SettingsResource<wc::AimSettings>>("WhipcordAimSettings", "Resource");
    gd::Class::of<AimSolver>("WhipcordAimSolver")
        .method("bind", &AimSolver::bind, {"skeleton", "choices", "eye"})
        .method("configure", &AimSolver::configure, {"settings"})
        .method("step", &AimSolver::step, {"skeleton", "target", "weight", "delta"});
}

} // namespace whipcord_godot
