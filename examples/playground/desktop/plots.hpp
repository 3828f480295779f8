// Live plots, drawn into the current Dear ImGui window.
#pragma once

#include "playground/session.hpp"

#include <glm/vec2.hpp>

#include <vector>

namespace playground {

/// Tension, energy and the bridge's modes, over the time that can be rewound.
void plot_history(const Session& session);

/// The same for each of the exhibit's readings that has a label.
void plot_readings(const Session& session);

/// One swing with the same rope at two tick rates. Points are seconds and metres of height.
struct RateTrial {
    static constexpr int reference_rate = 240;

    std::vector<glm::vec2> reference;
    std::vector<glm::vec2> chosen;
    float widest_gap = 0.0f; ///< Between the two players at the same time, in metres.
};

RateTrial try_rate(const whipcord::GrappleSettings& settings, int rate);

void plot_trial(const RateTrial& trial);

} // namespace playground
