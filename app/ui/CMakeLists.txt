include(${PROJECT_SOURCE_DIR}/cmake/imgui.cmake)

function(fulcrum_find_font variable)
  find_file(${variable} NAMES ${ARGN} PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts
                          truetype/fork-awesome fork-awesome OTF TTF REQUIRED)
  set_property(SOURCE widgets/theme.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${variable}="${${variable}}")
endfunction()
fulcrum_find_font(FULCRUM_FONT Inter-Regular.otf Inter-Regular.ttf)
fulcrum_find_font(FULCRUM_FONT_BOLD Inter-SemiBold.otf Inter-SemiBold.ttf)
fulcrum_find_font(FULCRUM_FONT_ICONS forkawesome-webfont.ttf)

# A target of its own keeps X11's macros, such as `None`, from the rest.
find_package(X11 REQUIRED)
add_library(fulcrum_desktop STATIC ../platform/desktop_scale.cpp)
target_include_directories(fulcrum_desktop PRIVATE ..)
target_link_libraries(fulcrum_desktop PRIVATE fulcrum_imgui X11::X11)

pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET fontconfig fribidi stb)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fulcrum_ui STATIC ${sources})
target_link_libraries(fulcrum_ui PUBLIC fulcrum_host fulcrum_render fulcrum_imgui
                      PRIVATE fulcrum_desktop nlohmann_json::nlohmann_json PkgConfig::FONTS)
