// The part of an animation clip that one step plays.
#pragma once

#include "../core/clip_analysis.hpp"
#include "../core/skeleton.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"

#include <cstdint>

namespace whipcord {

/// What a clip shows before its start and after its end.
enum class ClipEnds : std::uint8_t {
    hold, ///< Its first pose and its last.
    loop, ///< It repeats.
};

/// Returns the enumerator's name.
inline const char* name_of(ClipEnds ends) { return detail::enumerator_name(ends, {"hold", "loop"}); }

/// A character that plays a clip for one step, while it moves steadily through the world.
struct ClipPlayback {
    ClipView clip;                  ///< The clip, sampled at even times. Here two poses are enough.
    float from = 0.0f;              ///< The time in the clip as the step starts, in seconds.
    float to = 0.0f;                ///< The time as the step ends. In a loop, let it count on past the clip's end.
    JointTransform start_root{};    ///< The model's transform in the world as the step starts.
    JointTransform end_root{};      ///< The model's transform in the world as the step ends.
    ClipEnds ends = ClipEnds::hold; ///< Whether the clip repeats.

    /// Lists the fields for `visit_fields`, without the clip's poses.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"clip.duration", units::seconds, {1e-3f, 1e5f}}, self.clip.duration);
        visit({"from", units::seconds, {-1e5f, 1e5f}}, self.from);
        visit({"to", units::seconds, {-1e5f, 1e5f}}, self.to);
        visit({"start_root"}, self.start_root);
        visit({"end_root"}, self.end_root);
        visit({"ends"}, self.ends);
    }
};

} // namespace whipcord
