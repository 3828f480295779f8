#include <whipcord/core/detail/checked_query.hpp>
#include <whipcord/core/detail/particle_chain.hpp>
#include <whipcord/world/world.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <vector>

namespace particle_chain_test {

using namespace whipcord;
using Particles = std::vector<ChainParticle>;

/// A straight chain of 1 kg a link, with half a link's mass at each end.
Particles chain_between(const glm::vec3& from, const glm::vec3& to, float chain_length, int links) {
    Particles chain;
    for (int i = 0; i <= links; ++i) {
        const float fraction = static_cast<float>(i) / static_cast<float>(links);
        chain.push_back(detail::chain_particle(mix(from, to, fraction), glm::vec3(0.0f), i % links == 0 ? 0.5f : 1.0f,
                                               chain_length / static_cast<float>(links)));
    }
    return chain;
}

detail::ChainTick tick_of(float dt) {
    detail::ChainTick tick;
    tick.dt = dt;
    tick.gravity = {0.0f, -9.81f, 0.0f};
    tick.radius = 0.03f;
    return tick;
}

float length_of(const Particles& chain) {
    float sum = 0.0f;
    for (std::size_t i = 1; i < chain.size(); ++i) {
        sum += distance(chain[i - 1].position, chain[i].position);
    }
    return sum;
}

float energy_of(const Particles& chain) {
    float sum = 0.0f;
    for (const ChainParticle& particle : chain) {
        sum += particle.mass * (0.5f * length_squared(particle.velocity) + 9.81f * particle.position.y);
    }
    return sum;
}

TEST_CASE("a chain between two pins settles into the catenary, also far from the origin and nearly taut") {
    struct Case {
        float length, sag, x;
    };
    for (const Case& c : {Case{11.0f, 2.003f, 0.0f}, Case{11.0f, 2.003f, 1000.0f}, Case{10.01f, 0.1937f, 0.0f}}) {
        detail::ChainTick tick = tick_of(1.0f / 30.0f);
        tick.first = glm::vec3(c.x, 0.0f, 0.0f);
        tick.last = glm::vec3(c.x + 10.0f, 0.0f, 0.0f);
        tick.drag = 2.0f;
        Particles chain = chain_between(*tick.first, *tick.last, c.length, 32);
        for (int i = 0; i < 300; ++i) {
            detail::step_chain(chain, tick, nullptr);
        }
        CAPTURE(c.length);
        CAPTURE(c.x);
        CHECK(std::fabs(-chain[16].position.y - c.sag) < 0.01f);
        CHECK(length(chain[16].velocity) < 0.05f);
    }
}

TEST_CASE("a chain that falls from the horizontal keeps its length and gains no energy, at any step") {
    for (const float dt : {0.25f, 1.0f / 60.0f, 1.0f / 1000.0f}) {
        detail::ChainTick tick = tick_of(dt);
        tick.first = glm::vec3(0.0f);
        Particles chain = chain_between(*tick.first, {20.0f, 0.0f, 0.0f}, 20.0f, 40);
        chain.back().mass = 20.0f;
        float longest = 0.0f;
        float most_energy = 0.0f;
        float lowest = 0.0f;
        for (float time = 0.0f; time < 6.0f; time += dt) {
            detail::step_chain(chain, tick, nullptr);
            longest = maximum(longest, length_of(chain));
            most_energy = maximum(most_energy, energy_of(chain));
            lowest = minimum(lowest, chain.back().position.y);
        }
        CHECK(longest < 20.1f);
        CHECK(most_energy < 10.0f); // Of about 8000 J that the fall frees.
        CHECK(lowest < -19.0f);
    }
}

TEST_CASE("a chain lands on a thin floor and comes to rest, with one cast a particle") {
    World world;
    REQUIRE(!world.add(Shape::box({50.0f, 0.005f, 50.0f}), {{0.0f, -0.005f, 0.0f}}).error);
    for (const float dt : {0.1f, 1.0f / 60.0f}) {
        const detail::ChainTick tick = tick_of(dt);
        Particles chain = chain_between({0.0f, 5.0f, 0.0f}, {6.0f, 13.0f, 0.0f}, 10.0f, 24);
        for (float time = 0.0f; time < 6.0f; time += dt) {
            detail::CheckedQuery query(world);
            detail::step_chain(chain, tick, &query);
            REQUIRE(query.casts() <= chain.size());
        }
        for (const ChainParticle& particle : chain) {
            CHECK(std::fabs(particle.position.y - tick.radius) < 0.002f);
            CHECK(length(particle.velocity) < 0.01f);
        }
    }
}

TEST_CASE("friction holds a chain on a table until enough of it hangs over the edge") {
    World world;
    REQUIRE(!world.add(Shape::box({5.0f, 0.5f, 5.0f}), {{-5.0f, -0.5f, 0.0f}}).error);
    // With a coefficient of 0.5, it slides once a third hangs.
    for (const float overhang : {0.5f, 3.0f}) {
        detail::ChainTick tick = tick_of(1.0f / 60.0f);
        tick.drag = 2.0f;
        Particles chain = chain_between({overhang - 4.0f, 0.04f, 0.0f}, {overhang, 0.04f, 0.0f}, 4.0f, 40);
        for (int i = 0; i < 300; ++i) {
            detail::CheckedQuery query(world);
            detail::step_chain(chain, tick, &query);
        }
        CHECK((chain[0].position.y > 0.0f) == (overhang < 1.0f));
        CHECK(chain.back().position.y < -0.3f);
    }
}

} // namespace particle_chain_test
