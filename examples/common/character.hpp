// Loads a skinned character (glTF, GLB, FBX or Collada) through Assimp, plays its clips and skins it.
//
//     const common::Loaded<common::Character> loaded = common::load_character(path);
//     const common::Character& character = *loaded.value;
//     std::vector<common::JointTransform> pose = character.rest;
//     common::sample_looped(character, *common::pick_clip(character, common::ClipRole::walk), time, pose);
//     const common::Surface surface = common::skin(character, pose, where_it_stands);
#pragma once

#include "common/files.hpp"
#include "common/level.hpp"

#include <whipcord/core/clip_analysis.hpp>
#include <whipcord/core/debug_draw.hpp>
#include <whipcord/core/skeleton.hpp>
#include <whipcord/core/span.hpp>

#include <glm/mat4x4.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace common {

using whipcord::JointTransform;
using whipcord::Span;

/// A character with more joints is refused.
inline constexpr std::size_t max_joints = 1024;

template <class Value> struct Key {
    float time = 0.0f; ///< Seconds from the clip's start.
    Value value{};
};

/// The keys of one joint, in order of time. What has no keys stays as it is at rest.
struct Track {
    std::size_t joint = 0;
    std::vector<Key<glm::vec3>> positions;
    std::vector<Key<glm::quat>> rotations;
    std::vector<Key<glm::vec3>> scales;
};

struct Clip {
    std::string name;
    float duration = 0.0f; ///< Seconds. It is 0 for a clip of one pose.
    std::vector<Track> tracks;
};

/// A joint that moves vertices.
struct Bone {
    std::size_t joint = 0;
    glm::mat4 inverse_bind{1.0f}; ///< From a mesh's space to the joint's.
};

/// In its mesh's own space: use `skin` to find where it is.
struct Vertex {
    glm::vec3 position{0.0f};
    glm::vec3 normal{0.0f};
    std::array<std::uint32_t, 4> bones{}; ///< Indices of `Character::bones`, the heaviest first.
    std::array<float, 4> weights{};       ///< They add up to 1.
};

/// The meshes of one node of the file: a run of the character's vertices and a run of its triangles.
struct Part {
    std::string name;
    std::size_t first_vertex = 0;
    std::size_t vertex_count = 0;
    std::size_t first_triangle = 0;
    std::size_t triangle_count = 0;
    int joint = -1;      ///< The joint that it is fixed to, or -1 if it is skinned.
    bool prop = false;   ///< Carried, such as a sword: fixed to a joint that moves none of a skinned body.
    bool visible = true; ///< Of several props on one joint, only the first is visible after loading.
};

/// In metres, with Y up. It faces as its file has it, which in glTF is +Z.
struct Character {
    std::string name;                 ///< The file's stem.
    std::vector<int> parents;         ///< A parent comes before its children. Only joint 0 has none, shown as -1.
    std::vector<std::string> names;   ///< Joint 0 is not in the file: it converts the file's unit and up axis.
    std::vector<JointTransform> rest; ///< Each in its parent's space.
    std::vector<Bone> bones;
    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;
    std::vector<whipcord::Colour> colours; ///< One for each triangle: its material, and its texture at its middle.
    std::vector<Part> parts;
    std::vector<Clip> clips;
    mutable std::vector<const char*> name_pointers; ///< For `skeleton`, which keeps them up to date.

    /// The library's view of the joints at rest. It lasts until the character changes or moves in memory.
    [[nodiscard]] whipcord::SkeletonView skeleton() const;

    /// -1 if no joint has the name.
    [[nodiscard]] int find_joint(const std::string& joint_name) const;

    /// Null if no clip has the name. Letter case matters only where two names differ in nothing else.
    [[nodiscard]] const Clip* find_clip(const std::string& clip_name) const;

    /// The clips' names with commas between them, for a message.
    [[nodiscard]] std::string clip_names() const;

    /// What to tell a user who asked for a clip that is not there.
    [[nodiscard]] std::string no_clip_named(const std::string& clip_name) const {
        return "it has no animation named '" + clip_name + "'. It has: " + clip_names();
    }

    /// The joint that moves a vertex most.
    [[nodiscard]] std::size_t joint_of(const Vertex& vertex) const { return bones[vertex.bones[0]].joint; }
};

/// A character under 10 cm or over 10 m in size is taken to be in another unit, and is scaled by powers of 100.
Loaded<Character> load_character(const std::string& path);

/// The common humanoid as a character with no clips, facing -Z. It needs no file and no Assimp.
Character built_in_character();

/// The character files in the folder that the environment variable WHIPCORD_RIGS names, in order of path.
std::vector<std::string> rig_files();

/// False in a build without Assimp.
bool can_load_models();

enum class ClipRole : std::uint8_t { idle, walk, run, attack };

/// Whether a clip's name has a word for the role, such as "jog" or "slash".
bool is_named_for(const Clip& clip, ClipRole role);

/// The plainest clip for a role, judged by its name: "Walk" before "Walk_Backwards". Null if there is none.
const Clip* pick_clip(const Character& character, ClipRole role);

/// Writes every joint's local transform at `time` seconds, which is held within the clip.
void sample(const Character& character, const Clip& clip, float time, Span<JointTransform> local);

/// The same for a clip that repeats for ever.
void sample_looped(const Character& character, const Clip& clip, float time, Span<JointTransform> local);

/// The library's analysis of a clip, from 60 poses a second.
whipcord::ClipAnalysis analyse(const Character& character, const whipcord::RigJoints& rig, const Clip& clip);

/// Moves `local` towards `other` by a fraction from 0 to 1.
void blend(Span<JointTransform> local, Span<const JointTransform> other, float fraction);

/// Each joint's matrix in the character's space. It shares no code with the library's skeleton, and so can judge it.
std::vector<glm::mat4> model_matrices(const Character& character, Span<const JointTransform> local);

/// One position and one normal for each of a character's vertices.
struct Surface {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
};

/// Where every vertex is in a pose, with the character standing at `world`.
Surface skin(const Character& character, Span<const JointTransform> local, const whipcord::Pose& world = {});

/// The body at rest, without props, in the arrays that the library's bindings read.
struct RestSkin {
    std::vector<glm::vec3> positions;
    std::vector<int> joints;
    std::vector<float> weights;

    [[nodiscard]] whipcord::SkinView view() const {
        return {{positions.empty() ? nullptr : &positions[0].x, positions.size(), sizeof(glm::vec3)}, joints, weights};
    }
};

RestSkin rest_skin(const Character& character);

/// Metres from the lowest to the highest point at rest, without props.
float height_of(const Character& character);

/// Scales the character about its origin, clips included.
void set_height(Character& character, float metres);

} // namespace common
