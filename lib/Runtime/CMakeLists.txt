add_mat_runtime_library(MatRuntime)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  find_library(MAT_OPENMP_LIBRARY omp REQUIRED)
  find_library(MAT_SLEEF_LIBRARY sleef REQUIRED)
  target_link_libraries(MatRuntime PUBLIC ${MAT_OPENMP_LIBRARY} ${MAT_SLEEF_LIBRARY})
  set_source_files_properties(Threads.cpp PROPERTIES
    COMPILE_OPTIONS -fopenmp SKIP_PRECOMPILE_HEADERS ON)
endif()
