# How Fulcrum is built as a project of its own. A project that embeds it decides these itself.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>")
# Clang finds a deprecated call inside libstdc++ 12's own stable_sort. GCC covers our code.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)

find_program(FULCRUM_CCACHE ccache)
if(FULCRUM_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${FULCRUM_CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${FULCRUM_CCACHE})
endif()

include(CheckLinkerFlag)
if(NOT CMAKE_CROSSCOMPILING)
  check_linker_flag(CXX -fuse-ld=mold FULCRUM_HAS_MOLD)
endif()
if(FULCRUM_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

option(FULCRUM_FUZZ "Build the fuzz targets, with Clang's libFuzzer" OFF)
if(FULCRUM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

option(FULCRUM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(FULCRUM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
