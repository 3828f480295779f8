// Keeps the planks of a chain off the surfaces that they touch, by projected Gauss-Seidel between the chain's rounds.
//
// A contact holds the point x0 + t (x1 - x0) + s R, where R is the plank's right, which turns as the link does. Its
// height over a surface with the normal n has the gradients (1 - t) n - G and t n + G, where G comes from that turn.
// Pressure and grip are forces times the square of the sub-step, as a link's pull is.
#pragma once

#include "../../../core/detail/chain_solver.hpp"
#include "../../../core/detail/closest.hpp"
#include "surroundings.hpp"

#include <cstddef>

namespace whipcord::detail {

/// A point on the top of a link's planks.
struct BridgeLinkSpot {
    float fraction = 0.0f; ///< Of the way along the link.
    float across = 0.0f;   ///< How far to the right of the middle line.
};

/// An end of a link against a plane, or a link that slides over an edge.
struct BridgeTouch {
    BridgeSurface surface{};
    BridgeLinkSpot spot{};
    float depth = 0.0f; ///< How far the link may have sunk in.
    glm::vec3 grip{0.0f};
    float pressure = 0.0f;
    float last_pressure = 0.0f; ///< In the last sub-step.
    float least = 0.0f;         ///< How far over the surface the link must be after this sub-step.

    [[nodiscard]] bool on_edge() const { return spot.fraction > 0.0f && spot.fraction < 1.0f; }
};

/// Where a link is at one moment.
class BridgeLinkPose {
public:
    BridgeLinkPose() = default;

    /// `right` is the whole bridge's. A plank's is as near to it as its direction allows.
    BridgeLinkPose(const glm::vec3& start, const glm::vec3& end, const glm::vec3& right, float time)
        : start_(start), end_(end), along_(normalise(end - start)), slew_(dot(right, along_)), time_(time) {
        const glm::vec3 rest = right - along_ * slew_;
        per_cosine_ = 1.0f / maximum(length(rest), least_cosine);
        right_ = rest * per_cosine_;
    }

    [[nodiscard]] float time() const { return time_; }
    [[nodiscard]] const glm::vec3& along() const { return along_; }
    [[nodiscard]] glm::vec3 normal() const { return normalise(cross(right_, along_)); } ///< Of either face.
    [[nodiscard]] float extent() const { return distance(start_, end_); }

    [[nodiscard]] BridgeWaypoint at(const BridgeLinkSpot& spot) const {
        return {mix(start_, end_, spot.fraction) + right_ * spot.across, time_};
    }

    /// The fraction at which the link passes a point.
    [[nodiscard]] float fraction_at(const BridgeSurface& surface) const {
        return closest_share(start_, end_, surface.at(time_));
    }

    /// How far to the right of the middle line the link passes a point.
    [[nodiscard]] float across_at(const BridgeSurface& surface) const {
        return dot(surface.at(time_) - start_, right_);
    }

    [[nodiscard]] float height(const BridgeLinkSpot& spot, const BridgeSurface& surface) const {
        return dot(at(spot).point - surface.at(time_), surface.normal);
    }

    /// The gradient of R . `normal` with respect to the link's direction.
    [[nodiscard]] glm::vec3 turning(const glm::vec3& normal) const {
        const glm::vec3 up = cross(right_, along_);
        return right_ * -dot(normal, along_) - up * (dot(normal, up) * slew_ * per_cosine_);
    }

private:
    /// A plank that runs almost along the bridge's right spins about its link, so it counts as narrower.
    static constexpr float least_cosine = 0.3f;

    glm::vec3 start_{0.0f};
    glm::vec3 end_{0.0f};
    glm::vec3 along_{0.0f};
    glm::vec3 right_{0.0f};
    float slew_ = 0.0f;
    float per_cosine_ = 1.0f;
    float time_ = 0.0f;
};

/// One link of a chain during one sub-step. The last joint counts as a link of no length.
class BridgeLink {
public:
    /// `time` is that at the start of the sub-step.
    BridgeLink(ChainSolver& solver, std::size_t joint, const glm::vec3& right, float time)
        : solver_(solver), first_(joint), second_(minimum(joint + 1, solver.size() - 1)), right_(right), time_(time) {}

    [[nodiscard]] bool has_length() const { return first_ != second_; }
    [[nodiscard]] bool is_pinned() const { return solver_.pinned(first_) || solver_.pinned(second_); }

