add_subdirectory(Runtime)
if(MAT_BUILD_COMPILER)
  add_subdirectory(Compiler)
endif()
