// The settings and the state of a rope that bends round the world.
#pragma once

#include "../core/collider.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "wrap_ledger.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// The most bends that a rope can have.
inline constexpr std::size_t max_rope_bends = 64;

/// What a rope does when it runs out of bends or of casts. Either way the step reports a `RopeFault`.
enum class WrapOverflow : std::uint8_t {
    pin_oldest_bend, ///< The bend nearest the anchor becomes the anchor, so the rope cannot unwind past it.
    break_rope,      ///< The rope breaks.
};

/// Returns the enumerator's name.
inline const char* name_of(WrapOverflow overflow) {
    return detail::enumerator_name(overflow, {"pin_oldest_bend", "break_rope"});
}

/// How a rope bends round the world.
struct WrapSettings {
    float radius = 0.02f; ///< The radius of the space that is kept clear round the rope, 0.005 to 0.5 m.
    /// How much further from a surface a bend stands, 0.005 to 0.5 m. A wider margin needs fewer bends on a curve.
    float margin = 0.02f;
    /// The furthest that the rope moves between casts, 0.02 to 2 m. It can jump what is thinner than this less twice
    /// `radius`.
    float stride = 0.12f;
    float slide_speed = 15.0f;     ///< The fastest that a bend slides along an edge, 0.1 to 100 m/s.
    std::uint32_t max_bends = 64;  ///< The most bends that the rope may have, from 4 to `max_rope_bends`.
    std::uint32_t max_casts = 256; ///< The most casts and overlaps in one step, 16 to 4096.
    WrapOverflow overflow = WrapOverflow::pin_oldest_bend; ///< What the rope does when it runs out of either.
    /// The radius of a ball that just fits inside the player's collider, up to 10 m. The rope slides it ahead of the
    /// player, so that no wall leads them beyond the rope's end. With 0 the rope foresees no walls.
    float player_radius = 0.28f;
    /// Whether the host applies `rope_pushes` in each step. The rope then gives way with the bodies that it moves.
    /// Otherwise it lets through any dynamic body that is too light to move the player.
    bool push_bodies = false;

    /// Returns the distance from a surface to a bend on it.
    [[nodiscard]] float clearance() const { return radius + margin; }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"radius", units::metres, {0.005f, 0.5f}}, self.radius);
        visit({"margin", units::metres, {0.005f, 0.5f}}, self.margin);
        visit({"stride", units::metres, {0.02f, 2.0f}}, self.stride);
        visit({"slide_speed", units::metres_per_second, {0.1f, 100.0f}}, self.slide_speed);
        visit({"max_bends", units::none, {4.0f, static_cast<float>(max_rope_bends)}}, self.max_bends);
        visit({"max_casts", units::none, {16.0f, 4096.0f}}, self.max_casts);
        visit({"overflow"}, self.overflow);
        visit({"player_radius", units::metres, {0.0f, 10.0f}}, self.player_radius);
        visit({"push_bodies"}, self.push_bodies);
    }
};

/// What is known of the surface under a bend.
enum class BendSupport : std::uint8_t {
    loose,      ///< There is none, so the bend is on its way out.
    unmeasured, ///< The bend is new or has slid since its normal and edge were measured.
    measured,   ///< The bend's normal and edge are up to date.
};

/// Returns the enumerator's name.
inline const char* name_of(BendSupport support) {
    return detail::enumerator_name(support, {"loose", "unmeasured", "measured"});
}

/// One corner of the rope, in the world.
struct RopeBend {
    glm::vec3 position{0.0f}; ///< Where the rope turns.
    glm::vec3 normal{0.0f};   ///< The normal of the surface under it.
    glm::vec3 edge{0.0f};     ///< The unit direction in which it slides, or zero until that is measured.
    BendSupport support = BendSupport::loose; ///< What is known of that surface.
    BodyId body = BodyId::none;               ///< The body that carries it.
    PartId part{};                            ///< The part of that body.
    Pose body_pose{};                         ///< That part's pose when it was last seen.
    std::uint32_t teleport_count = 0;         ///< The body's count of teleports when it was last seen.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"normal", units::none, {-1.01f, 1.01f}}, self.normal);
        visit({"edge", units::none, {-1.01f, 1.01f}}, self.edge);
        visit({"support"}, self.support);
        visit({"body"}, self.body);
        visit({"part"}, self.part);
        visit({"body_pose"}, self.body_pose);
        visit({"teleport_count"}, self.teleport_count);
    }
};

/// The route that the rope took in the last step.
struct WrapState {
    bool laid = false;   ///< Whether the rope has had its first step.
    RopeBend start{};    ///< Where the rope leaves the anchor's surface.
    glm::vec3 end{0.0f}; ///< The player's position, unless a surface or the budget of casts held the rope back.
    FixedVector<RopeBend, max_rope_bends> bends{}; ///< The bends, from the anchor to the player.
    float give = 0.0f;          ///< The length that new bends have added, and that the swing has not yet taken up.
    bool fouled = false;        ///< Whether part of the rope runs through something.
    bool pinned = false;        ///< Whether the anchor is a former bend.
    RopeLedger ledger{};        ///< The record that keeps the rope from giving the player energy.
    float borrowed_work = 0.0f; ///< The work that the rope has taken from dynamic bodies that it does not push.
    FixedVector<BodyId, 4> passing{}; ///< The bodies that were too light for that, and are passing through the rope.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"laid"}, self.laid);
        visit({"start"}, self.start);
        visit({"end", units::metres}, self.end);
        visit({"bends"}, self.bends);
        visit({"give", units::metres, {0.0f, max_magnitude}}, self.give);
        visit({"fouled"}, self.fouled);
        visit({"pinned"}, self.pinned);
        visit({"ledger"}, self.ledger);
        visit({"borrowed_work", {"J", 2}}, self.borrowed_work);
        visit({"passing"}, self.passing);
    }
};

} // namespace whipcord
