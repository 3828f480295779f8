# For scripts that run PROGRAM in FOLDER, through EMULATOR if that is set.
file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})

function(expect code pattern)
    execute_process(COMMAND ${EMULATOR} ${PROGRAM} ${ARGN} WORKING_DIRECTORY ${FOLDER}
        RESULT_VARIABLE result OUTPUT_VARIABLE text ERROR_VARIABLE text)
    if(NOT result STREQUAL code OR NOT text MATCHES "${pattern}")
        message(SEND_ERROR "${PROGRAM} ${ARGN}: wanted exit code ${code} and '${pattern}', but got ${result} and:\n${text}")
    endif()
endfunction()
