// The rest curve of a bridge whose ends have moved: its sag follows the span, and its planks keep their lengths.
#pragma once

#include "../../ends.hpp"
#include "frame.hpp"

#include <cmath>

namespace whipcord::detail {

inline glm::vec3 bridge_chord(const BridgeSettings& settings, const BridgeOffsets& offsets) {
    return (settings.end - settings.start) + (offsets.end - offsets.start);
}

/// The length of a hanging rope, by L^2 = chord^2 + 16/3 (sag span / chord)^2. That is the parabola's own series for a
/// shallow sag, and stays near the truth for a deep one.
inline double bridge_rope_length(const BridgeFrame& frame, double sag) {
    const auto span = static_cast<double>(frame.span);
    const auto rise = static_cast<double>(frame.rise);
    const double chord_squared = span * span + rise * rise;
    return std::sqrt(chord_squared + 16.0 / 3.0 * sag * sag * span * span / chord_squared);
}

/// The sag between the ends of `moved`. It is the one at which the ropes are as long as their tension stretches them,
/// and that tension is in proportion to span / sag.
inline float bridge_sag(const BridgeSettings& settings, const BridgeFrame& rest, const BridgeFrame& moved) {
    if (moved.span == rest.span && moved.rise == rest.rise) {
        return rest.sag;
    }
    const double rest_length = bridge_rope_length(rest, static_cast<double>(rest.sag));
    const double rest_stretch = rest_length * static_cast<double>(settings.rope_stretch);
    const double stretch_times_sag = rest_stretch * static_cast<double>(rest.sag * moved.span / rest.span);
    double low = 0.0;
    double high = 0.5 * rest_length + static_cast<double>(rest.sag);
    for (int halving = 0; halving < 32; ++halving) {
        const double sag = 0.5 * (low + high);
        const double stretch = bridge_rope_length(moved, sag) - (rest_length - rest_stretch);
        (stretch * sag > stretch_times_sag ? high : low) = sag;
    }
    return static_cast<float>(low);
}

/// The frame between ends that have these offsets. `rest` is the frame of the settings.
inline BridgeFrame moved_bridge_frame(const BridgeSettings& settings, const BridgeFrame& rest,
                                      const BridgeOffsets& offsets, const glm::vec3& chord) {
    BridgeFrame frame(settings, settings.start + offsets.start, chord);
    frame.sag = maximum(rest.sag + offsets.sag, 0.0f);
    frame.moved = true;
    frame.built = rest.arc();
    return frame;
}

/// The frame of a whole bridge when `share` of the last step had gone by, from 0 to 1.
inline BridgeFrame bridge_frame_at(const BridgeSettings& settings, const BridgeFrame& rest, const BridgeEndState& ends,
                                   float share) {
    if (!ends.moved) {
        return rest;
    }
    const BridgeOffsets& from = ends.previous;
    const BridgeOffsets& to = ends.offsets;
    if (share > 0.0f && share < 1.0f) {
        const BridgeOffsets between{mix(from.start, to.start, share), {}, mix(from.sag, to.sag, share)};
        const glm::vec3 chord = mix(bridge_chord(settings, from), bridge_chord(settings, to), share);
        // Ends that swap sides within a step have no span half-way.
        if (!validate_bridge_span(settings.space, chord, "")) {
            return moved_bridge_frame(settings, rest, between, chord);
        }
    }
    const BridgeOffsets& nearest = share < 0.5f ? from : to;
    return moved_bridge_frame(settings, rest, nearest, bridge_chord(settings, nearest));
}

} // namespace whipcord::detail
