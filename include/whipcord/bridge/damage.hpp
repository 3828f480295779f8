// The part of a bridge's state that says what is broken.
#pragma once

#include "../core/chain_particle.hpp"
#include "../core/field.hpp"
#include "../core/fixed_vector.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord {

/// A cut bridge bends, and can be cut, between planks. With more planks than this, they share this many stiff links.
inline constexpr std::size_t max_bridge_links = 32;

/// The most joints that a cut bridge can have. It has one more than its links, and another for each cut.
inline constexpr std::size_t max_bridge_joints = 40;

/// The most surfaces that one joint and its link can rest on at once.
inline constexpr std::size_t max_bridge_contacts = 3;

/// A place where a cut bridge touches the world.
struct BridgeContact {
    glm::vec3 normal{0.0f}; ///< The direction in which the surface pushes.
    glm::vec3 force{0.0f};  ///< Its force on the bridge, with friction, in N.
    float fraction = 0.0f;  ///< How far it is from its joint to the next, from 0 to 1.
    float across = 0.0f;    ///< How far it is to the right of the deck's middle line, in m.
    float depth = 0.0f;     ///< How far the plank may have sunk into the surface, in m.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"normal", units::none, {-1.01f, 1.01f}}, self.normal);
        visit({"force", units::newtons}, self.force);
        visit({"fraction", units::none, {0.0f, 1.0f}}, self.fraction);
        visit({"across", units::metres}, self.across);
        visit({"depth", units::metres, {0.0f, max_magnitude}}, self.depth);
    }
};

/// A point on the middle line of a cut bridge's deck, where one plank ends and the next begins.
struct BridgeJoint {
    ChainParticle particle{};        ///< Where it is and how it moves.
    glm::vec3 previous{0.0f};        ///< Its position before the last step.
    std::uint32_t planks_before = 0; ///< The number of planks between it and the start. A cut has two joints alike.
    FixedVector<BridgeContact, max_bridge_contacts> contacts{}; ///< What it and the link to the next joint touch.
    glm::vec3 resting{0.0f}; ///< Where it was when the pieces last moved enough to keep them awake.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"particle"}, self.particle);
        visit({"previous", units::metres}, self.previous);
        visit({"planks_before"}, self.planks_before);
        visit({"contacts"}, self.contacts);
        visit({"resting", units::metres}, self.resting);
    }
};

/// The planks that a bridge has lost, and the pieces that it has been cut into.
struct BridgeDamage {
    /// One bit for each plank, from the lowest bit of the first word. It is set once the plank is lost.
    std::array<std::uint32_t, max_bridge_planks / 32> lost_planks{};
    FixedVector<BridgeJoint, max_bridge_joints> joints{}; ///< From start to end. There are none until the ropes part.
    glm::vec3 right{0.0f};     ///< The unit direction across the deck when they parted, which its planks keep to.
    float still_time = 0.0f;   ///< How long the pieces have been nearly still, in s.
    std::uint32_t impacts = 0; ///< How often they have struck the world.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"lost_planks"}, self.lost_planks);
        visit({"joints"}, self.joints);
        visit({"right"}, self.right);
        visit({"still_time", units::seconds, {0.0f, max_magnitude}}, self.still_time);
        visit({"impacts"}, self.impacts);
    }
};

} // namespace whipcord
