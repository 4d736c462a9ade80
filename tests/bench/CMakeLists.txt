# Each source file here is a program, which may compare Fulcrum with the system's Box2D.
find_package(box2d 2.4 QUIET)
if(box2d_FOUND AND NOT FULCRUM_SANITIZE)
  file(GLOB benchmarks CONFIGURE_DEPENDS *.cpp)
  foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM stem)
    add_executable(bench_${stem} ${source})
    target_include_directories(bench_${stem} PRIVATE ..)
    target_link_libraries(bench_${stem} PRIVATE fulcrum::engine box2d::box2d fmt::fmt
                          nlohmann_json::nlohmann_json)
    target_compile_definitions(bench_${stem} PRIVATE FULCRUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  endforeach()
  target_sources(bench_cases PRIVATE ../acceptance/case.cpp)
endif()

# It counts allocations by replacing glibc's malloc, as the sanitizers do.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT FULCRUM_SANITIZE)
  add_subdirectory(peers)
endif()

if(TARGET fulcrum_ui)
  add_executable(bench_frame frame/frame.cpp)
  target_link_libraries(bench_frame PRIVATE fulcrum_ui)
  add_dependencies(bench_frame scenes)
  add_subdirectory(instruments)
endif()
