// Defines the functions of ik/aim.hpp.
#pragma once

#include "../../aim.hpp"

#include <array>
#include <cmath>

namespace whipcord {
namespace detail {

struct AimAngles {
    float yaw = 0.0f;
    float pitch = 0.0f;
};

/// The same angle, from -pi to pi.
inline float wrapped_aim_angle(float angle) { return angle - 2.0f * pi * std::floor((angle + pi) / (2.0f * pi)); }

/// Whether the yaw goes all the way round.
inline bool spins_freely(const AimSettings& settings) { return settings.rear_angle <= 0.0f && settings.max_yaw >= pi; }

inline AimAngles limited_aim(const AimAngles& angles, const AimSettings& settings) {
    const float max_yaw = minimum(settings.max_yaw, pi - settings.rear_angle);
    return {spins_freely(settings) ? wrapped_aim_angle(angles.yaw) : clamped(angles.yaw, -max_yaw, max_yaw),
            clamped(angles.pitch, -settings.max_down, settings.max_up)};
}

inline Error validate_aim_input(const AimInput& input) {
    constexpr float least_sine = 0.01f; // Nearer to up than this, forward has no reliable horizontal part.
    if (const Error error = validate_fields(Space{}, input)) {
        return error;
    }
    float total = 0.0f;
    for (const AimJoint& joint : input.joints) {
        total += joint.weight;
    }
    if (total < 1e-6f) {
        return {ErrorCode::degenerate, "joints", "must hold a joint with a weight above 0"};
    }
    return length(cross(input.forward, input.up)) < least_sine
               ? Error(ErrorCode::degenerate, "forward", "must not be along up")
               : Error();
}

/// A valid input, with positions taken from its first joint so that they keep their digits far from the origin.
class AimChain {
public:
    explicit AimChain(const AimInput& input)
        : input_(input), up_(normalise(input.up)), forward_(normalise(project_on_plane(input.forward, up_))),
          side_(cross(up_, forward_)), animated_(angles_of(input.direction)) {
        float total = 0.0f;
        for (const AimJoint& joint : input.joints) {
            total += joint.weight;
        }
        float sum = 0.0f;
        for (std::size_t i = 0; i < input.joints.size(); ++i) {
            const AimJoint& joint = input.joints[i];
            sum += joint.weight;
            turned_[i] = sum / total;
            pivot_ += (joint.position - base()) * (joint.weight / total);
            // A ray that starts behind a joint needs no more room than one that starts beside it.
            const glm::vec3 arm = input.origin - joint.position;
            lever_ += length(arm - input.direction * minimum(dot(arm, input.direction), 0.0f)) * (joint.weight / total);
        }
    }

    /// The ray's angles that put it on the target, within the limits.
    ///
    /// If the whole chain turned about one pivot, the ray would pass it at fixed offsets (a, b) to the side and above:
    ///
    ///     yaw = bearing - asin(a / horizontal distance)     pitch = elevation - asin(b / distance in the ray's plane)
    ///
    /// With several joints the offsets change a little with the angles, so they are measured again until they settle.
    [[nodiscard]] AimAngles solve(const AimSettings& settings) const {
        constexpr int max_rounds = 32;
        constexpr float settled = 2e-6f;  // Radians: a few roundings of an angle.
        constexpr float clearance = 1.2f; // No ray meets a target inside the sphere that its origin sweeps.
        glm::vec3 target = input_.target - base() - pivot_;
        // A nearer target is pushed out, and the aim eases to forward, so that it can pass right through the body.
        const float radius = clearance * lever_;
        const float outside = length(target) < radius ? smooth_step(0.0f, radius, length(target)) : 1.0f;
        target = length(target) < radius ? normalise_or(target, forward_) * radius : target;
        const AimAngles bearing = angles_of(target);
        const float height = dot(target, up_);
        const float horizontal = length(project_on_plane(target, up_));
        const float kept = yaw_kept(settings, bearing);
        AimAngles angles = limited_aim(bearing, settings);
        for (int round = 0; round < max_rounds; ++round) {
            const glm::vec3 offset = origin_at(angles, nullptr) - pivot_;
            const float a = dot(offset, side_at(angles.yaw)) * kept;
            const float b = dot(offset, direction_at({angles.yaw, angles.pitch + 0.5f * pi}));
            const float ahead = safe_sqrt(square(horizontal) - square(a));
            const AimAngles wanted{bearing.yaw - arctangent(a, ahead),
                                   arctangent(height, ahead) -
                                       arctangent(b, safe_sqrt(square(ahead) + square(height) - square(b)))};
            AimAngles next = limited_aim(wanted, settings);
            next.yaw *= kept;
            const float change = std::fabs(next.yaw - angles.yaw) + std::fabs(next.pitch - angles.pitch);
            angles = next;
            if (change < settled) {
                break;
            }
        }
        return {angles.yaw * outside, angles.pitch * outside};
    }

