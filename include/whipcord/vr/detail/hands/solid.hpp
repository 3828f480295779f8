// Moves a ball towards a device without passing a wall. Solid hands and the head are such balls. Hands that are not
// solid have a tiny one, which is never shown and only says on which side of a wall they can grab.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../solid_hands.hpp"
#include "walls.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace whipcord::detail::vr {

/// Where a ball has got to, in the world.
struct SolidPlace {
    glm::vec3 position{0.0f};
    Collider touched{};
    glm::vec3 normal{0.0f};
};

/// How the play space moved in this step.
struct SolidStep {
    Pose before{};
    Pose now{};
    float dt = 0.0f;
};

class SolidBall {
public:
    SolidBall(CheckedQuery& world, HandWalls& walls, const Space& space, const SolidStep& step, float radius)
        : world_(world), walls_(walls), space_(space), step_(step), radius_(radius) {}

    /// Goes on from where the ball was. It returns nothing if that place is unknown, or is now inside a wall.
    std::optional<SolidPlace> follow(const VrSolidState& state, const glm::vec3& target) {
        if (!state.placed) {
            return std::nullopt;
        }
        // A wall that was moving may have passed the ball already, and is then this far beyond it. That allows for
        // one that is as fast as a punch on top of the play space's own speed.
        constexpr float wall_speed = 10.0f; // m/s.
        constexpr float widest = 3.0f;      // Metres.
        const glm::vec3 start = to_world(step_.before, state.position);
        const float carried = distance(start, to_world(step_.now, state.position));
        const float margin = minimum(carried + from_si(space_, wall_speed) * step_.dt, from_si(space_, widest));
        bool any = false;
        glm::vec3 from = start;
        for (const Collider& part : walls_.bodies_in({start, target, radius_ + margin}, OverlapPrecision::bounds)) {
            const bool touched = part.body == state.touched.body;
            const std::optional<BodyState> wall = walls_.as_wall(touched ? state.touched : part);
            if (!wall) {
                continue;
            }
            any = true;
            const glm::vec3 shift = touched ? to_world(wall->pose, state.on_wall) - start : last_shift(*wall, start);
            if (length(shift) > 0.1f * skin() && !give_way(from, start + shift, part.body)) {
                return std::nullopt;
            }
        }
        return any ? slide(from, target) : SolidPlace{target};
    }

    /// Slides along up to three walls. It returns nothing if `from` is inside a wall.
    std::optional<SolidPlace> slide(const glm::vec3& from, const glm::vec3& target) {
        // Engines disagree about a cast that starts in a wall, so a ball that is pressed into one casts its core.
        const bool pressed = walls_.touches({from, from, radius_});
        if (pressed && walls_.touches({from, from, core()})) {
            return std::nullopt;
        }
        const float radius = pressed ? core() : radius_;
        SolidPlace place{from};
        Planes planes;
        glm::vec3 goal = target;
        while (!planes.full()) {
            const Cast cast{place.position, goal, radius};
            const std::optional<Hit> hit = walls_.cast(cast);
            if (!hit) {
                place.position = goal;
                break;
            }
            place = {short_of(cast, *hit, skin()), hit->collider, hit->normal};
            const glm::vec3 touch = mix(cast.from, cast.to, hit->fraction);
            planes.push_back({hit->normal, dot(target - touch, hit->normal) - (skin() + radius_ - radius)});
            goal = target + way_out(planes);
        }
        return place;
    }

    void keep(VrSolidState& state, const std::optional<SolidPlace>& place) {
        state = {};
        if (!place) {
            return;
        }
        state = {true, to_local(step_.now, place->position)};
        if (place->touched.body != BodyId::none) {
            if (const std::optional<BodyState> wall = world_.body(place->touched.body, place->touched.part)) {
                state.touched = place->touched;
                state.on_wall = to_local(wall->pose, place->position);
            }
        }
        state = is_usable(state.position) && is_usable(state.on_wall) ? state : VrSolidState{};
    }

    [[nodiscard]] bool is_buried(const glm::vec3& point) { return walls_.touches({point, point, core()}); }

private:
    struct Plane {
        glm::vec3 normal{0.0f};
        float height = 0.0f; ///< Of the target above the nearest place that the ball's centre may have.
    };
    using Planes = FixedVector<Plane, 4>; ///< The fourth only ends the slide.

    /// The gap that is kept to a wall: more than an engine's tolerance, or a float's step 10 km from the origin.
    [[nodiscard]] float skin() const { return from_si(space_, 0.002f); }
    [[nodiscard]] float core() const { return 0.25f * radius_; }

    /// How far a wall has carried a point in the last step, if its velocity was the same as now.
    [[nodiscard]] glm::vec3 last_shift(const BodyState& wall, const glm::vec3& point) const {
        const glm::vec3 travel = wall.velocity * step_.dt;
        const glm::vec3 lever = point - (wall.centre_of_mass - travel);
        return travel + (rotate(rotation_from_vector(wall.angular_velocity * step_.dt), lever) - lever);
    }

    /// The point of a cast that is `gap` from the wall that it hit, or else its start.
    static glm::vec3 short_of(const Cast& cast, const Hit& hit, float gap) {
        const float approach = dot(cast.from - cast.to, hit.normal);
        const float fraction = approach * hit.fraction > gap ? hit.fraction - gap / approach : 0.0f;
        return mix(cast.from, cast.to, fraction);
    }

    /// The shortest move that takes the target above every plane, by Hildreth's method. The result does not depend on
    /// the planes' order, so a hand rests quietly in a corner.
    static glm::vec3 way_out(const Planes& planes) {
        constexpr int rounds = 32; // Enough for a corner of 30 degrees. The next cast guards a sharper one.
        std::array<float, Planes::capacity()> pushes{};
        glm::vec3 move(0.0f);
        for (int round = 0; round < (planes.size() > 1 ? rounds : 1); ++round) {
            for (std::size_t i = 0; i < planes.size(); ++i) {
                const float push = maximum(pushes[i] - planes[i].height - dot(move, planes[i].normal), 0.0f);
                move += planes[i].normal * (push - pushes[i]);
                pushes[i] = push;
            }
        }
        return move;
    }

    /// Lets a moving wall push the ball. Seen from that wall, the ball has gone from `carried` to `position`.
    /// It returns false if the ball is crushed against another wall.
    bool give_way(glm::vec3& position, const glm::vec3& carried, BodyId wall) {
        const Cast seen{carried, position, radius_};
        std::optional<Hit> hit = walls_.cast_at(seen, wall);
        // `carried` is an estimate. If it puts the ball a little into the wall, an engine may report no hit.
        const float gap = skin() + (hit ? 0.0f : radius_);
        hit = hit ? hit : walls_.cast_at({carried, position}, wall);
        if (!hit) {
            return true;
        }
        const Cast pushed{position, short_of(seen, *hit, gap), core()};
        position = pushed.to;
        return !walls_.cast(pushed, wall);
    }

    CheckedQuery& world_;
    HandWalls& walls_;
    const Space& space_;
    SolidStep step_;
    float radius_;
};

} // namespace whipcord::detail::vr
