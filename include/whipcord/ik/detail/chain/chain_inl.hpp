// Defines the functions of ik/chain.hpp, by damped least squares with the joints at their limits held.
//
// With J the tip's velocity for each freedom and e the miss, one iteration turns the joints by J^T (J J^T + k I)^-1 e.
// The damping k grows with the miss. That keeps a chain still when its target is out of reach, and because no step is
// ever accepted or rejected, the result moves smoothly with the target.
#pragma once

#include "../../../core/detail/random.hpp"
#include "../../../core/validate.hpp"
#include "../../chain.hpp"
#include "joint.hpp"

#include <array>
#include <cstdint>

namespace whipcord {
namespace detail {

/// A chain in its base's frame, scaled to a length of 1.
class IkChainSolver {
public:
    IkChainSolver(const IkChainInput& input, float chain_length) : count_(input.bones.size()) {
        constexpr float furthest = 1000.0f; // Chain lengths. Beyond this only the target's direction matters.
        const glm::vec3 target = unrotate(normalise(input.base.rotation), input.target - input.base.position);
        target_ = limit_length(target, furthest * chain_length) / chain_length;
        for (std::size_t i = 0; i < count_; ++i) {
            joints_[i] = LimitedJoint(input.bones[i]);
            offsets_[i] = input.bones[i].offset / chain_length;
        }
        place_bones();
    }

    [[nodiscard]] float miss() const { return distance(points_[count_], target_); }
    [[nodiscard]] glm::quat rotation(std::size_t bone) const { return normalise(joints_[bone].rotation()); }

    /// Whether the target is within the chain's length, so that another attempt could reach it.
    [[nodiscard]] bool may_reach() const { return length(target_) < 1.0f; }

    /// Iterates until the tip is within `tolerance`, or until an iteration gains less than `least_gain` of the miss.
    void descend(int iterations, float tolerance, float least_gain) {
        for (int iteration = 0; iteration < iterations && miss() > tolerance; ++iteration) {
            const float before = miss();
            iterate();
            if (std::fabs(before - miss()) < least_gain * before) {
                return;
            }
        }
    }

    /// Moves the joints towards a pose that depends only on the attempt's number. Early attempts stay near the input.
    void scatter(int attempt) {
        const float fraction = minimum(square(0.25f * static_cast<float>(attempt + 1)), 1.0f);
        const std::uint64_t seed = random_bits(static_cast<std::uint64_t>(attempt), 0);
        for (std::size_t i = 0; i < count_; ++i) {
            const auto number = [&](std::uint64_t k) {
                return random_signed(seed, 3 * static_cast<std::uint64_t>(i) + k);
            };
            joints_[i].scatter({number(0), number(1), number(2)}, fraction);
        }
        place_bones();
    }

private:
    using Jacobian = std::array<JointFreedoms, max_chain_joints>;

    void place_bones() {
        for (std::size_t i = 0; i < count_; ++i) {
            frames_[i + 1] = compose(i == 0 ? identity_rotation() : frames_[i], joints_[i].rotation());
            points_[i + 1] = points_[i] + rotate(frames_[i + 1], offsets_[i]);
        }
    }

