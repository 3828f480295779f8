// Picks the few vertices of a skinned foot that give its shape. Everything here is in model space, at rest.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_types.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace whipcord::detail {

enum class ShoePart : std::uint8_t { heel, toes, cuff };

struct ShoeVertex {
    glm::vec3 position{0.0f};
    float toes_weight = 0.0f;
    float shin_weight = 0.0f;

    [[nodiscard]] ShoePart part() const {
        return shin_weight > 0.5f ? ShoePart::cuff : (toes_weight > 0.5f ? ShoePart::toes : ShoePart::heel);
    }
};

/// Seen from each direction from which ground can come, a shoe reaches as far as one of its vertices. This adds the
/// vertex that is missed the most, until none is missed by `tolerance` or there is no room. The toes bend, so they
/// count apart from the rest.
inline FixedVector<ShoeVertex, max_shoe_points>
outermost_of(const std::vector<ShoeVertex>& vertices, const glm::vec3& forward, const glm::vec3& up, float tolerance) {
    constexpr int bearings = 16;
    // Radians from straight down, and how much a miss counts there.
    constexpr std::array<std::array<float, 2>, 7> tilts{
        {{0.1f, 3.0f}, {0.35f, 2.0f}, {0.7f, 1.5f}, {1.1f, 1.0f}, {1.57f, 1.0f}, {2.0f, 0.4f}, {2.4f, 0.8f}}};
    constexpr float only_ahead = 2.2f; // From higher up, only the instep of a paw that curls under meets the ground.
    struct View {
        glm::vec3 direction;
        float weight;
        const ShoeVertex* furthest;
        float missed;
    };
    std::vector<View> views;
    for (const ShoePart part : {ShoePart::heel, ShoePart::toes, ShoePart::cuff}) {
        for (const auto& [tilt, weight] : tilts) {
            for (int i = 0; i < bearings; ++i) {
                const float bearing = 2.0f * pi * static_cast<float>(i) / bearings;
                if (tilt > only_ahead && i > 0) {
                    break;
                }
                const glm::vec3 out = forward * cosine(bearing) + cross(up, forward) * sine(bearing);
                View view{out * sine(tilt) - up * cosine(tilt), weight, nullptr, max_magnitude};
                // The inside of the shoe, where its two parts meet, never touches the ground.
                const bool inwards = (part == ShoePart::toes ? -1.0f : 1.0f) * dot(view.direction, forward) > 0.7f;
                view.weight *= part == ShoePart::cuff ? 0.4f : 1.0f;
                for (const ShoeVertex& vertex : vertices) {
                    const bool counts =
                        vertex.part() == part || (inwards && part != ShoePart::cuff && vertex.part() != ShoePart::cuff);
                    if (counts && (view.furthest == nullptr ||
                                   dot(vertex.position - view.furthest->position, view.direction) > 0.0f)) {
                        view.furthest = &vertex;
                    }
                }
                if (view.furthest != nullptr) {
                    views.push_back(view);
                }
            }
        }
    }
    FixedVector<ShoeVertex, max_shoe_points> chosen;
    while (chosen.size() < max_shoe_points) {
        const View* worst = nullptr;
        for (const View& view : views) {
            const float least = worst != nullptr ? worst->missed * worst->weight : tolerance;
            worst = view.missed * view.weight > least ? &view : worst;
        }
        if (worst == nullptr) {
            break;
        }
        const ShoeVertex vertex = *worst->furthest;
        chosen.push_back(vertex);
        for (View& view : views) {
            if (vertex.part() == view.furthest->part()) {
                view.missed = minimum(view.missed, dot(view.furthest->position - vertex.position, view.direction));
            }
        }
    }
    return chosen;
}

} // namespace whipcord::detail
