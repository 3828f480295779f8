// A fixed tick under a variable frame rate, drawn by interpolation; and prediction with rollback, where no sound plays
// twice. The server shoves the player in mid-swing, which the client hears of only eight ticks later.
#pragma once

#include <whipcord/grapple.hpp>

#include <deque>
#include <set>
#include <vector>

namespace rollback {

inline constexpr float tick_time = 1.0f / 30.0f;
inline constexpr std::size_t latency = 8; ///< Ticks until the server's answer to a command arrives.
inline const glm::vec3 gravity(0.0f, -9.81f, 0.0f);
inline const glm::vec3 beam(12.0f, 10.0f, 0.0f);

/// All that a tick changes. A copy is a snapshot, and assignment is a rollback.
struct Player {
    glm::vec3 position{0.0f};
    glm::vec3 velocity{0.0f};
    whipcord::Grapple hook;
};

/// The same function on the client and the server.
inline whipcord::GrappleOutput simulate(Player& player, const whipcord::CollisionQuery& world,
                                        const whipcord::GrappleCommand& command) {
    const whipcord::GrappleOutput out =
        player.hook.step(world, {{player.position, player.velocity, gravity}, command}, tick_time);
    player.velocity += gravity * tick_time + out.velocity_change;
    player.position += player.velocity * tick_time;
    return out;
}

struct Client {
    void predict(const whipcord::CollisionQuery& world, const whipcord::GrappleCommand& command) {
        previous = current;
        const whipcord::GrappleOutput out = simulate(current, world, command);
        for (const whipcord::GrappleEvent& event : out.events) {
            if (played.insert(event.key()).second) {
                play_sound(event);
            }
        }
    }

    /// `confirmed` is the server's player after the oldest command that was still unanswered.
    void reconcile(const whipcord::CollisionQuery& world, const Player& confirmed) {
        unanswered.pop_front();
        current = confirmed;
        for (const whipcord::GrappleCommand& command : unanswered) {
            predict(world, command);
        }
    }

    void play_sound(const whipcord::GrappleEvent& event) { sounds.push_back(event.kind); }

    Player previous;
    Player current;
    std::deque<whipcord::GrappleCommand> unanswered;
    std::set<whipcord::EventKey> played; ///< A game drops the keys of shots that the server has confirmed as over.
    std::vector<whipcord::GrappleEventKind> sounds;
};

struct Server {
    void receive(const whipcord::CollisionQuery& world, const whipcord::GrappleCommand& command) {
        player.velocity.z += ++ticks == 40 ? 1.0f : 0.0f; // The shove.
        events += simulate(player, world, command).events.size();
        in_flight.push_back(player);
    }

    Player player;
    std::deque<Player> in_flight;
    int ticks = 0;
    std::size_t events = 0;
};

/// A client and its server in one process.
struct Session {
    /// Runs the ticks that are due in a frame, and returns where to draw the player.
    glm::vec3 frame(const whipcord::CollisionQuery& world, float frame_time) {
        for (unsimulated += frame_time; unsimulated >= tick_time; unsimulated -= tick_time) {
            const whipcord::GrappleCommand command = latch.take();
            client.unanswered.push_back(command);
            client.predict(world, command);
            server.receive(world, command);
            if (server.in_flight.size() > latency) {
                client.reconcile(world, server.in_flight.front());
                server.in_flight.pop_front();
            }
        }
        return whipcord::mix(client.previous.position, client.current.position, fraction());
    }

    /// How far the frame is between the last two ticks.
    [[nodiscard]] float fraction() const { return unsimulated / tick_time; }

    Client client;
    Server server;
    whipcord::GrappleLatch latch; ///< Keeps a click that begins and ends between two ticks.
    float unsimulated = 0.0f;
};

} // namespace rollback
