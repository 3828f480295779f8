// Binds and deforms a mesh.
#pragma once

#include "../../core/detail/closest.hpp"
#include "../mesh.hpp"
#include "mesh/kernel.hpp"
#include "mesh/spine.hpp"
#include "step/lists.hpp"

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace whipcord {
namespace detail {

inline Error validate_mesh_ranges(const char* name, Span<const MeshRange> ranges, std::size_t count) {
    if (const Error error = validate_bridge_memory(name, ranges)) {
        return error;
    }
    for (const MeshRange& range : ranges) {
        if (range.first > count || range.count > count - range.first) {
            return {ErrorCode::wrong_size, name, "has a range that goes past the last vertex"};
        }
    }
    return {};
}

inline Error validate_bridge_mesh_source(const BridgeMeshSource& source) {
    const std::size_t count = source.positions.size();
    if (count == 0 || !source.positions.holds(3)) {
        return {ErrorCode::wrong_size, "positions", "must hold three floats for each of one or more vertices"};
    }
    if (!source.normals.empty() && (source.normals.size() != count || !source.normals.holds(3))) {
        return {ErrorCode::wrong_size, "normals", "must hold three floats for each position, or be empty"};
    }
    for (const Error& error :
         {validate_mesh_ranges("fixed", source.fixed, count), validate_mesh_ranges("planks", source.planks, count),
          validate_mesh_ranges("posts", source.posts, count)}) {
        if (error) {
            return error;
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
    return validate_fields(Space{}, source.pose);
}

inline Error validate_bridge_mesh_target(const BridgeMeshTarget& target, std::size_t count, std::size_t normals) {
    if (target.positions.size() != count || !target.positions.holds(3)) {
        return {ErrorCode::wrong_size, "positions", "must hold three floats for each vertex that was bound"};
    }
    if (!target.normals.empty() && (target.normals.size() != normals || !target.normals.holds(3))) {
        return {ErrorCode::wrong_size, "normals", "must hold three floats for each normal that was bound"};
    }
    if (target.range && (target.range->first > count || target.range->count > count - target.range->first)) {
        return {ErrorCode::wrong_size, "range", "goes past the last vertex"};
    }
    return target.viewer ? describe_fault(Space{}, {"viewer"}, *target.viewer) : Error();
}

/// Whether a mesh that was bound in one frame still fits another, which may have been moved and turned as a whole.
inline bool is_same_bridge_shape(const BridgeFrame& bound, const BridgeSettings& settings) {
    const BridgeFrame frame(settings);
    // A move rounds the ends, and more so far from the origin.
    const float tolerance = 1e-3f * frame.span + 1e-6f * length(settings.start);
    return std::fabs(frame.span - bound.span) <= tolerance && std::fabs(frame.rise - bound.rise) <= tolerance;
}

/// The runs of vertices that are in a range of `inside` and in none of `outside`, in rising order.
inline std::vector<MeshRange> mesh_runs(std::size_t count, Span<const MeshRange> outside,
                                        Span<const MeshRange> inside) {
    std::vector<bool> taken(count);
    for (const bool take : {true, false}) {
        for (const MeshRange& range : take ? inside : outside) {
            for (std::size_t i = range.first; i < range.first + range.count; ++i) {
                taken[i] = take;
            }
        }
    }
    std::vector<MeshRange> runs;
    for (std::size_t i = 0; i < count; ++i) {
        if (taken[i] && (i == 0 || !taken[i - 1])) {
            runs.push_back({i, 0});
        }
        if (taken[i]) {
            ++runs.back().count;
        }
    }
    return runs;
}

/// Calls `visit(first, last)` for the part of each run that is within `range`. Returns how many vertices that was.
template <class Visitor>
std::size_t for_each_mesh_run(const std::vector<MeshRange>& runs, const MeshRange& range, Visitor visit) {
    std::size_t count = 0;
    for (const MeshRange& run : runs) {
        const std::size_t first = maximum(run.first, range.first);
        const std::size_t last = minimum(run.first + run.count, range.first + range.count);
        if (first < last) {
            visit(first, last);
            count += last - first;
        }
    }
    return count;
}

} // namespace detail

WHIPCORD_INLINE bool within_mesh_distance(const Bridge& bridge, const glm::vec3& viewer) {
    if (!is_usable(viewer)) {
        return false;
    }
    const BridgeEnds ends = bridge.ends();
    float nearest = distance(viewer, mix(ends.start, ends.end, detail::closest_share(ends.start, ends.end, viewer)));
    for (const BridgeJoint& joint : bridge.state().damage.joints) {
        nearest = minimum(nearest, distance(viewer, joint.particle.position));
    }
    return nearest <= bridge.settings().mesh_distance;
}

WHIPCORD_INLINE Error BridgeMesh::bind(const Bridge& bridge, const BridgeMeshSource& source) {
    if (const Error error = detail::validate_bridge_mesh_source(source)) {
        return error;
    }
    BridgeMesh bound;
    bound.frame_ = detail::bridge_frame_in(bridge.settings(), source.pose);
    const MeshRange all{0, source.positions.size()};
    for (std::size_t i = 0; i < all.count; ++i) {
        bound.add_vertex(source, i);
    }
    std::vector<MeshRange> still(source.fixed.begin(), source.fixed.end());
    still.insert(still.end(), source.posts.begin(), source.posts.end());
    bound.moving_ = detail::mesh_runs(all.count, still, {&all, 1});
    bound.planks_ = detail::mesh_runs(all.count, still, source.planks);
    bound.posts_ = detail::mesh_runs(all.count, {}, source.posts);
    *this = std::move(bound);
    return {};
}

WHIPCORD_INLINE void BridgeMesh::add_vertex(const BridgeMeshSource& source, std::size_t index) {
    const glm::vec3 position = source.positions.read(index);
    const BridgePlace place = frame_.rest_place(frame_.local(position));
    const detail::SlopedBridgeStation station = detail::bridge_station(place.along);
    detail::BridgeKernel::add(weights_, index, position, place, station.value);
    places_.push_back(place);
    if (!source.normals.empty()) {
        normals_.push_back({frame_.axes.local(source.normals.read(index)), station});
    }
    rest_bounds_ = index == 0 ? Bounds{position, position} : merged(rest_bounds_, position);
    furthest_.along = maximum(furthest_.along, std::fabs(place.along - saturate(place.along)));
    furthest_.across = maximum(furthest_.across, std::fabs(place.across));
    furthest_.height = maximum(furthest_.height, std::fabs(place.height));
}

WHIPCORD_INLINE BridgeMeshOutput BridgeMesh::deform(const Bridge& bridge, const BridgeMeshTarget& target,
                                                    float share) const {
    if (const Error error = detail::validate_bridge_mesh_target(target, vertex_count(), normals_.size())) {
        return {error};
    }
    if (vertex_count() > 0 && !detail::is_same_bridge_shape(frame_, bridge.settings())) {
        return {
            {ErrorCode::contradiction, "bridge", "has another span or rise in its settings than when it was bound"}};
    }
    if (target.viewer && !within_mesh_distance(bridge, *target.viewer)) {
        return {};
    }
    const MeshRange range = target.range.value_or(MeshRange{0, vertex_count()});
    const BridgeState& state = bridge.state();
    BridgeMeshOutput output;
    output.written = detail::is_bridge_in_place(state) ? follow_modes(bridge, target, range, share)
                                                       : follow_spine(bridge, target, range, share);
    if (state.damage.lost_planks != decltype(state.damage.lost_planks){}) {
        hide_lost_planks(bridge, target, range, share);
    }
    return output;
}

WHIPCORD_INLINE std::size_t BridgeMesh::follow_modes(const Bridge& bridge, const BridgeMeshTarget& target,
                                                     const MeshRange& range, float share) const {
    const BridgeSettings& settings = bridge.settings();
    const PerBridgeMode<float> modes = detail::bridge_displacement(settings, bridge.state(), share);
    return detail::for_each_mesh_run(moving_, range, [&](std::size_t first, std::size_t last) {
        detail::BridgeKernel::move_positions(weights_, settings, frame_, modes, first, last, target.positions);
        for (std::size_t i = first; i < last && !target.normals.empty(); ++i) {
            const detail::BridgeRestNormal& rest = normals_[i];
            const detail::BridgeSection section = detail::bridge_section(settings, modes, rest.station.value);
            const detail::BridgeSection slope = detail::bridge_section_slope(settings, modes, rest.station);
            target.normals.write(
                i, frame_.axes.world(normalise(frame_.turned_normal(section, slope, places_[i], rest.local))));
        }
    });
}

WHIPCORD_INLINE std::size_t BridgeMesh::follow_spine(const Bridge& bridge, const BridgeMeshTarget& target,
                                                     const MeshRange& range, float share) const {
    detail::BridgeSpine spine(bridge.settings(), bridge.state(), share);
    const bool normals = !target.normals.empty();
    const std::size_t written = detail::for_each_mesh_run(moving_, range, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            const detail::BridgeSpine::Vertex vertex =
                spine.move(places_[i], normals ? normals_[i].local : glm::vec3(0.0f));
            target.positions.write(i, frame_.origin + frame_.axes.world(vertex.position));
            if (normals) {
                target.normals.write(i, frame_.axes.world(normalise(vertex.normal)));
            }
        }
    });
    const BridgeEndState& ends = bridge.state().ends;
    const detail::BridgeAxes axes = detail::BridgeFrame(bridge.settings()).axes;
    const float fraction = is_finite(share) ? saturate(share) : 1.0f;
    const glm::vec3 start = axes.local(mix(ends.previous.start, ends.offsets.start, fraction));
    const glm::vec3 end = axes.local(mix(ends.previous.end, ends.offsets.end, fraction));
    return written + detail::for_each_mesh_run(
                         posts_, ends.moved ? range : MeshRange{}, [&](std::size_t first, std::size_t last) {
                             for (std::size_t i = first; i < last; ++i) {
                                 const glm::vec3 local =
                                     frame_.rest_point(places_[i]) + (places_[i].along < 0.5f ? start : end);
                                 target.positions.write(i, frame_.origin + frame_.axes.world(local));
                             }
                         });
}

WHIPCORD_INLINE void BridgeMesh::hide_lost_planks(const Bridge& bridge, const BridgeMeshTarget& target,
                                                  const MeshRange& range, float share) const {
    detail::BridgeSpine spine(bridge.settings(), bridge.state(), share);
    detail::for_each_mesh_run(planks_, range, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            const std::uint32_t plank = bridge.plank_at(places_[i]);
            if (!bridge.has_collider(plank)) {
                const BridgePlace middle{0.5f * detail::bridge_knot_along(bridge.settings(), 2 * plank + 1)};
                target.positions.write(i,
                                       frame_.origin + frame_.axes.world(spine.move(middle, glm::vec3(0.0f)).position));
            }
        }
    });
}