    /// Solves (J J^T + damping I) x = error. It uses doubles, because a straight chain makes J J^T singular.
    [[nodiscard]] glm::vec3 pull(const Jacobian& jacobian, const glm::vec3& error, float damping) const {
        using Wide = glm::vec<3, double>;
        const auto wide_dot = [](const Wide& a, const Wide& b) { return a.x * b.x + a.y * b.y + a.z * b.z; };
        const auto wide_cross = [](const Wide& a, const Wide& b) {
            return Wide(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        };
        const auto k = static_cast<double>(damping);
        Wide x(k, 0.0, 0.0);
        Wide y(0.0, k, 0.0);
        Wide z(0.0, 0.0, k);
        for (std::size_t i = 0; i < count_; ++i) {
            for (const glm::vec3& column : jacobian[i]) {
                const Wide c(column);
                x += c * c.x;
                y += c * c.y;
                z += c * c.z;
            }
        }
        const Wide e(error);
        const Wide volumes(wide_dot(e, wide_cross(y, z)), wide_dot(e, wide_cross(z, x)), wide_dot(e, wide_cross(x, y)));
        return glm::vec3(volumes / wide_dot(x, wide_cross(y, z)));
    }

    void iterate() {
        constexpr int max_passes = 4;
        constexpr float least_damping = 1e-7f;
        // Bending n joints alike curves the tip's path by about 0.4 n. Half of that times the miss stops overshoot.
        const float damping = (0.3f + 0.22f * static_cast<float>(count_)) * miss() + least_damping;
        const glm::vec3 error = target_ - points_[count_];
        Jacobian jacobian;
        for (std::size_t i = 0; i < count_; ++i) {
            jacobian[i] = joints_[i].turning_axes();
            for (glm::vec3& column : jacobian[i]) {
                column = cross(i == 0 ? column : rotate(frames_[i], column), points_[count_] - points_[i]);
            }
        }
        glm::vec3 force(0.0f);
        bool held_more = true;
        for (int pass = 0; pass < max_passes && held_more; ++pass) {
            force = pull(jacobian, error, damping);
            held_more = false;
            for (std::size_t i = 0; i < count_; ++i) {
                for (std::size_t freedom = 0; freedom < 3; ++freedom) {
                    glm::vec3& column = jacobian[i][freedom];
                    if (length_squared(column) > 0.0f && joints_[i].is_blocked(freedom, dot(column, force))) {
                        column = glm::vec3(0.0f);
                        held_more = true;
                    }
                }
            }
        }
        for (std::size_t i = 0; i < count_; ++i) {
            joints_[i].turn({dot(jacobian[i][0], force), dot(jacobian[i][1], force), dot(jacobian[i][2], force)});
        }
        place_bones();
    }

    std::size_t count_;
    glm::vec3 target_{0.0f};
    std::array<LimitedJoint, max_chain_joints> joints_{};
    std::array<glm::vec3, max_chain_joints> offsets_{};
    std::array<glm::quat, max_chain_joints + 1> frames_{}; ///< Entry i + 1 is the rotation of bone i.
    std::array<glm::vec3, max_chain_joints + 1> points_{}; ///< Entry i + 1 is the end of bone i.
};

inline Error validate_chain_input(const IkChainInput& input) {
    if (const Error error = validate_fields(Space{}, input)) {
        return error;
    }
    for (std::size_t i = 0; i < input.bones.size(); ++i) {
        const JointLimit& limit = input.bones[i].limit;
        const auto path = [&](const char* member) {
            return FieldPath("bones[").append_number(static_cast<double>(i)).append("].limit.").append(member);
        };
        if (length_squared(limit.axis) > 0.0f && !is_unit(limit.axis)) {
            return {ErrorCode::not_unit, path("axis").c_str(), "must be zero or have length 1"};
        }
        if (limit.min_twist > limit.max_twist) {
            return {ErrorCode::contradiction, path("min_twist").c_str(), "must not be more than max_twist"};
        }
    }
    return input.bones.empty() ? Error(ErrorCode::wrong_size, "bones", "must not be empty") : Error();
}

/// The first attempt starts from the input. A later one is taken only if it reaches the target.
inline IkChainSolver best_attempt(const IkChainSolver& start, const IkChainSettings& settings) {
    constexpr float margin = 0.5f;     // Of the tolerance, left for the rounding of the output.
    constexpr float trapped = 2e-3f;   // A restart whose iterations gain less than this fraction is given up.
    constexpr float near_miss = 2e-4f; // Of the chain's length. Nobody sees such a miss, and they would see a jump.
    IkChainSolver first = start;
    first.descend(settings.max_iterations, margin * settings.tolerance, 0.0f);
    const float enough = maximum(settings.tolerance, near_miss);
    for (int attempt = 0; attempt < settings.max_restarts && first.miss() > enough && first.may_reach(); ++attempt) {
        IkChainSolver other = attempt == 0 ? first : start;
        other.scatter(attempt);
        other.descend(settings.max_iterations, margin * settings.tolerance, trapped);
        if (other.miss() <= enough) {
            return other;
        }
    }
    return first;
}

} // namespace detail

WHIPCORD_INLINE Error validate(const IkChainSettings& settings) { return detail::validate_fields(Space{}, settings); }

WHIPCORD_INLINE IkChainOutput solve_chain(const IkChainInput& input, const IkChainSettings& settings) {
    constexpr float shortest = 1e-9f; // A shorter chain has no direction, in any unit.
    IkChainOutput output;
    output.error = validate(settings);
    output.error = output.error ? output.error : detail::validate_chain_input(input);
    if (output.error) {
        return output;
    }
    float chain_length = 0.0f;
    for (const IkChainBone& bone : input.bones) {
        chain_length += length(bone.offset);
        output.rotations.push_back(bone.rotation);
    }
    if (settings.weight > 0.0f && chain_length > shortest) {
        const detail::IkChainSolver solved = detail::best_attempt({input, chain_length}, settings);
        for (std::size_t i = 0; i < input.bones.size(); ++i) {
            glm::quat& rotation = output.rotations[i];
            rotation = settings.weight < 1.0f ? mix(rotation, solved.rotation(i), settings.weight) : solved.rotation(i);
        }
    }
    Pose bone{glm::vec3(0.0f), input.base.rotation};
    for (std::size_t i = 0; i < input.bones.size(); ++i) {
        bone.rotation = normalise(compose(bone.rotation, output.rotations[i]));
        bone.position = to_world(bone, input.bones[i].offset);
        output.ends.push_back(input.base.position + bone.position);
    }
    output.miss = distance(bone.position, input.target - input.base.position);
    output.reached = output.miss <= settings.tolerance * chain_length;
    return output;
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const IkChainInput& input, const IkChainOutput& output) {
    glm::vec3 from = input.base.position;
    float chain_length = 0.0f;
    for (const glm::vec3& end : output.ends) {
        sink.line(from, end, {70, 140, 240});
        chain_length += distance(from, end);
        from = end;
    }
    if (!output.error) {
        draw_cross(sink, input.target, 0.04f * chain_length,
                   output.reached ? Colour{60, 180, 90} : Colour{230, 70, 60});
    }
}

} // namespace whipcord
