#include "common/raster.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace common {
namespace raster_parts {

using whipcord::cross;
using whipcord::dot;
using whipcord::normalise;

constexpr int samples = 2; ///< Along each side of a pixel.
const glm::vec3 zenith(0.067f, 0.094f, 0.153f);
const glm::vec3 horizon(0.145f, 0.188f, 0.29f);

glm::vec3 parts_of(Colour colour) { return glm::vec3(colour.red, colour.green, colour.blue) / 255.0f; }

std::size_t index_of(int x, int y, int width) {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
}

/// Rows that take a direction to right, down and ahead.
glm::mat3 looking_along(const glm::vec3& direction) {
    const glm::vec3 ahead = whipcord::normalise_or(direction, {0.0f, 0.0f, -1.0f});
    const glm::vec3 right = whipcord::normalise_or(cross(ahead, {0.0f, 1.0f, 0.0f}), {1.0f, 0.0f, 0.0f});
    return glm::transpose(glm::mat3(right, cross(ahead, right), ahead));
}

/// Calls `visit(x, y, weights)` for each sample in a triangle. Each corner is (x w, y w, w), so that no corner is
/// divided by its depth and a triangle may pass behind the eye. The weights add up to 1 / w.
template <class Visit> void cover(const std::array<glm::vec3, 3>& corners, int width, int height, Visit visit) {
    const glm::dvec3 a(corners[0]);
    const glm::dvec3 b(corners[1]);
    const glm::dvec3 c(corners[2]);
    const double volume = glm::dot(a, glm::cross(b, c));
    if (volume == 0.0 || std::max({a.z, b.z, c.z}) <= 0.0) {
        return;
    }
    const glm::dmat3 edges = glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b)) / volume;
    double top = 0.0;
    double bottom = height;
    if (std::min({a.z, b.z, c.z}) > 0.0) {
        top = glm::clamp(std::min({a.y / a.z, b.y / b.z, c.y / c.z}), 0.0, bottom);
        bottom = glm::clamp(std::max({a.y / a.z, b.y / b.z, c.y / c.z}), 0.0, bottom);
    }
    for (int y = static_cast<int>(top); y < bottom; ++y) {
        const glm::dvec3 at_left = glm::dvec3(0.5, y + 0.5, 1.0) * edges;
        const glm::dvec3 slope(edges[0].x, edges[1].x, edges[2].x);
        double first = 0.0;
        double last = width - 1;
        for (int edge = 0; edge < 3; ++edge) {
            if (slope[edge] > 0.0) {
                first = std::max(first, std::ceil(-at_left[edge] / slope[edge]));
            } else if (slope[edge] < 0.0) {
                last = std::min(last, std::floor(-at_left[edge] / slope[edge]));
            } else if (at_left[edge] < 0.0) {
                last = -1.0;
            }
        }
        for (int x = static_cast<int>(std::min<double>(first, width)); x <= last; ++x) {
            visit(x, y, glm::vec3(at_left + slope * static_cast<double>(x)));
        }
    }
}

/// The depth, as the sun sees it, of the faces that cast shadows near a view's target.
class Shadows {
public:
    Shadows(const std::vector<Face>& faces, const View& view, const glm::vec3& to_sun)
        : to_light_(looking_along(-to_sun)), centre_(view.target),
          texel_(2.0f * whipcord::distance(view.eye, view.target) / focal_length(view, side)),
          depths_(index_of(0, side, side), whipcord::max_magnitude) {
        for (const Face& face : faces) {
            if (face.casts_shadow) {
                const glm::vec3 a = seen(face.corners[0]);
                const glm::vec3 b = seen(face.corners[1]);
                const glm::vec3 c = seen(face.corners[2]);
                cover({glm::vec3(a.x, a.y, 1.0f), glm::vec3(b.x, b.y, 1.0f), glm::vec3(c.x, c.y, 1.0f)}, side, side,
                      [&](int x, int y, const glm::vec3& weights) {
                          float& depth = depths_[index_of(x, y, side)];
                          depth = std::min(depth, dot(weights, {a.z, b.z, c.z}));
                      });
            }
        }
    }

    /// From 0 in full shadow to 1 in full light.
    [[nodiscard]] float light_at(const glm::vec3& point, const glm::vec3& normal) const {
        const glm::vec3 at = seen(point + normal * (3.0f * texel_)); // A face must not shade itself.
        if (!(std::min(at.x, at.y) >= 1.0f && std::max(at.x, at.y) < side - 1.0f)) {
            return 1.0f;
        }
        int lit = 0;
        for (int i = 0; i < 9; ++i) {
            const int x = static_cast<int>(at.x) + i % 3 - 1;
            lit += depths_[index_of(x, static_cast<int>(at.y) + i / 3 - 1, side)] > at.z ? 1 : 0;
        }
        return static_cast<float>(lit) / 9.0f;
    }

private:
    static constexpr int side = 768;

    [[nodiscard]] glm::vec3 seen(const glm::vec3& point) const {
        return to_light_ * (point - centre_) / texel_ + glm::vec3(0.5f * side);
    }

    glm::mat3 to_light_;
    glm::vec3 centre_;
    float texel_;
    std::vector<float> depths_;
};

} // namespace raster_parts

