// Finds the ends of a tether or a zip line in the host's world, and carries their pulls back to it.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/error.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/space.hpp"
#include "../../../core/validate.hpp"
#include "../../state.hpp"
#include "../../tie.hpp"
#include "../../tie_state.hpp"
#include "../hook/anchor_motion.hpp"
#include "tied_system.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <new>
#include <optional>

namespace whipcord::detail {

/// A body with a smaller inverse mass counts as one that cannot be moved.
inline constexpr float least_movable = 1e-9f;

/// A struct under a name, so that an error gives its whole path.
template <class T> struct NamedFields {
    const char* name;
    const T& value;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({self.name}, self.value);
    }
};

template <class T> Error validate_named(const Space& space, const char* name, const T& value) {
    return validate_fields(space, NamedFields<T>{name, value});
}

inline Error validate_ends(const Space& space, const MovingEnds& ends) {
    const Error error = ends.first ? validate_named(space, "ends.first", *ends.first) : Error();
    return error || !ends.second ? error : validate_named(space, "ends.second", *ends.second);
}

/// An end, or a bend, as it is now.
struct TiedEnd {
    BodyId id = BodyId::none;
    PartId part{};
    BodyState body{};
    glm::vec3 gravity{0.0f};
    glm::vec3 position{0.0f};
    glm::vec3 velocity{0.0f};
    glm::vec3 normal{0.0f};
    bool given = false;      ///< By the game, as a `MovingPoint`.
    bool teleported = false; ///< Since the last step.

    [[nodiscard]] bool movable() const { return body.inverse_mass >= least_movable; }
};

inline TiedEnd given_end(const MovingPoint& point, const RopeTie& tie = {}) {
    const BodyState body{{point.position}, point.position, point.velocity, glm::vec3(0.0f), point.inverse_mass};
    return {tie.body, tie.part, body, point.acceleration, point.position, point.velocity, glm::vec3(0.0f), true};
}

/// Ties an end to its body. `name` is the tie's, for an error.
inline Error tie_end(const Space& space, const char* name, const RopeTie& tie, const std::optional<MovingPoint>& given,
                     CheckedQuery& query, RopeEndState& end) {
    if (const Error error = validate_named(space, name, tie)) {
        return error;
    }
    end = {tie};
    end.tie.normal = normalise(tie.normal);
    end.seen = end.position = given ? given->position : tie.point;
    if (!given && tie.body != BodyId::none) {
        const std::optional<BodyState> body = query.body(tie.body, tie.part);
        if (!body) {
            return query.failed() ? query.error() : Error(ErrorCode::not_found, name, "names no body");
        }
        end.tie.point = storable(to_local(body->pose, tie.point));
        end.tie.normal = normalise(unrotate(body->pose.rotation, tie.normal));
        end.teleport_count = body->teleport_count;
    }
    return {};
}

/// Finds an end at the start of a step, and notes that in `end`. There is none once its body is gone.
inline std::optional<TiedEnd> find_end(const Space& space, float gravity, const std::optional<MovingPoint>& given,
                                       CheckedQuery& query, RopeEndState& end, float dt) {
    TiedEnd found{end.tie.body, end.tie.part, {}, space.up * -gravity, end.tie.point, glm::vec3(0.0f), end.tie.normal};
    if (given) {
        found = given_end(*given, end.tie);
    } else if (end.tie.body != BodyId::none) {
        const std::optional<BodyState> body = query.body(end.tie.body, end.tie.part);
        if (!body) {
            return std::nullopt;
        }
        found.body = *body;
        found.position = storable(to_world(body->pose, end.tie.point));
        found.normal = normalise(rotate(body->pose.rotation, end.tie.normal));
        found.teleported = body->teleport_count != end.teleport_count;
        end.teleport_count = body->teleport_count;
        end.memory = found.teleported ? RopeBodyState{} : end.memory;
        if (is_pause(end.memory.last_dt)) {
            end.track = {found.position};
        } else {
            track_anchor(end.track, space, found.position, end.memory.last_dt, dt);
        }
        found.velocity = velocity_of_anchor(space, *body, end.track);
    }
    end.seen = end.position = found.position;
    return found;
}

