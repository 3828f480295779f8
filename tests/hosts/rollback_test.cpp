// The rollback example agrees with its server, plays each sound once, and draws a smooth motion.
#include "hosts/rollback.hpp"
#include "support/random.hpp"
#include "support/test.hpp"

#include <whipcord/world.hpp>

namespace rollback_test {

using namespace whipcord;

TEST_CASE("rollback: a shove that the client hears of late is replayed") {
    World world;
    REQUIRE_FALSE(world.add(Shape::box({0.5f, 0.5f, 4.0f}), {rollback::beam}).error);
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        support::Random random(seed);
        rollback::Session session;
        glm::vec3 drawn(0.0f);
        float fastest = 0.0f;
        float fastest_drawn = 0.0f;
        for (float time = 0.0f; time < 4.0f;) {
            const float frame_time = random.between(0.004f, 0.03f);
            time += frame_time;
            const GrappleButton button = time < 2.5f ? GrappleButton::held : GrappleButton::up;
            REQUIRE_FALSE(session.latch.record({button, drawn, rollback::beam - drawn}));
            const glm::vec3 position = session.frame(world, frame_time);
            const glm::vec3 less_the_correction(position.x - drawn.x, position.y - drawn.y, 0.0f);
            fastest_drawn = maximum(fastest_drawn, length(less_the_correction) / frame_time);
            fastest = maximum(fastest, length(session.client.current.velocity));
            drawn = position;
        }
        CHECK(session.client.current.position == session.server.player.position);
        CHECK(session.server.player.position.z > 1.0f);
        CHECK(session.server.events >= 3);
        CHECK(session.client.sounds.size() == session.server.events);
        CHECK(fastest_drawn <= 1.01f * fastest);
    }
}

} // namespace rollback_test
