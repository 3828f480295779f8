add_executable(sword main.cpp duel.cpp)
target_link_libraries(sword PRIVATE example_common)
target_compile_definitions(sword PRIVATE SWORD_DEFAULT_PICTURE="${PROJECT_BINARY_DIR}/sword")
add_test(NAME example.sword COMMAND sword)
