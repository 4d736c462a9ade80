# bench_peers: Fulcrum beside each peer that is installed.
add_executable(bench_peers fulcrum_engine.cpp heap.cpp main.cpp quality.cpp race.cpp report.cpp)
target_link_libraries(bench_peers PRIVATE fulcrum_workloads fmt::fmt)
target_compile_options(bench_peers PRIVATE $<$<CONFIG:Release>:-O1>)
add_test(NAME bench_peers COMMAND bench_peers --scenes tumbler,ten_jointed,everyday
                                  --steps 20 --repeats 1)

function(fulcrum_add_peer name)
  add_library(peer_${name} SHARED engines/${name}.cpp)
  target_link_libraries(peer_${name} PRIVATE fulcrum_workloads ${ARGN})
  target_compile_options(peer_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(peer_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  target_link_libraries(bench_peers PRIVATE peer_${name})
  string(TOUPPER ${name} upper)
  target_compile_definitions(bench_peers PRIVATE FULCRUM_HAS_${upper})
endfunction()

# Both versions of Box2D have one package name, so version 3 is found by a header of its own.
set(FULCRUM_BOX2D3_ROOT "" CACHE PATH "Where Box2D 3 is installed, for bench_peers")
set(FULCRUM_BOX2D3_COMMIT "3" CACHE STRING "The commit of that Box2D, for the tables")
find_path(box2d3_headers box2d/id.h HINTS ${FULCRUM_BOX2D3_ROOT}/include NO_CACHE)
if(box2d3_headers)
  find_library(box2d3_library box2d HINTS ${box2d3_headers}/.. PATH_SUFFIXES lib lib64
               NO_CACHE REQUIRED)
  fulcrum_add_peer(box2d3 ${box2d3_library})
  target_include_directories(peer_box2d3 SYSTEM PRIVATE ${box2d3_headers})
  target_compile_definitions(peer_box2d3 PRIVATE FULCRUM_BOX2D3_COMMIT="${FULCRUM_BOX2D3_COMMIT}")
elseif(FULCRUM_BOX2D3_ROOT)
  message(FATAL_ERROR "FULCRUM_BOX2D3_ROOT has no include/box2d/id.h: ${FULCRUM_BOX2D3_ROOT}")
endif()

if(box2d_FOUND)
  fulcrum_add_peer(box2d2 box2d::box2d)
endif()

find_path(chipmunk_headers chipmunk/chipmunk.h NO_CACHE)
find_library(chipmunk_library chipmunk NO_CACHE)
if(chipmunk_headers AND chipmunk_library)
  fulcrum_add_peer(chipmunk ${chipmunk_library})
  target_include_directories(peer_chipmunk SYSTEM PRIVATE ${chipmunk_headers})
endif()
