// Draws lit, depth-tested triangles and lines to a PNG file, with no window.
//
//     common::Canvas canvas(960, 540);
//     canvas.begin_view({eye, target});
//     draw(canvas, level);
//     draw(canvas, character, common::skin(character, pose, world));
//     const std::string error = canvas.save("build/out.png");
#pragma once

#include "common/character.hpp"
#include "common/image.hpp"
#include "common/picture.hpp"

#include <array>
#include <string>
#include <vector>

namespace common {

/// A view in perspective, with Y up.
struct View {
    glm::vec3 eye{3.0f, 2.0f, 4.0f};
    glm::vec3 target{0.0f, 1.0f, 0.0f};
    float fov_degrees = 35.0f; ///< From the bottom to the top.
    float nearest = 0.05f;     ///< Metres. What is nearer to the eye is cut away, which can open up a room.
};

/// One triangle to draw.
struct Face {
    std::array<glm::vec3, 3> corners{};
    std::array<glm::vec3, 3> normals{}; ///< Zero for a flat face.
    Colour colour;                      ///< A face that is not opaque is not lit, and is drawn after the others.
    bool casts_shadow = false;
};

std::vector<Face> faces_of(const whipcord::Capsule& capsule, Colour colour);

/// A picture of one or more views. What is not finite is left out.
class Canvas final : public whipcord::DebugDraw {
public:
    Canvas(int width, int height);

    /// Starts a view, which takes all that is drawn until the next one. Without an area it fills the picture.
    void begin_view(const View& view);
    void begin_view(const View& view, const Area& area);

    void line(const glm::vec3& from, const glm::vec3& to, Colour colour) override;

    /// A flat face that casts no shadow, as scenery is.
    void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Colour colour) override;
    void face(const Face& face);

    /// Solid shapes. A capsule casts a shadow, and is a ball if both its ends are equal.
    void capsule(const whipcord::Capsule& capsule, Colour colour);
    void box(const whipcord::Pose& pose, const glm::vec3& half_extents, Colour colour);
    void solid(const whipcord::Shape& shape, const whipcord::Pose& pose, Colour colour);

    /// Text fixed in the view, starting `x` and `y` pixels from its top left.
    void caption(int x, int y, const std::string& text, Colour colour = palette::ink, float pixels = 15.0f);

    /// This holds until it is set again.
    void set_line_width(float pixels) { line_width_ = pixels; }

    /// Ends the current view and gives the picture so far.
    const Image& image();

    /// Writes a PNG file, making its folder if need be. Returns what went wrong, or an empty string.
    [[nodiscard]] std::string save(const std::string& path) { return save_png(image(), path); }

private:
    struct Caption {
        glm::vec4 rectangle;
        Colour colour;
    };

    void end_view();

    Image image_;
    View view_;
    Area area_;
    float line_width_ = 1.5f;
    bool in_view_ = false;
    std::vector<Face> faces_;
    std::vector<Face> strokes_;
    std::vector<Caption> captions_;
};

/// A character's visible parts, as `skin` placed them.
void draw(Canvas& canvas, const Character& character, const Surface& surface);

void draw(Canvas& canvas, const Level& level, Colour colour = {132, 146, 172});

} // namespace common
