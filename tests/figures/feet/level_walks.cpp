#define GLM_ENABLE_EXPERIMENTAL // For its ray test.

#include "level_walks.hpp"

#include "common/grounded_figure.hpp"
#include "common/scripted.hpp"
#include "support/random.hpp"

#include <glm/glm.hpp>
#include <glm/gtx/intersect.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace level_walks {

using Corners = std::array<glm::vec3, 3>;

constexpr int ticks = 180;
constexpr int shortest_walk = 60; // Ticks. A walk that meets a wall or a drop sooner is drawn again.
constexpr float dt = 1.0f / 60.0f;
constexpr float speed = 1.4f;
constexpr float step_height = 0.3f;
constexpr float body_radius = 0.3f;
constexpr float body_height = 1.8f;
constexpr float floor_cosine = 0.707f; // A floor is no steeper than 45 degrees.
const glm::vec3 up(0.0f, 1.0f, 0.0f);

glm::vec3 doubled_area(const Corners& corners) { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }
bool is_floor(const Corners& corners) {
    return doubled_area(corners).y > floor_cosine * glm::length(doubled_area(corners));
}

/// The referee: the triangles near one walk, and glm's ray test.
class Surroundings {
public:
    Surroundings(const std::vector<Corners>& all, const glm::vec3& from, const glm::vec3& to) {
        const glm::vec3 margin(1.0f, speed * ticks * dt, 1.0f);
        for (const Corners& c : all) {
            if (glm::all(glm::lessThan(glm::min(c[0], glm::min(c[1], c[2])), glm::max(from, to) + margin)) &&
                glm::all(glm::greaterThan(glm::max(c[0], glm::max(c[1], c[2])), glm::min(from, to) - margin))) {
                triangles_.push_back(c);
                if (is_floor(c)) {
                    floors_.push_back(c);
                }
            }
        }
    }

    /// The highest floor from `below` under the point to `above` over it.
    [[nodiscard]] std::optional<float> floor_at(const glm::vec3& point, float above, float below) const {
        const std::optional<float> distance = first_hit(floors_, point + up * above, -up, above + below);
        return distance ? std::optional(point.y + above - *distance) : std::nullopt;
    }

    /// Whether a person who stands at `place` has a ceiling overhead or a wall ahead or beside.
    [[nodiscard]] bool is_blocked(const glm::vec3& place, const glm::vec3& forward) const {
        const glm::vec3 knee = place + up * (step_height + 0.05f);
        const glm::vec3 side = glm::cross(forward, up);
        return first_hit(triangles_, place + up * 0.02f, up, body_height) ||
               first_hit(triangles_, knee, forward, body_radius) ||
               first_hit(triangles_, knee - side * body_radius, side, 2.0f * body_radius);
    }

private:
    static std::optional<float> first_hit(const std::vector<Corners>& list, const glm::vec3& from,
                                          const glm::vec3& direction, float reach) {
        std::optional<float> first;
        for (const Corners& c : list) {
            glm::vec2 where(0.0f);
            float distance = 0.0f;
            if (glm::intersectRayTriangle(from, direction, c[0], c[1], c[2], where, distance) && distance >= 0.0f &&
                distance < first.value_or(reach)) {
                first = distance;
            }
        }
        return first;
    }

    std::vector<Corners> triangles_;
    std::vector<Corners> floors_;
};

/// Where the person stands in each tick, until a wall or a drop.
std::vector<glm::vec3> path_from(const Surroundings& around, glm::vec3 place, const glm::vec3& forward) {
    std::vector<glm::vec3> path;
    while (path.size() < ticks) {
        const std::optional<float> floor = around.floor_at(place, step_height, step_height);
        place.y = floor.value_or(place.y);
        if (!floor || (path.size() % 4 == 0 && around.is_blocked(place, forward))) {
            break;
        }
        path.push_back(place);
        place += forward * (speed * dt);
    }
    return path;
}

bool sinks(const whipcord::CollisionQuery& world, const Surroundings& around, const std::vector<glm::vec3>& path,
           const glm::quat& facing) {
    const common::Motion motion = common::walk(speed);
    whipcord::Feet feet;
    for (std::size_t tick = 0; tick < path.size(); ++tick) {
        const float time = static_cast<float>(tick) * dt;
        const whipcord::Pose floor{path[tick] + facing * glm::vec3(0.0f, 0.0f, speed * time), facing};
        const common::HumanPose pose = common::to_world(floor, motion.at(time));
        for (const whipcord::LegOutput& leg : feet.step(world, common::feet_input(pose, {path[tick]}), dt).legs) {
            for (const glm::vec3& point : {common::heel_of(leg.ankle), common::toe_of(leg.ankle)}) {
                if (around.floor_at(point, step_height, 0.0f).value_or(point.y) > point.y + 0.01f) {
                    return true;
                }
            }
        }
    }
    return false;
}

std::optional<int> sunk_walks(const common::Level& level, const whipcord::CollisionQuery& world) {
    std::vector<Corners> all;
    std::vector<float> areas; // Of the floors so far.
    for (const common::Triangle& t : level.triangles) {

        all.push_back({level.vertices[t[0]], level.vertices[t[1]], level.vertices[t[2]]});
        // A large floor counts as one of 2 square metres, or nearly every walk would be on an empty plain.
        const float area = is_floor(all.back()) ? std::min(0.5f * glm::length(doubled_area(all.back())), 2.0f) : 0.0f;
        areas.push_back((areas.empty() ? 0.0f : areas.back()) + area);
    }
    support::Random random(1);
    int taken = 0;
    int sunk = 0;
    for (int tries = 0; taken < walks && tries < 50 * walks; ++tries) {
        const auto picked = std::lower_bound(areas.begin(), areas.end(), random.between(0.0f, areas.back()));
        const Corners& c = all[static_cast<std::size_t>(picked - areas.begin())];
        const glm::vec3 on_edge = glm::mix(c[1], c[2], random.between(0.0f, 1.0f));
        const glm::vec3 start = glm::mix(c[0], on_edge, std::sqrt(random.between(0.0f, 1.0f)));
        const glm::quat facing = whipcord::rotation_about(up, random.between(-whipcord::pi, whipcord::pi));
        const glm::vec3 forward = facing * glm::vec3(0.0f, 0.0f, -1.0f);
        const Surroundings around(all, start, start + forward * (speed * ticks * dt));
        const std::vector<glm::vec3> path = path_from(around, start, forward);
        if (path.size() >= shortest_walk) {
            ++taken;
            sunk += sinks(world, around, path, facing) ? 1 : 0;
        }
    }
    return taken == walks ? std::optional(sunk) : std::nullopt;
}

} // namespace level_walks
