// Where a weapon was while its attack was open during one step. Hits, clashes and the trail all read this one path.
#pragma once

#include "../core/collider.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/shape.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "detail/path/arc.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// The largest number of pieces in a path.
inline constexpr std::size_t max_blade_pieces = 16;

/// The weapon at one moment.
struct BladeKnot {
    Pose pose{};        ///< The weapon's position and rotation.
    float scale = 1.0f; ///< The scale of its sockets. It is 1 unless a given base and tip stretch the weapon.
    float time = 0.0f;  ///< Seconds from the start of the step.

    static constexpr float max_scale = 1000.0f; ///< The largest `scale`.

    /// Takes a point from the weapon's frame to the frame that `pose` is in.
    [[nodiscard]] glm::vec3 place(const glm::vec3& socket) const { return to_world(pose, socket * scale); }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"scale", units::none, {0.0f, max_scale}}, self.scale);
        visit({"time", units::seconds, {0.0f, max_time_step}}, self.time);
    }
};

namespace detail {

using BladeKnots = LazyVector<BladeKnot, 2 * max_blade_pieces + 1>;

inline BladeInterval piece_interval(const BladeKnots& knots, std::size_t piece) {
    return {knots[2 * piece].time, knots[2 * piece + 2].time};
}

inline PointArc piece_arc(const BladeKnots& knots, std::size_t piece, const glm::vec3& socket) {
    const BladeKnot* knot = &knots[2 * piece];
    return PointArc::through(knot[0].place(socket), knot[1].place(socket), knot[2].place(socket));
}

inline SegmentArc piece_arc(const BladeKnots& knots, std::size_t piece, const BladeCapsule& capsule) {
    return {piece_arc(knots, piece, capsule.base), piece_arc(knots, piece, capsule.tip)};
}

} // namespace detail

/// A chain of pieces. In each, every socket follows the parabola through its places at three knots, and the last knot
/// of one piece is the first of the next. It is empty when no attack was open.
struct BladePath {
    detail::BladeKnots knots;        ///< The weapon at the ends and middle of each piece, relative to `origin`.
    BladeCapsules capsules;          ///< The weapon's shape.
    glm::vec3 origin{0.0f};          ///< The weapon's position in the world at the end of the step.
    float start_time = 0.0f;         ///< When the path starts, in seconds from the start of the step.
    float end_time = 0.0f;           ///< When it ends. That is before the last knot if the blade was stopped.
    float tolerance = 0.0f;          ///< How far it may stray from the motion.
    std::uint32_t attack = 0;        ///< The attack's id.
    OwnerId wielder = OwnerId::none; ///< The owner that the step's filter ignored.

    /// Tells whether no attack was open.
    [[nodiscard]] bool empty() const { return knots.size() < 3; }
    /// Returns the number of pieces.
    [[nodiscard]] std::size_t pieces() const { return empty() ? 0 : (knots.size() - 1) / 2; }

    /// Returns one of the weapon's capsules in the world. A time outside the path counts as its nearer end.
    /// An empty path, or an index past the last capsule, gives a capsule of no size.
    [[nodiscard]] Capsule capsule_at(float time, std::size_t capsule = 0) const {
        if (empty() || capsule >= capsules.size()) {
            return {};
        }
        const Place place = place_of(time);
        const detail::SegmentArc motion = detail::piece_arc(knots, place.piece, capsules[capsule]);
        return {origin + motion.base.at(place.share), origin + motion.tip.at(place.share), capsules[capsule].radius};
    }

    /// Returns the weapon's pose in the world. A time outside the path counts as its nearer end.
    [[nodiscard]] Pose pose_at(float time) const {
        if (empty()) {
            return {};
        }
        const Place place = place_of(time);
        const Pose& first = knots[2 * place.piece].pose;
        const Pose& middle = knots[2 * place.piece + 1].pose;
        const Pose& last = knots[2 * place.piece + 2].pose;
        const auto turn_to = [&](const Pose& pose) {
            return detail::rotation_vector_between(middle.rotation, pose.rotation);
        };
        const glm::vec3 turn =
            detail::PointArc::through(turn_to(first), glm::vec3(0.0f), turn_to(last)).at(place.share);
        return {origin + detail::PointArc::through(first.position, middle.position, last.position).at(place.share),
                normalise(compose(rotation_from_vector(turn), middle.rotation))};
    }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"knots"}, self.knots);
        visit({"capsules"}, self.capsules);
        visit({"origin", units::metres}, self.origin);
        visit({"start_time", units::seconds, {0.0f, max_time_step}}, self.start_time);
        visit({"end_time", units::seconds, {0.0f, max_time_step}}, self.end_time);
        visit({"tolerance", units::metres, {0.0f, 1.0f}}, self.tolerance);
        visit({"attack"}, self.attack);
        visit({"wielder"}, self.wielder);
    }

private:
    struct Place {
        std::size_t piece = 0;
        float share = 0.0f;
    };

    [[nodiscard]] Place place_of(float time) const {
        time = is_finite(time) ? clamped(time, start_time, end_time) : end_time;
        std::size_t piece = 0;
        while (piece + 1 < pieces() && detail::piece_interval(knots, piece).to < time) {
            ++piece;
        }
        return {piece, detail::piece_interval(knots, piece).share_of(time)};
    }
};

} // namespace whipcord
