// How often the blade is wrong about real rigs: from their own clips, and on a server that rewinds them.
#include "blade/random_swings.hpp"
#include "blade/rig_reference.hpp"
#include "figure.hpp"
#include "sword/fighter.hpp"

#include <algorithm>
#include <array>
#include <deque>

namespace blade_figures::rigs {

using namespace blade_reference;
using namespace whipcord;
using sword::require;

constexpr OwnerId victim{1};
constexpr const char* no_rigs = "WHIPCORD_RIGS names no folder of rigs with clips";

/// Every rig, no taller than a person.
const std::deque<sword::Fighter>& fighters() {
    static const std::deque<sword::Fighter> all = [] {
        std::deque<sword::Fighter> loaded;
        for (const std::string& path : common::rig_files()) {
            common::Loaded<common::Character> file = common::load_character(path);
            if (!file.value) {
                throw std::runtime_error(file.error);
            }
            common::set_height(*file.value, std::min(common::height_of(*file.value), 1.8f));
            loaded.emplace_back(std::move(*file.value));
        }
        return loaded;
    }();
    return all;
}

Joints pose_at(const common::Character& character, const common::Clip& clip, double time) {
    Joints pose = character.rest;
    common::sample(character, clip, static_cast<float>(time), pose);
    return pose;
}

/// A rig that plays a clip as a target.
struct Performer {
    const sword::Fighter* fighter;
    const common::Clip* clip;

