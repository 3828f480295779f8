// Seeded limbs for the tests and figures of the two-bone solver, and its error by forward kinematics in doubles.
#pragma once

#include <support/random.hpp>

#include <whipcord/ik/two_bone.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace limbs {

using support::Random;
using whipcord::TwoBoneInput;
using whipcord::TwoBoneOutput;
using whipcord::TwoBoneSettings;

inline float upper_length(const TwoBoneInput& limb) { return whipcord::distance(limb.root, limb.middle); }
inline float lower_length(const TwoBoneInput& limb) { return whipcord::distance(limb.middle, limb.end); }
inline float full_length(const TwoBoneInput& limb) { return upper_length(limb) + lower_length(limb); }

/// Bones of 0.2 to 0.5 in any attitude, bent by `bend` radians from straight, with the root near the origin.
inline TwoBoneInput posed(Random& random, float bend) {
    const glm::quat attitude = random.rotation();
    const whipcord::SineCosine<float> turn = whipcord::sine_cosine(bend);
    TwoBoneInput limb;
    limb.root = random.in_cube(0.5f);
    limb.middle = limb.root + whipcord::rotate(attitude, {random.between(0.2f, 0.5f), 0.0f, 0.0f});
    limb.end = limb.middle + whipcord::rotate(attitude, {turn.cosine, turn.sine, 0.0f}) * random.between(0.2f, 0.5f);
    limb.target = limb.end;
    return limb;
}

/// A target in any direction, `share` of the way from the limb's shortest reach to its longest.
inline glm::vec3 target_at(Random& random, const TwoBoneInput& limb, float share) {
    const float shortest = std::fabs(upper_length(limb) - lower_length(limb));
    return limb.root + random.direction() * whipcord::mix(shortest, full_length(limb), share);
}

/// Bent by 10 to 150 degrees, with a target in reach and a pole, each in any direction.
inline TwoBoneInput ordinary(Random& random) {
    TwoBoneInput limb = posed(random, whipcord::degrees_to_radians(random.between(10.0f, 150.0f)));
    limb.target = target_at(random, limb, random.between(0.1f, 0.99f));
    limb.pole = whipcord::Pole::direction(random.direction());
    return limb;
}

/// As in a walk: bent by 20 to 90 degrees, the target a small way from the end, and the pole roughly at the knee.
inline TwoBoneInput walking(Random& random) {
    TwoBoneInput limb = posed(random, whipcord::degrees_to_radians(random.between(20.0f, 90.0f)));
    const glm::vec3 goal = limb.end - limb.root + random.in_cube(0.1f * full_length(limb));
    limb.target = limb.root + whipcord::limit_length(goal, 0.99f * full_length(limb));
    const glm::vec3 knee =
        whipcord::project_on_plane(limb.middle - limb.root, whipcord::normalise(limb.end - limb.root));
    limb.pole = whipcord::Pole::direction(whipcord::normalise(knee) + random.in_cube(0.3f));
    return limb;
}

/// From 1 down to 1e-7, evenly in its exponent.
inline float sliver(Random& random) {
    float value = random.between(0.1f, 1.0f);
    for (std::size_t digits = random.index(7); digits > 0; --digits) {
        value *= 0.1f;
    }
    return value;
}

/// From 0 to 1: a third close to each end, and a third anywhere.
inline float share_with_extremes(Random& random) {
    const std::size_t kind = random.index(3);
    return kind == 0 ? sliver(random) : kind == 1 ? 1.0f - sliver(random) : random.between(0.0f, 1.0f);
}

/// The target is in reach, but pose and goal are often nearly straight or folded, and the pole on the target's line.
inline TwoBoneInput awkward(Random& random) {
    TwoBoneInput limb = posed(random, whipcord::pi * share_with_extremes(random));
    limb.target = target_at(random, limb, share_with_extremes(random));
    const glm::vec3 any = random.direction();
    switch (random.index(4)) {
    case 0: limb.pole = whipcord::Pole::direction(any); break;
    case 1: limb.pole = whipcord::Pole::point(limb.target + any * sliver(random)); break;
    case 2: limb.pole = whipcord::Pole::direction(limb.root - limb.target + any * sliver(random)); break;
    default: break;
    }
    limb.bend_hint = random.chance(0.3f) ? random.direction() : glm::vec3(0.0f);
    return limb;
}

/// The same, and now and then with points that coincide or a target out of reach.
inline TwoBoneInput degenerate(Random& random) {
    TwoBoneInput limb = awkward(random);
    limb.middle = random.chance(0.1f) ? limb.root : limb.middle;
    limb.end = random.chance(0.1f) ? limb.middle : limb.end;
    limb.end = random.chance(0.05f) ? limb.root : limb.end;
    limb.target = random.chance(0.1f) ? limb.root : limb.target;
    limb.target = random.chance(0.1f) ? limb.root + (limb.root - limb.end) : limb.target;
    limb.target = random.chance(0.2f) ? random.in_cube(2.0f) : limb.target;
    return limb;
}

/// Each option is on half of the time, and now and then at an end of its range.
inline TwoBoneSettings any_settings(Random& random) {
    const auto option = [&](float off, float far_end) {
        return random.chance(0.5f)   ? off
               : random.chance(0.2f) ? far_end
                                     : whipcord::mix(off, far_end, random.between(0.0f, 1.0f));
    };
    TwoBoneSettings settings{option(1.0f, 0.0f),         option(0.0f, 1.0f),         option(0.0f, 1.0f),
                             option(0.0f, whipcord::pi), option(whipcord::pi, 0.0f), option(0.0f, -whipcord::pi)};
    settings.pole_cone = option(0.0f, 0.5f * whipcord::pi);
    settings.max_bend = whipcord::maximum(settings.min_bend, settings.max_bend);
    return settings;
}

inline glm::dvec3 turned(const glm::quat& rotation, const glm::dvec3& bone) {
    return glm::dquat(static_cast<double>(rotation.w), glm::dvec3(whipcord::vector_part(rotation))) * bone;
}

/// How far from `goal` the end is once the two rotations have turned the bones, as a share of the limb's length.
inline double miss(const TwoBoneInput& limb, const glm::quat& upper, const glm::quat& lower, const glm::vec3& goal,
                   float stretch = 1.0f) {
    const glm::dvec3 root(limb.root);
    const glm::dvec3 middle(limb.middle);
    const glm::dvec3 span = turned(upper, middle - root) + turned(lower, glm::dvec3(limb.end) - middle);
    const double gap = glm::distance(root + span * static_cast<double>(stretch), glm::dvec3(goal));
    return gap / static_cast<double>(full_length(limb));
}

/// The worse of that and the distance of the position that the solver gave.
inline double reach_error(const TwoBoneInput& limb, const TwoBoneOutput& out) {
    return whipcord::maximum(miss(limb, out.root_correction, out.middle_correction, limb.target),
                             static_cast<double>(whipcord::distance(out.end, limb.target) / full_length(limb)));
}

} // namespace limbs
