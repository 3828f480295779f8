// Probes the ground under a sole as it is posed, and finds the ridges and edges that lie between its probes.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../foot_ground.hpp"
#include "foot_support.hpp"
#include "footprint.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Which points of a sole are probed.
enum class SolePattern : std::uint8_t {
    line,    ///< Heel, arch, toe and tip on the centre line: enough for a locked foot that they carry.
    outline, ///< Both sides of heel and toe, and both ends: enough for a foot in the air.
    all,     ///< The outline and the arch.
};

class SoleProbe {
public:
    SoleProbe(const FootSearch& search, const Footprint& print, const PlacedPrint& placed)
        : search_(search), print_(print), placed_(placed), up_(search.up), normal_(rotate(placed.correction, up_)) {}

    /// Up to thirteen probes, and one cast between each two of heel, arch, toe and tip.
    FootSupport find(SolePattern pattern) {
        const glm::vec3 heel = rotate(placed_.correction, print_.heel);
        const glm::vec3 toe = rotate(placed_.correction, print_.toe);
        if (search_.settings->probes == FootProbes::one_ray) {
            probe(glm::vec3(0.0f), 0.0f);
        } else if (print_.half_length <= 0.0f) {
            probe(toe, 0.0f);
        } else {
            const float side = pattern == SolePattern::line ? 0.0f : print_.half_width;
            probe(heel, side);
            if (pattern != SolePattern::outline) {
                probe(mix(heel, toe, 0.5f), 0.0f);
            }
            probe(toe, side);
            if (print_.tip_length > 0.0f) {
                probe(rotate(placed_.correction, print_.tip), 0.0f);
            }
            for (std::size_t i = 1; i < samples_.size(); ++i) {
                probe_between(samples_[i - 1], samples_[i]);
            }
            if (support_.on_edge) { // On broken ground a stone may lie between those probes.
                for (const glm::vec3& arm :
                     {mix(heel, toe, 0.5f), mix(toe, rotate(placed_.correction, print_.tip), 0.8f)}) {
                    probe_point(arm + placed_.across * side);
                    probe_point(arm - placed_.across * side);
                }
            }
            if (side > 0.0f) { // The corner of a stone may point between the two sides.
                probe_point(heel);
                if (print_.tip_length <= 0.0f || support_.on_edge) {
                    probe_point(toe);
                }
            }
            // A foot that points down leads with its instep.
            if (dot(print_.ankle - print_.tip, print_.heading) > 0.0f) {
                probe_point(mix(toe, rotate(placed_.correction, print_.ankle), 0.75f));
            }
        }
        if (!samples_.empty()) {
            const glm::vec3 slope = shared_slope(samples_);
            const float run = samples_.back().run - samples_[0].run;
            const float climb = samples_.back().height - samples_[0].height;
            support_.slope = spans_steps(slope) ? ramp_slope(slope, placed_.heading, run, climb)
                                                : bridging_slope(slope, placed_.heading, run, climb);
        }
        return support_;
    }

private:
    [[nodiscard]] glm::vec3 below(const glm::vec3& arm) const { return placed_.centre + project_on_plane(arm, up_); }

    /// The height of a point of the sole over the print's centre. Where the animation sinks the sole into its floor,
    /// each point may sink as far as it does there, and no further.
    [[nodiscard]] float above(const glm::vec3& arm) const {
        return dot(arm, up_) - clamped(dot(arm, normal_), 0.0f, maximum(-print_.lift, 0.0f));
    }

    /// Whether the sole lies over two steps or more that go the same way.
    [[nodiscard]] bool spans_steps(const glm::vec3& slope) const {
        int steps = 0;
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            const float run = samples_[i].run - samples_[i - 1].run;
            const float step = samples_[i].height - samples_[i - 1].height - dot(slope, placed_.heading) * run;
            steps += std::fabs(step) > search_.settings->swing.clearance && run > 0.0f ? (step > 0.0f ? 1 : -1) : 0;
        }
        return steps >= 2 || steps <= -2;
    }

    GroundSample probe_point(const glm::vec3& arm) {
        const GroundSample sample = search_.ground_at(below(arm));
        add_support(support_, sample, above(arm));
        return sample;
    }

    /// Probes `side` to the left and the right of a point of the centre line, and keeps the higher.
    void probe(const glm::vec3& middle, float side) {
        constexpr float uneven = 0.01f; // Of the width: two sides that differ by less are on one plane.
        const glm::vec3 offset = placed_.across * side;
        glm::vec3 arm = middle + offset;
        GroundSample sample = probe_point(arm);
        sample.height -= dot(offset, up_);
        if (side > 0.0f) {
            GroundSample other = probe_point(middle - offset);
            other.height += dot(offset, up_);
            const bool alike = other.ground == sample.ground;
            const bool differ = !alike || std::fabs(other.height - sample.height) > uneven * side;
            support_.on_edge = support_.on_edge || differ;
            if (differ && (alike ? other.height > sample.height : other.ground < sample.ground)) {
                sample = other;
                arm = middle - offset;
            }
            arm = differ ? arm : middle;
        }
        if (sample.ground == FootGround::walkable) {
            const glm::vec3 slope = slope_of(sample.normal, up_);
            samples_.push_back({arm, dot(middle, placed_.heading), sample.height, dot(slope, placed_.heading), slope});
        }
    }

    void probe_between(const SoleSample& back, const SoleSample& front) {
        if (const std::optional<float> ridge = ridge_between(back, front)) {
            const glm::vec3 arm = mix(back.arm, front.arm, *ridge);
            const float top = front.height + search_.settings->ground.headroom;
            add_support(support_, search_.probe->first_below(below(arm), top), above(arm));
            return;
        }
        const float step =
            front.height - back.height - 0.5f * (back.gradient + front.gradient) * (front.run - back.run);
        if (std::fabs(step) > 0.5f * search_.settings->swing.clearance) {
            probe_edge(step > 0.0f ? back : front, step > 0.0f ? front : back, std::fabs(step));
        }
    }

    /// A sole that slants down across a stair's edge rests on that edge. A ray just under the upper tread finds it.
    void probe_edge(const SoleSample& lower, const SoleSample& upper, float step) {
        constexpr float under = 0.1f;    // Of the step.
        constexpr float slanted = 0.01f; // Likewise: a sole that falls by less across the edge lies on the tread.
        const float far_height = upper.height + upper.gradient * (lower.run - upper.run);
        const float at_upper = upper.height - above(upper.arm);
        const float at_lower = far_height - above(lower.arm);
        if (at_lower - at_upper <= slanted * step) {
            return;
        }
        const std::optional<Hit> hit = search_.probe->ray(below(lower.arm) + up_ * (far_height - under * step),
                                                          below(upper.arm) + up_ * (upper.height - under * step));
        if (hit && hit->fraction > 0.0f) {
            support_.height = maximum(support_.height, mix(at_lower, at_upper, hit->fraction));
        }
    }

    const FootSearch& search_;
    const Footprint& print_;
    const PlacedPrint& placed_;
    glm::vec3 up_;
    glm::vec3 normal_;
    FootSupport support_{};
    FixedVector<SoleSample, 4> samples_{};
};

} // namespace whipcord::detail
