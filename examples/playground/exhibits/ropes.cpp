// A winch that lifts a crate by a tether over a beam, and a zip line. The sword cuts either.
#include "hosts/ropes.hpp"
#include "playground/bodies.hpp"
#include "playground/scenery.hpp"
#include "playground/scenes.hpp"

#include <whipcord/grapple.hpp>
#include <whipcord/grapple/rope_cut.hpp>

#include <array>

namespace playground {
namespace ropes {

using namespace whipcord;

constexpr float rope_radius = 0.025f;
constexpr float half_crate = 0.4f;
constexpr float trolley_height = 1.0f; ///< Above the player's centre.

/// The brake comes on by itself over the last part of the line, down to a speed at which one can land.
constexpr float braking_fraction = 0.78f;
constexpr float landing_speed = 3.0f;

// From the middle of the high floor, except for the far end of the line.
const glm::vec3 winch(-2.0f, 0.3f, 1.0f);
const glm::vec3 crate_start(-2.0f, 1.6f, -1.75f);
const glm::vec3 line_start(3.5f, 2.7f, 0.0f);
const glm::vec3 line_end(4.0f, 2.9f, 0.0f);

std::vector<tour::Solid> make_timbers() {
    std::vector<tour::Solid> timbers;
    const auto add = [&](const glm::vec3& centre, const glm::vec3& half_extents) {
        timbers.push_back({Shape::box(half_extents), {centre}, tour::Material::timber});
    };
    add(high_floor + glm::vec3(winch.x, 0.14f, winch.z), {0.25f, 0.14f, 0.2f});
    add(high_floor + glm::vec3(-1.5f, 4.2f, -0.38f), {1.0f, 0.12f, 1.33f});
    add(high_floor + glm::vec3(-0.7f, 2.05f, -1.0f), {0.15f, 2.05f, 0.15f});
    for (const auto& [floor, end] : {std::pair{high_floor, line_start}, std::pair{low_floor, line_end}}) {
        add(floor + end + upwards * 0.13f, {0.1f, 0.1f, 1.5f});
        for (const float side : {-1.3f, 1.3f}) {
            add(floor + glm::vec3(end.x, 0.5f * end.y, side), {0.1f, 0.5f * end.y + 0.05f, 0.1f});
        }
    }
    return timbers;
}

/// Between two ticks if the rope had as many points in both.
void add_slack_rope(Mesh& mesh, const SlackRopeState& before, const SlackRope& rope, float fraction) {
    auto points = rope.state().points;
    for (std::size_t i = 0; i < points.size() && before.points.size() == points.size(); ++i) {
        points[i] = mix(before.points[i], points[i], fraction);
    }
    const std::size_t first_piece = rope.points().size();
    add_rope(mesh, {points.data(), first_piece}, rope_radius, {0xffe23c});
    add_rope(mesh, {points.data() + first_piece, points.size() - first_piece}, rope_radius, {0xffe23c});
}

struct State {
    TetherState tether{};
    ZipLineState line{};
    SlackRopeState drawn_tether{};
    SlackRopeState drawn_line{};
    BodyState crate{};
    glm::vec3 trolley{0.0f};
};

class Ropes final : public Exhibit {
public:
    explicit Ropes(const Venue& venue)
        : Exhibit(venue), timbers_(make_timbers()),
          crate_(engine().add(
              {{{Shape::box(glm::vec3(half_crate))}}, {high_floor + crate_start}, hosts::Motion::dynamic, 60.0f})) {
        for (const tour::Solid& timber : timbers_) {
            tour::add_solid(engine(), timber);
        }
        TetherSettings settings;
        settings.wraps = true;
        settings.winch_speed = 1.0f;
        settings.winch_force = 1200.0f;
        note(tether_.configure(settings));
    }

    glm::vec3 reset() override {
        State fresh;
        fresh.crate.pose.position = high_floor + crate_start;
        restore(fresh);
        const std::array<glm::vec3, 2> over_the_beam{
            {high_floor + glm::vec3(winch.x, 4.6f, 1.2f), high_floor + glm::vec3(winch.x, 4.6f, -2.0f)}};
        TetherTies ties;
        ties.first.point = high_floor + winch;
        ties.second = {high_floor + crate_start + upwards * half_crate, crate_};
        ties.via = over_the_beam;
        note(tether_.attach(world(), ties, {0.0f, game().filter()}));
        const glm::vec3 from = high_floor + line_start;
        const glm::vec3 to = low_floor + line_end;
        note(line_.attach(world(), {from}, {to}, 1.001f * distance(from, to)));
        drape(1e-3f);
        return high_floor + glm::vec3(-3.0f, 0.0f, 0.0f);
    }

    tour::Outside before_tick(const tour::Command& command, float dt) override {
        const tour::Character& player = game().character();
        sword_before_ = player.sword;
        const TetherOutput winched = tether_.step(world(), {command.grapple.reel, game().filter()}, dt);
        note(winched.error);
        hosts::apply(engine(), winched.pushes);
        tension_ = winched.tension;

        // The legs carry a player who stands, so the line must not be told that the player falls.
        ZipLineInput input{{trolley(), player.velocity, player.on_ground ? glm::vec3(0.0f) : hosts::gravity,
                            1.0f / hosts::player_mass}};
        input.hold = command.grapple.zip;
        input.brake = ride_.fraction > braking_fraction && ride_.speed > landing_speed ? 1.0f : 0.0f;
        ride_ = line_.step(world(), input, dt);
        note(ride_.error);

        tour::Outside outside;
        outside.velocity_change = ride_.velocity_change;
        outside.holds_on = line_.riding();
        return outside;
    }

