add_library(level_walks STATIC level_walks.cpp)
target_include_directories(level_walks PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(level_walks PUBLIC example_common)
set_target_properties(level_walks PROPERTIES UNITY_BUILD OFF)

whipcord_add_figures(feet walks SOURCES walks.cpp referee.cpp LIBRARIES example_feet)
whipcord_add_figures(feet levels SOURCES levels.cpp LIBRARIES level_walks)
whipcord_add_figures(feet time SOURCES time.cpp LIBRARIES example_feet engines)
