// Guesses where the host's collisions will leave the player, by sliding a ball along what it meets.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../../core/vector.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord::detail {

struct BallSlide {
    glm::vec3 end{0.0f};
    glm::vec3 wall{0.0f};         ///< The normal of the last surface met, or zero.
    glm::vec3 earlier_wall{0.0f}; ///< That of the one before.

    /// What those surfaces leave of a motion.
    [[nodiscard]] glm::vec3 along_walls(const glm::vec3& motion) const {
        const glm::vec3 slid = project_on_plane(motion, wall);
        const glm::vec3 crease = normalise(cross(wall, earlier_wall));
        return dot(slid, earlier_wall) < 0.0f && length_squared(crease) > 0.0f ? crease * dot(motion, crease) : slid;
    }
};

class SlidingBall {
public:
    SlidingBall(CheckedQuery& query, const Filter& filter, float mass, std::uint32_t& casts_left)
        : query_(query), filter_(filter), mass_(mass), casts_left_(casts_left) {
        filter_.precision = OverlapPrecision::exact;
    }

    /// `touching` is the normal of a surface that the player is known to be against, or zero.
    BallSlide slide(const glm::vec3& from, glm::vec3 move, float radius, const glm::vec3& touching) {
        constexpr int most_walls = 5;
        constexpr float skin = 0.02f; // Of the radius: the next cast must start clear.
        BallSlide slid{from};
        if (dot(move, touching) < 0.0f) {
            slid.wall = touching;
            move = slid.along_walls(move);
        }
        // A ball that does not fit where the player is cannot be cast, and is no model of them.
        if (touches({from, from, radius})) {
            slid.end += move;
            return slid;
        }
        for (int wall = 0; wall < most_walls; ++wall) {
            const std::optional<Hit> hit =
                spend() ? query_.cast({slid.end, slid.end + move, radius}, filter_) : std::nullopt;
            if (!hit) {
                slid.end += move;
                break;
            }
            if (is_lighter(hit->collider) && filter_.ignored_bodies.push_back(hit->collider.body)) {
                continue;
            }
            slid = {slid.end + move * hit->fraction, hit->normal, slid.wall};
            move = slid.along_walls(move * (1.0f - hit->fraction));
            radius *= 1.0f - skin;
        }
        return slid;
    }

    /// About the largest radius from `least` to `most` that fits at a point. Against a wall, that is the player's own.
    float largest_fit(const glm::vec3& point, float least, float most) {
        constexpr int halvings = 4;
        if (!touches({point, point, most})) {
            return most;
        }
        for (int halving = 0; halving < halvings; ++halving) {
            const float middle = 0.5f * (least + most);
            (touches({point, point, middle}) ? most : least) = middle;
        }
        return least;
    }

    bool touches(const Capsule& capsule) {
        bool found = false;
        if (spend()) {
            query_.overlap(capsule, filter_, [&](const Overlap&) {
                found = true;
                return Visit::next;
            });
        }
        return found;
    }

private:
    /// The player knocks such a body aside, so it is no wall.
    bool is_lighter(const Collider& collider) {
        const std::optional<BodyState> body =
            collider.body != BodyId::none ? query_.body(collider.body, collider.part) : std::nullopt;
        return body && body->inverse_mass * mass_ > 1.0f;
    }

    bool spend() {
        const bool left = casts_left_ > 0;
        casts_left_ -= left ? 1U : 0U;
        return left;
    }

    CheckedQuery& query_;
    Filter filter_;
    float mass_;
    std::uint32_t& casts_left_;
};

} // namespace whipcord::detail
