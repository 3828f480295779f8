// Holds a foot still on its ground, by setting its slip and its twist from the animation.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "stride.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// Lives for one step, and changes `foot` as it goes. Points are relative to the character's origin.
class FootLock {
public:
    /// A foot whose lock has let go locks again within this fraction of the lock's distance.
    static constexpr float to_return = 0.25f;

    FootLock(const FeetTick& tick, const LegInput& leg, const Footprint& print, const FootMotion& motion,
             FootState& foot)
        : tick_(tick), settings_(*tick.settings), leg_(leg), print_(print), motion_(motion), foot_(foot) {}

    /// How far the foot may be from the animation.
    [[nodiscard]] float max_slip(float standing) const {
        return standing + (is_striding(tick_, foot_.stride) ? settings_.stride.max_shift : 0.0f);
    }

    /// Sets the slip and the twist that keep the foot at `point` with its last heading, if they are within limits.
    bool hold_at(const glm::vec3& point, float max_distance, float max_twist) {
        const glm::vec3 slip = project_on_plane(point, tick_.up) - print_.centre;
        const float twist =
            signed_angle(print_.heading, rotate(foot_.hold.frame.rotation, foot_.hold.heading), tick_.up);
        if (length(slip) > max_distance || std::fabs(twist) > max_twist) {
            return false;
        }
        foot_.slip = {slip, glm::vec3(0.0f)};
        foot_.twist = {twist, 0.0f};
        return true;
    }

    /// Holds a foot that is down, or else eases it back to the animation.
    void hold_or_release(bool was_down) {
        constexpr float still_speed = 0.15f; // Legs a second, downwards.
        constexpr float on_floor = 0.35f;    // Of the contact's `max_height`.
        constexpr float slow = 0.8f;         // Of the body's speed.
        constexpr float sooner = 1.25f; // A twist unwinds this much faster than a slip, so that the foot locks sooner.
        const bool holds = foot_.stride.down && settings_.lock.enabled && tick_.input->on_ground;
        // A foot holds its place while it still comes down on to its ground. So does one that the animation had already
        // put down in the last step, which only the speed read in this one has shown.
        bool arrived = was_down;
        if (!was_down && leg_.contact == FootContact::detect && motion_.velocity) {
            const ClipMotion clip = clip_motion(tick_, *motion_.velocity);
            arrived = foot_.lift - print_.lift < still_speed * tick_.leg * tick_.dt ||
                      (foot_.lift < on_floor * settings_.contact.max_height &&
                       length(clip.foot) < maximum(slow * length(clip.body), settings_.contact.max_speed));
        }
        const bool waits = arrived && foot_.phase == FootPhase::swinging && motion_.ground_move;
        if (holds && (waits || foot_.phase == FootPhase::locked) &&
            hold(waits ? motion_.expected.centre : from_foothold(tick_, foot_.hold, foot_.hold.anchor))) {
            return;
        }
        if (holds && foot_.landing.chosen) {
            return; // It lands where its swing has taken it.
        }
        unlock_foot(foot_);
        foot_.slip = tick_.release_spring.advance(foot_.slip, glm::vec3(0.0f));
        if (foot_.twist.value != 0.0f || foot_.twist.velocity != 0.0f) {
            const Spring& release = settings_.lock.release;
            foot_.twist =
                SpringStep({release.frequency * sooner, release.damping_ratio}, tick_.dt).advance(foot_.twist, 0.0f);
        }
        foot_.slip.value = project_on_plane(foot_.slip.value, tick_.up);
        confine(foot_.slip,
                maximum(settings_.lock.max_distance, settings_.swing.max_hold) + settings_.stride.max_shift);
        confine(foot_.twist, -pi, pi);
    }

    /// A foot that lands locks at once. One whose lock has let go waits until it is nearly back with the animation.
    void take(bool lands) {
        const FootLockSettings& lock = settings_.lock;
        if (lock.enabled && (lands || (length(foot_.slip.value) <= to_return * lock.max_distance &&
                                       std::fabs(foot_.twist.value) <= to_return * lock.max_twist))) {
            foot_.phase = FootPhase::locked;
            foot_.hold.anchor = foot_.hold.point;
        }
    }

