#include "tour/play.hpp"

namespace tour {
namespace {

constexpr double time_limit = 30.0; // For each stage, and for the bridge to settle.

class Tour {
public:
    Tour(Game& game, const common::FrameTimes& times, const Spectator& spectator)
        : game_(game), times_(times), spectator_(spectator), autopilot_(game.moves()) {}

    Verdicts play() {
        for (const Stage stage : stages) {
            play(stage);
        }
        const double deadline = game_.time() + time_limit;
        while (!game_.mechanics().bridge.asleep() && game_.time() < deadline) {
            tick(Stage::targets);
        }
        Verdicts verdicts{swing_.verdict(game_), bridge_.verdict(), climb_.verdict(), targets_.verdict(game_)};
        for (std::size_t i = 0; i < verdicts.size(); ++i) {
            if (!mishaps_[i].empty()) {
                verdicts[i].faults.insert(verdicts[i].faults.begin(), mishaps_[i]);
            }
        }
        return verdicts;
    }

private:
    void play(Stage stage) {
        if (autopilot_.stage() != stage) {
            game_.place(game_.course().start_of(stage));
            autopilot_ = Autopilot(game_.moves(), stage);
        }
        const double deadline = game_.time() + time_limit;
        while (autopilot_.stage() == stage && autopilot_.task() != Task::rest) {
            if (game_.fallen() || game_.time() > deadline) {
                mishap(stage) = game_.fallen() ? "the character fell" : "it ran out of time";
                return;
            }
            tick(stage);
        }
    }

    void tick(Stage stage) {
        const float dt = times_.next();
        const Command command = autopilot_.command(game_, dt);
        if (const whipcord::Error& error = game_.tick(command, dt).error) {
            mishap(stage) = std::string("a step was refused: ") + error.message().c_str();
        }
        switch (stage) {
        case Stage::swing: swing_.watch(game_, dt); break;
        case Stage::bridge: bridge_.watch(game_, command, dt); break;
        case Stage::climb: climb_.watch(game_, dt); break;
        case Stage::targets: targets_.watch(game_); break;
        }
        if (stage > Stage::bridge) {
            bridge_.watch_it_settle(game_, dt);
        }
        if (spectator_) {
            spectator_(game_, autopilot_, command, dt);
        }
    }

    std::string& mishap(Stage stage) { return mishaps_[static_cast<std::size_t>(stage)]; }

    Game& game_;
    common::FrameTimes times_;
    const Spectator& spectator_;
    Autopilot autopilot_;
    SwingJudge swing_;
    BridgeJudge bridge_;
    ClimbJudge climb_;
    TargetJudge targets_;
    std::array<std::string, stages.size()> mishaps_;
};

} // namespace

Verdicts play(Game& game, const common::FrameTimes& times, const Spectator& spectator) {
    return Tour(game, times, spectator).play();
}

} // namespace tour
