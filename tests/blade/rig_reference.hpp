// The judge of hits on animated skeletons: matrices in double precision, sampled densely. It shares no code with the
// bindings or the sweep.
#pragma once

#include "reference.hpp"

#include <whipcord/blade/hurtbox_binding.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <vector>

namespace blade_reference {

struct Rod {
    glm::dvec3 start{0.0};
    glm::dvec3 end{0.0};
    double radius = 0.0;
};

using Rods = std::vector<Rod>;
using Joints = std::vector<whipcord::JointTransform>;

inline Joints blended(Joints from, const Joints& to, float fraction) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        from[i] = {glm::mix(from[i].position, to[i].position, fraction),
                   glm::normalize(glm::slerp(from[i].rotation, to[i].rotation, fraction)),
                   glm::mix(from[i].scale, to[i].scale, fraction)};
    }
    return from;
}

inline glm::dmat4 matrix_of(const whipcord::JointTransform& local) {
    const glm::dmat4 turned =
        glm::translate(glm::dmat4(1.0), glm::dvec3(local.position)) * glm::mat4_cast(glm::dquat(local.rotation));
    return glm::scale(turned, glm::dvec3(local.scale));
}

/// A joint's matrix in model space.
inline glm::dmat4 matrix_of(whipcord::Span<const int> parents, const Joints& pose, int joint) {
    const auto index = static_cast<std::size_t>(joint);
    return joint < 0 ? glm::dmat4(1.0) : matrix_of(parents, pose, parents[index]) * matrix_of(pose[index]);
}

inline glm::dvec3 moved(const glm::dmat4& matrix, const glm::dvec3& point) { return {matrix * glm::dvec4(point, 1.0)}; }

/// A character's hurtboxes in model space.
inline Rods rods_of(whipcord::Span<const int> parents, const Joints& pose, const whipcord::BoneHurtboxes& hurtboxes) {
    Rods rods;
    for (const whipcord::BoneHurtbox& box : hurtboxes) {
        rods.push_back({moved(matrix_of(parents, pose, box.start_joint), box.start_offset),
                        moved(matrix_of(parents, pose, box.end_joint), box.end_offset),
                        static_cast<double>(box.radius)});
    }
    return rods;
}

/// The least distance is at an end of one of the two segments, or else between their insides.
inline double gap_between(const Rod& a, const Rod& b) {
    const auto to_rod = [](const glm::dvec3& point, const Rod& rod) {
        const glm::dvec3 axis = rod.end - rod.start;
        const double along = std::clamp(glm::dot(point - rod.start, axis) / (glm::dot(axis, axis) + 1e-30), 0.0, 1.0);
        const glm::dvec3 away = point - rod.start - axis * along;
        return glm::dot(away, away);
    };
    const glm::dvec3 normal = glm::cross(a.end - a.start, b.end - b.start);
    const double inside =
        glm::dot(glm::cross(b.start - a.start, b.end - b.start), normal) / (glm::dot(normal, normal) + 1e-30);
    const double least = std::min({to_rod(a.start, b), to_rod(a.end, b), to_rod(b.start, a), to_rod(b.end, a),
                                   to_rod(glm::mix(a.start, a.end, std::clamp(inside, 0.0, 1.0)), b)});
    return std::sqrt(least) - a.radius - b.radius;
}

/// Rods in motion, sampled so often that straight lines between the samples will do.
class Film {
public:
    Film(double duration, double rate, const std::function<Rods(double)>& rods_at) : rate_(rate) {
        for (int frame = 0; frame < duration * rate + 2.0; ++frame) {
            frames_.push_back(rods_at(frame / rate));
            for (std::size_t i = 0; frame > 0 && i < size(); ++i) {
                const Rod& last = frames_[frames_.size() - 2][i];
                top_speed_ = std::max({top_speed_, rate * glm::distance(last.start, frames_.back()[i].start),
                                       rate * glm::distance(last.end, frames_.back()[i].end)});
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return frames_[0].size(); }
    [[nodiscard]] double top_speed() const { return top_speed_; }

    [[nodiscard]] Rod at(double time, std::size_t index = 0) const {
        const std::size_t frame = std::min(static_cast<std::size_t>(time * rate_), frames_.size() - 2);
        const double fraction = std::min(time * rate_ - static_cast<double>(frame), 1.0);
        const Rod& from = frames_[frame][index];
        const Rod& to = frames_[frame + 1][index];
        return {glm::mix(from.start, to.start, fraction), glm::mix(from.end, to.end, fraction), from.radius};
    }

    /// The gap from a blade in the film's own space to the nearest rod.
    [[nodiscard]] double gap_to(const Rod& blade, double time) const {
        double least = 1e9;
        for (std::size_t i = 0; i < size(); ++i) {
            least = std::min(least, gap_between(blade, at(time, i)));
        }
        return least;
    }

private:
    std::vector<Rods> frames_;
    double rate_;
    double top_speed_ = 0.0;
};

/// A rod in the space of a body that is placed in the world.
inline Rod seen_from(const Placement& body, const Rod& rod) {
    const glm::dquat back = glm::conjugate(body.rotation);
    return {back * (rod.start - body.position), back * (rod.end - body.position), rod.radius};
}

} // namespace blade_reference
