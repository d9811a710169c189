# Compiles each folder of the target as one file, because most of a small file's time goes to its headers.
function(hitgrid_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  # Highway includes a file of kernels again for each instruction set, so each must stand alone. So does
  # main.cpp, whose slow CLI11 then needs no compiling when its neighbours change.
  list(FILTER sources EXCLUDE REGEX "(_kernels|main)\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For a target of many folders: the standard headers that nearly all of them use, and any others that are named.
function(hitgrid_precompile_headers target)
  if(HITGRID_UNITY)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <cmath> <deque> <functional> <map>
                              <memory> <mutex> <optional> <span> <stdexcept> <string> <vector> ${ARGN})
  endif()
endfunction()

# Our warnings and floating-point rules. All are private, so nothing that links us inherits them.
function(hitgrid_own_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(HITGRID_UNITY)
    hitgrid_compile_by_folder(${target})
  endif()
  if(MSVC)
    return()
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -fno-fast-math) # A game's -ffast-math would drop our checks for NaN.
  endif()
  # Fused multiply-adds would make answers depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${HITGRID_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 raises these inside its own std::string and std::optional.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized)
  endif()
  set_property(GLOBAL APPEND PROPERTY HITGRID_OWN_TARGETS ${target})
endfunction()

# Every source under the given folders but main.cpp, so that a new file needs no line in CMake.
function(hitgrid_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  list(FILTER found EXCLUDE REGEX "/main\\.cpp$")
  set(${result} ${found} PARENT_SCOPE)
endfunction()
