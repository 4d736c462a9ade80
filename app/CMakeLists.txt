find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/add_scene.cmake)

add_library(fulcrum_sdk INTERFACE)
add_library(fulcrum::sdk ALIAS fulcrum_sdk)
target_include_directories(fulcrum_sdk INTERFACE sdk)
target_link_libraries(fulcrum_sdk INTERFACE fulcrum::engine)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS host/*.cpp)
add_library(fulcrum_host STATIC ${sources})
target_include_directories(fulcrum_host PUBLIC .)
target_link_libraries(fulcrum_host PUBLIC fulcrum::sdk fmt::fmt
                      PRIVATE nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
if(NOT FULCRUM_WINDOW)
  list(FILTER sources EXCLUDE REGEX "/cli/(window|shot|record|picture)[^/]*$")
endif()
add_executable(fulcrum ${sources})
target_link_libraries(fulcrum PRIVATE fulcrum_host CLI11::CLI11 nlohmann_json::nlohmann_json
                      Threads::Threads)
set(definitions FULCRUM_VERSION="${PROJECT_VERSION}")
foreach(command window shot record)
  if(${CMAKE_CURRENT_SOURCE_DIR}/cli/${command}.cpp IN_LIST sources)
    string(TOUPPER ${command} command)
    list(APPEND definitions FULCRUM_HAS_${command})
  endif()
endforeach()
# The parser runs once, and takes long to optimise.
set_source_files_properties(cli/arguments.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS "${definitions}" SKIP_UNITY_BUILD_INCLUSION ON)

if(FULCRUM_WINDOW)
  file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(part render ui)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
      add_subdirectory(${part})
      target_link_libraries(fulcrum PRIVATE fulcrum_${part})
    endif()
  endforeach()
endif()
