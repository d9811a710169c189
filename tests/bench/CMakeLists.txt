find_package(benchmark CONFIG REQUIRED)
find_package(Boost REQUIRED)
find_path(NANOFLANN_INCLUDE nanoflann.hpp REQUIRED)
find_package(embree 3 CONFIG REQUIRED)
find_library(GEOS_C geos_c REQUIRED)

# The peers are headers or system libraries, so they get the same optimisation as the engine.
hitgrid_sources(bench_sources .)
add_executable(hitgrid-bench ${bench_sources})
hitgrid_own_target(hitgrid-bench)
# Apart, so that no contender changes how another is inlined.
set_target_properties(hitgrid-bench PROPERTIES UNITY_BUILD OFF)
target_include_directories(hitgrid-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(hitgrid-bench SYSTEM PRIVATE ${NANOFLANN_INCLUDE})
target_link_libraries(hitgrid-bench PRIVATE hitgrid_core benchmark::benchmark_main Boost::headers hwy::hwy
                                            embree ${GEOS_C})

# The C++ half of python_batch/compare.py.
add_executable(hitgrid-python-batch python_batch/main.cpp)
hitgrid_own_target(hitgrid-python-batch)
target_link_libraries(hitgrid-python-batch PRIVATE hitgrid::engine)