inline void shift_end(RopeEndState& end, const glm::vec3& offset) {
    end.seen = storable(end.seen - offset);
    end.track.position = storable(end.track.position - offset);
    end.position = storable(end.position - offset);
    end.tie.point = end.tie.body == BodyId::none ? storable(end.tie.point - offset) : end.tie.point;
}

/// A system of ropes, and who its bodies are to the host.
class TiedScene {
public:
    TiedScene(const Space& space, float dt) : space_(space), dt_(dt) {}

    TiedRope& add_rope() { return *new (&system_.ropes[system_.ropes.raw_size()++]) TiedRope; }
    [[nodiscard]] TiedRope& rope(std::size_t index) { return system_.ropes[index]; }
    [[nodiscard]] std::size_t ropes() const { return system_.ropes.size(); }

    /// Makes a rope's point. Points on one body share it, and the memory of the rope that came first.
    TiedPoint point_at(const TiedEnd& end, const RopeBodyState& memory) {
        last_dt_ = maximum(last_dt_, memory.last_dt);
        if (!end.movable()) {
            return {end.position, end.velocity};
        }
        for (std::size_t i = 0; i < owners_.size(); ++i) {
            // The planks of a bridge may be parts of one body, and yet move apart.
            if (end.id != BodyId::none && owners_[i].id == end.id &&
                system_.bodies[i].state().centre_of_mass == end.body.centre_of_mass) {
                if (system_.bodies[i].memory().last_dt <= 0.0f) {
                    system_.bodies[i] = TiedBody(space_, end.body, end.gravity, end.position, memory);
                }
                return {end.position, end.velocity, i};
            }
        }
        owners_.push_back({end.id, end.part, end.given});
        system_.bodies.push_back(TiedBody(space_, end.body, end.gravity, end.position, memory));
        return {end.position, end.velocity, owners_.size() - 1};
    }

    void step() {
        system_.step(space_, last_dt_, dt_);
        for (std::size_t i = 0; i < owners_.size(); ++i) {
            owners_[i].push = system_.bodies[i].finish(dt_);
        }
    }

    /// Updates the memory of a point's body, and hands over its push if no other point has. The push of a given point
    /// is returned as a change of velocity, and any other goes to `pushes`.
    template <class Pushes> glm::vec3 hand_over(const TiedPoint& point, RopeBodyState& memory, Pushes& pushes) {
        memory = point.body ? system_.bodies[*point.body].memory() : RopeBodyState{BodyId::none, dt_};
        if (!point.body) {
            return glm::vec3(0.0f);
        }
        Owner& owner = owners_[*point.body];
        const RopePush push{owner.id, owner.part, owner.push.impulse, owner.push.angular_impulse};
        memory.body = owner.id;
        owner.push = {};
        if (owner.given) {
            return storable(push.impulse * system_.bodies[*point.body].state().inverse_mass);
        }
        if (push.impulse != glm::vec3(0.0f) || push.angular_impulse != glm::vec3(0.0f)) {
            pushes.push_back(push);
        }
        return glm::vec3(0.0f);
    }

    /// The same for an end, which also learns where it should now be.
    template <class Pushes>
    RopeEndPull hand_over(const TiedPoint& point, const glm::vec3& force, RopeEndState& end, Pushes& pushes) {
        end.position = storable(point.position + point.moved);
        return {point.position, force, hand_over(point, end.memory, pushes)};
    }

private:
    struct Owner {
        BodyId id = BodyId::none;
        PartId part{};
        bool given = false;
        RopePush push{};
    };

    Space space_;
    float dt_;
    float last_dt_ = 0.0f;
    TiedSystem system_;
    LazyVector<Owner, max_tied_ropes * max_bodies_on_rope> owners_;
};

/// Whether a teleport has taken an end further than the rope can follow.
inline bool is_out_of_reach(const Space& space, const TiedEnd& first, const TiedEnd& second, const RopeStrain& rope) {
    constexpr float allowance = 1.0f; // In m.
    return (first.teleported || second.teleported) &&
           distance(first.position, second.position) >
               rope.length + maximum(rope.stretch, 0.0f) + from_si(space, allowance);
}

} // namespace whipcord::detail
