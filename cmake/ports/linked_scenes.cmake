# A page has no plugins. The scenes in `sources` are one library, in which each entry point has a
# name of its own.
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  string(REPLACE "_" "-" name ${stem})
  string(APPEND includes "#define fulcrumScene scene_${stem}\n#include \"${source}\"\n#undef fulcrumScene\n")
  string(APPEND choices "    if (name == \"${name}\") return reinterpret_cast<void*>(scene_${stem});\n")
  file(CONFIGURE OUTPUT ${FULCRUM_BUNDLE}/lib/fulcrum/scenes/${name}.so CONTENT "")
endforeach()
file(CONFIGURE OUTPUT linked_scenes.cpp @ONLY CONTENT [[
#include "platform/web/linked_scenes.hpp"
@includes@
void* fulcrum::platform::linkedScene(std::string_view name) {
@choices@    return nullptr;
}
]])
add_library(scenes STATIC ${CMAKE_CURRENT_BINARY_DIR}/linked_scenes.cpp)
target_include_directories(scenes PRIVATE . ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(scenes PRIVATE fulcrum::sdk fulcrum_workloads_show fmt::fmt)
target_compile_options(scenes PRIVATE -O1)
