# `level_swings` is the seeded swings on real levels and their referee, which other figures use too.
find_package(Eigen3 CONFIG QUIET)
if(Eigen3_FOUND)
    add_library(level_swings STATIC level_referee.cpp level_swings.cpp)
    target_link_libraries(level_swings PUBLIC figure_support example_common engines PRIVATE Eigen3::Eigen)
    whipcord_add_figures(grapple level SOURCES level.cpp LIBRARIES level_swings)
else()
    whipcord_add_figures(grapple level SOURCES absent.cpp)
endif()
