# Stands in for Debian's package file, which names /usr/include. Emscripten must not see the machine's own C headers, so
# examples/web/build.sh copies doctest's header to a folder of its own.
add_library(doctest::doctest INTERFACE IMPORTED)
target_include_directories(doctest::doctest INTERFACE ${PROJECT_BINARY_DIR}/root/include)
