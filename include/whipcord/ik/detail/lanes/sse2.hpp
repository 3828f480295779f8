// Four floats in SSE2. Each operation gives the bits that its namesake in maths.hpp gives for one float.
#pragma once

#include "maths.hpp"
#include "target.hpp"

#ifdef WHIPCORD_LANE_SSE2

#include <emmintrin.h>

#include <cstddef>
#include <cstdint>

namespace whipcord::detail {
inline namespace WHIPCORD_LANE_NAMESPACE {

struct SimdMask {
    __m128 bits;

    friend WHIPCORD_LANE_INLINE SimdMask operator&&(SimdMask a, SimdMask b) { return {_mm_and_ps(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator||(SimdMask a, SimdMask b) { return {_mm_or_ps(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator!(SimdMask a) {
        return {_mm_xor_ps(a.bits, _mm_castsi128_ps(_mm_set1_epi32(-1)))};
    }
    friend WHIPCORD_LANE_INLINE bool lane_any(SimdMask a) { return _mm_movemask_ps(a.bits) != 0; }
};

struct SimdLane {
    static constexpr std::size_t width = 4;
    static constexpr const char* name = "sse2";

    __m128 all;

    SimdLane() = default;
    WHIPCORD_LANE_INLINE SimdLane(float each) : all(_mm_set1_ps(each)) {}
    WHIPCORD_LANE_INLINE explicit SimdLane(__m128 floats) : all(floats) {}

    /// From an integer, because -ffast-math may drop the sign of -0.0f.
    static WHIPCORD_LANE_INLINE __m128 sign_bit() { return _mm_castsi128_ps(_mm_set1_epi32(INT32_MIN)); }

    friend WHIPCORD_LANE_INLINE void lane_load(const float* from, SimdLane& to) { to.all = _mm_loadu_ps(from); }
    friend WHIPCORD_LANE_INLINE void lane_store(SimdLane from, float* to) { _mm_storeu_ps(to, from.all); }

    friend WHIPCORD_LANE_INLINE SimdLane operator+(SimdLane a, SimdLane b) {
        return SimdLane(_mm_add_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a, SimdLane b) {
        return SimdLane(_mm_sub_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator*(SimdLane a, SimdLane b) {
        return SimdLane(_mm_mul_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator/(SimdLane a, SimdLane b) {
        return SimdLane(_mm_div_ps(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a) { return SimdLane(_mm_xor_ps(a.all, sign_bit())); }
    friend WHIPCORD_LANE_INLINE SimdMask operator<(SimdLane a, SimdLane b) { return {_mm_cmplt_ps(a.all, b.all)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator>(SimdLane a, SimdLane b) { return b < a; }

    friend WHIPCORD_LANE_INLINE SimdLane lane_sqrt(SimdLane a) { return SimdLane(_mm_sqrt_ps(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_abs(SimdLane a) { return SimdLane(_mm_andnot_ps(sign_bit(), a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_sign(SimdLane a) {
        return SimdLane(_mm_or_ps(_mm_and_ps(a.all, sign_bit()), _mm_set1_ps(1.0f)));
    }
    friend WHIPCORD_LANE_INLINE SimdLane lane_min(SimdLane a, SimdLane b) { return SimdLane(_mm_min_ps(a.all, b.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_max(SimdLane a, SimdLane b) { return SimdLane(_mm_max_ps(a.all, b.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_select(SimdMask mask, SimdLane yes, SimdLane no) {
        return SimdLane(_mm_or_ps(_mm_and_ps(mask.bits, yes.all), _mm_andnot_ps(mask.bits, no.all)));
    }
    friend WHIPCORD_LANE_INLINE SimdMask lane_exceeds(SimdLane a, SimdLane limit) {
        const __m128i magnitude = _mm_castps_si128(lane_abs(a).all);
        return {_mm_castsi128_ps(_mm_cmpgt_epi32(magnitude, _mm_castps_si128(limit.all)))};
    }
};

WHIPCORD_LANE_INLINE LaneQuad<SimdLane> lane_transposed(const LaneQuad<SimdLane>& q) {
    const __m128 ac_low = _mm_unpacklo_ps(q.a.all, q.c.all);
    const __m128 ac_high = _mm_unpackhi_ps(q.a.all, q.c.all);
    const __m128 bd_low = _mm_unpacklo_ps(q.b.all, q.d.all);
    const __m128 bd_high = _mm_unpackhi_ps(q.b.all, q.d.all);
    return {SimdLane(_mm_unpacklo_ps(ac_low, bd_low)), SimdLane(_mm_unpackhi_ps(ac_low, bd_low)),
            SimdLane(_mm_unpacklo_ps(ac_high, bd_high)), SimdLane(_mm_unpackhi_ps(ac_high, bd_high))};
}

WHIPCORD_LANE_INLINE void lane_gather(const char* from, std::size_t stride, LaneQuad<SimdLane>& to) {
    const auto row = [&](std::size_t i) {
        return SimdLane(_mm_loadu_ps(reinterpret_cast<const float*>(from + i * stride)));
    };
    to = lane_transposed({row(0), row(1), row(2), row(3)});
}

WHIPCORD_LANE_INLINE void lane_scatter(const LaneQuad<SimdLane>& from, char* to, std::size_t stride) {
    const auto row = [&](std::size_t i, SimdLane floats) {
        _mm_storeu_ps(reinterpret_cast<float*>(to + i * stride), floats.all);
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
