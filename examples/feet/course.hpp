// The grounds that feet are shown and measured on. Each climbs towards -Z and passes through the origin.
#pragma once

#include <whipcord/core/detail/random.hpp>
#include <whipcord/world.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace courses {

using whipcord::Pose;

struct Block {
    Pose pose;
    glm::vec3 half_extents{0.0f};
};

using Blocks = std::vector<Block>;

inline constexpr float riser = 0.17f;
inline constexpr float tread = 0.28f;

/// Level ground at y = 0, reaching `half_length` along Z and `half_width` along X.
inline Blocks level(float half_length, float half_width) {
    return {{{{0.0f, -0.25f, 0.0f}}, {half_width, 0.25f, half_length}}};
}

inline Blocks slope(float degrees, float half_length, float half_width) {
    const glm::quat tilt = whipcord::rotation_about({1.0f, 0.0f, 0.0f}, whipcord::degrees_to_radians(degrees));
    return {{{whipcord::rotate(tilt, {0.0f, -0.25f, 0.0f}), tilt}, {half_width, 0.25f, half_length}}};
}

/// Solid steps, which climb at 31 degrees.
inline Blocks stairs(float half_length, float half_width) {
    Blocks steps;
    const auto count = static_cast<int>(half_length / tread);
    for (int i = -count; i <= count; ++i) {
        const auto step = static_cast<float>(i);
        steps.push_back({{{0.0f, step * riser - 0.25f, -step * tread}}, {half_width, 0.25f, 0.5f * tread + 0.001f}});
    }
    return steps;
}

/// Slabs 25 to 55 cm across, turned every way, tipped by up to 20 degrees and standing up to 25 cm out of the floor.
inline Blocks rubble(float half_length, float half_width) {
    constexpr float spacing = 0.5f;
    Blocks blocks = level(half_length, half_width);
    std::uint64_t drawn = 0;
    const auto within = [&](float limit) { return limit * whipcord::detail::random_signed(1, drawn++); };
    const auto rows = static_cast<int>(half_length / spacing - 0.5f);
    const auto columns = static_cast<int>(half_width / spacing - 0.5f);
    for (int row = -rows; row <= rows; ++row) {
        for (int column = -columns; column <= columns; ++column) {
            const glm::vec3 cell(static_cast<float>(column) * spacing, -0.08f, static_cast<float>(row) * spacing);
            const glm::vec3 place = cell + glm::vec3{within(0.1f), within(0.07f), within(0.1f)};
            const glm::quat tip = whipcord::rotation_from_vector(glm::vec3{within(0.25f), 0.0f, within(0.25f)});
            const glm::quat turn = whipcord::rotation_about({0.0f, 1.0f, 0.0f}, within(whipcord::pi));
            const glm::vec3 half{0.2f + within(0.075f), 0.15f, 0.2f + within(0.075f)};
            blocks.push_back({{place, whipcord::compose(tip, turn)}, half});
        }
    }
    return blocks;
}

inline whipcord::World world_of(const Blocks& blocks) {
    whipcord::World world;
    for (const Block& block : blocks) {
        static_cast<void>(world.add(whipcord::Shape::box(block.half_extents), block.pose));
    }
    return world;
}

/// The top of the ground straight above or below `point`, within 20 m.
inline std::optional<glm::vec3> ground_at(const whipcord::CollisionQuery& world, const glm::vec3& point) {
    const glm::vec3 reach(0.0f, 20.0f, 0.0f);
    const std::optional<whipcord::Hit> hit = world.cast({point + reach, point - reach}, {});
    return hit ? std::optional(hit->point) : std::nullopt;
}

} // namespace courses
