fulcrum_add_tests(view_tests unit)
target_link_libraries(view_tests PRIVATE fulcrum_ui)

# These drive the real program. They need Xvfb, xdotool, xclip and ImageMagick when they run.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS test_*.py)
list(TRANSFORM suites REPLACE "^test_(.*)\\.py$" "\\1")
foreach(suite IN LISTS suites)
  add_test(NAME gui_${suite} COMMAND Python3::Interpreter -B -m unittest -v test_${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(gui_${suite} PROPERTIES ENVIRONMENT FULCRUM=$<TARGET_FILE:fulcrum>)
endforeach()
