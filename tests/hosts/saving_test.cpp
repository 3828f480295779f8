// The saving example keeps every bit, and names the field in a file that it cannot read.
#include "hosts/saving.hpp"
#include "support/numbers.hpp"
#include "support/test.hpp"

#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <string>

namespace saving_test {

using namespace whipcord;

Grapple in_mid_swing() {
    const World world;
    Grapple hook;
    REQUIRE_FALSE(hook.configure(GrappleSettings::bungee()));
    REQUIRE_FALSE(hook.attach(world, {{8.0f, 6.0f, 0.0f}}, 10.0f));
    GrapplePlayer player{glm::vec3(0.0f), glm::vec3(0.0f), {0.0f, -9.81f, 0.0f}};
    constexpr float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 60; ++tick) {
        player.velocity += hook.step(world, {player, {GrappleButton::held}}, dt).velocity_change;
        player.velocity += player.acceleration * dt;
        player.position += player.velocity * dt;
    }
    return hook;
}

TEST_CASE("saving: a hook comes back with the same bits") {
    const Grapple hook = in_mid_swing();
    Grapple loaded;
    CHECK(saving::load(saving::save(hook.settings()), saving::save(hook.state()), loaded).empty());
    CHECK(support::hash_of(loaded.settings()) == support::hash_of(hook.settings()));
    CHECK(support::hash_of(loaded.state()) == support::hash_of(hook.state()));
}

TEST_CASE("saving: a value that is not wholly a number, or is out of range, is named and changes nothing") {
    const Grapple hook = in_mid_swing();
    const support::NoTraps no_traps; // The C library overflows as it reads 1e99.
    const auto fault_with = [&](const char* path, const char* text) {
        saving::File state = saving::save(hook.state());
        state.at(path) = text;
        Grapple loaded;
        std::string fault = saving::load(saving::save(hook.settings()), state, loaded);
        CHECK((support::hash_of(loaded.settings()) == support::hash_of(GrappleSettings{})) != fault.empty());
        return fault;
    };
    for (const char* text : {"1,200", "0,3", "1 200", "12 m", "", "nan", "1e99", "-1"}) {
        CAPTURE(text);
        CHECK(fault_with("rope.length", text).rfind("rope.length ", 0) == 0);
    }
    CHECK(fault_with("hook", "1 2").rfind("hook ", 0) == 0);
    CHECK(fault_with("phase", "258").rfind("phase ", 0) == 0);
    CHECK(fault_with("rope.length", " 9.5 \r").empty());
}

} // namespace saving_test
