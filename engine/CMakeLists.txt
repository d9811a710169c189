hitgrid_sources(engine_sources hitgrid/geometry hitgrid/stencil hitgrid/hits hitgrid/areas hitgrid/sync
                hitgrid/formation)
add_library(hitgrid_engine STATIC ${engine_sources})
add_library(hitgrid::engine ALIAS hitgrid_engine)
hitgrid_own_target(hitgrid_engine)
set_target_properties(hitgrid_engine PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON
                                                CXX_VISIBILITY_PRESET hidden)
target_include_directories(hitgrid_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(hitgrid_engine PRIVATE hwy::hwy)

if(HITGRID_CLI OR HITGRID_SANDBOX)
  hitgrid_sources(io_sources hitgrid/io)
  add_library(hitgrid_io STATIC ${io_sources})
  hitgrid_own_target(hitgrid_io)
  target_link_libraries(hitgrid_io PUBLIC hitgrid::engine fmt::fmt
    PRIVATE FastFloat::fast_float Iconv::Iconv nlohmann_json::nlohmann_json pugixml::pugixml ${CMAKE_DL_LIBS})
endif()
