// Chooses where a swinging foot will land, and keeps that choice up to date.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foot_support.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "look_ahead.hpp"
#include "sole_probe.hpp"
#include "stride.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// What is left of a swing.
struct SwingWay {
    float to_go = 0.0f;    ///< Along the travel, from the animated foot to where it will land.
    glm::vec3 shift{0.0f}; ///< From there to where the foot itself will.
};

/// Lives for one step, and changes `foot` as it goes. Points are relative to the character's origin.
class LandingPlan {
public:
    LandingPlan(const FeetTick& tick, const FootSearch& search, const Footprint& print, const FootMotion& motion,
                FootState& foot)
        : tick_(tick), settings_(*tick.settings), search_(search), print_(print), motion_(motion), foot_(foot),
          along_(tick.travel.along) {}

    /// Keeps the landing, or chooses one if there is none. Returns the way to it.
    std::optional<SwingWay> follow(const LegTop& top) {
        constexpr float overshoot = 0.3f; // Of a leg. A foot that goes this far past its landing has another stride.
        FootLanding& landing = foot_.landing;
        if (foot_.stride.length <= 0.0f || !foot_.stride.measuring || !motion_.ground_move ||
            settings_.probes == FootProbes::one_ray || settings_.swing.look_ahead <= 0.0f) {
            return std::nullopt;
        }
        landing.point -= tick_.travel.move;
        landing.expected -= project_on_plane(tick_.travel.move, tick_.up);
        landing.path -= dot(tick_.travel.move, tick_.up);
        const glm::vec3 animated = animated_landing(tick_, foot_.stride);
        way_.to_go = dot(animated - print_.centre, along_);
        if (way_.to_go < -overshoot * tick_.leg) {
            return std::nullopt;
        }
        expected_ = animated + landing_shift(tick_, top, foot_.stride);
        landing.chosen = landing.chosen && is_on_the_way(landing.point);
        if (!landing.chosen) {
            choose(*expected_);
        }
        way_.shift = limit_length(project_on_plane(landing.point, tick_.up) - animated, settings_.stride.max_shift);
        return landing.chosen ? std::optional(way_) : std::nullopt;
    }

    /// Improves the landing for the next step, with the casts that the ground under the foot has left.
    void refine() {
        constexpr std::uint32_t least_casts = 6;
        constexpr float astray = 0.05f; // Of a leg. A landing is chosen again when the stride's end moves this far,
        constexpr float distant = 0.7f; // or when the way to one that was this far off has halved.
        if (!expected_ || search_.probe->casts_left() < least_casts) {
            return;
        }
        const FootLanding last = foot_.landing;
        if (!last.chosen || distance(*expected_, last.expected) > astray * tick_.leg ||
            (last.distance > distant * tick_.leg && way_.to_go < 0.5f * last.distance)) {
            choose(*expected_);
            if (!foot_.landing.chosen && search_.probe->casts_left() == 0) {
                foot_.landing = last;
            }
        } else if (last.rough) {
            measure();
        }
    }

private:
    static constexpr float doubt = 0.4f; ///< How much the gradient of ground not yet seen may differ from the last.

    /// The character will not climb what is much higher than its way, such as a crate that it is about to stop at. And
    /// what is much lower may be a face inside a hill.
    [[nodiscard]] bool is_on_the_way(const glm::vec3& point) const {
        const float rise = dot(point, tick_.up) - tick_.travel.gradient * dot(point, along_);
        return std::fabs(rise) <
               highest_step * settings_.ground.max_rise + 0.5f * doubt * length(project_on_plane(point, tick_.up));
    }

    void choose(const glm::vec3& expected) {
        const FootLanding last = foot_.landing;
        // It starts from its last choice, so as not to change treads on the way.
        const glm::vec3 nudge = last.chosen ? project_on_plane(last.point, tick_.up) - last.expected : glm::vec3(0.0f);
        const glm::vec3 wanted = expected + nudge;
        FootSearch search = search_;
        search.expected = {wanted, tick_.travel.gradient * dot(wanted, along_), along_ * tick_.travel.gradient};
        const float unseen = doubt * length(wanted);
        search.top = search.expected.height + settings_.ground.max_rise + unseen;
        search.raised = 0.5f * unseen;
        search.probe->set_floor(search.expected.height - unseen);
        foot_.landing = LandingSearch(tick_, search, print_).near_to(wanted);
        search.probe->set_floor(minimum(dot(tick_.ramp(), print_.centre), 0.0f));
        foot_.landing.chosen = foot_.landing.chosen && is_on_the_way(foot_.landing.point);
        foot_.landing.rough = foot_.wary > 0.0f && !foot_.landing.on_edges;
        foot_.landing.expected = expected;
        foot_.landing.distance = way_.to_go;
        foot_.landing.path = last.chosen ? last.path : motion_.expected.height;
        foot_.landing.lead = last.chosen ? last.lead : 0.0f;
    }

    /// Lays the whole sole on its landing, to find how high that is.
    void measure() {
        constexpr float rounded = 0.8f; // The fraction of a shoe's width that its corners have.
        FootLanding& landing = foot_.landing;
        const glm::vec3 centre = project_on_plane(landing.point, tick_.up);
        FootSearch search = search_;
        search.expected = {centre, dot(landing.point, tick_.up), landing.slope};
        search.top = search.expected.height + settings_.ground.max_rise;
        search.probe->set_floor(search.expected.height);
        Footprint flat = print_;
        flat.shoe = {};
        flat.lift = 0.0f;
        flat.half_width *= rounded;
        flat.heel = print_.heading * -print_.half_length;
        flat.toe = print_.heading * print_.half_length;
        flat.tip = flat.toe + print_.heading * print_.tip_length;
        flat.ankle = flat.heel;
        const glm::quat tilt = sole_tilt(landing.slope, print_.heading, tick_.up, settings_.ankle);
        const PlacedPrint placed{centre, print_.heading, tilt, rotate(tilt, print_.heading),
                                 rotate(tilt, cross(tick_.up, print_.heading))};
        const FootSupport support = SoleProbe(search, flat, placed).find({true});
        search.probe->set_floor(minimum(dot(tick_.ramp(), print_.centre), 0.0f));
        if (support.ground == FootGround::walkable &&
            std::fabs(support.height - search.expected.height) < settings_.ground.headroom) {
            landing.point = centre + tick_.up * support.height;
        }
        landing.rough = false;
    }

    const FeetTick& tick_;
    const FeetSettings& settings_;
    FootSearch search_;
    const Footprint& print_;
    const FootMotion& motion_;
    FootState& foot_;
    glm::vec3 along_;
    SwingWay way_{};
    std::optional<glm::vec3> expected_; ///< Where the stride would put the foot, if that is known.
};

} // namespace whipcord::detail