WHIPCORD_INLINE Bounds BridgeMesh::bounds(const Bridge& bridge) const {
    const glm::vec3 reach = detail::bridge_reach(bridge.settings(), frame_, furthest_.across, furthest_.height);
    if (detail::is_bridge_in_place(bridge.state())) {
        glm::vec3 margin(0.0f);
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            margin[axis] = std::fabs(frame_.axes.up[axis]) * reach.y + std::fabs(frame_.axes.right[axis]) * reach.z;
        }
        return {rest_bounds_.low - margin, rest_bounds_.high + margin};
    }
    const detail::BridgeFrame rest(bridge.settings());
    const auto in_mesh = [&](const glm::vec3& local) { return frame_.origin + frame_.axes.world(local); };
    const glm::vec3 start = in_mesh(rest.local(bridge.ends().start));
    Bounds bounds = merged({start, start}, in_mesh(rest.local(bridge.ends().end)));
    for (const float share : {0.0f, 1.0f}) {
        const detail::BridgeSpine spine(bridge.settings(), bridge.state(), share);
        for (const detail::BridgeSpine::Rib& rib : spine.ribs()) {
            bounds = merged(bounds, in_mesh(rib.slice.middle));
        }
    }
    return expanded(bounds, furthest_.along * frame_.span + furthest_.across + furthest_.height + length(reach));
}

} // namespace whipcord
