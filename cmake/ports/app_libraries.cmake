# As engine_libraries.cmake, for the program.
set(ports ${CMAKE_CURRENT_LIST_DIR})
set(made ${CMAKE_CURRENT_BINARY_DIR}/libraries)

file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/assets/*)
foreach(asset IN LISTS assets)
  configure_file(${PROJECT_SOURCE_DIR}/${asset} ${FULCRUM_BUNDLE}/share/fulcrum/${asset} COPYONLY)
endforeach()

fulcrum_port_headers(CLI11::CLI11 CLI libcli11-dev)
fulcrum_port_headers(glm::glm glm libglm-dev)
add_library(PkgConfig::UTF8PROC ALIAS port_utf8proc)

fulcrum_port_library(port_csv libcsv LGPL SOURCES libcsv.c INCLUDES .)
set(FULCRUM_CSV port_csv)

fulcrum_port_library(port_nlopt nlopt LGPL INCLUDES src/api SOURCES src/api/general.c src/api/options.c
  src/api/optimize.c src/api/deprecated.c src/util/*.c src/algs/*/*.c)
get_target_property(sources port_nlopt SOURCES)
list(FILTER sources EXCLUDE REGEX "(test|tstc|getopt|DIRparallel)\\.c$|/(cquad|subplex|stogo|ags)/")
set_target_properties(port_nlopt PROPERTIES SOURCES "${sources}")
file(GLOB folders ${FULCRUM_SOURCES}/nlopt/src/algs/* ${FULCRUM_SOURCES}/nlopt/src/util)
target_include_directories(port_nlopt PRIVATE ${folders} ${made})
block()
  foreach(fact COPYSIGN FPCLASSIFY GETPID GETTIMEOFDAY ISINF ISNAN STDINT_H SYS_TIME_H TIME UINT32_T
               UNISTD_H)
    set(HAVE_${fact} 1)
  endforeach()
  foreach(part MAJOR MINOR BUGFIX)
    set(NLOPT_${part}_VERSION 0)
  endforeach()
  set(TIME_WITH_SYS_TIME 1)
  set(SIZEOF_UNSIGNED_INT 4)
  set(SIZEOF_UNSIGNED_LONG 4)
  set(THREADLOCAL _Thread_local)
  configure_file(${FULCRUM_SOURCES}/nlopt/nlopt_config.h.in ${made}/nlopt_config.h)
endblock()
add_library(PkgConfig::NLOPT ALIAS port_nlopt)

file(CONFIGURE OUTPUT ${made}/stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_rect_pack.h>
#include <stb_truetype.h>
]])
add_library(port_stb STATIC ${made}/stb.c)
target_include_directories(port_stb SYSTEM PUBLIC ${FULCRUM_STB})
target_compile_options(port_stb PRIVATE -O1)

fulcrum_port_library(port_gif giflib INCLUDES .
  SOURCES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
target_link_libraries(port_gif INTERFACE port_stb)
add_library(PkgConfig::PICTURES ALIAS port_gif)

fulcrum_port_library(port_fribidi fribidi LGPL SOURCES lib/*.c INCLUDES lib)
target_compile_definitions(port_fribidi PUBLIC DONT_HAVE_FRIBIDI_CONFIG_H FRIBIDI_LIB_STATIC
  PRIVATE HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGS_H HAVE_STRINGIZE STDC_HEADERS)
target_link_libraries(port_fribidi INTERFACE port_stb)
add_library(PkgConfig::FONTS ALIAS port_fribidi)

set(sdl . atomic cpuinfo events file joystick joystick/dummy libm render render/software stdlib
        thread timer video video/yuv2rgb)
if(WIN32)
  list(APPEND sdl core/windows loadso/windows thread/windows timer/windows video/windows)
else()
  list(APPEND sdl loadso/dlopen thread/generic timer/unix video/emscripten)
endif()
list(TRANSFORM sdl REPLACE "(.+)" "src/\\1/*.c")
fulcrum_port_library(port_sdl libsdl2 SOURCES ${sdl} src/thread/generic/SDL_syscond.c INCLUDES include)
target_compile_options(port_sdl PRIVATE -include${ports}/sdl_config.h)
target_compile_definitions(port_sdl INTERFACE SDL_MAIN_HANDLED)
if(WIN32)
  target_link_libraries(port_sdl PRIVATE imm32 version winmm setupapi)
endif()

fulcrum_port_library(fulcrum_imgui imgui INCLUDES . backends misc/cpp
  SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
          backends/imgui_impl_sdl.cpp backends/imgui_impl_sdl2.cpp backends/imgui_impl_opengl3.cpp)
target_link_libraries(fulcrum_imgui PUBLIC port_sdl)
target_compile_definitions(fulcrum_imgui PUBLIC $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3>)
