// The modes of a deck whose loads swing with it.
//
// A load of mass m adds m shape_i shape_j to entry (i, j) of the mass matrix M, which couples the modes. With K for
// their stiffnesses, the eigenvectors of K^-1/2 M K^-1/2 are the loaded deck's own modes, and each eigenvalue is 1 /
// omega^2. Those are independent again, so each is stepped in closed form.
#pragma once

#include "../../../core/span.hpp"
#include "forces.hpp"
#include "oscillator.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace whipcord::detail {

template <class T> using BridgeMatrix = std::array<std::array<T, max_vertical_modes>, max_vertical_modes>;

/// The loads' part of a mass matrix. Only entries (i, j) with j <= i are kept.
struct BridgeAddedMass {
    BridgeMatrix<BridgeTally> entries{};

    void add(const BridgeStation& station, std::size_t modes, float mass) {
        for_each_bridge_shape(station, modes, [&](std::size_t i, float row) {
            for_each_bridge_shape(station, i + 1,
                                  [&](std::size_t j, float column) { entries[i][j].add(1e6f * mass * row * column); });
        });
    }
};

/// The vertical modes, the lateral modes or the roll mode, under loads. Its calls take one number for each mode.
class LoadedBridgeModes {
public:
    /// `brake` is as for `BridgeStop`.
    LoadedBridgeModes(Span<const BridgeMode> modes, const BridgeAddedMass& added, float brake)
        : modes_(modes), brake_(brake) {
        for (std::size_t i = 0; i < modes.size(); ++i) {
            roots_[i] = std::sqrt(static_cast<double>(bridge_stiffness(modes[i])));
            for (std::size_t j = 0; j <= i; ++j) {
                const double own = i == j ? static_cast<double>(modes[i].mass) : 0.0;
                const double mass = own + 1e-6 * static_cast<double>(added.entries[i][j].millionths());
                matrix_[i][j] = matrix_[j][i] = mass / (roots_[i] * roots_[j]);
            }
            vectors_[i][i] = 1.0;
        }
        diagonalise();
    }

    void kick(const float* impulses, float* velocities, float fastest) const {
        Vector change{};
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            change[i] = static_cast<double>(impulses[i]);
        }
        change = response(change);
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            velocities[i] = limited(static_cast<double>(velocities[i]) + change[i], fastest);
        }
    }

    void advance(const float* forces, float dt, float* displacements, float* velocities, float fastest) const {
        Vector target{};
        Vector at{};
        Vector speed{};
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            target[i] = static_cast<double>(forces[i]) / square_of(roots_[i]);
            at[i] = roots_[i] * (static_cast<double>(displacements[i]) - target[i]);
            speed[i] = roots_[i] * static_cast<double>(velocities[i]);
        }
        at = to_loaded(at);
        speed = to_loaded(speed);
        for (std::size_t n = 0; n < modes_.size(); ++n) {
            const SpringState<float> from{static_cast<float>(at[n]), static_cast<float>(speed[n])};
            const SpringState<float> next = SpringStep(spring(n), dt).advance(from, 0.0f);
            at[n] = static_cast<double>(next.value);
            speed[n] = static_cast<double>(next.velocity);
        }
        at = from_loaded(at);
        speed = from_loaded(speed);
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            at[i] += target[i];
            displacements[i] = limited(at[i], modes_[i].travel);
        }
        stop(at, target, speed);
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            velocities[i] = limited(speed[i], fastest);
        }
    }

