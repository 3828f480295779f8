// The panel on the right: scenes, time, the tick rate and the settings.
#pragma once

#include "playground/desk.hpp"
#include "playground/desktop/landmarks.hpp"
#include "playground/desktop/plots.hpp"
#include "playground/desktop/tuning.hpp"

#include <string>

namespace playground {

inline constexpr float panel_width = 330.0f;
inline constexpr float margin = 10.0f;

class Panel {
public:
    Panel(Desk& desk, std::string host);

    void draw();

    [[nodiscard]] const Landmarks& landmarks() const { return landmarks_; }
    [[nodiscard]] bool rewinding() const { return rewinding_; } ///< Its button is held.
    [[nodiscard]] const RateTrial& trial() const { return trial_; }

private:
    void draw_scenes();
    void draw_clock();

    Desk& desk_;
    std::string host_;
    Landmarks landmarks_;
    RateTrial trial_;
    const Scene* scene_ = nullptr; ///< The tabs follow it when it changes.
    bool rewinding_ = false;
};

} // namespace playground
