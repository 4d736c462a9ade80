# find_package(Fulcrum) gives fulcrum::engine, which is fulcrum::core and fulcrum::formats. With the
# program, it also gives fulcrum::sdk, fulcrum::fulcrum and fulcrum_add_scene.
include(${CMAKE_CURRENT_LIST_DIR}/FulcrumTargets.cmake)
if(TARGET fulcrum::sdk)
  include(${CMAKE_CURRENT_LIST_DIR}/add_scene.cmake)
endif()
