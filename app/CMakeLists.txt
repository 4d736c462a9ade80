find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/add_scene.cmake)

add_library(fulcrum_sdk INTERFACE)
add_library(fulcrum::sdk ALIAS fulcrum_sdk)
target_include_directories(fulcrum_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/sdk>)
set_target_properties(fulcrum_sdk PROPERTIES EXPORT_NAME sdk)
target_link_libraries(fulcrum_sdk INTERFACE fulcrum::engine)

if(FULCRUM_SOURCES)
  include(${PROJECT_SOURCE_DIR}/cmake/ports/app_libraries.cmake)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
  pkg_check_modules(NLOPT REQUIRED IMPORTED_TARGET nlopt)
  find_library(FULCRUM_CSV csv REQUIRED)
endif()

if(WIN32)
  set(system_sources platform/windows/*.cpp)
elseif(EMSCRIPTEN)
  set(system_sources platform/web/*.cpp platform/posix/*.cpp)
else()
  set(system_sources platform/linux/*.cpp platform/posix/*.cpp)
endif()
file(GLOB sources CONFIGURE_DEPENDS platform/*.cpp text/*.cpp ${system_sources})
list(FILTER sources EXCLUDE REGEX "/(desktop|display).cpp$") # they are the window's
add_library(fulcrum_support STATIC ${sources})
target_include_directories(fulcrum_support PUBLIC .)
target_link_libraries(fulcrum_support PUBLIC fulcrum::engine fmt::fmt
                      PRIVATE PkgConfig::UTF8PROC ${FULCRUM_CSV} ${CMAKE_DL_LIBS})
# The macros of windows.h must reach no other file.
set_source_files_properties(platform/windows/system.cpp platform/windows/shared_library.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS host/*.cpp)
add_library(fulcrum_host STATIC ${sources})
target_link_libraries(fulcrum_host PUBLIC fulcrum_support fulcrum::sdk
                      PRIVATE nlohmann_json::nlohmann_json PkgConfig::NLOPT Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
if(NOT FULCRUM_WINDOW)
  list(FILTER sources EXCLUDE REGEX "/cli/(window|shot|record|picture)[^/]*$")
endif()
add_executable(fulcrum ${sources})
target_link_libraries(fulcrum PRIVATE fulcrum_host CLI11::CLI11 nlohmann_json::nlohmann_json
                      Threads::Threads)
target_compile_definitions(fulcrum PRIVATE FULCRUM_VERSION="${PROJECT_VERSION}")
# The parser runs once, and takes long to optimise.
set_source_files_properties(cli/arguments.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

if(FULCRUM_WINDOW)
  add_subdirectory(render)
  add_subdirectory(ui)
  target_link_libraries(fulcrum PRIVATE fulcrum_render fulcrum_ui)
else()
  target_compile_definitions(fulcrum PRIVATE FULCRUM_NO_WINDOW)
endif()

# These spend their time in the engine, the renderer and ImGui, and take long to optimise.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
  foreach(target fulcrum fulcrum_host fulcrum_ui)
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
endif()
