add_mat_compiler_library(MatCompiler MatTarget MatFrontend)

set_source_files_properties(Explain/Printing.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-c23-extensions
  OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Explain/Page.html)
