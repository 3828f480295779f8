// Deforms the host's own mesh, in the host's own vertex layout.
#pragma once

#include "../core/detail/closest.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "bridge.hpp"
#include "detail/mesh/kernel.hpp"
#include "frame.hpp"
#include "modes.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace whipcord {

/// Vertices or indices that follow one another.
struct MeshRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// A mesh of the bridge at rest. `BridgeMesh::bind` copies what it needs.
struct BridgeMeshSource {
    StridedSpan<const float> positions{};
    StridedSpan<const float> normals{}; ///< One for each position, or none.
    Span<const MeshRange> fixed{};      ///< Vertices that are never moved or written, such as those of posts.
    Pose pose{};                        ///< The mesh's model transform. Its vertices stay in that frame.
};

/// Where deformed vertices go. Both spans are of the whole mesh, whatever the range.
struct BridgeMeshTarget {
    StridedSpan<float> positions{};
    StridedSpan<float> normals{};      ///< None skips them.
    std::optional<MeshRange> range{};  ///< One job's part of the mesh. None is all of it.
    std::optional<glm::vec3> viewer{}; ///< In the world. Beyond `mesh_distance` from it, nothing is written.
};

struct BridgeMeshOutput {
    Error error{};
    std::size_t written = 0; ///< Vertices. With none, there is nothing to upload.
};

/// Whether a viewer is within `mesh_distance` of the line between the bridge's ends.
inline bool within_mesh_distance(const Bridge& bridge, const glm::vec3& viewer) {
    const BridgeSettings& settings = bridge.settings();
    return is_usable(viewer) &&
           distance(viewer, mix(settings.start, settings.end,
                                detail::closest_share(settings.start, settings.end, viewer))) <= settings.mesh_distance;
}

namespace detail {

/// The bridge's frame as a mesh with this model transform sees it.
inline BridgeFrame bridge_frame_in(const BridgeSettings& settings, const Pose& model) {
    BridgeFrame frame(settings);
    const glm::quat rotation = normalise(model.rotation);
    frame.origin = unrotate(rotation, frame.origin - model.position);
    frame.axes = {unrotate(rotation, frame.axes.along), unrotate(rotation, frame.axes.up),
                  unrotate(rotation, frame.axes.right)};
    return frame;
}

} // namespace detail

/// The rest shape and weights of one mesh. Only `bind` allocates. It keeps nothing from frame to frame, so any number
/// of threads may deform ranges at once, and a mesh is right on the first frame after any that were skipped.
class BridgeMesh {
public:
    /// Bind again after changing the bridge's span, rise, sag, width or rails. Retuning its modes needs no new bind,
    /// nor does moving the bridge and the model transform together.
    Error bind(const Bridge& bridge, const BridgeMeshSource& source) {
        if (const Error error = validate(source)) {
            return error;
        }
        BridgeMesh bound;
        bound.frame_ = detail::bridge_frame_in(bridge.settings(), source.pose);
        for (std::size_t i = 0; i < source.positions.size(); ++i) {
            bound.add_vertex(source, i);
        }
        bound.find_moving_runs(source.fixed);
        *this = std::move(bound);
        return {};
    }

    [[nodiscard]] std::size_t vertex_count() const { return weights_.size(); }

    [[nodiscard]] BridgeMeshOutput deform(const Bridge& bridge, const BridgeMeshTarget& target,
                                          float share = 1.0f) const {
        if (const Error error = validate(target)) {
            return {error};
        }
        BridgeMeshOutput output;
        if (target.viewer && !within_mesh_distance(bridge, *target.viewer)) {
            return output;
        }
        const BridgeSettings& settings = bridge.settings();
        const PerBridgeMode<float> modes = detail::bridge_displacement(settings, bridge.state(), share);
        const MeshRange range = target.range.value_or(MeshRange{0, vertex_count()});
        for (const MeshRange& run : moving_) {
            const std::size_t first = maximum(run.first, range.first);
            const std::size_t last = minimum(run.first + run.count, range.first + range.count);
            if (first < last) {
                weights_.move_positions(settings, frame_, modes, first, last, target.positions);
                turn_normals(settings, modes, first, last, target.normals);
                output.written += last - first;
            }
        }
        return output;
    }

