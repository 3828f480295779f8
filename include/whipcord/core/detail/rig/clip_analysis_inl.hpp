// Defines the functions of core/clip_analysis.hpp.
//
// A foot in stance is low, and moves with the ground: it stands still under root motion, and runs backwards like a
// treadmill's belt in a clip that plays in place. Every threshold is a fraction of the leg's length or the clip's
// speed.
#pragma once

#include "../../clip_analysis.hpp"
#include "../../rig_finder.hpp"

#include <cmath>
#include <vector>

namespace whipcord {
namespace detail {

/// The path of an ankle or a toe. Entry i of `velocity` and `lowness` is for the time from pose i to pose i + 1.
struct FootTrack {
    std::size_t leg = 0;
    float leg_length = 0.0f;
    float rest_height = 0.0f;
    std::vector<glm::vec3> position;
    std::vector<glm::vec3> velocity;
    std::vector<float> lowness; ///< 1 at the foot's lowest, falling to 0 where it is clear of the ground.
};

class ClipAnalyser {
public:
    ClipAnalyser(const SkeletonView& skeleton, const RigJoints& rig, const ClipView& clip)
        : skeleton_(skeleton), clip_(clip), up_(normalise(rig.up)),
          steps_(clip.poses.size() / skeleton.parents.size() - 1), dt_(clip.duration / static_cast<float>(steps_)) {}

    /// Reads the paths of the pelvis and the feet.
    Error read(const RigJoints& rig) {
        Error error = follow(rig.pelvis, pelvis_);
        for (std::size_t i = 0; i < rig.legs.size() && !error; ++i) {
            const LegJoints& leg = rig.legs[i];
            const auto rest = [&](int joint) { return joint_frame(skeleton_, skeleton_.rest, joint).position; };
            const glm::vec3 hock = rest(leg.hock == no_joint ? leg.knee : leg.hock);
            const float leg_length = distance(rest(leg.hip), rest(leg.knee)) + distance(rest(leg.knee), hock) +
                                     distance(hock, rest(leg.ankle));
            if (leg_length <= 0.0f) {
                return {ErrorCode::degenerate, "legs", "must not have a leg of length zero"};
            }
            size_ += leg_length / static_cast<float>(rig.legs.size());
            for (const int joint : {leg.ankle, leg.toe}) {
                if (joint != no_joint && !error) {
                    tracks_.push_back({i, leg_length, dot(rest(joint), up_), {}, {}, {}});
                    error = follow(joint, tracks_.back().position);
                }
            }
        }
        return error;
    }

    void analyse(const RigJoints& rig, ClipAnalysis& out) {
        constexpr float travel_fraction = 0.1f;     // Of a leg. A pelvis that ends nearer than this has not travelled.
        constexpr float loop_fraction = 0.03f;      // Of a leg. Feet that end this near to their start close a loop.
        constexpr float missing_key = 1.0f / 24.0f; // Seconds. Many loops stop one key short of their first pose.
        constexpr float rolling = 0.25f; // Of the root's speed. Planted feet that move less only roll from heel to toe.
        constexpr float idle_speed = 0.05f; // Leg lengths a second.
        const glm::vec3 travel = project_on_plane(pelvis_.back() - pelvis_.front(), up_);
        out.duration = clip_.duration;
        out.root_velocity = travel / clip_.duration;
        out.in_place = length(travel) < travel_fraction * size_;
        for (const glm::vec3& position : pelvis_) {
            out.in_place = out.in_place && length(project_on_plane(position - pelvis_.front(), up_)) < size_;
        }
        out.loops = true;
        for (FootTrack& track : tracks_) {
            measure(track, out.in_place);
            const glm::vec3 gap = track.position.back() - track.position.front() - (pelvis_.back() - pelvis_.front());
            float fastest = 0.0f;
            for (std::size_t step = 0; step < steps_; ++step) {
                if (static_cast<float>(minimum(step, steps_ - 1 - step)) * dt_ <= 2.0f * missing_key) {
                    fastest = maximum(fastest, distance(track.velocity[step], out.root_velocity));
                }
            }
            out.loops = out.loops && length(gap) < loop_fraction * size_ + fastest * missing_key;
        }
        if (out.in_place) {
            discount_raised_feet();
        }
        find_ground_velocity();
        if (!out.in_place && length(ground_) < rolling * length(out.root_velocity)) {
            ground_ = glm::vec3(0.0f);
        }
        const glm::vec3 velocity = out.root_velocity - ground_;
        out.speed = length(velocity) > idle_speed * size_ ? length(velocity) : 0.0f;
        out.direction = out.speed > 0.0f ? normalise(velocity) : rig.forward;
        for (std::size_t leg = 0; leg < rig.legs.size(); ++leg) {
            out.stances.push_back({});
            for (const StanceInterval& stance : find_stances(leg, out)) {
                if (!out.stances[leg].push_back(stance)) {
                    out.error = {ErrorCode::wrong_size, "poses",
                                 "has over 64 stances of one foot: analyse it in parts"};
                }
            }
        }
    }

private:
    Error follow(int joint, std::vector<glm::vec3>& path) const {
        const std::size_t joints = skeleton_.parents.size();
        for (std::size_t frame = 0; frame <= steps_; ++frame) {
            const Span<const JointTransform> pose(clip_.poses.data() + frame * joints, joints);
            if (const Error error = validate_joint(skeleton_, pose, joint)) {
                FieldPath field("poses[");
                field.append_number(static_cast<double>(frame)).append("]: ").append(error.field().c_str());
                return {error.code(), field.c_str(), "is not a valid transform"};
            }
            path.push_back(joint_frame(skeleton_, pose, joint).position);
        }
        return {};
    }