    /// Takes a fraction from the first joint to one from the pin. With no pin it gives 1.
    [[nodiscard]] float from_pin(float fraction) const {
        if (solver_.pinned(first_)) {
            return fraction;
        }
        return solver_.pinned(second_) ? 1.0f - fraction : 1.0f;
    }

    [[nodiscard]] BridgeLinkPose before() const {
        return {solver_.offset(first_), solver_.offset(second_), right_, time_};
    }

    /// Where the link ends the sub-step, as far as that is solved.
    [[nodiscard]] BridgeLinkPose after() const {
        return {solver_.offset(first_) + solver_.move(first_), solver_.offset(second_) + solver_.move(second_), right_,
                time_ + solver_.sub_step()};
    }

    /// Slides a contact with an edge to where the link now passes it. Returns the height of the link over the surface
    /// before the sub-step.
    float follow(BridgeTouch& touch) const {
        BridgeSurface& surface = touch.surface;
        const BridgeLinkPose start = before();
        BridgeLinkSpot earlier = touch.spot;
        if (touch.on_edge()) {
            const BridgeLinkPose end = after();
            earlier.fraction = start.fraction_at(surface);
            touch.spot.fraction = end.fraction_at(surface);
            surface.normal = normalise_or(project_on_plane(surface.normal, end.along()), surface.normal);
        }
        return start.height(earlier, surface);
    }

    /// Moves the contact's point out by `height`. That gives it no speed, or a piece would bounce on a wall for ever.
    void lift(const BridgeTouch& touch, float height) const {
        const float t = touch.spot.fraction;
        const float first = (1.0f - t) * solver_.inverse_mass(first_);
        const float second = t * solver_.inverse_mass(second_);
        const glm::vec3 push = touch.surface.normal * (height / ((1.0f - t) * first + t * second));
        solver_.shift(first_, push * first);
        solver_.shift(second_, push * second);
    }

    /// Starts from the grip of the last sub-step, or a piece would creep. The pressure starts from nothing: a few
    /// rounds find less than half of its change under a long chain, and carrying that over would make the chain bounce.
    void begin(BridgeTouch& touch) const {
        touch.last_pressure = touch.pressure;
        touch.pressure = 0.0f;
        touch.grip = project_on_plane(touch.grip, touch.surface.normal);
        solver_.add_force(first_, touch.grip * (1.0f - touch.spot.fraction));
        solver_.add_force(second_, touch.grip * touch.spot.fraction);
    }

    /// `shortest` is the length that a shorter link is taken to have.
    void solve(BridgeTouch& touch, float friction, float shortest) const {
        const float t = touch.spot.fraction;
        const glm::vec3& normal = touch.surface.normal;
        const BridgeLinkPose end = after();
        const glm::vec3 turn = end.turning(normal) * (touch.spot.across / maximum(end.extent(), shortest));
        const glm::vec3 on_first = normal * (1.0f - t) - turn;
        const glm::vec3 on_second = normal * t + turn;
        const float first = solver_.inverse_mass(first_);
        const float second = solver_.inverse_mass(second_);
        const float sliding = square(1.0f - t) * first + square(t) * second;
        const float pressing = maximum(length_squared(on_first) * first + length_squared(on_second) * second, sliding);
        const float most = 0.5f * max_magnitude * square(solver_.sub_step());

        const float excess = touch.least - end.height(touch.spot, touch.surface);
        const float pressure = clamped(touch.pressure + excess / pressing, 0.0f, most);
        const glm::vec3 slip =
            mix(solver_.move(first_), solver_.move(second_), t) - touch.surface.velocity * solver_.sub_step();
        const float bearing = pressure > 0.0f ? maximum(pressure, touch.last_pressure) : 0.0f;
        const glm::vec3 grip = limit_length(touch.grip - project_on_plane(slip, normal) / sliding,
                                            minimum(friction * bearing, 0.9f * most));
        solver_.add_push(first_, on_first * (pressure - touch.pressure) + (grip - touch.grip) * (1.0f - t));
        solver_.add_push(second_, on_second * (pressure - touch.pressure) + (grip - touch.grip) * t);
        touch.pressure = pressure;
        touch.grip = grip;
    }

private:
    ChainSolver& solver_;
    std::size_t first_;
    std::size_t second_;
    glm::vec3 right_;
    float time_;
};

} // namespace whipcord::detail
