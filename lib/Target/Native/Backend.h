// Translating, optimizing and emitting LLVM IR for the host.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_NATIVE_BACKEND_H
#define MATDIALECT_LIB_TARGET_NATIVE_BACKEND_H

#include "MatDialect/Target/Native.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"

namespace mat::native {

/// Of each of `functions` that is mostly cold, or too large and boxed, moves
/// the loops that are worth optimizing into functions of their own, and marks
/// the rest not to be.
void budgetOptimization(llvm::ArrayRef<llvm::Function *> functions);

/// Keeps the values of a long function that is not optimized in memory. The
/// register allocator would take quadratic time over them.
void shortenLiveRanges(llvm::Function &function);

/// Defines the `main` that runs the program of `module`.
void addMain(llvm::Module &module, bool printsStatistics);

class Backend {
public:
  /// `runtimeBitcode` is lib/ABI's inline functions, compiled for `machine`.
  Backend(std::unique_ptr<llvm::TargetMachine> machine,
          llvm::StringRef runtimeBitcode)
      : machine(std::move(machine)), runtimeBitcode(runtimeBitcode) {}
  static llvm::Expected<Backend>
  createForHost(Processor processor = Processor::Host);

  llvm::Expected<std::unique_ptr<llvm::Module>>
  translate(mlir::ModuleOp module, llvm::LLVMContext &context);
  /// Inlines the runtime's bitcode into the hot functions, and optimizes those.
  llvm::Error optimize(llvm::Module &module);
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  emit(llvm::Module &module);
  /// Optimizes `module`, and gives its object file.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  compile(llvm::Module &module);

private:
  std::unique_ptr<llvm::TargetMachine> machine;
  llvm::StringRef runtimeBitcode;
};

/// The object file of `module`, after `addEntries` has said how it is called.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
compileObject(mlir::ModuleOp module, Processor processor,
              llvm::function_ref<void(llvm::Module &)> addEntries);

} // namespace mat::native

#endif // MATDIALECT_LIB_TARGET_NATIVE_BACKEND_H
