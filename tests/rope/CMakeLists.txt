if(TARGET engines)
    whipcord_add_tests(rope . engines)
endif()
