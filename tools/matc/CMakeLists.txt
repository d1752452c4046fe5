add_mat_tool(matc MatCompiler)

# Code that is compiled in memory finds the runtime among the tool's own symbols.
set_target_properties(matc PROPERTIES ENABLE_EXPORTS ON)
target_link_options(matc PRIVATE LINKER:--whole-archive,$<TARGET_FILE:MatABI>,--no-whole-archive)

# `matc build --lib` links it.
add_dependencies(matc MatCAPI)
