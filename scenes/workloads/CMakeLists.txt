function(fulcrum_add_workloads target)
  add_library(${target} STATIC ${ARGN})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>
                                           $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  if(NOT CMAKE_CROSSCOMPILING)
    set_target_properties(${target} PROPERTIES
      POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  endif()
endfunction()

# Scenes as data, for the testbed, the benchmarks and the tests.
fulcrum_add_workloads(fulcrum_workloads
  workload.cpp box2d_suite.cpp everyday.cpp rain.cpp varied_suite.cpp)
target_include_directories(fulcrum_workloads PUBLIC ..)
target_link_libraries(fulcrum_workloads PUBLIC fulcrum::engine)

if(TARGET fulcrum::sdk)
  fulcrum_add_workloads(fulcrum_workloads_show show.cpp)
  target_link_libraries(fulcrum_workloads_show PUBLIC fulcrum_workloads
                                               PRIVATE fulcrum::sdk fmt::fmt)
endif()
