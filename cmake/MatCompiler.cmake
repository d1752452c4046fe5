# Finds MLIR, and says how a library that uses it is declared.

find_package(MLIR REQUIRED CONFIG GLOBAL HINTS /usr/lib/llvm-22)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

function(use_mat_compiler_settings name)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_include_directories(${name} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
  # The time goes to MLIR and LLVM, which are built already. -O1 halves the build.
  target_compile_options(${name} PRIVATE -O1 -fPIC -ffp-contract=off)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  add_dependencies(${name} MatOpsIncGen)
endfunction()

# A library of the sources in and below this folder. The arguments are the
# libraries that it uses. All share the precompiled header of MatIR.
function(add_mat_compiler_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  use_mat_compiler_settings(${name})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN})
  if(name STREQUAL MatIR)
    target_precompile_headers(${name} PRIVATE Precompiled.h)
  else()
    target_precompile_headers(${name} REUSE_FROM MatIR)
  endif()
endfunction()

function(add_mat_tool name)
  add_executable(${name} ${name}.cpp)
  use_mat_compiler_settings(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_precompile_headers(${name} REUSE_FROM MatIR)
endfunction()
