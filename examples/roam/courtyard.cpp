#include "roam/courtyard.hpp"

namespace roam {
namespace courtyard_parts {

void add_box(std::vector<glm::vec3>& corners, const glm::vec3& low, const glm::vec3& high) {
    for (int side = 0; side < 6; ++side) {
        const bool is_high = side >= 3;
        for (const int corner : {0, 1, 3, 0, 3, 2}) {
            const int first = (side + (is_high ? 1 : 2)) % 3;
            const int second = (side + (is_high ? 2 : 1)) % 3;
            glm::vec3 point = is_high ? high : low;
            point[first] = corner % 2 == 1 ? high[first] : low[first];
            point[second] = corner / 2 == 1 ? high[second] : low[second];
            corners.push_back(point);
        }
    }
}

} // namespace courtyard_parts

common::Level courtyard() {
    using courtyard_parts::add_box;
    std::vector<glm::vec3> corners;
    add_box(corners, {-10.0f, -0.5f, -10.0f}, {10.0f, 0.0f, 10.0f});
    for (const float side : {-1.0f, 1.0f}) {
        add_box(corners, {side * 10.0f - 0.2f, 0.0f, -10.0f}, {side * 10.0f + 0.2f, 2.5f, 10.0f});
        add_box(corners, {-10.0f, 0.0f, side * 10.0f - 0.2f}, {10.0f, 2.5f, side * 10.0f + 0.2f});
        add_box(corners, {-6.0f, 7.0f, side * 5.0f - 0.25f}, {6.0f, 7.5f, side * 5.0f + 0.25f});
        for (const float x : {-5.0f, 5.0f}) {
            add_box(corners, {x - 0.4f, 0.0f, side * 5.0f - 0.4f}, {x + 0.4f, 7.0f, side * 5.0f + 0.4f});
        }
    }
    for (const float step : {0.0f, 1.0f, 2.0f, 3.0f}) {
        const float half = 3.0f - 0.5f * step;
        add_box(corners, {-half, 0.15f * step, -half}, {half, 0.15f * (step + 1.0f), half});
    }
    return common::level_from_corners("the built-in courtyard", corners);
}

} // namespace roam
