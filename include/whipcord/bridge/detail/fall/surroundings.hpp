// What is near one link of a cut bridge during a step.
//
// The host's world holds still for the step, but its bodies stand for things that move. So a cast is made in a frame
// that moves with them, and what it finds moves on at its body's velocity.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../../core/fixed_vector.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// A point of a surface. Positions are from the piece's origin, and times from the start of the step.
struct BridgeSurface {
    glm::vec3 start{0.0f}; ///< Where it is at time 0.
    glm::vec3 velocity{0.0f};
    glm::vec3 normal{0.0f};

    [[nodiscard]] glm::vec3 at(float time) const { return start + velocity * time; }
};

/// The host's world as one piece sees it in one step.
struct BridgeWorldView {
    CheckedQuery* query = nullptr;
    const Filter* filter = nullptr;
    glm::vec3 origin{0.0f};
    float time = 0.0f;      ///< The moment at which the bodies are where the host has them.
    float speed_up = 1.0f;  ///< A chain moves through only a part of a long step, so bodies move faster for it.
    float top_speed = 0.0f; ///< Of a body.

    [[nodiscard]] glm::vec3 world(const glm::vec3& point) const {
        return limit_length(origin + point, 0.99f * max_magnitude);
    }

    [[nodiscard]] glm::vec3 velocity_of(const Collider& collider, const glm::vec3& point) const {
        const std::optional<BodyState> body = query->body(collider.body, collider.part);
        return body ? limit_each(velocity_at(*body, point) * speed_up) : glm::vec3(0.0f);
    }

private:
    [[nodiscard]] glm::vec3 limit_each(const glm::vec3& v) const {
        return {clamped(v.x, -top_speed, top_speed), clamped(v.y, -top_speed, top_speed),
                clamped(v.z, -top_speed, top_speed)};
    }
};

/// A point that a link passes, and when.
struct BridgeWaypoint {
    glm::vec3 point{0.0f};
    float time = 0.0f;
};

/// Keeps one part of each body that an overlap finds. What it keeps does not depend on the order in which they come.
template <std::size_t Most> void add_bridge_neighbour(FixedVector<Collider, Most>& bodies, const Collider& found) {
    const auto same = [&](const Collider& known) { return known.body == found.body; };
    if (Collider* known = std::find_if(bodies.begin(), bodies.end(), same); known == bodies.end()) {
        bodies.insert_sorted(found, comes_before);
    } else {
        known->part = minimum(known->part, found.part);
    }
}

class BridgeSurroundings {
public:
    static constexpr std::size_t most_frames = 2;

    BridgeSurroundings() = default;

    /// Makes one overlap query. The frames are those of the slowest and the fastest body in `reach`, or just one if
    /// their velocities are within `alike`.
    BridgeSurroundings(const BridgeWorldView& view, const Capsule& reach, float alike) : view_(&view) {
        constexpr std::size_t most_bodies = 4;
        FixedVector<Collider, most_bodies> bodies;
        const Capsule volume{view.world(reach.start), view.world(reach.end), reach.radius};
        view.query->overlap(volume, *view.filter, [&](const Overlap& found) {
            add_bridge_neighbour(bodies, found.collider);
            return Visit::next;
        });
        FixedVector<glm::vec3, most_bodies> velocities;
        for (const Collider& body : bodies) {
            velocities.insert_sorted(
                view.velocity_of(body, mix(volume.start, volume.end, 0.5f)),
                [](const glm::vec3& a, const glm::vec3& b) { return length_squared(a) < length_squared(b); });
        }
        if (!velocities.empty()) {
            frames_.push_back(velocities[0]);
            if (distance(velocities[0], velocities.back()) > alike) {
                frames_.push_back(velocities.back());
            }
        }
    }

    /// The velocity of each frame. There is none if nothing is near.
    [[nodiscard]] const FixedVector<glm::vec3, most_frames>& frames() const { return frames_; }

    /// Returns the earliest surface in a sphere's way. It makes one cast in each frame.
    [[nodiscard]] std::optional<BridgeSurface> cast(const BridgeWaypoint& from, const BridgeWaypoint& to,
                                                    float radius) const {
        std::optional<BridgeSurface> first;
        float earliest = 2.0f;
        for (const glm::vec3& frame : frames_) {
            const Cast path{view_->world(from.point + frame * (view_->time - from.time)),
                            view_->world(to.point + frame * (view_->time - to.time)), radius};
            const std::optional<Hit> hit = view_->query->cast(path, *view_->filter);
            if (!hit || hit->fraction >= earliest || dot(hit->normal, path.to - path.from) >= 0.0f) {
                continue;
            }
            const glm::vec3 velocity = view_->velocity_of(hit->collider, hit->point);
            if (distance(velocity, frame) <=
                minimum(distance(velocity, frames_[0]), distance(velocity, frames_.back()))) {
                first = {hit->point - view_->origin - velocity * view_->time, velocity, normalise(hit->normal)};
                earliest = hit->fraction;
            }
        }
        return first;
    }

private:
    const BridgeWorldView* view_ = nullptr;
    FixedVector<glm::vec3, most_frames> frames_;
};

} // namespace whipcord::detail
