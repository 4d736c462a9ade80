# Debian has no binaries of our libraries for other systems. A cross build compiles the parts that it
# calls from the sources in FULCRUM_SOURCES, and gives them the names that a native build finds.

# fulcrum_port_library(NAME PACKAGE [LGPL] SOURCES patterns... INCLUDES folders...), within the
# package. One under the LGPL is a DLL on Windows, so that a user can replace it.
function(fulcrum_port_library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "LGPL" "" "SOURCES;INCLUDES")
  set(root ${FULCRUM_SOURCES}/${package})
  if(NOT EXISTS ${root})
    message(FATAL_ERROR "${root} is missing. scripts/port fetches it.")
  endif()
  list(TRANSFORM arg_SOURCES PREPEND ${root}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${root}/)
  file(GLOB sources ${arg_SOURCES})
  set(linkage STATIC)
  if(arg_LGPL AND WIN32)
    set(linkage SHARED)
  endif()
  add_library(${name} ${linkage} EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDES})
  target_compile_options(${name} PRIVATE -w -O1 -ffp-contract=off)
  string(REPLACE port_ "" library ${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_NAME ${library})
  set_property(GLOBAL APPEND PROPERTY FULCRUM_NOTICES "${package}=${root}/debian/copyright")
endfunction()

# A library of headers alone is the build machine's, seen without the rest of /usr/include.
set(FULCRUM_HEADERS ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${FULCRUM_HEADERS})
function(fulcrum_port_headers target folder package)
  file(CREATE_LINK /usr/include/${folder} ${FULCRUM_HEADERS}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${FULCRUM_HEADERS})
  set_property(GLOBAL APPEND PROPERTY FULCRUM_NOTICES "${folder}=/usr/share/doc/${package}/copyright")
endfunction()

# What a program needs beside itself is laid out here as in an installed tree.
set(FULCRUM_BUNDLE ${PROJECT_BINARY_DIR})
if(EMSCRIPTEN)
  set(FULCRUM_BUNDLE ${PROJECT_BINARY_DIR}/embedded)
endif()

# Programs and DLLs find MinGW's own DLLs beside them.
if(MINGW)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  foreach(name libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE file
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${CMAKE_STRIP} ${file} -o ${PROJECT_BINARY_DIR}/bin/${name}
                    COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND FULCRUM_RUNTIME ${PROJECT_BINARY_DIR}/bin/${name})
  endforeach()
endif()

# GCC 12.2's path writes UTF-8, and reads it as Latin-1 (its bug 95048). This mends that one word.
if(MINGW AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  find_file(FULCRUM_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} REQUIRED)
  file(READ ${FULCRUM_PATH_HEADER} header)
  string(REPLACE "std::codecvt<wchar_t, char, std::mbstate_t>" "std::codecvt_utf8_utf16<wchar_t>"
         header "${header}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/mended/bits/fs_path.h CONTENT "@header@" @ONLY)
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/mended)
endif()

# find_package() then looks no further for these.
foreach(package cli11 fmt glm nlohmann_json pugixml threads zlib)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
endforeach()
add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)

fulcrum_port_headers(nlohmann_json::nlohmann_json nlohmann nlohmann-json3-dev)
fulcrum_port_headers(stb::headers stb libstb-dev)
set(FULCRUM_STB ${FULCRUM_HEADERS}/stb)

fulcrum_port_library(port_fmt fmtlib SOURCES src/format.cc INCLUDES include)
add_library(fmt::fmt ALIAS port_fmt)

fulcrum_port_library(port_utf8proc utf8proc SOURCES utf8proc.c INCLUDES .)
target_compile_definitions(port_utf8proc PUBLIC UTF8PROC_STATIC)
set(FULCRUM_UTF8PROC port_utf8proc)
set(FULCRUM_UTF8PROC_HEADER ${FULCRUM_SOURCES}/utf8proc)

fulcrum_port_library(port_pugixml pugixml SOURCES src/pugixml.cpp INCLUDES src)
target_compile_definitions(port_pugixml PUBLIC PUGIXML_NO_XPATH)
add_library(pugixml::pugixml ALIAS port_pugixml)

fulcrum_port_library(port_zlib zlib INCLUDES .
  SOURCES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
add_library(ZLIB::ZLIB ALIAS port_zlib)

fulcrum_port_library(port_zstd libzstd SOURCES lib/common/*.c lib/decompress/*.c INCLUDES lib)
target_compile_definitions(port_zstd PRIVATE ZSTD_DISABLE_ASM DYNAMIC_BMI2=0 ZSTD_NO_INLINE
                           ZSTD_TRACE=0 HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
set(FULCRUM_ZSTD port_zstd)
set(FULCRUM_ZSTD_HEADER ${FULCRUM_SOURCES}/libzstd/lib)

fulcrum_port_library(port_b64 libb64 SOURCES src/cdecode.c INCLUDES include)
set(FULCRUM_B64 port_b64)
set(FULCRUM_B64_HEADER ${FULCRUM_SOURCES}/libb64/include)

if(EMSCRIPTEN)
  fulcrum_port_headers(fast_float::headers fast_float libfast-float-dev)
  add_library(port_from_chars STATIC ${CMAKE_CURRENT_LIST_DIR}/from_chars.cpp)
  target_link_libraries(port_from_chars PRIVATE fast_float::headers)
  link_libraries(port_from_chars)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-include${CMAKE_CURRENT_LIST_DIR}/from_chars.hpp>)
endif()
