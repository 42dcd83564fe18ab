cmake_minimum_required(VERSION 3.25)
project(health LANGUAGES CXX)

find_package(mcp-workbench REQUIRED)

add_executable(health main.cpp)
target_link_libraries(health PRIVATE mcp-workbench::runtime)
