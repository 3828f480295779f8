// The damped spring, stepped in closed form: exact for any time step, so smoothing is the same at any frame rate.
#pragma once

#include "scalar.hpp"
#include "transcendental.hpp"
#include "unit.hpp"

#include <cmath>

namespace whipcord {

/// The tuning of a damped spring.
struct Spring {
    float frequency = 2.0f;     ///< The undamped frequency in Hz, from 0.01 to 100. Higher is quicker.
    float damping_ratio = 1.0f; ///< From 0 to 10. Below 1 it rings, and 1 settles soonest without overshoot.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"frequency", units::hertz, {0.01f, 100.0f}}, self.frequency);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
    }
};

/// A float or a glm::vec3 that a spring moves.
template <class T> struct SpringState {
    T value = T(0.0f);    ///< Where it is.
    T velocity = T(0.0f); ///< How fast it moves, in its own unit a second.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"value"}, self.value);
        visit({"velocity"}, self.velocity);
    }
};

/// One time step of one spring. Build it once to move any number of values.
///
/// For x'' + 2 z w x' + w^2 x = 0, with d = w sqrt(1 - z^2), C = exp(-z w t) cos(d t), S = exp(-z w t) sin(d t) / d:
///
///     x(t) = (C + z w S) x + S v        v(t) = -w^2 S x + (C - z w S) v
///
/// Past z = 1 the sine and cosine become hyperbolic.
class SpringStep {
public:
    /// Makes a step of no time.
    SpringStep() = default;

    /// Makes a step of `dt` seconds.
    SpringStep(const Spring& spring, float dt) {
        const auto t = static_cast<double>(dt);
        const double w = 4.0 * detail::half_pi * static_cast<double>(spring.frequency);
        const double decay = static_cast<double>(spring.damping_ratio) * w;
        const SineCosine<double> wave = decaying_wave(w, decay, t);
        value_from_value_ = static_cast<float>(wave.cosine + decay * wave.sine);
        value_from_velocity_ = static_cast<float>(wave.sine);
        velocity_from_value_ = static_cast<float>(-w * w * wave.sine);
        velocity_from_velocity_ = static_cast<float>(wave.cosine - decay * wave.sine);
    }

    /// Returns `state` after the step, pulled towards a `target` that holds still during it.
    template <class T> [[nodiscard]] SpringState<T> advance(const SpringState<T>& state, const T& target) const {
        const T offset = state.value - target;
        return {target + (offset * value_from_value_ + state.velocity * value_from_velocity_),
                offset * velocity_from_value_ + state.velocity * velocity_from_velocity_};
    }

private:
    /// S and C.
    static SineCosine<double> decaying_wave(double w, double decay, double t) {
        const double d_squared = (w - decay) * (w + decay);
        const double phase_squared = d_squared * t * t;
        if (std::fabs(phase_squared) < 1e-6) { // Near critical damping both forms divide 0 by 0; their series agree.
            const double envelope = exponential(-decay * t);
            return {envelope * t * (1.0 - phase_squared / 6.0), envelope * (1.0 - phase_squared / 2.0)};
        }
        const double d = std::sqrt(std::fabs(d_squared));
        if (d_squared > 0.0) {
            const double envelope = exponential(-decay * t);
            const SineCosine<double> wave = sine_cosine(d * t);
            return {envelope * wave.sine / d, envelope * wave.cosine};
        }
        const double slow = exponential((d - decay) * t);
        const double fast = exponential(-(d + decay) * t);
        return {(slow - fast) / (2.0 * d), (slow + fast) / 2.0};
    }

    float value_from_value_ = 1.0f;
    float value_from_velocity_ = 0.0f;
    float velocity_from_value_ = 0.0f;
    float velocity_from_velocity_ = 1.0f;
};

} // namespace whipcord
