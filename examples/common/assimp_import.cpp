// Copies an Assimp scene into a Character.
#include "common/assimp_colours.hpp"
#include "common/cubic_keys.hpp"
#include "common/model_file.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace common {
namespace assimp_import {

template <class T> Span<T> items(T* first, unsigned count) { return {first, first == nullptr ? 0 : count}; }

glm::vec3 converted(const aiVector3D& v) { return {v.x, v.y, v.z}; }
glm::quat converted(const aiQuaternion& q) {
    const glm::quat raw(q.w, glm::vec3(q.x, q.y, q.z));
    return whipcord::is_finite(raw) ? whipcord::normalise(raw) : raw;
}
glm::mat4 converted(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

JointTransform transform_of(const aiMatrix4x4& matrix) {
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D position;
    matrix.Decompose(scale, rotation, position);
    return {converted(position), converted(rotation), converted(scale)};
}

/// The turn to Y up. Older Assimp leaves it to the caller for FBX, and newer puts it in the root node.
JointTransform upright(const aiScene& scene) {
    JointTransform root;
    int up = 1;
    if (scene.mMetaData != nullptr && scene.mMetaData->Get("UpAxis", up) && up == 2 &&
        scene.mRootNode->mTransformation.b2 > 0.0f) {
        root.rotation = whipcord::rotation_about({-1.0f, 0.0f, 0.0f}, whipcord::pi / 2.0f);
    }
    return root;
}

struct Node {
    const aiNode* source = nullptr;
    int parent = -1;
    int joint = -1; ///< Stays -1 for a node that only holds meshes.
};

/// Parents first.
std::vector<Node> nodes_of(const aiScene& scene) {
    std::vector<Node> nodes;
    std::vector<Node> waiting{{scene.mRootNode}};
    while (!waiting.empty()) {
        nodes.push_back(waiting.back());
        waiting.pop_back();
        const aiNode& node = *nodes.back().source;
        for (unsigned child = node.mNumChildren; child > 0; --child) {
            waiting.push_back({node.mChildren[child - 1], static_cast<int>(nodes.size()) - 1});
        }
    }
    return nodes;
}

std::size_t triangles_in(const aiScene& scene) {
    std::vector<std::size_t> counts;
    for (const aiMesh* mesh : items(scene.mMeshes, scene.mNumMeshes)) {
        counts.push_back(0);
        for (const aiFace& face : items(mesh->mFaces, mesh->mNumFaces)) {
            counts.back() += std::max(face.mNumIndices, 2U) - 2;
        }
    }
    std::size_t total = 0;
    for (const Node& node : nodes_of(scene)) {
        for (const unsigned mesh : items(node.source->mMeshes, node.source->mNumMeshes)) {
            total += mesh < counts.size() ? counts[mesh] : 0;
        }
    }
    return total;
}

class Copier {
public:
    Copier(const aiScene& scene, const std::string& path, Content content)
        : scene_(scene), content_(content), nodes_(nodes_of(scene)), colours_(scene, path) {}

    Loaded<Character> copy() {
        add_joints();
        if (content_ != Content::level && model_.parents.size() > max_joints) {
            return {std::nullopt, "it has " + std::to_string(model_.parents.size()) + " joints, and the limit is " +
                                      std::to_string(max_joints)};
        }
        for (std::size_t i = 0; i < nodes_.size() && content_ != Content::animation; ++i) {
            add_part(nodes_[i]);
        }
        for (unsigned i = 0; i < scene_.mNumAnimations && content_ != Content::level; ++i) {
            add_clip(*scene_.mAnimations[i]);
        }
        return fault_.empty() ? Loaded<Character>{std::move(model_), {}} : Loaded<Character>{std::nullopt, fault_};
    }

private:
    /// Assimp names the node that a bone or a channel means. Where a mesh has the name of a joint, the joint is meant.
    void add_joints() {
        for (const bool with_meshes : {false, true}) {
            for (Node& node : nodes_) {
                if ((node.source->mNumMeshes > 0) == with_meshes) {
                    named_.try_emplace(node.source->mName.C_Str(), &node);
                }
            }
        }
        std::set<const Node*> moved;
        for (const aiMesh* mesh : items(scene_.mMeshes, scene_.mNumMeshes)) {
            for (const aiBone* bone : items(mesh->mBones, mesh->mNumBones)) {
                moved.insert(named_[bone->mName.C_Str()]);
            }
        }
        for (const aiAnimation* animation : items(scene_.mAnimations, scene_.mNumAnimations)) {
            for (const aiNodeAnim* channel : items(animation->mChannels, animation->mNumChannels)) {
                moved.insert(named_[channel->mNodeName.C_Str()]);
            }
        }
        add_joint("(model)", -1, upright(scene_));
        for (Node& node : nodes_) {
            if (node.source->mNumMeshes == 0 || node.source->mNumChildren > 0 || moved.count(&node) > 0) {
                node.joint = static_cast<int>(model_.parents.size());
                add_joint(node.source->mName.C_Str(), parent_joint(node), transform_of(node.source->mTransformation));
            }
        }
    }

    void add_joint(const std::string& name, int parent, const JointTransform& rest) {
        model_.names.push_back(name);
        model_.parents.push_back(parent);
        model_.rest.push_back(rest);
    }

    [[nodiscard]] int parent_joint(const Node& node) const {
        return node.parent < 0 ? 0 : nodes_[static_cast<std::size_t>(node.parent)].joint;
    }

    std::uint32_t add_bone(int joint, const glm::mat4& inverse_bind) {
        model_.bones.push_back({static_cast<std::size_t>(joint), inverse_bind});
        return static_cast<std::uint32_t>(model_.bones.size() - 1);
    }

    void add_part(const Node& node) {
        if (node.source->mNumMeshes == 0) {
            return;
        }
        Part part{node.source->mName.C_Str(),
                  model_.vertices.size(),
                  0,
                  model_.triangles.size(),
                  0,
                  node.joint < 0 ? parent_joint(node) : node.joint};
        const std::uint32_t own_bone =
            add_bone(part.joint, node.joint < 0 ? converted(node.source->mTransformation) : glm::mat4(1.0f));
        for (const unsigned index : items(node.source->mMeshes, node.source->mNumMeshes)) {
            if (index < scene_.mNumMeshes) {
                add_mesh(*scene_.mMeshes[index], own_bone);
                part.joint = scene_.mMeshes[index]->HasBones() ? -1 : part.joint;
            }
        }
        part.vertex_count = model_.vertices.size() - part.first_vertex;
        part.triangle_count = model_.triangles.size() - part.first_triangle;
        model_.parts.push_back(part);
    }

    void add_mesh(const aiMesh& mesh, std::uint32_t own_bone) {
        const auto first = static_cast<std::uint32_t>(model_.vertices.size());
        for (unsigned i = 0; i < mesh.mNumVertices && mesh.HasPositions(); ++i) {
            model_.vertices.push_back({converted(mesh.mVertices[i]),
                                       mesh.HasNormals() ? converted(mesh.mNormals[i]) : glm::vec3(0.0f),
                                       {own_bone},
                                       {}});
        }
        const Span<Vertex> vertices(model_.vertices.data() + first, model_.vertices.size() - first);
        add_weights(mesh, vertices);
        const bool mirrored = !mesh.HasBones() && is_mirrored(model_.bones[own_bone]);
        for (const aiFace& face : items(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices != 3) {
                continue;
            }
            if (*std::max_element(face.mIndices, face.mIndices + 3) >= vertices.size()) {
                fault_ = "the file is damaged: a face names a vertex that is not there";
                return;
            }
            model_.triangles.push_back({first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                                        first + face.mIndices[mirrored ? 1 : 2]});
            model_.colours.push_back(content_ == Content::character ? colours_.of(mesh, face) : whipcord::Colour{});
        }
    }

    [[nodiscard]] bool is_mirrored(const Bone& bone) const {
        bool mirrored = glm::determinant(bone.inverse_bind) < 0.0f;
        for (std::size_t joint = bone.joint; joint > 0; joint = static_cast<std::size_t>(model_.parents[joint])) {
            const glm::vec3& scale = model_.rest[joint].scale;
            mirrored = mirrored != (scale.x * scale.y * scale.z < 0.0f);
        }
        return mirrored;
    }

    /// Keeps each vertex's four heaviest bones. A vertex with none stays with the mesh's own node.
    void add_weights(const aiMesh& mesh, Span<Vertex> vertices) {
        for (const aiBone* source : items(mesh.mBones, mesh.mNumBones)) {
            const Node* node = named_[source->mName.C_Str()];
            if (node == nullptr) {
                fault_ = "its skin names the joint '" + std::string(source->mName.C_Str()) + "', which is not there";
                return;
            }
            const std::uint32_t bone = add_bone(node->joint, converted(source->mOffsetMatrix));
            for (const aiVertexWeight& entry : items(source->mWeights, source->mNumWeights)) {
                std::uint32_t carried_bone = bone;
                float carried_weight = entry.mWeight;
                for (std::size_t i = 0; i < 4 && entry.mVertexId < vertices.size(); ++i) {
                    if (Vertex& vertex = vertices[entry.mVertexId]; carried_weight > vertex.weights[i]) {
                        std::swap(carried_weight, vertex.weights[i]);
                        std::swap(carried_bone, vertex.bones[i]);
                    }
                }
            }
        }
        for (Vertex& vertex : vertices) {
            std::array<float, 4>& weights = vertex.weights;
            const float total = weights[0] + weights[1] + weights[2] + weights[3];
            for (std::size_t i = 0; i < weights.size(); ++i) {
                weights[i] = total > 0.0f ? weights[i] / total : static_cast<float>(i == 0);
            }
        }
    }

    template <class Source> auto keys_of(const Source* first, unsigned count, double ticks_per_second) {
        std::vector<Key<decltype(converted(first->mValue))>> keys;
        for (const Source& key : items(first, count)) {
            keys.push_back({static_cast<float>(key.mTime / ticks_per_second), converted(key.mValue)});
        }
        drop_tangents(keys);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (!whipcord::is_usable(keys[i].value) || !whipcord::is_usable(keys[i].time)) {
                fault_ = "an animation has a number that is not finite, or is far too large, in key " +
                         std::to_string(i + 1);
            } else if (i > 0 && keys[i].time < keys[i - 1].time) {
                fault_ = "the file is damaged: an animation's keys are not in order of time";
            }
        }
        return keys;
    }

    void add_clip(const aiAnimation& animation) {
        constexpr double assimp_default_rate = 25.0;
        const double rate = animation.mTicksPerSecond != 0.0 ? animation.mTicksPerSecond : assimp_default_rate;
        Clip clip{animation.mName.C_Str(), static_cast<float>(animation.mDuration / rate), {}};
        clip.duration = whipcord::is_usable(clip.duration) ? std::max(clip.duration, 0.0f) : 0.0f;
        if (clip.name.empty()) {
            clip.name = "clip" + std::to_string(model_.clips.size() + 1);
        }
        for (const aiNodeAnim* keys : items(animation.mChannels, animation.mNumChannels)) {
            if (const Node* node = named_[keys->mNodeName.C_Str()]) {
                clip.tracks.push_back({static_cast<std::size_t>(node->joint),
                                       keys_of(keys->mPositionKeys, keys->mNumPositionKeys, rate),
                                       keys_of(keys->mRotationKeys, keys->mNumRotationKeys, rate),
                                       keys_of(keys->mScalingKeys, keys->mNumScalingKeys, rate)});
            }
        }
        model_.clips.push_back(std::move(clip));
    }

    const aiScene& scene_;
    Content content_;
    std::vector<Node> nodes_;
    std::map<std::string, const Node*> named_;
    FaceColours colours_;
    Character model_;
    std::string fault_;
};

/// Holds the files that a model names, such as a glTF file's buffers, to the same rules as the model itself.
class CheckedFiles final : public Assimp::DefaultIOSystem {
public:
    explicit CheckedFiles(std::string& last_fault) : last_fault_(last_fault) {}

