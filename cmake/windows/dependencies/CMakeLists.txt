# Builds only the parts of each dependency that hitgrid uses, from Debian's sources in SOURCES, and installs them
# as the CMake packages that their makers' builds would give. Those builds take several times as long.
cmake_minimum_required(VERSION 3.21)
project(hitgrid_dependencies C CXX)
set(CMAKE_CXX_STANDARD 20)
include(../flags.cmake)

# `target` is what hitgrid links. Without FILES it is headers only. Paths start from FROM, and may hold a *.
function(package name target)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "FROM" "FILES;HEADERS;INCLUDE;DEFINE;LINK")
  foreach(list _FILES _HEADERS)
    list(TRANSFORM ${list} PREPEND ${_FROM}/)
  endforeach()
  set(scope INTERFACE)
  if(_FILES)
    file(GLOB files ${_FILES})
    add_library(${name} STATIC ${files})
    list(TRANSFORM _INCLUDE PREPEND ${_FROM}/)
    target_include_directories(${name} PRIVATE ${_FROM} ${_INCLUDE})
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
  endif()
  target_compile_definitions(${name} ${scope} ${_DEFINE})
  target_link_libraries(${name} INTERFACE ${_LINK})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${target})
  file(GLOB headers ${_HEADERS})
  file(COPY ${headers} DESTINATION ${CMAKE_INSTALL_PREFIX}/include)
  install(TARGETS ${name} EXPORT ${name} INCLUDES DESTINATION include)
  install(EXPORT ${name} FILE ${name}Config.cmake DESTINATION lib/cmake/${name})
endfunction()

package(CLI11 CLI11::CLI11 FROM /usr/include HEADERS CLI)
package(FastFloat FastFloat::fast_float FROM /usr/include HEADERS fast_float)
package(nlohmann_json nlohmann_json::nlohmann_json FROM /usr/include HEADERS nlohmann)
package(stb stb FROM /usr/include/stb HEADERS stb_image.h stb_image_write.h)
package(tomlplusplus tomlplusplus::tomlplusplus FROM /usr/include HEADERS toml++)
package(utf8cpp utf8cpp FROM /usr/include/utf8cpp HEADERS *)

package(fmt fmt::fmt FROM ${SOURCES}/fmtlib FILES src/format.cc INCLUDE include HEADERS include/fmt)
package(hwy hwy::hwy FROM ${SOURCES}/highway HEADERS hwy DEFINE HWY_STATIC_DEFINE
        FILES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
package(pugixml pugixml::pugixml FROM ${SOURCES}/pugixml/src FILES pugixml.cpp HEADERS *.hpp DEFINE PUGIXML_NO_XPATH)
package(simdjson simdjson::simdjson FROM ${SOURCES}/simdjson/singleheader FILES simdjson.cpp HEADERS simdjson.h
        DEFINE SIMDJSON_IMPLEMENTATION_ICELAKE=0 SIMDJSON_IMPLEMENTATION_WESTMERE=0)
package(zstd zstd::libzstd_static FROM ${SOURCES}/libzstd/lib FILES common/*.c compress/*.c decompress/*.c
        HEADERS zstd*.h DEFINE ZSTD_DISABLE_ASM DYNAMIC_BMI2=0)
package(imgui imgui::imgui FROM ${SOURCES}/imgui INCLUDE ../glfw3/include LINK imm32
        FILES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
              backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp
        HEADERS *.h misc/cpp/*.h backends/imgui_impl_glfw.h backends/imgui_impl_opengl3.h)

set_property(TARGET imgui PROPERTY CXX_STANDARD 17) # C++20 deprecates how it joins its flags.

foreach(part DOCS EXAMPLES TESTS)
  set(GLFW_BUILD_${part} OFF CACHE BOOL "")
endforeach()
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "") # These two define their own.
add_subdirectory(${SOURCES}/glfw3 glfw3)
if(EXISTS /usr/src/googletest)
  set(BUILD_GMOCK OFF CACHE BOOL "")
  add_subdirectory(/usr/src/googletest googletest)
  target_compile_options(gtest PRIVATE -O0)
endif()
