cmake_minimum_required(VERSION 3.25)
project(Tiny LANGUAGES CXX)

find_package(MatDialect REQUIRED CONFIG COMPONENTS C)

add_executable(tiny tiny.cpp)
target_compile_features(tiny PRIVATE cxx_std_20)
target_link_libraries(tiny PRIVATE MatDialect::MatDialect)
