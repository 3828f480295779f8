#include "common/character.hpp"

#include "common/model_file.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace common {
namespace character_parts {

template <class Value> void read_keys(const std::vector<Key<Value>>& keys, float time, Value& value) {
    if (keys.empty()) {
        return;
    }
    const auto next =
        std::upper_bound(keys.begin(), keys.end(), time, [](float t, const Key<Value>& key) { return t < key.time; });
    if (next == keys.begin() || next == keys.end()) {
        value = next == keys.begin() ? keys.front().value : keys.back().value;
        return;
    }
    const Key<Value>& previous = *(next - 1);
    value = whipcord::mix(previous.value, next->value, (time - previous.time) / (next->time - previous.time));
}

glm::mat4 matrix_of(const glm::vec3& position, const glm::quat& rotation, const glm::vec3& scale) {
    const glm::mat3 turn = glm::mat3_cast(rotation);
    return {glm::vec4(turn[0] * scale.x, 0.0f), glm::vec4(turn[1] * scale.y, 0.0f), glm::vec4(turn[2] * scale.z, 0.0f),
            glm::vec4(position, 1.0f)};
}

/// The sides of the box around the body at rest.
glm::vec3 size_of(const Character& character) {
    glm::vec3 low(whipcord::max_magnitude);
    glm::vec3 high(-whipcord::max_magnitude);
    for (const glm::vec3& point : rest_skin(character).positions) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return high - low;
}

void mark_props(Character& character) {
    std::vector<bool> is_body(character.parents.size(), false);
    std::size_t skinned = 0;
    for (const Part& part : character.parts) {
        for (std::size_t i = 0; i < part.vertex_count && part.joint < 0; ++i) {
            is_body[character.joint_of(character.vertices[part.first_vertex + i])] = true;
        }
        skinned += part.joint < 0 ? part.vertex_count : 0;
    }
    for (std::size_t joint = is_body.size() - 1; joint > 0; --joint) {
        if (is_body[joint]) {
            is_body[static_cast<std::size_t>(character.parents[joint])] = true;
        }
    }
    // A robot may be built of rigid pieces with only its hands skinned. Its pieces are its body.
    const bool body_is_skinned = skinned * 3 > character.vertices.size();
    std::vector<bool> is_taken(is_body.size(), false);
    for (Part& part : character.parts) {
        const auto joint = static_cast<std::size_t>(part.joint);
        if (body_is_skinned && part.joint >= 0 && !is_body[joint]) {
            part.prop = true;
            part.visible = !is_taken[joint];
            is_taken[joint] = true;
        }
    }
}

std::string fault_of(const Character& character) {
    if (character.triangles.empty()) {
        return "the file has no mesh, so it is not a character";
    }
    const auto is_skinned = [](const Part& part) { return part.joint < 0; };
    if (character.clips.empty() && std::none_of(character.parts.begin(), character.parts.end(), is_skinned)) {
        return "the file has no skeleton and no animation, so it is not a character";
    }
    const std::vector<glm::vec3> points = skin(character, character.rest).positions;
    if (!std::all_of(points.begin(), points.end(), [](const glm::vec3& point) { return whipcord::is_usable(point); })) {
        return "a vertex is not finite, or is far too large";
    }
    return size_of(character).y > 0.0f ? "" : "the character has no height";
}

} // namespace character_parts

whipcord::SkeletonView Character::skeleton() const {
    name_pointers.resize(names.size());
    std::transform(names.begin(), names.end(), name_pointers.begin(), [](auto& each) { return each.c_str(); });
    return {parents, rest, name_pointers};
}

