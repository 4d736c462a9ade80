if(NOT FULCRUM_SOURCES)
  include(${PROJECT_SOURCE_DIR}/cmake/imgui.cmake)
  pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET fontconfig fribidi stb)
endif()

function(fulcrum_find_font variable)
  find_file(${variable} NAMES ${ARGN} PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts
                          truetype/fork-awesome fork-awesome OTF TTF
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  if(FULCRUM_SOURCES) # a bundle carries its fonts
    cmake_path(GET ${variable} FILENAME name)
    configure_file(${${variable}} ${FULCRUM_BUNDLE}/share/fulcrum/fonts/${name} COPYONLY)
    set(${variable} share/fulcrum/fonts/${name})
  endif()
  set_property(SOURCE widgets/theme.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${variable}="${${variable}}")
endfunction()
fulcrum_find_font(FULCRUM_FONT Inter-Regular.otf Inter-Regular.ttf)
fulcrum_find_font(FULCRUM_FONT_BOLD Inter-SemiBold.otf Inter-SemiBold.ttf)
fulcrum_find_font(FULCRUM_FONT_ICONS forkawesome-webfont.ttf)

# A target of its own keeps X11's macros, such as `None`, from the rest.
add_library(fulcrum_display STATIC)
target_link_libraries(fulcrum_display PRIVATE fulcrum_support fulcrum_glad fulcrum_imgui)
set_target_properties(fulcrum_display PROPERTIES UNITY_BUILD OFF)
if(EMSCRIPTEN)
  target_sources(fulcrum_display PRIVATE ../platform/web/display.cpp)
elseif(WIN32)
  target_sources(fulcrum_display PRIVATE ../platform/desktop.cpp ../platform/windows/display.cpp)
else()
  find_package(X11 REQUIRED)
  target_sources(fulcrum_display PRIVATE ../platform/desktop.cpp ../platform/linux/display.cpp)
  target_link_libraries(fulcrum_display PRIVATE X11::X11 PkgConfig::FONTS)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fulcrum_ui STATIC ${sources})
target_link_libraries(fulcrum_ui PUBLIC fulcrum_host fulcrum_render fulcrum_imgui
                      PRIVATE fulcrum_display nlohmann_json::nlohmann_json PkgConfig::FONTS)
