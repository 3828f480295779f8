// Four floats in WebAssembly SIMD. Each operation gives the bits that its namesake in maths.hpp gives for one float.
#pragma once

#include "maths.hpp"
#include "target.hpp"

#ifdef WHIPCORD_LANE_WASM

#include <wasm_simd128.h>

#include <cstddef>
#include <cstdint>

namespace whipcord::detail {
inline namespace WHIPCORD_LANE_NAMESPACE {

struct SimdMask {
    v128_t bits;

    friend WHIPCORD_LANE_INLINE SimdMask operator&&(SimdMask a, SimdMask b) { return {wasm_v128_and(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator||(SimdMask a, SimdMask b) { return {wasm_v128_or(a.bits, b.bits)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator!(SimdMask a) { return {wasm_v128_not(a.bits)}; }
    friend WHIPCORD_LANE_INLINE bool lane_any(SimdMask a) { return wasm_v128_any_true(a.bits); }
};

struct SimdLane {
    static constexpr std::size_t width = 4;
    static constexpr const char* name = "wasm";

    v128_t all;

    SimdLane() = default;
    WHIPCORD_LANE_INLINE SimdLane(float each) : all(wasm_f32x4_splat(each)) {}
    WHIPCORD_LANE_INLINE explicit SimdLane(v128_t floats) : all(floats) {}

    friend WHIPCORD_LANE_INLINE void lane_load(const float* from, SimdLane& to) { to.all = wasm_v128_load(from); }
    friend WHIPCORD_LANE_INLINE void lane_store(SimdLane from, float* to) { wasm_v128_store(to, from.all); }

    friend WHIPCORD_LANE_INLINE SimdLane operator+(SimdLane a, SimdLane b) {
        return SimdLane(wasm_f32x4_add(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a, SimdLane b) {
        return SimdLane(wasm_f32x4_sub(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator*(SimdLane a, SimdLane b) {
        return SimdLane(wasm_f32x4_mul(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator/(SimdLane a, SimdLane b) {
        return SimdLane(wasm_f32x4_div(a.all, b.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane operator-(SimdLane a) { return SimdLane(wasm_f32x4_neg(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdMask operator<(SimdLane a, SimdLane b) { return {wasm_f32x4_lt(a.all, b.all)}; }
    friend WHIPCORD_LANE_INLINE SimdMask operator>(SimdLane a, SimdLane b) { return b < a; }

    friend WHIPCORD_LANE_INLINE SimdLane lane_sqrt(SimdLane a) { return SimdLane(wasm_f32x4_sqrt(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_abs(SimdLane a) { return SimdLane(wasm_f32x4_abs(a.all)); }
    friend WHIPCORD_LANE_INLINE SimdLane lane_sign(SimdLane a) {
        return SimdLane(wasm_v128_bitselect(a.all, wasm_f32x4_splat(1.0f), wasm_i32x4_splat(INT32_MIN)));
    }
    // pmin(x, y) is y < x ? y : x, so the arguments are swapped. Plain min and max choose between 0 and -0 differently.
    friend WHIPCORD_LANE_INLINE SimdLane lane_min(SimdLane a, SimdLane b) {
        return SimdLane(wasm_f32x4_pmin(b.all, a.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane lane_max(SimdLane a, SimdLane b) {
        return SimdLane(wasm_f32x4_pmax(b.all, a.all));
    }
    friend WHIPCORD_LANE_INLINE SimdLane lane_select(SimdMask mask, SimdLane yes, SimdLane no) {
        return SimdLane(wasm_v128_bitselect(yes.all, no.all, mask.bits));
    }
    friend WHIPCORD_LANE_INLINE SimdMask lane_exceeds(SimdLane a, SimdLane limit) {
        return {wasm_i32x4_gt(lane_abs(a).all, limit.all)};
    }
};

WHIPCORD_LANE_INLINE LaneQuad<SimdLane> lane_transposed(const LaneQuad<SimdLane>& q) {
    const auto low = [](v128_t x, v128_t y) { return wasm_i32x4_shuffle(x, y, 0, 4, 1, 5); };
    const auto high = [](v128_t x, v128_t y) { return wasm_i32x4_shuffle(x, y, 2, 6, 3, 7); };
    const v128_t ac_low = low(q.a.all, q.c.all);
    const v128_t ac_high = high(q.a.all, q.c.all);
    const v128_t bd_low = low(q.b.all, q.d.all);
    const v128_t bd_high = high(q.b.all, q.d.all);
    return {SimdLane(low(ac_low, bd_low)), SimdLane(high(ac_low, bd_low)), SimdLane(low(ac_high, bd_high)),
            SimdLane(high(ac_high, bd_high))};
}

WHIPCORD_LANE_INLINE void lane_gather(const char* from, std::size_t stride, LaneQuad<SimdLane>& to) {
    const auto row = [&](std::size_t i) { return SimdLane(wasm_v128_load(from + i * stride)); };
    to = lane_transposed({row(0), row(1), row(2), row(3)});
}

WHIPCORD_LANE_INLINE void lane_scatter(const LaneQuad<SimdLane>& from, char* to, std::size_t stride) {
    const auto row = [&](std::size_t i, SimdLane floats) { wasm_v128_store(to + i * stride, floats.all); };
    const LaneQuad<SimdLane> rows = lane_transposed(from);
    row(0, rows.a);
    row(1, rows.b);
    row(2, rows.c);
    row(3, rows.d);
}

} // namespace WHIPCORD_LANE_NAMESPACE
} // namespace whipcord::detail

#endif
