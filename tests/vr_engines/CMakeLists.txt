if(TARGET engines)
    whipcord_add_tests(vr_engines . engines)
endif()
