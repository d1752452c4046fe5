// One use of the compiler: a context, its diagnostics, and the steps.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_SESSION_H
#define MATDIALECT_LIB_COMPILER_SESSION_H

#include "MatDialect/Compiler/Driver.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace mat::driver {

/// The innermost place in a file that `loc` names, if any.
mlir::FileLineColLoc getPlace(mlir::Location loc);

class Session {
public:
  explicit Session(const Options &options);

  /// Reads `file`, or the code of the options if that is empty.
  mlir::LogicalResult load(llvm::StringRef file);
  /// Reads the program or the library that the options name.
  mlir::LogicalResult load() {
    return options.isLibrary
               ? loadLibrary()
               : load(options.files.empty() ? "" : options.files.front());
  }
  /// Applies the threads, the bindings and the profiles of the options.
  mlir::LogicalResult tailor();
  /// Makes a library of a module that was read as IR.
  mlir::LogicalResult exportPublicFunctions();
  mlir::LogicalResult
  apply(llvm::function_ref<void(mlir::OpPassManager &)> build);
  /// Lowers the module. If the options optimize, it must have been inlined.
  mlir::LogicalResult lower();
  mlir::LogicalResult report(llvm::Error error);
  size_t getNumDiagnostics() const { return reported.size(); }

  mlir::MLIRContext context;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// If set, it takes the diagnostics in place of stderr.
  std::function<void(const Message &)> receive;

private:
  mlir::LogicalResult loadLibrary();
  void report(mlir::Diagnostic &diagnostic);

  const Options &options;
  /// Inlining and specialization repeat a warning.
  llvm::StringSet<> reported;
};

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_SESSION_H
