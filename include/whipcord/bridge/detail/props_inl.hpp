// Finds the bodies that rest on a bridge.
#pragma once

#include "../../core/detail/checked_query.hpp"
#include "../props.hpp"
#include "step/lists.hpp"

#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord {
namespace detail {

class BridgePropFinder {
public:
    BridgePropFinder(const CollisionQuery& world, const Bridge& bridge, const Filter& filter)
        : query_(world), bridge_(bridge), settings_(bridge.settings()), up_(normalise(settings_.space.up)),
          filter_(filter) {}

    BridgeProps find(Span<BridgeLoad> loads) {
        gather();
        weigh();
        FixedVector<BridgeLoad, max_bridge_props> found;
        for (std::size_t i = 0; i < props_.size(); ++i) {
            Prop& prop = props_[i];
            prop.rests = rests(prop, {props_.data(), i});
            if (prop.rests) {
                found.push_back({bridge_.sample({prop.place.along, prop.place.across}).position, prop.mass});
            }
        }
        if (query_.failed()) {
            return {query_.error()};
        }
        const std::size_t count = minimum(found.size(), loads.size());
        for (std::size_t i = 0; i < count; ++i) {
            loads[i] = found[i];
        }
        return {{}, count, overflowed_ || count < found.size()};
    }

private:
    struct Prop {
        Collider collider{};
        std::optional<float> underside{}; ///< The height over the deck of its lowest part that has a shape.
        glm::vec3 centre{0.0f};
        BridgePlace place{}; ///< Of its centre.
        float mass = 0.0f;
        bool rests = false;
    };

    static constexpr float highest_pile = 4.0f; // In m.

    /// The place on the deck straight under a point, and the point's height over it. `locate` alone leans with the
    /// rails.
    [[nodiscard]] BridgePlace place_of(const glm::vec3& point) const {
        const float height = bridge_.locate(point).height;
        BridgePlace place = bridge_.locate(point - up_ * height);
        place.height += height;
        return place;
    }

    [[nodiscard]] bool is_over_deck(const BridgePlace& place) const {
        return place.height > 0.0f && place.height <= from_si(settings_.space, highest_pile) &&
               bridge_.on_deck({place.along, place.across});
    }

    /// How far a shape reaches from its centre in a direction.
    static float reach(const Shape& shape, const glm::vec3& local_direction) {
        const glm::vec3 size(std::fabs(local_direction.x), std::fabs(local_direction.y), std::fabs(local_direction.z));
        return dot(shape.half_extents, size) + shape.radius;
    }

    void gather() {
        const BridgeEnds ends = bridge_.ends();
        const glm::vec3 dip = (bridge_.sample({0.5f}).position - mix(ends.start, ends.end, 0.5f));
        const float half_pile = 0.5f * from_si(settings_.space, highest_pile);
        const glm::vec3 shift = 0.5f * dip + up_ * half_pile;
        Filter bounds = filter_;
        bounds.precision = OverlapPrecision::bounds;
        const Capsule around{ends.start + shift, ends.end + shift, 0.5f * length(dip) + half_pile + settings_.width};
        query_.overlap(around, bounds, [&](const Overlap& overlap) {
            std::optional<float> underside;
            if (overlap.shape) { // This turns away the bridge's own boxes, whose centres are under or beside the deck.
                const BridgePlace place = place_of(overlap.pose.position);
                if (!is_over_deck(place)) {
                    return Visit::next;
                }
                const glm::vec3 normal = bridge_.sample(place).normal;
                underside =
                    place.height * dot(normal, up_) - reach(*overlap.shape, unrotate(overlap.pose.rotation, normal));
            }
            note({overlap.collider, underside});
            return Visit::next;
        });
    }

    void note(const Prop& part) {
        for (Prop& prop : props_) {
            if (prop.collider.body == part.collider.body) {
                prop.collider = comes_before(part.collider, prop.collider) ? part.collider : prop.collider;
                if (part.underside) {
                    prop.underside = minimum(prop.underside.value_or(*part.underside), *part.underside);
                }
                return;
            }
        }
        const auto by_body = [](const Prop& a, const Prop& b) { return a.collider.body < b.collider.body; };
        overflowed_ = !props_.insert_sorted(part, by_body) || overflowed_;
    }

    /// Keeps the dynamic bodies, lowest first, so that each comes after what holds it up.
    void weigh() {
        constexpr float heaviest = 1e6f; // In kg. It is the most that a load may have.
        const FixedVector<Prop, max_bridge_props> all = props_;
        props_.clear();
        for (Prop prop : all) {
            const std::optional<BodyState> body = query_.body(prop.collider.body, prop.collider.part);
            if (body && body->inverse_mass > 0.0f) {
                prop.centre = body->centre_of_mass;
                prop.place = place_of(prop.centre);
                prop.mass =
                    body->inverse_mass * heaviest > 1.0f ? minimum(1.0f / body->inverse_mass, heaviest) : heaviest;
                if (is_over_deck(prop.place)) {
                    props_.insert_sorted(prop,
                                         [](const Prop& a, const Prop& b) { return a.place.height < b.place.height; });
                }
            }
        }
    }

    bool rests(const Prop& prop, Span<const Prop> lower) {
        if (prop.underside && *prop.underside <= settings_.load_height) {
            return true;
        }
        // What holds it up is the deck, or the top of a resting body under its centre.
        const glm::vec3 deck = prop.centre - up_ * prop.place.height;
        const glm::vec3 sunk = up_ * (0.5f * settings_.plank_thickness);
        const std::optional<Hit> under = query_.cast({prop.centre, deck - sunk}, without(prop.collider.body));
        float support = 0.0f;
        for (const Prop& other : lower) {
            support = other.rests && under && under->collider.body == other.collider.body
                          ? dot(under->point - deck, up_)
                          : support;
        }
        if (prop.underside) {
            return *prop.underside - support <= settings_.load_height;
        }
        // A hull or a mesh has no shape to measure, so a ray finds its underside, from inside what holds it up.
        const glm::vec3 top = deck + up_ * support;
        const std::optional<Hit> hit = query_.cast({top - sunk, top + up_ * settings_.load_height},
                                                   under ? without(under->collider.body) : filter_);
        return hit && hit->collider.body == prop.collider.body;
    }

    /// The caller's filter with one more body ignored. If its list is full, the last of them gives way.
    [[nodiscard]] Filter without(BodyId body) const {
        Filter filter = filter_;
        if (!filter.ignored_bodies.push_back(body)) {
            filter.ignored_bodies.back() = body;
        }
        return filter;
    }

    CheckedQuery query_;
    const Bridge& bridge_;
    const BridgeSettings& settings_;
    glm::vec3 up_;
    const Filter& filter_;
    FixedVector<Prop, max_bridge_props> props_;
    bool overflowed_ = false;
};

} // namespace detail

WHIPCORD_INLINE BridgeProps find_props(const CollisionQuery& world, const Bridge& bridge, Span<BridgeLoad> loads,
                                       const Filter& filter) {
    Error error = detail::validate_bridge_memory("loads", loads);
    error = error ? error : detail::validate_fields(bridge.settings().space, filter);
    return error || bridge.is_cut() ? BridgeProps{error} : detail::BridgePropFinder(world, bridge, filter).find(loads);
}

} // namespace whipcord
