#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <array>

namespace consumer_grapple_extras {

using namespace whipcord;

constexpr float dt = 1.0f / 60.0f;

bool cut_with_a_blade(WrappingGrapple& hook, const World& world, const GrappleInput& input) {
    const Capsule blade_before{{-1.0f, -2.0f, -1.0f}, {1.0f, -2.0f, -1.0f}, 0.02f};
    const Capsule blade_now{{-1.0f, -2.0f, 1.0f}, {1.0f, -2.0f, 1.0f}, 0.02f};
    std::array<glm::vec3, 32> points{};
    const RopePoints rope = rope_points(hook, hook.state(), 1.0f, input.player.position, points);
    const RopeCrossing crossing = find_rope_crossing({points.data(), rope.count}, blade_before, blade_now);
    if (crossing.found) {
        hook.cut();
    }
    const GrappleOutput out = hook.step(world, input, dt);
    return out.events.size() == 1 && out.events[0].kind == GrappleEventKind::cut;
}

bool finds_a_ledge() {
    World world;
    const AddedBody cliff = world.add(Shape::box(glm::vec3(5.0f)), {{5.0f, -5.0f, 0.0f}});
    const LedgeSettings settings = LedgeSettings::defaults();
    const GrapplePlayer player{{-1.0f, -1.0f, 0.0f}, glm::vec3(0.0f), {0.0f, -9.81f, 0.0f}};
    const Ledge ledge = find_ledge(world, player, {0.0f, -0.2f, 0.0f}, dt, settings);
    return !validate(settings) && ledge.status == LedgeStatus::reachable && ledge.collider.body == cliff.body &&
           *name_of(ledge.status) != 0;
}

} // namespace consumer_grapple_extras

bool use_grapple_extras() {
    using namespace consumer_grapple_extras;
    const World world;
    WrappingGrapple hook;
    bool good = !validate(GrappleSettings::recommended()) && !validate(WrappingGrappleSettings::recommended());
    good = good && !hook.configure(WrappingGrappleSettings::recommended()) && !hook.attach(world, {}, 5.0f);
    const GrappleInput input{{{0.0f, -5.2f, 0.0f}, glm::vec3(0.0f), {0.0f, -9.81f, 0.0f}}, {GrappleButton::held}};
    const GrappleOutput out = hook.step(world, input, dt);
    const RopePushes pushes = rope_pushes(hook, out);
    good = good && pushes.empty() && out.anchor_load.impulse.y < 0.0f && !validate(hook.settings(), hook.state());
    return good && !validate(GrappleSettings{}, GrappleState{}) && cut_with_a_blade(hook, world, input) &&
           finds_a_ledge();
}