    void after_tick(float dt) override {
        if (struck(drawn_tether_)) {
            tether_.cut();
        }
        if (struck(drawn_line_)) {
            line_.cut();
        }
        drape(dt);
    }

    [[nodiscard]] std::any save() const override {
        return State{tether_.state(),
                     line_.state(),
                     drawn_tether_.state(),
                     drawn_line_.state(),
                     world().body(crate_, {}).value_or(BodyState{}),
                     trolley()};
    }

    void restore(const std::any& saved) override {
        const auto& state = std::any_cast<const State&>(saved);
        note(tether_.restore(state.tether));
        note(line_.restore(state.line));
        note(drawn_tether_.restore(state.drawn_tether));
        note(drawn_line_.restore(state.drawn_line));
        engine().teleport(crate_, state.crate.pose);
        engine().set_velocity(crate_, state.crate.velocity);
        engine().set_angular_velocity(crate_, state.crate.angular_velocity);
        ride_ = {};
    }

    void draw(Frame& frame, const std::any& saved, float fraction) const override {
        const auto& before = std::any_cast<const State&>(saved);
        for (const tour::Solid& timber : timbers_) {
            frame.solids.shape(timber.shape, timber.pose, paint_of(timber.material));
        }
        frame.solids.box(mix(before.crate.pose, engine().pose(crate_), fraction), glm::vec3(half_crate), plank_paint);
        add_slack_rope(frame.solids, before.drawn_tether, drawn_tether_, fraction);
        add_slack_rope(frame.solids, before.drawn_line, drawn_line_, fraction);
        if (line_.riding()) {
            const glm::vec3 wheel = mix(before.trolley, trolley(), fraction);
            const glm::vec3 half_bar(0.0f, 0.0f, 0.35f);
            frame.solids.ball({wheel, 0.08f}, steel);
            frame.solids.limb({wheel - half_bar - upwards * 0.08f, 0.02f}, {wheel + half_bar - upwards * 0.08f, 0.02f},
                              steel);
        }
    }

    void draw_debug(DebugDraw& sink) const override {
        whipcord::draw(sink, tether_);
        whipcord::draw(sink, line_);
    }

    [[nodiscard]] std::vector<Tab> tabs() override {
        TetherSettings elastic = tether_.settings();
        elastic.stiffness = 1500.0f;
        return {make_tab("Tether", "TetherSettings", tether_.settings(), tether_,
                         {{"firm", tether_.settings()}, {"springy", elastic}}),
                make_tab("Zip", "ZipLineSettings", line_.settings(), line_, {{"start", line_.settings()}})};
    }

    [[nodiscard]] std::vector<Reading> readings() const override {
        return {{"tether_tension", tension_, "Tether", "N"},
                {"line_tension", ride_.tension, "Zip line", "N"},
                {"tied", tether_.tied() ? 1.0f : 0.0f},
                {"riding", line_.riding() ? 1.0f : 0.0f},
                {"crate_y", engine().pose(crate_).position.y}};
    }

private:
    [[nodiscard]] glm::vec3 trolley() const { return game().character().position + upwards * trolley_height; }

    /// Whether the sword has cut the rope in this tick. If so, the drawn rope parts there.
    bool struck(SlackRope& rope) {
        const tour::Character& player = game().character();
        const tour::Moves& moves = game().moves();
        const float time = player.animation.attack_time;
        if (rope.is_cut() || !moves.body->human || time < moves.cut.opens || time > moves.cut.closes) {
            return false;
        }
        Capsule edge = moves.body->sword.edge;
        edge.radius += rope_radius;
        const RopeCrossing crossing =
            find_rope_crossing(rope.points(), to_world(sword_before_, edge), to_world(player.sword, edge));
        note(crossing.found ? rope.cut(crossing.point) : crossing.error);
        return crossing.found;
    }

    void drape(float dt) {
        Filter filter = game().filter();
        filter.ignored_bodies.push_back(crate_);
        TautRope path = taut_rope(tether_);
        if (drawn_tether_.is_cut()) { // One piece stays on the winch, and the other falls with the crate.
            path = {};
            path.points.push_back(high_floor + winch);
            path.points.push_back(to_world(engine().pose(crate_), upwards * half_crate));
        }
        note(drawn_tether_.step(world(), {path, filter}, dt).error);
        note(drawn_line_.step(world(), {taut_rope(line_), filter}, dt).error);
    }

    std::vector<tour::Solid> timbers_;
    BodyId crate_;
    Tether tether_;
    ZipLine line_;
    SlackRope drawn_tether_;
    SlackRope drawn_line_;
    ZipLineOutput ride_;
    Pose sword_before_;
    float tension_ = 0.0f;
};

} // namespace ropes

std::unique_ptr<Exhibit> make_ropes(const Venue& venue) { return std::make_unique<ropes::Ropes>(venue); }

} // namespace playground
