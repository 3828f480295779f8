// Core's maths against the C library's and glm's, in double precision where they have it.
#include "support/random.hpp"
#include "support/test.hpp"

#include <whipcord/core/detail/random.hpp>
#include <whipcord/core/pose.hpp>
#include <whipcord/core/transcendental.hpp>

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>

namespace maths_test {

using namespace whipcord;
using support::about;

TEST_CASE("sine, cosine, exponential and arctangent agree with the C library") {
    support::Random random(1);
    for (int i = 0; i < 5000; ++i) {
        const auto angle = static_cast<double>(random.between(-1e4f, 1e4f));
        CHECK(sine_cosine(angle).sine == about(std::sin(angle), 1e-11));
        CHECK(sine_cosine(angle).cosine == about(std::cos(angle), 1e-11));
        const auto power = static_cast<double>(random.between(-87.0f, 88.0f));
        CHECK(exponential(power) / std::exp(power) == about(1.0, 1e-12));
        const glm::vec3 point = random.in_cube(3.0f);
        const double exact = std::atan2(static_cast<double>(point.y), static_cast<double>(point.x));
        CHECK(arctangent(point.y, point.x) == about(exact, 1.2e-7 * std::fabs(exact)));
    }
}

TEST_CASE("the transcendental functions stay finite at their edges") {
    CHECK(exponential(-1000.0f) == 0.0f);
    CHECK(is_finite(exponential(1000.0f)));
    CHECK(arctangent(0.0f, 0.0f) == 0.0f);
    CHECK(arctangent(0.0f, -1.0f) == pi);
    CHECK(cosine(1e30f) == 1.0f);
}

TEST_CASE("broken numbers are told from usable ones") {
    const support::NoTraps no_traps;
    using Limits = std::numeric_limits<float>;
    for (const float broken : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
        CHECK_FALSE(is_finite(broken));
        CHECK_FALSE(is_finite(static_cast<double>(broken)));
        CHECK_FALSE(is_usable(glm::vec3(0.0f, 0.0f, broken)));
    }
    CHECK(is_finite((Limits::max)()));
    CHECK(is_usable(-max_magnitude));
    CHECK(is_usable(Limits::denorm_min()));
    CHECK_FALSE(is_usable(std::nextafter(max_magnitude, Limits::infinity())));
}

TEST_CASE("vectors without a direction get the fallback") {
    const glm::vec3 fallback(0.0f, 0.0f, 1.0f);
    CHECK(normalise_or(glm::vec3(1e-25f), fallback) == fallback);
    CHECK(normalise_or({3.0f, 4.0f, 0.0f}, fallback) == about(glm::vec3(0.6f, 0.8f, 0.0f), 1e-7));
    CHECK(is_unit(any_perpendicular(glm::vec3(0.0f))));
    CHECK(limit_length({3.0f, 4.0f, 0.0f}, 1.0f) == about(glm::vec3(0.6f, 0.8f, 0.0f), 1e-7));
    CHECK(signed_angle({1.0f, 0.0f, 5.0f}, {0.0f, -2.0f, 0.0f}, fallback) == about(-0.5f * pi, 1e-6));
}

TEST_CASE("rotations agree with glm") {
    support::Random random(2);
    for (int i = 0; i < 2000; ++i) {
        const glm::vec3 axis = random.direction();
        const float angle = random.between(-3.1f, 3.1f);
        const glm::quat a = glm::angleAxis(angle, axis);
        const glm::quat b = random.rotation();
        const glm::vec3 v = random.direction();
        const glm::mat3 axes = glm::mat3_cast(a);
        CHECK(rotate(a, v) == about(axes * v, 1e-6));
        CHECK(rotation_about(axis, angle) == about(a, 1e-6));
        CHECK(compose(a, b) == about(a * b, 1e-6));
        CHECK(rotation_vector(-a) == about(axis * angle, 2e-6));
        CHECK(rotation_from_axes(axes[0], axes[1], axes[2]) == about(a, 2e-6));
        CHECK(mix(a, b, 0.3f) == about(glm::normalize(glm::slerp(a, b, 0.3f)), 1e-4));
        CHECK(twist_about(glm::angleAxis(1.0f, any_perpendicular(axis)) * a, axis) == about(a, 2e-6));
    }
}

TEST_CASE("the turn between two directions is right up to a half turn") {
    support::Random random(3);
    for (const float gap : {2.0f, 1e-2f, 1e-4f, 0.0f}) {
        const glm::vec3 from = random.direction();
        const glm::vec3 to = glm::angleAxis(pi - gap, any_perpendicular(from)) * from;
        CHECK(rotate(rotation_between(from, to), from) == about(to, 1e-3));
        CHECK(angle_between(rotation_between(from, to), identity_rotation()) == about(pi - gap, 1e-3));
    }
}

TEST_CASE("a pose takes points to the world and back") {
    const Pose pose{{1.0f, 2.0f, 3.0f}, rotation_about({0.0f, 0.0f, 1.0f}, 0.5f * pi)};
    const glm::vec3 x(1.0f, 0.0f, 0.0f);
    CHECK(to_world(pose, x) == about(glm::vec3(1.0f, 3.0f, 3.0f), 1e-6));
    CHECK(to_local(pose, glm::vec3(1.0f, 3.0f, 3.0f)) == about(x, 1e-6));
    CHECK(to_world(to_world(pose, pose), x) == about(glm::vec3(-2.0f, 3.0f, 6.0f), 1e-6));
    CHECK(to_local(pose, pose).rotation == about(identity_rotation(), 1e-6));
}

TEST_CASE("seeded bits are SplitMix64's published sequence") {
    CHECK(detail::random_bits(0, 0) == 0xe220a8397b1dcdafULL);
    CHECK(detail::random_bits(0, 1) == 0x6e789e6aa1b965f4ULL);
}

} // namespace maths_test