    Assimp::IOStream* Open(const char* path, const char* mode) override {
        const std::string fault = file_fault(path);
        last_fault_ = fault.empty() ? "" : "it needs " + about_file(path, fault);
        return fault.empty() ? DefaultIOSystem::Open(path, mode) : nullptr;
    }

private:
    std::string& last_fault_;
};

Loaded<Character> refusal(const Assimp::Importer& importer, Content content) {
    std::string reason = importer.GetErrorString();
    const std::string name_in_memory = ".bvh:";
    if (const std::size_t end = reason.find(name_in_memory); end != std::string::npos) {
        reason.replace(0, end + name_in_memory.size(), "line ");
    }
    const std::string wanted = content == Content::animation ? "an animation" : "a model";
    return {std::nullopt, "the file is damaged, cut off or not " + wanted + " (" + reason + ")"};
}

} // namespace assimp_import

bool can_load_models() { return true; }

Loaded<Character> import_model(const std::string& path, const std::string& text, Content content) {
    std::string other_file_fault;
    Assimp::Importer importer;
    if (text.empty()) {
        importer.SetIOHandler(new assimp_import::CheckedFiles(other_file_fault)); // The importer deletes it.
    }
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    const aiScene* scene =
        text.empty() ? importer.ReadFile(path, 0)
                     : importer.ReadFileFromMemory(text.data(), text.size(), 0, lower_case_extension(path).c_str() + 1);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return other_file_fault.empty() ? assimp_import::refusal(importer, content)
                                        : Loaded<Character>{std::nullopt, other_file_fault};
    }
    if (content != Content::animation && scene->HasMeshes()) {
        if (const std::size_t count = assimp_import::triangles_in(*scene); count > max_triangles) {
            return {std::nullopt, "it has " + std::to_string(count) + " triangles, and the limit is " +
                                      std::to_string(max_triangles)};
        }
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    }
    return scene == nullptr ? assimp_import::refusal(importer, content)
                            : assimp_import::Copier(*scene, path, content).copy();
}

} // namespace common
