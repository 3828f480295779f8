if(TARGET engines)
    whipcord_add_tests(rope . engines)
endif()

# A program each, because Jolt brings compiler flags of its own.
foreach(engine IN ITEMS bullet jolt)
    if(TARGET ${engine}_host)
        whipcord_add_tests(rope_${engine} ${engine} ${engine}_host)
    endif()
endforeach()
