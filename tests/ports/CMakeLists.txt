add_executable(port_check port_check.cpp ../acceptance/case.cpp ../acceptance/pinned.cpp)
target_include_directories(port_check PRIVATE ../acceptance)
target_link_libraries(port_check PRIVATE fulcrum_workloads fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(port_check PRIVATE FULCRUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(port_check PRIVATE -O0)
if(EMSCRIPTEN)
  # Emscripten comes with the C library that has assertions, and would have to compile the other.
  target_link_options(port_check PRIVATE -O1 -sASSERTIONS=1 -sNODERAWFS -sEXIT_RUNTIME)
endif()
