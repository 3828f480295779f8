// Eight floats in AVX2. Each operation gives the bits that its namesake in maths.hpp gives for one float.
#pragma once

#include "maths.hpp"
#include "target.hpp"

#ifdef WHIPCORD_LANE_AVX2

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

namespace whipcord::detail {
inline namespace WHIPCORD_LANE_NAMESPACE {

struct SimdMask {
    __m256 bits;

    friend WHIPCORD_LANE_INLINE SimdMask operator&&(SimdMask a, SimdMask b) { return {_mm256_and_ps(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator||(SimdMask a, SimdMask b) { return {_mm256_or_ps(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator!(SimdMask a) {
        return {_mm256_xor_ps(a.bits, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))};
    }
    friend WHIPCORD_LANE_INLINE bool lane_any(SimdMask a) { return _mm256_movemask_ps(a.bits) != 0; }
};

struct SimdLane {
    static constexpr std::size_t width = 8;
    static constexpr const char* name = "avx2";

    __m256 all;

    SimdLane() = default;
    WHIPCORD_LANE_INLINE SimdLane(float each) : all(_mm256_set1_ps(each)) {}
    WHIPCORD_LANE_INLINE explicit SimdLane(__m256 floats) : all(floats) {}

    /// From an integer, because -ffast-math may drop the sign of -0.0f.
    static WHIPCORD_LANE_INLINE __m256 sign_bit() { return _mm256_castsi256_ps(_mm256_set1_epi32(INT32_MIN)); }

    friend WHIPCORD_LANE_INLINE void lane_load(const float* from, SimdLane& to) { to.all = _mm256_loadu_ps(from); }
    friend WHIPCORD_LANE_INLINE void lane_store(SimdLane from, float* to) { _mm256_storeu_ps(to, from.all); }

    friend WHIPCORD_LANE_INLINE SimdLane operator+(SimdLane a, SimdLane b) {
        return SimdLane(_mm256_add_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a, SimdLane b) {
        return SimdLane(_mm256_sub_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator*(SimdLane a, SimdLane b) {
        return SimdLane(_mm256_mul_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator/(SimdLane a, SimdLane b) {
        return SimdLane(_mm256_div_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a) { return SimdLane(_mm256_xor_ps(a.all, sign_bit())); }
    friend WHIPCORD_LANE_INLINE SimdMask operator<(SimdLane a, SimdLane b) {
        return {_mm256_cmp_ps(a.all, b.all, _CMP_LT_OQ)};
    }
    friend WHIPCORD_LANE_INLINE SimdMask operator>(SimdLane a, SimdLane b) { return b < a; }

    friend WHIPCORD_LANE_INLINE SimdLane lane_sqrt(SimdLane a) { return SimdLane(_mm256_sqrt_ps(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_abs(SimdLane a) { return SimdLane(_mm256_andnot_ps(sign_bit(), a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_sign(SimdLane a) {
        return SimdLane(_mm256_or_ps(_mm256_and_ps(a.all, sign_bit()), _mm256_set1_ps(1.0f)));
    }
    friend WHIPCORD_LANE_INLINE SimdLane lane_min(SimdLane a, SimdLane b) {
        return SimdLane(_mm256_min_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane lane_max(SimdLane a, SimdLane b) {
        return SimdLane(_mm256_max_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane lane_select(SimdMask mask, SimdLane yes, SimdLane no) {
        return SimdLane(_mm256_blendv_ps(no.all, yes.all, mask.bits));
    }
    friend WHIPCORD_LANE_INLINE SimdMask lane_exceeds(SimdLane a, SimdLane limit) {
        const __m256i magnitude = _mm256_castps_si256(lane_abs(a).all);
        return {_mm256_castsi256_ps(_mm256_cmpgt_epi32(magnitude, _mm256_castps_si256(limit.all)))};
    }
};

WHIPCORD_LANE_INLINE LaneQuad<SimdLane> lane_transposed(const LaneQuad<SimdLane>& q) {
    // Each half is transposed alone. The low halves hold limbs 0 to 3, and the high ones 4 to 7.
    const __m256 ac_low = _mm256_unpacklo_ps(q.a.all, q.c.all);
    const __m256 ac_high = _mm256_unpackhi_ps(q.a.all, q.c.all);
    const __m256 bd_low = _mm256_unpacklo_ps(q.b.all, q.d.all);
    const __m256 bd_high = _mm256_unpackhi_ps(q.b.all, q.d.all);
    return {SimdLane(_mm256_unpacklo_ps(ac_low, bd_low)), SimdLane(_mm256_unpackhi_ps(ac_low, bd_low)),
            SimdLane(_mm256_unpacklo_ps(ac_high, bd_high)), SimdLane(_mm256_unpackhi_ps(ac_high, bd_high))};
}

WHIPCORD_LANE_INLINE void lane_gather(const char* from, std::size_t stride, LaneQuad<SimdLane>& to) {
    const auto row = [&](std::size_t i) {
        const __m256 low = _mm256_castps128_ps256(_mm_loadu_ps(reinterpret_cast<const float*>(from + i * stride)));
        return SimdLane(
            _mm256_insertf128_ps(low, _mm_loadu_ps(reinterpret_cast<const float*>(from + (i + 4) * stride)), 1));
    };
    to = lane_transposed({row(0), row(1), row(2), row(3)});
}

WHIPCORD_LANE_INLINE void lane_scatter(const LaneQuad<SimdLane>& from, char* to, std::size_t stride) {
    const auto row = [&](std::size_t i, SimdLane floats) {
        _mm_storeu_ps(reinterpret_cast<float*>(to + i * stride), _mm256_castps256_ps128(floats.all));
        _mm_storeu_ps(reinterpret_cast<float*>(to + (i + 4) * stride), _mm256_extractf128_ps(floats.all, 1));
    };
    const LaneQuad<SimdLane> rows = lane_transposed(from);
    row(0, rows.a);
    row(1, rows.b);
    row(2, rows.c);
    row(3, rows.d);
}

} // namespace WHIPCORD_LANE_NAMESPACE
} // namespace whipcord::detail

#endif
