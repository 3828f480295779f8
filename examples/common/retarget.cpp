#include "common/retarget.hpp"

#include "common/human_rig.hpp"

#include <whipcord/core/clip_analysis.hpp>
#include <whipcord/core/rig_finder.hpp>

#include <algorithm>
#include <cmath>

namespace common {
namespace retarget_parts {

using namespace whipcord;

/// Frames times joints. It is about an hour of a 31-joint rig at 120 frames a second.
constexpr double max_poses = 14e6;

LoadedClip refusal(std::string reason) { return {std::nullopt, std::move(reason)}; }

glm::vec3 feet_to_head(const HumanPose& pose) {
    return pose[Joint::head].position - mix(pose[Joint::left_ankle].position, pose[Joint::right_ankle].position, 0.5f);
}

glm::vec3 nearest_axis(const glm::vec3& direction) {
    int best = 0;
    for (int axis = 1; axis < 3; ++axis) {
        best = std::fabs(direction[axis]) > std::fabs(direction[best]) ? axis : best;
    }
    glm::vec3 axis(0.0f);
    axis[best] = direction[best] < 0.0f ? -1.0f : 1.0f;
    return axis;
}

/// Turns the frames to Y up, puts their lowest steps on the floor, and starts them over the origin facing -Z.
void stand_on_floor(std::vector<HumanPose>& frames) {
    glm::vec3 up(0.0f);
    for (const HumanPose& frame : frames) {
        up += feet_to_head(frame);
    }
    const Pose upright{glm::vec3(0.0f), rotation_between(nearest_axis(up), {0.0f, 1.0f, 0.0f})};
    std::vector<float> heights;
    for (HumanPose& frame : frames) {
        frame = to_world(upright, frame);
        heights.push_back(std::min(frame[Joint::left_ankle].position.y, frame[Joint::right_ankle].position.y));
    }
    // The lowest twentieth is passed over, so that a few bad frames do not set the floor.
    std::sort(heights.begin(), heights.end());
    Pose start = root_of(frames.front());
    start.position.y = heights[heights.size() / 20] - ankle_height;
    for (HumanPose& frame : frames) {
        frame = to_local(start, frame);
    }
}

/// Every key of a capture is kept. Sparse keys may be unevenly spaced, so each span is split to reach 60 a second.
double spans_of(const Clip& clip) {
    std::size_t keys = 1;
    for (const Track& track : clip.tracks) {
        keys = std::max({keys, track.rotations.size(), track.positions.size()});
    }
    const auto between_keys = static_cast<double>(keys - 1);
    return keys < 2 ? 0.0 : between_keys * std::ceil(59.0 * static_cast<double>(clip.duration) / between_keys);
}

/// How a clip that is one looped stride moves on.
struct Travel {
    int loops = 1;
    glm::vec3 added_velocity{0.0f}; ///< What a game would add to a clip that plays in place.
    glm::vec3 own_velocity{0.0f};
};

/// A recorded walk may end near its first pose by chance. An animator's loop ends on it.
bool is_made_to_loop(const Clip& clip) {
    return std::all_of(clip.tracks.begin(), clip.tracks.end(), [](const Track& track) {
        const auto& keys = track.rotations;
        return keys.empty() || angle_between(keys.front().value, keys.back().value) < degrees_to_radians(1.0f);
    });
}

/// A game's walk is one short loop, often on the spot. It is played a few times over, and moved as its feet ask.
Travel travel_of(const Character& character, const RigJoints& rig, const Clip& clip, float size) {
    constexpr float longest_loop = 10.0f;
    constexpr float slowest_walk = 0.4f; // For the humanoid's legs.
    if (clip.duration > longest_loop) {
        return {};
    }
    const ClipAnalysis analysis = analyse(character, rig, clip);
    if (analysis.error || analysis.speed < slowest_walk * size || !(analysis.in_place || is_made_to_loop(clip))) {
        return {};
    }
    return {analysis.loops ? 3 : 1, analysis.in_place ? analysis.direction * analysis.speed : glm::vec3(0.0f),
            analysis.in_place ? glm::vec3(0.0f) : analysis.root_velocity};
}

} // namespace retarget_parts

LoadedClip retarget(const Character& character, const Clip& clip) {
    using namespace retarget_parts;
    const SkeletonView skeleton = character.skeleton();
    const FoundRig found = find_rig(skeleton, {RigNeeds::humanoid});
    if (found.error || found.joints.legs.size() != 2) {
        return refusal("the rig is not a humanoid: " +
                       std::string(found.error ? found.message.c_str() : "it has more than two legs"));
    }
    const HumanRig rig(character, found.joints);
    const double spans = spans_of(clip);
    if (!(spans >= 1.0)) {
        return refusal("its animation has no length: it needs two frames or more, and a frame time above zero");
    }
    if (!(spans * static_cast<double>(character.rest.size()) < max_poses)) {
        return refusal("its animation is too long to hold in memory");
    }
    const Travel travel = travel_of(character, found.joints, clip, rig.size());
    const double rate = spans / static_cast<double>(clip.duration);
    std::vector<HumanPose> frames;
    std::vector<JointTransform> local = character.rest;
    const double first = std::ceil(static_cast<double>(clip_lead_in) * rate - 0.01);
    for (auto index = static_cast<std::int64_t>(std::min(first, max_poses));
         static_cast<double>(index) <= spans * travel.loops; ++index) {
        const auto time = static_cast<float>(static_cast<double>(index) / rate);
        const float looped =
            std::min(std::floor(time / clip.duration), static_cast<float>(travel.loops - 1)) * clip.duration;
        sample(character, clip, time - looped, local);
        HumanPose frame = rig.read(skeleton, local, {travel.added_velocity * time + travel.own_velocity * looped});
        for (Pose& joint : frame.values) {
            joint.position /= rig.size();
            if (!is_usable(joint)) {
                return refusal("the animation has a number that is not finite, or is far too large, " +
                               std::to_string(time) + " s in");
            }
        }
        frames.push_back(frame);
    }
    if (frames.size() < 2) {
        return refusal("the clip is too short: nothing is left after its first 0.1 s, which is never used");
    }
    stand_on_floor(frames);
    Motion motion = motion_from_frames(character.name, std::move(frames), static_cast<float>(rate));
    motion.rest = rig.straightened();
    return {std::move(motion), {}};
}

} // namespace common
