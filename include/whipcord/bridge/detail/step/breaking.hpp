// The moments at which a bridge breaks: a plank goes, or the ropes part and the deck becomes chains.
#pragma once

#include "../../../core/detail/particle_chain.hpp"
#include "../deck/form.hpp"
#include "../modes/forces.hpp"
#include "../modes/oscillator.hpp"
#include "lists.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// The pull of the ropes at their steeper end. `load` is the force with which the first vertical mode holds the deck
/// up.
///
/// The bridge's weight W gives a horizontal pull of W span / (8 sag), and a load in the middle gives 3/2 as much.
inline float bridge_tension(const BridgeSettings& settings, const BridgeFrame& frame, float load) {
    const float weight = maximum(bridge_mass(settings) * settings.gravity + 1.5f * load, 0.0f);
    const float steepest = std::fabs(frame.rise) + 4.0f * frame.sag;
    return weight * std::sqrt(square(frame.span) + square(steepest)) / (8.0f * frame.bearing_sag());
}

/// Keeps a point within the range that a state allows.
inline glm::vec3 usable_bridge_point(const glm::vec3& point) { return limit_length(point, 0.99f * max_magnitude); }

class BridgeBreaker {
public:
    BridgeBreaker(const BridgeSettings& settings, const BridgeFrame& rest, BridgeState& state, BridgeEventList& events)
        : settings_(settings), rest_(rest), state_(state), events_(events) {}

    /// Takes out the planks that the input names or overloads, with the pose and velocity that they have now.
    void lose_planks(const BridgeInput& input, float dt) {
        if (settings_.breaking.plank_strength > 0.0f) {
            lose_overloaded_planks(input, dt);
        }
        for (const std::uint32_t plank : input.knock_outs) {
            lose_plank(plank);
        }
    }

    /// Parts the ropes at the joint nearest to each fraction of the span. Returns how many found no room.
    std::uint32_t cut(Span<const float> cuts, BridgeEventKind kind) {
        if (state_.damage.joints.empty()) {
            become_chain();
        }
        std::array<bool, max_bridge_planks + 1> wanted{};
        for (const float along : cuts) {
            wanted[nearest_knot(along)] = true;
        }
        auto& joints = state_.damage.joints;
        std::uint32_t dropped = 0;
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const bool whole = (i == 0 || is_bridge_link(state_.damage, i - 1)) &&
                               (i + 1 == joints.size() || is_bridge_link(state_.damage, i));
            if (!whole || !wanted[joints[i].planks_before]) {
                continue;
            }
            if (!joints.insert(i, joints[i])) {
                ++dropped;
                continue;
            }
            joints[i].particle.link = 0.0f;
            events_.add({kind, joints[i].planks_before, 0, Footfall::none, joints[i].particle.position});
        }
        return dropped;
    }

private:
    void lose_overloaded_planks(const BridgeInput& input, float dt) {
        constexpr float landing_time = 0.1f; // In s. An impulse counts as a force that lasts this long.
        const BridgeForm form(settings_, rest_, state_, 1.0f);
        const float scale = 1e6f / settings_.space.units_per_metre;
        std::array<BridgeTally, max_bridge_planks> pressed{};
        const auto press = [&](const glm::vec3& point, float force) {
            const BridgePlace place = form.locate(point);
            if (is_on_bridge_deck(settings_, state_.damage, place)) {
                pressed[bridge_plank_at(settings_, place.along)].add(force * scale);
            }
        };
        for (const BridgeImpulse& blow : input.impulses) {
            press(blow.point, -dot(blow.impulse, rest_.axes.up) / landing_time);
        }
        for (const BridgeLoad& load : is_pause(dt) ? Span<const BridgeLoad>() : input.loads) {
            press(load.position, load.mass * settings_.gravity);
        }
        for (const BridgeForce& pull : is_pause(dt) ? Span<const BridgeForce>() : input.forces) {
            press(pull.point, -dot(pull.force, rest_.axes.up));
        }
        for (const BridgePull& pull : input.pulls) {
            press(pull.point, -dot(normalise(pull.impulse), rest_.axes.up) * pull.tension);
        }
        for (std::uint32_t plank = 0; plank < settings_.plank_count; ++plank) {
            if (pressed[plank].millionths() > settings_.breaking.plank_strength * scale) {
                lose_plank(plank);
            }
        }
    }

    void lose_plank(std::uint32_t plank) {
        if (!is_plank_lost(state_.damage, plank)) {
            state_.damage.lost_planks[plank / 32] |= 1U << (plank % 32);
            const BridgeCollider box = bridge_box(settings_, rest_, state_, plank, 1.0f);
            events_.add({BridgeEventKind::plank_lost, plank, 0, Footfall::none, box.pose.position, 0.0f, box});
        }
    }

    [[nodiscard]] std::uint32_t nearest_knot(float along) const {
        const float planks = along * static_cast<float>(settings_.plank_count);
        const auto gap = [&](std::uint32_t knot) { return std::fabs(static_cast<float>(knot) - planks); };
        std::uint32_t nearest = 0;
        for (const BridgeJoint& joint : state_.damage.joints) {
            nearest = gap(joint.planks_before) < gap(nearest) ? joint.planks_before : nearest;
        }
        return nearest;
    }

    /// The joints start with the shape and velocity that the modes gave the deck. A step gives them their masses.
    void become_chain() {
        constexpr float deepest_start = 0.3f; // In m.
        const BridgeForm before(settings_, rest_, state_, 0.0f);
        const BridgeForm now(settings_, rest_, state_, 1.0f);
        const auto links = minimum(settings_.plank_count, static_cast<std::uint32_t>(max_bridge_links));
        const float fastest = from_si(settings_.space, bridge_max_speed);
        FixedVector<BridgeJoint, max_bridge_joints> joints;
        for (std::uint32_t i = 0; i <= links; ++i) {
            const std::uint32_t knot = (i * settings_.plank_count + links / 2) / links;
            const BridgePlace place{bridge_knot_along(settings_, knot)};
            const BridgeSample sample = now.sample(place);
            const glm::vec3 position = usable_bridge_point(sample.position);
            if (i > 0) {
                joints.back().particle.link =
                    minimum(distance(joints.back().particle.position, position), max_magnitude);
            }
            joints.push_back({chain_particle(position, limit_length(sample.velocity, fastest), 1.0f, 0.0f),
                              usable_bridge_point(before.sample(place).position), knot});
            // A whole deck passes through the ground, so it may start in a ledge. The first step will look.
            joints.back().contacts.push_back({sample.normal, {}, 0.0f, 0.0f, from_si(settings_.space, deepest_start)});
        }
        state_.damage.right = bridge_frame_at(settings_, rest_, state_.ends, 1.0f).axes.right;
        state_.damage.joints = joints;
        state_.pull = {};
        state_.pulled = false;
        state_.hanging = {};
        state_.displacement.vertical = state_.previous.vertical = state_.velocity.vertical = {};
    }

    const BridgeSettings& settings_;
    const BridgeFrame& rest_;
    BridgeState& state_;
    BridgeEventList& events_;
};

} // namespace whipcord::detail
