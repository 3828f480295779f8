// Runs a GLSL function with no window. A test that includes this links OpenGL::EGL and OpenGL::OpenGL.
#pragma once

#include "test.hpp"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <array>
#include <string>
#include <vector>

namespace support::gl {

/// An OpenGL 3.3 context with no window.
class Context {
public:
    Context() : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) {
        if (eglInitialize(display_, nullptr, nullptr) == EGL_TRUE && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
            const std::array version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
            EGLContext context = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
            current_ = context != EGL_NO_CONTEXT &&
                       eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
        }
    }

    ~Context() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(display_);
    }

    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    [[nodiscard]] bool current() const { return current_; }

private:
    EGLDisplay display_;
    bool current_ = false;
};

inline void attach(GLuint program, GLenum stage, const std::vector<const char*>& sources) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    REQUIRE_MESSAGE(log[0] == '\0', std::string(log.data()));
    glAttachShader(program, shader);
}

/// Makes and uses a vertex shader whose `outputs` transform feedback reads back. `sources` starts with the version.
inline GLuint use_feedback_program(const std::vector<const char*>& sources, const std::vector<const char*>& outputs) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, sources);
    attach(program, GL_FRAGMENT_SHADER, {sources[0], "void main() {}"});
    glTransformFeedbackVaryings(program, static_cast<GLsizei>(outputs.size()), outputs.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);

    // A draw needs a framebuffer and a vertex array, even one that draws nothing.
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glEnable(GL_RASTERIZER_DISCARD);
    REQUIRE(glGetError() == GL_NO_ERROR);
    return program;
}

} // namespace support::gl