    [[nodiscard]] Rods rods_in(const Joints& pose) const {
        return rods_of(fighter->character.parents, pose, fighter->hurtboxes.hurtboxes());
    }
    [[nodiscard]] Joints at(double time) const { return pose_at(fighter->character, *clip, time); }
};

/// Each rig's walk, run and attack, or its first clip if it has none of those.
std::vector<Performer> performers() {
    std::vector<Performer> all;
    for (const sword::Fighter& fighter : fighters()) {
        const std::size_t before = all.size();
        for (const common::ClipRole role : {common::ClipRole::walk, common::ClipRole::run, common::ClipRole::attack}) {
            if (const common::Clip* clip = pick_clip(fighter.character, role)) {
                all.push_back({&fighter, clip});
            }
        }
        if (all.size() == before && !fighter.character.clips.empty()) {
            all.push_back({&fighter, fighter.character.clips.data()});
        }
    }
    return all;
}

/// A body that runs at up to 5 m/s along each horizontal axis, and turns at up to 3 radians a second.
Target random_body(support::Random& random) {
    const glm::dvec3 up(0.0, 1.0, 0.0);
    const glm::dquat facing = glm::angleAxis(between(random, -pi, pi), up);
    const glm::dvec3 velocity = glm::dvec3(random.in_cube(5.0f)) * glm::dvec3(1.0, 0.0, 1.0);
    return {{}, {glm::dvec3(0.0), facing}, velocity, up, between(random, -3.0f, 3.0f)};
}

JointTransform root_at(const Target& body, double time) {
    const Pose pose = body.at(time).pose();
    return {pose.position, pose.rotation};
}

/// How fast a body's own motion can move its hurtboxes, which are within 3 m of its origin.
double speed_of(const Target& body) { return glm::length(body.velocity) + 3.0 * std::fabs(body.spin); }

/// A point that is up to 25 cm along each axis from one of the hurtboxes, in the body's own space.
glm::dvec3 point_near(support::Random& random, const Film& film, double time) {
    const Rod rod = film.at(time, random.index(film.size()));
    return rod.start + glm::dvec3(random.in_cube(0.25f));
}

struct Victim {
    Performer performer;
    sword::BakedClip baked{performer.fighter->character, *performer.clip};
    Film film{static_cast<double>(baked.duration), 720.0,
              [this](double time) { return performer.rods_in(performer.at(time)); }};
};

/// The true path of the default blade, from the character's own keys and matrices.
Film film_of_sword(const sword::Fighter& fighter, const common::Clip& clip) {
    const common::Character& character = fighter.character;
    const WeaponBinding& weapon = fighter.weapon.binding;
    const Capsule at_rest = to_world(weapon.pose(character.rest).pose, Capsule{{0, 0, 0}, {0, 1, 0}});
    const glm::dmat4 to_hand = glm::inverse(matrix_of(character.parents, character.rest, weapon.joint()));
    return {static_cast<double>(clip.duration), 1440.0, [&](double time) {
                const glm::dmat4 hand =
                    matrix_of(character.parents, pose_at(character, clip, time), weapon.joint()) * to_hand;
                const glm::dvec3 base = moved(hand, at_rest.start);
                return Rods{{base, base + glm::normalize(moved(hand, at_rest.end) - base), 0.02}};
            }};
}

/// One window of 0.2 s of an attack, judged once and played at each rate.
void try_attack(support::Random& random, const WeaponBinding& weapon, const sword::BakedClip& attack, const Film& sword,
                const Victim& target, Score& score) {
    constexpr float window = 0.2f;
    const float opens = random.between(0.0f, std::max(attack.duration - window, 0.0f));
    const float begins = random.between(0.0f, std::max(target.baked.duration - window, 0.0f));
    const auto sword_at = [&](double time) { return sword.at(static_cast<double>(opens) + time); };
    Target body = random_body(random);
    const double meets = between(random, 0.0f, window);
    const glm::dvec3 aim = point_near(random, target.film, static_cast<double>(begins) + meets);
    body.start.position = sword_at(meets).end - body.at(meets).place(aim);
    const auto gap = [&](double time) {
        return target.film.gap_to(seen_from(body.at(time), sword_at(time)), static_cast<double>(begins) + time);
    };
    const Verdict verdict =
        judge_gap(static_cast<double>(window), sword.top_speed() + target.film.top_speed() + speed_of(body), gap)
            .verdict;
    for (const float hz : {15.0f, 30.0f, 60.0f, 120.0f}) {
        const float dt = 1.0f / hz;
        const float lead = random.between(0.0f, dt); // The window opens inside a tick.
        Crowd crowd;
        require(crowd.add({BodyId::none, {}, victim}, target.performer.fighter->hurtboxes));
        Blade blade;
        for (int tick = 0; static_cast<float>(tick) * dt - lead < window && blade.state().victims.empty(); ++tick) {
            const float now = static_cast<float>(tick) * dt - lead;
            require(crowd.play_clip(victim, {target.baked.view(), begins + now, begins + now + dt,
                                             root_at(body, static_cast<double>(now)),
                                             root_at(body, static_cast<double>(now + dt))}));
            crowd.end_tick();
            const WeaponSwing swing(weapon, {attack.view(), opens + now, opens + now + dt}, dt);
            require(blade.step(crowd, swing.input({1, opens, opens + window}), dt, swing).error);
        }
        score.add(verdict, !blade.state().victims.empty());
    }
}

figures::Result result_of(const Score& score, const std::string& more) {
    return figures::measured(static_cast<double>(score.errors()), std::to_string(score.missed) + " missed of " +
                                                                      std::to_string(score.hits) + " hits, " +
                                                                      std::to_string(score.false_hits) + " false of " +
                                                                      std::to_string(score.clear) + " misses; " + more);
}

figures::Result rig_errors() {
    std::deque<Victim> victims;
    for (const Performer& performer : performers()) {
        victims.push_back({performer});
    }
    support::Random random(12);
    Score score;
    std::size_t attacks = 0;
    for (const sword::Fighter& fighter : fighters()) {
        for (const common::Clip& clip : fighter.character.clips) {
            if (fighter.weapon.error || !is_named_for(clip, common::ClipRole::attack) || clip.duration <= 0.0f) {
                continue;
            }
            ++attacks;
            const sword::BakedClip baked(fighter.character, clip);
            const Film sword = film_of_sword(fighter, clip);
            for (std::size_t i = 0; i < 400; ++i) {
                try_attack(random, fighter.weapon.binding, baked, sword, victims[i % victims.size()], score);
            }
        }
    }
    return attacks == 0 ? figures::skipped(no_rigs)
                        : result_of(score, figures::format("%zu attack clips against %zu clips of %zu rigs", attacks,
                                                           victims.size(), fighters().size()));
}

/// A server that records a performer at 30 Hz, and what a client draws between its snapshots.
class Match {
public:
    static constexpr double tick_length = 1.0 / 30.0;
    static constexpr std::uint64_t ticks = 48;
    static constexpr std::size_t swings = 250;

    explicit Match(const Performer& performer)
        : performer_(performer), snapshots_(snapshots_of(performer)),
          drawn_(ticks * tick_length, 360.0, [this](double time) {
              const double place = time / tick_length;
              const auto tick = static_cast<std::size_t>(place);
              return performer_.rods_in(
                  blended(snapshots_[tick], snapshots_[tick + 1], static_cast<float>(place - std::floor(place))));
          }) {}

