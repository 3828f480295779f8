#include "tour/course.hpp"

#include <whipcord/core/detail/closest.hpp>
#include <whipcord/core/transcendental.hpp>

#include <cmath>

namespace tour {
namespace {

using namespace whipcord;

constexpr float gorge_floor = -16.0f;
constexpr float ledge_level = 1.0f;
constexpr float yard_level = 2.7f;
constexpr float half_way_width = 1.7f;

void add_block(Course& course, const glm::vec3& low, const glm::vec3& high, Material material) {
    course.solids.push_back({Shape::box((high - low) * 0.5f), {(low + high) * 0.5f}, material});
}

void add_cliff(Course& course, float from, float to, float level) {
    add_block(course, {from, gorge_floor, -half_way_width}, {to, level, half_way_width}, Material::rock);
}

/// A tower behind the way, with a beam that holds a ring out from it.
void add_ring(Course& course, const glm::vec3& ring, float tower_x, float tower_z) {
    constexpr float radius = 0.22f;
    constexpr float half_beam = 0.2f;
    const glm::vec3 tip = ring + glm::vec3(0.0f, radius + half_beam, 0.0f);
    const glm::vec3 root(tower_x, tip.y, tower_z);
    const glm::quat along = rotation_between({1.0f, 0.0f, 0.0f}, normalise(tip - root));
    add_block(course, {tower_x - 0.7f, gorge_floor, tower_z - 0.7f}, root + glm::vec3(0.7f, -half_beam, 0.7f),
              Material::masonry);
    course.solids.push_back({Shape::box({0.5f * distance(root, tip) + 0.5f, half_beam, half_beam}),
                             {mix(root, tip, 0.5f), along},
                             Material::timber});
    course.solids.push_back({Shape::sphere(radius), {ring}, Material::ring});
    course.rings.push_back({ring, BodyId::none, {}, 2.0f * radius});
}

void add_chasm(Course& course) {
    course.brink = {-11.0f, 4.0f, 0.0f};
    course.ledge = {24.0f, ledge_level, 0.0f};
    add_cliff(course, -22.0f, course.brink.x, course.brink.y);
    add_cliff(course, course.ledge.x, 32.0f, ledge_level);
    add_ring(course, {-2.0f, 12.0f, -4.0f}, -6.0f, -5.0f);
    add_ring(course, {11.0f, 11.5f, 0.0f}, 14.0f, -4.5f);
    course.pillar = course.solids.size();
    course.solids.push_back({Shape::capsule(13.0f, 0.45f), {{-1.5f, -2.9f, -2.3f}}, Material::masonry});
}

/// The deck stops short of the rock at both ends, so that it needs its landing ramps.
void add_bridge(Course& course) {
    BridgeSettings& bridge = course.bridge;
    bridge.start = {32.4f, ledge_level, 0.0f};
    bridge.end = {44.4f, ledge_level, 0.0f};
    bridge.sag = 0.55f;
    bridge.plank_count = 30;
    bridge.collider_roll = ColliderRoll::tilted;
    bridge.lateral[0] = {0.65f, 0.2f, 200.0f, 0.5f};
    bridge.vertical[0].damping_ratio = 0.15f;
    add_cliff(course, 44.8f, 50.4f, ledge_level);
}

/// A slope between two levels, with humps that differ under the left foot and the right.
hosts::BodyMesh rough_slope(const glm::vec3& from, const glm::vec3& to) {
    constexpr std::uint32_t columns = 13;
    constexpr std::uint32_t rows = 9;
    hosts::BodyMesh mesh;
    for (std::uint32_t column = 0; column < columns; ++column) {
        const float share = static_cast<float>(column) / (columns - 1);
        for (std::uint32_t row = 0; row < rows; ++row) {
            glm::vec3 point = mix(from, to, share);
            point.z = half_way_width * (2.0f * static_cast<float>(row) / (rows - 1) - 1.0f);
            const float hump =
                0.07f * sine(3.7f * point.x + 2.3f * point.z) + 0.04f * sine(5.9f * point.x - point.z * 4);
            point.y += column == 0 || column == columns - 1 ? 0.0f : hump;
            mesh.vertices.push_back(point);
            if (column > 0 && row > 0) {
                const std::uint32_t here = column * rows + row;
                mesh.indices.insert(mesh.indices.end(),
                                    {here, here - 1, here - rows - 1, here, here - rows - 1, here - rows});
            }
        }
    }
    return mesh;
}

void add_hill(Course& course) {
    constexpr int steps = 5;
    constexpr float rise = 0.16f;
    constexpr float tread = 0.5f;
    const glm::vec3 top(50.4f, ledge_level + steps * rise, 0.0f);
    for (int step = 0; step < steps; ++step) {
        const auto count = static_cast<float>(step);
        add_block(course, {47.4f + count * tread, ledge_level + count * rise, -half_way_width},
                  {top.x, ledge_level + (count + 1.0f) * rise, half_way_width}, Material::masonry);
    }
    const glm::vec3 yard(55.2f, yard_level, 0.0f);
    course.rocks = rough_slope(top, yard);
    add_cliff(course, top.x, yard.x, top.y - 0.2f);
    add_cliff(course, yard.x, 66.0f, yard_level);
}

float box_clearance(const Solid& box, const glm::vec3& point) {
    const glm::vec3 local = to_local(box.pose, point);
    const glm::vec3 out =
        glm::vec3(std::fabs(local.x), std::fabs(local.y), std::fabs(local.z)) - box.shape.half_extents;
    const glm::vec3 beyond(maximum(out.x, 0.0f), maximum(out.y, 0.0f), maximum(out.z, 0.0f));
    return length(beyond) + minimum(maximum(out.x, maximum(out.y, out.z)), 0.0f);
}

/// From the plane of the triangle that the point is over or under.
float slope_clearance(const hosts::BodyMesh& mesh, const glm::vec3& point) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::vec3& a = mesh.vertices[mesh.indices[i]];
        const glm::vec3& b = mesh.vertices[mesh.indices[i + 1]];
        const glm::vec3& c = mesh.vertices[mesh.indices[i + 2]];
        const auto inside = [&](const glm::vec3& from, const glm::vec3& to) {
            return (to.z - from.z) * (point.x - from.x) >= (to.x - from.x) * (point.z - from.z);
        };
        if (inside(a, b) && inside(b, c) && inside(c, a)) {
            return dot(point - a, normalise(cross(b - a, c - a)));
        }
    }
    return max_magnitude;
}

} // namespace

