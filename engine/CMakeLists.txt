find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/io/export/[^/]*$")
# Plugins share the program's engine. A game that embeds it chooses by BUILD_SHARED_LIBS.
if(PROJECT_IS_TOP_LEVEL OR FULCRUM_APP)
  set(linkage SHARED)
endif()
add_library(fulcrum_engine ${linkage} ${sources})
set_target_properties(fulcrum_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
add_library(fulcrum::engine ALIAS fulcrum_engine)
target_include_directories(fulcrum_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                          PRIVATE src)
target_compile_features(fulcrum_engine PUBLIC cxx_std_20)
# Equal bits on every path need unfused arithmetic, in the inline headers too.
target_compile_options(fulcrum_engine PUBLIC -ffp-contract=off
                                      PRIVATE -fno-math-errno -fno-semantic-interposition)
# GCC clears a row with `rep stos`, which takes longer to start than a few stores take in all.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(fulcrum_engine PRIVATE
                         -mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign)
endif()
# Unrolling the short loops over a row's bodies is most of what -O3 adds here.
if(NOT FULCRUM_SANITIZE)
  target_compile_options(fulcrum_engine PRIVATE $<$<CONFIG:Release>:-O3>)
  # GCC inlines less in a large unit, and the engine's speed must not depend on the preset.
  if(CMAKE_UNITY_BUILD_BATCH_SIZE GREATER 12)
    set_target_properties(fulcrum_engine PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
  endif()
endif()
# The engine's calls to itself need not go through the loader's table.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(fulcrum_engine PRIVATE LINKER:-Bsymbolic-functions)
endif()
target_link_libraries(fulcrum_engine PRIVATE Threads::Threads fmt::fmt nlohmann_json::nlohmann_json)

# The exporters only write text, and are not worth the time that optimising them takes.
file(GLOB exporters CONFIGURE_DEPENDS src/io/export/*.cpp)
add_library(fulcrum_exporters OBJECT ${exporters})
set_target_properties(fulcrum_exporters PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(fulcrum_exporters PRIVATE include src)
target_compile_options(fulcrum_exporters PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-Og>)
target_link_libraries(fulcrum_exporters PRIVATE fmt::fmt)
target_sources(fulcrum_engine PRIVATE $<TARGET_OBJECTS:fulcrum_exporters>)

# Kernels are compiled once for each vector width, and the processor picks one at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(src/kernels/kernels_eight.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
set_source_files_properties(src/kernels/kernels_four.cpp src/kernels/kernels_eight.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
