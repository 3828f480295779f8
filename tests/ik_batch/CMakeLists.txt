# The tests of the batch, on each instruction set. SSE2 and AVX2 share a program: one file with the flag linked to one
# without, which asks the processor before it calls the first.
include(avx2.cmake)

function(add_batch_tests name expected)
    add_executable(ik_batch_${name}_tests ${ARGN} batch_test.cpp)
    target_link_libraries(ik_batch_${name}_tests PRIVATE test_support)
    target_compile_definitions(ik_batch_${name}_tests PRIVATE EXPECTED_SET="${expected}")
    add_test(NAME ik_batch.${name} COMMAND ik_batch_${name}_tests)
endfunction()

add_batch_tests(plain plain)
target_compile_definitions(ik_batch_plain_tests PRIVATE WHIPCORD_NO_SIMD)

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__AVX2__ "cstddef" whipcord_builds_for_avx2)

if(whipcord_builds_for_avx2)
    add_batch_tests(avx2 avx2)
elseif(avx2_flag)
    # The file for AVX2 is linked first, so that the linker would prefer its copy of anything that the two shared.
    add_batch_tests(sse2_avx2 sse2 avx2_solver.cpp)
    target_compile_definitions(ik_batch_sse2_avx2_tests PRIVATE WITH_AVX2_FILE)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
    add_batch_tests(neon neon)
elseif(EMSCRIPTEN)
    add_batch_tests(wasm wasm)
    target_compile_options(ik_batch_wasm_tests PRIVATE -msimd128)
endif()
