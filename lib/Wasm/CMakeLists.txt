# What matc links into WebAssembly modules, and puts beside them.
add_mat_runtime_library(MatWasm MatCAPI)

# The runtime is compiled for size, which rules out vector loops. These need them.
file(GLOB numeric CONFIGURE_DEPENDS
  ../Builtins/Arrays/Strided.cpp ../Builtins/Elementwise/*.cpp ../Builtins/Random/*.cpp
  ../Builtins/LinearAlgebra/Kernels/Multiply.cpp ../Builtins/LinearAlgebra/Kernels/Triangular.cpp
  ../Builtins/LinearAlgebra/Matrix.cpp ../Builtins/Reductions/*.cpp ../Builtins/Sets/Keys.cpp
  ../Builtins/Signal/*.cpp ../Runtime/Array.cpp ../Runtime/Convert.cpp ../Runtime/Rearrange.cpp)
foreach(source IN LISTS numeric)
  cmake_path(NORMAL_PATH source)
  set(options -O2)
  # These have a loop for each class, and no short loops that must be unrolled.
  if(source MATCHES "/Elementwise/|/Runtime/")
    list(APPEND options -fno-unroll-loops)
  endif()
  set_source_files_properties(${source} TARGET_DIRECTORY MatBuiltins MatRuntime PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "${options};-include;${PROJECT_SOURCE_DIR}/lib/Runtime/Precompiled.h")
endforeach()

execute_process(OUTPUT_VARIABLE builtins OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND ${CMAKE_CXX_COMPILER} --target=wasm32-wasi -Wno-deprecated -print-libgcc-file-name)
file(CONFIGURE OUTPUT ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/libraries.rsp CONTENT
"-lMatWasm -lMatCAPI -lMatABI -lMatEvaluator -lMatBuiltins -lMatSyntax -lMatRuntime
-L/usr/lib/wasm32-wasi -lc++ -lc++abi -lc ${builtins}
")

configure_file(exports.rsp ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY} COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/js/src/runtime/types.ts
  ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/types.d.ts COPYONLY)

find_program(MAT_ESBUILD esbuild REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/js/src/matc/*.ts ${PROJECT_SOURCE_DIR}/js/src/runtime/*.ts)
function(add_bundle name file)
  set(bundle ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/${file})
  add_custom_command(OUTPUT ${bundle}
    COMMAND ${MAT_ESBUILD} src/matc/${name}.ts --bundle --target=es2022 --external:node:*
            --log-level=warning --outfile=${bundle} ${ARGN}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/js DEPENDS ${scripts} VERBATIM)
  add_custom_target(MatWasm-${name} ALL DEPENDS ${bundle})
endfunction()
add_bundle(run run.mjs --format=esm)
add_bundle(library library.js --format=iife --global-name=glue)
add_bundle(scalars scalars.js --format=iife --global-name=glue)
