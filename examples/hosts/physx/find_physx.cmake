# Finds the static libraries of your own build of PhysX 5, through CMAKE_PREFIX_PATH. Name the folder that holds
# include/PxPhysicsAPI.h, and a folder whose lib/ or bin/PLATFORM/release/ holds the libraries.
find_path(PHYSX_INCLUDE_DIR PxPhysicsAPI.h PATH_SUFFIXES physx PhysX)
set(PHYSX_FOUND ${PHYSX_INCLUDE_DIR})
set(physx_libraries "")
foreach(part IN ITEMS Extensions "" Cooking PvdSDK Common Foundation)
    find_library(PHYSX_${part}_LIBRARY PhysX${part}_static_64
        PATH_SUFFIXES bin/linux.x86_64/release bin/linux.clang/release bin/linux.aarch64/release)
    list(APPEND physx_libraries ${PHYSX_${part}_LIBRARY})
    if(NOT PHYSX_${part}_LIBRARY)
        set(PHYSX_FOUND FALSE)
    endif()
endforeach()
find_package(Threads REQUIRED)
list(APPEND physx_libraries Threads::Threads ${CMAKE_DL_LIBS})
