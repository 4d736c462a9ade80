# The target `bundle` for the browser: a static site, whose program holds its fonts and examples.
set(site ${PROJECT_BINARY_DIR}/site)
file(MAKE_DIRECTORY ${site})
file(GLOB page CONFIGURE_DEPENDS packaging/web/* packaging/fulcrum.svg)
foreach(file IN LISTS page)
  configure_file(${file} ${site}/ COPYONLY)
endforeach()
set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
fulcrum_write_notices(${site}/notices.txt Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
                      musl=${system}/libc/musl/COPYRIGHT libc++=${system}/libcxx/LICENSE.TXT)

file(GLOB_RECURSE embedded ${FULCRUM_BUNDLE}/*)
set_target_properties(fulcrum PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site} LINK_DEPENDS "${embedded}")
target_link_libraries(fulcrum PRIVATE scenes)
target_link_options(fulcrum PRIVATE -O1 -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=loadFulcrum
  -sINVOKE_RUN=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sMAXIMUM_MEMORY=4GB
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,ENV,callMain,stringToNewUTF8
  -Wl,--wrap=SDL_SetClipboardText,--strip-all --embed-file=${FULCRUM_BUNDLE}@/fulcrum)
add_custom_target(bundle DEPENDS fulcrum)
