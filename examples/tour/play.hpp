// The whole tour: the autopilot plays, and the judges watch.
#pragma once

#include "common/frame_times.hpp"
#include "tour/autopilot.hpp"
#include "tour/judges.hpp"

#include <functional>

namespace tour {

/// Called after each tick, with its length, the command that it was given and the autopilot that gave it.
using Spectator = std::function<void(const Game&, const Autopilot&, const Command&, float dt)>;

/// Plays a new game to its end. After a fall, or a stage that takes too long, it goes on from the start of the next.
Verdicts play(Game& game, const common::FrameTimes& times, const Spectator& spectator = {});

} // namespace tour
