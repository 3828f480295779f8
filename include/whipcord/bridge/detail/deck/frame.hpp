// The bridge's own coordinates, and the one displacement field that mesh, colliders and riders all follow.
#pragma once

#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../frame.hpp"
#include "../../settings.hpp"
#include "../modes/shapes.hpp"

#include <cmath>

namespace whipcord::detail {

/// Three directions. A "local" vector has x along the span, y up and z to the right.
struct BridgeAxes {
    glm::vec3 along{0.0f};
    glm::vec3 up{0.0f};
    glm::vec3 right{0.0f};

    [[nodiscard]] glm::vec3 local(const glm::vec3& v) const { return {dot(v, along), dot(v, up), dot(v, right)}; }
    [[nodiscard]] glm::vec3 world(const glm::vec3& v) const { return along * v.x + up * v.y + right * v.z; }
};

/// Nothing moves along the span. A section that has lifted by V, swayed by L and rolled by R takes a place
///
///     up by V + R across / half_width        right by L + height (L rail_sway / rail_height - R / half_width)
struct BridgeFrame {
    BridgeFrame() = default;

    explicit BridgeFrame(const BridgeSettings& settings)
        : origin(settings.start), span(bridge_span(settings)), sag(settings.sag), half_width(0.5f * settings.width),
          per_half_width(1.0f / half_width), sway_per_height(settings.rail_sway / settings.rail_height) {
        axes.up = normalise(settings.space.up);
        axes.along = normalise(project_on_plane(settings.end - settings.start, axes.up));
        axes.right = right_of(settings.space, axes.along);
        rise = dot(settings.end - settings.start, axes.up);
    }

    /// A parabola, as under a load that is even along the level.
    [[nodiscard]] float rest_height(float along) const {
        const float s = saturate(along);
        return s * (rise - 4.0f * sag * (1.0f - s));
    }

    [[nodiscard]] float rest_slope(float along) const {
        return (rise - 4.0f * sag * (1.0f - 2.0f * saturate(along))) / span;
    }

    [[nodiscard]] glm::vec3 local(const glm::vec3& point) const { return axes.local(point - origin); }

    [[nodiscard]] glm::vec3 rest_point(const BridgePlace& place) const {
        return {place.along * span, rest_height(place.along) + place.height, place.across};
    }

    /// The place that is at a local point while the bridge rests.
    [[nodiscard]] BridgePlace rest_place(const glm::vec3& point) const {
        const float along = point.x / span;
        return {along, point.z, point.y - rest_height(along)};
    }

    [[nodiscard]] float tilt(const BridgeSection& section) const { return section.roll * per_half_width; }

    /// The sway that a section gains for each unit of height.
    [[nodiscard]] float lean(const BridgeSection& section) const {
        return section.sway * sway_per_height - tilt(section);
    }

    /// Local. It is linear in the section, so it turns a section's velocity or slope into that of the place.
    [[nodiscard]] glm::vec3 offset(const BridgeSection& section, const BridgePlace& place) const {
        return {0.0f, section.lift + tilt(section) * place.across, section.sway + lean(section) * place.height};
    }

    /// The place that `section` has taken to where `at` would rest: the inverse of adding `offset`.
    [[nodiscard]] BridgePlace undisplaced(const BridgeSection& section, const BridgePlace& at) const {
        const float across = at.across - section.sway;
        const float height = at.height - section.lift;
        // Only a section sheared nearly flat, by settings far from any bridge, comes near the floor.
        const float scale = 1.0f / maximum(1.0f - lean(section) * tilt(section), 0.25f);
        return {at.along, (across - lean(section) * height) * scale, (height - tilt(section) * across) * scale};
    }

    /// A local normal after the move, not of unit length: the cofactor matrix of the field's Jacobian times it.
    /// `slope` is the derivative of `section` with respect to s.
    [[nodiscard]] glm::vec3 turned_normal(const BridgeSection& section, const BridgeSection& slope,
                                          const BridgePlace& place, const glm::vec3& normal) const {
        const glm::vec3 gradient = offset(slope, place) * (1.0f / span);
        const float up = normal.y - lean(section) * normal.z;
        const float right = normal.z - tilt(section) * normal.y;
        const float along = normal.x * (1.0f - lean(section) * tilt(section)) - gradient.y * up -
                            (gradient.z - lean(section) * rest_slope(place.along)) * right;
        return {along, up, right};
    }

    BridgeAxes axes{};
    glm::vec3 origin{0.0f};
    float span = 1.0f; ///< On the level.
    float rise = 0.0f;
    float sag = 0.0f;
    float half_width = 1.0f;
    float per_half_width = 1.0f;
    float sway_per_height = 0.0f;
};

/// A world point on a moving bridge, with what finding it had to compute.
struct BridgeSpot {
    glm::vec3 local{0.0f};
    BridgePlace place{};
    BridgeStation station{};
    BridgeSection section{};
};

inline BridgeSpot bridge_spot(const BridgeSettings& settings, const BridgeFrame& frame,
                              const PerBridgeMode<float>& displacement, const glm::vec3& point) {
    const glm::vec3 local = frame.local(point);
    const BridgePlace at = frame.rest_place(local);
    const BridgeStation station = bridge_station(at.along).value;
    const BridgeSection section = bridge_section(settings, displacement, station);
    return {local, frame.undisplaced(section, at), station, section};
}

inline bool is_on_bridge_deck(const BridgeSettings& settings, const BridgePlace& place) {
    return place.along >= 0.0f && place.along <= 1.0f && std::fabs(place.across) <= 0.5f * settings.width &&
           std::fabs(place.height) <= settings.load_height;
}

/// The furthest, up or down and left or right, that the travel limits let a place within these distances go.
inline glm::vec3 bridge_reach(const BridgeSettings& settings, const BridgeFrame& frame, float across, float height) {
    BridgeSection most{0.0f, 0.0f, settings.roll.travel};
    for (const BridgeMode& mode : settings.vertical) {
        most.lift += mode.travel;
    }
    for (const BridgeMode& mode : settings.lateral) {
        most.sway += mode.travel;
    }
    return frame.offset(most, {0.0f, across, height}) + glm::vec3(0.0f, 0.0f, 2.0f * frame.tilt(most) * height);
}

} // namespace whipcord::detail
