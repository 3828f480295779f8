// Feels for a ledge with rays that each start in free space, and fits a parabola over its edge.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../ledge.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord {
namespace detail {

/// Lives for one call.
class LedgeSearch {
public:
    LedgeSearch(CheckedQuery& query, const LedgeSettings& settings, const GrapplePlayer& player, const glm::vec3& hook)
        : query_(query), settings_(settings), player_(player), solids_(player.filter), hook_(hook),
          up_(settings.space.up), ahead_(normalise(project_on_plane(hook - player.position, up_))),
          skin_(from_si(settings.space, skin)) {
        solids_.sensors = Sensors::skip;
        solids_.precision = OverlapPrecision::exact;
    }

    Ledge find(float dt) {
        const std::optional<Hit> ground = ground_beyond_hook();
        if (!ground || dot(ground->normal, up_) < sine_cosine(settings_.max_slope).cosine) {
            return {};
        }
        Ledge ledge{{}, LedgeStatus::no_room, ground->point, ground->normal, ground->collider};
        // On a slope, a capsule's round end touches the ground before its lowest point does.
        const float lift = settings_.player_radius * (1.0f / dot(ground->normal, up_) - 1.0f);
        const glm::vec3 landing = ground->point + up_ * (lift + 0.5f * settings_.player_height);
        if (fits(landing + up_ * skin_)) {
            ledge.status = LedgeStatus::no_jump;
            plan_jump(ledge, landing, dt);
        }
        return ledge;
    }

private:
    static constexpr float skin = 0.03f; ///< m that a ray keeps from a surface that it must not start on.

    /// The end of a ray, or a point just short of what stops it.
    glm::vec3 reach_towards(const glm::vec3& from, const glm::vec3& to) {
        const std::optional<Hit> hit = query_.cast({from, to}, solids_);
        return hit ? from + limit_length(to - from, maximum(hit->fraction * distance(from, to) - skin_, 0.0f)) : to;
    }

    /// Goes up in front of the wall, in over its top, and down.
    std::optional<Hit> ground_beyond_hook() {
        const glm::vec3 sight = normalise(hook_ - player_.position);
        if (const std::optional<Hit> wall = query_.cast({player_.position, hook_ + sight * skin_}, solids_)) {
            // A wall is crossed at right angles. The normal of a floor or a ceiling says nothing about that.
            const glm::vec3 inward = project_on_plane(-wall->normal, up_);
            ahead_ = length_squared(inward) > 0.5f ? normalise(inward) : ahead_;
        }
        const glm::vec3 outside =
            reach_towards(player_.position, hook_ - ahead_ * settings_.player_radius - sight * skin_);
        const float rise = dot(hook_ - outside, up_) + settings_.reach + skin_;
        const glm::vec3 above = reach_towards(outside, outside + up_ * rise);
        const glm::vec3 over = above + project_on_plane(hook_ + ahead_ * settings_.inset - above, up_);
        if (length_squared(ahead_) == 0.0f || query_.cast({above, over}, solids_)) {
            return std::nullopt;
        }
        return query_.cast({over, over - up_ * (dot(over - hook_, up_) + settings_.inset)}, solids_);
    }

    bool fits(const glm::vec3& centre) {
        const glm::vec3 half = up_ * (0.5f * settings_.player_height - settings_.player_radius);
        bool clear = true;
        query_.overlap({centre - half, centre + half, settings_.player_radius}, solids_, [&](const Overlap&) {
            clear = false;
            return Visit::stop;
        });
        return clear;
    }

    /// The parabola is y = rise x / run + k x (run - x), with k = g / (2 vx^2). It takes the least k that has the
    /// player above the edge by the time that they reach the wall, and that lands them on the way down.
    void plan_jump(Ledge& ledge, const glm::vec3& landing, float dt) {
        const float gravity = -dot(player_.acceleration, up_);
        const glm::vec3 across = project_on_plane(landing - player_.position, up_);
        const float run = length(across);
        const float rise = dot(landing - player_.position, up_);
        if (gravity < from_si(settings_.space, 0.01f) || run < skin_) {
            return;
        }
        const glm::vec3 below_edge = player_.position + up_ * (dot(ledge.point - player_.position, up_) - skin_);
        const float to_edge = distance(below_edge, reach_towards(below_edge, below_edge + across));
        const float to_wall = clamped(to_edge - settings_.player_radius, 0.01f * run, 0.9f * run);
        const float k = maximum((rise + settings_.clearance - rise * to_wall / run) / (to_wall * (run - to_wall)),
                                (maximum(rise, 0.0f) + skin_) / square(run));
        const float time = run * std::sqrt(2.0f * k / gravity);
        const auto at = [&](float x) {
            return player_.position + across * (x / run) + up_ * (rise * x / run + k * x * (run - x));
        };
        // The host's velocity is half a step behind the parabola's.
        const glm::vec3 velocity = across / time + up_ * (rise / time + 0.5f * gravity * (time + dt));
        if (length(velocity) > settings_.max_speed) {
            return;
        }
        const float top = clamped(0.5f * (run + rise / (k * run)), 0.0f, run);
        const glm::vec3 head = up_ * (0.5f * settings_.player_height);
        if (query_.cast({player_.position, at(top) + head}, solids_) || !fits(at(to_wall)) ||
            !fits(at(top) + up_ * skin_)) {
            return;
        }
        const std::optional<BodyState> body = query_.body(ledge.collider.body, ledge.collider.part);
        ledge.status = LedgeStatus::reachable;
        ledge.velocity = body ? velocity + velocity_at(*body, ledge.point) : velocity;
        ledge.time = time;
    }

    CheckedQuery& query_;
    const LedgeSettings& settings_;
    const GrapplePlayer& player_;
    Filter solids_;
    glm::vec3 hook_;
    glm::vec3 up_;
    glm::vec3 ahead_; ///< Horizontal, from the wall's face in over its top.
    float skin_;
};

} // namespace detail

WHIPCORD_INLINE Error validate(const LedgeSettings& settings) {
    const Error error = detail::validate_settings(settings);
    if (!error && settings.player_height < 2.0f * settings.player_radius) {
        return {ErrorCode::contradiction, "player_height", "must be at least twice player_radius"};
    }
    return error;
}

WHIPCORD_INLINE Ledge find_ledge(const CollisionQuery& world, const GrapplePlayer& player, const glm::vec3& hook,
                                 float dt, const LedgeSettings& settings) {
    Error error = validate(settings);
    error = error ? error : detail::validate_fields(settings.space, player);
    error = error ? error : detail::describe_fault(settings.space, {"hook"}, hook);
    error = error ? error : detail::validate_time_step(dt);
    if (error) {
        return {error};
    }
    detail::CheckedQuery query(world);
    const Ledge ledge = detail::LedgeSearch(query, settings, player, hook).find(dt);
    return query.failed() ? Ledge{query.error()} : ledge;
}

} // namespace whipcord
