// Builds a bridge's triangles.
#pragma once

#include "../geometry.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace whipcord {

namespace detail {

class BridgeGeometryBuilder {
public:
    BridgeGeometryBuilder(const BridgeSettings& settings, BridgeGeometry& geometry)
        : settings_(settings), frame_(settings), geometry_(geometry) {
        const float run = frame_.span / static_cast<float>(settings.plank_count);
        const float boards = clamped(run / from_si(settings.space, 0.26f) + 0.5f, 1.0f, 8.0f);
        boards_per_plank_ = static_cast<std::uint32_t>(boards);
        boards_ = boards_per_plank_ * settings.plank_count;
    }

    void build() {
        geometry_.planks = part([&] { add_boards(); });
        geometry_.ropes = part([&] { add_ropes(); });
        geometry_.posts = part([&] { add_posts(); });
    }

private:
    template <class Add> BridgeGeometryPart part(Add add) {
        const std::size_t vertices = geometry_.vertices.size();
        const std::size_t indices = geometry_.indices.size();
        add();
        return {{vertices, geometry_.vertices.size() - vertices}, {indices, geometry_.indices.size() - indices}};
    }

    /// `boards` counts from the start.
    [[nodiscard]] glm::vec3 point(float boards, float across, float height) const {
        return frame_.axes.world(frame_.rest_point({boards / static_cast<float>(boards_), across, height}));
    }

    void add_boards() {
        for (std::uint32_t i = 0; i < boards_; ++i) {
            const glm::vec3 back = point(static_cast<float>(i) + 0.06f, 0.0f, 0.0f);
            const glm::vec3 front = point(static_cast<float>(i) + 0.94f, 0.0f, 0.0f);
            const glm::vec3 half_length = (front - back) * 0.5f;
            const glm::vec3 normal = normalise(project_on_plane(frame_.axes.up, normalise(half_length)));
            const glm::vec3 half_thickness = normal * (0.5f * settings_.plank_thickness);
            const std::size_t first = geometry_.vertices.size();
            add_box(back + half_length - half_thickness,
                    {half_length, half_thickness, frame_.axes.right * frame_.half_width});
            keep_on_plank(first, i / boards_per_plank_);
        }
    }

    void add_ropes() {
        const float radius = 0.5f * settings_.rail_thickness;
        const float under = -0.5f * settings_.plank_thickness;
        const float top = settings_.rail_height - radius;
        const float hanger_radius = 0.4f * radius;
        const float hanger_inset = minimum(hanger_radius * static_cast<float>(boards_) / frame_.span, 0.5f);
        for (const float across : {-frame_.half_width - radius, frame_.half_width + radius}) {
            for (std::uint32_t plank = 0; plank < settings_.plank_count; ++plank) {
                const std::size_t first = geometry_.vertices.size();
                const auto start = static_cast<float>(plank * boards_per_plank_);
                for (const float height : {under, top}) {
                    add_rope(boards_per_plank_, radius, [&](float i) { return point(start + i, across, height); });
                }
                if (plank > 0) {
                    add_rope(1, hanger_radius,
                             [&](float i) { return point(start + hanger_inset, across, mix(under, top, i)); });
                }
                keep_on_plank(first, plank);
            }
        }
    }

    /// Keeps the vertices from `first` on just short of a plank's ends, so that no triangle crosses a cut.
    void keep_on_plank(std::size_t first, std::uint32_t plank) {
        constexpr float inset = 5e-4f; // Of a plank. It is too small to see, and many times the rounding.
        const float run = frame_.span / static_cast<float>(settings_.plank_count);
        const auto start = static_cast<float>(plank);
        for (std::size_t i = first; i < geometry_.vertices.size(); ++i) {
            glm::vec3& position = geometry_.vertices[i].position;
            const float along = dot(position, frame_.axes.along);
            position +=
                frame_.axes.along * (clamped(along, (start + inset) * run, (start + 1.0f - inset) * run) - along);
        }
    }

    void add_posts() {
        const float half = 1.25f * settings_.rail_thickness;
        const BridgeAxes& axes = frame_.axes;
        for (const float end : {0.0f, static_cast<float>(boards_)}) {
            for (const float across : {-frame_.half_width - half, frame_.half_width + half}) {
                add_box(point(end, across, 0.4f * settings_.rail_height),
                        {axes.along * half, axes.up * (0.75f * settings_.rail_height), axes.right * half});
            }
        }
    }

    void add_box(const glm::vec3& centre, const std::array<glm::vec3, 3>& halves) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const glm::vec3& u = halves[(axis + 1) % 3];
            const glm::vec3& v = halves[(axis + 2) % 3];
            for (const glm::vec3& out : {halves[axis], -halves[axis]}) {
                const auto first = static_cast<std::uint32_t>(geometry_.vertices.size());
                for (const glm::vec3& corner : {-u - v, u - v, u + v, v - u}) {
                    geometry_.vertices.push_back({centre + out + corner, normalise(out)});
                }
                add_quad(first, first + 1, first + 2, first + 3);
            }
        }
    }

    /// A six-sided tube through `path(0)` to `path(segments)`, which lie in a plane along the span.
    template <class Path> void add_rope(std::uint32_t segments, float radius, Path path) {
        constexpr std::uint32_t sides = 6;
        const auto first = static_cast<std::uint32_t>(geometry_.vertices.size());
        for (std::uint32_t ring = 0; ring <= segments; ++ring) {
            const auto at = static_cast<float>(ring);
            const glm::vec3 ahead = path(minimum(at + 1.0f, static_cast<float>(segments)));
            const glm::vec3 across = cross(normalise(ahead - path(maximum(at - 1.0f, 0.0f))), frame_.axes.right);
            for (std::uint32_t side = 0; side < sides; ++side) {
                const SineCosine<float> turn = sine_cosine(2.0f * pi * static_cast<float>(side) / sides);
                const glm::vec3 normal = frame_.axes.right * turn.cosine + across * turn.sine;
                geometry_.vertices.push_back({path(at) + normal * radius, normal});
            }
        }
        for (std::uint32_t ring = first; ring < first + segments * sides; ring += sides) {
            for (std::uint32_t side = 0; side < sides; ++side) {
                const std::uint32_t next = ring + (side + 1) % sides;
                add_quad(ring + side, next, next + sides, ring + side + sides);
            }
        }
    }

    /// Corners in order round the quad, either way: the normals decide the winding.
    void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        const std::vector<BridgeVertex>& at = geometry_.vertices;
        const glm::vec3 face = cross(at[b].position - at[a].position, at[c].position - at[a].position);
        const bool outwards = dot(face, at[a].normal) > 0.0f;
        geometry_.indices.insert(geometry_.indices.end(), {a, outwards ? b : d, c, a, c, outwards ? d : b});
    }

    const BridgeSettings& settings_;
    BridgeFrame frame_;
    BridgeGeometry& geometry_;
    std::uint32_t boards_per_plank_ = 1; ///< A collider is too long to look like one board.
    std::uint32_t boards_ = 1;
};

} // namespace detail

WHIPCORD_INLINE BridgeGeometry make_geometry(const Bridge& bridge) {
    BridgeGeometry geometry;
    geometry.pose.position = bridge.settings().start;
    detail::BridgeGeometryBuilder(bridge.settings(), geometry).build();
    Bridge resting = bridge;
    static_cast<void>(resting.restore({})); // Rest suits any settings.
    for (std::size_t i = 0; i < resting.collider_count(); ++i) {
        geometry.colliders.push_back({resting.collider_shape(i), resting.collider(i).pose});
    }
    return geometry;
}

} // namespace whipcord
