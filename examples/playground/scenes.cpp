#include "playground/scenes.hpp"

#include <array>

namespace playground {

whipcord::Span<const Scene> course_scenes() {
    static constexpr std::array<Scene, 9> scenes{{
        {"grapple", "Grapple",
         "Hook a glowing ring, jump, and let go on the way up. The rope wraps round whatever it meets.", "Rope",
         Orbit{-0.28f, 0.28f, 5.5f}},
        {"bridge", "Bridge", "Walk, sprint and jump on the deck. The wind rises while you are over it.", "Bridge",
         Orbit{0.0f, -0.2f, 4.0f}},
        {"feet", "Feet", "Climb the steps and the rocks, and watch the soles. The Rules tab can turn the IK off.",
         "Feet", Orbit{-0.15f, -0.35f, 3.4f}},
        {"blade", "Blade", "Cut the thin pole and the moving post. Then try it at 20 ticks a second.", "Blade",
         Orbit{0.1f, -0.72f, 3.6f}},
        {"vr", "VR body", "The body is estimated from the headset and two controllers alone. Grey is the true body.",
         "VR", Orbit{0.4f, -0.15f, 3.6f}, make_vr_body},
        {"hands", "Hands", "The hand takes the ball, drives it by velocity, and throws it. Try a lower max_force.",
         "Hands", Orbit{1.0f, -0.12f, 3.6f}, make_vr_hands},
        {"ships", "Ships",
         "Cross to the other ship. Jump off and hook the deck to hang from it. Cut it with the sword.", "Span",
         Orbit{0.0f, -0.2f, 6.0f}, make_ships},
        {"ropes", "Ropes", "E and Q work the winch, and the sword cuts its rope. Hold F to ride the zip line.",
         "Tether", Orbit{0.0f, -0.05f, 6.5f}, make_ropes},
        {"aim", "Aim", "Walk round them. The statue looks at you, the turret aims, and the tentacle reaches.", "Look",
         Orbit{0.0f, -0.15f, 5.0f}, make_watchers},
    }};
    return scenes;
}

whipcord::Span<const Scene> level_scenes() {
    static constexpr std::array<Scene, 1> scenes{
        {{"level", "Your level", "The hook holds on any surface, and walls stop the sword.", "Rope",
          Orbit{0.0f, -0.1f, 4.0f}}}};
    return scenes;
}

} // namespace playground
