if(NOT TARGET tour_game)
    return()
endif()
whipcord_add_tests(tour . tour_game roam_outing)
set_tests_properties(tour PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/../common/assimp_leaks.txt)

foreach(program IN ITEMS tour roam)
    add_test(NAME ${program}.program COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}>
        "-DEMULATOR=$<TARGET_PROPERTY:${program},CROSSCOMPILING_EMULATOR>"
        -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${program}_files
        -DLOADS_MODELS=$<TARGET_PROPERTY:example_common,LOADS_MODELS>
        -DSAVES_PNG=$<TARGET_PROPERTY:example_common,SAVES_PNG> -P ${CMAKE_CURRENT_SOURCE_DIR}/${program}_program.cmake)
endforeach()
