whipcord_add_figures(rope closed_forms SOURCES closed_forms.cpp LIBRARIES engines)

if(TARGET level_swings)
    whipcord_add_figures(rope level SOURCES level.cpp LIBRARIES level_swings)
else()
    whipcord_add_figures(rope level SOURCES absent.cpp)
endif()
