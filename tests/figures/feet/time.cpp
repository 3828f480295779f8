// feet.time_over_casts: a two-legged character's whole tick in Jolt, over its own casts replayed alone.
#include "feet/stroll.hpp"
#include "feet/terrain.hpp"
#include "figure.hpp"
#include "hosts/engine.hpp"

#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace feet_time {

using namespace whipcord;

constexpr int ticks = 240;
constexpr float dt = 1.0f / 60.0f;
constexpr double most_casts = 8.0; // For a foot in a tick, on average.

/// Passes queries on, and keeps the casts.
class Recorder final : public CollisionQuery {
public:
    Recorder(const CollisionQuery& host, std::vector<Cast>& casts) : host_(&host), casts_(&casts) {}

    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        casts_->push_back(cast);
        return host_->cast(cast, filter);
    }
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        host_->overlap(capsule, filter, visit);
    }
    [[nodiscard]] std::optional<BodyState> body(BodyId body, PartId part) const override {
        return host_->body(body, part);
    }

private:
    const CollisionQuery* host_;
    std::vector<Cast>* casts_;
};

/// A walk over one terrain, animated in advance.
struct Run {
    std::unique_ptr<hosts::Engine> engine;
    std::vector<FeetCharacter> characters;
    std::vector<std::vector<JointTransform>> animated;
    std::vector<std::vector<JointTransform>> poses;
    std::vector<Cast> casts;
};

Run record(const stroll::Gait& gait, const courses::Terrain& terrain) {
    Run run{hosts::make_engine("jolt"), {}, {}, {}, {}};
    const courses::Mesh mesh = courses::mesh_of(terrain.blocks);
    hosts::BodyDescription ground;
    ground.mesh = {mesh.vertices, mesh.indices};
    run.engine->add(ground);
    stroll::Walker walker(gait, {});
    for (int tick = 0; tick < ticks; ++tick) {
        walker.move(run.engine->query(), dt);
        run.characters.push_back(walker.character);
        run.animated.push_back(walker.pose);
        static_cast<void>(walker.place_feet(Recorder(run.engine->query(), run.casts), dt));
    }
    return run;
}

figures::Result race(const stroll::Gait& gait) {
    std::vector<Run> runs;
    double casts = 0.0;
    for (const courses::Terrain& terrain : courses::terrains(gait.leg, length(gait.velocity) * ticks * dt)) {
        runs.push_back(record(gait, terrain));
        casts += static_cast<double>(runs.back().casts.size());
    }
    const auto step_all = [&] {
        for (Run& run : runs) {
            Feet feet;
            static_cast<void>(feet.configure(gait.bound.settings));
            for (std::size_t tick = 0; tick < run.poses.size(); ++tick) {
                FeetOutput output =
                    step_feet(feet, run.engine->query(), gait.bound.binding, run.characters[tick], run.poses[tick], dt);
                benchmark::DoNotOptimize(output);
            }
        }
    };
    const auto animate_all = [&] {
        for (Run& run : runs) {
            run.poses = run.animated;
        }
    };
    const auto cast_all = [&] {
        const Filter filter;
        for (const Run& run : runs) {
            for (const Cast& cast : run.casts) {
                std::optional<Hit> hit = run.engine->query().cast(cast, filter);
                benchmark::DoNotOptimize(hit);
            }
        }
    };
    const std::vector<double> seconds = figures::race({{step_all, animate_all}, {cast_all}});
    const double steps = static_cast<double>(runs.size()) * ticks;
    const double per_foot = casts / steps / 2.0;
    return figures::measured(per_foot <= most_casts ? seconds[0] / seconds[1] : std::numeric_limits<double>::infinity(),
                             figures::format("%s takes %.1f us a tick, and its %.1f casts a foot take %.1f us",
                                             gait.character->name.c_str(), 1e6 * seconds[0] / steps, per_foot,
                                             1e6 * seconds[1] / steps));
}

figures::Result time_over_casts() {
    if (!hosts::make_engine("jolt")) {
        return figures::skipped("this build has no Jolt");
    }
    for (const std::string& path : common::rig_files()) {
        const common::Loaded<common::Character> loaded = common::load_character(path);
        const common::Clip* walk = loaded.value ? pick_clip(*loaded.value, common::ClipRole::walk) : nullptr;
        const auto gait = walk != nullptr ? stroll::gait_of(*loaded.value, *walk).value : std::nullopt;
        if (gait && gait->rig.legs.size() == 2) {
            return race(*gait);
        }
    }
    return figures::skipped("WHIPCORD_RIGS names no folder with a rig that walks on two legs");
}

} // namespace feet_time

int main(int argc, char** argv) {
    return figures::report(argc, argv, {{"feet.time_over_casts", feet_time::time_over_casts}});
}
