// Vectors with a linear and an angular part, and a body's inertia as the measure between them.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/vector.hpp"
#include "../../state.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace whipcord::detail {

/// Returns `v`, no longer than `most`, for a `v` of any finite size.
inline glm::vec3 bounded(const glm::vec3& v, float most) { return limit_length(storable(v), most); }

/// A body's velocity or acceleration, or an impulse on it, about its centre of mass. Sums and products stay storable.
struct Spatial {
    glm::vec3 linear{0.0f};
    glm::vec3 angular{0.0f};

    Spatial operator+(const Spatial& b) const { return {storable(linear + b.linear), storable(angular + b.angular)}; }
    Spatial operator-(const Spatial& b) const { return {storable(linear - b.linear), storable(angular - b.angular)}; }
    Spatial operator*(float factor) const { return {storable(linear * factor), storable(angular * factor)}; }
    bool operator==(const Spatial& b) const { return linear == b.linear && angular == b.angular; }
};

/// The power of a force on a motion.
inline float power_of(const Spatial& force, const Spatial& motion) {
    return dot(force.linear, motion.linear) + dot(force.angular, motion.angular);
}

class BodyInertia {
public:
    BodyInertia() = default;

    explicit BodyInertia(const BodyState& body) : inverse_mass_(body.inverse_mass), inverse_(body.inverse_inertia) {
        constexpr float locked = 1e-5f; // An axis that cannot turn gets this fraction of the others' inverse inertia.
        if (const float sum = trace(); sum > 1.0f / max_magnitude) {
            const glm::vec3 x = storable(inverse_[0] / sum) + glm::vec3(locked, 0.0f, 0.0f);
            const glm::vec3 y = storable(inverse_[1] / sum) + glm::vec3(0.0f, locked, 0.0f);
            const glm::vec3 z = storable(inverse_[2] / sum) + glm::vec3(0.0f, 0.0f, locked);
            const float scale = storable(inverse_mass_ / sum) / maximum(dot(x, cross(y, z)), square(locked));
            const auto row = [scale](const glm::vec3& a, const glm::vec3& b) {
                return storable(storable(cross(a, b)) * scale);
            };
            gyration_ = {row(y, z), row(z, x), row(x, y)};
        }
    }

    [[nodiscard]] float inverse_mass() const { return inverse_mass_; }

    /// The change of motion that an impulse gives a free body.
    [[nodiscard]] Spatial motion_from(const Spatial& impulse) const {
        return {storable(impulse.linear * inverse_mass_), times(inverse_, impulse.angular)};
    }

    /// The impulse that gives a free body this motion, for each kilogram.
    [[nodiscard]] Spatial momentum_of(const Spatial& motion) const {
        return {motion.linear, times(gyration_, motion.angular)};
    }

    [[nodiscard]] Spatial impulse_for(const Spatial& motion) const {
        return momentum_of(motion) * (1.0f / inverse_mass_);
    }

    /// The size of a motion by its kinetic energy. With no spin, that is its length.
    [[nodiscard]] float size_of(const Spatial& motion) const {
        return safe_sqrt(power_of(momentum_of(motion), motion));
    }

    /// The fraction of `whole`, from none to all of it, that comes closest to `motion`.
    [[nodiscard]] Spatial part_within(const Spatial& motion, const Spatial& whole) const {
        const Spatial momentum = momentum_of(whole);
        const float squared = maximum(power_of(momentum, whole), 1e-12f);
        return whole * (clamped(power_of(momentum, motion), 0.0f, squared) / squared);
    }

    /// The sum of the inverse inertias about two axes that are square to the unit vector `axis`.
    [[nodiscard]] float turning_across(const glm::vec3& axis) const {
        return clamped(trace() - dot(axis, times(inverse_, axis)), 0.0f, max_magnitude);
    }

private:
    [[nodiscard]] float trace() const { return inverse_[0].x + inverse_[1].y + inverse_[2].z; }

    static glm::vec3 times(const glm::mat3& m, const glm::vec3& v) {
        return storable(m[0] * v.x + m[1] * v.y + m[2] * v.z);
    }

    float inverse_mass_ = 1.0f;
    glm::mat3 inverse_{0.0f};
    glm::mat3 gyration_{0.0f}; ///< The inertia over the mass.
};

} // namespace whipcord::detail
