// The bridge's own coordinates, and the one displacement field that mesh, colliders and riders all follow.
#pragma once

#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../frame.hpp"
#include "../../settings.hpp"
#include "../modes/shapes.hpp"
#include "span.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// Three directions. A "local" vector has x along the span, y up and z to the right.
struct BridgeAxes {
    glm::vec3 along{0.0f};
    glm::vec3 up{0.0f};
    glm::vec3 right{0.0f};

    [[nodiscard]] glm::vec3 local(const glm::vec3& v) const { return {dot(v, along), dot(v, up), dot(v, right)}; }
    [[nodiscard]] glm::vec3 world(const glm::vec3& v) const { return along * v.x + up * v.y + right * v.z; }
};

/// A parabola, by its slopes at each end. Its length from the lowest point to a slope m is very nearly in proportion to
/// m sqrt(1 + m^2 / 3), which can be inverted.
struct BridgeArc {
    float start_slope = -1.0f;
    float end_slope = 1.0f;

    /// Takes a fraction of this parabola's span to the fraction of another's that is as far along its length.
    [[nodiscard]] float carried_to(const BridgeArc& other, float fraction) const {
        if (fraction <= 0.0f || fraction >= 1.0f) {
            return fraction;
        }
        const auto length_to = [](double m) { return m * std::sqrt(1.0 + m * m / 3.0); };
        const auto from = static_cast<double>(start_slope);
        const auto to = static_cast<double>(end_slope);
        const auto other_from = static_cast<double>(other.start_slope);
        const auto other_to = static_cast<double>(other.end_slope);
        const double covered = (length_to(from + (to - from) * static_cast<double>(fraction)) - length_to(from)) /
                               (length_to(to) - length_to(from));
        const double arc = length_to(other_from) + covered * (length_to(other_to) - length_to(other_from));
        const double slope = arc / std::sqrt(0.5 + std::sqrt(0.25 + arc * arc / 3.0));
        return static_cast<float>((slope - other_from) / (other_to - other_from));
    }
};

/// No mode moves anything along the span. A section that has lifted by V, swayed by L and rolled by R takes a place
///
///     up by V + R across / half_width        right by L + height (L rail_sway / rail_height - R / half_width)
struct BridgeFrame {
    BridgeFrame() = default;

    explicit BridgeFrame(const BridgeSettings& settings)
        : BridgeFrame(settings, settings.start, settings.end - settings.start) {}

    /// `chord` runs from the start to the end.
    BridgeFrame(const BridgeSettings& settings, const glm::vec3& start, const glm::vec3& chord)
        : origin(start), sag(settings.sag), half_width(0.5f * settings.width), per_half_width(1.0f / half_width),
          sway_per_height(settings.rail_sway / settings.rail_height) {
        axes.up = normalise(settings.space.up);
        const glm::vec3 horizontal = project_on_plane(chord, axes.up);
        span = length(horizontal);
        axes.along = normalise(horizontal);
        axes.right = right_of(settings.space, axes.along);
        rise = dot(chord, axes.up);
    }

    /// A parabola, as under a load that is even along the horizontal. It takes a fraction of the horizontal span.
    [[nodiscard]] float rest_height(float fraction) const {
        const float s = saturate(fraction);
        return s * (rise - 4.0f * sag * (1.0f - s));
    }

    [[nodiscard]] float rest_slope(float fraction) const {
        return (rise - 4.0f * sag * (1.0f - 2.0f * saturate(fraction))) / span;
    }

    /// A sag small enough to pass for none. The ropes' tension, and the spacing of planks, need one that is not zero.
    [[nodiscard]] float bearing_sag() const { return maximum(sag, 1e-3f * span); }

    [[nodiscard]] BridgeArc arc() const {
        return {(rise - 4.0f * bearing_sag()) / span, (rise + 4.0f * bearing_sag()) / span};
    }

    /// The fraction of the horizontal span at which a place lies. It differs from `along` once the ends have moved,
    /// because planks keep their lengths, and so cover less of the span where the deck has become steeper.
    [[nodiscard]] float fraction_at(float along) const { return moved ? built.carried_to(arc(), along) : along; }

    /// The inverse of `fraction_at`.
    [[nodiscard]] float along_at(float fraction) const { return moved ? arc().carried_to(built, fraction) : fraction; }

    [[nodiscard]] glm::vec3 local(const glm::vec3& point) const { return axes.local(point - origin); }

    [[nodiscard]] glm::vec3 rest_point(const BridgePlace& place) const {
        const float fraction = fraction_at(place.along);
        return {fraction * span, rest_height(fraction) + place.height, place.across};
    }

    /// The place that is at a local point while the bridge rests.
    [[nodiscard]] BridgePlace rest_place(const glm::vec3& point) const {
        const float fraction = point.x / span;
        return {along_at(fraction), point.z, point.y - rest_height(fraction)};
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
    float span = 1.0f; ///< Horizontal.
    float rise = 0.0f;
    float sag = 0.0f;
    float half_width = 1.0f;
    float per_half_width = 1.0f;
    float sway_per_height = 0.0f;
    bool moved = false; ///< Whether its ends may differ from those in the settings.
    BridgeArc built{};  ///< If so, the curve between those.
};

/// No part of a bridge moves faster than this many metres a second, however hard it is hit.
inline constexpr float bridge_max_speed = 1000.0f;

/// The mass of the whole bridge, which is twice the first mode's, or six times that of roll.
inline float bridge_mass(const BridgeSettings& settings) {
    return settings.vertical.empty() ? 6.0f * settings.roll.mass : 2.0f * settings.vertical[0].mass;
}

inline std::uint32_t bridge_plank_at(const BridgeSettings& settings, float along) {
    const auto planks = static_cast<float>(settings.plank_count);
    return static_cast<std::uint32_t>(clamped(along * planks, 0.0f, planks - 1.0f));
}

/// The fraction of the span that lies before a knot. Knot n is where plank n starts.
inline float bridge_knot_along(const BridgeSettings& settings, std::size_t knot) {
    return static_cast<float>(knot) / static_cast<float>(settings.plank_count);
}

inline bool is_plank_lost(const BridgeDamage& damage, std::size_t plank) {
    return ((damage.lost_planks[plank / 32] >> (plank % 32)) & 1U) != 0;
}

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

inline bool is_on_bridge_deck(const BridgeSettings& settings, const BridgeDamage& damage, const BridgePlace& place) {
    return place.along >= 0.0f && place.along <= 1.0f && std::fabs(place.across) <= 0.5f * settings.width &&
           std::fabs(place.height) <= settings.load_height &&
           !is_plank_lost(damage, bridge_plank_at(settings, place.along));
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
