add_mat_tool(mat-lsp-server MatCompiler)
