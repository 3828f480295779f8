#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace consumer_ropes {

using namespace whipcord;

constexpr float dt = 1.0f / 60.0f;

struct Lines final : DebugDraw {
    void line(const glm::vec3& /*from*/, const glm::vec3& /*to*/, Colour /*colour*/) override { ++count; }
    void triangle(const glm::vec3& /*a*/, const glm::vec3& /*b*/, const glm::vec3& /*c*/, Colour /*colour*/) override {}

    int count = 0;
};

/// The calls that every mechanic has.
template <class Rope> bool use_common_calls(Rope rope) {
    const typename Rope::Settings settings = Rope::Settings::defaults(Space{});
    const typename Rope::State state = rope.state();
    Lines lines;
    draw(lines, rope);
    rope.notify_teleport();
    return lines.count > 0 && !validate(settings) && !validate(settings, state) && !rope.configure(settings) &&
           !rope.restore(state) && !rope.shift_origin({1.0f, 2.0f, 3.0f});
}

MovingPoint person_at(const glm::vec3& position) {
    return {position, glm::vec3(0.0f), {0.0f, -9.81f, 0.0f}, 1.0f / 80.0f};
}

bool use_tether(const World& world) {
    const TetherInput input{0.5f, Filter{}, MovingEnds{std::nullopt, person_at({0.0f, -3.0f, 0.0f})}};
    const RopeTie hook{glm::vec3(0.0f), BodyId::none, PartId{}, glm::vec3(0.0f)};
    std::array<Tether, 1> tethers{};
    std::array<TetherOutput, 1> outputs{};
    static_assert(max_joined_tethers >= 8 && max_tether_pulleys >= 4);
    bool works = !tethers[0].attach(world, TetherTies{hook, {}, 3.0f, {}}, input) &&
                 !step_tethers(world, tethers, {&input, 1}, dt, outputs);
    const RopeEndPull& pull = outputs[0].second;
    const Span<const RopePush> pushes = outputs[0].pushes;
    works = works && pull.force.y > 0.0f && pull.velocity_change.y > 0.0f && pushes.empty() &&
            outputs[0].winch == WinchStatus::reeling_in && outputs[0].fault == RopeFault::none &&
            taut_rope(tethers[0]).points.size() == 2 && use_common_calls(tethers[0]);
    tethers[0].cut();
    const TetherOutput out = tethers[0].step(world, input, dt);
    return works && !tethers[0].tied() && out.events.size() == 1 && out.events[0].kind == RopeEventKind::cut &&
           out.events[0].key().action == 1 && *name_of(out.events[0].kind) == 'c' &&
           *name_of(tethers[0].state().phase) == 'u';
}

bool use_zip_line(const World& world) {
    ZipLine line;
    bool works = !line.attach(world, {{-10.0f, 0.0f, 0.0f}}, {{10.0f, 0.0f, 0.0f}}, 19.99f, MovingEnds{});
    const ZipLineOutput out = line.step(world, ZipLineInput{person_at({0.0f, -0.1f, 0.0f}), true, 1.0f, 0.0f, {}}, dt);
    works = works && line.riding() && out.in_reach && out.speed > 0.0f && out.fraction > 0.4f && out.tension > 0.0f &&
            *name_of(line.state().ride) == 'r' && taut_rope(line).points.size() == 3 && use_common_calls(line);
    line.cut();
    return works && !line.tied();
}

bool use_drawn_rope(const World& world) {
    SlackRopeInput input{taut_rope(WrappingGrapple(), glm::vec3(0.0f)), Filter{}, HeldEnds::both};
    bool works = input.rope.points.empty() && taut_rope(Grapple(), glm::vec3(0.0f)).points.empty();
    input.rope.points.push_back(glm::vec3(0.0f));
    input.rope.points.push_back({5.0f, 0.0f, 0.0f});
    input.rope.slack = 1.0f;
    SlackRope rope;
    const SlackRopeOutput out = rope.step(world, input, dt);
    works = works && out.casts > 0 && use_common_calls(rope) && !rope.cut({2.0f, 0.0f, 0.0f}) && rope.is_cut() &&
            !rope.points_beyond_cut().empty() && *name_of(input.held) == 'b';

    const TubeSettings look = TubeSettings::defaults();
    const TubeSize size = tube_size(max_slack_points, look.sides);
    std::vector<float> positions(3 * size.vertices);
    std::vector<std::uint32_t> indices(size.indices);
    const WrittenTube tube = write_tube(
        rope.points(), look, TubeBuffers{{positions.data(), size.vertices, 3 * sizeof(float)}, {}, {}, indices});
    rope.clear();
    return works && !tube.error && tube.size.indices > 0 && rope.points().empty();
}

} // namespace consumer_ropes

bool use_ropes() {
    const whipcord::World world;
    return consumer_ropes::use_tether(world) && consumer_ropes::use_zip_line(world) &&
           consumer_ropes::use_drawn_rope(world);
}
