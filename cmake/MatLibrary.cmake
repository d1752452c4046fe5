# How the libraries of this project are declared.

find_program(MAT_CCACHE ccache)
if(MAT_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/cached-compile)
endif()

add_compile_options(-Wall -Wno-deprecated-declarations -fno-exceptions
  "SHELL:-Xclang -fno-pch-timestamp"
  -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(NOT MAT_WASM32)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# Arithmetic stays as written, and sections let a program drop what it never calls.
set(MAT_RUNTIME_OPTIONS -ffp-contract=off -fno-math-errno -fno-strict-aliasing
  -fno-rtti -ffunction-sections -fdata-sections)
if(MAT_WASM32)
  list(APPEND MAT_RUNTIME_OPTIONS -I${PROJECT_SOURCE_DIR}/lib/Wasm/include)
else()
  list(APPEND MAT_RUNTIME_OPTIONS -fno-semantic-interposition)
endif()

# A library of the sources in and below this folder that needs no LLVM, and so
# also builds for wasm32. The arguments are the libraries that it uses.
function(add_mat_runtime_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources} ${PROJECT_SOURCE_DIR}/lib/Runtime/Precompiled.h)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${name} PRIVATE ${MAT_RUNTIME_OPTIONS})
  target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib/Runtime/Precompiled.h)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# Puts `file`, a source or the output of a command of this folder, at
# `destination` in the build tree and in the installed one, where
# `mat::findResource` finds it. It is there once the target `owner` is built.
function(add_mat_resource owner file destination)
  set(copy ${PROJECT_BINARY_DIR}/${destination})
  cmake_path(ABSOLUTE_PATH file)
  add_custom_command(OUTPUT ${copy}
    COMMAND ${CMAKE_COMMAND} -E copy ${file} ${copy} DEPENDS ${file})
  string(MAKE_C_IDENTIFIER ${destination} name)
  add_custom_target(${name} ALL DEPENDS ${copy})
  add_dependencies(${owner} ${name})
  cmake_path(GET destination PARENT_PATH folder)
  install(FILES ${copy} DESTINATION ${folder})
endfunction()
