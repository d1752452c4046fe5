add_mat_compiler_library(MatTarget MatConversion)
add_dependencies(MatTarget MatABIBitcode)

set(bitcode ${PROJECT_BINARY_DIR}/lib/ABI)
set_source_files_properties(Native/Backend.cpp PROPERTIES
  COMPILE_OPTIONS "--embed-dir=${bitcode};-Wno-c23-extensions"
  OBJECT_DEPENDS ${bitcode}/Runtime.bc)

# What Debian also has as an archive goes into a program. The rest is copied
# beside it.
find_library(MAT_OPENBLAS_ARCHIVE libopenblas.a REQUIRED)
find_library(MAT_QHULL_ARCHIVE libqhullstatic_r.a REQUIRED)
set(shared_only ${MAT_OPENMP_LIBRARY} ${MAT_SLEEF_LIBRARY})
string(JOIN " " system_libraries
  ${MAT_LAPACKE_LIBRARY} ${MAT_OPENBLAS_LIBRARY} ${MAT_QHULL_LIBRARY} ${shared_only})
string(JOIN " " program_libraries
  ${MAT_LAPACKE_LIBRARY} ${MAT_OPENBLAS_ARCHIVE} ${MAT_QHULL_ARCHIVE} ${shared_only}
  -l:libgfortran.a -static-libstdc++ -static-libgcc)
cmake_path(GET CMAKE_CXX_COMPILER FILENAME driver)
set_property(SOURCE Native/Link.cpp PROPERTY COMPILE_DEFINITIONS
  MAT_LINKER_DRIVER="${driver}" MAT_MATIO_PATH="${MAT_MATIO_PATH}"
  MAT_SYSTEM_LIBRARIES="${system_libraries}" MAT_PROGRAM_LIBRARIES="${program_libraries}")

set_source_files_properties(Native/Library.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-c23-extensions
  OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/include/MatDialect-c/Runtime.h)

add_dependencies(MatTarget MatFortranABI)
foreach(name Arrays Runtime Scalars Standalone)
  add_mat_resource(MatTarget Fortran/Support/${name}.f90.in lib/matdialect/fortran/${name}.f90.in)
endforeach()
set_property(SOURCE Fortran/Build.cpp PROPERTY COMPILE_DEFINITIONS
  MAT_SYSTEM_LIBRARIES="${system_libraries}" MAT_OPENBLAS_LIBRARY="${MAT_OPENBLAS_LIBRARY}"
  MAT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
