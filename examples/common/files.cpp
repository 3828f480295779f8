#include "common/files.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace common {

namespace fs = std::filesystem;

std::string file_fault(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        return "there is no such file";
    }
    if (error) {
        return "the file cannot be opened (" + error.message() + ")";
    }
    if (!fs::is_regular_file(status)) {
        return fs::is_directory(status) ? "it is a folder, not a file" : "it is not a regular file";
    }
    if (!std::ifstream(path)) {
        return "the file cannot be opened for reading";
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (size > max_file_megabytes * 1000000) {
        return "the file is larger than the limit of " + std::to_string(max_file_megabytes) + " MB";
    }
    return size == 0 ? "the file is empty" : "";
}

std::string lower_case_extension(const std::string& path) {
    std::string extension = fs::path(path).extension().string();
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return extension;
}

std::string about_file(const std::string& path, const std::string& cause) {
    std::string text = path + ": " + cause;
    // Assimp quotes what it could not parse, which may be any bytes.
    std::replace_if(
        text.begin(), text.end(), [](unsigned char letter) { return std::iscntrl(letter) != 0; }, '?');
    return text;
}

Loaded<std::vector<std::string>> files_in(const std::string& folder, const std::vector<std::string>& extensions) {
    std::error_code error;
    std::vector<fs::path> paths;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (std::count(extensions.begin(), extensions.end(), lower_case_extension(entry->path().string())) > 0) {
            paths.push_back(entry->path());
        }
    }
    if (error) {
        return {std::nullopt, "the folder " + folder + " cannot be read (" + error.message() + ")"};
    }
    std::sort(paths.begin(), paths.end());
    std::vector<std::string> names(paths.size());
    std::transform(paths.begin(), paths.end(), names.begin(), [](const fs::path& path) { return path.string(); });
    return {std::move(names), {}};
}

std::vector<std::string> files_named_by(const char* variable, const std::vector<std::string>& extensions) {
    const char* folder = std::getenv(variable);
    return folder == nullptr ? std::vector<std::string>{}
                             : files_in(folder, extensions).value.value_or(std::vector<std::string>{});
}

} // namespace common
