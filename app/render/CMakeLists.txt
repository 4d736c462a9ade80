find_package(glm REQUIRED)
if(NOT FULCRUM_SOURCES)
  pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET stb libgif)
endif()

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
if(EMSCRIPTEN)
  # WebGL's functions are linked, and need no loader.
  file(CONFIGURE OUTPUT ${glad}/include/glad/gl.h CONTENT "#include <GLES3/gl3.h>\n")
  add_library(fulcrum_glad INTERFACE)
  target_include_directories(fulcrum_glad SYSTEM INTERFACE ${glad}/include)
else()
  # --reproducible takes the specification that glad ships, so nothing is downloaded.
  find_program(FULCRUM_GLAD glad REQUIRED)
  if(NOT EXISTS ${glad}/src/gl.c)
    execute_process(COMMAND ${FULCRUM_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions=
                            --out-path ${glad} c COMMAND_ERROR_IS_FATAL ANY)
  endif()
  add_library(fulcrum_glad STATIC ${glad}/src/gl.c)
  target_include_directories(fulcrum_glad SYSTEM PUBLIC ${glad}/include)
  set_target_properties(fulcrum_glad PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
endif()

foreach(shader canvas.vert canvas.frag sprite.vert sprite.frag)
  string(MAKE_C_IDENTIFIER ${shader} variable)
  string(TOUPPER ${variable} variable)
  file(READ ${PROJECT_SOURCE_DIR}/shaders/${shader} ${variable})
  if(EMSCRIPTEN)
    string(REPLACE "#version 330 core" "#version 300 es\nprecision highp float;" ${variable}
           "${${variable}}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
               ${PROJECT_SOURCE_DIR}/shaders/${shader})
endforeach()
configure_file(canvas/shader_sources.hpp.in include/render/shader_sources.hpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fulcrum_render STATIC ${sources})
target_include_directories(fulcrum_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(fulcrum_render PUBLIC fulcrum_support fulcrum::sdk fulcrum_glad
                      PRIVATE glm::glm PkgConfig::PICTURES)
