// The maths of the two-bone kernel, over a Lane that is a float or a SIMD register of them. All of it is templates on
// the lane and calls nothing else, so code built for one instruction set is never shared with another.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"

#include <cmath>
#include <cstddef>
#include <cstring>

// Left to themselves, compilers keep parts of the kernel out of line and pass its lanes through memory.
#if defined(_MSC_VER) && !defined(__clang__)
#define WHIPCORD_LANE_INLINE __forceinline
#elif defined(__OPTIMIZE__)
#define WHIPCORD_LANE_INLINE inline __attribute__((always_inline))
#else
#define WHIPCORD_LANE_INLINE inline
#endif

namespace whipcord::detail {

// What a lane offers besides arithmetic and comparisons. These are for one float; see sse2.hpp for four.
inline void lane_load(const float* from, float& to) { to = *from; }
inline void lane_store(float from, float* to) { *to = from; }
inline float lane_sqrt(float value) { return std::sqrt(value); }
inline float lane_abs(float value) { return std::fabs(value); }
inline float lane_min(float a, float b) { return a < b ? a : b; }
inline float lane_max(float a, float b) { return a > b ? a : b; }
inline float lane_sign(float value) { return std::copysign(1.0f, value); }
inline float lane_select(bool mask, float yes, float no) { return mask ? yes : no; }
inline bool lane_any(bool mask) { return mask; }
/// |value| > limit, or value is NaN. It compares bits, so it survives -ffast-math.
inline bool lane_exceeds(const float& value, float limit) { return magnitude_bits(value) > magnitude_bits(limit); }

/// Four floats that lie side by side in each limb's struct, such as a quaternion, with one lane for each of the four.
template <class Lane> struct LaneQuad { Lane a, b, c, d; };

/// Reads or writes such floats in structs that are `stride` bytes apart.
inline void lane_gather(const char* from, std::size_t /*stride*/, LaneQuad<float>& to) {
    std::memcpy(&to, from, sizeof to);
}
inline void lane_scatter(const LaneQuad<float>& from, char* to, std::size_t /*stride*/) {
    std::memcpy(to, &from, sizeof from);
}

template <class Lane> using LaneMask = decltype(Lane() < Lane());

template <class Lane> WHIPCORD_LANE_INLINE Lane lane_clamp(Lane value, Lane low, Lane high) {
    return lane_min(lane_max(value, low), high);
}

template <class Lane> struct LaneVector {
    Lane x, y, z;

    friend WHIPCORD_LANE_INLINE LaneVector operator+(const LaneVector& a, const LaneVector& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend WHIPCORD_LANE_INLINE LaneVector operator-(const LaneVector& a, const LaneVector& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend WHIPCORD_LANE_INLINE LaneVector operator*(const LaneVector& v, Lane scale) {
        return {v.x * scale, v.y * scale, v.z * scale};
    }
    friend WHIPCORD_LANE_INLINE Lane dot(const LaneVector& a, const LaneVector& b) {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
    friend WHIPCORD_LANE_INLINE LaneVector cross(const LaneVector& a, const LaneVector& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    friend WHIPCORD_LANE_INLINE LaneVector lane_select(LaneMask<Lane> mask, const LaneVector& yes,
                                                       const LaneVector& no) {
        return {lane_select(mask, yes.x, no.x), lane_select(mask, yes.y, no.y), lane_select(mask, yes.z, no.z)};
    }
};

/// The direction of `v`, or `fallback` where its squared length is no more than `floor`.
template <class Lane>
WHIPCORD_LANE_INLINE LaneVector<Lane> lane_direction(const LaneVector<Lane>& v, const LaneVector<Lane>& fallback,
                                                     float floor = min_length_squared) {
    const Lane squared = dot(v, v);
    return lane_select(squared > floor, v * (1.0f / lane_sqrt(lane_max(squared, floor))), fallback);
}

/// The direction of the part of `v` at right angles to the unit `axis`. `v` is no longer than about 1.
template <class Lane>
WHIPCORD_LANE_INLINE LaneVector<Lane> lane_across(const LaneVector<Lane>& v, const LaneVector<Lane>& axis,
                                                  const LaneVector<Lane>& fallback) {
    // Two cross products stay perpendicular to the axis however little is left, where a subtraction would not.
    return lane_direction(cross(cross(axis, v), axis), fallback, 1e-12f);
}

/// Some unit vector at right angles to the unit `v`.
template <class Lane> WHIPCORD_LANE_INLINE LaneVector<Lane> lane_perpendicular(const LaneVector<Lane>& v) {
    using Vector = LaneVector<Lane>;
    const Vector across = lane_select(lane_abs(v.x) > lane_abs(v.z), Vector{-v.y, v.x, 0.0f}, Vector{0.0f, -v.z, v.y});
    return lane_direction(across, across);
}

/// An angle as its cosine and sine.
template <class Lane> struct LaneAngle {
    Lane cosine, sine;

    friend WHIPCORD_LANE_INLINE LaneAngle operator-(const LaneAngle& a, const LaneAngle& b) {
        return {a.cosine * b.cosine + a.sine * b.sine, a.sine * b.cosine - a.cosine * b.sine};
    }
    friend WHIPCORD_LANE_INLINE LaneAngle lane_select(LaneMask<Lane> mask, const LaneAngle& yes, const LaneAngle& no) {
        return {lane_select(mask, yes.cosine, no.cosine), lane_select(mask, yes.sine, no.sine)};
    }
};

/// Half the angle of a point at `radius`, scaled by 2 sqrt(radius (radius + |sine|)). It is the sum of the forms
/// (r + c, s) and (s, r - c), each of which alone loses its digits at one end, so it needs no branch.
template <class Lane> WHIPCORD_LANE_INLINE LaneAngle<Lane> lane_halved(const LaneAngle<Lane>& angle, Lane radius) {
    const Lane base = radius + lane_abs(angle.sine);
    return {base + angle.cosine, (base - angle.cosine) * lane_sign(angle.sine)};
}

/// Twice the angle of a point other than the origin.
template <class Lane> WHIPCORD_LANE_INLINE LaneAngle<Lane> lane_doubled(const LaneAngle<Lane>& half) {
    const Lane cc = half.cosine * half.cosine;
    const Lane ss = half.sine * half.sine;
    const Lane scale = 1.0f / (cc + ss);
    return {(cc - ss) * scale, 2.0f * half.cosine * half.sine * scale};
}

/// Half of an angle from -pi to pi, by Taylor series, to 2e-7.
template <class Lane> WHIPCORD_LANE_INLINE LaneAngle<Lane> lane_half_of(Lane radians) {
    const Lane x = radians * 0.25f;
    const Lane xx = x * x;
    const Lane s = x * (1.0f + xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880)))));
    const Lane c = 1.0f + xx * (-1.0f / 2 + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));
    return {(c - s) * (c + s), 2.0f * s * c};
}

