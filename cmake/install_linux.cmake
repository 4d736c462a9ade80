# What Linux adds to the installed tree, and the .deb.

# CMake leaves room for the installed search path by padding the build's with empty entries, which
# the loader takes for the working folder. So all that is installed is built with its final path.
function(fulcrum_build_as_installed)
  set_target_properties(${ARGN} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
set_target_properties(fulcrum_formats PROPERTIES INSTALL_RPATH $ORIGIN)
fulcrum_build_as_installed(fulcrum_core fulcrum_formats)

configure_file(cmake/libfulcrum_engine.ld lib/libfulcrum_engine.so COPYONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/libfulcrum_engine.so DESTINATION lib)

if(FULCRUM_APP)
  set_target_properties(fulcrum PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
  get_target_property(plugins scenes MANUALLY_ADDED_DEPENDENCIES)
  fulcrum_build_as_installed(fulcrum ${plugins})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fulcrum)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/fulcrum/assets SYMBOLIC)
endif()
if(FULCRUM_APP AND FULCRUM_WINDOW)
  install(FILES packaging/fulcrum.desktop DESTINATION share/applications)
  install(FILES packaging/fulcrum.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fulcrum)
set(CPACK_PACKAGE_CONTACT "The Fulcrum project")
set(CPACK_PACKAGE_DESCRIPTION "Opens a level from a game, shows why it feels wrong, and exports\nthe tuned values. With the engine's library, headers and CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(FULCRUM_APP AND FULCRUM_WINDOW)
  # These are loaded at run time, where dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-fork-awesome, libgl1, libegl1, libgl1-mesa-dri")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, ffmpeg")
endif()
include(CPack)
