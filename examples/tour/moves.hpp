// A body and its animations: loops for its legs and a cut for its sword, from its own clips, a recording or formulas.
#pragma once

#include "common/motion.hpp"
#include "common/requests.hpp"
#include "tour/take.hpp"

#include <memory>
#include <optional>
#include <string>

namespace tour {

/// The best moment of a cut at which to meet an upright target.
struct Strike {
    float time = 0.0f;
    glm::vec3 point{0.0f}; ///< On the edge, in the character's frame.
    float speed = 0.0f; ///< m/s, level and across the edge. 0 if the edge is never clear of the body at a good height.
};

/// One attack. Times are seconds from its start.
struct Cut {
    Take take; ///< About the character's own origin. It has no length for an animal.
    float opens = 0.0f;
    float closes = 0.0f;
    Strike strike;
};

/// Where each animation came from.
struct Sources {
    std::string idle = "scripted";
    std::string walk = "scripted";
    std::string run = "scripted";
    std::string attack = "scripted";
};

struct Moves {
    std::shared_ptr<const Body> body;
    Take stand;
    Take walk; ///< This and the sprint start when the first leg is furthest forward, so that they blend.
    Take sprint;
    Cut cut;
    Sources sources;

    /// Says who the character is and which clips it plays.
    [[nodiscard]] std::string description() const;
};

/// The built-in figure, moved by formulas.
const Moves& scripted_moves();

/// A character with the idle, walk, run and attack that its clips' names suggest. A humanoid gets a scripted move for
/// any that it lacks. The clip named `animation` becomes its walk if it travels, its attack if it swings the right arm,
/// and otherwise its idle. The error gives the cause without a path.
common::Loaded<Moves> moves_of(common::Character character, const std::string& animation = {});

/// The moves of a humanoid, but with the recording's walk or run if it has one, and else with its fastest sweep of the
/// right arm. Nothing if it has neither.
std::optional<Moves> moves_from(const common::Motion& clip, Moves moves = scripted_moves());

/// What `--character`, `--animation` and `--clip` ask for. Without a character, the animation is one of the clip's.
common::Loaded<Moves> load_moves(const common::CharacterRequest& character, const std::string& clip = {});

} // namespace tour
