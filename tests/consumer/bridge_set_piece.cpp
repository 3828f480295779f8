#include <whipcord/bridge.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdint>

namespace consumer_bridge_set_piece {

using namespace whipcord;

bool sail(World& world, Bridge& bridge) {
    BridgeSettings settings;
    settings.load_inertia = 1.0f;
    settings.rope_stretch = 0.01f;
    settings.breaking = {5000.0f, 1e5f, 0.5f, 0.3f, 0.5f};
    const BodyId ship = world.add(Shape::sphere(0.5f), {{21.0f, 0.0f, 0.0f}}).body;
    const FoundBridgeEnds found = find_ends(world, BridgeMount{}, {{-1.2f, 0.0f, 0.0f}, ship, PartId{0}}, 0.02f);
    std::array<BridgeLoad, max_bridge_props> loads{};
    const BridgeProps props = find_props(world, bridge, loads, Filter{});
    BridgeInput input{{loads.data(), props.count}};
    input.ends = found.ends;
    const std::array pulls{BridgePull{{10.0f, -1.0f, 0.0f}, {0.0f, -15.7f, 0.0f}, 785.0f}};
    input.pulls = pulls;
    return !validate(settings) && !bridge.configure(settings) && !found.error && !props.error && !props.overflowed &&
           bridge.step(input, 0.02f).tension > 0.0f && bridge.ends().end.x < 20.0f &&
           bridge.state().ends.offsets.sag > 0.0f;
}

bool hang(const World& world, const Bridge& bridge) {
    const std::array boxes{BodyId{70}, BodyId{71}};
    const BridgeQuery deck(world, bridge, boxes);
    const std::optional<BodyState> plank = deck.body(boxes[1], PartId{0});
    const std::array<Pose, 78> placed{};
    return bridge.colliders_near({}, placed).indices.size() == 78 && deck.box_of(boxes[1]) == 1U && plank &&
           plank->inverse_mass > 0.0f && bridge.inverse_mass({0.5f}, {0.0f, 1.0f, 0.0f}) > 0.0f;
}

bool snap(const World& world, Bridge& bridge) {
    const std::array cuts{0.5f};
    const std::array<std::uint32_t, 1> planks{bridge.plank_at({0.1f})};
    std::array<BridgeEvent, 4> more{};
    BridgeInput input;
    input.cuts = cuts;
    input.knock_outs = planks;
    input.more_events = more;
    input.look_ahead = 0.02f;
    const BridgeOutput out = bridge.step(world, input, 0.02f);
    const BridgeSpineUniforms uniforms = spine_uniforms(bridge, Pose{}, 0.5f);
    BridgeState saved;
    bridge.save(saved);
    return !bridge.restore(saved) && !out.error && out.events.size() == 2 &&
           out.events[0].plank.pose.position.x > 1.0f && out.more_events.empty() && out.dropped_cuts == 0 &&
           bridge.is_cut() && !bridge.has_collider(planks[0]) && !uniforms.error &&
           bridge.state().damage.joints[1].contacts.size() <= max_bridge_contacts && *bridge_spine_glsl != '\0' &&
           !validate(bridge.settings(), bridge.state());
}

} // namespace consumer_bridge_set_piece

bool use_bridge_set_piece() {
    using namespace consumer_bridge_set_piece;
    World world;
    Bridge bridge;
    return sail(world, bridge) && hang(world, bridge) && snap(world, bridge);
}
