// Turns a device's poses into moves with true durations. Poses do not come in step with ticks: a tick may repeat the
// last pose, and after a hitch one tick may bring the motion of several. All times here are real ones.
#pragma once

#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "history.hpp"
#include "motion.hpp"

#include <cmath>
#include <optional>

namespace whipcord::detail::vr {

/// A pose that stays the same for longer is of a device at rest. The slowest tracking, that of bare hands, is 30 Hz.
inline constexpr float longest_pose_gap = 0.035f;

/// After a longer hitch, what the hand did before it says nothing about what it does now.
inline constexpr float longest_pose_hitch = 0.5f;

struct PoseClock {
    float tick = 0.0f;              ///< The step's length.
    std::optional<float> stamped{}; ///< The time since the last step's poses, if the host said.
};

inline PoseClock pose_clock(double previous, double now, float tick) {
    const double elapsed = now - previous;
    const bool known = previous > 0.0 && elapsed >= 0.0 && elapsed <= static_cast<double>(max_time_step);
    return {tick, known ? std::optional(static_cast<float>(elapsed)) : std::nullopt};
}

struct FollowedDevice {
    VrVelocity velocity{}; ///< Over its newest move.
    float age = 0.0f;      ///< For how long it has probably gone on like that since its pose was measured.
    glm::vec3 jump{0.0f};  ///< A change of position that the real device did not make.
};

class DeviceFollower {
public:
    DeviceFollower(VrTrack& track, const VrHandsSettings& settings, const PoseClock& clock)
        : track_(track), timing_(track.timing), settings_(settings), clock_(clock) {}

    /// Takes the track to the device. A loss of tracking and its return count as no move.
    FollowedDevice follow(const VrDevice& device) {
        const Pose before = track_.pose;
        const bool tracked = track_.tracking == VrTracking::tracked && device.tracking == VrTracking::tracked;
        track_.pose = device.tracking == VrTracking::tracked ? normalised(device.pose) : before;
        track_.tracking = device.tracking;
        if (!tracked) {
            rest(clock_.tick);
            return {{}, 0.0f, track_.pose.position - before.position};
        }
        const bool same = track_.pose.position == before.position && track_.pose.rotation == before.rotation;
        return same ? wait() : take(before);
    }

    /// The shift of the moves that `follow` has accepted as real.
    [[nodiscard]] const glm::vec3& travel() const { return travel_; }

private:
    static VrVelocity velocity_of(const VrMove& move) {
        const float duration = maximum(move.duration, shortest_move);
        return {move.shift / duration, move.turn / duration};
    }

    /// A skipped pose doubles a move, and a hand gains a little speed meanwhile. More than that is sudden.
    static bool is_gradual(const glm::vec3& from, const glm::vec3& to) { return length(to) <= 2.5f * length(from); }

    /// Within 60 degrees.
    static bool is_aligned(const glm::vec3& a, const glm::vec3& b) { return dot(normalise(a), normalise(b)) > 0.5f; }

    static bool continues(const glm::vec3& from, const glm::vec3& to) {
        return is_aligned(from, to) && is_gradual(from, to);
    }

    [[nodiscard]] VrVelocity last() const {
        return timing_.moving && !track_.history.empty() ? velocity_of(track_.history[0]) : VrVelocity{};
    }

    /// Whether a move that is too long could be that of a quick hand over more time than the step was given.
    [[nodiscard]] bool may_be_hitch(const VrMove& move) const {
        constexpr float least_speed = 1.0f;  // In m/s. A slower hand can really double its speed within a tick.
        constexpr float least_shift = 0.04f; // In metres, which is well above the noise of tracking.
        return !clock_.stamped && length(last().linear) > from_si(settings_.space, least_speed) &&
               length(move.shift) > from_si(settings_.space, least_shift) && is_aligned(last().linear, move.shift);
    }

    void keep(const VrMove& move) {
        record(track_.history, move, settings_.motion.history_time);
        timing_.moving = true;
        travel_ += move.shift;
    }

    void keep_stillness(float duration) {
        record(track_.history, {glm::vec3(0.0f), glm::vec3(0.0f), duration}, settings_.motion.history_time);
    }

