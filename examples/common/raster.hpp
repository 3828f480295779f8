// Turns the faces of one view into pixels. Only the canvas needs this.
#pragma once

#include "common/canvas.hpp"

#include <vector>

namespace common {

/// The distance from the eye, in pixels, at which a picture of this height fills the view.
float focal_length(const View& view, int height);

class Raster {
public:
    Raster(const View& view, int width, int height);

    void draw_lit(const std::vector<Face>& faces);
    void draw_unlit(const std::vector<Face>& faces);

    /// Left, top, right and bottom, in pixels.
    void fill(const glm::vec4& rectangle, Colour colour);

    void copy_to(Image& image, int left, int top) const;

private:
    /// Calls `paint(sample, weights of the corners, 1 / depth)` wherever a face is nearer than what is drawn.
    template <class Paint> void scan(const Face& face, Paint paint) const;

    void tint(const Face& face);

    View view_;
    glm::mat3 to_view_; ///< To right, down and ahead.
    int width_;
    int height_;
    std::vector<glm::vec3> colours_;
    std::vector<float> nearness_; ///< 1 / depth, and 0 for the sky.
};

} // namespace common
