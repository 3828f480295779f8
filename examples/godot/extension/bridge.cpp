// The solver behind WhipcordBridge3D.
#include "classes.hpp"
#include "query.hpp"
#include "settings.hpp"

#include <whipcord/bridge/bridge.hpp>
#include <whipcord/bridge/geometry.hpp>
#include <whipcord/bridge/mesh.hpp>

#include <map>

namespace whipcord_godot {
namespace {

class BridgeSolver : public gd::Instance {
public:
    std::string configure(const gd::Object& resource, const glm::vec3& start, const glm::vec3& end) {
        auto settings = settings_from(resource, wc::BridgeSettings{});
        settings.start = start;
        settings.end = end;
        if (const wc::Error error = bridge_.configure(settings)) {
            return message_of(error);
        }
        geometry_ = make_geometry(bridge_);
        return message_of(mesh_.bind(bridge_, geometry_.source()));
    }

    // These act in the next step.
    void push(const glm::vec3& point, const glm::vec3& impulse) { impulses_.push_back({point, impulse}); }
    void cut(const glm::vec3& point) { cuts_.push_back(wc::clamped(bridge_.locate(point).along, 0.0f, 1.0f)); }
    void knock_out(const glm::vec3& point) { knock_outs_.push_back(bridge_.plank_at(bridge_.locate(point))); }

    std::string mend() { return message_of(bridge_.restore({})); }

    /// `masses` has the mass of each Node3D that may be on the deck.
    gd::Dictionary step(const gd::Object& node, const gd::Dictionary& masses, const glm::vec3& wind,
                        std::uint32_t layers, float dt) {
        std::map<std::uint64_t, wc::Rider> riders;
        std::vector<wc::BridgeLoad> loads;
        const gd::Array bodies(masses.call("keys"));
        for (int i = 0; i < bodies.size(); ++i) {
            const gd::Object body(bodies[i]);
            wc::Rider& rider = riders[body.id()] = riders_[body.id()];
            rider.id = body.id();
            loads.push_back({body["global_position"].as<glm::vec3>(), masses[body].as<float>(), &rider});
        }
        std::vector<wc::BridgeEvent> more_events(loads.size() + knock_outs_.size());
        wc::BridgeInput input{loads, {wind, wc::length(wind)}, impulses_};
        input.cuts = cuts_;
        input.knock_outs = knock_outs_;
        input.filter = filter_for(node, layers);
        input.more_events = more_events;
        const wc::BridgeOutput out = bridge_.step(query_.in_world_of(node), input, dt);
        riders_ = std::move(riders);
        impulses_.clear();
        cuts_.clear();
        knock_outs_.clear();

        const gd::Array events;
        for (const auto list : {wc::Span<const wc::BridgeEvent>(out.events), out.more_events}) {
            for (const wc::BridgeEvent& event : list) {
                events.push_back(gd::Dictionary{{"kind", name_of(event.kind)},
                                                {"point", event.point},
                                                {"impulse", event.impulse},
                                                {"rider", gd::Object::with_id(event.rider)},
                                                {"plank", transform_of(event.plank.pose)}});
            }
        }
        return {{"error", message_of(out.error)}, {"tension", out.tension}, {"events", events}};
    }

    [[nodiscard]] bool is_asleep() const { return bridge_.asleep(); }
    [[nodiscard]] bool is_near(const glm::vec3& viewer) const { return within_mesh_distance(bridge_, viewer); }
    [[nodiscard]] int box_count() const { return static_cast<int>(geometry_.colliders.size()); }
    [[nodiscard]] bool has_box(std::size_t index) const { return bridge_.has_collider(index); }
    [[nodiscard]] glm::vec3 box_size(std::size_t index) const {
        return bridge_.collider_shape(index).half_extents * 2.0f;
    }
    [[nodiscard]] gd::Transform box_transform(std::size_t index) const {
        return transform_of(bridge_.collider(index).pose);
    }
    [[nodiscard]] glm::vec3 deck_point(float along) const { return bridge_.sample({along}).position; }

    /// Returns the meshes of the planks, the ropes and the posts. They are measured from the start, in the world's
    /// axes.
    [[nodiscard]] gd::Array surfaces(float fraction) const {
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
        for (const wc::BridgeVertex& vertex : geometry_.vertices) {
            positions.push_back(vertex.position);
            normals.push_back(vertex.normal);
        }
        gd::Array list;
        if (positions.empty() || mesh_.deform(bridge_, {view_of(positions), view_of(normals)}, fraction).error) {
            return list;
        }
        const gd::Variant packed_positions = gd::Variant::packed(positions);
        const gd::Variant packed_normals = gd::Variant::packed(normals);
        for (const wc::BridgeGeometryPart& part : {geometry_.planks, geometry_.ropes, geometry_.posts}) {
            list.push_back(surface_of(packed_positions, packed_normals,
                                      {geometry_.indices.data() + part.indices.first, part.indices.count}));
        }
        return list;
    }

private:
    wc::Bridge bridge_;
    wc::BridgeGeometry geometry_;
    wc::BridgeMesh mesh_;
    std::map<std::uint64_t, wc::Rider> riders_;
    std::vector<wc::BridgeImpulse> impulses_;
    std::vector<float> cuts_;
    std::vector<std::uint32_t> knock_outs_;
    GodotQuery query_;
};

} // namespace

void register_bridge() {
    gd::Class::of<SettingsResource<wc::BridgeSettings>>("WhipcordBridgeSettings", "Resource");
    gd::Class::of<BridgeSolver>("WhipcordBridgeSolver")
        .method("configure", &BridgeSolver::configure, {"settings", "start", "end"})
        .method("push", &BridgeSolver::push, {"point", "impulse"})
        .method("cut", &BridgeSolver::cut, {"point"})
        .method("knock_out", &BridgeSolver::knock_out, {"point"})
        .method("mend", &BridgeSolver::mend)
        .method("step", &BridgeSolver::step, {"node", "masses", "wind", "layers", "delta"})
        .method("is_asleep", &BridgeSolver::is_asleep)
        .method("is_near", &BridgeSolver::is_near, {"viewer"})
        .method("box_count", &BridgeSolver::box_count)
        .method("has_box", &BridgeSolver::has_box, {"index"})
        .method("box_size", &BridgeSolver::box_size, {"index"})
        .method("box_transform", &BridgeSolver::box_transform, {"index"})
        .method("deck_point", &BridgeSolver::deck_point, {"along"})
        .method("surfaces", &BridgeSolver::surfaces, {"fraction"});
}

} // namespace whipcord_godot
