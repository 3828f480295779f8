// The world as the hands meet it: only walls, with light objects and the player's own bodies left out.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"

#include <optional>

namespace whipcord::detail::vr {

/// The player in the world.
struct PlayerPoints {
    glm::vec3 eyes{0.0f};
    glm::vec3 chest{0.0f};
    VrPair<glm::vec3> grips{};
};

/// Lives for one step.
class HandWalls {
public:
    /// One part of each body, in order. A hand has few bodies around it; of more, the lowest ids are kept.
    using Bodies = FixedVector<Collider, 32>;

    HandWalls(CheckedQuery& world, const VrHandsSettings& settings, const VrHandsState& state,
              const VrHandsInput& input)
        : world_(world), settings_(settings), state_(state),
          ignored_(input.filter.ignored_bodies), filter_{input.wall_layers, input.filter.ignored_owner} {}

    void set_player(const PlayerPoints& player) { player_ = player; }
    [[nodiscard]] const PlayerPoints& player() const { return player_; }

    /// Makes one body no wall, until the next call.
    void pass_through(BodyId body) { passed_ = body; }

    /// Returns the body's state if it is a wall.
    std::optional<BodyState> as_wall(const Collider& collider) {
        if (collider.body == passed_ || state_.ignores(collider.body) || has(ignored_, collider.body)) {
            return std::nullopt;
        }
        std::optional<BodyState> body = world_.body(collider.body, collider.part);
        if (body && (body->inverse_mass * settings_.solid.min_wall_mass > 1.0f || is_own(collider))) {
            body.reset();
        }
        return body;
    }

    Bodies bodies_in(const Capsule& capsule, OverlapPrecision precision) {
        Filter filter = filter_;
        filter.precision = precision;
        Bodies found;
        if (filter.layers == 0) {
            return found;
        }
        world_.overlap(capsule, filter, [&](const Overlap& part) {
            for (Collider& known : found) {
                if (known.body == part.collider.body) {
                    known = comes_before(part.collider, known) ? part.collider : known;
                    return Visit::next;
                }
            }
            found.insert_sorted(part.collider, comes_before);
            return Visit::next;
        });
        return found;
    }

    /// Returns a wall, other than `skipped`, that the capsule touches.
    std::optional<Collider> wall_in(const Capsule& capsule, BodyId skipped = BodyId::none) {
        for (const Collider& collider : bodies_in(capsule, OverlapPrecision::exact)) {
            if (collider.body != skipped && as_wall(collider)) {
                return collider;
            }
        }
        return std::nullopt;
    }

    bool touches(const Capsule& capsule, BodyId skipped = BodyId::none) {
        return wall_in(capsule, skipped).has_value();
    }

    bool touches_body(const Capsule& capsule, const Filter& filter, BodyId body) {
        bool found = false;
        world_.overlap(capsule, filter, [&](const Overlap& part) {
            found = found || part.collider.body == body;
            return found ? Visit::stop : Visit::next;
        });
        return found;
    }

    /// Returns the first hit on any wall but `skipped`.
    std::optional<Hit> cast(const Cast& cast, BodyId skipped = BodyId::none) {
        return first_hit(cast, [&](const Collider& collider) { return collider.body != skipped && as_wall(collider); });
    }

    /// Returns the first hit on one body.
    std::optional<Hit> cast_at(const Cast& cast, BodyId body) {
        const std::optional<Hit> hit = first_hit(cast, [&](const Collider& collider) { return collider.body == body; });
        return hit && hit->collider.body == body ? hit : std::nullopt;
    }

    /// Tells whether a ray gets to `to`, or to `body`, before any other wall.
    bool sees(const glm::vec3& from, const glm::vec3& to, BodyId body) {
        const std::optional<Hit> hit =
            first_hit({from, to}, [&](const Collider& collider) { return collider.body == body || as_wall(collider); });
        return !hit || hit->collider.body == body;
    }

private:
    template <class List> static bool has(const List& bodies, BodyId body) {
        bool found = false;
        for (const BodyId listed : bodies) {
            found = found || listed == body;
        }
        return found;
    }

    /// Casts again without each body that does not stop it. When the filter is full or the step has no casts left,
    /// it stops where it is, since a wall may come next.
    template <class Stops> std::optional<Hit> first_hit(const Cast& cast, Stops stops) {
        if (filter_.layers == 0) {
            return std::nullopt;
        }
        Filter filter = filter_;
        while (world_.casts() < max_vr_hands_casts) {
            const std::optional<Hit> hit = world_.cast(cast, filter);
            if (!hit || stops(hit->collider) || !filter.ignored_bodies.push_back(hit->collider.body)) {
                return hit;
            }
        }
        return Hit{{}, 0.0f, cast.from, normalise_or(cast.from - cast.to, settings_.space.up)};
    }

    /// A game without solid hands may never have named the player as the owner of its own colliders. Those are known
    /// by their shapes: a capsule around the chest, and whatever is at a hand and no larger than one.
    bool is_own(const Collider& collider) {
        if (settings_.solid.enabled || collider.part != PartId{}) {
            return false;
        }
        if (!own_) {
            constexpr float hand_lag = 0.05f;     // Metres: such a collider follows its hand a tick late.
            constexpr float largest_hand = 0.12f; // Metres, from the middle of an open hand to a fingertip.
            own_.emplace();
            add_own({player_.eyes, player_.chest}, [](const Shape& shape) { return shape.kind == ShapeKind::capsule; });
            for (const VrSide side : vr_sides) {
                add_own({player_.grips[side], player_.grips[side], from_si(settings_.space, hand_lag)},
                        [&](const Shape& shape) {
                            return bounding_radius(shape) < from_si(settings_.space, largest_hand);
                        });
            }
        }
        return has(*own_, collider.body);
    }

    template <class Fits> void add_own(const Capsule& capsule, Fits fits) {
        world_.overlap(capsule, filter_, [&](const Overlap& part) {
            if (part.shape && part.collider.part == PartId{} && fits(*part.shape)) {
                own_->insert_sorted(part.collider.body, [](BodyId a, BodyId b) { return a < b; });
            }
            return Visit::next;
        });
    }

    CheckedQuery& world_;
    const VrHandsSettings& settings_;
    const VrHandsState& state_;
    FixedVector<BodyId, 4> ignored_;
    Filter filter_;
    PlayerPoints player_{};
    BodyId passed_ = BodyId::none;
    std::optional<FixedVector<BodyId, Bodies::capacity()>> own_{};
};

} // namespace whipcord::detail::vr
