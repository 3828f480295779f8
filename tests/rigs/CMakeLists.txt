if(TARGET example_common)
    whipcord_add_tests(rigs . example_common)
endif()
