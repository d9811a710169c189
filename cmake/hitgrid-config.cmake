# What find_package(hitgrid) reads. The engine is a static library, so its users link Highway too.
include(CMakeFindDependencyMacro)
find_dependency(hwy CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/hitgrid-targets.cmake)
