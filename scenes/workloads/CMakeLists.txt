# The benchmark scenes as data, for the testbed and for tests/bench.
add_library(fulcrum_workloads STATIC workload.cpp box2d_suite.cpp rain.cpp varied_suite.cpp)
target_include_directories(fulcrum_workloads PUBLIC ..)
target_link_libraries(fulcrum_workloads PUBLIC fulcrum::engine)
target_compile_options(fulcrum_workloads PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(fulcrum_workloads PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_options(fulcrum_workloads PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

if(TARGET fulcrum::sdk)
  target_sources(fulcrum_workloads PRIVATE show.cpp)
  target_link_libraries(fulcrum_workloads PRIVATE fulcrum::sdk fmt::fmt)
endif()
