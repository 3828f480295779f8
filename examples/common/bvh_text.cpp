#include "common/model_file.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

namespace common {
namespace {

std::size_t words_in(const std::string& text) {
    std::istringstream words(text);
    return static_cast<std::size_t>(
        std::distance(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>()));
}

std::string fault_in_frames(std::istream& file, std::size_t channels, std::size_t frames) {
    std::size_t numbers = 0;
    std::size_t first_row = 0;
    std::size_t rows = 0;
    for (std::string line; std::getline(file, line);) {
        const std::size_t count = words_in(line);
        first_row = first_row == 0 ? count : first_row;
        numbers += count;
        rows += count > 0 ? 1 : 0;
    }
    const std::size_t whole = numbers / channels;
    if (rows > 1 && first_row != channels && (whole != frames || numbers % channels != 0)) {
        return "the file is damaged: its joints have " + std::to_string(channels) +
               " channels, but its first frame has " + std::to_string(first_row) + " numbers";
    }
    return whole < frames ? "the file is cut off: it holds " + std::to_string(whole) + " of its " +
                                std::to_string(frames) + " frames"
                          : "";
}

} // namespace

std::string plain_text(std::string bytes) {
    for (const std::string mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
        if (bytes.compare(0, mark.size(), mark) == 0) {
            bytes.erase(0, mark.size());
            bytes.erase(std::remove(bytes.begin(), bytes.end(), '\0'), bytes.end());
        }
    }
    if (bytes.find('\n') == std::string::npos) {
        std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    }
    return bytes;
}

std::string bvh_fault(const std::string& text) {
    std::istringstream file(text);
    std::string word;
    if (!(file >> word) || word != "HIERARCHY") {
        return "the file is not an animation in BVH, which starts with the word HIERARCHY";
    }
    std::size_t channels = 0;
    std::string frames;
    while (file >> word && word != "Time:") {
        if (word == "CHANNELS" && file >> word) {
            channels += std::min<std::size_t>(std::strtoul(word.c_str(), nullptr, 10), 6);
        } else if (word == "Frames:") {
            file >> frames;
        }
    }
    if (!(file >> word)) {
        return "the file is cut off before its first frame";
    }
    if (std::strtod(word.c_str(), nullptr) > 1.0) {
        return "its Frame Time is " + word + ", but must be the seconds between frames, not the frames in a second";
    }
    if (frames.empty() || frames.find_first_not_of("0123456789") != std::string::npos) {
        return "the file is damaged: Frames must be followed by a whole number";
    }
    return channels == 0 ? "the file is damaged: its joints have no channels"
                         : fault_in_frames(file, channels, std::strtoul(frames.c_str(), nullptr, 10));
}

} // namespace common
