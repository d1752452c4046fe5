// From the LLVM dialect to machine code for this computer.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TARGET_NATIVE_H
#define MATDIALECT_TARGET_NATIVE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mat::abi {
struct CompiledFunction;
}

namespace mat::native {

/// What built code runs on: any x86-64-v3, or this very processor.
enum class Processor { Portable, Host };

/// Prints the optimized LLVM IR of a lowered module.
llvm::Error printLLVMIR(mlir::ModuleOp module, llvm::raw_ostream &os);

/// A program that is ready to run in this process.
struct Image {
  std::string object;
  /// The bitcode of what is compiled only if a guard fails. May be empty.
  std::string deferred;
};

llvm::Expected<Image> compile(mlir::ModuleOp module);

/// Names the processor and its features, on which an image depends.
std::string describeHost();

/// Owns the memory that an image runs in.
class LoadedImage {
public:
  virtual ~LoadedImage() = default;
  virtual const abi::CompiledFunction &getEntry() const = 0;
};

llvm::Expected<std::unique_ptr<LoadedImage>> load(Image image);

/// Links a lowered module with the runtime into the program `output`.
llvm::Error buildExecutable(mlir::ModuleOp module, llvm::StringRef output,
                            bool printsStatistics, Processor processor);

} // namespace mat::native

#endif // MATDIALECT_TARGET_NATIVE_H
