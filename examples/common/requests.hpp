// The command-line options that name a user's character and level, the same in every example.
#pragma once

#include "common/character.hpp"
#include "common/options.hpp"

#include <string>

namespace common {

/// `--character FILE` and `--animation NAME`.
struct CharacterRequest {
    std::string file;
    std::string animation;

    void add_to(Options& options);

    /// It also refuses an animation that the file does not have, and lists those that it has.
    [[nodiscard]] Loaded<Character> load() const;
};

/// `--level FILE`, `--level-scale N` and `--level-up y|z`.
struct LevelRequest {
    std::string file;
    float scale = 1.0f;
    std::string up = "y";

    void add_to(Options& options);
    [[nodiscard]] Loaded<Level> load() const;
};

} // namespace common
