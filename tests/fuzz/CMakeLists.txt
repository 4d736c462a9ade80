# A libFuzzer program for each folder of seeds. Without FULCRUM_FUZZ nothing here is built, but the
# lint still learns how it would be compiled.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL entry.cpp targets.cpp)
target_link_libraries(fuzz_targets PUBLIC fulcrum_host)
target_compile_definitions(fuzz_targets PRIVATE FULCRUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(FULCRUM_FUZZ)
  add_custom_target(fuzzers)
  file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds CONFIGURE_DEPENDS seeds/*)
  foreach(name IN LISTS names)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
endif()
