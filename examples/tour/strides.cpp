#include "tour/strides.hpp"

#include "common/scripted.hpp"

#include <cmath>

namespace tour {
namespace stride_parts {

using namespace whipcord;
using common::HumanPose;
using common::Joint;
using common::Motion;

constexpr float scan_step = 1.0f / 60.0f;

glm::vec3 horizontal(const glm::vec3& v) { return {v.x, 0.0f, v.z}; }

/// Takes the travel out of a stretch of motion, and bends its start and end towards each other until they meet.
Stride make_stride(const Motion& motion, float from, float period) {
    constexpr int frames = 60;
    const glm::vec3 start = horizontal(motion.at(from)[Joint::pelvis].position);
    const glm::vec3 travel = horizontal(motion.at(from + period)[Joint::pelvis].position) - start;
    const glm::vec3 heading = normalise_or(travel, {0.0f, 0.0f, -1.0f});
    const glm::quat facing = rotation_about({0.0f, 1.0f, 0.0f}, arctangent(-heading.x, -heading.z));
    const auto on_the_spot = [&](float share) {
        return common::to_local(Pose{start + travel * share, facing}, motion.at(from + period * share));
    };
    const HumanPose seam = common::mix(on_the_spot(0.0f), on_the_spot(1.0f), 0.5f);
    const auto in_parent = [](const HumanPose& pose, Joint joint) {
        return joint == Joint::pelvis ? pose[joint] : to_local(pose[parent_of(joint)], pose[joint]);
    };
    Stride cycle{{}, period, length(travel) / period};
    for (int frame = 0; frame < frames; ++frame) {
        const float share = static_cast<float>(frame) / frames;
        const HumanPose pose = on_the_spot(share);
        const HumanPose nearer_end = on_the_spot(std::round(share));
        HumanPose& closed = cycle.frames.emplace_back();
        for (const Joint joint : common::all_joints()) {
            const Pose to_seam = to_local(in_parent(nearer_end, joint), in_parent(seam, joint));
            const Pose local = to_world(in_parent(pose, joint), mix(Pose{}, to_seam, std::fabs(2.0f * share - 1.0f)));
            closed[joint] = joint == Joint::pelvis ? local : to_world(closed[parent_of(joint)], local);
        }
    }
    return cycle;
}

/// How far the left ankle is ahead of the right.
float left_lead(const HumanPose& pose) {
    const Pose root = root_of(pose);
    return to_local(root, pose[Joint::right_ankle].position).z - to_local(root, pose[Joint::left_ankle].position).z;
}

/// The furthest that any joint of the legs is from where it is in the other pose, each seen from its own root.
float mismatch(const HumanPose& a, const HumanPose& b) {
    float worst = angle_between(root_of(a).rotation, root_of(b).rotation) * 0.3f;
    for (const Joint joint : common::all_joints()) {
        if (joint >= Joint::left_hip) {
            worst = maximum(worst,
                            distance(to_local(root_of(a), a[joint].position), to_local(root_of(b), b[joint].position)));
        }
    }
    return worst;
}

} // namespace stride_parts

common::HumanPose Stride::at(float phase) const {
    const float place = (phase - std::floor(phase)) * static_cast<float>(frames.size());
    const auto frame = static_cast<std::size_t>(place);
    return common::mix(frames[frame % frames.size()], frames[(frame + 1) % frames.size()], place - std::floor(place));
}

Stride scripted_stride(float speed) {
    return stride_parts::make_stride(common::walk(speed), 0.0f, common::stride_period(speed));
}

std::optional<Stride> find_stride(const common::Motion& clip) {
    using namespace stride_parts;
    constexpr float least_lead = 0.2f;
    std::vector<HumanPose> poses;
    std::vector<float> leads;
    for (int i = 0; static_cast<float>(i) * scan_step <= clip.duration; ++i) {
        poses.push_back(clip.at(static_cast<float>(i) * scan_step));
        leads.push_back(left_lead(poses.back()));
    }
    float best = 0.25f;
    float from = 0.0f;
    float period = 0.0f;
    for (std::size_t first = 0; first < poses.size(); ++first) {
        float low = 0.0f;
        float high = 0.0f;
        for (std::size_t last = first; last < poses.size() && last <= first + 120; ++last) {
            low = minimum(low, leads[last]);
            high = maximum(high, leads[last]);
            const float time = static_cast<float>(last - first) * scan_step;
            const glm::vec3 travel = to_local(root_of(poses[first]), root_of(poses[last]).position);
            const bool strides = time > 0.45f && low < -least_lead && high > least_lead && -travel.z > 0.55f * time;
            if (const float fit = strides ? mismatch(poses[first], poses[last]) : best; fit < best) {
                best = fit;
                from = static_cast<float>(first) * scan_step;
                period = time;
            }
        }
    }
    return period > 0.0f ? std::optional(make_stride(clip, from, period)) : std::nullopt;
}

} // namespace tour
