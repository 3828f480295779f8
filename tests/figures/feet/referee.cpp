#include "referee.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace referee {
namespace parts {

constexpr float settling_loops = 2.0f;
constexpr float judged_loops = 10.0f;
constexpr float stance_height = 0.025f; // Legs.
constexpr float hover_height = 0.04f;
constexpr std::size_t body_sample = 700;
constexpr float infinity = std::numeric_limits<float>::infinity();

bool hangs_from(const common::Character& character, int joint, int top) {
    while (joint >= 0 && joint != top) {
        joint = character.parents[static_cast<std::size_t>(joint)];
    }
    return joint >= 0;
}

float percentile(std::vector<float> values, float fraction) {
    std::sort(values.begin(), values.end());
    const float rank = std::ceil(fraction * static_cast<float>(values.size()));
    if (values.empty()) {
        return infinity;
    }
    return values[static_cast<std::size_t>(rank) - 1];
}

/// The furthest that a value is from the line through the two before it.
float largest_kink(const std::vector<float>& values) {
    float most = 0.0f;
    for (std::size_t i = 2; i < values.size(); ++i) {
        most = std::max(most, std::fabs(values[i] - 2.0f * values[i - 1] + values[i - 2]));
    }
    return most;
}

float largest_move(const Seen& before, const Seen& after) {
    float most = 0.0f;
    for (std::size_t i = 0; i < before.joints.size(); ++i) {
        most = std::max(most, glm::distance(before.joints[i], after.joints[i]));
    }
    return most;
}

std::size_t lowest_of(const std::vector<glm::vec3>& points) {
    const auto lower = [](const glm::vec3& a, const glm::vec3& b) { return a.y < b.y; };
    return static_cast<std::size_t>(std::min_element(points.begin(), points.end(), lower) - points.begin());
}

/// The blocks of a terrain near a character.
class Solid {
public:
    Solid(const courses::Blocks& blocks, const glm::vec3& around, float reach) {
        for (const courses::Block& block : blocks) {
            const Box box{glm::transpose(glm::mat3_cast(block.pose.rotation)), block.pose.position, block.half_extents};
            if (distance_to(box, around) < reach) {
                boxes_.push_back(box);
            }
        }
    }

    /// The least distance of any point from the ground, which is negative inside it. `allowed` is the same points on
    /// the flat: each may be as deep here as it is there.
    [[nodiscard]] float clearance(const std::vector<glm::vec3>& points, const std::vector<glm::vec3>& allowed) const {
        glm::vec3 low(infinity);
        glm::vec3 high(-infinity);
        for (const glm::vec3& point : points) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        float least = infinity;
        for (const Box& box : boxes_) {
            if (distance_to(box, 0.5f * (low + high)) - 0.5f * glm::distance(low, high) < least) {
                for (const glm::vec3& point : points) {
                    least = std::min(least, distance_to(box, point));
                }
            }
        }
        return least - std::min(allowed[lowest_of(allowed)].y, 0.0f);
    }

private:
    struct Box {
        glm::mat3 to_box;
        glm::vec3 centre;
        glm::vec3 half;
    };

    static float distance_to(const Box& box, const glm::vec3& point) {
        const glm::vec3 out = glm::abs(box.to_box * (point - box.centre)) - box.half;
        const float most = std::max({out.x, out.y, out.z});
        return most > 0.0f ? glm::length(glm::max(out, 0.0f)) : most;
    }

