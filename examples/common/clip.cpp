#include "common/clip.hpp"

#include "common/model_file.hpp"
#include "common/retarget.hpp"

#include <algorithm>
#include <cstdlib>

namespace common {
namespace {

const Clip* main_clip(const Character& character) {
    for (const ClipRole role : {ClipRole::walk, ClipRole::run, ClipRole::attack}) {
        if (const Clip* clip = pick_clip(character, role)) {
            return clip;
        }
    }
    const auto is_shorter = [](const Clip& a, const Clip& b) { return a.duration < b.duration; };
    return &*std::max_element(character.clips.begin(), character.clips.end(), is_shorter);
}

LoadedClip read_or_give_cause(const std::string& path, const std::string& animation) {
    const Loaded<Character> file = read_model(path, Content::animation);
    if (!file.value || file.value->clips.empty()) {
        return {std::nullopt, file.value ? "the file has no animation" : file.error};
    }
    const Clip* clip = animation.empty() ? main_clip(*file.value) : file.value->find_clip(animation);
    if (clip == nullptr) {
        return {std::nullopt, file.value->no_clip_named(animation)};
    }
    LoadedClip loaded = retarget(*file.value, *clip);
    if (loaded.motion && file.value->clips.size() > 1) {
        loaded.motion->name += " (" + clip->name + ")";
    }
    return loaded;
}

std::string left_out_text(const std::vector<std::string>& left_out) {
    std::string text;
    for (const std::string& clip : left_out) {
        text += "; left out " + clip;
    }
    return text;
}

} // namespace

bool can_load_clips() { return can_load_models(); }

LoadedClip load_clip(const std::string& path, const std::string& animation) {
    LoadedClip clip = read_or_give_cause(path, animation);
    clip.error = clip.motion ? "" : about_file(path, clip.error);
    return clip;
}

std::string ClipSet::summary() const {
    return std::to_string(clips.size()) + (clips.size() == 1 ? " clip" : " clips") + left_out_text(left_out);
}

ClipSet load_clips(const std::string& folder) {
    if (!can_load_clips()) {
        return {{}, {}, "this build has no Assimp to read clips with"};
    }
    const Loaded<std::vector<std::string>> paths = files_in(folder, {".bvh", ".fbx", ".glb", ".gltf", ".dae"});
    if (!paths.value) {
        return {{}, {}, paths.error};
    }
    ClipSet set;
    for (const std::string& path : *paths.value) {
        if (LoadedClip clip = load_clip(path); clip.motion) {
            set.clips.push_back(std::move(*clip.motion));
        } else {
            set.left_out.push_back(std::move(clip.error));
        }
    }
    if (set.clips.empty()) {
        set.error = "no usable clip in " + folder + left_out_text(set.left_out);
    }
    return set;
}

ClipSet load_clips_from_environment() {
    const char* folder = std::getenv("WHIPCORD_CLIPS");
    if (folder == nullptr || *folder == '\0') {
        return {{}, {}, "WHIPCORD_CLIPS does not name a folder of clips"};
    }
    return load_clips(folder);
}

} // namespace common
