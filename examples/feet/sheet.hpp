// What both examples do with `--character`: walk it over each terrain, and draw one stride on each.
#pragma once

#include "common/options.hpp"
#include "feet/stroll.hpp"
#include "feet/terrain.hpp"

#include <string>

namespace sheet {

struct Request {
    std::string character;
    std::string animation;
    float speed_ratio = 1.0f;
    float off_heading_degrees = 0.0f;

    /// Adds the options that set these.
    void add_to(common::Options& options);
};

/// Writes a PNG file with a row for each terrain. Returns the program's exit code: 2 for a file or a clip that does
/// not suit, and 1 if a step was refused or nothing could be saved.
int run(const Request& request, const std::string& path);

} // namespace sheet
