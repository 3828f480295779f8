whipcord_add_figures(world growth SOURCES growth.cpp)
