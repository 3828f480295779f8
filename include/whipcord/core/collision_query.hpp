// The three functions through which every mechanic sees the host's world.
#pragma once

#include "collider.hpp"
#include "function_ref.hpp"
#include "pose.hpp"
#include "shape.hpp"
#include "vector.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord {

/// A sphere whose centre moves in a straight line. Radius 0 is a ray.
struct Cast {
    glm::vec3 from{0.0f}; ///< Where the centre starts.
    glm::vec3 to{0.0f};   ///< Where the centre ends.
    float radius = 0.0f;  ///< The sphere's radius.
};

/// The first touch of a cast.
struct Hit {
    Collider collider{};                ///< The part that was touched.
    float fraction = 0.0f;              ///< How far the cast had gone from `from` to `to`, from 0 to 1.
    glm::vec3 point{0.0f};              ///< The point on the collider's surface. It is not the sphere's centre.
    glm::vec3 normal{0.0f, 1.0f, 0.0f}; ///< The surface's normal, of length 1, which faces the cast.
};

/// A part that touches the capsule of an overlap query.
struct Overlap {
    Collider collider{};          ///< The part.
    std::optional<Shape> shape{}; ///< Its shape if that is a sphere, capsule or box. A mesh or a hull has none.
    Pose pose{};                  ///< The pose of `shape` in the world.
};

/// Tells `CollisionQuery::overlap` whether to go on.
enum class Visit : std::uint8_t {
    next, ///< Go on to the next part.
    stop, ///< Report no more parts.
};

/// The function that an overlap query calls for each part.
using OverlapVisitor = FunctionRef<Visit(const Overlap&)>;

/// Where a body is, how it moves, and how easily it is pushed.
struct BodyState {
    Pose pose{};                      ///< Any frame fixed to the part, as long as it is always the same one.
    glm::vec3 centre_of_mass{0.0f};   ///< The centre of mass in the world.
    glm::vec3 velocity{0.0f};         ///< The velocity of the centre of mass.
    glm::vec3 angular_velocity{0.0f}; ///< In rad/s and world axes. A point at r moves at cross(this, r).
    float inverse_mass = 0.0f;        ///< In 1/kg. It is 0 for static and kinematic bodies.
    glm::mat3 inverse_inertia{0.0f};  ///< In world axes. It is zero for static and kinematic bodies.
    std::uint32_t teleport_count = 0; ///< The host may raise this when it moves the body in one jump.
};

/// Tells whether all numbers are usable, the rotation has length 1, and the inverse mass is not negative.
inline bool is_usable(const BodyState& body) {
    const glm::mat3& inertia = body.inverse_inertia;
    return is_usable(body.pose) && is_usable(body.centre_of_mass) && is_usable(body.velocity) &&
           is_usable(body.angular_velocity) && is_usable(body.inverse_mass) && body.inverse_mass >= 0.0f &&
           is_usable(inertia[0]) && is_usable(inertia[1]) && is_usable(inertia[2]);
}

/// Returns the velocity of the body's material at a point in the world.
inline glm::vec3 velocity_at(const BodyState& body, const glm::vec3& point) {
    return body.velocity + cross(body.angular_velocity, point - body.centre_of_mass);
}

/// Returns the change in angular velocity that an angular impulse gives.
inline glm::vec3 spin_from(const BodyState& body, const glm::vec3& angular_impulse) {
    const glm::mat3& inverse = body.inverse_inertia;
    return inverse[0] * angular_impulse.x + inverse[1] * angular_impulse.y + inverse[2] * angular_impulse.z;
}

/// Returns the speed that a point gains along the unit `direction` from a unit impulse there, which is 1/m + (r x n)
/// I^-1 (r x n).
inline float inverse_mass_at(const BodyState& body, const glm::vec3& point, const glm::vec3& direction) {
    const glm::vec3 lever = cross(point - body.centre_of_mass, direction);
    return body.inverse_mass + maximum(dot(lever, spin_from(body, lever)), 0.0f);
}

/// The game implements this over its physics engine.
/// `world/conformance.hpp` checks an implementation against the contract:
///
/// - Everything is in the host's world space and units.
/// - A query sees exactly the colliders that `accepts(filter, collider)`; a rejected one hides nothing behind it.
/// - A triangle has two sides. A ray or a sphere hits it from behind as it does from the front.
/// - An overlap reports every part, however many there are.
/// - A query changes nothing, and the world holds still during one step of a mechanic.
/// - A removed body is never touched again, and its id is not reused while a mechanic may still hold it.
/// - Mechanics that step on several threads call these functions from those threads.
///
/// Engines disagree on the following, so an adapter may give any finite answer: a cast of length zero, the order of
/// overlaps, and whether a cast that starts inside or on a shape hits that shape. A mechanic stays safe with either
/// answer, but a shot from inside a wall may be blocked in one engine and go through in another.
class CollisionQuery {
public:
    virtual ~CollisionQuery() = default;

    /// Returns the first touch of a moving sphere, if there is one.
    [[nodiscard]] virtual std::optional<Hit> cast(const Cast& cast, const Filter& filter) const = 0;

    /// Calls `visit` once for each part that touches the capsule, until it returns `Visit::stop`.
    /// The visitor makes no query of its own, so the host may hold its locks meanwhile.
    virtual void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const = 0;

    /// Returns where a part is now and how it moves, or nothing once it is gone.
    [[nodiscard]] virtual std::optional<BodyState> body(BodyId body, PartId part) const = 0;

protected:
    CollisionQuery() = default;
    CollisionQuery(const CollisionQuery&) = default;
    CollisionQuery(CollisionQuery&&) = default;
    CollisionQuery& operator=(const CollisionQuery&) = default;
    CollisionQuery& operator=(CollisionQuery&&) = default;
};

} // namespace whipcord
