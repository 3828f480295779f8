add_library(roam_outing STATIC courtyard.cpp outing.cpp referee.cpp tally.cpp)
target_link_libraries(roam_outing PUBLIC tour_game)

add_executable(roam main.cpp picture.cpp)
target_link_libraries(roam PRIVATE roam_outing)
target_compile_definitions(roam PRIVATE ROAM_DEFAULT_PICTURE="${PROJECT_BINARY_DIR}/roam.png")
