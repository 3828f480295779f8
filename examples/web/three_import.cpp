// Stands in for Assimp. The page reads a file with three.js, and leaves its arrays in `Module.model` for this to copy.
// All that follows, from the checks to finding the legs, is the code that the desktop programs use.
#include "common/model_file.hpp"

#include <emscripten/val.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace common {
namespace three_import {

using emscripten::val;

template <class Number = float> std::vector<Number> numbers(const val& array) {
    return emscripten::convertJSArrayToNumberVector<Number>(array);
}

std::vector<val> items(const val& array) { return emscripten::vecFromJSArray<val>(array); }

void read(const float* first, glm::vec3& value) { value = glm::make_vec3(first); }

void read(const float* first, glm::quat& value) {
    value = glm::quat(first[3], glm::make_vec3(first));
    value = whipcord::is_finite(value) ? whipcord::normalise(value) : value;
}

void add_joint(Character& model, const val& joint) {
    JointTransform rest;
    read(numbers(joint["position"]).data(), rest.position);
    read(numbers(joint["rotation"]).data(), rest.rotation);
    read(numbers(joint["scale"]).data(), rest.scale);
    model.names.push_back(joint["name"].as<std::string>());
    model.parents.push_back(joint["parent"].as<int>());
    model.rest.push_back(rest);
}

/// Returns false if an index names something that is not there.
bool add_mesh(Character& model, const val& mesh) {
    const auto first_bone = static_cast<std::uint32_t>(model.bones.size());
    const auto first = static_cast<std::uint32_t>(model.vertices.size());
    for (const val& bone : items(mesh["bones"])) {
        model.bones.push_back({bone["joint"].as<std::size_t>(), glm::make_mat4(numbers(bone["inverseBind"]).data())});
    }
    const std::vector<float> positions = numbers(mesh["positions"]);
    const std::vector<float> normals = numbers(mesh["normals"]);
    const std::vector<float> weights = numbers(mesh["weights"]);
    const auto bones = numbers<std::uint32_t>(mesh["boneIndices"]);
    const auto indices = numbers<std::uint32_t>(mesh["indices"]);
    const auto colours = numbers<std::uint8_t>(mesh["colours"]);
    const std::size_t count = positions.size() / 3;
    if (std::any_of(indices.begin(), indices.end(), [&](std::uint32_t i) { return i >= count; }) ||
        std::any_of(bones.begin(), bones.end(),
                    [&](std::uint32_t i) { return i >= model.bones.size() - first_bone; })) {
        return false;
    }
    for (std::size_t i = 0; i < count; ++i) {
        Vertex vertex{glm::make_vec3(&positions[3 * i]), glm::make_vec3(&normals[3 * i])};
        for (std::size_t k = 0; k < vertex.bones.size(); ++k) {
            vertex.bones[k] = first_bone + bones[4 * i + k];
            vertex.weights[k] = weights[4 * i + k];
        }
        model.vertices.push_back(vertex);
    }
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        model.triangles.push_back({first + indices[i], first + indices[i + 1], first + indices[i + 2]});
        model.colours.push_back({colours[i], colours[i + 1], colours[i + 2]});
    }
    return true;
}

bool add_part(Character& model, const val& source) {
    Part part{source["name"].as<std::string>(), model.vertices.size(), 0, model.triangles.size(), 0,
              source["joint"].as<int>()};
    const std::vector<val> meshes = items(source["meshes"]);
    const bool valid =
        std::all_of(meshes.begin(), meshes.end(), [&](const val& mesh) { return add_mesh(model, mesh); });
    part.vertex_count = model.vertices.size() - part.first_vertex;
    part.triangle_count = model.triangles.size() - part.first_triangle;
    model.parts.push_back(part);
    return valid;
}

/// Returns false for a key that is not finite or is out of order.
template <class Value> bool read_keys(const val& source, std::vector<Key<Value>>& keys) {
    if (source.isUndefined()) {
        return true;
    }
    const std::vector<float> times = numbers(source["times"]);
    const std::vector<float> values = numbers(source["values"]);
    constexpr auto width = static_cast<std::size_t>(Value::length());
    if (values.size() != width * times.size() || !std::is_sorted(times.begin(), times.end())) {
        return false;
    }
    keys.resize(times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        keys[i].time = times[i];
        read(&values[width * i], keys[i].value);
    }
    return std::all_of(keys.begin(), keys.end(), [](const Key<Value>& key) {
        return whipcord::is_usable(key.time) && whipcord::is_usable(key.value);
    });
}

bool add_clip(Character& model, const val& source) {
    Clip clip{source["name"].as<std::string>(), source["duration"].as<float>(), {}};
    bool valid = whipcord::is_usable(clip.duration);
    for (const val& keys : items(source["tracks"])) {
        Track& track = clip.tracks.emplace_back();
        track.joint = keys["joint"].as<std::size_t>();
        valid = valid && read_keys(keys["position"], track.positions) &&
                read_keys(keys["quaternion"], track.rotations) && read_keys(keys["scale"], track.scales);
    }
    model.clips.push_back(std::move(clip));
    return valid;
}

} // namespace three_import

bool can_load_models() { return true; }

Loaded<Character> import_model(const std::string& /*path*/, const std::string& /*text*/, Content content) {
    using namespace three_import;
    const val source = val::module_property("model");
    if (source.isString()) {
        return {std::nullopt, source.as<std::string>()};
    }
    const auto too_many = [](std::size_t count, const std::string& what, std::size_t limit) {
        return "it has " + std::to_string(count) + " " + what + ", and the limit is " + std::to_string(limit);
    };
    const std::vector<val> joints = items(source["joints"]);
    if (content != Content::level && joints.size() > max_joints) {
        return {std::nullopt, too_many(joints.size(), "joints", max_joints)};
    }
    if (const auto triangles = source["triangles"].as<std::size_t>(); triangles > max_triangles) {
        return {std::nullopt, too_many(triangles, "triangles", max_triangles)};
    }
    Character model;
    for (const val& joint : joints) {
        add_joint(model, joint);
    }
    for (const val& part : items(source["parts"])) {
        if (!add_part(model, part)) {
            return {std::nullopt, "the file is damaged: it names a vertex or a joint that is not there"};
        }
    }
    for (const val& clip : items(source["clips"])) {
        if (content != Content::level && !add_clip(model, clip)) {
            return {std::nullopt, "the file is damaged: an animation's keys are out of order, or are not finite"};
        }
    }
    return {std::move(model), {}};
}

} // namespace common
