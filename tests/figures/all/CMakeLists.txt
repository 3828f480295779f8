find_package(Threads REQUIRED)
whipcord_add_figures(all proofs SOURCES proofs.cpp ../../support/allocations.cpp LIBRARIES Threads::Threads)
set_target_properties(figures_all_proofs PROPERTIES UNITY_BUILD OFF)
whipcord_add_figures(all growth SOURCES growth.cpp)

configure_file(compile_time.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/figures_all_compile_time @ONLY)
