// The window, its OpenGL context, Dear ImGui, and the keys and mouse.
#pragma once

#include "playground/input.hpp"
#include "playground/renderer.hpp"

#include <glm/vec2.hpp>

struct GLFWwindow;

namespace playground {

class Window {
public:
    /// Throws std::runtime_error with no display, or with no OpenGL 3.3.
    Window(const glm::ivec2& size, Quality quality);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] bool open() const;

    /// Returns what the game should see, which leaves out what Dear ImGui takes. A click on the view captures the
    /// mouse, Esc frees it, and Ctrl Q closes the window.
    Input begin_frame();
    void end_frame();

    [[nodiscard]] glm::ivec2 pixels() const; ///< At least 1 by 1.

    [[nodiscard]] bool mouse_captured() const { return captured_; }

private:
    static Input& input_of(GLFWwindow* window);
    void capture_mouse(bool captured);
    [[nodiscard]] glm::dvec2 cursor() const;

    GLFWwindow* window_ = nullptr;
    Input input_;
    glm::dvec2 last_cursor_{0.0};
    double last_time_ = 0.0;
    bool captured_ = false;
};

} // namespace playground
