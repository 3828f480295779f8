// A server and two clients in one process. Two runners cut at each other as they pass, over links with delay and
// jitter. The server sweeps each blade through the crowd as its client saw it, and so confirms the hits that the client
// showed.
#include <whipcord/blade.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <random>

namespace wc = whipcord;

constexpr int frames_a_tick = 2; // The clients run at 60 Hz, and the server at 30.
constexpr float dt = 1.0f / 60.0f;

// A real game binds its own skeleton with `bind_hurtboxes(skeleton, rig, skin)`. This one has hips and a head.
const std::array<int, 2> parents{wc::no_joint, 0};
const std::array<wc::JointTransform, 2> standing{{{{0.0f, 0.9f, 0.0f}}, {{0.0f, 0.7f, 0.0f}}}};

void log_if_refused(const wc::Error& error) {
    if (error) {
        std::puts(error.message().c_str());
    }
}

/// Each player runs to and fro in its own lane, at up to 6 m/s.
glm::vec3 place_of(std::size_t player, float time) {
    return {(player == 0 ? 3.0f : -3.0f) * std::sin(2.0f * time), 0.0f, player == 0 ? 0.0f : 0.9f};
}

/// Delivers messages in order, each after a delay plus up to 50 ms of jitter.
template <class Message> struct Link {
    float delay = 0.0f;
    std::minstd_rand random{};
    std::deque<std::pair<float, Message>> queue{};

    void send(float now, const Message& message) {
        queue.emplace_back(now + delay + 0.001f * static_cast<float>(random() % 50), message);
    }

    template <class Handler> void receive(float now, Handler handle) {
        for (; !queue.empty() && queue.front().first <= now; queue.pop_front()) {
            handle(queue.front().second);
        }
    }
};

struct Snapshot {
    std::uint64_t tick = 0;
    std::array<glm::vec3, 2> places{};
};

/// One frame of a client's weapon, and the moments of the server's clock that the client showed during it.
struct Command {
    wc::BladeInput input;
    wc::CrowdTime from;
    wc::CrowdTime to;
};

wc::Crowd make_crowd() {
    wc::CrowdSettings settings;
    settings.max_rewind_ticks = 12; // 0.4 s. A client that lags more than this must lead its target.
    wc::Crowd crowd;
    log_if_refused(crowd.configure(settings));
    const wc::BoundHurtboxes body = wc::bind_hurtboxes({parents, standing}, std::array{wc::BoneHurtbox{0, 1, 0.2f}});
    for (const wc::OwnerId player : {wc::OwnerId{0}, wc::OwnerId{1}}) {
        log_if_refused(crowd.add({wc::BodyId::none, {}, player}, body.binding));
    }
    return crowd;
}

void record(wc::Crowd& crowd, const Snapshot& snapshot) {
    for (std::size_t player = 0; player < snapshot.places.size(); ++player) {
        log_if_refused(crowd.set_pose(wc::OwnerId{player}, standing, {snapshot.places[player]}));
    }
    crowd.end_tick(snapshot.tick);
}

struct Client {
    std::size_t player = 0;
    Link<Snapshot> down;
    Link<Command> up;
    wc::Crowd crowd = make_crowd(); // The snapshots that have arrived.
    wc::Blade blade{};
    wc::CrowdTime shown{};
    std::size_t hits = 0;

    void frame(int number) {
        const float now = static_cast<float>(number) * dt;
        down.receive(now, [&](const Snapshot& snapshot) { record(crowd, snapshot); });

        // Others are drawn late enough for the snapshots on both sides of that moment to have arrived.
        const int drawn = std::max(number - static_cast<int>((down.delay + 0.1f) / dt), 0);
        Command command{{},
                        shown,
                        {static_cast<std::uint64_t>(drawn / frames_a_tick),
                         static_cast<float>(drawn % frames_a_tick) / frames_a_tick}};
        shown = command.to;

        // The player spins with the sword held out, and each turn is an attack.
        const float turns = 2.7f * now;
        command.input.pose.position = place_of(player, now) + glm::vec3(0.0f, 1.2f, 0.0f);
        command.input.pose.rotation = wc::compose(wc::rotation_about({0, 1, 0}, 2.0f * wc::pi * turns),
                                                  wc::rotation_about({1, 0, 0}, 0.5f * wc::pi));
        command.input.attack.id = 1 + static_cast<std::uint32_t>(turns);
        command.input.filter.ignored_owner = wc::OwnerId{player};
        const wc::BladeOutput out = blade.step(crowd.rewind(command.from, command.to), command.input, dt);
        log_if_refused(out.error);
        hits += out.events.size();
        up.send(now, command);
    }
};

/// What the server keeps for each player. A real server also checks that the commands are possible.
struct Seat {
    wc::Blade blade;
    std::size_t hits = 0;

    void run(const wc::Crowd& crowd, const Command& command) {
        const wc::RewoundCrowd seen = crowd.rewind(command.from, command.to);
        const wc::BladeOutput out = blade.step(seen, command.input, dt);
        log_if_refused(out.error);
        hits += out.events.size();
    }
};

int main() {
    std::array<Client, 2> clients{{{0, {0.02f}, {0.02f}}, {1, {0.09f}, {0.09f}}}};
    std::array<Seat, 2> seats;
    wc::Crowd crowd = make_crowd();

    constexpr int played = 60 * 60;
    for (int frame = 1; frame <= played + 30; ++frame) { // The last half second lets the last commands arrive.
        const float now = static_cast<float>(frame) * dt;
        if (frame % frames_a_tick == 0) {
            const Snapshot snapshot{crowd.tick() + 1, {place_of(0, now), place_of(1, now)}};
            record(crowd, snapshot);
            for (Client& client : clients) {
                client.down.send(now, snapshot);
                client.up.receive(now, [&](const Command& command) { seats[client.player].run(crowd, command); });
            }
        }
        for (Client& client : clients) {
            if (frame <= played) {
                client.frame(frame);
            }
        }
    }
    for (const Client& client : clients) {
        std::printf("%3.0f ms each way: the client showed %zu hits, and the server confirmed %zu\n",
                    static_cast<double>(1000.0f * client.up.delay), client.hits, seats[client.player].hits);
    }
}