const char* name_of(Stage stage) {
    constexpr std::array names{"swing", "bridge", "climb", "targets"};
    return names[static_cast<std::size_t>(stage)];
}

glm::vec3 Target::position_at(double time) const {
    if (speed <= 0.0f) {
        return from;
    }
    const double trips = time * static_cast<double>(speed / distance(from, to));
    return mix(from, to, static_cast<float>(1.0 - std::fabs(std::fmod(trips, 2.0) - 1.0)));
}

float Course::clearance(const glm::vec3& point) const {
    float least = slope_clearance(rocks, point);
    for (const Solid& solid : solids) {
        const bool close = std::fabs(point.x - solid.pose.position.x) < solid.shape.half_extents.x + 1.0f;
        if (close && solid.shape.kind == ShapeKind::box) {
            least = minimum(least, box_clearance(solid, point));
        }
    }
    return least;
}

Course make_course() {
    Course course;
    add_chasm(course);
    add_bridge(course);
    add_hill(course);
    const float middle = yard_level + 1.05f;
    course.targets = {{
        {"thin", Shape::capsule(1.035f, 0.015f), {58.0f, middle, 1.1f}, {58.0f, middle, 1.1f}},
        {"moving", Shape::capsule(0.7f, 0.17f), {60.2f, middle, 1.1f}, {63.4f, middle, 1.1f}, 2.0f},
    }};
    course.starts = {
        {{-15.0f, 4.0f, 0.0f}, {31.0f, ledge_level, 0.0f}, {46.0f, ledge_level, 0.0f}, {56.0f, yard_level, 0.0f}}};
    return course;
}

Course course_of(const common::Level& level) {
    Course course;
    course.has_bridge = false;
    course.stops_blades = layer_of(Material::rock);
    course.abyss = level.low.y - 3.0f;
    course.targets.fill({"", Shape::sphere(0.1f), level.low - 1000.0f});
    course.rocks.vertices = level.vertices;
    float largest = 0.0f;
    for (const auto& [a, b, c] : level.triangles) {
        course.rocks.indices.insert(course.rocks.indices.end(), {a, b, c});
        const std::vector<glm::vec3>& at = level.vertices;
        if (const float area = cross(at[b] - at[a], at[c] - at[a]).y; area > largest) {
            largest = area;
            course.starts.fill((at[a] + at[b] + at[c]) / 3.0f);
        }
    }
    return course;
}

} // namespace tour
