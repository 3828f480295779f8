#include "common/clip.hpp"

#include "common/model_file.hpp"
#include "common/recording.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace common {
namespace {

/// Frames times joints. It is about an hour of a 31-joint rig at 120 frames a second, and 400 MB.
constexpr double max_poses = 14e6;

Pose pose_of(const glm::mat4& matrix) {
    const auto axis = [&](int column) { return whipcord::normalise(glm::vec3(matrix[column])); };
    const float hand = whipcord::dot(whipcord::cross(axis(0), axis(1)), axis(2)) < 0.0f ? -1.0f : 1.0f;
    return {glm::vec3(matrix[3]),
            whipcord::normalise(whipcord::rotation_from_axes(axis(0) * hand, axis(1) * hand, axis(2) * hand))};
}

Recording record(const Character& model, const Clip& clip) {
    std::size_t keys = 0;
    for (const Track& track : clip.tracks) {
        keys = std::max({keys, track.rotations.size(), track.positions.size()});
    }
    if (keys < 2 || !(clip.duration > 0.0f)) {
        return {{}, 0.0f, "its animation has no length: it needs two frames or more, and a frame time above zero"};
    }
    // Every key of a capture is kept. Sparse keys may be unevenly spaced, so each span is split to reach 60 a second.
    const auto seconds = static_cast<double>(clip.duration);
    const auto key_spans = static_cast<double>(keys - 1);
    const double spans = key_spans * std::ceil(59.0 * seconds / key_spans);
    if (!(spans * static_cast<double>(model.rest.size()) < max_poses)) {
        return {{}, 0.0f, "its animation is too long to hold in memory"};
    }
    Recording recording{{}, static_cast<float>(spans / seconds), {}};
    for (const glm::mat4& rest : model_matrices(model, model.rest)) {
        recording.joints.push_back({model.names[recording.joints.size()], pose_of(rest), {}});
    }
    std::vector<JointTransform> local = model.rest;
    for (std::size_t frame = 0; frame <= static_cast<std::size_t>(spans); ++frame) {
        sample(model, clip, static_cast<float>(seconds * static_cast<double>(frame) / spans), local);
        const std::vector<glm::mat4> matrices = model_matrices(model, local);
        for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
            recording.joints[joint].frames.push_back(pose_of(matrices[joint]));
        }
    }
    return recording;
}

LoadedClip read_or_give_cause(const std::string& path) {
    const Loaded<Character> file = read_model(path, Content::animation);
    if (!file.value || file.value->clips.empty()) {
        return {std::nullopt, file.value ? "the file has no animation" : file.error};
    }
    const std::vector<Clip>& clips = file.value->clips;
    const auto is_shorter = [](const Clip& a, const Clip& b) { return a.duration < b.duration; };
    const Recording recording = record(*file.value, *std::max_element(clips.begin(), clips.end(), is_shorter));
    return recording.error.empty() ? retarget(recording, file.value->name) : LoadedClip{std::nullopt, recording.error};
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

LoadedClip load_clip(const std::string& path) {
    LoadedClip clip = read_or_give_cause(path);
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
