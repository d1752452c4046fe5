// WebAssembly commands and libraries from lowered modules.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TARGET_WASM_H
#define MATDIALECT_TARGET_WASM_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mat::wasm {

/// Says that `module` is bound for wasm32. This must come before any pass.
void setTarget(mlir::ModuleOp module);

/// Prints the optimized LLVM IR of a lowered module.
llvm::Error printLLVMIR(mlir::ModuleOp module, llvm::raw_ostream &os);

/// What to spend the compiler's time on, beside the speed of hot code.
enum class Goal { QuickBuild, SmallModule };

/// The object file of a program.
llvm::Expected<std::string> compileCommand(mlir::ModuleOp module, Goal goal,
                                           bool printsStatistics);

/// The WASI command of such an object file.
llvm::Expected<std::string> linkCommand(llvm::StringRef object, Goal goal);

/// Runs a WASI command under Node, with this process's files and streams, and
/// gives its exit status.
llvm::Expected<int> runCommand(llvm::StringRef command,
                               llvm::ArrayRef<std::string> words);

} // namespace mat::wasm

#endif // MATDIALECT_TARGET_WASM_H
