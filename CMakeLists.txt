cmake_minimum_required(VERSION 3.21)

file(STRINGS include/whipcord/core/version.hpp version_lines REGEX "^#define WHIPCORD_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers . version)
project(whipcord VERSION ${version} DESCRIPTION "Gameplay physics on glm" LANGUAGES CXX)

include(GNUInstallDirs)

add_library(whipcord INTERFACE)
add_library(whipcord::whipcord ALIAS whipcord)
target_compile_features(whipcord INTERFACE cxx_std_17)
target_include_directories(whipcord INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Sets whipcord_glm to the host's glm target, or else to one that it finds. The installed package runs the same lines.
set(find_glm [[
if(NOT TARGET glm::glm-header-only AND NOT TARGET glm::glm AND NOT TARGET glm)
    find_package(glm CONFIG QUIET)
endif()
set(whipcord_glm "")
foreach(whipcord_candidate IN ITEMS glm glm::glm glm::glm-header-only)
    if(TARGET ${whipcord_candidate})
        set(whipcord_glm ${whipcord_candidate})
    endif()
endforeach()
if(NOT whipcord_glm)
    find_path(WHIPCORD_GLM_INCLUDE_DIR glm/glm.hpp DOC "The folder that holds glm/glm.hpp")
    if(WHIPCORD_GLM_INCLUDE_DIR)
        if(NOT TARGET whipcord::glm)
            add_library(whipcord::glm INTERFACE IMPORTED)
            target_include_directories(whipcord::glm INTERFACE "${WHIPCORD_GLM_INCLUDE_DIR}")
        endif()
        set(whipcord_glm whipcord::glm)
    endif()
endif()
set(whipcord_no_glm "Whipcord needs glm. Install it, add it before Whipcord, or set WHIPCORD_GLM_INCLUDE_DIR.")
]])
cmake_language(EVAL CODE "${find_glm}")
if(NOT whipcord_glm)
    message(FATAL_ERROR "${whipcord_no_glm}")
endif()
target_link_libraries(whipcord INTERFACE $<BUILD_INTERFACE:${whipcord_glm}>)

# Makes the library of the compiled mode from the headers in whipcord_headers. It is built only if something links it.
# The installed package runs the same lines, so that it is built with the game's own compiler and glm.
set(add_compiled [[
file(GLOB_RECURSE whipcord_parts CONFIGURE_DEPENDS RELATIVE ${whipcord_headers} ${whipcord_headers}/whipcord/*_inl.hpp)
add_library(whipcord_compiled STATIC EXCLUDE_FROM_ALL)
add_library(whipcord::compiled ALIAS whipcord_compiled)
foreach(whipcord_part IN LISTS whipcord_parts ITEMS whipcord/core/compiled.hpp)
    set(whipcord_source ${CMAKE_CURRENT_BINARY_DIR}/compiled/${whipcord_part}.cpp)
    file(CONFIGURE OUTPUT ${whipcord_source} CONTENT "#include <${whipcord_part}>\n")
    target_sources(whipcord_compiled PRIVATE ${whipcord_source})
endforeach()
target_compile_definitions(whipcord_compiled PUBLIC WHIPCORD_COMPILED)
target_link_libraries(whipcord_compiled PUBLIC whipcord::whipcord)
set_target_properties(whipcord_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
]])
set(whipcord_headers ${PROJECT_SOURCE_DIR}/include)
cmake_language(EVAL CODE "${add_compiled}")

option(WHIPCORD_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})
if(WHIPCORD_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/whipcord)
    file(CONFIGURE OUTPUT whipcord-config.cmake @ONLY CONTENT [[
@find_glm@
if(NOT whipcord_glm)
    set(whipcord_FOUND FALSE)
    set(whipcord_NOT_FOUND_MESSAGE "${whipcord_no_glm}")
elseif(NOT TARGET whipcord::whipcord)
    include("${CMAKE_CURRENT_LIST_DIR}/whipcord-targets.cmake")
    target_link_libraries(whipcord::whipcord INTERFACE ${whipcord_glm})
    get_target_property(whipcord_headers whipcord::whipcord INTERFACE_INCLUDE_DIRECTORIES)
    if(NOT TARGET whipcord_compiled)
@add_compiled@
    endif()
endif()
]])
    write_basic_package_version_file(whipcord-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
    install(TARGETS whipcord EXPORT whipcord-targets)
    install(EXPORT whipcord-targets NAMESPACE whipcord:: DESTINATION ${package_dir})
    install(FILES ${PROJECT_BINARY_DIR}/whipcord-config.cmake ${PROJECT_BINARY_DIR}/whipcord-config-version.cmake
        DESTINATION ${package_dir})
    install(DIRECTORY include/whipcord DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

# Everything below is for work on Whipcord itself. A subproject gets none of it.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

option(BUILD_TESTING "Build the tests" ON)
option(WHIPCORD_BUILD_EXAMPLES "Build the examples whose dependencies are there" ${BUILD_TESTING})
option(WHIPCORD_BUILD_FIGURES "Build the programs that measure the figures" OFF)
option(WHIPCORD_WARNINGS_AS_ERRORS "Stop at the first warning" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Strict warnings, and the flag that makes results repeatable.
add_library(whipcord_flags INTERFACE)
if(MSVC)
    target_compile_options(whipcord_flags INTERFACE /W4 /permissive- /fp:precise /bigobj
        $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off> $<$<BOOL:${WHIPCORD_WARNINGS_AS_ERRORS}>:/WX>)
else()
    target_compile_options(whipcord_flags INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion
        -ffp-contract=off $<$<BOOL:${WHIPCORD_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
target_link_libraries(whipcord_compiled PRIVATE whipcord_flags)

# What the project's own programs link. tests/consumer and tests/portability cover the header-only mode.
add_library(whipcord_strict INTERFACE)
target_link_libraries(whipcord_strict INTERFACE whipcord::compiled whipcord_flags)

# Adds each folder here that has a CMakeLists.txt of its own.
function(whipcord_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        get_filename_component(name ${folder} NAME)
        if(NOT name IN_LIST ARGN)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

if(BUILD_TESTING)
    enable_testing()
endif()
if(WHIPCORD_BUILD_EXAMPLES OR WHIPCORD_BUILD_FIGURES)
    add_subdirectory(examples)
endif()
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
if(WHIPCORD_BUILD_FIGURES)
    add_subdirectory(tests/figures)
endif()
