// The loop that moves the positions of a mesh whose bridge is whole and in place. It is bound by memory.
#pragma once

#include "../../../core/span.hpp"
#include "../../frame.hpp"
#include "../../modes.hpp"
#include "../../settings.hpp"
#include "../deck/frame.hpp"
#include "four.hpp"
#include "weights.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <vector>

namespace whipcord::detail {

class BridgeKernel {
public:
    /// Adds vertex `index`, which must follow the last.
    static void add(std::vector<BridgeWeightGroup>& groups, std::size_t index, const glm::vec3& position,
                    const BridgePlace& place, const BridgeStation& station) {
        const std::size_t lane = index % lanes;
        if (lane == 0) {
            groups.emplace_back();
        }
        Group& group = groups.back();
        group.first[lane] = station.first;
        group.twice_cosine[lane] = station.twice_cosine;
        group.across[lane] = place.across;
        group.height[lane] = place.height;
        group.rest[3 * lane] = position.x;
        group.rest[3 * lane + 1] = position.y;
        group.rest[3 * lane + 2] = position.z;
    }

    /// Writes the vertices from `first` up to `last`.
    static void move_positions(const std::vector<BridgeWeightGroup>& groups, const BridgeSettings& settings,
                               const BridgeFrame& frame, const PerBridgeMode<float>& modes, std::size_t first,
                               std::size_t last, const StridedSpan<float>& positions) {
        const Mover move = choose_mover(settings, frame.axes.up);
        const bool packed = positions.stride() == 3 * sizeof(float);
        for (std::size_t i = first; i < last;) {
            const std::size_t group = i / lanes;
            const std::size_t whole = (last - i) / lanes;
            if (packed && i % lanes == 0 && whole > 0) {
                move(frame, modes, {&groups[group], groups.size() - group}, whole, positions[i]);
                i += whole * lanes;
                continue;
            }
            std::array<float, 3 * lanes * 8> points; // Other layouts, and the ragged ends of a range, go through here.
            const std::size_t count = packed ? 1 : minimum<std::size_t>(8, (last - 1) / lanes + 1 - group);
            move(frame, modes, {&groups[group], groups.size() - group}, count, points.data());
            for (const std::size_t end = minimum((group + count) * lanes, last); i < end; ++i) {
                std::memcpy(positions[i], &points[3 * (i - group * lanes)], 3 * sizeof(float));
            }
        }
    }

private:
    using Group = BridgeWeightGroup;
    using Pattern = std::array<float, 12>; ///< x, y and z, four times.
    static constexpr std::size_t lanes = Group::lanes;

    using Mover = void (*)(const BridgeFrame&, const PerBridgeMode<float>&, Span<const Group>, std::size_t, float*);
    static constexpr int tilted_up = 3;

    /// Where up is one of the mesh's own axes, as it nearly always is, each coordinate follows lift or sway alone.
    static Mover choose_mover(const BridgeSettings& settings, const glm::vec3& up) {
        if (!has_few_bridge_modes(settings)) {
            return move_groups<max_vertical_modes, max_lateral_modes, tilted_up>;
        }
        const auto none = [](float a, float b) { return std::fabs(a) + std::fabs(b) < 1e-6f; };
        if (none(up.x, up.z)) {
            return move_groups<2, 1, 1>;
        }
        return none(up.x, up.y) ? move_groups<2, 1, 2> : move_groups<2, 1, tilted_up>;
    }

    /// Four vertices have twelve floats. Of their sways and lifts in turn, this is the one that float `index` follows.
    static constexpr int followed(int index, int up_axis) { return index / 3 * 2 + (index % 3 == up_axis ? 1 : 0); }

    /// Writes float `First` of those twelve and the three after it.
    template <int First, int UpAxis>
    static void move_four(const float* rest, const Pattern& up, const Pattern& right, const BridgeFour& low,
                          const BridgeFour& high, float* out) {
        constexpr int a = followed(First, UpAxis);
        constexpr int b = followed(First + 1, UpAxis);
        constexpr int c = followed(First + 2, UpAxis);
        constexpr int d = followed(First + 3, UpAxis);
        BridgeFour move = load_bridge_four(&right[First]) * pick_bridge_four<a, b, c, d>(low, high);
        if constexpr (UpAxis == tilted_up) {
            move += load_bridge_four(&up[First]) * pick_bridge_four<a + 1, b + 1, c + 1, d + 1>(low, high);
        }
        store_bridge_four(out + First, load_bridge_four(rest + First) + move);
    }

    /// A mesh is seldom still in the cache from the last frame, and the processor's own prefetching stops at each page.
    static void prefetch(Span<const Group> groups, std::size_t index) {
        constexpr std::size_t groups_ahead = 12; // Under 3 KB.
        constexpr std::size_t cache_line = 64;
        const void* ahead = &groups[minimum(index + groups_ahead, groups.size() - 1)];
        for (std::size_t byte = 0; byte < sizeof(Group); byte += cache_line) {
            prefetch_for_bridge(static_cast<const char*>(ahead) + byte);
        }
    }

    /// Moves the vertices of the first `count` groups.
    template <std::size_t Vertical, std::size_t Lateral, int UpAxis>
    static void move_groups(const BridgeFrame& frame, const PerBridgeMode<float>& displacement,
                            Span<const Group> groups, std::size_t count, float* out) {
        // Copies, which the compiler knows that the stores below leave alone.
        const PerBridgeMode<float> modes = displacement;
        const float tilt = modes.roll * frame.per_half_width;
        const float sway_per_height = frame.sway_per_height;
        Pattern up{};
        Pattern right{}; // It has up's own component on an axis that is up, where it would have zero.
        for (std::size_t i = 0; i < up.size(); ++i) {
            const auto axis = static_cast<glm::length_t>(i % 3);
            up[i] = frame.axes.up[axis];
            right[i] = axis == glm::length_t{UpAxis} ? up[i] : frame.axes.right[axis];
        }
        for (std::size_t index = 0; index < count; ++index) {
            const Group* group = &groups[index];
            prefetch(groups, index);
            for (std::size_t i = 0; i < lanes; i += 4, out += 12) {
                const BridgeFour first = load_bridge_four(&group->first[i]);
                const BridgeFour twice_cosine = load_bridge_four(&group->twice_cosine[i]);
                const BridgeFour vertical = bridge_series<Vertical>(modes.vertical, twice_cosine);
                const BridgeFour lateral = bridge_series<Lateral>(modes.lateral, twice_cosine);
                const BridgeFour lift = first * (vertical + tilt * load_bridge_four(&group->across[i]));
                const BridgeFour sway =
                    first * (lateral + (lateral * sway_per_height - tilt) * load_bridge_four(&group->height[i]));
                const BridgeFour low = pick_bridge_four<0, 4, 1, 5>(sway, lift);
                const BridgeFour high = pick_bridge_four<2, 6, 3, 7>(sway, lift);
                move_four<0, UpAxis>(&group->rest[3 * i], up, right, low, high, out);
                move_four<4, UpAxis>(&group->rest[3 * i], up, right, low, high, out);
                move_four<8, UpAxis>(&group->rest[3 * i], up, right, low, high, out);
            }
        }
    }
};

} // namespace whipcord::detail
