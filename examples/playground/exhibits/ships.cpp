// A bridge between two ships that ride a swell. The player can cross it, hang from it and cut it.
#include "playground/bodies.hpp"
#include "playground/scenes.hpp"

#include <algorithm>
#include <array>

namespace playground {
namespace ships {

using namespace whipcord;

const glm::vec3 half_hull(3.5f, 5.5f, 8.0f);
const std::array<glm::vec3, 2> moorings{{{6.0f, -9.0f, -105.0f}, {29.2f, -9.0f, -105.0f}}};
const Shape mast_shape = Shape::capsule(6.0f, 0.22f);
const Pose mast_place{{0.0f, half_hull.y + 6.0f, -4.0f}};

/// In the frame of each hull.
const std::array<glm::vec3, 2> mounts{
    {{half_hull.x + 0.1f, half_hull.y, 0.0f}, {-half_hull.x - 0.1f, half_hull.y, 0.0f}}};

/// Where a box that is no longer solid waits, in case the game is rewound.
const glm::vec3 out_of_the_way(0.0f, -500.0f, 0.0f);

/// The swell rises over the first seconds, so that the scene starts at rest.
Pose hull_at(std::size_t ship, float time) {
    const float phase = (ship == 0 ? 0.9f : 0.7f) * time + 2.0f * static_cast<float>(ship);
    const float swell = smooth_step(0.0f, 3.0f, time);
    const glm::vec3 drift(0.05f * sine(0.8f * phase), 0.6f * sine(phase), 0.7f * sine(0.45f * phase));
    return {moorings[ship] + drift * swell, rotation_about({1.0f, 0.0f, 0.0f}, 0.03f * swell * cosine(phase))};
}

void add_ship(Mesh& mesh, const Pose& hull) {
    constexpr Paint tar{0x5a3a26, Surface::wood};
    const auto at = [&](float x, float y, float z) { return to_world(hull, half_hull * glm::vec3(x, y, z)); };
    mesh.box({at(0.0f, -0.03f, 0.0f), hull.rotation}, half_hull * glm::vec3(1.0f, 0.97f, 1.0f), tar);
    mesh.box({at(0.0f, 0.97f, 0.0f), hull.rotation}, half_hull * glm::vec3(1.0f, 0.03f, 1.0f), {0xb58a55});
    for (const float end : {-1.0f, 1.0f}) { // The bow and the stern, which are for show.
        const glm::vec3 tip = at(0.0f, 1.15f, 1.9f * end);
        mesh.triangle(at(-end, 1.0f, end), tip, at(end, 1.0f, end), {0xb58a55});
        mesh.triangle(at(-end, 1.0f, end), at(-end, -1.0f, end), tip, tar);
        mesh.triangle(at(end, 1.0f, end), tip, at(end, -1.0f, end), tar);
        mesh.triangle(at(end, -1.0f, end), tip, at(-end, -1.0f, end), tar);
    }
    const Pose mast = to_world(hull, mast_place);
    mesh.shape(mast_shape, mast, post_paint);
    mesh.box(to_world(mast, Pose{{0.0f, 1.5f, -0.3f}}), {3.0f, 3.2f, 0.02f}, {0xefe6d2});
    mesh.box(to_world(mast, Pose{{0.0f, 4.8f, -0.3f}}), {3.4f, 0.1f, 0.1f}, post_paint);
}

struct State {
    float time = 0.0f;
    Rider rider{};
    BridgePull pull{};          ///< Of the player's rope in the last tick.
    std::optional<float> cut{}; ///< Where the sword struck in the last tick, as a fraction of the span.
    BridgeState bridge{};       ///< Only in a saved copy.
};

class Ships final : public Exhibit {
public:
    explicit Ships(const Venue& venue) : Exhibit(venue) {
        for (std::size_t i = 0; i < hulls_.size(); ++i) {
            hosts::BodyDescription ship{
                {{Shape::box(half_hull)}, {mast_shape, mast_place}}, {moorings[i]}, hosts::Motion::kinematic};
            hulls_[i] = engine().add(ship);
        }
        BridgeSettings settings;
        settings.start = moorings[0] + mounts[0];
        settings.end = moorings[1] + mounts[1];
        settings.rail_height = 1.2f;
        settings.plank_count = 32;
        settings.collider_roll = ColliderRoll::tilted;
        note(configure(settings));
    }

    /// Retunes the bridge, and rebuilds its boxes and its mesh.
    Error configure(const BridgeSettings& settings) {
        if (const Error error = bridge_.configure(settings)) {
            return error;
        }
        for (const BodyId box : boxes_) {
            engine().remove(box);
        }
        boxes_.clear();
        geometry_ = make_geometry(bridge_);
        for (const BridgeBox& box : geometry_.colliders) {
            const tour::Solid solid{box.shape, box.pose, tour::Material::deck};
            boxes_.push_back(tour::add_solid(engine(), solid, hosts::Motion::kinematic));
        }
        return mesh_.bind(bridge_, geometry_.source());
    }

    glm::vec3 reset() override {
        restore(State{});
        return moorings[0] + glm::vec3(1.0f, half_hull.y, 0.0f);
    }