    /// A shoe rolls over its own round heel and toe, and over its sides. So once a locked foot has been laid, this
    /// moves it and its anchor by as much as keeps its lowest point where that was.
    WHIPCORD_FLATTEN void roll(PlacedPrint& placed) {
        const Foothold& hold = foot_.hold;
        const glm::vec3 own_up = unrotate(print_.rotation, tick_.up);
        const ShoeContact* lowest = nullptr;
        for (const ShoeContact& contact : hold.contacts) {
            const auto height = [&](const ShoeContact& one) { return dot(print_.shoe[one.index].position, own_up); };
            lowest = contact.index < print_.shoe.size() && (lowest == nullptr || height(contact) < height(*lowest))
                         ? &contact
                         : lowest;
        }
        if (!held_ || lowest == nullptr) {
            return;
        }
        const glm::vec3 now = placed.centre + print_.shoe_point(lowest->index, placed.correction);
        const glm::vec3 move = limit_length(project_on_plane(from_foothold(tick_, hold, lowest->point) - now, tick_.up),
                                            print_.half_length + print_.tip_length);
        shift(placed, move);
        foot_.stride.drift -= tick_.to_travel(move);
    }

    /// Moves a foot that has been laid, and the place that its lock holds.
    void shift(PlacedPrint& placed, const glm::vec3& move) {
        placed.centre += move;
        foot_.slip.value += move;
        foot_.hold.anchor += unrotate(foot_.hold.frame.rotation, move);
    }

    /// Notes the points of the shoe that may be lowest in the next step.
    WHIPCORD_FLATTEN void note_contacts(const PlacedPrint& placed) {
        constexpr float tip = 0.4f; // A gradient.
        foot_.hold.contacts.clear();
        if (print_.shoe.empty() || (!foot_.stride.down && print_.lift > settings_.contact.max_height)) {
            return;
        }
        for (const float gradient : {0.0f, tip, -tip}) {
            const std::size_t index = print_.lowest_if_tipped(gradient, tick_.up);
            if (!foot_.hold.contacts.empty() && foot_.hold.contacts[0].index == index) {
                continue;
            }
            const glm::vec3 point = placed.centre + tick_.up * foot_.rise + print_.shoe_point(index, placed.correction);
            foot_.hold.contacts.push_back({static_cast<std::uint32_t>(index), to_foothold(tick_, foot_.hold, point)});
        }
    }

private:
    /// Holds the foot at `place`, or as near as it may be. Returns false if the lock must let go.
    bool hold(const glm::vec3& place) {
        constexpr float on_the_spot =
            0.3f; // Of the lock's distance: an animated foot that turns this near is pivoting.
        const FootLockSettings& lock = settings_.lock;
        const bool strides = is_striding(tick_, foot_.stride) && tick_.travel.moving > 0.0f;
        // A character that stops keeps the stance in which it stopped, as long as that gets no wider.
        const float widest = lock.max_distance + 0.5f * settings_.stride.max_shift;
        // In its first steps, a foot that a riser has made land short is judged by the animation's drift since then.
        const bool just_landed = tick_.travel.moving > 0.0f && length(foot_.stride.drift) < lock.max_distance;
        const float kept =
            just_landed ? widest : minimum(length(foot_.slip.value) + settings_.swing.clearance * tick_.dt, widest);
        // In a stride the foot will soon lift, and until then it drags and pivots as little as it can.
        if (!strides && hold_at(place, maximum(lock.max_distance, kept), lock.max_twist)) {
            held_ = true;
            return true;
        }
        if (!hold_at(place, strides ? max_magnitude : on_the_spot * lock.max_distance, 2.0f * pi)) {
            return false;
        }
        if (std::fabs(foot_.twist.value) > lock.max_twist) {
            pivot_to(clamped(foot_.twist.value, -lock.max_twist, lock.max_twist));
        }
        held_ = length(foot_.slip.value) <= max_slip(lock.max_distance);
        confine(foot_.slip, max_slip(lock.max_distance));
        return true;
    }

    /// Turns the held foot about its lower end.
    void pivot_to(float twist) {
        const glm::vec3 before = rotate(rotation_about(tick_.up, foot_.twist.value), print_.heading);
        const glm::vec3 after = rotate(rotation_about(tick_.up, twist), print_.heading);
        const glm::vec3 move = (before - after) * (print_.pitch_sine > 0.0f ? print_.half_length : -print_.half_length);
        foot_.slip.value += move;
        foot_.twist.value = twist;
        foot_.hold.anchor += unrotate(foot_.hold.frame.rotation, move);
        foot_.hold.heading = unrotate(foot_.hold.frame.rotation, after);
    }

    const FeetTick& tick_;
    const FeetSettings& settings_;
    const LegInput& leg_;
    const Footprint& print_;
    const FootMotion& motion_;
    FootState& foot_;
    bool held_ = false; ///< Whether the foot is exactly at its place in this step.
};

} // namespace whipcord::detail
