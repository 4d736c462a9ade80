# The target `bundle` for Windows: the installed tree as a zip, with all that it needs to run.
enable_language(RC)
target_sources(fulcrum PRIVATE packaging/windows/fulcrum.rc)
fulcrum_write_notices(${PROJECT_BINARY_DIR}/notices.txt
  glad=/usr/share/doc/python3-glad/copyright MinGW-w64=/usr/share/doc/mingw-w64-common/copyright
  "GCC's libraries=/usr/share/doc/gcc-mingw-w64-base/copyright")

include(cmake/install.cmake)
install(FILES ${PROJECT_BINARY_DIR}/notices.txt DESTINATION .)
install(FILES ${FULCRUM_RUNTIME} DESTINATION bin)
install(TARGETS port_csv port_fribidi port_nlopt RUNTIME DESTINATION bin
        ARCHIVE COMPONENT unused EXCLUDE_FROM_ALL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/fulcrum/fonts DESTINATION share/fulcrum)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME fulcrum-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
include(CPack)
add_custom_target(bundle COMMAND ${CMAKE_CPACK_COMMAND} DEPENDS fulcrum scenes)
