// Probes the centre line of a sole on uneven ground, for the slope that it should take and for the ridges and edges
// that lie between its probes.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "foot_support.hpp"
#include "sole_ground.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

class SoleLine {
public:
    explicit SoleLine(SoleGround& ground)
        : ground_(ground), search_(ground.search()), print_(ground.print()), placed_(ground.placed()),
          hull_(ground.hull()), up_(search_.up) {}

    /// Heel, arch, toe and tip, and one cast between each two.
    void probe() {
        const bool has_tip = print_.tip_length > 0.0f;
        add_sample(end_of_sole(hull_.heel(), hull_.toe()));
        add_sample(mix(hull_.heel(), hull_.toe(), 0.5f));
        add_sample(has_tip ? hull_.toe() : end_of_sole(hull_.toe(), hull_.heel()));
        if (has_tip) {
            add_sample(end_of_sole(hull_.tip(), hull_.toe()));
        }
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            probe_between(samples_[i - 1], samples_[i]);
        }
        if (!samples_.empty()) {
            const glm::vec3 slope = shared_slope(samples_);
            const float run = samples_.back().run - samples_[0].run;
            const float climb = samples_.back().height - samples_[0].height;
            ground_.support.slope = spans_steps(slope) ? ramp_slope(slope, placed_.heading, run, climb)
                                                       : bridging_slope(slope, placed_.heading, run, climb);
        }
    }

private:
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

    /// The ends of a sole lie outside a round shoe. This moves one to where the shoe begins to curve up.
    [[nodiscard]] glm::vec3 end_of_sole(const glm::vec3& end, const glm::vec3& inner) const {
        constexpr float hardly = 0.08f; // Of the foot's length.
        constexpr float curve = 0.5f;   // The gradient of the shoe there.
        if (print_.shoe.empty()) {
            return end;
        }
        const glm::vec3 out = normalise(end - inner);
        const glm::vec3 side = normalise(cross(out, rotate(placed_.correction, print_.ankle) - end));
        const glm::vec3 furthest = hull_.points()[hull_.furthest_along(out * curve + cross(out, side), 0.0f)].arm;
        const glm::vec3 place = furthest - side * dot(furthest - end, side);
        // One that would hardly move stays, as it may have been probed already.
        return dot(place - inner, out) > 0.0f && distance(place, end) > hardly * ground_.size() ? place : end;
    }

    void add_sample(const glm::vec3& arm) {
        const GroundSample sample = ground_.probe_station(arm);
        if (sample.ground == FootGround::walkable) {
            const glm::vec3 slope = slope_of(sample.normal, up_);
            samples_.push_back({arm, dot(arm, placed_.heading), sample.height, dot(slope, placed_.heading), slope});
        }
    }

    void probe_between(const SoleSample& back, const SoleSample& front) {
        if (const std::optional<float> ridge = ridge_between(back, front)) {
            const glm::vec3 arm = mix(back.arm, front.arm, *ridge);
            const float top = front.height + search_.settings->ground.headroom;
            add_support(ground_.support, search_.probe->first_below(ground_.below(arm), top), ground_.above(arm));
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
        const float at_upper = upper.height - ground_.above(upper.arm);
        const float at_lower = far_height - ground_.above(lower.arm);
        if (at_lower - at_upper <= slanted * step) {
            return;
        }
        const std::optional<Hit> hit =
            search_.probe->ray(ground_.below(lower.arm) + up_ * (far_height - under * step),
                               ground_.below(upper.arm) + up_ * (upper.height - under * step));
        if (hit && hit->fraction > 0.0f) {
            ground_.support.height = maximum(ground_.support.height, mix(at_lower, at_upper, hit->fraction));
        }
    }

    SoleGround& ground_;
    const FootSearch& search_;
    const Footprint& print_;
    const PlacedPrint& placed_;
    const ShoeHull& hull_;
    glm::vec3 up_;
    FixedVector<SoleSample, 4> samples_{};
};

} // namespace whipcord::detail
