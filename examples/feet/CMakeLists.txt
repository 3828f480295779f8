# The figures walk the same characters over the same terrains.
add_library(example_feet STATIC sheet.cpp stroll.cpp terrain.cpp)
target_link_libraries(example_feet PUBLIC example_common)

foreach(name IN ITEMS feet creature)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE example_feet)
    target_compile_definitions(${name} PRIVATE OUTPUT_FOLDER="${PROJECT_BINARY_DIR}")
    add_test(NAME example.${name} COMMAND ${name})
endforeach()
