// A clue that shows its text while it is held and faced. The quiz is data, so any object can carry any question.
#pragma once

#include <whipcord/core/collider.hpp>
#include <whipcord/core/pose.hpp>

#include <string_view>

namespace escape {

struct Quiz {
    std::string_view question;
    std::string_view answer;
};

struct Clue {
    whipcord::BodyId body = whipcord::BodyId::none; ///< Its writing looks along its +Z.
    const Quiz* quiz = nullptr;

    /// Empty unless it is `held`, the player looks at it, and its writing is turned to the eyes.
    [[nodiscard]] std::string_view text(bool held, const whipcord::Pose& pose, const whipcord::Pose& view) const {
        using whipcord::angle_between;
        using whipcord::degrees_to_radians;
        const glm::vec3 ahead(0.0f, 0.0f, -1.0f);
        const bool looked_at = angle_between(to_local(view, pose.position), ahead) < degrees_to_radians(25.0f);
        const bool turned = angle_between(to_local(pose, view.position), -ahead) < degrees_to_radians(50.0f);
        return held && looked_at && turned ? quiz->question : std::string_view();
    }
};

} // namespace escape
