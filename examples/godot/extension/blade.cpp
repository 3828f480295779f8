// The solver behind WhipcordBlade3D.
#include "classes.hpp"
#include "query.hpp"
#include "settings.hpp"

#include <whipcord/blade/blade.hpp>

namespace whipcord_godot {
namespace {

class BladeSolver : public gd::Instance {
public:
    std::string configure(const gd::Object& resource) {
        return message_of(blade_.configure(settings_from(resource, wc::BladeSettings::sword())));
    }

    /// `attack` counts up from 1, and is 0 between attacks. Nothing is hit through `walls`, as seen from `chest`.
    gd::Dictionary step(const gd::Object& node, const gd::Object& wielder, std::uint32_t attack, std::uint32_t layers,
                        const glm::vec3& chest, std::uint32_t walls, float dt) {
        wc::BladeInput input{pose_of(node["global_transform"]), {attack}, filter_for(wielder, layers)};
        input.filter.sensors = wc::Sensors::include;
        input.wielder = {chest, walls};
        const wc::BladeOutput out = blade_.step(query_.in_world_of(node), input, dt);
        const gd::Array events;
        for (const wc::BladeEvent& event : out.events) {
            events.push_back(gd::Dictionary{{"kind", name_of(event.kind)},
                                            {"target", node_of(event.collider.owner)},
                                            {"collider", node_of(event.collider.body)},
                                            {"shape", static_cast<int>(event.collider.part)},
                                            {"point", event.point},
                                            {"normal", event.normal},
                                            {"velocity", event.relative_velocity},
                                            {"strike", name_of(event.strike)},
                                            {"along", event.along}});
        }
        return {{"error", message_of(out.error)}, {"events", events}};
    }

    void notify_teleport() { blade_.notify_teleport(); }

private:
    wc::Blade blade_;
    GodotQuery query_;
};

} // namespace

void register_blade() {
    gd::Class::of<SettingsResource<wc::BladeSettings, wc::BladeSettings::sword>>("WhipcordBladeSettings", "Resource");
    gd::Class::of<BladeSolver>("WhipcordBladeSolver")
        .method("configure", &BladeSolver::configure, {"settings"})
        .method("step", &BladeSolver::step, {"node", "wielder", "attack", "layers", "chest", "walls", "delta"})
        .method("notify_teleport", &BladeSolver::notify_teleport);
}

} // namespace whipcord_godot