    void rest(float duration) {
        keep_stillness(duration);
        timing_ = {false, 0.0f, 0.0f, timing_.mean_repeat, timing_.samples};
    }

    /// The pose is the same as before: either the device is at rest, or its next pose is yet to come.
    FollowedDevice wait() {
        const float elapsed = clock_.stamped.value_or(clock_.tick);
        VrMove& doubtful = timing_.doubtful;
        timing_.age += clock_.tick;
        if (timing_.age > longest_pose_hitch || (!timing_.moving && doubtful.duration <= 0.0f)) {
            rest(maximum(elapsed, timing_.age));
            return {};
        }
        if (may_be_hitch(doubtful) &&
            length(doubtful.shift) > length(last().linear) * (doubtful.duration + 0.5f * elapsed)) {
            doubtful.duration += elapsed; // The game runs the ticks that the hitch had held up.
            return {last()};
        }
        timing_.repeated += elapsed;
        if (timing_.repeated > longest_pose_gap) {
            rest(timing_.repeated);
            return {};
        }
        const bool expected = timing_.repeated <= 0.0f ||
                              (timing_.mean_repeat > 0.0f && timing_.repeated <= timing_.mean_repeat + elapsed);
        return expected ? FollowedDevice{last(), minimum(timing_.age, longest_pose_gap)} : FollowedDevice{};
    }

    /// Poses come evenly, but ticks see them after one, two or more repeats. So each move is given the mean time of
    /// the repeats. If the totals then drift apart by more than rounding to ticks explains, the rate has changed.
    float time_for_repeats(float elapsed) {
        if (!timing_.moving && timing_.doubtful.duration <= 0.0f) {
            return timing_.mean_repeat;
        }
        constexpr float most_samples = 24.0f; // Rounding to ticks then moves the mean by 4% of a tick.
        constexpr float negligible = 1e-5f;   // Seconds.
        timing_.samples = minimum(timing_.samples + 1.0f, most_samples);
        const float mean = mix(timing_.mean_repeat, timing_.repeated, 1.0f / timing_.samples);
        timing_.mean_repeat = mean > negligible ? mean : 0.0f;
        const float owed = timing_.owed + timing_.repeated - timing_.mean_repeat;
        const float most_owed = minimum(2.0f * elapsed, longest_pose_hitch);
        if (std::fabs(owed) > most_owed) {
            timing_.samples = 1.0f;
            timing_.mean_repeat = timing_.repeated;
        }
        timing_.owed = std::fabs(owed) > most_owed ? 0.0f : owed;
        return timing_.mean_repeat;
    }

    FollowedDevice take(const Pose& before) {
        const float stamped = clock_.stamped.value_or(0.0f);
        const float elapsed = stamped >= min_time_step ? stamped : clock_.tick;
        const VrMove move = move_between(before, track_.pose, elapsed + time_for_repeats(elapsed));
        const glm::vec3 now = velocity_of(move).linear;

        // A doubtful move was real if repeats have since explained it, or if this one is like it.
        const VrMove doubtful = timing_.doubtful;
        const glm::vec3 then = velocity_of(doubtful).linear;
        const bool real = continues(last().linear, then) || (continues(then, now) && is_gradual(now, then));
        if (real) {
            keep(doubtful);
        }
        timing_.age = timing_.repeated = 0.0f;
        timing_.doubtful = {};

        const bool hitch = may_be_hitch(move) && !is_gradual(last().linear, now);
        const bool glitch = length(now) > settings_.motion.max_hand_speed && !continues(last().linear, now);
        if (!hitch && !glitch) {
            keep(move);
            return {velocity_of(move)};
        }
        if (!real && doubtful.duration > 0.0f) {
            keep_stillness(doubtful.duration); // Or an old velocity would outlive any run of glitches.
        }
        timing_.doubtful = move;
        return {last(), 0.0f, hitch ? glm::vec3(0.0f) : move.shift};
    }

    VrTrack& track_;
    VrPoseTiming& timing_;
    const VrHandsSettings& settings_;
    PoseClock clock_;
    glm::vec3 travel_{0.0f};
};

} // namespace whipcord::detail::vr
