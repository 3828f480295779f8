// Tells whether the world disturbs the pieces of a cut bridge that lie still.
#pragma once

#include "../deck/form.hpp"
#include "../step/breaking.hpp"
#include "link_watch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// Made for one step of `dt` seconds, which is not a pause.
class BridgeWaking {
public:
    BridgeWaking(const BridgeState& state, const BridgeContactRules& rules, CheckedQuery& query, const Filter& filter,
                 float dt)
        : state_(state), joints_(state.damage.joints), rules_(rules), query_(query), filter_(filter), dt_(dt) {}

    /// Whether a body moves near the piece between these two joints, or something that it rests on has gone.
    [[nodiscard]] bool disturbs(std::size_t first, std::size_t last) const {
        for (std::size_t joint = first; joint < last; ++joint) {
            if (is_due(joint) && !is_supported(joint, joint + 1)) {
                return true;
            }
        }
        return (is_due(last) && !is_supported(last, last)) || moves_near(first, last);
    }

private:
    static constexpr std::size_t most_bodies = 8;
    static constexpr float still_speed = 0.005f; // In m/s. A slower body counts as still.

    /// The joints take turns to probe their contacts.
    [[nodiscard]] bool is_due(std::size_t joint) const {
        constexpr double interval = 0.25; // In s.
        const double turns = state_.time / interval + static_cast<double>(joint) / static_cast<double>(joints_.size());
        return std::floor(turns + static_cast<double>(dt_) / interval) > std::floor(turns);
    }

    [[nodiscard]] const glm::vec3& position(std::size_t joint) const { return joints_[joint].particle.position; }

    [[nodiscard]] bool is_supported(std::size_t joint, std::size_t next) const {
        const BridgeLinkPose pose(position(joint), position(next), rules_.right, 0.0f);
        return std::all_of(
            joints_[joint].contacts.begin(), joints_[joint].contacts.end(), [&](const BridgeContact& contact) {
                const glm::vec3 point = pose.at({contact.fraction, contact.across}).point;
                const Cast probe{usable_bridge_point(point + contact.normal * (rules_.radius + contact.depth)),
                                 usable_bridge_point(point - contact.normal * rules_.radius), rules_.cast_radius()};
                return dot(contact.force, contact.normal) <= 0.0f || query_.cast(probe, filter_);
            });
    }

    /// One query clears a whole piece in still surroundings. Otherwise its halves are tried, down to single links.
    [[nodiscard]] bool moves_near(std::size_t first, std::size_t last) const {
        FixedVector<std::array<std::size_t, 2>, max_bridge_joints> parts;
        parts.push_back({first, last});
        while (!parts.empty()) {
            const auto [from, to] = parts.back();
            parts.erase(parts.size() - 1);
            if (!may_hold_mover(from, to)) {
                continue;
            }
            if (to - from == 1) {
                return true;
            }
            parts.push_back({(from + to) / 2, to});
            parts.push_back({from, (from + to) / 2});
        }
        return false;
    }

    [[nodiscard]] bool may_hold_mover(std::size_t first, std::size_t last) const {
        Capsule volume{position(first), position(last), 0.0f};
        for (std::size_t joint = first + 1; joint < last; ++joint) {
            const float fraction = closest_share(volume.start, volume.end, position(joint));
            volume.radius = maximum(volume.radius, distance(position(joint), mix(volume.start, volume.end, fraction)));
        }
        volume.radius = minimum(volume.radius + rules_.reach(0.0f, dt_), max_magnitude);
        FixedVector<Collider, most_bodies> bodies;
        query_.overlap(volume, filter_, [&](const Overlap& found) {
            add_bridge_neighbour(bodies, found.collider);
            return Visit::next;
        });
        const auto moves = [&](const Collider& collider) {
            const std::optional<BodyState> body = query_.body(collider.body, collider.part);
            const glm::vec3 middle = mix(volume.start, volume.end, 0.5f);
            const float furthest = distance(middle, volume.end) + volume.radius;
            return body && largest_size(velocity_at(*body, middle)) + largest_size(body->angular_velocity) * furthest >
                               still_speed * rules_.metre;
        };
        return (bodies.full() && last - first > 1) || std::any_of(bodies.begin(), bodies.end(), moves);
    }

    const BridgeState& state_;
    const FixedVector<BridgeJoint, max_bridge_joints>& joints_;
    const BridgeContactRules& rules_;
    CheckedQuery& query_;
    const Filter& filter_;
    float dt_;
};

} // namespace whipcord::detail