    /// Each swing is four frames of a client at 50 to 144 Hz, whose commands come with a delay and jitter.
    void play(support::Random& random, Score& score) const {
        const Target body = random_body(random);
        std::vector<Attack> attacks;
        attacks.reserve(swings);
        for (std::size_t i = 0; i < swings; ++i) {
            attacks.push_back(random_attack(random, body));
        }
        Crowd crowd;
        require(crowd.configure({{}, 12}));
        require(crowd.add({BodyId::none, {}, victim}, performer_.fighter->hurtboxes));
        for (std::uint64_t tick = 0; tick <= ticks; ++tick) {
            const double now = static_cast<double>(tick) * tick_length;
            require(crowd.set_pose(victim, snapshots_[tick], root_at(body, now)));
            crowd.end_tick(tick);
            for (Attack& attack : attacks) {
                while (attack.done < attack.arrivals.size() && attack.arrivals[attack.done] <= now) {
                    run_command(crowd, attack);
                }
            }
        }
        for (const Attack& attack : attacks) {
            const auto gap = [&](double time) {
                const Placement weapon = attack.swing.at(time);
                const Capsule& edge = attack.swing.blade;
                const Rod rod{attack.offset + weapon.place(edge.start), attack.offset + weapon.place(edge.end),
                              static_cast<double>(edge.radius)};
                return drawn_.gap_to(seen_from(body.at(attack.begins + time), rod), attack.begins + time);
            };
            constexpr double fastest_swing = 80.0; // Metres a second, above any that `random_swing` gives.
            const double speed = fastest_swing + drawn_.top_speed() + speed_of(body);
            score.add(judge_gap(attack.swing.duration, speed, gap).verdict, !attack.blade.state().victims.empty());
        }
    }

private:
    struct Attack {
        Swing swing;
        double begins = 0.0; ///< The moment of the server's clock that the client shows as it starts.
        glm::dvec3 offset{0.0};
        std::array<double, 4> arrivals{};
        std::size_t done = 0;
        Blade blade{};
    };

    static std::vector<Joints> snapshots_of(const Performer& performer) {
        std::vector<Joints> snapshots;
        for (std::uint64_t tick = 0; tick <= ticks + 1; ++tick) {
            const double loop = std::max(static_cast<double>(performer.clip->duration), tick_length);
            snapshots.push_back(performer.at(std::fmod(static_cast<double>(tick) * tick_length, loop)));
        }
        return snapshots;
    }

    [[nodiscard]] Attack random_attack(support::Random& random, const Target& body) const {
        Attack attack{random_swing(random), between(random, 0.0f, 1.1f)};
        attack.swing.duration = 4.0 / between(random, 50.0f, 144.0f);
        const double meets = attack.swing.duration * between(random, 0.0f, 1.0f);
        const glm::dvec3 aim = body.at(attack.begins + meets).place(point_near(random, drawn_, attack.begins + meets));
        attack.offset = aim - attack.swing.at(meets).place(attack.swing.blade.end);
        const double delay = between(random, 0.0f, 0.2f);
        for (std::size_t i = 0; i < attack.arrivals.size(); ++i) {
            attack.arrivals[i] = attack.begins + 0.25 * attack.swing.duration * static_cast<double>(i + 1) + delay +
                                 between(random, 0.0f, 0.05f);
        }
        require(attack.blade.configure(settings_for(attack.swing)));
        return attack;
    }

    static void run_command(const Crowd& crowd, Attack& attack) {
        const double dt = 0.25 * attack.swing.duration;
        const double start = dt * static_cast<double>(attack.done++);
        const auto shown_at = [&](double time) {
            const double place = (attack.begins + time) / tick_length;
            return CrowdTime{static_cast<std::uint64_t>(place), static_cast<float>(place - std::floor(place))};
        };
        const auto sampler = [&](float time) {
            const Placement weapon = attack.swing.at(start + static_cast<double>(time));
            return Placement{weapon.position + attack.offset, weapon.rotation}.pose();
        };
        const auto step = static_cast<float>(dt);
        require(
            attack.blade.step(crowd.rewind(shown_at(start), shown_at(start + dt)), {sampler(step), {1}}, step, sampler)
                .error);
    }

    Performer performer_;
    std::vector<Joints> snapshots_;
    Film drawn_;
};

figures::Result rewind_errors() {
    std::deque<Match> matches;
    for (const Performer& performer : performers()) {
        matches.emplace_back(performer);
    }
    if (matches.empty()) {
        return figures::skipped(no_rigs);
    }
    support::Random random(17);
    Score score;
    for (std::size_t i = 0; score.cases() < 100000; ++i) {
        matches[i % matches.size()].play(random, score);
    }
    return result_of(score, figures::format("%zu clips of %zu rigs", matches.size(), fighters().size()));
}

} // namespace blade_figures::rigs

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"blade.rig_errors", blade_figures::rigs::rig_errors},
                            {"blade.rewind_errors", blade_figures::rigs::rewind_errors}});
}
