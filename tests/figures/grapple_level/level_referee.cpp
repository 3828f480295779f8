#include "level_referee.hpp"

#include <Eigen/Geometry>
#include <unsupported/Eigen/BVH>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace level_swings {
namespace geometry {

using Point = Eigen::Vector3d;
using Box = Eigen::AlignedBox3d;
using Face = std::array<Point, 3>;

Point point_of(const glm::vec3& v) { return Eigen::Vector3f(v.x, v.y, v.z).cast<double>(); }
Point normal_of(const Face& face) { return (face[1] - face[0]).cross(face[2] - face[0]).normalized(); }

bool is_over(const Face& face, const Point& normal, const Point& point) {
    const auto inside = [&](std::size_t i) {
        return (face[(i + 1) % 3] - face[i]).cross(point - face[i]).dot(normal) >= 0.0;
    };
    return normal.squaredNorm() > 0.0 && inside(0) && inside(1) && inside(2);
}

bool meets(const Box& box, const Point& from, const Point& along) {
    double first = 0.0;
    double last = 1.0;
    for (Eigen::Index axis = 0; axis < 3; ++axis) {
        const double rate = 1.0 / (std::fabs(along[axis]) > 1e-12 ? along[axis] : 1e-12);
        const double low = (box.min()[axis] - 1e-6 - from[axis]) * rate;
        const double high = (box.max()[axis] + 1e-6 - from[axis]) * rate;
        first = std::max(first, std::min(low, high));
        last = std::min(last, std::max(low, high));
    }
    return first <= last;
}

double distance_to(const Face& face, const Point& point) {
    const Point normal = normal_of(face);
    double least = is_over(face, normal, point) ? std::fabs(normal.dot(point - face[0])) : (point - face[0]).norm();
    for (std::size_t i = 0; i < 3; ++i) {
        const Point edge = face[(i + 1) % 3] - face[i];
        const double fraction = std::clamp(edge.dot(point - face[i]) / std::max(edge.squaredNorm(), 1e-30), 0.0, 1.0);
        least = std::min(least, (face[i] + edge * fraction - point).norm());
    }
    return least;
}

/// Eigen's tree calls these two functions by these names.
template <class BoxTest, class FaceTest> struct Search {
    BoxTest intersectVolume;  // NOLINT(readability-identifier-naming)
    FaceTest intersectObject; // NOLINT(readability-identifier-naming)
};

} // namespace geometry

struct Referee::Tree {
    std::vector<geometry::Face> faces;
    Eigen::KdBVH<double, 3, int> boxes;

    template <class BoxTest, class FaceTest> bool any(BoxTest box_test, FaceTest face_test) const {
        bool found = false;
        const auto visit = [&](int index) { return found = face_test(faces[static_cast<std::size_t>(index)]); };
        geometry::Search<BoxTest, decltype(visit)> search{box_test, visit};
        Eigen::BVIntersect(boxes, search);
        return found;
    }
};

Referee::Referee(const common::Level& level) {
    const auto tree = std::make_shared<Tree>();
    std::vector<geometry::Box> boxes;
    for (const common::Triangle& triangle : level.triangles) {
        const auto corner = [&](std::size_t i) { return geometry::point_of(level.vertices[triangle[i]]); };
        tree->faces.push_back({corner(0), corner(1), corner(2)});
        boxes.push_back(geometry::Box(corner(0)).extend(corner(1)).extend(corner(2)));
    }
    std::vector<int> indices(boxes.size());
    std::iota(indices.begin(), indices.end(), 0);
    tree->boxes.init(indices.begin(), indices.end(), boxes.begin(), boxes.end());
    tree_ = tree;
}

bool Referee::crosses(const glm::vec3& from, const glm::vec3& to, double depth) const {
    const geometry::Point start = geometry::point_of(from);
    const geometry::Point along = geometry::point_of(to) - start;
    return tree_->any([&](const geometry::Box& box) { return geometry::meets(box, start, along); },
                      [&](const geometry::Face& face) {
                          const geometry::Point normal = geometry::normal_of(face);
                          const double first = normal.dot(start - face[0]);
                          const double last = first + normal.dot(along);
                          return std::min(first, last) < -depth && std::max(first, last) > depth &&
                                 geometry::is_over(face, normal, start + along * (first / (first - last)));
                      });
}

bool Referee::is_within(const glm::vec3& point, double reach) const {
    const geometry::Point centre = geometry::point_of(point);
    return tree_->any([&](const geometry::Box& box) { return box.squaredExteriorDistance(centre) <= reach * reach; },
                      [&](const geometry::Face& face) { return geometry::distance_to(face, centre) <= reach; });
}

} // namespace level_swings
