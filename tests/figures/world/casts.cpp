// The casts that ropes and feet make on real levels, replayed on the ready-made world and in Jolt.
#include "figure.hpp"
#include "grapple_level/level_swings.hpp"
#include "level_walks.hpp"

#include <array>
#include <string>
#include <vector>

namespace world_casts {

using namespace whipcord;

/// Keeps an even sample of the casts that pass through it.
class Recorder final : public CollisionQuery {
public:
    explicit Recorder(const World& world) : world_(world) {}

    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        constexpr std::size_t stride = 97; // A prime, so that it keeps every kind of cast in a step.
        if (seen_++ % stride == 0) {
            casts.push_back(cast);
        }
        return world_.cast(cast, filter);
    }
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        world_.overlap(capsule, filter, visit);
    }
    [[nodiscard]] std::optional<BodyState> body(BodyId id, PartId part) const override { return world_.body(id, part); }

    mutable std::vector<Cast> casts;

private:
    const World& world_;
    mutable std::size_t seen_ = 0;
};

figures::Contender replay(const CollisionQuery& host, const std::vector<Cast>& casts) {
    return {[&host, &casts] {
        for (const Cast& cast : casts) {
            benchmark::DoNotOptimize(host.cast(cast, {}));
        }
    }};
}

figures::Result cast_speed() {
    std::array<double, 2> total{};
    std::string detail;
    for (const level_swings::Stage& stage : level_swings::stages()) {
        const std::unique_ptr<hosts::Engine> jolt = stage.in_engine("jolt");
        if (!jolt) {
            return figures::skipped("Jolt was not found");
        }
        const Recorder recorder(stage.world);
        for (std::uint64_t seed = 0; seed < level_swings::swings_per_level; ++seed) {
            for (level_swings::Swing swing(stage, seed); swing.pull(recorder); swing.move()) {
            }
        }
        level_walks::sunk_walks(stage.level, recorder);
        const std::vector<double> seconds =
            figures::race({replay(jolt->query(), recorder.casts), replay(stage.world, recorder.casts)});
        total = {total[0] + seconds[0], total[1] + seconds[1]};
        detail +=
            figures::format("%s%s %.1f", detail.empty() ? "" : ", ", stage.level.name.c_str(), seconds[0] / seconds[1]);
    }
    return detail.empty() ? figures::skipped("WHIPCORD_LEVELS names no folder with a level")
                          : figures::measured(total[0] / total[1], detail);
}

} // namespace world_casts

int main(int argc, char** argv) {
    return figures::report(argc, argv, {{"world.cast_speed_vs_jolt", world_casts::cast_speed}});
}
