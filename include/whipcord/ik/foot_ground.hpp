// Finding the ground under one point of a foot, and the turn that lays a sole on it.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/detail/checked_query.hpp"
#include "../core/rotation.hpp"
#include "../core/scalar.hpp"
#include "../core/space.hpp"
#include "../core/text.hpp"
#include "../core/transcendental.hpp"
#include "../core/unit.hpp"
#include "../core/vector.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>
#include <optional>

namespace whipcord {

/// What a foot found below it. On all but the first it follows the animation.
enum class FootGround : std::uint8_t {
    walkable,     ///< Ground that carries it.
    too_steep,    ///< Ground steeper than `max_slope`.
    not_walkable, ///< On none of `walkable_layers`.
    overhead,     ///< Only something above the foot, or around the start of its probe.
    missing,      ///< Nothing in range, or the character is in the air.
};

/// Returns the enumerator's name.
inline const char* name_of(FootGround ground) {
    return detail::enumerator_name(ground, {"walkable", "too_steep", "not_walkable", "overhead", "missing"});
}

/// What counts as ground. Heights are from the floor that the animation stands on.
struct FootGroundSettings {
    float max_rise = 0.6f;  ///< How far above that floor a foot looks. Metres, 0.001 to 100.
    float max_drop = 0.6f;  ///< How far below it a foot looks. Metres, 0.001 to 100.
    float headroom = 0.25f; ///< A foot passes under whatever leaves this much room. Metres, 0.001 to 100.
    float max_slope = degrees_to_radians(50.0f); ///< Steeper ground carries no foot. Radians, 0 to 1.4.
    LayerMask walkable_layers = all_layers;      ///< Other layers stop a probe but carry no foot.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_rise", units::metres, {0.001f, 100.0f}}, self.max_rise);
        visit({"max_drop", units::metres, {0.001f, 100.0f}}, self.max_drop);
        visit({"headroom", units::metres, {0.001f, 100.0f}}, self.headroom);
        visit({"max_slope", units::radians, {0.0f, 1.4f}}, self.max_slope);
        visit({"walkable_layers"}, self.walkable_layers);
    }
};

/// How far an ankle may turn from the animation to meet the ground.
struct AnkleLimits {
    float max_pitch = degrees_to_radians(40.0f); ///< The turn of the toe up or down. Radians, 0 to 1.4.
    float max_roll = degrees_to_radians(30.0f);  ///< The turn sideways. Radians, 0 to 1.4.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_pitch", units::radians, {0.0f, 1.4f}}, self.max_pitch);
        visit({"max_roll", units::radians, {0.0f, 1.4f}}, self.max_roll);
    }
};

namespace detail {

/// A slope is a horizontal vector: the ground climbs by dot(slope, move). This is the steepest kept, at 80 degrees.
inline constexpr float max_foot_slope = 5.8f;

inline glm::vec3 slope_of(const glm::vec3& normal, const glm::vec3& up) {
    return project_on_plane(normal, up) * (-1.0f / maximum(dot(normal, up), 1.0f / max_foot_slope));
}

/// Pitches about the horizontal axis across the unit `heading` and rolls about the heading, which therefore stays put
/// when seen from above. With no heading it is the shortest turn.
inline glm::quat sole_tilt(const glm::vec3& slope, const glm::vec3& heading, const glm::vec3& up,
                           const AnkleLimits& limits) {
    const glm::vec3 forward = normalise_or(heading, normalise(slope));
    const glm::vec3 side = cross(up, forward);
    const float climb = dot(slope, forward);
    const float pitch = clamped(arctangent(climb, 1.0f), -limits.max_pitch, limits.max_pitch);
    const float roll =
        clamped(arctangent(dot(slope, side), std::sqrt(1.0f + climb * climb)), -limits.max_roll, limits.max_roll);
    return normalise(compose(rotation_about(side, -pitch), rotation_about(forward, roll)));
}

struct GroundSample {
    FootGround ground = FootGround::missing;
    float height = 0.0f;
    glm::vec3 normal{0.0f};
    Collider collider{};
};

/// Asks the host about the ground. Points and heights are relative to `origin`, which is on the animation's floor.
class GroundProbe {
public:
    GroundProbe(const CollisionQuery& world, const Filter& filter, const glm::vec3& origin, const glm::vec3& up,
                const FootGroundSettings& settings)
        : query_(world), filter_(&filter), settings_(&settings), origin_(origin), up_(up),
          min_normal_up_(cosine(settings.max_slope) - 1e-6f) {}

