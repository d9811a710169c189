# The example plugin, right and wrong, and unfit ones. Each becomes plugins/NAME.plugin in the build tree.
if(NOT HITGRID_CLI)
  return()
endif()

function(hitgrid_test_plugin name source)
  add_library(plugin_${name} MODULE ${PROJECT_SOURCE_DIR}/${source})
  target_include_directories(plugin_${name} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  target_compile_definitions(plugin_${name} PRIVATE ${ARGN})
  target_link_libraries(plugin_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:m>)
  set_target_properties(plugin_${name} PROPERTIES C_STANDARD 99 PREFIX "" SUFFIX .plugin OUTPUT_NAME ${name}
                                                  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins)
  foreach(user test_solvers test_cli)
    if(TARGET ${user})
      add_dependencies(${user} plugin_${name})
    endif()
  endforeach()
endfunction()

hitgrid_test_plugin(example docs/examples/plugin/plugin.c)
hitgrid_test_plugin(no_bodies docs/examples/plugin/plugin.c IGNORE_BODIES)
hitgrid_test_plugin(misnamed docs/examples/plugin/plugin.c hitgrid_plugin_hits=another_name)
hitgrid_test_plugin(unruly tests/sandbox/solvers/unruly_plugin.c)
hitgrid_test_plugin(refusing tests/sandbox/solvers/unruly_plugin.c REFUSE)
