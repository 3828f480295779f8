whipcord_add_figures(world growth SOURCES growth.cpp)
if(TARGET level_swings)
    whipcord_add_figures(world casts SOURCES casts.cpp LIBRARIES level_swings level_walks)
endif()
