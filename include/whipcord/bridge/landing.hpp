// Ramps that close the gap between each end of a bridge and the ground beyond it.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/shape.hpp"
#include "../core/text.hpp"
#include "bridge.hpp"
#include "frame.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord {

/// One end of a bridge.
enum class BridgeEnd : std::uint8_t {
    start, ///< At `BridgeSettings::start`.
    end,   ///< At `BridgeSettings::end`.
};

/// Returns the enumerator's name.
inline const char* name_of(BridgeEnd end) { return detail::enumerator_name(end, {"start", "end"}); }

/// The ground that `find_landing` found.
enum class BridgeLandingKind : std::uint8_t {
    none,  ///< No ground to land on, and so no ramp.
    level, ///< Ground within 5 cm of the deck's height.
    lower, ///< Ground up to 0.5 m below it.
};

/// Returns the enumerator's name.
inline const char* name_of(BridgeLandingKind kind) { return detail::enumerator_name(kind, {"none", "level", "lower"}); }

/// A ramp from one end of a bridge to the ground.
struct BridgeLanding {
    Error error{};                                    ///< Why the call was refused, if it was.
    BridgeLandingKind kind = BridgeLandingKind::none; ///< What ground was found.
    glm::vec3 ground{0.0f};                           ///< Where the ramp meets it.
    Shape shape{};           ///< A static box as wide as the deck, whose top runs from the deck's end to `ground`.
    Pose pose{};             ///< Where that box is.
    std::uint32_t casts = 0; ///< How many casts were made, which is six at most.
};

/// Finds a ramp from one end to the ground beyond it.
///
/// It probes downwards every 0.25 m out from one end, up to 1.5 m. It takes the first ground within 5 cm of the deck's
/// height, or else the last that is up to 0.5 m lower. Call it once, before the ramp itself is in the world.
WHIPCORD_INLINE BridgeLanding find_landing(const CollisionQuery& world, const Bridge& bridge, BridgeEnd end,
                                           const Filter& filter = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/landing_inl.hpp"
#endif
