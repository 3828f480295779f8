# The course, its character and the autopilot, which roam and the playground use too.
add_library(tour_game STATIC
    animation.cpp autopilot.cpp body.cpp course.cpp deck.cpp game.cpp judges.cpp moves.cpp play.cpp still.cpp
    strides.cpp tick.cpp)
target_link_libraries(tour_game PUBLIC example_common engines)

add_executable(tour actors.cpp main.cpp picture.cpp scenery.cpp)
target_link_libraries(tour PRIVATE tour_game)
target_compile_definitions(tour PRIVATE TOUR_FOLDER="${PROJECT_BINARY_DIR}")
add_test(NAME example.tour COMMAND tour)
