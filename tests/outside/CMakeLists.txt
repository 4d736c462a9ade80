# These compile programs outside the project: from exported code, and against an installed tree.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(environment FULCRUM_BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER}
                CC=${CMAKE_C_COMPILER} FULCRUM_BOX2D3_ROOT=${FULCRUM_BOX2D3_ROOT})
foreach(suite export install settings tiled godot)
  add_test(NAME outside_${suite} COMMAND Python3::Interpreter -B -m unittest -v test_${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(outside_${suite} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
