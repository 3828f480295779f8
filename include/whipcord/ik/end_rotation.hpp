// The step after the two-bone solver, single or batched: turn the hand or foot, and spread its twist up the forearm.
#pragma once

#include "../core/error.hpp"
#include "../core/rotation.hpp"
#include "../core/scalar.hpp"
#include "../core/space.hpp"
#include "../core/transcendental.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "two_bone_types.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord {

/// The wanted rotation of a hand or foot, in the space that the limb was solved in.
struct EndRotationInput {
    glm::quat animated = identity_rotation(); ///< The end joint's rotation before IK.
    glm::quat target = identity_rotation();   ///< The rotation that it should have.
    float weight = 1.0f;                      ///< From 0, where the end keeps its local rotation, to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"animated"}, self.animated);
        visit({"target"}, self.target);
        visit({"weight", units::none, {0.0f, 1.0f}}, self.weight);
    }
};

/// The turn of a hand or foot.
struct EndRotationOutput {
    Error error;                                ///< If set, the end rides on the lower bone.
    glm::quat correction = identity_rotation(); ///< The end's new rotation is `correction * animated`.
    float twist = 0.0f;                         ///< Radians, from -pi to pi, that this adds about the lower bone.
};

/// Turns the hand or foot of a solved limb towards a rotation.
[[nodiscard]] inline EndRotationOutput solve_end_rotation(const TwoBoneOutput& limb, const EndRotationInput& input) {
    const Error error = limb.error ? limb.error : detail::validate_fields(Space{}, input);
    if (error || input.weight <= 0.0f) {
        return {error, limb.middle_correction, 0.0f};
    }
    const glm::quat full = normalise(compose(input.target, conjugate(input.animated)));
    const glm::quat correction = input.weight < 1.0f ? mix(limb.middle_correction, full, input.weight) : full;
    const glm::quat added = compose(correction, conjugate(limb.middle_correction));
    const float along = dot(vector_part(added), normalise(limb.end - limb.middle));
    return {Error(), correction, 2.0f * arctangent(added.w < 0.0f ? -along : along, std::fabs(added.w))};
}

/// Returns the correction for a bone of the forearm that takes the fraction `share`, from 0 to 1, of the wrist's twist.
/// For a twist bone that is how far along the forearm it sits. On a rig with none, give the middle joint about a half.
/// Past 150 degrees the bone unwinds, so that it does not flip when the twist wraps round.
inline glm::quat twist_bone_correction(const TwoBoneOutput& limb, const EndRotationOutput& end, float share) {
    if (!is_usable(share)) {
        return limb.middle_correction;
    }
    const float kept = 1.0f - smooth_step(degrees_to_radians(150.0f), pi, std::fabs(end.twist));
    const glm::vec3 turn = normalise(limb.end - limb.middle) * (end.twist * kept * saturate(share));
    return compose(rotation_from_vector(turn), limb.middle_correction);
}

} // namespace whipcord
