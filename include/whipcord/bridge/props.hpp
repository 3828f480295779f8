// Turns the dynamic bodies that rest on a bridge into loads.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/span.hpp"
#include "bridge.hpp"

#include <cstddef>
#include <cstdint>

namespace whipcord {

inline constexpr std::size_t max_bridge_props = 128; ///< The most bodies over the deck that `find_props` looks at.

/// The result of `find_props`.
struct BridgeProps {
    Error error{};           ///< Why the call was refused, if it was.
    std::size_t count = 0;   ///< How many loads were written, lowest body first.
    bool overflowed = false; ///< Whether some were left out, for lack of room or past `max_bridge_props`.
};

/// Writes a load for each dynamic body that rests on the deck, or on a pile of such bodies up to 4 m high.
///
/// A body rests on what is within `load_height` under it. Each load is on the deck below the body's centre of mass.
/// `filter` should leave out the characters that the game passes as riders. It makes one overlap, and for each body
/// over the deck one `body` and two casts at most. A cut bridge holds no props.
WHIPCORD_INLINE BridgeProps find_props(const CollisionQuery& world, const Bridge& bridge, Span<BridgeLoad> loads,
                                       const Filter& filter = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/props_inl.hpp"
#endif
