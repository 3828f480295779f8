# The programs of docs/tutorial.md, and what that page says they print.
function(add_tutorial name prints)
    add_executable(tutorial_${name} ${name}.cpp)
    target_link_libraries(tutorial_${name} PRIVATE whipcord_strict)
    add_test(NAME example.tutorial_${name} COMMAND tutorial_${name})
    set_tests_properties(example.tutorial_${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${prints}\r?\n$")
endfunction()

add_tutorial(swing "swung to x = 15 m")
add_tutorial(stand "the left ankle is 0.20 m above the right")
add_tutorial(cut "hit on owner 7")
