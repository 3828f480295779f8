# The playground's module for the web page. `examples/run web` builds it, and the page around it.
if(NOT EMSCRIPTEN)
    return()
endif()

add_executable(web_playground EXCLUDE_FROM_ALL bindings.cpp fields.cpp three_import.cpp)
target_link_libraries(web_playground PRIVATE playground_core)
set_target_properties(web_playground PROPERTIES
    OUTPUT_NAME playground RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/site)
target_link_options(web_playground PRIVATE --no-entry -lembind -sEXPORT_ES6 -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2
    -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS)
