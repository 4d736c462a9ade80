# The installed tree and its CMake package. Every path in the tree is relative, so it can be
# moved. The program finds its plugins and assets from its own place, so the folders are fixed,
# and the build folder has the same ones.
include(CMakePackageConfigHelpers)

set(package lib/cmake/Fulcrum)
install(TARGETS fulcrum_core fulcrum_formats fulcrum_engine EXPORT Fulcrum
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY engine/include/fulcrum DESTINATION include)

configure_file(cmake/package_config.cmake ${package}/FulcrumConfig.cmake COPYONLY)
configure_file(cmake/add_scene.cmake ${package}/add_scene.cmake COPYONLY)
write_basic_package_version_file(${package}/FulcrumConfigVersion.cmake COMPATIBILITY SameMinorVersion)
foreach(file FulcrumConfig FulcrumConfigVersion add_scene)
  install(FILES ${PROJECT_BINARY_DIR}/${package}/${file}.cmake DESTINATION ${package})
endforeach()

if(FULCRUM_APP)
  install(TARGETS fulcrum fulcrum_sdk EXPORT Fulcrum RUNTIME DESTINATION bin
          INCLUDES DESTINATION include)
  install(DIRECTORY app/sdk/fulcrum DESTINATION include)
  install(DIRECTORY assets shaders DESTINATION share/fulcrum OPTIONAL)
endif()
install(DIRECTORY docs DESTINATION share/doc/fulcrum)
install(FILES README.md DESTINATION share/doc/fulcrum OPTIONAL)

install(EXPORT Fulcrum NAMESPACE fulcrum:: FILE FulcrumTargets.cmake DESTINATION ${package})
export(EXPORT Fulcrum NAMESPACE fulcrum:: FILE ${PROJECT_BINARY_DIR}/${package}/FulcrumTargets.cmake)
