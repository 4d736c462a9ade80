find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  include_directories(BEFORE SYSTEM catch3)
endif()
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# One Catch2 program from all the sources in some folders. Tests spend their time in the engine, so
# they are not optimised themselves.
function(fulcrum_add_tests target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/tests/app/plugins/")
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE . ${ARGN})
  target_link_libraries(${target} PRIVATE Catch2::Catch2WithMain fulcrum::engine fmt::fmt
                        nlohmann_json::nlohmann_json Threads::Threads)
  target_compile_definitions(${target} PRIVATE FULCRUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} PRIVATE <catch2/catch.hpp> <fulcrum/fulcrum.hpp>)
  add_test(NAME ${target} COMMAND ${target})
endfunction()

if(NOT TARGET fulcrum_workloads)
  add_subdirectory(${PROJECT_SOURCE_DIR}/scenes/workloads workloads)
endif()

fulcrum_add_tests(engine_tests engine acceptance)
target_link_libraries(engine_tests PRIVATE fulcrum_workloads)
# Some test what the libraries do not export.
target_include_directories(engine_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
foreach(library fulcrum_core fulcrum_formats)
  target_sources(engine_tests PRIVATE $<TARGET_OBJECTS:${library}>)
  target_link_libraries(engine_tests PRIVATE $<TARGET_PROPERTY:${library},LINK_LIBRARIES>)
endforeach()

# The manual's game. It digs to a gem and one tile on, and then undoes that last move.
add_executable(digger ${PROJECT_SOURCE_DIR}/docs/digger.cpp)
target_link_libraries(digger PRIVATE fulcrum::engine)
add_test(NAME digger COMMAND sh -c "echo ssu | $<TARGET_FILE:digger>")
set_tests_properties(digger PROPERTIES PASS_REGULAR_EXPRESSION
  "5 gems and 43 tiles.*4 gems and 42 tiles.*4 gems and 41 tiles.*4 gems and 42 tiles")

if(FULCRUM_APP)
  fulcrum_add_tests(app_tests app scenes)
  target_sources(app_tests PRIVATE fuzz/targets.cpp fuzz/mutation_test.cpp)
  target_link_libraries(app_tests PRIVATE fulcrum_host)
  target_compile_definitions(app_tests PRIVATE FULCRUM_PROGRAM="$<TARGET_FILE:fulcrum>"
                             FULCRUM_TEST_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}/plugins")
  # A library that a plugin needs, and finds beside itself.
  add_library(test_plugin_helper SHARED app/plugins/libraries/helper.cpp)
  set_target_properties(test_plugin_helper PROPERTIES OUTPUT_NAME helper
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
  file(GLOB plugins CONFIGURE_DEPENDS app/plugins/*.cpp)
  foreach(source IN LISTS plugins)
    cmake_path(GET source STEM stem)
    fulcrum_add_scene(test_plugin_${stem} ${source} ${CMAKE_CURRENT_BINARY_DIR}/plugins)
    target_compile_options(test_plugin_${stem} PRIVATE -O0)
    add_dependencies(app_tests test_plugin_${stem})
  endforeach()
  target_link_libraries(test_plugin_helped PRIVATE test_plugin_helper)
  add_dependencies(app_tests fulcrum scenes)

  fulcrum_add_tests(thread_tests threads)
  target_link_libraries(thread_tests PRIVATE fulcrum_host)
  set_tests_properties(thread_tests PROPERTIES LABELS threads)

  add_subdirectory(fuzz)
  add_subdirectory(outside)
  if(FULCRUM_WINDOW)
    add_subdirectory(gui)
  endif()
endif()

add_subdirectory(bench)
add_subdirectory(ports)
