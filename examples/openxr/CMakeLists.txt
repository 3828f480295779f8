# The headless session reads the time from a POSIX clock.
find_package(OpenXR CONFIG QUIET)
if(OpenXR_FOUND AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_executable(openxr main.cpp session.cpp)
    target_link_libraries(openxr PRIVATE example_common OpenXR::openxr_loader)
endif()
