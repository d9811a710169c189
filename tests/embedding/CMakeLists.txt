# hitgrid as its users get it. Each test works in a folder of its own outside the checkout.
if(NOT HITGRID_INSTALL OR NOT HITGRID_C OR HITGRID_SANITIZE)
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(hitgrid_embedding_test name)
  add_test(NAME Embedding.${name} COMMAND ${ARGN})
  set(environment CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} PYTHON=${Python3_EXECUTABLE})
  set_tests_properties(Embedding.${name} PROPERTIES LABELS embedding TIMEOUT 900 ENVIRONMENT "${environment}")
endfunction()

set(ways find_package pkg_config fetch_content)
if(HITGRID_CLI AND HITGRID_SANDBOX)
  list(APPEND ways archive)
  if(DPKG_SHLIBDEPS)
    list(APPEND ways debian)
  endif()
endif()
foreach(way IN LISTS ways)
  hitgrid_embedding_test(${way} ${CMAKE_CURRENT_SOURCE_DIR}/embed.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_property(TEST Embedding.${way} PROPERTY RESOURCE_LOCK install_manifest)
endforeach()
set_property(TEST Embedding.fetch_content PROPERTY RESOURCE_LOCK "")
hitgrid_embedding_test(ctypes ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/c_interface_test.py
                       $<TARGET_FILE:hitgrid_c>)
hitgrid_embedding_test(sources ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/sources_test.py
                       ${PROJECT_BINARY_DIR})

# The manual's examples, under our warnings and the linter.
set(example ${PROJECT_SOURCE_DIR}/docs/examples/server)
add_library(example_server OBJECT ${example}/main.cpp ${example}/main.c)
hitgrid_own_target(example_server)
target_link_libraries(example_server PRIVATE hitgrid::engine)
