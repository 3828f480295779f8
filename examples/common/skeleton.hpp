// Draws the humanoid.
#pragma once

#include "common/humanoid.hpp"
#include "common/picture.hpp"

#include <vector>

namespace common {

/// Bones and soles as lines, on any sink.
void draw_skeleton(whipcord::DebugDraw& sink, const HumanPose& pose, Colour colour);

struct MannequinPiece {
    Joint joint; ///< What it moves with.
    whipcord::Capsule capsule;
    Colour colour;
};

/// The capsules that `draw_mannequin` draws.
std::vector<MannequinPiece> mannequin_pieces(const HumanPose& pose, Colour colour);

/// A solid mannequin, with its left limbs darker than its right.
void draw_mannequin(Panel& panel, const HumanPose& pose, Colour colour);

} // namespace common