    /// For culling, in the mesh's frame. It holds every shape that the travel limits allow, so ask only after tuning.
    [[nodiscard]] Bounds bounds(const Bridge& bridge) const {
        const glm::vec3 reach = detail::bridge_reach(bridge.settings(), frame_, furthest_.across, furthest_.height);
        glm::vec3 margin(0.0f);
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            margin[axis] = std::fabs(frame_.axes.up[axis]) * reach.y + std::fabs(frame_.axes.right[axis]) * reach.z;
        }
        return {rest_bounds_.low - margin, rest_bounds_.high + margin};
    }

private:
    struct RestNormal {
        glm::vec3 local;
        BridgePlace place;
        detail::SlopedBridgeStation station;
    };

    static Error validate(const BridgeMeshSource& source) {
        const std::size_t count = source.positions.size();
        if (count == 0 || !source.positions.holds(3)) {
            return {ErrorCode::wrong_size, "positions", "must hold three floats for each of one or more vertices"};
        }
        if (!source.normals.empty() && (source.normals.size() != count || !source.normals.holds(3))) {
            return {ErrorCode::wrong_size, "normals", "must hold three floats for each position, or be empty"};
        }
        for (const MeshRange& range : source.fixed) {
            if (range.first > count || range.count > count - range.first) {
                return {ErrorCode::wrong_size, "fixed", "has a range that goes past the last vertex"};
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (!is_usable(source.positions.read(i))) {
                return {ErrorCode::not_finite, "positions", "hold a point that is NaN, infinite or huge"};
            }
            if (!source.normals.empty() && !is_usable(source.normals.read(i))) {
                return {ErrorCode::not_finite, "normals", "hold a vector that is NaN, infinite or huge"};
            }
        }
        return detail::validate_fields(Space{}, source.pose);
    }

    Error validate(const BridgeMeshTarget& target) const {
        const std::size_t count = vertex_count();
        if (target.positions.size() != count || !target.positions.holds(3)) {
            return {ErrorCode::wrong_size, "positions", "must hold three floats for each vertex that was bound"};
        }
        if (!target.normals.empty() && (target.normals.size() != normals_.size() || !target.normals.holds(3))) {
            return {ErrorCode::wrong_size, "normals", "must hold three floats for each normal that was bound"};
        }
        if (target.range && (target.range->first > count || target.range->count > count - target.range->first)) {
            return {ErrorCode::wrong_size, "range", "goes past the last vertex"};
        }
        return target.viewer ? detail::describe_fault(Space{}, {"viewer"}, *target.viewer) : Error();
    }

    void add_vertex(const BridgeMeshSource& source, std::size_t index) {
        const glm::vec3 position = source.positions.read(index);
        const BridgePlace place = frame_.rest_place(frame_.local(position));
        const detail::SlopedBridgeStation station = detail::bridge_station(place.along);
        weights_.push_back(position, place, station.value);
        if (!source.normals.empty()) {
            normals_.push_back({frame_.axes.local(source.normals.read(index)), place, station});
        }
        rest_bounds_ = index == 0 ? Bounds{position, position} : merged(rest_bounds_, position);
        furthest_.across = maximum(furthest_.across, std::fabs(place.across));
        furthest_.height = maximum(furthest_.height, std::fabs(place.height));
    }

    void find_moving_runs(Span<const MeshRange> fixed) {
        std::vector<bool> left_out(vertex_count());
        for (const MeshRange& range : fixed) {
            for (std::size_t i = range.first; i < range.first + range.count; ++i) {
                left_out[i] = true;
            }
        }
        for (std::size_t i = 0; i < left_out.size(); ++i) {
            if (left_out[i]) {
                continue;
            }
            if (i == 0 || left_out[i - 1]) {
                moving_.push_back({i, 0});
            }
            ++moving_.back().count;
        }
    }

    void turn_normals(const BridgeSettings& settings, const PerBridgeMode<float>& modes, std::size_t first,
                      std::size_t last, const StridedSpan<float>& normals) const {
        for (std::size_t i = first; i < last && !normals.empty(); ++i) {
            const RestNormal& rest = normals_[i];
            const detail::BridgeSection section = detail::bridge_section(settings, modes, rest.station.value);
            const detail::BridgeSection slope = detail::bridge_section_slope(settings, modes, rest.station);
            normals.write(i,
                          frame_.axes.world(normalise(frame_.turned_normal(section, slope, rest.place, rest.local))));
        }
    }

    detail::BridgeFrame frame_{};
    detail::BridgeWeights weights_;
    std::vector<RestNormal> normals_;
    std::vector<MeshRange> moving_;
    Bounds rest_bounds_{};
    BridgePlace furthest_{}; ///< From the deck's middle line, of any vertex.
};

} // namespace whipcord
