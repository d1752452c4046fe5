add_mat_compiler_library(MatTarget MatConversion)
add_dependencies(MatTarget MatABIBitcode)

set(bitcode ${PROJECT_BINARY_DIR}/lib/ABI)
set_source_files_properties(Native/Backend.cpp PROPERTIES
  COMPILE_OPTIONS "--embed-dir=${bitcode};-Wno-c23-extensions"
  OBJECT_DEPENDS ${bitcode}/Runtime.bc)

cmake_path(GET CMAKE_CXX_COMPILER FILENAME driver)
set(arguments "${CMAKE_EXE_LINKER_FLAGS} ${MAT_LAPACKE_LIBRARY} ${MAT_OPENBLAS_LIBRARY} ${MAT_QHULL_LIBRARY} ${MAT_OPENMP_LIBRARY} ${MAT_SLEEF_LIBRARY}")
set_source_files_properties(Native/Executable.cpp PROPERTIES
  COMPILE_DEFINITIONS "MAT_LINKER_DRIVER=\"${driver}\";MAT_LINKER_ARGUMENTS=\"${arguments}\"")

set_source_files_properties(Native/Library.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-c23-extensions
  OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/include/MatDialect-c/Runtime.h)
