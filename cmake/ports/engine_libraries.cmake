# Debian has no binaries of our libraries for other systems. A cross build compiles the parts that it
# calls from the sources in FULCRUM_SOURCES, and gives them the names that a native build finds.

# fulcrum_port_library(NAME PACKAGE SOURCES patterns... INCLUDES folders...), within the package.
function(fulcrum_port_library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INCLUDES")
  set(root ${FULCRUM_SOURCES}/${package})
  if(NOT EXISTS ${root})
    message(FATAL_ERROR "${root} is missing. scripts/port fetches it.")
  endif()
  list(TRANSFORM arg_SOURCES PREPEND ${root}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${root}/)
  file(GLOB sources ${arg_SOURCES})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDES})
  target_compile_options(${name} PRIVATE -w -O1 -ffp-contract=off)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

# A library of headers alone is the build machine's, seen without the rest of /usr/include.
set(FULCRUM_HEADERS ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${FULCRUM_HEADERS})
function(fulcrum_port_headers target folder)
  file(CREATE_LINK /usr/include/${folder} ${FULCRUM_HEADERS}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${FULCRUM_HEADERS})
endfunction()

# Programs and DLLs find MinGW's own DLLs beside them.
if(MINGW)
  foreach(name libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE file
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    configure_file(${file} ${PROJECT_BINARY_DIR}/bin/${name} COPYONLY)
  endforeach()
endif()

# find_package() then looks no further for these.
foreach(package fmt nlohmann_json pugixml threads zlib)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
endforeach()
add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)

fulcrum_port_headers(nlohmann_json::nlohmann_json nlohmann)
fulcrum_port_headers(stb::headers stb)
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
  fulcrum_port_headers(fast_float::headers fast_float)
  add_library(port_from_chars STATIC ${CMAKE_CURRENT_LIST_DIR}/from_chars.cpp)
  target_link_libraries(port_from_chars PRIVATE fast_float::headers)
  link_libraries(port_from_chars)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-include${CMAKE_CURRENT_LIST_DIR}/from_chars.hpp>)
endif()
