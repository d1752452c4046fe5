// The steps from a lowered module to a WebAssembly binary.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_WASM_TOOLCHAIN_H
#define MATDIALECT_LIB_TARGET_WASM_TOOLCHAIN_H

#include "Native/Backend.h"

#include "MatDialect/Target/Wasm.h"

namespace mat::wasm {

/// The path of a file that the wasm32 preset builds.
llvm::Expected<std::string> findRuntimeFile(llvm::StringRef name);
llvm::Expected<std::string> readRuntimeFile(llvm::StringRef name);

/// One LLVM module on its way through the back end.
class Unit {
public:
  static llvm::Expected<std::unique_ptr<Unit>> translate(mlir::ModuleOp op);

  llvm::Module &getModule() { return *module; }
  llvm::Error optimize(Goal goal);
  /// The object file of the optimized module.
  llvm::Expected<std::string> emit();

private:
  std::string runtimeBitcode;
  std::optional<native::Backend> backend;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

/// Links `objects` with the runtime, and gives the binary.
llvm::Expected<std::string> link(llvm::ArrayRef<std::string> objects, Goal goal,
                                 llvm::ArrayRef<std::string> linkerOptions);

} // namespace mat::wasm

#endif // MATDIALECT_LIB_TARGET_WASM_TOOLCHAIN_H