private:
    using Vector = std::array<double, max_vertical_modes>;

    static double square_of(double value) { return value * value; }

    /// A value that has decayed to nothing becomes zero, before it reaches denormal numbers, which are slow.
    static float limited(double value, float most) {
        const auto limit = static_cast<double>(most);
        return std::fabs(value) < 1e-18 ? 0.0f : static_cast<float>(clamped(value, -limit, limit));
    }

    /// Jacobi's method: each rotation zeroes one entry off the diagonal.
    void diagonalise() {
        constexpr int most_sweeps = 8;      // It converges quadratically, and eight modes need about five.
        constexpr double negligible = 1e-8; // Beside the diagonal. It is below the precision of the state.
        bool turned = true;
        for (int sweep = 0; sweep < most_sweeps && turned; ++sweep) {
            turned = false;
            for (std::size_t q = 1; q < modes_.size(); ++q) {
                for (std::size_t p = 0; p < q; ++p) {
                    if (square_of(matrix_[p][q]) > square_of(negligible) * std::fabs(matrix_[p][p] * matrix_[q][q])) {
                        turn(p, q);
                        turned = true;
                    }
                }
            }
        }
    }

    void turn(std::size_t p, std::size_t q) {
        const double half_gap = 0.5 * (matrix_[q][q] - matrix_[p][p]);
        const double radius = std::sqrt(square_of(half_gap) + square_of(matrix_[p][q]));
        const double tangent = matrix_[p][q] / (half_gap + (half_gap < 0.0 ? -radius : radius));
        const double cosine = 1.0 / std::sqrt(1.0 + square_of(tangent));
        const auto mix_pair = [&](double& a, double& b) {
            const double first = cosine * (a - tangent * b);
            b = cosine * (b + tangent * a);
            a = first;
        };
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            mix_pair(matrix_[i][p], matrix_[i][q]);
            mix_pair(vectors_[i][p], vectors_[i][q]);
        }
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            mix_pair(matrix_[p][i], matrix_[q][i]);
        }
    }

    /// Rounding could leave one at zero beside an enormous load. The floor is that of the stiffest mode, 11 kHz.
    [[nodiscard]] double eigenvalue(std::size_t n) const { return maximum(matrix_[n][n], 2e-10); }

    /// A loaded mode takes its damping ratio from the modes that it is made of.
    [[nodiscard]] Spring spring(std::size_t n) const {
        double ratio = 0.0;
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            ratio += square_of(vectors_[i][n]) * static_cast<double>(modes_[i].damping_ratio);
        }
        return {static_cast<float>(1.0 / (4.0 * half_pi * std::sqrt(eigenvalue(n)))), static_cast<float>(ratio)};
    }

    [[nodiscard]] Vector to_loaded(const Vector& scaled) const {
        Vector loaded{};
        for (std::size_t n = 0; n < modes_.size(); ++n) {
            for (std::size_t i = 0; i < modes_.size(); ++i) {
                loaded[n] += vectors_[i][n] * scaled[i];
            }
        }
        return loaded;
    }

    [[nodiscard]] Vector from_loaded(const Vector& loaded) const {
        Vector plain{};
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            for (std::size_t n = 0; n < modes_.size(); ++n) {
                plain[i] += vectors_[i][n] * loaded[n];
            }
            plain[i] /= roots_[i];
        }
        return plain;
    }

    /// The velocities that these impulses give: the inverse of M times them.
    [[nodiscard]] Vector response(Vector impulses) const {
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            impulses[i] /= roots_[i];
        }
        Vector loaded = to_loaded(impulses);
        for (std::size_t n = 0; n < modes_.size(); ++n) {
            loaded[n] /= eigenvalue(n);
        }
        return from_loaded(loaded);
    }

    /// A mode that has met its stop gets the impulse that slows it enough. Setting its velocity alone could add energy.
    void stop(const Vector& at, const Vector& target, Vector& speed) const {
        for (std::size_t i = 0; i < modes_.size(); ++i) {
            const SpringState<float> state{limited(at[i], modes_[i].travel), limited(speed[i], max_magnitude)};
            const BridgeStop end(modes_[i], brake_, state, limited(target[i], modes_[i].travel));
            if (state.velocity != 0.0f && end.holds(state)) {
                Vector unit{};
                unit[i] = 1.0;
                const Vector change = response(unit);
                const double impulse =
                    (static_cast<double>(end.heading * end.safe_speed(state.value)) - speed[i]) / change[i];
                for (std::size_t j = 0; j < modes_.size(); ++j) {
                    speed[j] += impulse * change[j];
                }
            }
        }
    }

    Span<const BridgeMode> modes_;
    float brake_;
    Vector roots_{}; ///< The square root of each stiffness.
    BridgeMatrix<double> matrix_{};
    BridgeMatrix<double> vectors_{}; ///< Column n is loaded mode n.
};

} // namespace whipcord::detail
