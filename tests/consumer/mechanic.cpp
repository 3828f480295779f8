// What all mechanics share, and what an adapter for a pointer-based engine needs.
#include <whipcord/adapters/body_registry.hpp>
#include <whipcord/core/mechanic.hpp>
#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

namespace consumer_mechanic {

template <class Derived, class Settings, class State>
bool is_valid(const whipcord::Mechanic<Derived, Settings, State>& mechanic) {
    return !validate(mechanic.settings()) && !validate(mechanic.settings(), mechanic.state());
}

} // namespace consumer_mechanic

bool use_mechanic() {
    using Registry = whipcord::BodyRegistry<int>;
    Registry registry;
    int object = 0;
    const whipcord::BodyId id = registry.enrol(object);
    const bool enrolled = registry.find(id) == &object && registry.id_of(object) == id;
    registry.forget(object);

    whipcord::ConformanceScene scene;
    const whipcord::ConformanceBody before = scene.bodies[3];
    scene.advance(1.0f);
    return enrolled && registry.id_of(object) == Registry::scenery && whipcord::is_pause(0.0f) &&
           scene.bodies[3].pose.position == before.pose.position + before.velocity &&
           consumer_mechanic::is_valid(whipcord::Grapple());
}
