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

// Left to itself, Clang takes four weights at a time and is three times slower. It warns where it cannot take more, as
// under a sanitiser, and that can be silenced here only if the loop stays in its own function.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
#define WHIPCORD_OWN_FUNCTION __attribute__((noinline))
#define WHIPCORD_16_AT_A_TIME _Pragma("clang loop vectorize_width(16) interleave_count(1)")
#else
#define WHIPCORD_OWN_FUNCTION
#define WHIPCORD_16_AT_A_TIME
#endif

/// At -O2, GCC uses SIMD only if the count of columns is a multiple of 16.
template <std::size_t Rows, std::size_t Columns>
WHIPCORD_OWN_FUNCTION std::array<std::int32_t, Rows> matrix_times(const char* characters,
                                                                  const std::array<std::int16_t, Columns>& values) {
    std::array<std::int32_t, Rows> sums{};
    for (std::int32_t& result : sums) {
        std::int32_t sum = 0;
        WHIPCORD_16_AT_A_TIME
        for (std::size_t i = 0; i != Columns; ++i) {
            sum += static_cast<std::int16_t>(static_cast<unsigned char>(characters[i])) * values[i];
        }
        result = sum;
        characters += Columns;
    }
    return sums;
}

#undef WHIPCORD_OWN_FUNCTION
#undef WHIPCORD_16_AT_A_TIME
#ifdef __clang__
#pragma clang diagnostic pop
#endif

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
        const std::array<std::int32_t, Outputs> sums = matrix_times<Outputs>(weights, whole);
        for (std::size_t i = 0; i < Outputs; ++i) {
            outputs[i] = static_cast<float>(sums[i] - 'P' * total) / steps_in_one * scales[i] + biases[i];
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