    /// Turns the chain `weight` of the way from the animation to `angles`.
    [[nodiscard]] AimOutput turn(AimAngles angles, float weight, const AimSettings& settings) const {
        if (spins_freely(settings)) {
            angles.yaw = animated_.yaw + wrapped_aim_angle(angles.yaw - animated_.yaw);
        }
        angles = {mix(animated_.yaw, angles.yaw, weight), mix(animated_.pitch, angles.pitch, weight)};
        AimOutput output;
        const glm::vec3 origin = origin_at(angles, &output);
        output.origin = base() + origin;
        output.direction = normalise(rotate(output.corrections.back(), input_.direction));
        output.yaw = spins_freely(settings) ? wrapped_aim_angle(angles.yaw) : angles.yaw;
        output.pitch = angles.pitch;
        output.miss = angle_between(output.direction, input_.target - base() - origin);
        return output;
    }

private:
    /// The fraction of the yaw that is kept. It fades where the bearing jumps: straight behind, above and below.
    static float yaw_kept(const AimSettings& settings, const AimAngles& bearing) {
        constexpr Range steep_angles{0.05f,
                                     0.3f}; // Radians from the vertical. The fade stays beyond the limit if it can.
        if (settings.rear_angle <= 0.0f) {
            return 1.0f;
        }
        const float limit = bearing.pitch > 0.0f ? settings.max_up : settings.max_down;
        const float steep = clamped(0.5f * pi - limit, steep_angles.low, steep_angles.high);
        return smooth_step(0.0f, steep, 0.5f * pi - std::fabs(bearing.pitch)) *
               smooth_step(0.0f, maximum(settings.rear_angle, steep_angles.low), pi - std::fabs(bearing.yaw));
    }

    [[nodiscard]] const glm::vec3& base() const { return input_.joints[0].position; }

    [[nodiscard]] AimAngles angles_of(const glm::vec3& v) const {
        return {arctangent(dot(v, side_), dot(v, forward_)), arctangent(dot(v, up_), length(project_on_plane(v, up_)))};
    }

    [[nodiscard]] glm::vec3 side_at(float yaw) const {
        const SineCosine<float> turn = sine_cosine(yaw);
        return side_ * turn.cosine - forward_ * turn.sine;
    }

    [[nodiscard]] glm::vec3 direction_at(const AimAngles& angles) const {
        const SineCosine<float> pitch = sine_cosine(angles.pitch);
        return cross(side_at(angles.yaw), up_) * pitch.cosine + up_ * pitch.sine;
    }

    /// Where the ray starts once it has these angles. It also lists the corrections if there is an `output`.
    glm::vec3 origin_at(const AimAngles& angles, AimOutput* output) const {
        const glm::vec3 pitch_axis = -side_at(animated_.yaw);
        const std::size_t count = input_.joints.size();
        glm::vec3 position(0.0f);
        for (std::size_t i = 0; i < count; ++i) {
            const glm::quat turn = compose(rotation_about(up_, (angles.yaw - animated_.yaw) * turned_[i]),
                                           rotation_about(pitch_axis, (angles.pitch - animated_.pitch) * turned_[i]));
            const glm::vec3& next = i + 1 < count ? input_.joints[i + 1].position : input_.origin;
            position += rotate(turn, next - input_.joints[i].position);
            if (output != nullptr) {
                output->corrections.push_back(turn);
            }
        }
        return position;
    }

    const AimInput& input_;
    glm::vec3 up_;
    glm::vec3 forward_;
    glm::vec3 side_;
    AimAngles animated_;
    std::array<float, max_chain_joints> turned_{}; ///< The fraction of the whole turn that each bone has made.
    glm::vec3 pivot_{0.0f};                        ///< The weighted mean of the joints.
    float lever_ = 0.0f;                           ///< Their weighted mean distance from the ray's origin.
};

} // namespace detail

WHIPCORD_INLINE Error validate(const AimSettings& settings) { return detail::validate_settings(settings); }

WHIPCORD_INLINE Error validate(const AimSettings& settings, const AimState& state) {
    return detail::validate_fields(settings.space, state);
}

WHIPCORD_INLINE AimOutput solve_aim(const AimInput& input, const AimSettings& settings) {
    Error error = validate(settings);
    error = error ? error : detail::validate_aim_input(input);
    if (error) {
        return {error};
    }
    const detail::AimChain chain(input);
    return chain.turn(chain.solve(settings), input.weight, settings);
}

WHIPCORD_INLINE AimOutput Aim::step(const AimInput& input, float dt) {
    Error error = detail::validate_time_step(dt);
    error = error ? error : detail::validate_aim_input(input);
    if (error) {
        return {error};
    }
    const detail::AimChain chain(input);
    AimState& now = own_state();
    if (!is_pause(dt)) {
        const detail::AimAngles wanted = chain.solve(settings());
        if (!now.started) {
            now = {true, {wanted.yaw}, {wanted.pitch}, {}};
        }
        if (detail::spins_freely(settings())) {
            now.yaw.value = wanted.yaw + detail::wrapped_aim_angle(now.yaw.value - wanted.yaw);
        }
        const SpringStep spring(settings().smoothing, dt);
        const auto follow = [&](SpringState<float>& state, float target, float bound) {
            // A spring with no damping could be pumped up without end, so it stops at a bound far outside its range.
            constexpr float fastest = 1e4f; // Radians a second: a full turn at the highest frequency is under this.
            state = spring.advance(state, target);
            state = {clamped(state.value, -bound, bound), clamped(state.velocity, -fastest, fastest)};
        };
        follow(now.yaw, wanted.yaw, 4.0f * pi);
        follow(now.pitch, wanted.pitch, pi);
        follow(now.weight, input.weight, 2.0f);
    }
    return chain.turn(detail::limited_aim({now.yaw.value, now.pitch.value}, settings()), saturate(now.weight.value),
                      settings());
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const AimInput& input, const AimOutput& output) {
    if (output.error) {
        return;
    }
    constexpr Colour animated{150, 150, 150};
    for (std::size_t i = 0; i < input.joints.size(); ++i) {
        sink.line(input.joints[i].position, i + 1 < input.joints.size() ? input.joints[i + 1].position : input.origin,
                  animated);
    }
    const float range = distance(output.origin, input.target);
    sink.line(input.origin, input.origin + input.direction * (0.25f * range), animated);
    sink.line(output.origin, output.origin + output.direction * range, {70, 140, 240});
    draw_cross(sink, input.target, 0.03f * range, {60, 180, 90});
}

} // namespace whipcord
