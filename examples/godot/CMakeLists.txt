set(WHIPCORD_GODOT_INCLUDE_DIR "" CACHE PATH "The folder in which godot --dump-gdextension-interface was run")
if(NOT WHIPCORD_GODOT_INCLUDE_DIR)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS extension/*.cpp)
add_library(whipcord_godot MODULE ${sources})
target_include_directories(whipcord_godot SYSTEM PRIVATE ${WHIPCORD_GODOT_INCLUDE_DIR})
target_link_libraries(whipcord_godot PRIVATE whipcord_strict)

# It is written into the add-on, with one name for every compiler. The expression keeps out a folder per configuration.
set_target_properties(whipcord_godot PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_SOURCE_DIR}/project/addons/whipcord/bin>)
if(APPLE)
    set_target_properties(whipcord_godot PROPERTIES SUFFIX .dylib)
endif()
