add_mat_tool(mat-opt MatCompiler)

# A plugin finds the dialect, the analyses and the passes among the tool's own symbols.
set_target_properties(mat-opt PROPERTIES ENABLE_EXPORTS ON)
target_link_options(mat-opt PRIVATE
  LINKER:--whole-archive,$<TARGET_FILE:MatIR>,$<TARGET_FILE:MatAnalysis>,$<TARGET_FILE:MatTransforms>,--no-whole-archive)
