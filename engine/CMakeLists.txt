find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_path(FULCRUM_ZSTD_HEADER zstd.h REQUIRED)
find_library(FULCRUM_ZSTD zstd REQUIRED)
find_path(FULCRUM_B64_HEADER b64/cdecode.h REQUIRED)
find_library(FULCRUM_B64 b64 REQUIRED)
find_path(FULCRUM_STB stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(FULCRUM_UTF8PROC_HEADER utf8proc.h REQUIRED)
find_library(FULCRUM_UTF8PROC utf8proc REQUIRED)

# Plugins share the program's engine. A game that embeds it chooses by BUILD_SHARED_LIBS.
if(CMAKE_CROSSCOMPILING AND PROJECT_IS_TOP_LEVEL AND NOT WIN32)
  set(linkage STATIC)
elseif(PROJECT_IS_TOP_LEVEL OR FULCRUM_APP)
  set(linkage SHARED)
endif()

# fulcrum::NAME is all that is in FOLDER. It sees the public headers and its own, and no others.
function(fulcrum_add_library name folder)
  set(target fulcrum_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} ${linkage} ${sources})
  add_library(fulcrum::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                       PRIVATE ${folder})
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Equal bits on every path need unfused arithmetic, in the inline headers too.
  target_compile_options(${target} PUBLIC -ffp-contract=off
                                   PRIVATE -fno-math-errno)
  # Under a game's -march=native, GCC's vectoriser would fuse rotations all the same.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -mno-fma -mno-fma4 -mno-avx512f)
  endif()
  target_link_libraries(${target} PRIVATE fmt::fmt)
  # A library's calls to itself need not go through the loader's table.
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/hidden.map)
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions -Wl,--version-script=${script})
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
  endif()
endfunction()

fulcrum_add_library(core src)
target_link_libraries(fulcrum_core PRIVATE Threads::Threads ${FULCRUM_UTF8PROC})
target_include_directories(fulcrum_core SYSTEM PRIVATE ${FULCRUM_UTF8PROC_HEADER})
# GCC clears a row with `rep stos`, which takes longer to start than a few stores take in all.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(fulcrum_core PRIVATE
                         -mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign)
endif()
# Unrolling the short loops over a row's bodies is most of what -O3 adds here.
if(NOT FULCRUM_SANITIZE)
  target_compile_options(fulcrum_core PRIVATE $<$<CONFIG:Release>:-O3>)
  # GCC inlines less in a large unit, and the engine's speed must not depend on the preset.
  if(CMAKE_UNITY_BUILD_BATCH_SIZE GREATER 12)
    set_target_properties(fulcrum_core PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
  endif()
endif()
# Kernels are compiled once for each vector width, and the processor picks one at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(src/step/kernels_eight.cpp PROPERTIES COMPILE_OPTIONS
                              "-mavx2;-mbmi;-mbmi2")
  set_source_files_properties(src/step/kernels_masked.cpp PROPERTIES COMPILE_OPTIONS
                              "-mavx512vl;-mavx512dq;-mavx512bw;-mbmi;-mbmi2;-mprefer-vector-width=256")
endif()
set_source_files_properties(src/step/kernels_four.cpp src/step/kernels_eight.cpp
                            src/step/kernels_masked.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

fulcrum_add_library(formats formats)
target_link_libraries(fulcrum_formats PUBLIC fulcrum::core PRIVATE nlohmann_json::nlohmann_json
                      pugixml::pugixml ZLIB::ZLIB ${FULCRUM_ZSTD} ${FULCRUM_B64})
target_include_directories(fulcrum_formats SYSTEM PRIVATE ${FULCRUM_STB} ${FULCRUM_ZSTD_HEADER}
                           ${FULCRUM_B64_HEADER})
# They read and write text, which is not worth the time that optimising further takes.
target_compile_options(fulcrum_formats PRIVATE $<$<CONFIG:Release>:-O1>)
if(FULCRUM_SOURCES AND NOT FULCRUM_APP) # only port_check calls them
  target_compile_options(fulcrum_formats PRIVATE -O0)
endif()
# It holds stb's decoders, and only reads headers with them.
set_source_files_properties(formats/common/image_file.cpp PROPERTIES
                            COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

# fulcrum::engine is both, of which a program keeps the formats only if it calls them.
add_library(fulcrum_engine INTERFACE)
add_library(fulcrum::engine ALIAS fulcrum_engine)
set_target_properties(fulcrum_engine PROPERTIES EXPORT_NAME engine)
target_link_libraries(fulcrum_engine INTERFACE $<$<PLATFORM_ID:Linux>:-Wl,--push-state,--as-needed>
                      fulcrum::formats fulcrum::core $<$<PLATFORM_ID:Linux>:-Wl,--pop-state>)
