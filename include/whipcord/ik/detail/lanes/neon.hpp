// Four floats in NEON. Each operation gives the bits that its namesake in maths.hpp gives for one float.
#pragma once

#include "maths.hpp"
#include "target.hpp"

#ifdef WHIPCORD_LANE_NEON

#include <arm_neon.h>

#include <cstddef>

namespace whipcord::detail {
inline namespace WHIPCORD_LANE_NAMESPACE {

struct SimdMask {
    uint32x4_t bits;

    friend WHIPCORD_LANE_INLINE SimdMask operator&&(SimdMask a, SimdMask b) { return {vandq_u32(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator||(SimdMask a, SimdMask b) { return {vorrq_u32(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator!(SimdMask a) { return {vmvnq_u32(a.bits)}; }
    friend WHIPCORD_LANE_INLINE bool lane_any(SimdMask a) { return vmaxvq_u32(a.bits) != 0; }
};

struct SimdLane {
    static constexpr std::size_t width = 4;
    static constexpr const char* name = "neon";

    float32x4_t all;

    SimdLane() = default;
    WHIPCORD_LANE_INLINE SimdLane(float each) : all(vdupq_n_f32(each)) {}
    WHIPCORD_LANE_INLINE explicit SimdLane(float32x4_t floats) : all(floats) {}

    friend WHIPCORD_LANE_INLINE void lane_load(const float* from, SimdLane& to) { to.all = vld1q_f32(from); }
    friend WHIPCORD_LANE_INLINE void lane_store(SimdLane from, float* to) { vst1q_f32(to, from.all); }

    friend WHIPCORD_LANE_INLINE SimdLane operator+(SimdLane a, SimdLane b) { return SimdLane(vaddq_f32(a.all, b.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a, SimdLane b) { return SimdLane(vsubq_f32(a.all, b.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane operator*(SimdLane a, SimdLane b) { return SimdLane(vmulq_f32(a.all, b.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane operator/(SimdLane a, SimdLane b) { return SimdLane(vdivq_f32(a.all, b.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a) { return SimdLane(vnegq_f32(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdMask operator<(SimdLane a, SimdLane b) { return {vcltq_f32(a.all, b.all)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator>(SimdLane a, SimdLane b) { return b < a; }

    friend WHIPCORD_LANE_INLINE SimdLane lane_sqrt(SimdLane a) { return SimdLane(vsqrtq_f32(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_abs(SimdLane a) { return SimdLane(vabsq_f32(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_sign(SimdLane a) {
        return SimdLane(vbslq_f32(vdupq_n_u32(0x80000000U), a.all, vdupq_n_f32(1.0f)));
    }
    // Not vminq and vmaxq, which choose between 0 and -0 differently.
    friend WHIPCORD_LANE_INLINE SimdLane lane_min(SimdLane a, SimdLane b) { return lane_select(a < b, a, b); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_max(SimdLane a, SimdLane b) { return lane_select(a > b, a, b); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_select(SimdMask mask, SimdLane yes, SimdLane no) {
        return SimdLane(vbslq_f32(mask.bits, yes.all, no.all));
    }
    friend WHIPCORD_LANE_INLINE SimdMask lane_exceeds(SimdLane a, SimdLane limit) {
        return {vcgtq_u32(vreinterpretq_u32_f32(lane_abs(a).all), vreinterpretq_u32_f32(limit.all))};
    }
};

WHIPCORD_LANE_INLINE LaneQuad<SimdLane> lane_transposed(const LaneQuad<SimdLane>& q) {
    const float32x4_t ac_low = vzip1q_f32(q.a.all, q.c.all);
    const float32x4_t ac_high = vzip2q_f32(q.a.all, q.c.all);
    const float32x4_t bd_low = vzip1q_f32(q.b.all, q.d.all);
    const float32x4_t bd_high = vzip2q_f32(q.b.all, q.d.all);
    return {SimdLane(vzip1q_f32(ac_low, bd_low)), SimdLane(vzip2q_f32(ac_low, bd_low)),
            SimdLane(vzip1q_f32(ac_high, bd_high)), SimdLane(vzip2q_f32(ac_high, bd_high))};
}

WHIPCORD_LANE_INLINE void lane_gather(const char* from, std::size_t stride, LaneQuad<SimdLane>& to) {
    const auto row = [&](std::size_t i) {
        return SimdLane(vld1q_f32(reinterpret_cast<const float*>(from + i * stride)));
    };
    to = lane_transposed({row(0), row(1), row(2), row(3)});
}

WHIPCORD_LANE_INLINE void lane_scatter(const LaneQuad<SimdLane>& from, char* to, std::size_t stride) {
    const auto row = [&](std::size_t i, SimdLane floats) {
        vst1q_f32(reinterpret_cast<float*>(to + i * stride), floats.all);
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
