hitgrid_sources(engine_sources hitgrid/geometry hitgrid/stencil hitgrid/walls hitgrid/hits hitgrid/areas hitgrid/sync
                hitgrid/formation hitgrid/probes)
add_library(hitgrid_engine STATIC ${engine_sources})
add_library(hitgrid::engine ALIAS hitgrid_engine)
hitgrid_own_target(hitgrid_engine)
# For Arm, g++ 12 crashes on the vector header after a precompiled one.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  hitgrid_precompile_headers(hitgrid_engine)
endif()
set_target_properties(hitgrid_engine PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON
                                                CXX_VISIBILITY_PRESET hidden EXPORT_NAME engine)
target_include_directories(hitgrid_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(hitgrid_engine PRIVATE hwy::hwy)

if(HITGRID_C)
  hitgrid_sources(c_sources hitgrid/c)
  add_library(hitgrid_c SHARED ${c_sources})
  add_library(hitgrid::c ALIAS hitgrid_c)
  hitgrid_own_target(hitgrid_c)
  # SOVERSION follows HITGRID_INTERFACE_VERSION. Its users need no C++.
  set_target_properties(hitgrid_c PROPERTIES SOVERSION 1 EXPORT_NAME c CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON INTERFACE_COMPILE_FEATURES "")
  target_compile_definitions(hitgrid_c PRIVATE HITGRID_VERSION="${PROJECT_VERSION}")
  target_include_directories(hitgrid_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(hitgrid_c PRIVATE hitgrid::engine)
  if(APPLE)
    target_link_options(hitgrid_c PRIVATE "LINKER:-exported_symbol,_hitgrid_*")
  elseif(UNIX)
    target_link_options(hitgrid_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/hitgrid/c/exports.map)
  endif()
endif()
