# Runs the trail's GLSL function with no window. It is left out without EGL, and skipped without a driver.
find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
find_path(WHIPCORD_GL_CORE_INCLUDE_DIR GL/glcorearb.h)
if(NOT TARGET OpenGL::EGL OR NOT TARGET OpenGL::OpenGL OR NOT WHIPCORD_GL_CORE_INCLUDE_DIR OR CMAKE_CROSSCOMPILING)
    message(STATUS "The trail's shader test is left out: it needs EGL and OpenGL")
    return()
endif()

whipcord_add_tests(trail_shader ${CMAKE_CURRENT_SOURCE_DIR} OpenGL::EGL OpenGL::OpenGL)
# Mesa keeps memory until the process ends, which a leak checker would report.
set_tests_properties(trail_shader PROPERTIES SKIP_REGULAR_EXPRESSION "no OpenGL driver"
    ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1;MESA_SHADER_CACHE_DISABLE=true;LSAN_OPTIONS=detect_leaks=0")
