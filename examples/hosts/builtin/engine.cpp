// The least physics that can carry a player, on whipcord::World. A dynamic body collides as the largest upright
// capsule inside its first part, and nothing that touches it can turn it.
#include "hosts/engine.hpp"

#include <whipcord/world/detail/query/triangle_cast.hpp>
#include <whipcord/world/world.hpp>

#include <cmath>
#include <map>
#include <stdexcept>

namespace hosts {
namespace {

using namespace whipcord;

void require(const Error& error) {
    if (error) {
        throw std::invalid_argument(error.message().c_str());
    }
}

struct Body {
    BodyDescription description; ///< Its pose is kept current.
    glm::vec3 velocity{0.0f};
    glm::vec3 angular_velocity{0.0f};

    [[nodiscard]] float inverse_mass() const {
        return description.motion == Motion::dynamic ? 1.0f / description.mass : 0.0f;
    }

    [[nodiscard]] Pose first_shape() const {
        return description.parts.empty() ? description.pose : to_world(description.pose, description.parts[0].pose);
    }

    [[nodiscard]] Capsule stand_in() const {
        const Shape& shape = description.parts[0].shape;
        const float inset = minimum(shape.half_extents.y, minimum(shape.half_extents.x, shape.half_extents.z));
        const glm::vec3 top(0.0f, shape.half_extents.y - inset, 0.0f);
        return to_world(first_shape(), Capsule{-top, top, shape.radius + inset});
    }
};

struct Contact {
    BodyId other = BodyId::none;
    float depth = 0.0f;
    glm::vec3 point{0.0f};
    glm::vec3 normal{0.0f};
};

/// Calls `visit` with pairs of points, among which is the closest between the capsule's axis and the mesh.
template <class Visitor> void for_each_pair(const Capsule& capsule, const BodyMesh& mesh, Visitor visit) {
    const Bounds reach = bounds_of(capsule);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) { return mesh.vertices[mesh.indices[i + which % 3]]; };
        const Triangle triangle{corner(0), corner(1), corner(2)};
        if (!touches(reach, merged(merged({triangle.a, triangle.a}, triangle.b), triangle.c))) {
            continue;
        }
        for (std::size_t edge = 0; edge < 3; ++edge) {
            visit(detail::closest_to_segment(capsule.start, capsule.end, corner(edge), corner(edge + 1)));
        }
        const detail::Face face = detail::face_of(triangle);
        for (const glm::vec3& end : {capsule.start, capsule.end}) {
            if (is_unit(face.front) && detail::is_over(face, end)) {
                visit(detail::ClosestPair{0.0f, end, end - face.front * dot(end - triangle.a, face.front)});
            }
        }
    }
}

class BuiltinEngine final : public Engine {
public:
    [[nodiscard]] const CollisionQuery& query() const override { return world_; }

    BodyId add(const BodyDescription& description) override {
        validate(description);
        Collider collider{BodyId{next_id_++},   PartId{0},           description.owner, 1ULL << description.layer,
                          description.mesh.tag, description.solidity};
        if (description.parts.empty()) {
            const TriangleMesh mesh{description.mesh.vertices, description.mesh.indices};
            require(world_.add(mesh, description.pose, collider).error);
        }
        for (std::size_t i = 0; i < description.parts.size(); ++i) {
            const BodyPart& part = description.parts[i];
            collider.part = static_cast<PartId>(i);
            collider.tag = part.tag;
            require(world_.add(part.shape, to_world(description.pose, part.pose), collider).error);
        }
        bodies_.emplace(collider.body, Body{description});
        publish(collider.body);
        return collider.body;
    }

    void remove(BodyId body) override {
        require(world_.remove(body));
        bodies_.erase(body);
    }

    [[nodiscard]] Pose pose(BodyId body) const override { return bodies_.at(body).description.pose; }
    [[nodiscard]] glm::vec3 velocity(BodyId body) const override { return bodies_.at(body).velocity; }

    void teleport(BodyId body, const Pose& pose) override {
        bodies_.at(body).description.pose = pose;
        publish(body);
    }

    void set_velocity(BodyId body, const glm::vec3& velocity) override {
        bodies_.at(body).velocity = velocity;
        publish(body);
    }

    void set_angular_velocity(BodyId body, const glm::vec3& angular_velocity) override {
        bodies_.at(body).angular_velocity = angular_velocity;
        publish(body);
    }

