# WebAssembly with SIMD and exceptions and without threads, by the Emscripten that is on the PATH.
find_program(FULCRUM_EMCC emcc REQUIRED)
file(REAL_PATH ${FULCRUM_EMCC} emcc)
cmake_path(GET emcc PARENT_PATH emscripten)
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sASSERTIONS=0")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
