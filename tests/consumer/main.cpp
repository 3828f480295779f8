#include <whipcord/core/version.hpp>

#include <cstdio>

#if defined(CONSUMER_WANTS_OWN_GLM) && !defined(CONSUMER_OWN_GLM)
#error "Whipcord did not use the game's glm target"
#endif

bool use_readme();
bool use_core();
bool use_conformance();
bool use_grapple();
bool use_wrapping();
bool use_bridge();
bool use_two_bone();
bool use_batch();
bool use_feet();
bool use_blade();
bool use_vr_body();
bool use_vr_hands();
bool use_blade_crowd();
bool use_skeleton();
bool use_bridge_set_piece();
bool use_ropes();
bool use_bound_feet();
bool use_grapple_extras();
bool use_vr_climb();
bool use_mechanic();

int main() {
    int failures = 0;
    const auto expect = [&](const char* name, bool works) {
        std::printf("%s %s\n", name, works ? "works" : "misbehaved");
        failures += works ? 0 : 1;
    };
    expect("readme", use_readme());
    expect("core", use_core());
    expect("conformance", use_conformance());
    expect("grapple", use_grapple());
    expect("wrapping", use_wrapping());
    expect("bridge", use_bridge());
    expect("two_bone", use_two_bone());
    expect("batch", use_batch());
    expect("feet", use_feet());
    expect("blade", use_blade());
    expect("vr_body", use_vr_body());
    expect("vr_hands", use_vr_hands());
    expect("blade_crowd", use_blade_crowd());
    expect("skeleton", use_skeleton());
    expect("bridge_set_piece", use_bridge_set_piece());
    expect("ropes", use_ropes());
    expect("bound_feet", use_bound_feet());
    expect("grapple_extras", use_grapple_extras());
    expect("vr_climb", use_vr_climb());
    expect("mechanic", use_mechanic());
    return failures;
}