    void add_impulse(BodyId body, const glm::vec3& impulse, const glm::vec3& /*point*/) override {
        set_velocity(body, velocity(body) + impulse * bodies_.at(body).inverse_mass());
    }

    void step(float dt) override {
        for (auto& [id, body] : bodies_) {
            const bool moving = body.velocity != glm::vec3(0.0f) || body.angular_velocity != glm::vec3(0.0f);
            if (body.description.motion == Motion::kinematic && moving) {
                advance(body, dt);
                publish(id);
            }
        }
        for (auto& [id, body] : bodies_) {
            if (body.description.motion == Motion::dynamic) {
                fall_and_collide(id, body, dt);
                publish(id);
            }
        }
    }

private:
    static void advance(Body& body, float dt) {
        Pose& pose = body.description.pose;
        pose.position += body.velocity * dt;
        pose.rotation = normalise(compose(rotation_from_vector(body.angular_velocity * dt), pose.rotation));
    }

    void publish(BodyId id) {
        const Body& body = bodies_.at(id);
        require(world_.set_state(id, {body.first_shape(), body.description.pose.position, body.velocity,
                                      body.angular_velocity, body.inverse_mass()}));
    }

    /// Strides of half a radius cannot carry the body's axis through anything.
    void fall_and_collide(BodyId id, Body& body, float dt) {
        body.velocity += gravity * dt;
        const float wanted = std::ceil(length(body.velocity) * dt / (0.5f * body.stand_in().radius));
        const int strides = static_cast<int>(clamped(wanted, 1.0f, 64.0f));
        const float stride_time = dt / static_cast<float>(strides);
        for (int stride = 0; stride < strides; ++stride) {
            advance(body, stride_time);
            for (int pass = 0; pass < 4 && body.description.solidity == Solidity::solid; ++pass) {
                const Contact contact = deepest_contact(id, body.stand_in());
                if (contact.other == BodyId::none) {
                    break;
                }
                resolve(body, contact, stride_time);
            }
        }
    }

    /// Taking the deepest first keeps the seams of a flat floor from tripping the body.
    [[nodiscard]] Contact deepest_contact(BodyId id, const Capsule& capsule) const {
        Filter others;
        others.ignored_bodies.push_back(id);
        others.precision = OverlapPrecision::bounds;
        Contact deepest{BodyId::none, 1e-5f};
        world_.overlap(capsule, others, [&](const Overlap& found) {
            const Capsule local = to_local(found.pose, capsule);
            const auto consider = [&](const detail::ClosestPair& pair) {
                const glm::vec3 apart = rotate(found.pose.rotation, pair.on_segment - pair.on_other);
                const float depth = capsule.radius + (found.shape ? found.shape->radius : 0.0f) - length(apart);
                if (depth > deepest.depth) {
                    deepest = {found.collider.body, depth, to_world(found.pose, pair.on_other),
                               normalise_or(apart, -normalise(gravity))};
                }
            };
            if (found.shape) {
                consider(detail::closest_to_core(local.start, local.end, *found.shape));
            } else {
                for_each_pair(local, bodies_.at(found.collider.body).description.mesh, consider);
            }
            return Visit::next;
        });
        return deepest;
    }

    /// No bounce, and Coulomb friction.
    void resolve(Body& body, const Contact& contact, float stride_time) {
        const Body& other = bodies_.at(contact.other);
        const glm::vec3 lever = contact.point - other.description.pose.position;
        const glm::vec3 relative = body.velocity - other.velocity - cross(other.angular_velocity, lever);
        const float closing = maximum(-dot(relative, contact.normal), 0.0f);
        const float friction = std::sqrt(body.description.friction * other.description.friction);
        const glm::vec3 grip = -limit_length(project_on_plane(relative, contact.normal), friction * closing);
        const glm::vec3 impulse = (contact.normal * closing + grip) / (body.inverse_mass() + other.inverse_mass());
        body.velocity += impulse * body.inverse_mass();
        // Friction takes back this stride's slip too, or a body would creep down every slope.
        body.description.pose.position += contact.normal * contact.depth + grip * stride_time;
        add_impulse(contact.other, -impulse, contact.point);
    }

    World world_;
    std::map<BodyId, Body> bodies_;
    std::uint64_t next_id_ = 1ULL << 32U; ///< Apart from the owners' numbers.
};

} // namespace

std::unique_ptr<Engine> make_builtin_engine() { return std::make_unique<BuiltinEngine>(); }

} // namespace hosts
