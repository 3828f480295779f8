// Reads keys from a clip. Between two of its frames a clip is a plain blend, so a step is cut at each frame.
#pragma once

#include "../../clip_playback.hpp"
#include "../path/arc.hpp"
#include "keys.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// Lives for one call. It counts in frames, and in fractions of the step.
class ClipKeys {
public:
    /// A step that plays more frames is cut into this many even pieces.
    static constexpr std::uint32_t max_pieces = 64;

    /// Checks everything that the other functions read.
    static Error validate(const KeptJoints& joints, const ClipPlayback& playback) {
        if (joints.list.empty()) {
            return {ErrorCode::not_found, "binding", "has not been bound to a skeleton"};
        }
        const Span<const JointTransform>& poses = playback.clip.poses;
        if (poses.data() == nullptr || poses.size() < 2 * joints.skeleton_size ||
            poses.size() % joints.skeleton_size != 0) {
            return {ErrorCode::wrong_size, "clip.poses", "must hold two or more whole poses"};
        }
        const Error error = validate_fields(Space{}, playback);
        return error ? error : ClipKeys(joints, playback).validate_frames();
    }

    ClipKeys(const KeptJoints& joints, const ClipPlayback& playback)
        : joints_(&joints), playback_(&playback),
          intervals_(static_cast<std::int64_t>(playback.clip.poses.size() / joints.skeleton_size) - 1),
          from_(frames_in(playback.from)), to_(frames_in(playback.to)) {}

    /// The key at a fraction of the step. At a frame, `inside` says which side of it is meant.
    void read(float fraction, float inside, JointKey& key) const {
        const std::int64_t interval = interval_at(frame_at(inside));
        const auto blend = static_cast<float>(clamped(frame_at(fraction) - static_cast<double>(interval), 0.0, 1.0));
        const JointTransform* before = poses_of(interval);
        const JointTransform* after = before + joints_->skeleton_size;
        key.raw_size() = static_cast<std::uint32_t>(joints_->list.size());
        key[0] = blend_joint(playback_->start_root, playback_->end_root, fraction);
        for (std::size_t i = 1; i < key.size(); ++i) {
            const std::size_t source = joints_->list[i].source;
            key[i] = blend_joint(before[source], after[source], blend);
        }
        for (JointTransform& joint : key) {
            joint.rotation = normalise(joint.rotation);
        }
    }

    /// Calls `visit(fractions, first, last)` for each piece of the step in order, with the keys at its ends.
    template <class Visitor> void for_each_piece(Visitor visit) const {
        const double frames = std::fabs(to_ - from_);
        const double to_first = to_ > from_ ? std::floor(from_) + 1.0 - from_ : from_ + 1.0 - std::ceil(from_);
        const bool even = frames >= max_pieces;
        JointKey first;
        JointKey last;
        BladeInterval piece;
        for (std::uint32_t i = 0; piece.to < 1.0f; ++i) {
            const double reached = to_first + i;
            const float at_frame = reached < frames ? static_cast<float>(reached / frames) : 1.0f;
            piece = {piece.to, even ? share_of_count(i + 1, max_pieces) : at_frame};
            read(piece.from, even ? piece.from : piece.at(0.5f), first);
            read(piece.to, even ? piece.to : piece.at(0.5f), last);
            visit(piece, first.data(), last.data());
        }
    }

private:
    [[nodiscard]] double frames_in(float seconds) const {
        return static_cast<double>(seconds) / static_cast<double>(playback_->clip.duration) *
               static_cast<double>(intervals_);
    }

    [[nodiscard]] double frame_at(float fraction) const {
        return clamped(from_ + (to_ - from_) * static_cast<double>(fraction), minimum(from_, to_), maximum(from_, to_));
    }

    [[nodiscard]] std::int64_t interval_at(double frame) const {
        const auto interval = static_cast<std::int64_t>(std::floor(frame));
        return playback_->ends == ClipEnds::loop ? interval : clamped<std::int64_t>(interval, 0, intervals_ - 1);
    }

    /// The pose at the start of an interval. The one at its end follows it.
    [[nodiscard]] const JointTransform* poses_of(std::int64_t interval) const {
        const auto wrapped = static_cast<std::size_t>((interval % intervals_ + intervals_) % intervals_);
        return playback_->clip.poses.data() + wrapped * joints_->skeleton_size;
    }

    Error validate_frames() const {
        const std::int64_t first = interval_at(minimum(from_, to_));
        const std::int64_t last = minimum(interval_at(maximum(from_, to_)), first + intervals_ - 1);
        JointKey key;
        for (std::int64_t interval = first; interval <= last; ++interval) {
            for (std::size_t side = 0; side < 2; ++side) {
                const JointTransform& root = side == 0 ? playback_->start_root : playback_->end_root;
                read_key(*joints_, poses_of(interval) + side * joints_->skeleton_size, root, key);
                if (const Error error = validate_key(*joints_, key, "clip.joints")) {
                    return error;
                }
            }
        }
        return {};
    }

    const KeptJoints* joints_;
    const ClipPlayback* playback_;
    std::int64_t intervals_;
    double from_;
    double to_;
};

} // namespace whipcord::detail
