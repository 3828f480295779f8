// One foot on the ground in one call, with no state. `Feet` adds heel and toe, smoothing, locks and the pelvis.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/space.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "foot_ground.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// The most casts that `place_foot` makes.
inline constexpr std::uint32_t max_foot_placement_casts = 3;

/// How `place_foot` is tuned.
struct FootPlacementSettings {
    Space space{};                ///< The host's axes and unit.
    float ankle_height = 0.06f;   ///< The height of the ankle joint above the sole. Metres, 0 to 100.
    float position_weight = 1.0f; ///< The fraction of the move that is applied, 0 to 1.
    float rotation_weight = 1.0f; ///< The fraction of the tilt that is applied, 0 to 1.
    FootGroundSettings ground{};  ///< What counts as ground.
    AnkleLimits ankle{};          ///< How far the foot may tilt.

    /// Returns the defaults in the host's units.
    static FootPlacementSettings defaults(const Space& space = {}) {
        return detail::scaled_to(space, FootPlacementSettings{});
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"ankle_height", units::metres, {0.0f, 100.0f}}, self.ankle_height);
        visit({"position_weight", units::none, {0.0f, 1.0f}}, self.position_weight);
        visit({"rotation_weight", units::none, {0.0f, 1.0f}}, self.rotation_weight);
        visit({"ground"}, self.ground);
        visit({"ankle"}, self.ankle);
    }
};

/// One animated foot, in world space.
struct FootPlacementInput {
    Pose ankle{};            ///< The animated ankle, with any bone axes.
    Filter filter{};         ///< Set `ignored_owner` to the character.
    glm::vec3 forward{0.0f}; ///< Roughly where the toes point. With zero, any tilt counts as pitch.
    float lift = 0.0f;       ///< How far the animation has raised the sole off its own floor.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"ankle"}, self.ankle);
        visit({"filter"}, self.filter);
        visit({"forward"}, self.forward);
        visit({"lift", units::metres, {-100.0f, 100.0f}}, self.lift);
    }
};

/// The result of `place_foot`.
struct FootPlacementOutput {
    Error error;  ///< If set, the correction is the identity and the ankle is as animated, unless that was broken.
    Pose ankle{}; ///< The target for the leg.
    glm::quat correction = identity_rotation(); ///< The ankle's new rotation is `correction * rotation`.
    FootGround ground = FootGround::missing;    ///< Unless it is walkable, the ankle is as animated.
    glm::vec3 point{0.0f};                      ///< The point of walkable ground straight below the ankle.
    glm::vec3 normal{0.0f};                     ///< The normal there.
    Collider collider{};                        ///< That ground.
    std::uint32_t casts = 0;                    ///< The number of casts that were made.
};

/// Probes down from above the ankle, puts the sole on the surface and tilts it to the normal, keeping its heading.
[[nodiscard]] inline FootPlacementOutput place_foot(const CollisionQuery& world, const FootPlacementInput& input,
                                                    const FootPlacementSettings& settings = {}) {
    FootPlacementOutput placed;
    placed.ankle = is_usable(input.ankle) ? input.ankle : Pose{};
    placed.error = detail::validate_settings(settings);
    placed.error = placed.error ? placed.error : detail::validate_fields(settings.space, input);
    if (placed.error) {
        return placed;
    }
    const glm::vec3 up = normalise(settings.space.up);
    const glm::vec3 floor = input.ankle.position - up * (settings.ankle_height + input.lift);
    detail::GroundProbe probe(world, input.filter, floor, up, settings.ground);
    const detail::GroundSample sample = probe.ground_below(glm::vec3(0.0f), settings.ground.max_rise, 0.0f);
    placed.casts = probe.query().casts();
    placed.error = probe.query().error();
    placed.ground = placed.error ? FootGround::missing : sample.ground;
    if (placed.ground != FootGround::walkable) {
        return placed;
    }
    const glm::vec3 slope = detail::slope_of(sample.normal, up);
    const glm::quat tilt = detail::sole_tilt(slope, project_on_plane(input.forward, up), up, settings.ankle);
    placed.correction = mix(identity_rotation(), tilt, settings.rotation_weight);

    // The ankle is h along the sole's normal s from a plane with normal n, so h (s . n) / (up . n) straight above it.
    const float above = dot(rotate(placed.correction, up), sample.normal) / dot(up, sample.normal);
    const float rise = sample.height + settings.ankle_height * (above - 1.0f);
    placed.ankle = {input.ankle.position + up * (rise * settings.position_weight),
                    compose(placed.correction, input.ankle.rotation)};
    placed.point = floor + up * sample.height;
    placed.normal = sample.normal;
    placed.collider = sample.collider;
    return placed;
}

} // namespace whipcord
