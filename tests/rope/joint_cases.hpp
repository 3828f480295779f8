// A load that swings from a light body on each kind of joint, for any engine that has them.
#pragma once

#include "rope/clocks.hpp"
#include "rope/hanging.hpp"

#include <cstdint>

namespace rope_scenes {

/// A hinge turns about Z, and a rail runs along X.
enum class Joint : std::uint8_t { ball, hinge, rail, weld };

struct JointedHook {
    const char* name;
    Joint joint;
    glm::vec3 half_size;
    float pivot_height; ///< These two are above the centre of mass.
    float tie_height;
    float swing_degrees;
};

/// `Rig` has an `engine`, and `join(body, joint, point)`, which joins a body to the world.
template <class Rig> void swing_from_each_joint(float hit_stop_error) {
    const support::NoTraps no_traps;
    for (const JointedHook& hook : {JointedHook{"ball", Joint::ball, glm::vec3(0.2f), 0.2f, -0.2f, 40.0f},
                                    {"pin", Joint::ball, glm::vec3(0.2f), 0.0f, -0.2f, 40.0f},
                                    {"lever", Joint::hinge, {0.05f, 0.5f, 0.05f}, 0.5f, -0.5f, 30.0f},
                                    {"trolley", Joint::rail, glm::vec3(0.2f), 0.0f, 0.0f, 5.0f},
                                    {"weld", Joint::weld, glm::vec3(0.2f), 0.0f, -0.2f, 40.0f}}) {
        CAPTURE(std::string(hook.name));
        const auto swing = [&](float ratio, const Clock& clock, float allowed) {
            CAPTURE(ratio);
            Rig rig;
            const BodyId body =
                rig.engine.add({{{Shape::box(hook.half_size)}}, {}, hosts::Motion::dynamic, hung_mass / ratio});
            rig.join(body, hook.joint, {0.0f, hook.pivot_height, 0.0f});
            const float angle = degrees_to_radians(hook.swing_degrees);
            const glm::vec3 tie(0.0f, hook.tie_height, 0.0f);
            const glm::vec3 start = tie + 5.0f * normalise({std::sin(angle), -std::cos(angle), 0.05f});
            const Hanging seen = hang(rig.engine, {tie, body}, start, clock);
            CHECK(seen.length_error < allowed);
            CHECK(seen.highest < start.y + 0.15f);
        };
        for (const float ratio : {10.0f, 40.0f}) {
            for (const NamedClock& named : clocks()) {
                CAPTURE(named.name);
                swing(ratio, named.clock, named.name == "hit-stops" ? hit_stop_error : 0.02f);
            }
        }
        for (const int rate : {20, 30, 60, 240}) {
            CAPTURE(rate);
            swing(100.0f, steady(rate), 0.02f);
        }
    }
}

} // namespace rope_scenes
