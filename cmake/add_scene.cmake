# fulcrum_add_scene(TARGET SOURCE FOLDER) builds one scene as a plugin in FOLDER. The scene is named
# after its source file, with hyphens for underscores.
function(fulcrum_add_scene target source folder)
  cmake_path(GET source STEM stem)
  string(REPLACE "_" "-" name ${stem})
  add_library(${target} MODULE ${source})
  target_link_libraries(${target} PRIVATE fulcrum::sdk)
  # Hidden symbols, none of them unique, let a rebuilt plugin replace the old one entirely.
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder} DEFINE_SYMBOL ""
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
endfunction()
