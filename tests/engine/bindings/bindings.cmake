# Python and C# load the C library into programs that were not built for a sanitizer or for another system.
if(NOT HITGRID_C OR HITGRID_SANITIZE OR CMAKE_CROSSCOMPILING OR WIN32)
  return()
endif()

# The first Python on the path may not be the one that has the system's packages.
set(bindings_python "")
foreach(python ${Python3_EXECUTABLE} /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import hatchling, numpy, pip, pytest" RESULT_VARIABLE failed
                  OUTPUT_QUIET ERROR_QUIET)
  if(NOT failed AND NOT bindings_python)
    set(bindings_python ${python})
  endif()
endforeach()
find_program(HITGRID_MCS mcs)
if(NOT bindings_python OR NOT HITGRID_MCS)
  message(WARNING "The bindings go untested: they need Mono's mcs, and a Python with hatchling, numpy, pip and pytest")
  return()
endif()

set(bindings_environment HITGRID_LIBRARY=$<TARGET_FILE:hitgrid_c> CC=${CMAKE_C_COMPILER} MCS=${HITGRID_MCS}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/engine/hitgrid/bindings/python PYTHONDONTWRITEBYTECODE=1)
file(GLOB bindings_tests CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_test.py)
foreach(file IN LISTS bindings_tests)
  cmake_path(GET file STEM name)
  string(REPLACE _test "" name ${name})
  add_test(NAME Bindings.${name} COMMAND ${bindings_python} -m pytest -q -W error -p no:cacheprovider ${file})
  set_tests_properties(Bindings.${name} PROPERTIES LABELS bindings TIMEOUT 300 ENVIRONMENT "${bindings_environment}")
endforeach()
