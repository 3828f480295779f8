// Gives each triangle of an Assimp scene one colour. Only the importer needs this.
#pragma once

#include "common/image.hpp"

#include <assimp/scene.h>

#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <filesystem>
#include <map>
#include <string>

namespace common {

class FaceColours {
public:
    FaceColours(const aiScene& scene, const std::string& path)
        : scene_(scene), folder_(std::filesystem::path(path).parent_path()) {}

    /// The material's colour, times the texture and the vertex colours at the face's middle.
    whipcord::Colour of(const aiMesh& mesh, const aiFace& face) {
        const Paint& paint = paint_of(mesh.mMaterialIndex);
        glm::vec3 colour = paint.colour;
        if (mesh.HasVertexColors(0)) {
            const aiColor4D own = middle(mesh.mColors[0], face);
            colour *= glm::convertLinearToSRGB(glm::vec3(own.r, own.g, own.b));
        }
        if (mesh.HasTextureCoords(0) && !paint.texture.pixels.empty()) {
            const aiVector3D at = middle(mesh.mTextureCoords[0], face);
            const auto wrapped = [](float coordinate, int size) {
                const float fraction = whipcord::is_usable(coordinate) ? coordinate - std::floor(coordinate) : 0.0f;
                return std::min(static_cast<int>(fraction * static_cast<float>(size)), size - 1);
            };
            const whipcord::Colour texel =
                paint.texture.at(wrapped(at.x, paint.texture.width), wrapped(1.0f - at.y, paint.texture.height));
            colour *= glm::vec3(texel.red, texel.green, texel.blue) / 255.0f;
        }
        return colour_from(colour);
    }

private:
    struct Paint {
        glm::vec3 colour{0.8f};
        Image texture;
    };

    template <class Value> static Value middle(const Value* values, const aiFace& face) {
        return (values[face.mIndices[0]] + values[face.mIndices[1]] + values[face.mIndices[2]]) * (1.0f / 3.0f);
    }

    const Paint& paint_of(unsigned index) {
        const auto [entry, is_new] = paints_.try_emplace(index);
        if (is_new && index < scene_.mNumMaterials) {
            const aiMaterial& material = *scene_.mMaterials[index];
            if (aiColor4D colour; material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == aiReturn_SUCCESS) {
                entry->second.colour = glm::convertLinearToSRGB(glm::vec3(colour.r, colour.g, colour.b));
            }
            if (aiString name; material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == aiReturn_SUCCESS) {
                entry->second.texture = texture_named(name);
            }
        }
        return entry->second;
    }

    /// A texture that cannot be read is left out, as it changes only the look.
    [[nodiscard]] Image texture_named(const aiString& name) const {
        if (const aiTexture* packed = scene_.GetEmbeddedTexture(name.C_Str())) {
            const auto* bytes = reinterpret_cast<const unsigned char*>(packed->pcData);
            return packed->mHeight == 0 ? decode_image({bytes, packed->mWidth}) : Image{};
        }
        return load_image((folder_ / name.C_Str()).string());
    }

    const aiScene& scene_;
    std::filesystem::path folder_;
    std::map<unsigned, Paint> paints_;
};

} // namespace common
