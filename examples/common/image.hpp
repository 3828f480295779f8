// Pixels, and reading and writing them through stb.
#pragma once

#include <whipcord/core/debug_draw.hpp>
#include <whipcord/core/span.hpp>

#include <glm/vec4.hpp>

#include <string>
#include <vector>

namespace common {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<whipcord::Colour> pixels; ///< In rows, from the top left.

    [[nodiscard]] whipcord::Colour at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x)];
    }
};

/// An opaque colour from red, green and blue between 0 and 1.
inline whipcord::Colour colour_from(const glm::vec3& parts) {
    const auto byte = [](float part) {
        return static_cast<std::uint8_t>(part > 0.0f ? whipcord::minimum(part * 255.0f + 0.5f, 255.0f) : 0.0f);
    };
    return {byte(parts.x), byte(parts.y), byte(parts.z)};
}

/// False in a build without stb.
bool can_save_images();

/// These give an image with no pixels if the data cannot be read.
Image load_image(const std::string& path);
Image decode_image(whipcord::Span<const unsigned char> bytes);

/// Writes a PNG file, making its folder if need be. Returns what went wrong, or an empty string.
[[nodiscard]] std::string save_png(const Image& image, const std::string& path);

/// The rectangles that make up a line of text, each as left, top, right and bottom. A line is 12 units high.
std::vector<glm::vec4> text_rectangles(const std::string& text);

} // namespace common
