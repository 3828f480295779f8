#include "common/model_file.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace common {
namespace model_text {

std::string contents_of(const std::string& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

/// Counts an OBJ file's faces, which takes a small part of the time that reading them does.
std::string obj_fault(const std::string& text) {
    std::size_t faces = 0;
    for (std::size_t at = text.find("\nf "); at != std::string::npos; at = text.find("\nf ", at + 1)) {
        ++faces;
    }
    if (faces > max_triangles) {
        return "it has " + std::to_string(faces) + " faces, and the limit is " + std::to_string(max_triangles);
    }
    return faces == 0 && text.find("\nf\t") == std::string::npos && text.find(" f ") == std::string::npos
               ? "the file has no faces: it is cut off, or is not a mesh"
               : "";
}

} // namespace model_text

Loaded<Character> read_model(const std::string& path, Content content) {
    std::string fault = file_fault(path);
    std::string text;
    const std::string extension = lower_case_extension(path);
    if (fault.empty() && (extension == ".bvh" || extension == ".obj")) {
        text = plain_text(model_text::contents_of(path));
        fault = extension == ".bvh" ? bvh_fault(text) : model_text::obj_fault(text);
    }
    if (!fault.empty()) {
        return {std::nullopt, fault};
    }
    Loaded<Character> loaded = import_model(path, text, content);
    if (loaded.value) {
        loaded.value->name = std::filesystem::path(path).stem().string();
    }
    return loaded;
}

} // namespace common