    std::vector<Box> boxes_;
};

/// A foot rolls, so its move in a tick is that of the vertex that moves least, of those that the clip has down.
glm::vec3 least_move(const std::vector<glm::vec3>& before, const std::vector<glm::vec3>& after,
                     const std::vector<glm::vec3>& flat, float leg) {
    const float low = flat[lowest_of(flat)].y + stance_height * leg;
    glm::vec3 least(infinity);
    for (std::size_t i = 0; i < flat.size(); ++i) {
        const glm::vec3 move = (after[i] - before[i]) * glm::vec3(1.0f, 0.0f, 1.0f);
        least = flat[i].y <= low && glm::length(move) < glm::length(least) ? move : least;
    }
    return least;
}

/// The ticks at which a foot passes forwards through the middle of its range, having been well behind it.
std::vector<std::size_t> strides_of(const std::vector<float>& ahead) {
    const auto [least, most] = std::minmax_element(ahead.begin(), ahead.end());
    std::vector<std::size_t> ticks;
    bool was_behind = false;
    for (std::size_t tick = 0; tick < ahead.size(); ++tick) {
        if (was_behind && ahead[tick] > 0.5f * (*least + *most)) {
            ticks.push_back(tick);
            was_behind = false;
        }
        was_behind = was_behind || ahead[tick] < glm::mix(*least, *most, 0.25f);
    }
    return ticks;
}

float plant_score(const Reference& flat, const std::vector<std::vector<std::size_t>>& plants) {
    float good = 0.0f;
    float all = 0.0f;
    for (std::size_t foot = 0; foot < plants.size(); ++foot) {
        const std::vector<std::size_t>& strides = flat.strides[foot];
        for (std::size_t i = 1; i < strides.size(); ++i) {
            const auto inside = [&](std::size_t tick) { return tick >= strides[i - 1] && tick < strides[i]; };
            if (strides[i - 1] >= flat.first) {
                good += std::count_if(plants[foot].begin(), plants[foot].end(), inside) == 1 ? 1.0f : 0.0f;
                all += 1.0f;
            }
        }
    }
    return good / std::max(all, 1.0f);
}

/// The edges of the mesh that join two of `vertices`, as indices of that list.
std::set<std::pair<std::size_t, std::size_t>> edges_between(const common::Character& character,
                                                            const std::vector<glm::vec3>& rest,
                                                            const std::vector<std::size_t>& vertices) {
    const auto place = [&](std::size_t vertex) { return std::tuple(rest[vertex].x, rest[vertex].y, rest[vertex].z); };
    std::map<std::tuple<float, float, float>, std::size_t> index;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        index[place(vertices[i])] = i;
    }
    std::set<std::pair<std::size_t, std::size_t>> edges;
    for (const common::Triangle& triangle : character.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto from = index.find(place(triangle[corner]));
            const auto to = index.find(place(triangle[(corner + 1) % 3]));
            if (from != index.end() && to != index.end()) {
                edges.insert(std::minmax(from->second, to->second));
            }
        }
    }
    return edges;
}

} // namespace parts

Eye::Eye(const stroll::Gait& gait) : gait_(&gait), feet_(gait.rig.legs.size()) {
    const common::Character& character = *gait.character;
    const std::vector<glm::vec3> rest = skin(character, character.rest).positions;
    std::set<std::tuple<float, float, float>> taken;
    std::map<int, std::vector<std::size_t>> by_joint;
    for (const common::Part& part : character.parts) {
        for (std::size_t i = part.first_vertex; !part.prop && i < part.first_vertex + part.vertex_count; ++i) {
            if (taken.emplace(rest[i].x, rest[i].y, rest[i].z).second) {
                by_joint[static_cast<int>(character.joint_of(character.vertices[i]))].push_back(i);
            }
        }
    }
    const float floor = rest[parts::lowest_of(rest)].y;
    const std::size_t stride = 1 + taken.size() / parts::body_sample;
    for (const auto& [joint, vertices] : by_joint) {
        const bool tail = !gait.rig.tail.empty() && parts::hangs_from(character, joint, gait.rig.tail[0]);
        bool in_leg = false;
        for (std::size_t n = 0; n < vertices.size() && !tail; ++n) {
            // Some feet, such as a spider's, are only the end of the last bone.
            const bool low = rest[vertices[n]].y < floor + 0.05f * gait.leg;
            bool in_foot = false;
            for (std::size_t foot = 0; foot < feet_.size(); ++foot) {
                const whipcord::LegJoints& leg = gait.rig.legs[foot];
                const bool in_this = parts::hangs_from(character, joint, leg.hock >= 0 ? leg.hock : leg.knee);
                in_leg = in_leg || parts::hangs_from(character, joint, leg.hip);
                if (parts::hangs_from(character, joint, leg.ankle) || (low && in_this)) {
                    feet_[foot].push_back(vertices[n]);
                    in_foot = true;
                }
            }
            if (!in_foot && n % (in_leg ? 1 + stride / 3 : stride) == 0) {
                body_.push_back(vertices[n]);
            }
        }
    }
    for (const std::vector<std::size_t>& foot : feet_) {
        edges_.push_back(parts::edges_between(character, rest, foot));
    }
}

bool Eye::sees_each_foot() const {
    return std::none_of(feet_.begin(), feet_.end(), [](const std::vector<std::size_t>& foot) { return foot.empty(); });
}

std::vector<glm::vec3> Eye::along_edges(std::size_t foot, const std::vector<glm::vec3>& vertices) const {
    constexpr int pieces = 8;
    std::vector<glm::vec3> points = vertices;
    for (const auto& [from, to] : edges_[foot]) {
        for (int i = 1; i < pieces; ++i) {
            points.push_back(glm::mix(vertices[from], vertices[to], static_cast<float>(i) / pieces));
        }
    }
    return points;
}

