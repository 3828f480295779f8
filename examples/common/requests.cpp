#include "common/requests.hpp"

namespace common {

void CharacterRequest::add_to(Options& options) {
    options.text("--character", "FILE", file, "A skinned character: glTF, GLB or FBX");
    options.text("--animation", "NAME", animation, "A clip of that file, in place of the one that is picked");
}

Loaded<Character> CharacterRequest::load() const {
    Loaded<Character> loaded = load_character(file);
    if (loaded.value && !animation.empty() && loaded.value->find_clip(animation) == nullptr) {
        return {std::nullopt, about_file(file, loaded.value->no_clip_named(animation))};
    }
    return loaded;
}

void LevelRequest::add_to(Options& options) {
    options.text("--level", "FILE", file, "A level: OBJ, glTF, GLB or FBX");
    options.number("--level-scale", scale, 0.0001f, 1000.0f, "Metres to one unit of the level");
    options.choice("--level-up", up, {"y", "z"}, "The level's up axis");
}

Loaded<Level> LevelRequest::load() const { return load_level(file, {scale, up == "z" ? UpAxis::z : UpAxis::y}); }

} // namespace common
