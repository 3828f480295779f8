#include "common/canvas.hpp"

#include "common/raster.hpp"

#include <algorithm>

namespace common {

Canvas::Canvas(int width, int height)
    : image_{width, height,
             std::vector<Colour>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), {10, 14, 24})} {}

void Canvas::begin_view(const View& view) { begin_view(view, {0, 0, image_.width, image_.height}); }

void Canvas::begin_view(const View& view, const Area& area) {
    end_view();
    view_ = view;
    area_ = area;
    in_view_ = true;
}

void Canvas::face(const Face& face) {
    const auto usable = [](const glm::vec3& corner) { return whipcord::is_usable(corner); };
    if (std::all_of(face.corners.begin(), face.corners.end(), usable)) {
        faces_.push_back(face);
    }
}

void Canvas::triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Colour colour) {
    face({{a, b, c}, {}, colour});
}

// A line is a ribbon that faces the eye. It is brought a little nearer, so that it shows on a surface that it lies on.
void Canvas::line(const glm::vec3& from, const glm::vec3& to, Colour colour) {
    if (!whipcord::is_usable(from) || !whipcord::is_usable(to)) {
        return;
    }
    constexpr float nearer = 0.997f;
    const glm::vec3 start = (from - view_.eye) * nearer;
    const glm::vec3 end = (to - view_.eye) * nearer;
    const glm::vec3 across =
        whipcord::normalise(whipcord::cross(start, end)) * (0.5f * line_width_ / focal_length(view_, area_.height));
    const glm::vec3 start_side = across * whipcord::length(start);
    const glm::vec3 end_side = across * whipcord::length(end);
    const glm::vec3 a = view_.eye + start;
    const glm::vec3 b = view_.eye + end;
    strokes_.push_back({{a - start_side, a + start_side, b + end_side}, {}, colour});
    strokes_.push_back({{a - start_side, b + end_side, b - end_side}, {}, colour});
}

std::vector<Face> faces_of(const whipcord::Capsule& capsule, Colour colour) {
    constexpr int facets = 12;
    constexpr int rings_per_cap = 4;
    const glm::vec3 axis = whipcord::normalise_or(capsule.end - capsule.start, {0.0f, 1.0f, 0.0f});
    const glm::vec3 across = whipcord::any_perpendicular(axis);
    const auto corner = [&](Face& face, std::size_t index, int ring, int side) {
        const bool first_cap = ring <= rings_per_cap;
        const auto tilt =
            whipcord::sine_cosine(whipcord::pi * static_cast<float>(first_cap ? ring : ring - 1) / (2 * rings_per_cap));
        const glm::quat turn = whipcord::rotation_about(axis, 2.0f * whipcord::pi * static_cast<float>(side) / facets);
        face.normals[index] = whipcord::rotate(turn, across) * tilt.sine - axis * tilt.cosine;
        face.corners[index] = (first_cap ? capsule.start : capsule.end) + face.normals[index] * capsule.radius;
    };
    std::vector<Face> faces;
    for (int ring = 0; ring <= 2 * rings_per_cap; ++ring) {
        for (int half = 0; half < 2 * facets; ++half) {
            Face piece{{}, {}, colour, true};
            corner(piece, 0, ring, half / 2);
            corner(piece, 1, ring + 1, half / 2 + 1);
            corner(piece, 2, ring + half % 2, half / 2 + 1 - half % 2);
            faces.push_back(piece);
        }
    }
    return faces;
}

void Canvas::capsule(const whipcord::Capsule& capsule, Colour colour) {
    for (const Face& piece : faces_of(capsule, colour)) {
        face(piece);
    }
}

void Canvas::box(const whipcord::Pose& pose, const glm::vec3& half_extents, Colour colour) {
    for (int side = 0; side < 6; ++side) {
        const auto corner = [&](float u, float v) {
            glm::vec3 signs(side < 3 ? -1.0f : 1.0f);
            signs[(side + 1) % 3] = u;
            signs[(side + 2) % 3] = v;
            return whipcord::to_world(pose, signs * half_extents);
        };
        triangle(corner(-1.0f, -1.0f), corner(1.0f, -1.0f), corner(1.0f, 1.0f), colour);
        triangle(corner(-1.0f, -1.0f), corner(1.0f, 1.0f), corner(-1.0f, 1.0f), colour);
    }
}

void Canvas::solid(const whipcord::Shape& shape, const whipcord::Pose& pose, Colour colour) {
    if (shape.kind == whipcord::ShapeKind::box) {
        box(pose, shape.half_extents + shape.radius, colour);
    } else {
        capsule(whipcord::to_world(pose, whipcord::Capsule{-shape.half_extents, shape.half_extents, shape.radius}),
                colour);
    }
}

void Canvas::caption(int x, int y, const std::string& text, Colour colour, float pixels) {
    const float scale = pixels / 10.0f;
    const glm::vec2 corner(static_cast<float>(x), static_cast<float>(y) - 8.0f * scale);
    for (const glm::vec4& rectangle : text_rectangles(text)) {
        captions_.push_back({glm::vec4(corner, corner) + rectangle * scale, colour});
    }
}

void Canvas::end_view() {
    if (in_view_) {
        Raster raster(view_, area_.width, area_.height);
        raster.draw_lit(faces_);
        raster.draw_unlit(strokes_);
        for (const Caption& caption : captions_) {
            raster.fill(caption.rectangle, caption.colour);
        }
        raster.copy_to(image_, area_.x, area_.y);
    }
    in_view_ = false;
    faces_.clear();
    strokes_.clear();
    captions_.clear();
}

const Image& Canvas::image() {
    end_view();
    return image_;
}

void draw(Canvas& canvas, const Character& character, const Surface& surface) {
    for (const Part& part : character.parts) {
        for (std::size_t i = part.first_triangle; i < part.first_triangle + part.triangle_count && part.visible; ++i) {
            const auto [a, b, c] = character.triangles[i];
            canvas.face({{surface.positions[a], surface.positions[b], surface.positions[c]},
                         {surface.normals[a], surface.normals[b], surface.normals[c]},
                         character.colours[i],
                         true});
        }
    }
}

void draw(Canvas& canvas, const Level& level, Colour colour) {
    for (const auto& [a, b, c] : level.triangles) {
        canvas.triangle(level.vertices[a], level.vertices[b], level.vertices[c], colour);
    }
}

} // namespace common
