// The seam between the grapple and the way that its rope runs from the anchor to the body.
//
// `BasicGrapple<Path>` takes a path as a policy with no data of its own. One that bends has:
//
//     static constexpr bool bends = true;
//     using Settings = ...;   // derived from GrappleSettings
//     struct State {...};     // lists its fields; State{} is a straight rope
//     static detail::RopeRoute follow(State&, const Settings&, const detail::RopeEnds&, detail::CheckedQuery&);
//     static void shift_origin(State&, const glm::vec3& offset);
//     static Error validate(const State&);
//     static void corners(const State&, FunctionRef<void(const glm::vec3&)>);   // from the anchor to the body
#pragma once

#include "../core/collider.hpp"
#include "../core/space.hpp"
#include "../core/text.hpp"
#include "wrap_ledger.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord {

/// What a bending rope ran out of during a step.
enum class RopeFault : std::uint8_t {
    none,         ///< It had enough of everything.
    out_of_bends, ///< It needed more than `max_bends`.
    out_of_casts, ///< It needed more than `max_casts`.
};

/// Returns the enumerator's name.
inline const char* name_of(RopeFault fault) {
    return detail::enumerator_name(fault, {"none", "out_of_bends", "out_of_casts"});
}

namespace detail {

class CheckedQuery;

/// What a path is told, once a step and before the tension is solved. All in the world.
struct RopeEnds {
    Space space{};
    Filter filter{}; ///< Everything solid but the player.
    glm::vec3 anchor{0.0f};
    glm::vec3 anchor_velocity{0.0f};
    glm::vec3 anchor_normal{0.0f};
    BodyId anchor_body = BodyId::none;
    glm::vec3 body{0.0f}; ///< The player's centre of mass.
    float dt = 0.0f;
    float mass = 0.0f;             ///< The player's. With 0, no dynamic body is ever too light to bend the rope.
    float length = 0.0f;           ///< The rope's.
    float tension = 0.0f;          ///< In the last step.
    std::uint32_t max_casts = ~0U; ///< A further limit, beside that of the settings.
};

/// A bend that becomes the anchor, in the world.
struct RopePin {
    BodyId body = BodyId::none;
    PartId part{};
    glm::vec3 point{0.0f};
    glm::vec3 normal{0.0f};
    float length = 0.0f; ///< Of the rope from the old anchor to it, which is lost.
};

/// What a path answers. The tension solve treats the pivot as a moving anchor.
struct RopeRoute {
    glm::vec3 pivot{0.0f};          ///< The last bend, or else the anchor.
    glm::vec3 pivot_velocity{0.0f}; ///< With the growth of `wrapped_length` folded in.
    float wrapped_length = 0.0f;    ///< From the anchor to the pivot.
    glm::vec3 anchor_pull{0.0f};    ///< The unit direction in which the anchor is pulled; zero for towards the body.
    std::optional<RopePin> pin{};   ///< A new anchor. The rest of the route already counts from it.
    RopeLedger* ledger = nullptr;   ///< In the path's state. The swing enters its pulls there.
    RopeFault fault = RopeFault::none;
    bool broken = false;            ///< The fault ends the swing.
    float bend_inverse_mass = 0.0f; ///< Of the bodies under the bends, along the rope, if the rope pushes them.
    float give = 0.0f;              ///< The part of the path that `wrapped_length` leaves out for now.
    float player_radius = 0.0f;     ///< For foreseeing the player's collisions. 0 foresees none.
    std::uint32_t casts_left = 0;   ///< Of this step's budget.
};

} // namespace detail

struct GrappleSettings;

/// A rope that passes through everything between its ends. It stores nothing and makes no query.
struct StraightPath {
    static constexpr bool bends = false; ///< The rope has no bends.
    using Settings = GrappleSettings;    ///< The settings of a grapple with this path.
};

} // namespace whipcord