/// The direction at `angle` from `from` towards `towards`, which are orthonormal.
template <class Lane>
WHIPCORD_LANE_INLINE LaneVector<Lane> lane_turned(const LaneVector<Lane>& from, const LaneVector<Lane>& towards,
                                                  const LaneAngle<Lane>& angle) {
    return from * angle.cosine + towards * angle.sine;
}

template <class Lane> struct LaneRotation {
    Lane w;
    LaneVector<Lane> v;

    friend WHIPCORD_LANE_INLINE LaneRotation operator*(const LaneRotation& a, const LaneRotation& b) {
        return {a.w * b.w - dot(a.v, b.v), b.v * a.w + a.v * b.w + cross(a.v, b.v)};
    }
    friend WHIPCORD_LANE_INLINE LaneRotation lane_select(LaneMask<Lane> mask, const LaneRotation& yes,
                                                         const LaneRotation& no) {
        return {lane_select(mask, yes.w, no.w), lane_select(mask, yes.v, no.v)};
    }
};

/// `q` at length 1, with w not negative.
template <class Lane> WHIPCORD_LANE_INLINE LaneRotation<Lane> lane_normalised(const LaneRotation<Lane>& q) {
    const Lane scale = lane_sign(q.w) / lane_sqrt((q.w * q.w + q.v.x * q.v.x) + (q.v.y * q.v.y + q.v.z * q.v.z));
    return {q.w * scale, q.v * scale};
}

/// The rotation that takes the X and Z axes to the orthonormal `x` and `z`, at a length from 2 to 16.
template <class Lane>
WHIPCORD_LANE_INLINE LaneRotation<Lane> lane_frame(const LaneVector<Lane>& x, const LaneVector<Lane>& z) {
    // A roll about Z, then the shortest arc (k, -z.y, z.x, 0) from Z to z. Where z points away from Z that arc is
    // ill-conditioned, so the frame is given half a turn about X first and turned back at the end.
    const Lane sign = lane_sign(z.z);
    const Lane k = 1.0f + lane_abs(z.z);
    const Lane xz = x.z * sign;
    const Lane zy = z.y * sign;
    const LaneAngle<Lane> roll = lane_halved<Lane>({k * x.x - xz * z.x, k * (x.y * sign) - xz * zy}, k);
    const LaneRotation<Lane> q{k * roll.cosine,
                               {z.x * roll.sine - zy * roll.cosine, z.x * roll.cosine + zy * roll.sine, k * roll.sine}};
    // Products with 0 and 1 rather than a choice, which for one limb would be a branch that is hard to predict.
    const Lane keep = 0.5f + 0.5f * sign;
    const Lane flip = 1.0f - keep;
    return {keep * q.w - flip * q.v.x,
            {keep * q.v.x + flip * q.w, keep * q.v.y - flip * q.v.z, keep * q.v.z + flip * q.v.y}};
}

} // namespace whipcord::detail
