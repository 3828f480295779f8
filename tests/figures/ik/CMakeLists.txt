set(batch_tests ${PROJECT_SOURCE_DIR}/tests/ik_batch)
include(${batch_tests}/avx2.cmake)
whipcord_add_figures(ik two_bone SOURCES two_bone.cpp ${batch_tests}/avx2_solver.cpp)
whipcord_add_figures(ik aim_and_chain SOURCES aim_and_chain.cpp)
