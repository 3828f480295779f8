// Judges a skinned character's walk. It skins the mesh and measures the ground itself, with glm alone.
#pragma once

#include "common/frame_times.hpp"
#include "feet/stroll.hpp"
#include "feet/terrain.hpp"

#include <cstddef>
#include <set>
#include <utility>
#include <vector>

namespace referee {

/// A pose as the referee sees it, in the world.
struct Seen {
    std::vector<std::vector<glm::vec3>> feet; ///< The vertices of each foot.
    std::vector<glm::vec3> body;              ///< A sample of the others, without tails and props.
    std::vector<float> knees;                 ///< Each knee's bend in radians.
    std::vector<glm::vec3> joints;            ///< Each knee and ankle, from its hip.
    glm::vec3 hips{0.0f};                     ///< The middle of the hips.
};

/// Sorts a character's vertices once, and then skins them.
class Eye {
public:
    explicit Eye(const stroll::Gait& gait);

    /// Nothing else may be called unless it does.
    [[nodiscard]] bool sees_each_foot() const;

    [[nodiscard]] Seen look(const std::vector<common::JointTransform>& pose, const whipcord::Pose& where) const;

    /// Points along the edges of a foot's triangles, given its vertices.
    [[nodiscard]] std::vector<glm::vec3> along_edges(std::size_t foot, const std::vector<glm::vec3>& vertices) const;

private:
    const stroll::Gait* gait_;
    std::vector<std::vector<std::size_t>> feet_;
    std::vector<std::size_t> body_;
    std::vector<std::set<std::pair<std::size_t, std::size_t>>> edges_; ///< Of each foot, as indices of its vertices.
};

/// The clip alone on a flat floor, tick by tick.
struct Reference {
    std::vector<float> steps; ///< The seconds of each tick.
    std::size_t first = 0;    ///< The first tick that is judged: the feet get two loops of the clip to settle.
    std::vector<Seen> frames;
    std::vector<std::vector<bool>> stance;         ///< For each foot and tick.
    std::vector<std::vector<std::size_t>> strides; ///< For each foot, the ticks at which it swings past its middle.
    float knee_speed = 0.0f;                       ///< The fastest, in radians a second.
    float leg_move = 0.0f; ///< The furthest that a knee or an ankle moves about its hip in a tick.
};

/// A foot is in stance while its lowest vertex is within 0.025 of a leg of the floor, or of the lowest that it comes,
/// and that vertex moves at under half of the body's speed.
Reference reference_of(const stroll::Gait& gait, const Eye& eye, common::FrameTimes times);

/// Lengths are in legs.
struct Verdict {
    float sole_depth = 0.0f;
    float body_depth = 0.0f;
    float hover = 0.0f;
    float slide = 0.0f;
    float crouch = 0.0f;
    float jolt = 0.0f;     ///< How far the crouch gets, in one tick, from where its speed would have taken it.
    float leg_jump = 0.0f; ///< The furthest that a knee or an ankle moves about its hip in a tick, less the clip's own.
    float knee_speed = 0.0f;
    float plants = 1.0f;
    float casts = 0.0f; ///< The mean for a foot in a tick.
    /// `hover` counts a sole that rests on an edge of the ground between its vertices. This does not.
    float hover_of_edges = 0.0f;
};

Verdict judge(const stroll::Gait& gait, const Eye& eye, const Reference& flat, const courses::Terrain& terrain,
              const stroll::Route& route);

/// Metres that a character travels in a judged run at the clip's own speed.
float run_length(const stroll::Gait& gait);

} // namespace referee
