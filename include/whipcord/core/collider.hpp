// How the host names what a query touches, and how a query says what it wants.
#pragma once

#include "fixed_vector.hpp"
#include "text.hpp"

#include <cstdint>

namespace whipcord {

/// A rigid body, by any 64 bits that the host chooses: `BodyId{7}`. Zero is a real id.
enum class BodyId : std::uint64_t {
    none = ~0ULL, ///< No body.
};

/// One shape of a compound body. A body with one shape has part 0.
enum class PartId : std::uint32_t {};

/// The entity that a body belongs to. A ragdoll is many bodies and one owner.
enum class OwnerId : std::uint64_t {
    none = ~0ULL, ///< No owner.
};

/// One bit for each of the host's layers.
using LayerMask = std::uint64_t;

/// The mask that has every layer.
inline constexpr LayerMask all_layers = ~0ULL;

/// The host's own meaning, such as a material or a hit zone. The library only hands it back.
using Tag = std::uint64_t;

/// Says whether a collider blocks things.
enum class Solidity : std::uint8_t {
    solid,  ///< It blocks.
    sensor, ///< It is a trigger volume or a hurtbox, which only detects.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(Solidity solidity) { return detail::enumerator_name(solidity, {"solid", "sensor"}); }

/// One part of one body.
struct Collider {
    BodyId body = BodyId::none;          ///< The body.
    PartId part{};                       ///< Which of the body's shapes it is.
    OwnerId owner = OwnerId::none;       ///< The body's entity. With none, the body is its own owner: see `owner_of`.
    LayerMask layers = 1;                ///< The layers that it is on.
    Tag tag = 0;                         ///< A value of the game's own.
    Solidity solidity = Solidity::solid; ///< Whether it blocks things.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"body"}, self.body);
        visit({"part"}, self.part);
        visit({"owner"}, self.owner);
        visit({"layers"}, self.layers);
        visit({"tag"}, self.tag);
        visit({"solidity"}, self.solidity);
    }
};

/// Returns the owner of a body that has no other: its own number. The host keeps entity and body numbers apart.
inline OwnerId owner_of(BodyId body) { return static_cast<OwnerId>(body); }

/// Returns the collider's owner, or its body's number if it has none.
inline OwnerId owner_of(const Collider& collider) {
    return collider.owner != OwnerId::none ? collider.owner : owner_of(collider.body);
}

/// Orders colliders by body, then by part. This settles ties, because engines return results in any order.
inline bool comes_before(const Collider& a, const Collider& b) {
    return a.body != b.body ? a.body < b.body : a.part < b.part;
}

/// Says whether a query sees sensors.
enum class Sensors : std::uint8_t {
    skip,    ///< It sees solid colliders only.
    include, ///< It sees sensors too.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(Sensors sensors) { return detail::enumerator_name(sensors, {"skip", "include"}); }

/// Says how exact an overlap query must be.
enum class OverlapPrecision : std::uint8_t {
    exact,  ///< Only parts that touch the capsule.
    bounds, ///< The caller tests the shapes itself, so the host may answer from bounding boxes alone.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(OverlapPrecision precision) {
    return detail::enumerator_name(precision, {"exact", "bounds"});
}

/// Which colliders a query sees. The default sees everything solid.
struct Filter {
    LayerMask layers = all_layers;                        ///< A collider must be on at least one of these.
    OwnerId ignored_owner = OwnerId::none;                ///< An owner to skip, usually the character who asks.
    FixedVector<BodyId, 4> ignored_bodies{};              ///< Bodies to skip, such as a held prop or a vehicle.
    Sensors sensors = Sensors::skip;                      ///< Whether it sees sensors.
    OverlapPrecision precision = OverlapPrecision::exact; ///< How exact an overlap query must be.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"layers"}, self.layers);
        visit({"ignored_owner"}, self.ignored_owner);
        visit({"ignored_bodies"}, self.ignored_bodies);
        visit({"sensors"}, self.sensors);
        visit({"precision"}, self.precision);
    }
};

/// Tells whether a filter lets a query see a collider. An adapter calls this for each candidate.
inline bool accepts(const Filter& filter, const Collider& collider) {
    for (const BodyId ignored : filter.ignored_bodies) {
        if (ignored == collider.body) {
            return false;
        }
    }
    return (filter.layers & collider.layers) != 0 &&
           (filter.ignored_owner == OwnerId::none || filter.ignored_owner != owner_of(collider)) &&
           (filter.sensors == Sensors::include || collider.solidity == Solidity::solid);
}

} // namespace whipcord
