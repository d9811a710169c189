# What every compiler for Windows needs. These hold for our folders only, so a project that embeds us is untouched.
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
set(CMAKE_SHARED_LIBRARY_PREFIX "") # hitgrid_c.dll, whichever compiler made it.

if(MSVC)
  add_compile_options(/utf-8 /bigobj /fp:precise "$<$<COMPILE_LANGUAGE:CXX>:/permissive-;/Zc:__cplusplus>")
  # Fused multiply-adds would make answers depend on the processor. From 2022 on, /fp:precise makes cl leave them out.
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_compile_options(/clang:-ffp-contract=off)
  elseif(MSVC_VERSION LESS 1930)
    message(FATAL_ERROR "hitgrid needs Visual Studio 2022 or later.")
  endif()
  add_link_options(/STACK:8388608) # As on Linux.
elseif(MINGW)
  add_link_options(LINKER:--stack,8388608)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # g++ keeps AVX registers on a stack that Windows aligns to only 16 bytes.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj,-muse-unaligned-vector-move>)
  endif()
endif()

# Gives each program that links the library the manifest, which makes its arguments and paths UTF-8.
function(hitgrid_require_manifest library)
  set(file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hitgrid.manifest)
  if(MINGW)
    set(file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/manifest.rc)
  endif()
  target_sources(${library} INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${file}>)
endfunction()
