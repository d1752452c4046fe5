// From MATLAB source to the mat dialect.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_FRONTEND_IMPORT_H
#define MATDIALECT_FRONTEND_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>
#include <vector>

namespace mat {

struct ImportOptions {
  /// Searched after the program's folder and the current one.
  std::vector<std::string> includeFolders;
  /// The iconv name of the files' encoding; empty for UTF-8.
  std::string encoding;
  /// Functions that the embedding program supplies, which are not missing.
  std::vector<std::string> hostFunctions = {};
};

/// Set on a module that parses or looks up code while it runs.
inline constexpr llvm::StringLiteral needsEvaluatorAttr = "mat.needs_evaluator";

/// The file at `path` and every function that it can reach, all boxed. Null
/// after an error, which goes to the context's diagnostic handler.
mlir::OwningOpRef<mlir::ModuleOp> importFile(mlir::MLIRContext &context,
                                             llvm::StringRef path,
                                             const ImportOptions &options);

/// Likewise for statements that are in no file.
mlir::OwningOpRef<mlir::ModuleOp> importCode(mlir::MLIRContext &context,
                                             llvm::StringRef code,
                                             const ImportOptions &options);

/// A module that exports the main function of each file, or of `code` if there
/// is no file, and those of their local functions that are among `locals`.
mlir::OwningOpRef<mlir::ModuleOp>
importLibrary(mlir::MLIRContext &context, llvm::ArrayRef<std::string> paths,
              llvm::StringRef code, llvm::ArrayRef<std::string> locals,
              const ImportOptions &options);

} // namespace mat

#endif // MATDIALECT_FRONTEND_IMPORT_H
