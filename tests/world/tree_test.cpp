// The world's trees change no answer, and its meshes have no cracks.
#include "support/allocations.hpp"
#include "support/random.hpp"
#include "support/test.hpp"

#include <whipcord/world.hpp>

#include <map>
#include <vector>

namespace tree_test {

using namespace whipcord;

struct Thing {
    Shape shape;
    Pose pose;
};

Thing any_thing(support::Random& random) {
    const glm::vec3 size = glm::vec3(0.6f) + random.in_cube(0.5f);
    const bool box = random.between(0.0f, 1.0f) < 0.5f;
    return {box ? Shape::box(size) : Shape::capsule(size.y, size.x), {random.in_cube(8.0f), random.rotation()}};
}

std::vector<BodyId> touched(const World& world, const Capsule& capsule) {
    std::vector<BodyId> found;
    world.overlap(capsule, {}, [&](const Overlap& overlap) {
        found.push_back(overlap.collider.body);
        return Visit::next;
    });
    return found;
}

/// Asks a world of its own about each thing, so that no tree has a say.
void check_against_each_alone(const World& world, const std::map<BodyId, Thing>& things, support::Random& random) {
    std::vector<World> alone(things.size());
    std::size_t next = 0;
    for (const auto& [id, thing] : things) {
        alone[next++].add(thing.shape, thing.pose, {id});
    }
    for (int i = 0; i < 100; ++i) {
        const Cast cast{random.in_cube(9.0f), random.in_cube(9.0f), i % 2 == 0 ? 0.0f : random.between(0.0f, 1.0f)};
        Hit first{{}, 2.0f};
        std::vector<BodyId> all;
        for (const World& one : alone) {
            const Hit hit = one.cast(cast, {}).value_or(first);
            first = hit.fraction < first.fraction ? hit : first;
            for (const BodyId id : touched(one, {cast.from, cast.to, cast.radius})) {
                all.push_back(id);
            }
        }
        const Hit got = world.cast(cast, {}).value_or(Hit{{}, 2.0f});
        CHECK(got.collider.body == first.collider.body);
        CHECK(got.fraction == first.fraction);
        CHECK(touched(world, {cast.from, cast.to, cast.radius}) == all);
    }
}

TEST_CASE("world: answers are those of each part alone, as parts come, move and go in any order") {
    for (const std::uint32_t seed : {1U, 2U, 3U}) {
        support::Random random(seed);
        World world;
        std::map<BodyId, Thing> things;
        for (int change = 1; change <= 1500; ++change) {
            const BodyId id{static_cast<std::uint64_t>(random.between(0.0f, 200.0f))};
            Thing thing = any_thing(random);
            if (things.count(id) == 0) {
                REQUIRE_FALSE(world.add(thing.shape, thing.pose, {id}).error);
                REQUIRE_FALSE(world.move(id, thing.pose, 0.0f));
                things[id] = thing;
            } else if (change % 3 == 0) {
                REQUIRE_FALSE(world.remove(id));
                things.erase(id);
            } else {
                thing.pose.position =
                    mix(things[id].pose.position, thing.pose.position, change % 2 == 0 ? 0.01f : 1.0f);
                REQUIRE_FALSE(world.move(id, thing.pose, 0.1f));
                things[id].pose = thing.pose;
            }
            if (change % 500 == 0) {
                check_against_each_alone(world, things, random);
            }
        }
    }
}

TEST_CASE("world: thousands of parts in one place are all visited in order, and the lowest id wins a tie") {
    World world;
    const std::uint64_t count = 3001; // A prime, so that the steps below reach every id.
    for (std::uint64_t i = 0; i < count; ++i) {
        world.add(Shape::sphere(1.0f), {}, {BodyId{(i * 1234 + 77) % count}});
    }
    const std::vector<BodyId> found = touched(world, {{}, {}, 1.0f});
    REQUIRE(found.size() == count);
    for (std::uint64_t i = 0; i < count; ++i) {
        CHECK(found[i] == BodyId{i});
    }
    CHECK(world.cast({{0, 5, 0}, {}}, {}).value().collider.body == BodyId{0});
    const std::size_t before = support::allocations_so_far();
    for (std::uint64_t i = 0; i < count; ++i) {
        CHECK_FALSE(world.move(BodyId{i}, {{3.0f * static_cast<float>(i), 0, 0}}, 0.0f));
        CHECK_FALSE((i % 2 == 0 && world.remove(BodyId{i})));
    }
    CHECK(support::allocations_so_far() == before);
    CHECK(world.cast({{-5, 0, 0}, {50, 0, 0}}, {}).value().collider.body == BodyId{1});
}

TEST_CASE("world: no ray or tiny sphere slips through a shared edge or corner, near the origin or far from it") {
    constexpr std::uint32_t side = 12;
    support::Random random(5);
    for (const float away : {0.0f, 300.0f, 5000.0f}) {
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t row = 0; row < side; ++row) {
            for (std::uint32_t column = 0; column < side; ++column) {
                const glm::vec3 regular(0.1f * static_cast<float>(column), 0.0f, 2.0f * static_cast<float>(row));
                vertices.push_back(regular + away + random.in_cube(1.0f) * glm::vec3(0.02f, 0.01f, 0.02f));
                const std::uint32_t i = row * side + column;
                if (row > 0 && column > 0) {
                    indices.insert(indices.end(), {i, i - 1, i - side, i - 1, i - side - 1, i - side});
                }
            }
        }
        World world;
        REQUIRE_FALSE(world.add(TriangleMesh{vertices, indices}).error);
        int slipped = 0;
        for (std::uint32_t i = 0; i < 20000; ++i) {
            const std::uint32_t corner = (3 + i % 6) * side + 3 + i / 6 % 6;
            const std::uint32_t other = corner + std::array{1U, side, side - 1}[i / 36 % 3];
            const glm::vec3 aim = mix(vertices[corner], vertices[other], i % 5 == 0 ? 0 : random.between(0.0f, 1.0f));
            const glm::vec3 back = (random.in_cube(0.5f) + glm::vec3(0, i % 2 == 0 ? 1 : -1, 0)) * 60.0f;
            slipped += world.cast({aim + back, aim - back, i % 7 == 0 ? 1e-6f : 0.0f}, {}) ? 0 : 1;
        }
        CHECK(slipped == 0);
    }
}

} // namespace tree_test