    tour::Outside before_tick(const tour::Command& /*command*/, float dt) override {
        for (std::size_t i = 0; i < hulls_.size(); ++i) {
            engine().teleport(hulls_[i], hull_at(i, state_.time));
            engine().move_kinematic(hulls_[i], hull_at(i, state_.time + dt), dt);
        }
        state_.time += dt;
        const tour::Character& player = game().character();
        const std::array loads{
            BridgeLoad{player.soles(), player.on_ground ? hosts::player_mass : 0.0f, &state_.rider, player.footfall}};
        const float cut = state_.cut.value_or(0.0f);
        const FoundBridgeEnds found = find_ends(world(), {mounts[0], hulls_[0]}, {mounts[1], hulls_[1]}, dt);
        note(found.error);

        BridgeInput input;
        input.loads = loads;
        input.ends = found.ends;
        input.look_ahead = dt;
        input.pulls = {&state_.pull, state_.pull.impulse != glm::vec3(0.0f) ? 1U : 0U};
        input.cuts = {&cut, state_.cut ? 1U : 0U};
        input.filter = {~layer_of(tour::Material::deck), game().filter().ignored_owner};
        note(bridge_.step(world(), input, dt).error);
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            engine().teleport(boxes_[i], box_at(i, 0.0f));
            engine().move_kinematic(boxes_[i], box_at(i, 1.0f), dt);
        }

        tour::Outside outside;
        outside.rope_world = &deck_.emplace(world(), bridge_, boxes_);
        outside.sword_layers = layer_of(tour::Material::deck);
        return outside;
    }

    void after_tick(float /*dt*/) override {
        const tour::Tick& tick = game().last_tick();
        const auto is_box = [&](BodyId body) { return std::count(boxes_.begin(), boxes_.end(), body) > 0; };
        const auto& reaction = tick.grapple.reaction;
        state_.pull =
            is_box(reaction.body) ? BridgePull{reaction.point, reaction.impulse, tick.grapple.tension} : BridgePull{};
        state_.cut.reset();
        for (const BladeEvent& event : tick.blade.events) {
            if (is_box(event.collider.body) && !bridge_.is_cut()) {
                state_.cut = saturate(bridge_.locate(event.point).along);
            }
        }
    }

    [[nodiscard]] std::any save() const override {
        State saved = state_;
        saved.bridge = bridge_.state();
        return saved;
    }

    void restore(const std::any& saved) override {
        state_ = std::any_cast<const State&>(saved);
        note(bridge_.restore(state_.bridge));
        const auto park = [&](BodyId body, const Pose& pose) {
            engine().teleport(body, pose);
            engine().set_velocity(body, glm::vec3(0.0f));
            engine().set_angular_velocity(body, glm::vec3(0.0f));
        };
        for (std::size_t i = 0; i < hulls_.size(); ++i) {
            park(hulls_[i], hull_at(i, state_.time));
        }
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            park(boxes_[i], box_at(i, 1.0f));
        }
    }

    void draw(Frame& frame, const std::any& before, float fraction) const override {
        const float time = mix(std::any_cast<const State&>(before).time, state_.time, fraction);
        add_ship(frame.solids, hull_at(0, time));
        add_ship(frame.solids, hull_at(1, time));
        BridgeGeometry bent = geometry_;
        BridgeVertex& first = bent.vertices.front();
        const BridgeMeshTarget target{{&first.position.x, bent.vertices.size(), sizeof(BridgeVertex)},
                                      {&first.normal.x, bent.vertices.size(), sizeof(BridgeVertex)}};
        if (!mesh_.deform(bridge_, target, fraction).error) {
            frame.solids.bridge_part(bent, bent.planks, plank_paint, bent.pose.position);
            frame.solids.bridge_part(bent, bent.ropes, hemp_paint, bent.pose.position);
            frame.solids.bridge_part(bent, bent.posts, post_paint, bent.pose.position);
        }
    }

    void draw_debug(DebugDraw& sink) const override { draw_colliders(sink, bridge_, {90, 255, 160, 150}); }

    [[nodiscard]] std::vector<Tab> tabs() override {
        return {make_tab("Span", "BridgeSettings", bridge_.settings(), *this, {{"start", bridge_.settings()}})};
    }

    [[nodiscard]] std::vector<Reading> readings() const override {
        return {{"span_pull", state_.pull.tension, "Pull on the deck", "N"},
                {"span_cut", bridge_.is_cut() ? 1.0f : 0.0f},
                {"span_lift", 100.0f * bridge_.state().displacement.vertical[0], "Lift of the deck", "cm"}};
    }

private:
    /// Where a box is at a fraction of the bridge's last step.
    [[nodiscard]] Pose box_at(std::size_t index, float fraction) const {
        return bridge_.has_collider(index) ? bridge_.collider(index, fraction).pose : Pose{out_of_the_way};
    }

    std::array<BodyId, 2> hulls_{};
    Bridge bridge_;
    std::vector<BodyId> boxes_;
    std::optional<BridgeQuery> deck_;
    BridgeGeometry geometry_;
    BridgeMesh mesh_;
    State state_;
};

} // namespace ships

std::unique_ptr<Exhibit> make_ships(const Venue& venue) { return std::make_unique<ships::Ships>(venue); }

} // namespace playground