Seen Eye::look(const std::vector<common::JointTransform>& pose, const whipcord::Pose& where) const {
    const common::Character& character = *gait_->character;
    glm::mat4 world = glm::mat4_cast(where.rotation);
    world[3] = glm::vec4(where.position, 1.0f);
    const std::vector<glm::mat4> joints = model_matrices(character, pose);
    std::vector<glm::mat4> bones;
    for (const common::Bone& bone : character.bones) {
        bones.push_back(world * joints[bone.joint] * bone.inverse_bind);
    }
    const auto skinned = [&](const std::vector<std::size_t>& indices) {
        std::vector<glm::vec3> points;
        points.reserve(indices.size());
        for (const std::size_t index : indices) {
            const common::Vertex& vertex = character.vertices[index];
            glm::vec4 sum(0.0f);
            for (std::size_t i = 0; i < vertex.bones.size() && vertex.weights[i] > 0.0f; ++i) {
                sum += bones[vertex.bones[i]] * glm::vec4(vertex.position, 1.0f) * vertex.weights[i];
            }
            points.emplace_back(sum);
        }
        return points;
    };
    const auto at = [&](int joint) { return glm::vec3(world * joints[static_cast<std::size_t>(joint)][3]); };
    Seen seen;
    seen.body = skinned(body_);
    for (std::size_t foot = 0; foot < feet_.size(); ++foot) {
        const whipcord::LegJoints& leg = gait_->rig.legs[foot];
        const glm::vec3 thigh = at(leg.knee) - at(leg.hip);
        const glm::vec3 shin = at(leg.hock >= 0 ? leg.hock : leg.ankle) - at(leg.knee);
        seen.feet.push_back(skinned(feet_[foot]));
        seen.knees.push_back(std::atan2(glm::length(glm::cross(thigh, shin)), glm::dot(thigh, shin)));
        seen.joints.insert(seen.joints.end(), {thigh, at(leg.ankle) - at(leg.hip)});
        seen.hips += at(leg.hip) / static_cast<float>(feet_.size());
    }
    return seen;
}

float run_length(const stroll::Gait& gait) {
    return glm::length(gait.velocity) * gait.clip->duration * (parts::settling_loops + parts::judged_loops + 1.0f);
}

Reference reference_of(const stroll::Gait& gait, const Eye& eye, common::FrameTimes times) {
    Reference flat;
    for (const float loops : {parts::settling_loops, parts::judged_loops}) {
        flat.first = flat.steps.size();
        double left =
            1.000001 * static_cast<double>(loops * gait.clip->duration); // Rounding must not lose the last tick.
        for (float dt = times.next(); static_cast<double>(dt) <= left; dt = times.next()) {
            flat.steps.push_back(dt);
            left -= static_cast<double>(dt);
        }
    }
    const std::size_t ticks = flat.steps.size();
    constexpr float instant = 1.0f / 120.0f; // Over which speeds are read, whatever the rate.
    std::vector<common::JointTransform> pose = gait.character->rest;
    std::vector<Seen> soon;
    float time = 0.0f;
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        time += flat.steps[tick];
        stroll::animate(gait, time, pose);
        flat.frames.push_back(eye.look(pose, {}));
        flat.leg_move =
            std::max(flat.leg_move, parts::largest_move(flat.frames[tick > 0 ? tick - 1 : 0], flat.frames[tick]));
        stroll::animate(gait, time + instant, pose);
        soon.push_back(eye.look(pose, {gait.velocity * instant}));
    }
    for (std::size_t foot = 0; foot < gait.rig.legs.size(); ++foot) {
        std::vector<float> heights;
        std::vector<float> speeds;
        std::vector<float> ahead;
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            const std::vector<glm::vec3>& points = flat.frames[tick].feet[foot];
            const std::size_t low = parts::lowest_of(points);
            const glm::vec3 move = soon[tick].feet[foot][low] - points[low];
            heights.push_back(points[low].y);
            speeds.push_back(std::hypot(move.x, move.z) / instant);
            ahead.push_back(glm::dot(points[0], gait.direction));
            const float turn = flat.frames[tick].knees[foot] - flat.frames[tick > 0 ? tick - 1 : 0].knees[foot];
            flat.knee_speed = std::max(flat.knee_speed, std::fabs(turn) / flat.steps[tick]);
        }
        const float floor = std::max(*std::min_element(heights.begin(), heights.end()), 0.0f);
        flat.stance.emplace_back();
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            flat.stance.back().push_back(heights[tick] < floor + parts::stance_height * gait.leg &&
                                         speeds[tick] < 0.5f * glm::length(gait.velocity));
        }
        flat.strides.push_back(parts::strides_of(ahead));
    }
    return flat;
}

