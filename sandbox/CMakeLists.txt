hitgrid_sources(world_sources world scenes)
add_library(hitgrid_world STATIC ${world_sources})
hitgrid_own_target(hitgrid_world)
target_include_directories(hitgrid_world PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hitgrid_world PUBLIC hitgrid_io PRIVATE TBB::tbb tomlplusplus::tomlplusplus)

if(HITGRID_CLI)
  add_subdirectory(cli)
endif()