int Character::find_joint(const std::string& joint_name) const {
    const auto found = std::find(names.begin(), names.end(), joint_name);
    return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

Loaded<Character> load_character(const std::string& path) {
    Loaded<Character> loaded = read_model(path, Content::character);
    if (!loaded.value) {
        return {std::nullopt, about_file(path, loaded.error)};
    }
    Character& character = *loaded.value;
    character_parts::mark_props(character);
    if (const std::string fault = character_parts::fault_of(character); !fault.empty()) {
        return {std::nullopt, about_file(path, fault)};
    }
    const glm::vec3 box = character_parts::size_of(character);
    float size = std::max({box.x, box.y, box.z});
    while (size > 10.0f || size < 0.1f) {
        const float factor = size > 10.0f ? 0.01f : 100.0f;
        character.rest[0].scale *= factor;
        size = size > 10.0f ? std::max(size * factor, 0.1f) : std::min(size * factor, 10.0f);
    }
    return loaded;
}

std::vector<std::string> rig_files() { return files_named_by("WHIPCORD_RIGS", {".gltf", ".glb", ".fbx", ".dae"}); }

void sample(const Character& character, const Clip& clip, float time, Span<JointTransform> local) {
    std::copy(character.rest.begin(), character.rest.end(), local.begin());
    for (const Track& track : clip.tracks) {
        character_parts::read_keys(track.positions, time, local[track.joint].position);
        character_parts::read_keys(track.rotations, time, local[track.joint].rotation);
        character_parts::read_keys(track.scales, time, local[track.joint].scale);
    }
}

void sample_looped(const Character& character, const Clip& clip, float time, Span<JointTransform> local) {
    const float within = clip.duration > 0.0f ? time - clip.duration * std::floor(time / clip.duration) : 0.0f;
    sample(character, clip, within, local);
}

whipcord::ClipAnalysis analyse(const Character& character, const whipcord::RigJoints& rig, const Clip& clip) {
    constexpr float most_spans = 3600.0f; // A clip of over a minute is sampled less often.
    const float spans = whipcord::clamped(std::ceil(60.0f * clip.duration - 0.01f), 2.0f, most_spans);
    const std::size_t joints = character.rest.size();
    std::vector<JointTransform> poses(joints * (static_cast<std::size_t>(spans) + 1));
    for (std::size_t i = 0; i * joints < poses.size(); ++i) {
        sample(character, clip, clip.duration * static_cast<float>(i) / spans, {&poses[i * joints], joints});
    }
    return whipcord::analyse_clip(character.skeleton(), rig, {poses, clip.duration});
}

void blend(Span<JointTransform> local, Span<const JointTransform> other, float fraction) {
    for (std::size_t joint = 0; joint < local.size(); ++joint) {
        local[joint].position = whipcord::mix(local[joint].position, other[joint].position, fraction);
        glm::quat& rotation = local[joint].rotation;
        const float towards = whipcord::dot(rotation, other[joint].rotation) < 0.0f ? -fraction : fraction;
        rotation = whipcord::normalise(rotation * (1.0f - fraction) + other[joint].rotation * towards);
        local[joint].scale = whipcord::mix(local[joint].scale, other[joint].scale, fraction);
    }
}

std::vector<glm::mat4> model_matrices(const Character& character, Span<const JointTransform> local) {
    std::vector<glm::mat4> model(local.size());
    for (std::size_t joint = 0; joint < local.size(); ++joint) {
        const JointTransform& own = local[joint];
        const glm::mat4 matrix = character_parts::matrix_of(own.position, own.rotation, own.scale);
        const int parent = character.parents[joint];
        model[joint] = parent < 0 ? matrix : model[static_cast<std::size_t>(parent)] * matrix;
    }
    return model;
}

Surface skin(const Character& character, Span<const JointTransform> local, const whipcord::Pose& world) {
    const std::vector<glm::mat4> model = model_matrices(character, local);
    const glm::mat4 placed = character_parts::matrix_of(world.position, world.rotation, glm::vec3(1.0f));
    std::vector<glm::mat4> bones;
    bones.reserve(character.bones.size());
    for (const Bone& bone : character.bones) {
        bones.push_back(placed * model[bone.joint] * bone.inverse_bind);
    }
    Surface surface;
    surface.positions.reserve(character.vertices.size());
    surface.normals.reserve(character.vertices.size());
    for (const Vertex& vertex : character.vertices) {
        glm::vec4 position(0.0f);
        glm::vec4 normal(0.0f);
        for (std::size_t i = 0; i < vertex.bones.size() && vertex.weights[i] > 0.0f; ++i) {
            position += bones[vertex.bones[i]] * glm::vec4(vertex.position, 1.0f) * vertex.weights[i];
            normal += bones[vertex.bones[i]] * glm::vec4(vertex.normal, 0.0f) * vertex.weights[i];
        }
        surface.positions.emplace_back(position);
        surface.normals.push_back(whipcord::normalise(glm::vec3(normal)));
    }
    return surface;
}

RestSkin rest_skin(const Character& character) {
    const Surface surface = skin(character, character.rest);
    RestSkin body;
    for (const Part& part : character.parts) {
        for (std::size_t i = part.first_vertex; i < part.first_vertex + part.vertex_count && !part.prop; ++i) {
            const Vertex& vertex = character.vertices[i];
            body.positions.push_back(surface.positions[i]);
            body.weights.insert(body.weights.end(), vertex.weights.begin(), vertex.weights.end());
            for (const std::uint32_t bone : vertex.bones) {
                body.joints.push_back(static_cast<int>(character.bones[bone].joint));
            }
        }
    }
    return body;
}

float height_of(const Character& character) { return character_parts::size_of(character).y; }

void set_height(Character& character, float metres) { character.rest[0].scale *= metres / height_of(character); }

} // namespace common
