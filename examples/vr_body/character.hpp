// Puts the VR body on a skinned character, and draws it at several moments.
#pragma once

#include "common/motion.hpp"

#include <whipcord/vr/body.hpp>

#include <functional>
#include <string>
#include <vector>

namespace vr_body {

using StepBody = std::function<whipcord::VrBodyOutput(const whipcord::VrBodyInput&, float dt)>;

/// What the devices do, and when to take a picture.
struct Performance {
    std::function<whipcord::VrBodyInput(float time)> at;
    std::vector<float> moments;
};

/// A player stands, walks and strafes by joystick, crouches, kneels, crawls, sits and lies back.
Performance every_stance();

/// A figure's head and hands, at evenly spaced moments.
Performance performance_of(const common::Motion& motion);

/// Writes a PNG file. Returns what went wrong, or an empty string.
std::string draw_character(const std::string& file, const Performance& performance, const StepBody& step,
                           const whipcord::VrBodySettings& settings, float hz, const std::string& out);

} // namespace vr_body