Verdict judge(const stroll::Gait& gait, const Eye& eye, const Reference& flat, const courses::Terrain& terrain,
              const stroll::Route& route) {
    const courses::Mesh mesh = courses::mesh_of(terrain.blocks);
    whipcord::World world;
    static_cast<void>(world.add(whipcord::TriangleMesh{mesh.vertices, mesh.indices}));
    stroll::Walker walker(gait, route);
    const std::size_t feet = gait.rig.legs.size();
    std::vector<float> soles;
    std::vector<float> bodies;
    std::vector<float> crouches;
    std::vector<float> hovers;
    std::vector<float> slides;
    std::vector<glm::vec3> drift(feet);
    std::vector<float> furthest(feet);
    std::vector<std::vector<std::size_t>> plants(feet);
    Verdict verdict;
    Seen before;
    for (std::size_t tick = 0; tick < flat.frames.size(); ++tick) {
        walker.move(world, flat.steps[tick]);
        const whipcord::FeetOutput output = walker.place_feet(world, flat.steps[tick]);
        verdict.casts += static_cast<float>(output.casts) / static_cast<float>(feet * flat.frames.size());
        for (const whipcord::FeetEvent& event : output.events) {
            plants[event.foot].insert(plants[event.foot].end(), event.kind == whipcord::FeetEventKind::planted, tick);
        }
        const Seen seen = eye.look(walker.pose, walker.where());
        const Seen& clip = flat.frames[tick];
        if (tick > flat.first) {
            const parts::Solid solid(terrain.blocks, seen.hips, 2.5f * gait.leg);
            soles.push_back(output.error ? parts::infinity : 0.0f);
            bodies.push_back(-solid.clearance(seen.body, clip.body) / gait.leg);
            const float height = seen.hips.y - glm::dot(terrain.gradient, seen.hips);
            verdict.leg_jump =
                std::max(verdict.leg_jump, (parts::largest_move(before, seen) - flat.leg_move) / gait.leg);
            crouches.push_back((clip.hips.y - height) / gait.leg);
            for (std::size_t foot = 0; foot < feet; ++foot) {
                const float clear = solid.clearance(seen.feet[foot], clip.feet[foot]) / gait.leg;
                const float turn = std::fabs(seen.knees[foot] - before.knees[foot]);
                soles.back() = std::max(soles.back(), -clear);
                verdict.knee_speed = std::max(verdict.knee_speed, turn / flat.steps[tick] / flat.knee_speed);
                const bool down = flat.stance[foot][tick];
                // A clip that never quite brings a foot to its own floor is not the ground's doing.
                const float floats = clip.feet[foot][parts::lowest_of(clip.feet[foot])].y / gait.leg;
                const float limit = parts::hover_height + std::max(floats - parts::stance_height, 0.0f);
                hovers.insert(hovers.end(), down, clear + std::min(floats, 0.0f) > limit ? 1.0f : 0.0f);
                if (down && hovers.back() > 0.0f) {
                    const float nearest = solid.clearance(eye.along_edges(foot, seen.feet[foot]), clip.feet[foot]);
                    verdict.hover_of_edges += nearest / gait.leg + std::min(floats, 0.0f) > limit ? 1.0f : 0.0f;
                }
                if (down && flat.stance[foot][tick - 1]) {
                    drift[foot] += parts::least_move(before.feet[foot], seen.feet[foot], clip.feet[foot], gait.leg);
                    furthest[foot] = std::max(furthest[foot], glm::length(drift[foot]) / gait.leg);
                } else if (flat.stance[foot][tick - 1]) {
                    slides.push_back(furthest[foot]);
                    drift[foot] = glm::vec3(0.0f);
                    furthest[foot] = 0.0f;
                }
            }
        }
        before = seen;
    }
    verdict.sole_depth = parts::percentile(soles, 0.99f);
    verdict.body_depth = std::max(parts::percentile(bodies, 0.99f), 0.0f);
    verdict.crouch = std::max(parts::percentile(crouches, 1.0f), 0.0f);
    verdict.jolt = parts::largest_kink(crouches);
    verdict.hover =
        std::accumulate(hovers.begin(), hovers.end(), 0.0f) / std::max(static_cast<float>(hovers.size()), 1.0f);
    verdict.hover_of_edges /= std::max(static_cast<float>(hovers.size()), 1.0f);
    verdict.slide = parts::percentile(slides, 0.95f);
    verdict.plants = parts::plant_score(flat, plants);
    return verdict;
}

} // namespace referee
