// The arithmetic of the network. Its sums are of whole numbers, so they have the same bits in any order, and a compiler
// is free to use SIMD for them.
#pragma once

#include "../../../core/scalar.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail::vr {

template <std::size_t Count> using Activations = std::array<float, Count>;

/// The mean and the standard deviation of each input in training.
template <std::size_t Count> struct InputScales {
    Activations<Count> means;
    Activations<Count> spreads;

    /// An input unlike any in training is held at the edge of what was seen.
    [[nodiscard]] Activations<Count> operator()(Activations<Count> inputs) const {
        constexpr float limit = 6.0f;
        for (std::size_t i = 0; i < Count; ++i) {
            inputs[i] = clamped((inputs[i] - means[i]) / spreads[i], -limit, limit);
        }
        return inputs;
    }
};

template <std::size_t Count> std::int32_t sum_of_products(const char* characters, const std::int16_t* values) {
    std::int32_t sum = 0;
    for (std::size_t i = 0; i != Count; ++i) {
        sum += static_cast<std::int16_t>(static_cast<unsigned char>(characters[i])) * values[i];
    }
    return sum;
}

template <std::size_t Inputs, std::size_t Outputs> struct Layer {
    const char* weights; ///< A row for each output. A weight is its character less 'P', times the row's scale.
    Activations<Outputs> scales;
    Activations<Outputs> biases;

    [[nodiscard]] Activations<Outputs> operator()(const Activations<Inputs>& inputs) const {
        constexpr float steps_in_one = 1024.0f;
        constexpr float largest = 32767.0f;
        static_assert(Inputs <= 512, "a row's sum must fit in 32 bits");
        std::array<std::int16_t, Inputs> whole{};
        std::int32_t total = 0;
        for (std::size_t i = 0; i < Inputs; ++i) {
            whole[i] = static_cast<std::int16_t>(clamped(inputs[i] * steps_in_one, -largest, largest));
            total += whole[i];
        }
        Activations<Outputs> outputs{};
        constexpr std::size_t blocks = Inputs / 16 * 16; // At -O2, GCC uses SIMD only for a loop with no remainder.
        for (std::size_t output = 0; output < Outputs; ++output) {
            const char* row = weights + output * Inputs;
            const std::int32_t sum = sum_of_products<blocks>(row, whole.data()) +
                                     sum_of_products<Inputs - blocks>(row + blocks, whole.data() + blocks);
            outputs[output] = static_cast<float>(sum - 'P' * total) / steps_in_one * scales[output] + biases[output];
        }
        return outputs;
    }
};

/// The "hard swish" of Howard and others: x clamp(x + 3, 0, 6) / 6.
template <std::size_t Count> Activations<Count> activated(Activations<Count> values) {
    for (float& value : values) {
        value *= saturate(value * (1.0f / 6.0f) + 0.5f);
    }
    return values;
}

} // namespace whipcord::detail::vr
