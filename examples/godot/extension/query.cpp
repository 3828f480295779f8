#include "query.hpp"

#include <algorithm>
#include <vector>

namespace whipcord_godot {
namespace {

/// No node's instance id has this bit, so it marks the id of scenery, whose other bits are its RID.
constexpr std::uint64_t scenery_bit = 1ULL << 63U;

/// In metres. A cast is refined until it is this exact, and Godot is given no smaller shape.
constexpr float precision = 2e-4f;

// PhysicsServer3D's enumerators.
constexpr int shape_sphere = 2, shape_box = 3, shape_capsule = 4;
constexpr int body_mode_rigid = 2;
constexpr int body_state_transform = 0;

gd::Object holder_of(const gd::Object& node) {
    gd::Object above(node.call("get_parent"));
    while (above && !above.is("PhysicsBody3D")) {
        above = gd::Object(above.call("get_parent"));
    }
    return above;
}

wc::OwnerId owner_for(const gd::Object& node) {
    gd::Object owner;
    if (node.call("has_meta", "whipcord_owner")) {
        owner = gd::Object(node.call("get_meta", "whipcord_owner"));
    } else if (node.is("Area3D")) {
        owner = holder_of(node);
    }
    return wc::OwnerId{(owner.type() == gd::type_of<gd::Object>() && owner ? owner : node).id()};
}

/// Gives Godot as much of a filter as it can take. Returns the bodies that are excluded so far.
gd::Array apply(const wc::Filter& filter, gd::Object& parameters) {
    gd::Array excluded;
    const gd::Object owner = node_of(filter.ignored_owner);
    if (owner.is("CollisionObject3D") && owner_for(owner) == filter.ignored_owner) {
        excluded.push_back(owner.call("get_rid"));
    }
    parameters.set("collision_mask", static_cast<std::uint32_t>(filter.layers));
    parameters.set("collide_with_areas", filter.sensors == wc::Sensors::include);
    parameters.set("exclude", excluded);
    return excluded;
}

void exclude(const gd::Variant& result, const gd::Array& excluded, gd::Object& parameters) {
    excluded.push_back(result["rid"]);
    parameters.set("exclude", excluded);
}

gd::Transform at(const glm::vec3& position) { return {glm::mat3(1.0f), position}; }

} // namespace

gd::Object node_of(wc::BodyId body) {
    const auto id = static_cast<std::uint64_t>(body);
    return (id & scenery_bit) == 0 ? gd::Object::with_id(id) : gd::Object();
}

wc::Filter filter_for(const gd::Object& user, std::uint32_t layers) {
    return {layers, user ? owner_for(user) : wc::OwnerId::none};
}

GodotQuery::GodotQuery() { ray_.set("hit_back_faces", true); }

const GodotQuery& GodotQuery::in_world_of(const gd::Object& node) {
    space_ = gd::Object(node.call("get_world_3d")["direct_space_state"]);
    return *this;
}

std::optional<wc::Hit> GodotQuery::cast(const wc::Cast& cast, const wc::Filter& filter) const {
    if (!space_ || wc::distance(cast.from, cast.to) < 0.01f * precision) {
        return std::nullopt;
    }
    std::optional<wc::Hit> ray = cast_ray(cast, filter);
    if (cast.radius < precision) {
        return ray;
    }
    // A sphere gets no further than its centre's ray, and Godot's sweep is faster and more exact on a shorter path.
    const float reach = ray ? ray->fraction : 1.0f;
    std::optional<wc::Hit> hit = cast_sphere({cast.from, wc::mix(cast.from, cast.to, reach), cast.radius}, filter);
    if (hit) {
        hit->fraction *= reach;
    } else if (ray) {
        // Godot's sweep passes through all of a shape that it starts on, and that shape may be the whole level.
        const float closing = wc::maximum(wc::dot(cast.from - cast.to, ray->normal), precision);
        ray->fraction = wc::maximum(ray->fraction - cast.radius / closing, 0.0f);
        const glm::vec3 centre = wc::mix(cast.from, cast.to, ray->fraction);
        ray->point += wc::project_on_plane(centre - ray->point, ray->normal);
        return ray;
    }
    return hit;
}

// Godot has no filter callback. So each cast excludes a body that the filter rejects, and looks again.
std::optional<wc::Hit> GodotQuery::cast_ray(const wc::Cast& cast, const wc::Filter& filter) const {
    const gd::Array excluded = apply(filter, ray_);
    ray_.set("from", cast.from);
    ray_.set("to", cast.to);
    while (const gd::Variant found = space_.call("intersect_ray", ray_)) {
        const wc::Collider collider = collider_of(found);
        if (accepts(filter, collider)) {
            const glm::vec3 travel = cast.to - cast.from;
            const auto point = found["position"].as<glm::vec3>();
            const glm::vec3 normal = wc::normalise_or(found["normal"].as<glm::vec3>(), -wc::normalise(travel));
            const float fraction = wc::dot(point - cast.from, travel) / wc::length_squared(travel);
            return wc::Hit{collider, wc::clamped(fraction, 0.0f, 1.0f), point,
                           wc::dot(normal, travel) > 0.0f ? -normal : normal};
        }
        exclude(found, excluded, ray_);
    }
    return std::nullopt;
}

std::optional<wc::Hit> GodotQuery::cast_sphere(const wc::Cast& cast, const wc::Filter& filter) const {
    const gd::Array excluded = apply(filter, probe_);
    probe_.set("shape", sphere_);
    while (const std::optional<float> fraction = first_touch(cast)) {
        const glm::vec3 centre = wc::mix(cast.from, cast.to, *fraction);
        const gd::Variant found = contact_at(centre, cast.radius);
        if (!found) {
            break;
        }
        const wc::Collider collider = collider_of(found);
        const auto point = found["point"].as<glm::vec3>();
        const glm::vec3 normal = wc::normalise_or(found["normal"].as<glm::vec3>(), wc::normalise(cast.from - cast.to));
        if (accepts(filter, collider)) {
            return wc::Hit{collider, *fraction, point, wc::dot(normal, centre - point) < 0.0f ? -normal : normal};
        }
        exclude(found, excluded, probe_);
    }
    return std::nullopt;
}

// Godot tests every triangle in the bounds of a sweep, so a long path is swept in pieces. Godot Physics then halves a
// piece only eight times, so what is left of it is swept again.
std::optional<float> GodotQuery::first_touch(const wc::Cast& cast) const {
    constexpr float piece_length = 1.5f;
    constexpr float max_pieces = 64.0f;
    constexpr int max_refinements = 3;
    const glm::vec3 travel = cast.to - cast.from;
    float start = 0.0f;
    float span = 0.0f;
    const auto narrow = [&] {
        probe_.set("transform", at(cast.from + travel * start));
        probe_.set("motion", travel * span);
        const gd::Variant found = space_.call("cast_motion", probe_);
        const float safe = found ? found[0].as<float>() : 1.0f;
        if (safe < 1.0f) {
            start += span * safe;
            span *= found[1].as<float>() - safe;
        }
        return safe < 1.0f;
    };
    sphere_.set("radius", cast.radius);
    const int pieces = 1 + static_cast<int>(wc::minimum(wc::length(travel) / piece_length, max_pieces));
    for (int piece = 0; piece < pieces; ++piece) {
        // The pieces overlap, because a sweep misses what it touches as it starts.
        span = 1.0f / static_cast<float>(pieces);
        const float end = span * static_cast<float>(piece + 1);
        start = wc::maximum(end - 1.05f * span, 0.0f);
        span = end - start;
        if (narrow()) {
            for (int left = max_refinements; left > 0 && span * wc::length(travel) > precision && narrow();) {
                --left;
            }
            return wc::minimum(start, 1.0f);
        }
    }
    return std::nullopt;
}

// A sweep does not say what it touched, and stops short of it. So the sphere grows until it overlaps something.
gd::Variant GodotQuery::contact_at(const glm::vec3& centre, float radius) const {
    probe_.set("transform", at(centre));
    probe_.set("motion", glm::vec3(0.0f));
    for (const float growth : {0.001f, 0.005f, 0.025f}) {
        sphere_.set("radius", radius + growth);
        if (gd::Variant found = space_.call("get_rest_info", probe_)) {
            return found;
        }
    }
    return {};
}

void GodotQuery::overlap(const wc::Capsule& capsule, const wc::Filter& filter, wc::OverlapVisitor visit) const {
    if (!space_) {
        return;
    }
    const glm::vec3 up(0.0f, 1.0f, 0.0f);
    const glm::vec3 axis = capsule.end - capsule.start;
    const float radius = wc::maximum(capsule.radius, precision);
    capsule_.set("radius", radius);
    capsule_.set("height", wc::maximum(wc::length(axis), precision) + 2.0f * radius);
    apply(filter, probe_);
    probe_.set("shape", capsule_);
    probe_.set("motion", glm::vec3(0.0f));
    probe_.set("transform", transform_of({capsule.start + axis / 2.0f, //
                                          wc::rotation_between(up, wc::normalise_or(axis, up))}));

    gd::Array found; // Godot drops what does not fit, so a full list is asked for again.
    for (int room = 32; (found = gd::Array(space_.call("intersect_shape", probe_, room))).size() == room;) {
        room *= 4;
    }
    std::vector<std::pair<gd::Rid, int>> seen; // Jolt reports a mesh once for each triangle.
    for (int i = 0, count = found.size(); i < count; ++i) {
        const gd::Variant result = found[i];
        const std::pair part(result["rid"].as<gd::Rid>(), result["shape"].as<int>());
        if (std::find(seen.begin(), seen.end(), part) != seen.end()) {
            continue;
        }
        seen.push_back(part);
        const wc::Collider collider = collider_of(result);
        if (accepts(filter, collider) && visit(overlap_of(collider, part.first)) == wc::Visit::stop) {
            return;
        }
    }
}

std::optional<wc::BodyState> GodotQuery::body(wc::BodyId id, wc::PartId part) const {
    if (id != wc::BodyId::none && (static_cast<std::uint64_t>(id) & scenery_bit) != 0) {
        return wc::BodyState{};
    }
    const gd::Object node = node_of(id);
    if (!node.is("CollisionObject3D") || !node.call("is_inside_tree")) {
        return std::nullopt;
    }
    const bool area = node.is("Area3D");
    const gd::Variant rid = node.call("get_rid");
    const auto parts = server_.call(area ? "area_get_shape_count" : "body_get_shape_count", rid).as<std::uint32_t>();
    if (part >= wc::PartId{parts}) {
        return std::nullopt;
    }
    wc::BodyState state{pose_of(part_transform(rid, area ? wc::Solidity::sensor : wc::Solidity::solid, part))};
    state.centre_of_mass = state.pose.position;
    state.teleport_count = parts; // Godot renumbers a body's shapes when one is removed.

    // An area has no velocity of its own, so it takes that of the body which carries it.
    const gd::Object mover = area ? holder_of(node) : node;
    const gd::Variant motion = mover ? server_.call("body_get_direct_state", mover.call("get_rid")) : gd::Variant();
    if (motion) {
        state.centre_of_mass =
            motion["transform"].as<gd::Transform>().origin + motion["center_of_mass"].as<glm::vec3>();
        state.velocity = motion["linear_velocity"].as<glm::vec3>();
        state.angular_velocity = motion["angular_velocity"].as<glm::vec3>();
        if (!area && server_.call("body_get_mode", rid).as<int>() >= body_mode_rigid) {
            state.inverse_mass = motion["inverse_mass"].as<float>();
            state.inverse_inertia = motion["inverse_inertia_tensor"].as<gd::Basis>();
        }
    }
    return state;
}

wc::Collider GodotQuery::collider_of(const gd::Variant& result) const {
    const auto id = result["collider_id"].as<std::uint64_t>();
    const gd::Object node = gd::Object::with_id(id);
    const gd::Variant rid = result["rid"];
    const wc::PartId part{result["shape"].as<std::uint32_t>()};
    if (node.is("CollisionObject3D")) {
        const wc::Solidity solidity = node.is("Area3D") ? wc::Solidity::sensor : wc::Solidity::solid;
        return {wc::BodyId{id}, part, owner_for(node), node["collision_layer"].as<std::uint32_t>(), 0, solidity};
    }
    const gd::Variant layers = node.is("Node3D") ? node["collision_layer"] : gd::Variant();
    return {wc::BodyId{static_cast<std::uint64_t>(rid.as<gd::Rid>()) | scenery_bit}, part, wc::OwnerId::none,
            (layers ? layers : server_.call("body_get_collision_layer", rid)).as<std::uint32_t>()};
}

gd::Transform GodotQuery::part_transform(const gd::Variant& rid, wc::Solidity solidity, wc::PartId part) const {
    const bool area = solidity == wc::Solidity::sensor;
    const auto whole =
        (area ? server_.call("area_get_transform", rid) : server_.call("body_get_state", rid, body_state_transform))
            .as<gd::Transform>();
    const auto local =
        server_.call(area ? "area_get_shape_transform" : "body_get_shape_transform", rid, static_cast<int>(part))
            .as<gd::Transform>();
    return {local.rows * whole.rows, local.origin * whole.rows + whole.origin};
}

wc::Overlap GodotQuery::overlap_of(const wc::Collider& collider, const gd::Variant& rid) const {
    const wc::JointTransform place = split(part_transform(rid, collider.solidity, collider.part));
    const glm::vec3 scale = glm::abs(place.scale);
    const gd::Variant shape =
        server_.call(collider.solidity == wc::Solidity::sensor ? "area_get_shape" : "body_get_shape", rid,
                     static_cast<int>(collider.part));
    wc::Overlap found{collider, std::nullopt, {place.position, place.rotation}};
    const auto kind = server_.call("shape_get_type", shape).as<int>();
    if (kind == shape_sphere) {
        found.shape = wc::Shape::sphere(server_.call("shape_get_data", shape).as<float>() * scale.x);
    } else if (kind == shape_box) {
        found.shape = wc::Shape::box(server_.call("shape_get_data", shape).as<glm::vec3>() * scale);
    } else if (kind == shape_capsule) {
        const gd::Variant size = server_.call("shape_get_data", shape);
        const auto radius = size["radius"].as<float>();
        const float half_height = wc::maximum(size["height"].as<float>() / 2.0f - radius, 0.0f);
        found.shape = wc::Shape::capsule(half_height * scale.y, radius * scale.x);
    }
    return found;
}

} // namespace whipcord_godot
