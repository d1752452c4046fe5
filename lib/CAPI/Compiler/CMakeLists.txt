add_mat_compiler_library(MatCAPICompiler MatCompiler MatCAPI)

# Code that is compiled in memory finds the runtime among this library's symbols.
file(CONFIGURE OUTPUT Empty.c CONTENT "")
add_library(MatDialect SHARED ${CMAKE_CURRENT_BINARY_DIR}/Empty.c)
set_target_properties(MatDialect PROPERTIES
  LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(MatDialect INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(MatDialect PRIVATE MatCAPICompiler)
target_link_options(MatDialect PRIVATE -fuse-ld=lld LINKER:-z,defs,-Bsymbolic-functions
  LINKER:--whole-archive,$<TARGET_FILE:MatCAPICompiler>,$<TARGET_FILE:MatCAPI>,$<TARGET_FILE:MatABI>,--no-whole-archive)
