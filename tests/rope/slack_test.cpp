#include "rope/clocks.hpp"

#include <whipcord/grapple/tube.hpp>

namespace slack_test {

using namespace rope_scenes;
using support::about;

float length_of(Span<const glm::vec3> points) {
    float sum = 0.0f;
    for (std::size_t i = 1; i < points.size(); ++i) {
        sum += distance(points[i - 1], points[i]);
    }
    return sum;
}

/// Whether any of 50 points on each piece of the line is inside a box.
bool enters(Span<const glm::vec3> points, const glm::vec3& centre, const glm::vec3& half) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        for (int k = 0; k <= 50; ++k) {
            const glm::vec3 p = mix(points[i - 1], points[i], static_cast<float>(k) / 50.0f) - centre;
            if (std::fabs(p.x) < half.x && std::fabs(p.y) < half.y && std::fabs(p.z) < half.z) {
                return true;
            }
        }
    }
    return false;
}

TEST_CASE("a drawn rope has the catenary's sag and a hanging chain's period") {
    CHECK(sag_error(30) < 0.01f);
    CHECK(period_error(30) < 0.01f);
}

TEST_CASE("a drawn rope drapes over a rail that is thinner than its links, and lies on the floor") {
    for (const int rate : {30, 144}) {
        CAPTURE(rate);
        World world;
        const glm::vec3 rail(0.13f, 1.0f, 0.0f);
        const glm::vec3 half(0.08f, 0.08f, 5.0f);
        must(world.add(Shape::box(half), {rail}).error);
        must(world.add(Shape::box({20.0f, 0.5f, 20.0f}), {{0.0f, -0.5f, 0.0f}}).error);
        SlackRope rope;
        const SlackRopeInput input{path_through({{-5.0f, 1.3f, 0.0f}, {5.0f, 1.3f, 0.0f}}, 2.5f)};
        for (int i = 0; i < 12 * rate; ++i) {
            const SlackRopeOutput out = rope.step(world, input, 1.0f / static_cast<float>(rate));
            REQUIRE(out.casts <= rope.settings().max_casts);
            REQUIRE(!enters(rope.points(), rail, half));
        }
        int on_floor = 0;
        float over_rail = 0.0f;
        for (const glm::vec3& point : rope.points()) {
            on_floor += point.y == about(0.02f, 0.002f) ? 1 : 0;
            over_rail = std::fabs(point.x - rail.x) < 0.3f ? maximum(over_rail, point.y) : over_rail;
        }
        CHECK(on_floor >= 8);
        CHECK(over_rail == about(1.17f, 0.1f));
        CHECK(length_of(rope.points()) == about(12.5f, 0.3f));
        for (const ChainParticle& particle : rope.state().particles) {
            CHECK(length(particle.velocity) < 0.1f);
        }
    }
}

TEST_CASE("a drawn rope becomes its taut path as the slack goes, and vanishes with it") {
    World world;
    const glm::vec3 half(0.3f, 10.0f, 0.3f);
    must(world.add(Shape::box(half)).error);
    SlackRope rope;
    SlackRopeInput input{
        path_through({{-5.0f, 0.0f, -3.0f}, {-0.33f, 0.0f, 0.33f}, {0.33f, 0.0f, 0.33f}, {5.0f, 0.0f, -3.0f}}, 0.0f)};
    for (int i = 200; i >= 0; --i) {
        input.rope.slack = 0.01f * static_cast<float>(i);
        must(rope.step(world, input, 1.0f / 60.0f).error);
        REQUIRE(!enters(rope.points(), {}, half));
        for (const glm::vec3& point : rope.points()) {
            REQUIRE((std::fabs(point.x) > 0.3f || point.z > 0.0f)); // On the path's side of the post.
        }
    }
    CHECK(rope.points().size() == 4);
    CHECK(rope.step(world, input, 1.0f / 60.0f).casts == 1);
    must(rope.step(world, {}, 1.0f / 60.0f).error);
    CHECK(rope.points().empty());
}

/// Steps the rope at 60 Hz, and returns the furthest that any particle has moved.
float furthest_move(SlackRope& rope, const World& world, const SlackRopeInput& input) {
    const auto before = rope.state().particles;
    must(rope.step(world, input, 1.0f / 60.0f).error);
    float furthest = 0.0f;
    for (std::size_t i = 0; i < before.size(); ++i) {
        furthest = maximum(furthest, distance(before[i].position, rope.state().particles[i].position));
    }
    return furthest;
}

