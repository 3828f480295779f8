# The scenes, the game and the renderer, which the window and the web page share.
add_library(playground_core STATIC EXCLUDE_FROM_ALL
    actors.cpp bodies.cpp camera.cpp course_tabs.cpp desk.cpp mesh.cpp renderer.cpp scenery.cpp scenes.cpp session.cpp
    exhibits/performers.cpp exhibits/ropes.cpp exhibits/ships.cpp exhibits/throwing.cpp exhibits/watchers.cpp
    ../vr_body/routine.cpp)
target_link_libraries(playground_core PUBLIC tour_game)
if(EMSCRIPTEN)
    return()
endif()

find_package(OpenGL QUIET COMPONENTS OpenGL)
find_package(glfw3 3.3 CONFIG QUIET)
find_path(WHIPCORD_GL_CORE_INCLUDE_DIR GL/glcorearb.h)
find_path(WHIPCORD_IMGUI_INCLUDE_DIR backends/imgui_impl_glfw.h PATH_SUFFIXES imgui)
find_library(WHIPCORD_IMGUI_LIBRARY imgui)
find_library(WHIPCORD_STB_LIBRARY stb) # Debian's Dear ImGui draws its fonts with it.
if(NOT TARGET OpenGL::OpenGL OR NOT TARGET glfw OR NOT WHIPCORD_GL_CORE_INCLUDE_DIR OR NOT WHIPCORD_IMGUI_INCLUDE_DIR
        OR NOT WHIPCORD_IMGUI_LIBRARY OR NOT WHIPCORD_STB_LIBRARY OR CMAKE_CROSSCOMPILING)
    message(STATUS "The playground is left out: it needs OpenGL, GLFW, Dear ImGui and stb")
    return()
endif()

target_include_directories(playground_core SYSTEM PRIVATE ${WHIPCORD_GL_CORE_INCLUDE_DIR})
target_compile_definitions(playground_core PRIVATE GL_GLEXT_PROTOTYPES)
target_link_libraries(playground_core PRIVATE OpenGL::OpenGL)

add_executable(playground EXCLUDE_FROM_ALL
    desktop/hud.cpp desktop/main.cpp desktop/panel.cpp desktop/plots.cpp desktop/trace.cpp desktop/tuning.cpp
    desktop/window.cpp)
target_include_directories(playground SYSTEM PRIVATE ${WHIPCORD_IMGUI_INCLUDE_DIR})
target_compile_definitions(playground PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(playground PRIVATE
    playground_core ${WHIPCORD_IMGUI_LIBRARY} ${WHIPCORD_STB_LIBRARY} glfw ${CMAKE_DL_LIBS})
set_target_properties(playground_core playground PROPERTIES UNITY_BUILD_BATCH_SIZE 8)
