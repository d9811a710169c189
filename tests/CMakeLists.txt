find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_library(hitgrid_test_paths STATIC support/paths.cpp)
hitgrid_own_target(hitgrid_test_paths)
target_compile_definitions(hitgrid_test_paths PRIVATE HITGRID_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      HITGRID_BUILD_DIR="${PROJECT_BINARY_DIR}")

# One program for each folder of tests: test_geometry, test_hits and so on.
function(hitgrid_test_folder path)
  hitgrid_sources(sources ${path})
  cmake_path(GET path FILENAME folder)
  add_executable(test_${folder} ${sources})
  hitgrid_own_target(test_${folder})
  target_compile_options(test_${folder} PRIVATE -O1) # Higher levels double the time to compile.
  target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${folder} PRIVATE hitgrid_test_paths GTest::gtest_main ${ARGN})
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${folder} TIMEOUT 600)
endfunction()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Layout.Includes COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/layout_test.py)

find_package(Threads REQUIRED)
hitgrid_test_folder(engine/geometry hitgrid::engine)
hitgrid_test_folder(engine/stencil hitgrid::engine Threads::Threads)
hitgrid_test_folder(engine/hits hitgrid::engine hwy::hwy Threads::Threads)
hitgrid_test_folder(engine/sync hitgrid::engine)
hitgrid_test_folder(engine/formation hitgrid::engine)

if(HITGRID_CLI)
  find_library(GEOS_C geos_c REQUIRED)
  hitgrid_test_folder(engine/walls hitgrid::engine ${GEOS_C})
  hitgrid_test_folder(engine/areas hitgrid::engine ${GEOS_C})
  hitgrid_test_folder(sandbox/io hitgrid_io)
  foreach(folder base document solvers simulation analysis editing)
    hitgrid_test_folder(sandbox/${folder} hitgrid_core)
  endforeach()
  hitgrid_test_folder(sandbox/cli hitgrid_io)
  foreach(folder document solvers simulation editing cli)
    add_dependencies(test_${folder} hitgrid)
  endforeach()
endif()
include(plugin.cmake)
add_subdirectory(release)

if(HITGRID_CLI AND HITGRID_SANDBOX)
  hitgrid_test_folder(sandbox/render hitgrid_render)
  hitgrid_test_folder(sandbox/app hitgrid_io)
  add_dependencies(test_app hitgrid hitgrid-sandbox)
endif()
