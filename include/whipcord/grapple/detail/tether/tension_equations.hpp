// Finds the tensions of a few ropes that share bodies: A t = b, with each t held between 0 and its limit.
#pragma once

#include "../../../core/scalar.hpp"

#include <array>
#include <cstddef>

namespace whipcord::detail {

inline constexpr std::size_t max_tied_ropes = 8;

/// The matrix is symmetric and positive definite. It is in doubles, since masses may differ by many orders.
struct TensionEquations {
    using Row = std::array<double, max_tied_ropes>;

    std::size_t size = 0;
    std::array<Row, max_tied_ropes> matrix{};
    Row wanted{};
    Row limit{};
    Row tension{}; ///< The first guess, and then the answer.

    /// A sweep of Gauss-Seidel finds which ropes are at a bound, and elimination then solves the others exactly.
    void solve() {
        sweep();
        for (std::size_t round = 1; round < size; ++round) {
            eliminate();
            sweep();
        }
    }

private:
    [[nodiscard]] double residual(std::size_t i) const {
        double sum = wanted[i];
        for (std::size_t j = 0; j < size; ++j) {
            sum -= matrix[i][j] * tension[j];
        }
        return sum;
    }

    void sweep() {
        for (std::size_t i = 0; i < size; ++i) {
            tension[i] = clamped(tension[i] + residual(i) / matrix[i][i], 0.0, limit[i]);
        }
    }

    void eliminate() {
        std::array<Row, max_tied_ropes> rows = matrix;
        Row change{};
        std::array<bool, max_tied_ropes> is_free{};
        for (std::size_t i = 0; i < size; ++i) {
            change[i] = residual(i);
            is_free[i] = (tension[i] > 0.0 || change[i] > 0.0) && (tension[i] < limit[i] || change[i] < 0.0);
        }
        for (std::size_t i = 0; i < size; ++i) {
            is_free[i] = is_free[i] && rows[i][i] > 1e-9 * matrix[i][i]; // Or it only repeats other ropes.
            for (std::size_t below = i + 1; is_free[i] && below < size; ++below) {
                const double factor = rows[below][i] / rows[i][i];
                for (std::size_t j = i; j < size; ++j) {
                    rows[below][j] -= factor * rows[i][j];
                }
                change[below] -= factor * change[i];
            }
        }
        for (std::size_t i = size; i-- > 0;) {
            for (std::size_t j = i + 1; j < size; ++j) {
                change[i] -= rows[i][j] * change[j];
            }
            change[i] = is_free[i] ? change[i] / rows[i][i] : 0.0;
            tension[i] = clamped(tension[i] + change[i], 0.0, limit[i]);
        }
    }
};

} // namespace whipcord::detail
