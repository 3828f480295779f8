// Writes a character as a glTF file with its buffer, so that tests can load one anywhere.
#pragma once

#include "common/character.hpp"
#include "generated_clip.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

namespace common_test {

/// Collects a glTF file's numbers, and the JSON that says where they are.
class GltfBuffer {
public:
    /// `type` is such as "VEC3". Returns the accessor's index.
    template <class Number> std::size_t add(const std::vector<Number>& numbers, const char* type, std::size_t each) {
        constexpr int float_code = 5126;
        constexpr int short_code = 5123;
        const std::size_t size = numbers.size() * sizeof(Number);
        views_ << (count_ > 0 ? "," : "") << R"({"buffer":0,"byteOffset":)" << bytes_.size() << R"(,"byteLength":)"
               << size << "}";
        accessors_ << (count_ > 0 ? "," : "") << R"({"bufferView":)" << count_ << R"(,"componentType":)"
                   << (sizeof(Number) == 4 ? float_code : short_code) << R"(,"count":)" << numbers.size() / each
                   << R"(,"type":")" << type << R"("})";
        bytes_.append(reinterpret_cast<const char*>(numbers.data()), size);
        return count_++;
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

    [[nodiscard]] std::string json(const std::string& file) const {
        return R"("buffers":[{"uri":")" + file + R"(","byteLength":)" + std::to_string(bytes_.size()) +
               R"(}],"bufferViews":[)" + views_.str() + R"(],"accessors":[)" + accessors_.str() + "]";
    }

private:
    std::string bytes_;
    std::ostringstream views_;
    std::ostringstream accessors_;
    std::size_t count_ = 0;
};

/// Cubic keys get tangents that are far from their values.
enum class GltfKeys : std::uint8_t { linear, cubic };

/// Writes one character. Each part becomes a mesh: skinned, or on a node under its joint. Colours are left out.
class GltfWriter {
public:
    explicit GltfWriter(GltfKeys keys = GltfKeys::linear) : cubic_(keys == GltfKeys::cubic) {}

    /// Writes NAME.gltf and NAME.bin, and returns the path of the first.
    std::string write(const TemporaryFolder& folder, const std::string& name, const common::Character& model) {
        std::ostringstream out;
        out.precision(9);
        out << R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[)";
        write_nodes(out, model);
        out << R"(],"meshes":[)";
        for (const common::Part& part : model.parts) {
            out << (&part == model.parts.data() ? "" : ",");
            write_mesh(out, model, part);
        }
        out << R"(],"skins":[{"joints":[)";
        std::vector<float> matrices;
        for (const common::Bone& bone : model.bones) {
            out << (matrices.empty() ? "" : ",") << bone.joint;
            matrices.insert(matrices.end(), glm::value_ptr(bone.inverse_bind), glm::value_ptr(bone.inverse_bind) + 16);
        }
        out << R"(],"inverseBindMatrices":)" << buffer_.add(matrices, "MAT4", 16) << R"(}],"animations":[)";
        for (const common::Clip& clip : model.clips) {
            out << (&clip == model.clips.data() ? "" : ",");
            write_clip(out, clip);
        }
        out << "]," << buffer_.json(name + ".bin") << "}";
        (void)folder.write(name + ".bin", buffer_.bytes());
        return folder.write(name + ".gltf", out.str());
    }

private:
    static void append(std::vector<float>& to, const glm::vec3& v) { to.insert(to.end(), {v.x, v.y, v.z}); }
    static void append(std::vector<float>& to, const glm::quat& q) { to.insert(to.end(), {q.x, q.y, q.z, q.w}); }

    static void write_nodes(std::ostream& out, const common::Character& model) {
        std::vector<int> parents = model.parents;
        for (const common::Part& part : model.parts) {
            parents.push_back(std::max(part.joint, 0));
        }
        for (std::size_t joint = 0; joint < model.rest.size(); ++joint) {
            const auto& [p, q, s] = model.rest[joint];
            out << R"({"name":")" << model.names[joint] << R"(","translation":[)" << p.x << "," << p.y << "," << p.z
                << R"(],"rotation":[)" << q.x << "," << q.y << "," << q.z << "," << q.w << R"(],"scale":[)" << s.x
                << "," << s.y << "," << s.z << R"(],"children":[)";
            const char* comma = "";
            for (std::size_t child = 0; child < parents.size(); ++child) {
                if (parents[child] == static_cast<int>(joint)) {
                    out << comma << child;
                    comma = ",";
                }
            }
            out << "]},";
        }
        for (std::size_t i = 0; i < model.parts.size(); ++i) {
            out << (i > 0 ? "," : "") << R"({"name":")" << model.parts[i].name << R"(","mesh":)" << i
                << (model.parts[i].joint < 0 ? R"(,"skin":0})" : "}");
        }
    }

    /// The part's vertices must be three to a triangle, in order.
    void write_mesh(std::ostream& out, const common::Character& model, const common::Part& part) {
        std::vector<float> positions;
        std::vector<float> weights;
        std::vector<std::uint16_t> bones;
        for (std::size_t i = part.first_vertex; i < part.first_vertex + part.vertex_count; ++i) {
            append(positions, model.vertices[i].position);
            for (std::size_t k = 0; k < 4; ++k) {
                weights.push_back(model.vertices[i].weights[k]);
                bones.push_back(static_cast<std::uint16_t>(model.vertices[i].bones[k]));
            }
        }
        out << R"({"primitives":[{"attributes":{"POSITION":)" << buffer_.add(positions, "VEC3", 3);
        if (part.joint < 0) {
            out << R"(,"JOINTS_0":)" << buffer_.add(bones, "VEC4", 4);
            out << R"(,"WEIGHTS_0":)" << buffer_.add(weights, "VEC4", 4);
        }
        out << "}}]}";
    }

    void write_clip(std::ostream& out, const common::Clip& clip) {
        std::ostringstream channels;
        std::size_t count = 0;
        out << R"({"name":")" << clip.name << R"(","samplers":[)";
        const auto write_keys = [&](std::size_t joint, const auto& keys, const char* path, std::size_t each) {
            std::vector<float> times;
            std::vector<float> values;
            for (const auto& key : keys) {
                times.push_back(key.time);
                values.insert(values.end(), cubic_ ? each : 0, 9.0f);
                append(values, key.value);
                values.insert(values.end(), cubic_ ? each : 0, -9.0f);
            }
            if (!keys.empty()) {
                out << (count > 0 ? "," : "") << R"({"input":)" << buffer_.add(times, "SCALAR", 1);
                out << R"(,"output":)" << buffer_.add(values, each == 3 ? "VEC3" : "VEC4", each)
                    << (cubic_ ? R"(,"interpolation":"CUBICSPLINE"})" : "}");
                channels << (count > 0 ? "," : "") << R"({"sampler":)" << count << R"(,"target":{"node":)" << joint
                         << R"(,"path":")" << path << R"("}})";
                ++count;
            }
        };
        for (const common::Track& track : clip.tracks) {
            write_keys(track.joint, track.positions, "translation", 3);
            write_keys(track.joint, track.rotations, "rotation", 4);
        }
        out << R"(],"channels":[)" << channels.str() << "]}";
    }

    bool cubic_;
    GltfBuffer buffer_;
};

} // namespace common_test
