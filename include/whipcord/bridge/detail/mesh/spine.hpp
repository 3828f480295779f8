// A bridge as a row of cross-sections. A mesh follows these once the bridge's ends have moved or its ropes have parted.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/pose.hpp"
#include "../deck/form.hpp"

#include <cstddef>

namespace whipcord::detail {

/// The bridge's frame as a mesh with this model transform sees it.
inline BridgeFrame bridge_frame_in(const BridgeSettings& settings, const Pose& model) {
    BridgeFrame frame(settings);
    const glm::quat rotation = normalise(model.rotation);
    frame.origin = unrotate(rotation, frame.origin - model.position);
    frame.axes = {unrotate(rotation, frame.axes.along), unrotate(rotation, frame.axes.up),
                  unrotate(rotation, frame.axes.right)};
    return frame;
}

/// Up to this height a vertex is on the hangers, which stay upright. The planks below and the hand rope above turn with
/// the deck, and so keep their thickness.
inline float bridge_hanger_height(const BridgeSettings& settings) {
    return maximum(settings.rail_height - settings.rail_thickness, 0.0f);
}

/// All its vectors are local to the frame between the ends in the settings.
class BridgeSpine {
public:
    struct Rib {
        float along = 0.0f; ///< The two ribs at a cut have the same.
        BridgeSlice slice{};
    };

    struct Vertex {
        glm::vec3 position{0.0f};
        glm::vec3 normal{0.0f};
    };

    BridgeSpine(const BridgeSettings& settings, const BridgeState& state, float share)
        : rest_(settings), hanger_height_(bridge_hanger_height(settings)) {
        const BridgeForm form(settings, rest_, state, share);
        const auto add = [&](float along, const BridgeSlice& slice) {
            const BridgeAxes& axes = rest_.axes;
            ribs_.push_back({along,
                             {axes.local(form.origin() - rest_.origin + slice.middle), axes.local(slice.right),
                              axes.local(slice.up)}});
        };
        for (std::size_t i = 0; i <= max_bridge_links && !form.is_cut(); ++i) {
            const float along = static_cast<float>(i) / static_cast<float>(max_bridge_links);
            add(along, form.slice(along));
        }
        for (std::size_t i = 0; i < state.damage.joints.size(); ++i) {
            const bool starts_link = is_bridge_link(state.damage, i);
            if (starts_link || (i > 0 && is_bridge_link(state.damage, i - 1))) {
                add(bridge_knot_along(settings, state.damage.joints[i].planks_before),
                    form.slice(starts_link ? BridgeLinkPoint{i, 0.0f} : BridgeLinkPoint{i - 1, 1.0f}));
            }
        }
    }

    [[nodiscard]] Span<const Rib> ribs() const { return ribs_; }

    /// Moves a vertex that rests at `place` with this local normal.
    [[nodiscard]] Vertex move(const BridgePlace& place, const glm::vec3& normal) {
        const float along = saturate(place.along);
        find_link(along);
        const Rib& back = ribs_[link_];
        const Rib& front = ribs_[link_ + 1];
        const float fraction = (along - back.along) / (front.along - back.along);
        const glm::vec3 right = mix(back.slice.right, front.slice.right, fraction);
        const glm::vec3 forwards = normalise(front.slice.middle - back.slice.middle);
        const glm::vec3 top = normalise(cross(right, forwards));
        const BridgeAxes now{forwards, top, cross(forwards, top)};
        const glm::vec3 slope = normalise(glm::vec3(1.0f, rest_.rest_slope(0.5f * (back.along + front.along)), 0.0f));
        const BridgeAxes rested{slope, {-slope.y, slope.x, 0.0f}, {0.0f, 0.0f, 1.0f}};
        const float hanger = clamped(place.height, 0.0f, hanger_height_);
        const glm::vec3 rigid((place.along - along) * rest_.span, place.height - hanger, 0.0f);
        return {mix(back.slice.middle, front.slice.middle, fraction) + right * place.across +
                    mix(back.slice.up, front.slice.up, fraction) * hanger + now.world(rested.local(rigid)),
                now.world(rested.local(normal))};
    }

private:
    /// Neighbouring vertices are nearly always on the same link, so the search starts from the last.
    void find_link(float along) {
        while (link_ > 0 && along < ribs_[link_].along) {
            --link_;
        }
        while (link_ + 2 < ribs_.size() && along >= ribs_[link_ + 1].along) {
            ++link_;
        }
    }

    BridgeFrame rest_;
    float hanger_height_;
    FixedVector<Rib, max_bridge_joints> ribs_;
    std::size_t link_ = 0;
};

} // namespace whipcord::detail
