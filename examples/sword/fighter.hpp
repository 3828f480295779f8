// A user's character with a weapon and hurtboxes bound to it, and its clips in the form that the bindings read.
#pragma once

#include "common/character.hpp"

#include <whipcord/blade.hpp>
#include <whipcord/core/rig_finder.hpp>

#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

namespace sword {

using namespace whipcord;

inline void require(const Error& error) {
    if (error) {
        throw std::runtime_error(error.message().c_str());
    }
}

/// A clip sampled 120 times a second, which meets every key of one that was made at 24, 30 or 60.
struct BakedClip {
    std::vector<JointTransform> poses;
    float duration = 0.0f;

    BakedClip(const common::Character& character, const common::Clip& clip)
        : duration(maximum(clip.duration, 1.0f / 120.0f)) {
        const auto intervals = static_cast<std::size_t>(std::lround(duration * 120.0f));
        const std::size_t joints = character.rest.size();
        poses.resize((intervals + 1) * joints);
        for (std::size_t frame = 0; frame <= intervals; ++frame) {
            const float time = duration * static_cast<float>(frame) / static_cast<float>(intervals);
            common::sample(character, clip, time, {&poses[frame * joints], joints});
        }
    }

    [[nodiscard]] ClipView view() const { return {poses, duration}; }
};

struct Fighter {
    common::Character character;
    RigJoints rig;
    HurtboxBinding hurtboxes;
    BoundWeapon weapon; ///< It has an error if the creature has no right hand.

    /// Throws if the character cannot be a target.
    explicit Fighter(common::Character loaded) : character(std::move(loaded)) {
        const SkeletonView skeleton = character.skeleton();
        const common::RestSkin skin = common::rest_skin(character);
        const FoundRig found = find_rig(skeleton);
        if (found.error) {
            throw std::runtime_error(found.message.c_str());
        }
        rig = found.joints;
        const BoundHurtboxes body = bind_hurtboxes(skeleton, rig, skin.view());
        require(body.error);
        hurtboxes = body.binding;
        weapon = bind_weapon(skeleton, rig, BodySide::right, skin.view());
    }
};

} // namespace sword
