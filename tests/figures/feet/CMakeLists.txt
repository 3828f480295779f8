whipcord_add_figures(feet walks SOURCES walks.cpp referee.cpp LIBRARIES example_feet)
whipcord_add_figures(feet levels SOURCES levels.cpp LIBRARIES example_common)
whipcord_add_figures(feet time SOURCES time.cpp LIBRARIES example_feet engines)
