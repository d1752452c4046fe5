add_mat_runtime_library(MatBuiltins MatRuntime)

# Eigen is headers alone, and so serves wasm32 too. Natively it calls LAPACK.
find_path(MAT_EIGEN_INCLUDE_DIR Eigen/Core PATHS /usr/include/eigen3 REQUIRED
  NO_CMAKE_FIND_ROOT_PATH)
target_include_directories(MatBuiltins SYSTEM PRIVATE ${MAT_EIGEN_INCLUDE_DIR})
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  # The shared LAPACKE would load a second copy of BLAS and LAPACK at start-up.
  find_library(MAT_LAPACKE_LIBRARY liblapacke.a REQUIRED)
  find_library(MAT_OPENBLAS_LIBRARY openblas REQUIRED)
  find_library(MAT_QHULL_LIBRARY qhull_r REQUIRED)
  target_link_libraries(MatBuiltins PUBLIC
    ${MAT_LAPACKE_LIBRARY} ${MAT_OPENBLAS_LIBRARY} ${MAT_QHULL_LIBRARY})
endif()

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  # matio is loaded on first use, by the versioned name that its link leads to.
  find_library(MAT_MATIO_LIBRARY matio REQUIRED)
  file(REAL_PATH ${MAT_MATIO_LIBRARY} matio)
  string(REGEX MATCH ".*libmatio\\.so\\.[0-9]+" matio ${matio})
  set(MAT_MATIO_PATH ${matio} PARENT_SCOPE)
  cmake_path(GET matio FILENAME matio)
  set_source_files_properties(Files/Matio.cpp PROPERTIES
    COMPILE_DEFINITIONS MAT_MATIO_SONAME="${matio}")
endif()

# Boost is headers alone too, but lies among the host's, which wasm32 must not see.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK /usr/include/boost ${headers}/boost SYMBOLIC)
  target_include_directories(MatBuiltins SYSTEM PRIVATE ${headers})
endif()
