// How the ready-made world's costs grow with the number of its parts, at the same density.
#include "figure.hpp"
#include "support/random.hpp"

#include <whipcord/world.hpp>

#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace world_growth {

using namespace whipcord;

constexpr std::size_t batch = 250;
constexpr float area_per_part = 16.0f; // Square metres.

/// Boxes and capsules of about a metre, scattered over a square of ground.
class Field {
public:
    explicit Field(std::size_t count) : half_side_(0.5f * std::sqrt(area_per_part * static_cast<float>(count))) {
        for (std::size_t i = 0; i < count; ++i) {
            poses_.push_back({anywhere(), random_.rotation()});
            add(i);
        }
    }

    /// Each call works on other places and bodies, so that the large world cannot keep just a few of them in a cache.
    [[nodiscard]] std::array<figures::Contender, 4> work() {
        const auto each = [this](void (Field::*act)(const Pick&)) {
            const auto run = [this, act] {
                for (const Pick& pick : picks_) {
                    (this->*act)(pick);
                }
            };
            return figures::Contender{run, [this] { choose(); }};
        };
        return {each(&Field::cast), each(&Field::overlap), each(&Field::move), each(&Field::remove)};
    }

private:
    struct Pick {
        std::size_t body;
        glm::vec3 place;
        glm::vec3 direction;
    };

    glm::vec3 anywhere() { return random_.in_cube(1.0f) * glm::vec3(half_side_, 2.0f, half_side_); }

    void add(std::size_t i) {
        const Shape shape = i % 2 == 0 ? Shape::box({0.5f, 0.4f, 0.6f}) : Shape::capsule(0.5f, 0.3f);
        static_cast<void>(world_.add(shape, poses_[i], {BodyId{i}}));
    }

    void choose() {
        for (const Pick& pick : picks_) {
            add(pick.body); // This puts back what was removed, and is refused for the others.
        }
        picks_.clear();
        const std::size_t first = random_.index(poses_.size());
        for (std::size_t i = 0; i < batch; ++i) {
            picks_.push_back({(first + i) % poses_.size(), anywhere(), random_.direction()});
        }
    }

    void cast(const Pick& pick) {
        benchmark::DoNotOptimize(world_.cast({pick.place, pick.place + pick.direction * 5.0f, 0.1f}, {}));
    }

    void overlap(const Pick& pick) {
        world_.overlap({pick.place, pick.place + pick.direction * 2.0f, 1.0f}, {}, [](const Overlap& found) {
            benchmark::DoNotOptimize(found);
            return Visit::next;
        });
    }

    /// Far enough that the tree must change every time.
    void move(const Pick& pick) {
        Pose pose = poses_[pick.body];
        pose.position += pick.direction;
        benchmark::DoNotOptimize(world_.move(BodyId{pick.body}, pose, 1.0f / 60.0f));
    }

    void remove(const Pick& pick) { benchmark::DoNotOptimize(world_.remove(BodyId{pick.body})); }

    support::Random random_{1};
    float half_side_;
    World world_;
    std::vector<Pose> poses_;
    std::vector<Pick> picks_;
};

figures::Result growth() {
    Field few(1000);
    Field many(10000);
    const std::array names{"cast", "overlap", "move", "removal"};
    double worst = 0.0;
    std::string detail;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::vector<double> seconds = figures::race({few.work()[i], many.work()[i]});
        worst = maximum(worst, seconds[1] / seconds[0]);
        detail += figures::format("%s%s %.2f (%.0f ns among 10,000)", i == 0 ? "" : ", ", names[i],
                                  seconds[1] / seconds[0], 1e9 * seconds[1] / batch);
    }
    return figures::measured(worst, detail);
}

} // namespace world_growth

int main(int argc, char** argv) { return figures::report(argc, argv, {{"world.growth", world_growth::growth}}); }
