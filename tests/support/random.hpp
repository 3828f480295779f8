// Seeded test data, with the same bits on every platform, which the standard distributions do not give.
// The order of a call's arguments is not fixed: draw into named values, or inside braces.
#pragma once

#include <whipcord/core/detail/random.hpp>
#include <whipcord/core/rotation.hpp>
#include <whipcord/core/vector.hpp>

#include <cstddef>
#include <cstdint>

namespace support {

class Random {
public:
    explicit Random(std::uint64_t seed) : seed_(whipcord::detail::random_bits(seed, 0)) {}

    float between(float low, float high) {
        return whipcord::mix(low, high, 0.5f + 0.5f * whipcord::detail::random_signed(seed_, drawn_++));
    }

    /// From 0 to count - 1.
    std::size_t index(std::size_t count) { return whipcord::detail::random_bits(seed_, drawn_++) % count; }

    bool chance(float probability) { return between(0.0f, 1.0f) < probability; }

    glm::vec3 in_cube(float half) {
        return glm::vec3{between(-half, half), between(-half, half), between(-half, half)};
    }

    glm::vec3 direction() {
        const float height = between(-1.0f, 1.0f);
        const whipcord::SineCosine<float> turn = whipcord::sine_cosine(between(-whipcord::pi, whipcord::pi));
        const float radius = whipcord::safe_sqrt(1.0f - height * height);
        return {radius * turn.cosine, height, radius * turn.sine};
    }

    glm::quat rotation() {
        const glm::vec3 axis = direction();
        return whipcord::rotation_about(axis, between(-whipcord::pi, whipcord::pi));
    }

private:
    std::uint64_t seed_;
    std::uint64_t drawn_ = 0;
};

} // namespace support
