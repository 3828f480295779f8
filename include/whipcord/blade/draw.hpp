// Debug drawing for the blade, its path, its hits, hurtboxes and the trail.
#pragma once

#include "../core/debug_draw.hpp"
#include "../core/scalar.hpp"
#include "../core/shape.hpp"
#include "../core/space.hpp"
#include "blade.hpp"
#include "crowd.hpp"
#include "detail/path/arc.hpp"
#include "hurtbox.hpp"
#include "output.hpp"
#include "path.hpp"
#include "trail.hpp"
#include "trail_mesh.hpp"

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// Draws the weapon's capsules where the last step left them.
inline void draw(DebugDraw& sink, const Blade& blade, Colour colour = {120, 130, 145}) {
    if (blade.state().history.empty()) {
        return;
    }
    const BladeKnot& knot = blade.state().history[0];
    for (const BladeCapsule& capsule : blade.settings().capsules) {
        draw(sink, Capsule{knot.place(capsule.base), knot.place(capsule.tip), capsule.radius}, colour);
    }
}

/// Draws the curves that each capsule's base and tip followed.
inline void draw(DebugDraw& sink, const BladePath& path, Colour colour = {240, 170, 40}) {
    const std::size_t chords = 4 * path.pieces();
    const detail::BladeInterval time{path.start_time, path.end_time};
    for (std::size_t capsule = 0; capsule < path.capsules.size(); ++capsule) {
        Capsule from = path.capsule_at(time.from, capsule);
        for (std::size_t chord = 1; chord <= chords; ++chord) {
            const Capsule to = path.capsule_at(time.at(detail::share_of_count(chord, chords)), capsule);
            sink.line(from.start, to.start, colour);
            sink.line(from.end, to.end, colour);
            from = to;
        }
    }
}

/// Draws a cross at the point, with the normal: red for a hit, blue for what stopped the blade.
inline void draw(DebugDraw& sink, const BladeEvent& event, const Space& space = {}) {
    const Colour colour = event.kind == BladeEventKind::hit ? Colour{225, 45, 45} : Colour{40, 90, 220};
    draw_cross(sink, event.point, from_si(space, 0.05f), colour);
    sink.line(event.point, event.point + event.normal * from_si(space, 0.15f), colour);
}

/// Draws a hurtbox at the end of its step.
inline void draw(DebugDraw& sink, const Hurtbox& hurtbox, Colour colour = {90, 170, 90}) {
    if (is_usable(hurtbox.shape()) && is_usable(hurtbox.end())) {
        draw(sink, hurtbox.shape(), hurtbox.end(), colour);
    }
}

/// Draws a crowd's hurtboxes at the end of its last tick.
inline void draw(DebugDraw& sink, const Crowd& crowd, Colour colour = {90, 170, 90}) {
    crowd.for_each_hurtbox([&](const Collider&, const Capsule& capsule) { draw(sink, capsule, colour); });
}

/// Draws a crowd's hurtboxes as a client saw them at the end of its step.
inline void draw(DebugDraw& sink, const RewoundCrowd& crowd, Colour colour = {170, 110, 200}) {
    crowd.for_each_hurtbox([&](const Collider&, const Capsule& capsule) { draw(sink, capsule, colour); });
}

/// Draws the ribbon, faded by its alpha curve. A view that `write_mesh` would refuse draws nothing.
inline void draw(DebugDraw& sink, const Trail& trail, const TrailView& view = {}, Colour colour = {70, 170, 255, 200}) {
    if (detail::validate_view(view)) {
        return;
    }
    const detail::TrailRungs rungs = detail::visible_rungs(trail, view);
    for (std::size_t i = 1; i < rungs.size(); ++i) {
        const TrailRung& older = rungs[i - 1];
        const TrailRung& newer = rungs[i];
        if (newer.joined) {
            const float alpha = trail.settings().alpha.at(0.5f * (older.age + newer.age) / trail.settings().lifetime);
            Colour faded = colour;
            faded.alpha = static_cast<std::uint8_t>(static_cast<float>(colour.alpha) * saturate(alpha));
            sink.triangle(older.base, older.tip, newer.base, faded);
            sink.triangle(newer.base, older.tip, newer.tip, faded);
        }
    }
}

} // namespace whipcord