float focal_length(const View& view, int height) {
    const auto half = whipcord::sine_cosine(whipcord::degrees_to_radians(view.fov_degrees) / 2.0f);
    return 0.5f * static_cast<float>(height) * half.cosine / half.sine;
}

Raster::Raster(const View& view, int width, int height)
    : view_(view), to_view_(raster_parts::looking_along(view.target - view.eye)), width_(width * raster_parts::samples),
      height_(height * raster_parts::samples), nearness_(raster_parts::index_of(0, height_, width_), 0.0f) {
    for (int y = 0; y < height_; ++y) {
        const float down = static_cast<float>(y) / static_cast<float>(height_);
        colours_.insert(colours_.end(), static_cast<std::size_t>(width_),
                        whipcord::mix(raster_parts::zenith, raster_parts::horizon, down));
    }
}

template <class Paint> void Raster::scan(const Face& face, Paint paint) const {
    const float focal = focal_length(view_, height_);
    const glm::vec2 middle = glm::vec2(width_, height_) / 2.0f;
    std::array<glm::vec3, 3> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 seen = to_view_ * (face.corners[i] - view_.eye);
        corners[i] = {seen.x * focal + middle.x * seen.z, seen.y * focal + middle.y * seen.z, seen.z};
    }
    raster_parts::cover(corners, width_, height_, [&](int x, int y, const glm::vec3& weights) {
        const std::size_t sample = raster_parts::index_of(x, y, width_);
        const float nearness = weights.x + weights.y + weights.z;
        if (nearness > nearness_[sample] && nearness * view_.nearest < 1.0f) {
            paint(sample, weights / nearness, nearness);
        }
    });
}

void Raster::draw_lit(const std::vector<Face>& faces) {
    using namespace raster_parts;
    struct Hit {
        const Face* face = nullptr;
        glm::vec3 weights{0.0f};
    };
    std::vector<Hit> hits(colours_.size());
    for (const Face& face : faces) {
        if (face.colour.alpha == 255) {
            scan(face, [&](std::size_t sample, const glm::vec3& weights, float nearness) {
                hits[sample] = {&face, weights};
                nearness_[sample] = nearness;
            });
        }
    }
    // The sun is high, behind the viewer's left shoulder.
    const glm::vec3 to_sun = normalise(glm::vec3(-0.55f, 0.0f, -0.45f) * to_view_ + glm::vec3(0.0f, 1.0f, 0.0f));
    const Shadows shadows(faces, view_, to_sun);
    const float clear_depth = whipcord::distance(view_.eye, view_.target);
    for (std::size_t sample = 0; sample < hits.size(); ++sample) {
        if (const Face* face = hits[sample].face) {
            const auto& [a, b, c] = face->corners;
            const glm::vec3 point = glm::mat3(a, b, c) * hits[sample].weights;
            const glm::vec3 flat = normalise(cross(b - a, c - a));
            const glm::vec3 front = dot(flat, view_.eye - point) < 0.0f ? -flat : flat;
            glm::vec3 normal = whipcord::normalise_or(
                glm::mat3(face->normals[0], face->normals[1], face->normals[2]) * hits[sample].weights, front);
            normal = dot(normal, front) < 0.0f ? -normal : normal;
            const float sun = std::max(dot(normal, to_sun), 0.0f) * shadows.light_at(point, normal);
            const float light = 0.42f + 0.08f * normal.y - 0.16f * (to_view_ * normal).z + 0.52f * sun;
            const float beyond = std::max(1.0f / nearness_[sample] - clear_depth, 0.0f);
            const float haze = beyond / (beyond + 4.0f * clear_depth);
            colours_[sample] = whipcord::mix(parts_of(face->colour) * light, colours_[sample], haze);
        }
    }
    for (const Face& face : faces) {
        if (face.colour.alpha < 255) {
            tint(face);
        }
    }
}

void Raster::tint(const Face& face) {
    scan(face, [&](std::size_t sample, const glm::vec3& /*weights*/, float /*nearness*/) {
        colours_[sample] = whipcord::mix(colours_[sample], raster_parts::parts_of(face.colour),
                                         static_cast<float>(face.colour.alpha) / 255.0f);
    });
}

void Raster::draw_unlit(const std::vector<Face>& faces) {
    for (const Face& face : faces) {
        tint(face);
    }
}

void Raster::fill(const glm::vec4& rectangle, Colour colour) {
    const glm::ivec4 box(glm::round(rectangle * static_cast<float>(raster_parts::samples)));
    for (int y = std::max(box.y, 0); y < std::min(box.w, height_); ++y) {
        for (int x = std::max(box.x, 0); x < std::min(box.z, width_); ++x) {
            colours_[raster_parts::index_of(x, y, width_)] = raster_parts::parts_of(colour);
        }
    }
}

void Raster::copy_to(Image& image, int left, int top) const {
    using raster_parts::index_of;
    using raster_parts::samples;
    for (int y = std::max(-top, 0); y < std::min(height_ / samples, image.height - top); ++y) {
        for (int x = std::max(-left, 0); x < std::min(width_ / samples, image.width - left); ++x) {
            glm::vec3 sum(0.0f);
            for (int i = 0; i < samples * samples; ++i) {
                sum += colours_[index_of(x * samples + i % samples, y * samples + i / samples, width_)];
            }
            image.pixels[index_of(left + x, top + y, image.width)] = colour_from(sum / float{samples * samples});
        }
    }
}

} // namespace common
