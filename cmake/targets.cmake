# Our warnings and floating-point rules. All are private, so nothing that links us inherits them.
function(hitgrid_own_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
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
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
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
