// Serves editors of files in the mat dialect.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Compiler/Pipelines.h"

#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mat::registerDialects(registry);
  return mlir::failed(mlir::MlirLspServerMain(argc, argv, registry));
}