TEST_CASE("a drawn rope whose slack is taken in at once straightens over a few frames") {
    const World world;
    SlackRope rope;
    SlackRopeInput input{path_through({{0.0f, 0.0f, 0.0f}, {10.0f, 0.0f, 0.0f}}, 2.5f)}; // It sags by 3.3 m.
    play(rope, world, input, 10.0f);
    input.rope.slack = 0.0f;
    for (int frame = 0; frame < 12; ++frame) {
        CHECK(furthest_move(rope, world, input) < 0.5f * 3.3f);
    }
    CHECK(rope.points().size() == 2);
}

TEST_CASE("a drawn rope that falls among the bars of a grating snags, and does not jump back to its path") {
    for (const float gap : {0.17f, 0.23f, 0.31f}) {
        CAPTURE(gap);
        World world;
        const glm::vec3 half(0.03f, 0.1f, 5.0f);
        std::vector<glm::vec3> bars;
        for (int i = -12; i <= 12; ++i) {
            bars.emplace_back(gap * static_cast<float>(i), -4.0f + 0.15f * static_cast<float>(i % 3), 0.0f);
            must(world.add(Shape::box(half), {bars.back()}).error);
        }
        SlackRope rope;
        SlackRopeInput input{path_through({{-2.0f, 0.0f, 0.0f}, {2.0f, 0.0f, 0.3f}}, 0.0f)};
        float furthest = 0.0f;
        for (int frame = 0; frame < 360; ++frame) {
            input.rope.slack += 0.05f;
            furthest = maximum(furthest, furthest_move(rope, world, input));
        }
        CHECK(furthest < 1.0f);
        for (const glm::vec3& bar : bars) {
            CHECK(!enters(rope.points(), bar, half - 0.005f));
        }
    }
}

TEST_CASE("the pieces of a cut rope keep their lengths, and hang from their own ends") {
    const World world;
    SlackRope rope;
    CHECK(rope.cut({}).code() == ErrorCode::contradiction);
    play(rope, world, {path_through({{0.0f, 0.0f, 0.0f}, {8.0f, 0.0f, 0.0f}}, 0.0f)}, 0.1f);
    must(rope.cut({2.0f, 0.0f, 0.0f}));
    play(rope, world, {}, 25.0f, 30);
    CHECK(rope.points()[rope.points().size() - 1] == about(glm::vec3(0.0f, -2.0f, 0.0f), 0.03f));
    CHECK(rope.points_beyond_cut()[0] == about(glm::vec3(8.0f, -6.0f, 0.0f), 0.03f));
}

struct Vertex {
    float tag = 7.0f;
    std::array<float, 2> uv{};
    glm::vec3 position{0.0f};
    glm::vec3 normal{0.0f};
};

TEST_CASE("a tube is closed, faces outwards, keeps its thickness round bends, and touches nothing else in a vertex") {
    const std::vector<glm::vec3> points{{0, 0, 0}, {0, 0, 0}, {0, 2, 0}, {3, 2, 0}, {3, 2, 1}, {3, 2, 1}};
    TubeSettings settings;
    settings.radius = 0.1f;
    settings.sides = 8;
    const TubeSize size = tube_size(points.size(), settings.sides);
    std::vector<Vertex> mesh(size.vertices);
    std::vector<std::uint32_t> indices(size.indices);
    const TubeBuffers buffers{{&mesh[0].position.x, mesh.size(), sizeof(Vertex)},
                              {&mesh[0].normal.x, mesh.size(), sizeof(Vertex)},
                              {mesh[0].uv.data(), mesh.size(), sizeof(Vertex)},
                              indices};
    must(write_tube(points, settings, buffers).error);
    // The signed volume is right from any origin only if the mesh is closed and wound outwards.
    for (const glm::vec3& origin : {glm::vec3(0.0f), glm::vec3(3.0f, -4.0f, 5.0f)}) {
        float volume = 0.0f;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return mesh.at(indices[i + k]).position - origin; };
            volume += dot(corner(0), cross(corner(1), corner(2))) / 6.0f;
        }
        CHECK(volume == about(6.0f * 0.01f * std::sqrt(8.0f), 1e-4f)); // Length times the octagon's area.
    }
    for (const Vertex& vertex : mesh) {
        CHECK(vertex.tag == 7.0f);
        CHECK(is_unit(vertex.normal));
    }
    CHECK(mesh.back().uv[1] == about(30.0f, 1e-3f));

    settings.sides = 9;
    CHECK(std::string(write_tube(points, settings, buffers).error.field().c_str()) == "positions");
}

} // namespace slack_test
