# What differs between systems lies in folders called posix and windows.
if(WIN32)
  set(other_system "/posix/[^/]*$")
else()
  set(other_system "/windows/[^/]*$")
endif()

# All that reads or writes files.
hitgrid_sources(io_sources base io document)
list(FILTER io_sources EXCLUDE REGEX ${other_system})
add_library(hitgrid_io STATIC ${io_sources})
hitgrid_own_target(hitgrid_io)
hitgrid_precompile_headers(hitgrid_io <filesystem> <fmt/format.h>)
target_include_directories(hitgrid_io PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hitgrid_io PUBLIC hitgrid::engine fmt::fmt
  PRIVATE FastFloat::fast_float nlohmann_json::nlohmann_json pugixml::pugixml simdjson::simdjson
          tomlplusplus::tomlplusplus ${HITGRID_UTF8} ZLIB::ZLIB ${HITGRID_ZSTD})
if(WIN32)
  target_link_libraries(hitgrid_io PRIVATE winmm)
  hitgrid_require_manifest(hitgrid_io)
else()
  target_link_libraries(hitgrid_io PRIVATE Iconv::Iconv TBB::tbb ${CMAKE_DL_LIBS})
endif()

# The rest of what the two programs share. It needs no window.
hitgrid_sources(core_sources solvers simulation analysis editing scenes)
add_library(hitgrid_core STATIC ${core_sources})
hitgrid_own_target(hitgrid_core)
hitgrid_precompile_headers(hitgrid_core <future> <set> <fmt/format.h>)
target_link_libraries(hitgrid_core PUBLIC hitgrid_io)

if(HITGRID_CLI)
  add_subdirectory(cli)
endif()

if(HITGRID_SANDBOX)
  include(${PROJECT_SOURCE_DIR}/third_party/graphics.cmake)
  include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
  hitgrid_embed_shaders(${PROJECT_BINARY_DIR}/generated/embedded_shaders.hpp)

  hitgrid_sources(render_sources render)
  add_library(hitgrid_render STATIC ${render_sources})
  hitgrid_own_target(hitgrid_render)
  target_include_directories(hitgrid_render SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
  target_link_libraries(hitgrid_render PUBLIC hitgrid_core hitgrid_glad PRIVATE hitgrid_stb)

  hitgrid_sources(app_sources panels app)
  list(FILTER app_sources EXCLUDE REGEX ${other_system})
  add_executable(hitgrid-sandbox app/main.cpp ${app_sources})
  hitgrid_own_target(hitgrid-sandbox)
  hitgrid_precompile_headers(hitgrid-sandbox <filesystem> <future> <set> <fmt/format.h> <imgui.h>)
  # Panels spend no time worth optimising, and are most of what there is to compile.
  target_compile_options(hitgrid-sandbox PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
  target_compile_definitions(hitgrid-sandbox PRIVATE GLFW_INCLUDE_NONE HITGRID_VERSION="${PROJECT_VERSION}")
  target_link_libraries(hitgrid-sandbox PRIVATE hitgrid_render hitgrid_imgui glfw CLI11::CLI11 ${HITGRID_UTF8}
                                                $<$<NOT:$<BOOL:${WIN32}>>:Fontconfig::Fontconfig>)
endif()

foreach(target hitgrid_io hitgrid_core hitgrid_render hitgrid_stb hitgrid hitgrid-sandbox)
  if(HITGRID_OPTIMISE AND TARGET ${target})
    target_compile_options(${target} PRIVATE ${HITGRID_OPTIMISE})
  endif()
endforeach()
