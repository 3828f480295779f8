# What the examples and the figures share. It needs only glm. With Assimp it also loads characters, levels and motion
# capture, and with stb it writes PNG files.
add_library(example_common STATIC
    built_in_character.cpp bvh_text.cpp canvas.cpp character.cpp clip.cpp clip_names.cpp files.cpp grounded_figure.cpp
    headset.cpp human_rig.cpp humanoid.cpp level.cpp model_file.cpp motion.cpp options.cpp panel.cpp picture.cpp
    picture_layer.cpp raster.cpp requests.cpp retarget.cpp scripted.cpp skeleton.cpp)
target_include_directories(example_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(example_common PUBLIC whipcord_strict)

find_package(assimp CONFIG QUIET)
if(assimp_FOUND)
    target_sources(example_common PRIVATE assimp_import.cpp)
    set_target_properties(example_common PROPERTIES LOADS_MODELS ON)
    target_link_libraries(example_common PRIVATE assimp::assimp)
elseif(NOT EMSCRIPTEN) # The web page reads models itself.
    target_sources(example_common PRIVATE assimp_absent.cpp)
endif()

find_path(WHIPCORD_STB_INCLUDE_DIR stb/stb_image_write.h)
find_library(WHIPCORD_STB_LIBRARY stb)
if(WHIPCORD_STB_INCLUDE_DIR AND WHIPCORD_STB_LIBRARY AND NOT CMAKE_CROSSCOMPILING)
    target_sources(example_common PRIVATE stb_images.cpp)
    set_target_properties(example_common PROPERTIES SAVES_PNG ON)
    target_include_directories(example_common SYSTEM PRIVATE ${WHIPCORD_STB_INCLUDE_DIR})
    target_link_libraries(example_common PRIVATE ${WHIPCORD_STB_LIBRARY})
else()
    target_sources(example_common PRIVATE stb_absent.cpp)
endif()
