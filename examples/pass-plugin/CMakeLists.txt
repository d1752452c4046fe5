cmake_minimum_required(VERSION 3.25)
project(Squares LANGUAGES CXX)

find_package(MatDialect REQUIRED CONFIG)

# mat-opt holds the dialect and MLIR, so a plugin takes their headers alone.
add_library(Squares MODULE Squares.cpp)
target_compile_features(Squares PRIVATE cxx_std_20)
target_include_directories(Squares SYSTEM PRIVATE
  ${MatDialect_INCLUDE_DIR} ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
# As in mat-opt: some of LLVM's classes have another layout with assertions.
target_compile_definitions(Squares PRIVATE NDEBUG)

find_program(LIT NAMES lit-22 lit REQUIRED)
add_custom_target(check
  COMMAND ${LIT} -v ${PROJECT_SOURCE_DIR}/test -Dplugin=$<TARGET_FILE:Squares>
          -Dtools=${MatDialect_TOOLS_DIR}:${LLVM_TOOLS_BINARY_DIR}
  DEPENDS Squares VERBATIM)
