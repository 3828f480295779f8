// A grapple among an engine's dynamic bodies, and a zip on to a ledge. A `Rig` is as in swing_cases.hpp, with a
// WrappingGrapple for its hook.
#pragma once

#include "support/random.hpp"
#include "swing_cases.hpp"

#include <cmath>
#include <cstdint>

namespace swing_cases {

inline WrappingGrappleSettings pushing_rope(bool pushes = true) {
    WrappingGrappleSettings settings = WrappingGrappleSettings::from(plain_rigid_rope());
    settings.wrap.push_bodies = pushes;
    return settings;
}

/// A 2 kg plank lies across two beams, and the player hangs from its underside on steps of 5 to 50 ms.
template <class Rig> void hangs_from_a_light_plank() {
    const support::NoTraps no_traps;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        CAPTURE(seed);
        Rig rig({0.0f, -5.0f, 0.0f});
        for (const float x : {-0.7f, 0.7f}) {
            rig.engine.add({{{Shape::box({0.3f, 0.5f, 2.0f})}}, {{x, -0.5f, 0.0f}}});
        }
        const BodyId plank =
            rig.engine.add({{{Shape::box({1.0f, 0.2f, 0.5f})}}, {{0.0f, 0.2f, 0.0f}}, hosts::Motion::dynamic, 2.0f});
        REQUIRE_FALSE(rig.hook.configure(pushing_rope()));
        REQUIRE_FALSE(rig.hook.attach(rig.engine.query(), {glm::vec3(0.0f), plank}, 5.0f));
        support::Random random(seed);
        float worst = 0.0f;
        for (int tick = 0; tick < 300; ++tick) {
            REQUIRE_FALSE(
                rig.tick({{GrappleButton::held}}, seed == 0 ? 1.0f / 30.0f : random.between(0.005f, 0.05f)).error);
            worst = tick < 60 ? 0.0f : maximum(worst, std::fabs(rig.position().y + 5.0f));
        }
        CHECK(worst < 0.02f);
    }
}

/// From rest 1 m below the anchor on 12.04 m, the bottom is passed at 14.72 m/s.
template <class Rig> void shrugs_off_a_light_box() {
    const support::NoTraps no_traps;
    for (const bool pushes : {false, true}) {
        for (const float speed : {2.0f, 5.0f, 8.0f}) {
            CAPTURE(pushes);
            CAPTURE(speed);
            Rig rig({-12.0f, -1.0f, 0.0f});
            const BodyId box =
                rig.engine.add({{{Shape::box(glm::vec3(0.3f))}}, {{-4.0f, 0.2f, 0.0f}}, hosts::Motion::dynamic, 1.0f});
            rig.engine.set_velocity(box, {0.0f, -speed, 0.0f});
            REQUIRE_FALSE(rig.hook.configure(pushing_rope(pushes)));
            REQUIRE_FALSE(rig.hook.attach(rig.engine.query(), {}, 12.04f));
            float fastest = 0.0f;
            for (int tick = 0; tick < 150; ++tick) {
                REQUIRE_FALSE(rig.tick({{GrappleButton::held}}, 1.0f / 60.0f).error);
                fastest = maximum(fastest, length(rig.velocity()));
            }
            CHECK(fastest < 14.72f + 0.2f);
            CHECK(fastest > 14.72f - 0.4f); // Flinging the box takes energy from the swing.
        }
    }
}

/// The rope of a swing meets a 20 kg plank that lies across a gap, and sweeps it along.
template <class Rig> void sweeps_a_plank_aside() {
    const support::NoTraps no_traps;
    for (const bool pushes : {false, true}) {
        CAPTURE(pushes);
        Rig rig({-6.0f, -8.0f, 0.0f});
        for (const float z : {-1.5f, 1.5f}) {
            rig.engine.add({{{Shape::box({8.0f, 0.2f, 0.5f})}}, {{0.0f, -5.4f, z}}});
        }
        const BodyId plank = rig.engine.add(
            {{{Shape::box({0.3f, 0.2f, 2.0f})}}, {{0.0f, -5.0f, 0.0f}}, hosts::Motion::dynamic, 20.0f, 0.1f});
        REQUIRE_FALSE(rig.hook.configure(pushing_rope(pushes)));
        REQUIRE_FALSE(rig.hook.attach(rig.engine.query(), {}, 10.0f));
        for (int tick = 0; tick < 170; ++tick) {
            REQUIRE_FALSE(rig.tick({{GrappleButton::held}}, 1.0f / 60.0f).error);
            REQUIRE(length(rig.velocity()) < std::sqrt(2.0f * 9.81f * 2.0f) + 0.2f);
        }
        const float moved = rig.engine.pose(plank).position.x;
        CHECK((pushes ? moved > 2.0f : std::fabs(moved) < 0.01f));
    }
}

/// The top of the cliff is at y = 0, and its face at x = 0.
template <class Rig> void zips_on_to_a_ledge() {
    at_each_rate([](int rate, float dt) {
        const glm::vec3 start(-14.0f, -10.0f, 0.0f);
        Rig rig(start);
        rig.engine.add({{{Shape::box({5.0f, 20.0f, 5.0f})}}, {{5.0f, -20.0f, 0.0f}}});
        REQUIRE_FALSE(rig.hook.configure(WrappingGrappleSettings::recommended()));
        hosts::Controls controls{{GrappleButton::pressed, start, glm::vec3(0.0f, -0.3f, 0.0f) - start}};
        controls.grapple.zip = true;
        float highest = start.y;
        for (int tick = 0; tick < 4 * rate; ++tick) {
            const GrappleOutput out = rig.tick(controls, dt);
            controls.grapple.button = GrappleButton::held;
            if (!out.events.empty() && out.events.back().reason == GrappleReason::arrived) {
                CHECK(length(rig.velocity()) == about(4.0f, 1.0f));
                GrapplePlayer player{rig.position(), rig.velocity(), hosts::gravity};
                player.filter.ignored_bodies.push_back(rig.player);
                const Ledge ledge = find_ledge(rig.engine.query(), player, out.events.back().point, dt);
                REQUIRE(ledge.status == LedgeStatus::reachable);
                rig.engine.set_velocity(rig.player, ledge.velocity);
            }
            highest = maximum(highest, rig.position().y);
        }
        CHECK(rig.position() == about(glm::vec3(0.7f, 0.9f, 0.0f), 0.3f));
        CHECK(highest < 2.0f);
    });
}

} // namespace swing_cases