    [[nodiscard]] float height(const FootTrack& track, std::size_t step) const {
        return 0.5f * dot(track.position[step] + track.position[step + 1], up_);
    }

    [[nodiscard]] float lowest(const FootTrack& track, std::size_t first, std::size_t end) const {
        float low = max_magnitude;
        for (std::size_t step = first; step < end; ++step) {
            low = minimum(low, height(track, step));
        }
        return low;
    }

    void measure(FootTrack& track, bool in_place) const {
        constexpr float clear_fraction = 0.08f; // Of a leg. A foot this far above its lowest is in the air.
        constexpr float stride_time = 0.75f;    // Seconds within which a foot comes down again.
        const auto window = static_cast<std::size_t>(clamped(stride_time / dt_, 1.0f, static_cast<float>(steps_)));
        float floor = lowest(track, 0, steps_);
        for (std::size_t step = 0; step < steps_; ++step) {
            if (!in_place) { // On stairs, the floor is the higher of the foot's lowest before and its lowest after.
                const std::size_t before = step + 1 - minimum(step + 1, window);
                const std::size_t after = minimum(step, steps_ - window);
                floor = maximum(lowest(track, before, before + window), lowest(track, after, after + window));
            }
            track.velocity.push_back((track.position[step + 1] - track.position[step]) / dt_);
            track.lowness.push_back(
                saturate(1.0f - (height(track, step) - floor) / (clear_fraction * track.leg_length)));
        }
    }

    /// A foot that is held up for the whole clip is never in stance, even at its own lowest.
    void discount_raised_feet() {
        constexpr float raised_fraction = 0.25f; // Of a leg, above the lowest foot.
        float floor = max_magnitude;
        for (const FootTrack& track : tracks_) {
            floor = minimum(floor, lowest(track, 0, steps_) - track.rest_height);
        }
        for (FootTrack& track : tracks_) {
            if (lowest(track, 0, steps_) - track.rest_height > floor + raised_fraction * track.leg_length) {
                track.lowness.assign(steps_, 0.0f);
            }
        }
    }

    /// The geometric median of the low feet's velocities, by Weiszfeld's method. A low foot in swing barely moves it.
    void find_ground_velocity() {
        constexpr int rounds = 32;
        constexpr float noise = 0.02f; // Leg lengths a second. Velocities that agree this well count alike.
        for (int round = 0; round < rounds; ++round) {
            glm::vec3 sum(0.0f);
            float total = 0.0f;
            for (const FootTrack& track : tracks_) {
                for (std::size_t step = 0; step < steps_; ++step) {
                    const glm::vec3 velocity = project_on_plane(track.velocity[step], up_);
                    const float weight =
                        square(square(track.lowness[step])) / (noise + distance(velocity, ground_) / size_);
                    sum += velocity * weight;
                    total += weight;
                }
            }
            ground_ = total > 0.0f ? sum / total : ground_;
        }
    }

    /// The velocity over the ground of the slowest point of a foot, and whether any point of it is in stance.
    struct FootMoment {
        glm::vec3 velocity{0.0f};
        bool planted = false;
    };

    [[nodiscard]] FootMoment moment(std::size_t leg, std::size_t step, const ClipAnalysis& clip,
                                    float slip_fraction) const {
        constexpr float trailing = 0.85f;   // Of the speed. A foot that is slower than this falls behind.
        constexpr float least_slip = 0.25f; // Leg lengths a second that a foot may creep even in an idle.
        FootMoment found{glm::vec3(max_magnitude), false};
        for (const FootTrack& track : tracks_) {
            if (track.leg == leg) {
                const glm::vec3 slip = track.velocity[step] - ground_;
                const float creep = least_slip * track.leg_length;
                // A clip that plays in place is often made by eye, with each foot at a speed of its own. There it is
                // enough that the foot stays level and falls behind the body.
                const float limit = maximum(slip_fraction * clip.speed, creep);
                const bool slow = clip.in_place && clip.speed > 0.0f
                                      ? std::fabs(dot(slip, up_)) < limit &&
                                            dot(slip, clip.direction) < trailing * track.lowness[step] * clip.speed
                                      : length(slip) < limit;
                found.planted = found.planted || (track.lowness[step] > 0.0f && slow);
                found.velocity = length(slip) < length(found.velocity) ? slip : found.velocity;
            }
        }
        return found;
    }

