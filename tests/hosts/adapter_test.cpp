// The adapters beyond the conformance scene: random queries against the builtin engine, and a rope that wraps.
#include "hosts/player.hpp"
#include "rates.hpp"
#include "support/random.hpp"

#include <whipcord/core/detail/checked_query.hpp>
#include <whipcord/core/detail/closest.hpp>
#include <whipcord/grapple.hpp>

#include <string>

namespace adapter_test {

using namespace whipcord;

void scatter(hosts::Engine& engine) {
    support::Random random(3);
    for (Tag tag = 0; tag < 30; ++tag) {
        const glm::vec3 size = glm::vec3(0.7f) + random.in_cube(0.5f);
        const Shape shape = tag % 3 == 0 ? Shape::box(size) : Shape::capsule(tag % 3 == 1 ? size.y : 0.0f, size.x);
        hosts::BodyDescription body{{{shape, {}, tag}}, {random.in_cube(6.0f), random.rotation()}};
        body.parts[0].shape.kind = tag % 3 == 2 ? ShapeKind::sphere : shape.kind;
        engine.add(body);
    }
}

int count_overlaps(const CollisionQuery& world, const Capsule& capsule) {
    int count = 0;
    world.overlap(capsule, {}, [&](const Overlap&) {
        ++count;
        return Visit::next;
    });
    return count;
}

TEST_CASE("adapters: random queries agree with the builtin engine's to 2 cm, and no answer is broken") {
    const support::NoTraps no_traps;
    const auto exact = hosts::make_engine("builtin");
    scatter(*exact);
    for (const std::string_view name : hosts::engine_names()) {
        CAPTURE(std::string(name));
        const auto engine = hosts::make_engine(name);
        scatter(*engine);
        detail::CheckedQuery checked(engine->query());
        support::Random random(4);
        int compared = 0;
        int late = 0;
        for (int i = 0; i < 3000; ++i) {
            const Cast cast{random.in_cube(7.0f), random.in_cube(7.0f),
                            i % 2 == 0 ? 0.0f : random.between(0.03f, 0.5f)};
            const float got = checked.cast(cast, {}).value_or(Hit{{}, 1.0f}).fraction;
            const Capsule fat{cast.from, cast.to, cast.radius + 0.02f};
            const Capsule thin{cast.from, cast.to, maximum(cast.radius - 0.02f, 0.0f)};
            const int overlaps = count_overlaps(engine->query(), {cast.from, cast.to, cast.radius});
            CHECK(overlaps <= count_overlaps(exact->query(), fat));
            CHECK((cast.radius == 0.0f || overlaps >= count_overlaps(exact->query(), thin)));
            if (count_overlaps(exact->query(), {cast.from, cast.from, fat.radius}) == 0) {
                const auto reach = [&](const Capsule& sphere) {
                    return exact->query()
                        .cast({cast.from, cast.to, sphere.radius}, {})
                        .value_or(Hit{{}, 1.0f})
                        .fraction;
                };
                CHECK(got >= reach(fat));
                late += (got - reach(thin)) * distance(cast.from, cast.to) > 0.02f ? 1 : 0;
                ++compared;
            }
        }
        CHECK_FALSE(checked.error());
        CHECK(compared > 2000);
        CHECK(late <= (name == "bullet" ? compared / 200 : 0)); // Bullet's rays miss now and then near an edge.
    }
}

TEST_CASE("adapters: a rope wraps round a beam and stays out of it") {
    for (const std::string_view name : hosts::engine_names()) {
        CAPTURE(std::string(name));
        hosts_test::at_each_rate([&](int rate, float dt) {
            const auto engine = hosts::make_engine(name);
            const Shape beam = Shape::box({0.3f, 0.3f, 3.0f});
            const Pose beam_pose{{0.0f, 5.0f, 0.0f}};
            engine->add({{{beam}}, beam_pose});
            const BodyId player = engine->add(hosts::player_body({-6.0f, 2.0f, 0.0f}, OwnerId{1}));
            WrappingGrapple hook;
            WrappingGrappleSettings settings = WrappingGrappleSettings::rigid();
            REQUIRE_FALSE(hook.configure(settings));
            REQUIRE_FALSE(hook.attach(engine->query(), {{0.0f, 10.0f, 0.0f}}, 10.0f));
            std::size_t most_bends = 0;
            for (int tick = 0; tick < 5 * rate; ++tick) {
                const GrapplePlayer body{engine->pose(player).position, engine->velocity(player), hosts::gravity,
                                         hosts::player_mass, Filter{all_layers, OwnerId{1}}};
                const GrappleOutput out = hook.step(engine->query(), {body, {GrappleButton::held}}, dt);
                REQUIRE_FALSE(out.error);
                glm::vec3 from = hook.state().hook;
                for (const auto& bend : hook.state().path.bends) {
                    CHECK(detail::gap_between({from, bend.position}, beam, beam_pose) > 0.0f);
                    from = bend.position;
                }
                CHECK(detail::gap_between({from, body.position}, beam, beam_pose) > 0.0f);
                most_bends = maximum(most_bends, hook.state().path.bends.size());
                engine->set_velocity(player, body.velocity + out.velocity_change);
                engine->step(dt);
            }
            CHECK(most_bends >= 1);
            CHECK(on_rope(hook.phase()));
        });
    }
}

} // namespace adapter_test
