// A heavy load that hangs from a light body.
#pragma once

#include "rope/scenes.hpp"

#include <optional>
#include <vector>

namespace rope_scenes {

inline constexpr float hung_mass = 80.0f;

struct Hanging {
    float length_error = 0.0f; ///< The worst of any tether, after the first 3 s.
    float highest = -max_magnitude;
    float last_height = 0.0f;
};

/// Hangs the load at `place` for 8 s, on a chain of tethers with `rings` light bodies in it. `extra` is one more
/// tether.
inline Hanging hang(hosts::Engine& engine, const RopeTie& top, const glm::vec3& place, const Clock& clock,
                    int rings = 0, const std::optional<TetherTies>& extra = {}) {
    std::vector<Tether> tethers;
    RopeTie above = top;
    for (int i = 0; i <= rings; ++i) {
        const glm::vec3 point = mix(top.point, place, static_cast<float>(i + 1) / static_cast<float>(rings + 1));
        const RopeTie below{point, add_weight(engine, point, i == rings ? hung_mass : 1.0f)};
        tethers.push_back(tether_between(engine.query(), {above, below}));
        above = below;
    }
    if (extra) {
        tethers.push_back(tether_between(engine.query(), *extra));
    }
    const auto in_world = [&](const RopeTie& tie) {
        return tie.body == BodyId::none ? tie.point : to_world(engine.pose(tie.body), tie.point);
    };
    const std::vector<TetherInput> inputs(tethers.size());
    std::vector<TetherOutput> outputs(tethers.size());
    Hanging seen;
    for (float time = 0.0f; time < 8.0f;) {
        const float dt = clock();
        must(step_tethers(engine.query(), tethers, inputs, dt, outputs));
        for (const TetherOutput& out : outputs) {
            hosts::apply(engine, out.pushes);
        }
        engine.step(dt);
        time += dt;
        for (const Tether& tether : tethers) {
            const TetherState& state = tether.state();
            const float off = distance(in_world(state.first.tie), in_world(state.second.tie)) - state.rope.length;
            seen.length_error = time > 3.0f ? maximum(seen.length_error, std::fabs(off)) : 0.0f;
        }
        seen.last_height = engine.pose(above.body).position.y;
        seen.highest = maximum(seen.highest, seen.last_height);
    }
    return seen;
}

} // namespace rope_scenes
