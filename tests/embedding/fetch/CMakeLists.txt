cmake_minimum_required(VERSION 3.21)
project(server LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(hitgrid GIT_REPOSITORY ${HITGRID_URL} GIT_TAG main)
FetchContent_MakeAvailable(hitgrid)

add_executable(server main.cpp)
target_link_libraries(server PRIVATE hitgrid::engine)
