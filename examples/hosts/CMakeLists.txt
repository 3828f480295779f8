# `engines` is hosts/engine.hpp: whichever engines were found, with none of their headers or compiler flags.
# `bullet_host` and the like add an engine's own headers and its adapter, and exist only if it was found.
add_library(engines STATIC engine.cpp builtin/engine.cpp)
target_include_directories(engines PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(engines PUBLIC whipcord_strict)

function(whipcord_add_host name)
    add_library(${name}_host STATIC ${name}/engine.cpp)
    target_link_libraries(${name}_host PUBLIC engines ${ARGN})
    string(TOUPPER ${name} upper)
    target_compile_definitions(engines PRIVATE HOSTS_HAVE_${upper})
    target_link_libraries(engines INTERFACE $<LINK_ONLY:${name}_host>)
endfunction()

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND)
    whipcord_add_host(bullet ${BULLET_LIBRARIES})
    target_include_directories(bullet_host SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
endif()

include(jolt/find_jolt.cmake)
if(TARGET Jolt::Jolt)
    whipcord_add_host(jolt Jolt::Jolt)
endif()

include(physx/find_physx.cmake)
if(PHYSX_FOUND)
    whipcord_add_host(physx ${physx_libraries})
    target_include_directories(physx_host SYSTEM PUBLIC ${PHYSX_INCLUDE_DIR})
    target_compile_definitions(physx_host PUBLIC NDEBUG PX_PHYSX_STATIC_LIB)
endif()

# Each is a whole program that exits non-zero on an error.
function(whipcord_add_host_example name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${given_SOURCES})
    target_link_libraries(${name} PRIVATE ${given_LIBRARIES})
    add_test(NAME example.${name} COMMAND ${name})
endfunction()

whipcord_add_host_example(conformance SOURCES conformance.cpp LIBRARIES engines)
whipcord_add_host_example(rollback SOURCES rollback.cpp LIBRARIES whipcord_strict)
whipcord_add_host_example(saving SOURCES saving.cpp LIBRARIES whipcord_strict)

find_package(Threads REQUIRED)
whipcord_add_host_example(crowd SOURCES crowd.cpp LIBRARIES engines example_common Threads::Threads)

if(BULLET_FOUND)
    whipcord_add_host_example(bullet_first_swing SOURCES bullet/first_swing.cpp LIBRARIES bullet_host)
    if(BUILD_TESTING) # The beam is at x = 12, so this is over 5 m past it.
        set_tests_properties(example.bullet_first_swing PROPERTIES PASS_REGULAR_EXPRESSION "x = (1[7-9]|2.)\\..* swinging")
    endif()
endif()
