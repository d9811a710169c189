# What users of release 0.1.0 have written and built. The files in api-1 and format-1 never change.

# Without our own flags, which would hide the warnings that a user gets.
add_executable(test_release api-1/program.cpp)
target_link_libraries(test_release PRIVATE hitgrid::engine GTest::gtest_main)
target_compile_options(test_release PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0 -Wall -Wextra -Wpedantic -Werror>)
gtest_discover_tests(test_release DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS release)

if(HITGRID_C)
  add_executable(release_c_program api-1/program.c)
  target_link_libraries(release_c_program PRIVATE hitgrid::c)
  set_target_properties(release_c_program PROPERTIES LINKER_LANGUAGE CXX) # For the sanitizers' C++ runtime.
  add_test(NAME Release.CProgram COMMAND release_c_program)
endif()

if(HITGRID_CLI)
  hitgrid_test_plugin(released tests/release/api-1/plugin.c)
  add_test(NAME Release.Plugin COMMAND hitgrid hunt --tries 500 --plugin $<TARGET_FILE:plugin_released>)
endif()
