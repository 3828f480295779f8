// All that a tick of melee costs: against Bullet's rays, and as the crowd grows.
#include "figure.hpp"
#include "melee.hpp"

#include <algorithm>
#include <stdexcept>

namespace blade_figures::speed {

void require(const Error& error) {
    if (error) {
        throw std::logic_error(error.message().c_str());
    }
}

MeleePlayer crowd_player(const Melee& melee) {
    Crowd crowd;
    for (std::size_t character = 0; character < melee.characters; ++character) {
        require(crowd.add(blade_puppet::character(character), melee.hurtboxes));
    }
    return [&melee, crowd, blades = std::vector<Blade>(melee.blades)]() mutable {
        std::size_t hits = 0;
        for (std::size_t tick = 0; tick <= Melee::ticks; ++tick) {
            for (std::size_t character = 0; character < melee.characters; ++character) {
                require(
                    crowd.set_pose(OwnerId{character}, melee.pose_of(character, tick), melee.root_of(character, tick)));
            }
            crowd.end_tick();
            for (std::size_t blade = 0; blade < melee.blades; ++blade) {
                BladeInput input{melee.sword_of(blade, tick), {tick > 0 ? 1U : 0U}};
                input.filter.ignored_owner = OwnerId{blade % melee.characters};
                hits += blades[blade].step(crowd, input, Melee::dt).events.size();
            }
        }
        return hits;
    };
}

/// Microseconds a tick for each player.
std::vector<double> time_players(const std::vector<MeleePlayer>& players) {
    std::vector<figures::Contender> contenders;
    for (const MeleePlayer& player : players) {
        if (player() == 0) {
            throw std::logic_error("a contender hits nobody");
        }
        contenders.push_back({[&player] { benchmark::DoNotOptimize(player()); }});
    }
    std::vector<double> times = figures::race(contenders);
    for (double& time : times) {
        time *= 1e6 / (Melee::ticks + 1);
    }
    return times;
}

figures::Result frame_speed_vs_bullet() {
    double worst = 1e9;
    std::string detail = "microseconds a tick";
    for (const std::size_t blades : {1U, 10U}) {
        const Melee melee(20, blades);
        std::vector<MeleePlayer> players = bullet_players(melee);
        if (players.empty()) {
            return figures::skipped("Bullet was not found");
        }
        players.push_back(crowd_player(melee));
        const std::vector<double> times = time_players(players);
        worst = std::min(worst, std::min(times[0], times[1]) / times[2]);
        detail += figures::format(
            "; with %zu blades: Bullet %.1f as objects and %.1f as compounds (%zu hits), here %.1f (%zu hits)", blades,
            times[0], times[1], players[0](), times[2], players[2]());
    }
    return figures::measured(worst, detail);
}

figures::Result crowd_growth() {
    const Melee few(67, 100);
    const Melee many(667, 1000);
    const std::vector<double> times = time_players({crowd_player(few), crowd_player(many)});
    return figures::measured(times[1] / times[0],
                             figures::format("%.0f and %.0f microseconds a tick", times[0], times[1]));
}

} // namespace blade_figures::speed

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"blade.frame_speed_vs_bullet", blade_figures::speed::frame_speed_vs_bullet},
                            {"blade.crowd_growth", blade_figures::speed::crowd_growth}});
}