    /// A foot that never keeps still is allowed more slip until it has a stance.
    [[nodiscard]] std::vector<StanceInterval> find_stances(std::size_t leg, const ClipAnalysis& clip) const {
        constexpr float least_duty = 0.08f; // The fraction of a stride that a foot is down for, even in a sprint.
        std::vector<StanceInterval> stances;
        for (const float slip_fraction : {0.4f, 0.8f, 1.6f}) { // Of the clip's speed.
            stances = stances_with_slip(leg, clip, slip_fraction);
            float total = 0.0f;
            for (const StanceInterval& stance : stances) {
                total += stance.end - stance.start;
            }
            if (total >= least_duty * clip_.duration) {
                break;
            }
        }
        return stances;
    }

    [[nodiscard]] std::vector<StanceInterval> stances_with_slip(std::size_t leg, const ClipAnalysis& clip,
                                                                float slip_fraction) const {
        constexpr float step_fraction = 0.2f; // Of a leg. A foot that comes down nearer than this has not stepped.
        constexpr float longest_slip = 0.2f;  // Seconds. A longer break is a real lift, as in a march on the spot.
        std::vector<StanceInterval> stances;
        glm::vec3 moved(0.0f);
        glm::vec3 moved_before_first(0.0f);
        const auto is_slip = [&](const glm::vec3& offset, float time) {
            // A foot that takes a step overtakes the body.
            const bool trails = clip.in_place && clip.speed > 0.0f && dot(offset, clip.direction) < clip.speed * time;
            return trails || (length(offset) < step_fraction * size_ && time < longest_slip);
        };
        for (std::size_t step = 0; step < steps_; ++step) {
            const FootMoment now = moment(leg, step, clip, slip_fraction);
            const float start = static_cast<float>(step) * dt_;
            if (!now.planted) {
                moved += now.velocity * dt_;
                continue;
            }
            moved_before_first = stances.empty() ? moved : moved_before_first;
            if (stances.empty() || !is_slip(moved, start - stances.back().end)) {
                stances.push_back({start, start});
            }
            stances.back().end = step + 1 == steps_ ? clip_.duration : start + dt_;
            moved = glm::vec3(0.0f);
        }
        if (clip.loops && stances.size() > 1 &&
            is_slip(moved + moved_before_first, stances.front().start + clip_.duration - stances.back().end)) {
            stances.back().end = clip_.duration + stances.front().end;
            stances.erase(stances.begin());
        }
        return stances;
    }

    SkeletonView skeleton_;
    ClipView clip_;
    glm::vec3 up_;
    std::size_t steps_;
    float dt_;
    float size_ = 0.0f;
    glm::vec3 ground_{0.0f};
    std::vector<glm::vec3> pelvis_;
    std::vector<FootTrack> tracks_;
};

inline Error validate_clip(const SkeletonView& skeleton, const RigJoints& rig, const ClipView& clip) {
    constexpr Range durations{1e-3f, 3600.0f};
    Error error = validate(skeleton);
    error = error ? error : validate(skeleton, rig);
    if (error) {
        return error;
    }
    if (rig.legs.empty()) {
        return {ErrorCode::wrong_size, "legs", "must not be empty"};
    }
    const std::size_t joints = skeleton.parents.size();
    if (clip.poses.size() < 3 * joints || clip.poses.size() % joints != 0) {
        return {ErrorCode::wrong_size, "poses", "must hold at least three whole poses"};
    }
    const bool in_range = is_finite(clip.duration) && clip.duration >= durations.low && clip.duration <= durations.high;
    return in_range ? Error() : Error("duration", durations);
}

} // namespace detail

WHIPCORD_INLINE ClipAnalysis analyse_clip(const SkeletonView& skeleton, const RigJoints& rig, const ClipView& clip) {
    ClipAnalysis out;
    out.error = detail::validate_clip(skeleton, rig, clip);
    if (!out.error) {
        detail::ClipAnalyser analyser(skeleton, rig, clip);
        out.error = analyser.read(rig);
        if (!out.error) {
            analyser.analyse(rig, out);
        }
    }
    if (const Error error = out.error) {
        out = ClipAnalysis();
        out.error = error;
    }
    return out;
}

WHIPCORD_INLINE bool in_stance(const ClipAnalysis& clip, std::size_t leg, float time) {
    if (leg >= clip.stances.size() || !is_usable(time) || clip.duration <= 0.0f) {
        return false;
    }
    time = clip.loops ? time - clip.duration * std::floor(time / clip.duration) : clamped(time, 0.0f, clip.duration);
    for (const StanceInterval& stance : clip.stances[leg]) {
        if ((time >= stance.start && time <= stance.end) || (clip.loops && time + clip.duration <= stance.end)) {
            return true;
        }
    }
    return false;
}

} // namespace whipcord
