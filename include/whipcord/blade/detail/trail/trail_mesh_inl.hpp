// Writes a trail into the host's buffers.
#pragma once

#include "../../trail_mesh.hpp"
#include "../path/arc.hpp"

#include <cstddef>
#include <cstdint>

namespace whipcord {
namespace detail {

WHIPCORD_INLINE Error validate_view(const TrailView& view) {
    const Error error = describe_fault(Space{}, {"share", units::none, {0.0f, 1.0f}}, view.share);
    return error || !view.drawn ? error : validate_fields(Space{}, BladeNamed<Capsule>{"drawn", *view.drawn});
}

WHIPCORD_INLINE TrailRungs visible_rungs(const Trail& trail, const TrailView& view) {
    const TrailState& state = trail.state();
    const float lag = (1.0f - view.share) * state.last_dt;
    const float lifetime = trail.settings().lifetime;
    TrailRungs rungs;
    bool joins = false;
    for (std::size_t i = 1; i < state.count; ++i) {
        const TrailRung& older = state.rung(i - 1);
        const TrailRung& newer = state.rung(i);
        const BladeInterval ages{newer.age - lag, older.age - lag};
        const auto cut = [&](float age, bool joined) {
            const float share = ages.share_of(age);
            return TrailRung{mix(newer.base, older.base, share), mix(newer.tip, older.tip, share), age, joined};
        };
        const bool shows = newer.joined && ages.to > 0.0f && ages.from < lifetime;
        if (shows && !joins) {
            rungs.push_back(cut(minimum(ages.to, lifetime), false));
        }
        if (shows) {
            rungs.push_back(cut(maximum(ages.from, 0.0f), true));
        }
        joins = shows;
    }
    if (view.drawn && !rungs.empty() && rungs.back().age <= 0.0f) {
        rungs.back() = {view.drawn->start, view.drawn->end, 0.0f, true};
    }
    for (TrailRung& rung : rungs) {
        rung.base += (rung.tip - rung.base) * (1.0f - trail.settings().width.at(rung.age / lifetime));
    }
    return rungs;
}

/// Writes U by length along the tip's edge, or evenly where the ribbon from `first` to `last` has no length.
inline void write_uvs(const TrailRungs& rungs, std::size_t first, std::size_t last, float pan,
                      const StridedSpan<float>& uvs) {
    float total = 0.0f;
    for (std::size_t i = last; i > first; --i) {
        total += distance(rungs[i].tip, rungs[i - 1].tip);
    }
    float run = 0.0f;
    for (std::size_t back = 0; back <= last - first; ++back) {
        const std::size_t i = last - back;
        run += back > 0 ? distance(rungs[i + 1].tip, rungs[i].tip) : 0.0f;
        const float u = pan + (total > 0.0f ? run / total : share_of_count(back, last - first));
        for (std::size_t side = 0; side < 2; ++side) {
            uvs[2 * i + side][0] = u;
            uvs[2 * i + side][1] = static_cast<float>(side);
        }
    }
}

inline Error validate_buffers(const TrailMeshTarget& buffers, const TrailMeshOutput& mesh) {
    const auto fits = [&](const StridedSpan<float>& span, std::size_t floats) {
        return span.holds(floats) && (span.empty() || span.size() >= mesh.vertices);
    };
    const char* name = !fits(buffers.positions, 3) || buffers.positions.size() < mesh.vertices ? "positions"
                       : !fits(buffers.uvs, 2)                                                 ? "uvs"
                       : !fits(buffers.alphas, 1)                                              ? "alphas"
                       : !fits(buffers.emissions, 1)                                           ? "emissions"
                       : !buffers.indices.empty() && buffers.indices.size() < mesh.indices     ? "indices"
                                                                                               : nullptr;
    return name != nullptr ? Error(ErrorCode::wrong_size, name, "is too short for the trail, or has a bad stride")
                           : Error();
}

} // namespace detail

WHIPCORD_INLINE TrailMeshOutput write_mesh(const Trail& trail, const TrailMeshTarget& buffers, const TrailView& view) {
    TrailMeshOutput mesh{detail::validate_view(view)};
    if (mesh.error) {
        return mesh;
    }
    const detail::TrailRungs rungs = detail::visible_rungs(trail, view);
    for (const TrailRung& rung : rungs) {
        mesh.vertices += 2;
        mesh.indices += rung.joined ? 6 : 0;
    }
    mesh.error = detail::validate_buffers(buffers, mesh);
    if (mesh.error) {
        return mesh;
    }
    const TrailSettings& settings = trail.settings();
    const float pan = trail.state().pan - settings.pan_speed * (1.0f - view.share) * trail.state().last_dt;
    for (std::size_t i = 0, first = 0, index = 0; i < rungs.size(); ++i) {
        const TrailRung& rung = rungs[i];
        buffers.positions.write(2 * i, rung.base);
        buffers.positions.write(2 * i + 1, rung.tip);
        if (!buffers.alphas.empty()) {
            *buffers.alphas[2 * i] = *buffers.alphas[2 * i + 1] = settings.alpha.at(rung.age / settings.lifetime);
        }
        if (!buffers.emissions.empty()) {
            *buffers.emissions[2 * i] = *buffers.emissions[2 * i + 1] =
                settings.emission.at(rung.age / settings.lifetime);
        }
        if (rung.joined && !buffers.indices.empty()) {
            for (const std::size_t corner : {0U, 1U, 2U, 2U, 1U, 3U}) {
                buffers.indices[index++] = static_cast<std::uint16_t>(2 * (i - 1) + corner);
            }
        }
        first = rung.joined ? first : i;
        if (!buffers.uvs.empty() && (i + 1 == rungs.size() || !rungs[i + 1].joined)) {
            detail::write_uvs(rungs, first, i, pan, buffers.uvs);
        }
    }
    return mesh;
}

} // namespace whipcord
