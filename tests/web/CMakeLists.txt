# `run` in this folder builds this with Emscripten.
add_executable(web_hashes EXCLUDE_FROM_ALL hashes.cpp)
target_include_directories(web_hashes PRIVATE ..)
target_link_libraries(web_hashes PRIVATE whipcord_strict)
