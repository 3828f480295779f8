// Writes the clips under WHIPCORD_CLIPS for the training program, so that it sees them exactly as the figures do.
//
// Each file holds 32-bit floats: the T-pose, then 30 poses a second. A pose is x, y, z and a quaternion's w, x, y, z
// for each joint of the examples' humanoid.
#include "common/clip.hpp"
#include "common/options.hpp"
#include "common/scripted.hpp"

#include <array>
#include <cstdio>
#include <fstream>
#include <string>

namespace vr_export {

constexpr float frames_per_second = 30.0f;

void write_pose(std::ofstream& file, const common::HumanPose& pose) {
    for (const auto& [at, turn] : pose.values) {
        const std::array<float, 7> numbers{at.x, at.y, at.z, turn.w, turn.x, turn.y, turn.z};
        file.write(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    }
}

bool write_clip(const std::string& path, const common::Motion& clip) {
    std::ofstream file(path, std::ios::binary);
    write_pose(file, clip.rest);
    for (int frame = 0; frame <= static_cast<int>(clip.duration * frames_per_second); ++frame) {
        write_pose(file, clip.at(static_cast<float>(frame) / frames_per_second));
    }
    return static_cast<bool>(file.flush());
}

} // namespace vr_export

int main(int argc, char** argv) {
    std::string out = ".";
    common::Options options("vr_export_clips", "Writes the clips that WHIPCORD_CLIPS names for the training program.");
    options.text("--out", "FOLDER", out, "An empty folder to write into");
    if (const auto exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    common::ClipSet set = common::load_clips_from_environment();
    if (set.clips.empty()) {
        std::fprintf(stderr, "vr_export_clips: %s\n", set.error.c_str());
        return 1;
    }
    std::printf("%s\n", set.summary().c_str());
    // A player first sees the body standing idle at full height, with the default proportions.
    set.clips.push_back(common::walk(0.0f, 10.0f));
    set.clips.back().name = "figure_idle";
    for (std::size_t i = 0; i < set.clips.size(); ++i) {
        const std::string path = out + "/" + set.clips[i].name + "." + std::to_string(i) + ".poses";
        if (!vr_export::write_clip(path, set.clips[i])) {
            std::fprintf(stderr, "vr_export_clips: cannot write %s\n", path.c_str());
            return 1;
        }
    }
    return 0;
}
