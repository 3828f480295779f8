// What every loader shares: its result, its checks on a path, and finding the files in a folder.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace common {

/// Larger files are refused before they are read.
inline constexpr std::uintmax_t max_file_megabytes = 128;

/// A thing read from a file, or the reason why it could not be.
template <class Value> struct Loaded {
    std::optional<Value> value;
    std::string error; ///< Without a value: one line that names the file and the cause.
};

/// Why a path cannot be read as a file, or an empty string.
std::string file_fault(const std::string& path);

/// Such as ".glb".
std::string lower_case_extension(const std::string& path);

/// "path: cause", on one line and without control characters.
std::string about_file(const std::string& path, const std::string& cause);

/// The files with one of the extensions in a folder and the folders under it, in order of path.
Loaded<std::vector<std::string>> files_in(const std::string& folder, const std::vector<std::string>& extensions);

/// The same for the folder that an environment variable names. Empty if it names none that can be read.
std::vector<std::string> files_named_by(const char* variable, const std::vector<std::string>& extensions);

} // namespace common
