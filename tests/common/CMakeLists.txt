if(TARGET example_common)
    whipcord_add_tests(common . example_common)
    # An optimised build has no frame pointers, and the suppression needs the whole stack.
    set_tests_properties(common PROPERTIES
        ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/assimp_leaks.txt:fast_unwind_on_malloc=0)
endif()