    [[nodiscard]] CheckedQuery& query() { return query_; }
    [[nodiscard]] bool is_steep(const glm::vec3& normal) const { return dot(normal, up_) < min_normal_up_; }

    /// Allows casts until the count reaches `total`. Later ones find nothing.
    void allow_casts(std::uint32_t total) { allowed_ = total; }
    [[nodiscard]] std::uint32_t casts_left() const { return allowed_ - minimum(query_.casts(), allowed_); }

    /// Probes reach `max_drop` below this height, which is 0 at first.
    void set_floor(float height) { floor_ = height; }

    std::optional<Hit> ray(const glm::vec3& from, const glm::vec3& to, float radius = 0.0f) {
        return casts_left() > 0 ? query_.cast({origin_ + from, origin_ + to, radius}, *filter_) : std::nullopt;
    }

    [[nodiscard]] glm::vec3 point_of(const Hit& hit) const { return hit.point - origin_; }
    [[nodiscard]] GroundSample sample_of(const Hit& hit, float height) const {
        return {classify(hit), height, normalise(hit.normal), hit.collider};
    }

    /// The first surface below the height `top`, over the horizontal position `at`. One cast.
    GroundSample first_below(const glm::vec3& at, float top) {
        const float bottom = floor_ - settings_->max_drop;
        const std::optional<Hit> hit = top > bottom ? ray(at + up_ * top, at + up_ * bottom) : std::nullopt;
        if (!hit) {
            return {};
        }
        return sample_of(*hit, mix(top, bottom, hit->fraction));
    }

    /// The same, but passing under a table or a low roof to ground near the `expected` height. Up to three casts.
    GroundSample ground_below(const glm::vec3& at, float top, float expected) {
        const GroundSample first = first_below(at, top);
        const float ceiling = expected + settings_->headroom;
        if (first.ground == FootGround::missing || first.height <= ceiling) {
            return first;
        }
        if (first.ground != FootGround::overhead && is_solid(at, ceiling, first.height)) {
            return first;
        }
        const GroundSample below = first_below(at, ceiling);
        return below.ground == FootGround::missing ? GroundSample{FootGround::overhead} : below;
    }

private:
    [[nodiscard]] FootGround classify(const Hit& hit) const {
        if (hit.fraction <= 0.0f) {
            return FootGround::overhead;
        }
        if ((hit.collider.layers & settings_->walkable_layers) == 0) {
            return FootGround::not_walkable;
        }
        return is_steep(hit.normal) ? FootGround::too_steep : FootGround::walkable;
    }

    /// Whether `top` has no underside above `from`. From inside a solid step a host may report a hit at once, none, or
    /// the top from behind, and none of these counts. Most probes find the same tread, so the last answer is kept.
    bool is_solid(const glm::vec3& at, float from, float top) {
        constexpr float same_tread = 0.01f; // Of the headroom.
        if (solid_top_ && std::fabs(top - *solid_top_) < same_tread * settings_->headroom) {
            return true;
        }
        const bool can_tell = casts_left() > 0;
        const std::optional<Hit> hit = ray(at + up_ * from, at + up_ * mix(from, top, 0.98f));
        const bool solid = !hit || hit->fraction <= 0.0f;
        solid_top_ = solid && can_tell ? top : solid_top_;
        return solid;
    }

    CheckedQuery query_;
    const Filter* filter_;
    const FootGroundSettings* settings_;
    glm::vec3 origin_;
    glm::vec3 up_;
    float min_normal_up_;
    float floor_ = 0.0f;
    std::optional<float> solid_top_;
    std::uint32_t allowed_ = ~0U;
};

} // namespace detail
} // namespace whipcord
