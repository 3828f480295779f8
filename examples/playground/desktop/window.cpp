#include "playground/desktop/window.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace playground {
namespace {

/// Empty for a key that the game has no use for.
std::string name_of_key(int key) {
    switch (key) {
    case GLFW_KEY_SPACE: return "Space";
    case GLFW_KEY_ESCAPE: return "Escape";
    case GLFW_KEY_LEFT_SHIFT: return "ShiftLeft";
    case GLFW_KEY_RIGHT_SHIFT: return "ShiftRight";
    case GLFW_KEY_LEFT: return "ArrowLeft";
    case GLFW_KEY_RIGHT: return "ArrowRight";
    case GLFW_KEY_UP: return "ArrowUp";
    case GLFW_KEY_DOWN: return "ArrowDown";
    default: break;
    }
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) {
        return std::string("Key") + static_cast<char>(key);
    }
    return key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? std::string("Digit") + static_cast<char>(key) : "";
}

void record(Input& input, const std::string& name, int action) {
    if (action == GLFW_PRESS) {
        input.pressed.push_back(name);
        input.held.insert(name);
    } else if (action == GLFW_RELEASE) {
        input.held.erase(name);
    }
}

[[noreturn]] void give_up(const std::string& problem) {
    const char* detail = nullptr;
    glfwGetError(&detail);
    const std::string cause = detail != nullptr ? std::string(" (") + detail + ")" : "";
    glfwTerminate();
    throw std::runtime_error(problem + cause + ".\nThe tour plays the same course with no window: examples/run tour");
}

void style_interface() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    const char* font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (std::ifstream(font)) {
        io.Fonts->AddFontFromFileTTF(font, 14.0f);
    }
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 8.0f;
    style.FrameRounding = style.GrabRounding = 4.0f;
    style.WindowBorderSize = 0.0f;
    style.WindowPadding = {10.0f, 10.0f};
    style.ItemInnerSpacing = {3.0f, 4.0f};
    style.ItemSpacing = {5.0f, 5.0f};
    style.Colors[ImGuiCol_WindowBg] = {0.05f, 0.07f, 0.11f, 0.84f};
    style.Colors[ImGuiCol_TextDisabled] = {0.66f, 0.71f, 0.79f, 1.0f};
}

} // namespace

Window::Window(const glm::ivec2& size, Quality quality) {
    if (glfwInit() == GLFW_FALSE) {
        give_up("there is no display to open a window on");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, quality == Quality::high ? 4 : 0);
    window_ = glfwCreateWindow(size.x, size.y, "Whipcord playground", nullptr, nullptr);
    if (window_ == nullptr) {
        give_up("this display has no OpenGL 3.3");
    }
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
        record(input_of(window), name_of_key(key), action);
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        if (button == GLFW_MOUSE_BUTTON_LEFT || button == GLFW_MOUSE_BUTTON_RIGHT) {
            record(input_of(window), button == GLFW_MOUSE_BUTTON_LEFT ? "MouseLeft" : "MouseRight", action);
        }
    });
    glfwSetScrollCallback(
        window_, [](GLFWwindow* window, double, double up) { input_of(window).wheel += static_cast<float>(up); });

    // Dear ImGui passes each event on to the callbacks above.
    ImGui::CreateContext();
    style_interface();
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

Input& Window::input_of(GLFWwindow* window) { return static_cast<Window*>(glfwGetWindowUserPointer(window))->input_; }

bool Window::open() const { return glfwWindowShouldClose(window_) == GLFW_FALSE; }

Input Window::begin_frame() {
    glfwPollEvents();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();

    Input input = input_;
    input_ = {{}, input.held};
    const double time = glfwGetTime();
    input.seconds = static_cast<float>(time - std::exchange(last_time_, time));
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput) {
        return {{}, {}, glm::vec2(0.0f), 0.0f, input.seconds};
    }
    const auto pressed = [&](const char* name) {
        return std::count(input.pressed.begin(), input.pressed.end(), name) > 0;
    };
    input.captured = captured_;
    if (captured_) {
        const glm::dvec2 place = cursor();
        input.motion = glm::vec2(place - std::exchange(last_cursor_, place));
    } else if (io.WantCaptureMouse) {
        input.wheel = 0.0f;
    } else if (pressed("MouseLeft") || pressed("MouseRight")) {
        capture_mouse(true);
    }
    if (pressed("Escape")) {
        capture_mouse(false);
    }
    if (pressed("KeyQ") && io.KeyCtrl) {
        glfwSetWindowShouldClose(window_, GLFW_TRUE);
    }
    return input;
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

void Window::capture_mouse(bool captured) {
    captured_ = captured;
    glfwSetInputMode(window_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags = captured ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
    last_cursor_ = cursor();
}

glm::dvec2 Window::cursor() const {
    glm::dvec2 place(0.0);
    glfwGetCursorPos(window_, &place.x, &place.y);
    return place;
}

} // namespace playground
