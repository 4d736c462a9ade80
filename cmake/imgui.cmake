# fulcrum_imgui: Dear ImGui with its SDL 2 and OpenGL 3 backends. It is the system's package, which
# must hold them as Debian's does, or else it is built from a folder of its source.
set(FULCRUM_IMGUI_SOURCE "" CACHE PATH "Dear ImGui's source, to use in place of the system's")
find_package(PkgConfig REQUIRED)

if(FULCRUM_IMGUI_SOURCE)
  set(imgui ${FULCRUM_IMGUI_SOURCE})
  if(NOT EXISTS ${imgui}/backends/imgui_impl_opengl3.cpp)
    message(FATAL_ERROR "FULCRUM_IMGUI_SOURCE has no backends/imgui_impl_opengl3.cpp: ${imgui}")
  endif()
  pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
  file(GLOB imgui_sources ${imgui}/imgui*.cpp ${imgui}/misc/cpp/imgui_stdlib.cpp
       ${imgui}/backends/imgui_impl_sdl.cpp ${imgui}/backends/imgui_impl_sdl2.cpp
       ${imgui}/backends/imgui_impl_opengl3.cpp)
  add_library(fulcrum_imgui STATIC ${imgui_sources})
  set_target_properties(fulcrum_imgui PROPERTIES UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF)
  target_include_directories(fulcrum_imgui SYSTEM PUBLIC ${imgui} ${imgui}/backends ${imgui}/misc/cpp)
  target_link_libraries(fulcrum_imgui PUBLIC PkgConfig::SDL PRIVATE ${CMAKE_DL_LIBS})
else()
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui sdl2)
  find_path(FULCRUM_IMGUI_BACKENDS imgui_impl_opengl3.h HINTS ${IMGUI_INCLUDE_DIRS}
            PATH_SUFFIXES backends REQUIRED)
  add_library(fulcrum_imgui INTERFACE)
  target_include_directories(fulcrum_imgui SYSTEM INTERFACE ${FULCRUM_IMGUI_BACKENDS})
  target_link_libraries(fulcrum_imgui INTERFACE PkgConfig::IMGUI)
endif()
