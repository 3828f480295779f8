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

/// A point on the middle line of a cut bridge's deck, where one plank ends and the next begins.
struct BridgeJoint {
    ChainParticle particle{};        ///< Where it is and how it moves.
    glm::vec3 previous{0.0f};        ///< Its position before the last step.
    std::uint32_t planks_before = 0; ///< The number of planks between it and the start. A cut has two joints alike.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"particle"}, self.particle);
        visit({"previous", units::metres}, self.previous);
        visit({"planks_before"}, self.planks_before);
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
