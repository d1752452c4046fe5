add_mat_runtime_library(MatABI MatBuiltins)
target_compile_options(MatABI PRIVATE -Wno-invalid-offsetof)

# matc embeds the host's bitcode, and reads that of wasm32 beside the archives.
if(MAT_WASM32)
  separate_arguments(target UNIX_COMMAND "--target=wasm32-wasi ${CMAKE_CXX_FLAGS}")
  set(bitcode ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/Runtime.bc)
else()
  set(target -fPIC)
  set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/Runtime.bc)
endif()

# What hot code inlines is also kept as bitcode. Vectorizing waits until then.
foreach(name Inline Kernels)
  add_custom_command(OUTPUT ${name}.bc
    COMMAND ${CMAKE_CXX_COMPILER} ${target} -std=c++20 -O2 -DNDEBUG -fno-exceptions ${MAT_RUNTIME_OPTIONS}
            -fno-vectorize -fno-slp-vectorize -I${PROJECT_SOURCE_DIR}/include -MD -MF ${name}.d
            -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp -o ${name}.bc
    DEPENDS ${name}.cpp DEPFILE ${name}.d)
endforeach()
find_program(MAT_LLVM_LINK llvm-link-22 REQUIRED)
add_custom_command(OUTPUT ${bitcode}
  COMMAND ${MAT_LLVM_LINK} Inline.bc Kernels.bc -o ${bitcode}
  DEPENDS Inline.bc Kernels.bc)
add_custom_target(MatABIBitcode ALL DEPENDS ${bitcode})
