// The one reader of model files. Only the loaders of characters, levels and clips need this.
#pragma once

#include "common/character.hpp"

#include <cstdint>
#include <string>

namespace common {

/// What is wanted from a file.
enum class Content : std::uint8_t {
    character, ///< Joints, meshes, colours and clips.
    level,     ///< Meshes, on any number of nodes.
    animation  ///< Joints and clips.
};

/// Reads a file, turned to Y up if it states its up axis. The error gives the cause without the path.
Loaded<Character> read_model(const std::string& path, Content content);

/// The part of `read_model` that is Assimp's. If `text` is not empty, it is read in place of the file.
Loaded<Character> import_model(const std::string& path, const std::string& text, Content content);

/// Text as any editor saved it, without its byte-order mark, UTF-16's zero bytes, or old Mac line ends.
std::string plain_text(std::string bytes);

/// Why the text of a BVH file cannot be right, or an empty string. Assimp takes frames as one stream of numbers, so it
/// would misread rows of the wrong length without a word.
std::string bvh_fault(const std::string& text);

} // namespace common
