cmake_minimum_required(VERSION 3.21)
project(server LANGUAGES C CXX)

find_package(hitgrid 0.1 REQUIRED)

add_executable(server main.cpp)
target_link_libraries(server PRIVATE hitgrid::engine)

add_executable(c_server main.c)
target_link_libraries(c_server PRIVATE hitgrid::c)
