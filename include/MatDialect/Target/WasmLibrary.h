// Libraries that JavaScript calls.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TARGET_WASMLIBRARY_H
#define MATDIALECT_TARGET_WASMLIBRARY_H

#include "MatDialect/Target/Wasm.h"
#include "MatDialect/Transforms/Exports.h"

namespace mat::wasm {

struct LibraryFunction : Export {
  /// What is known of each result.
  std::vector<Fact> results;
};

/// The exports of a module that has not been lowered.
std::vector<LibraryFunction> getLibraryFunctions(mlir::ModuleOp module);

struct Library {
  std::string binary;
  /// It takes and gives only scalars, and holds no runtime.
  bool isScalar = false;
};

/// Links a lowered module with the runtime and its C API.
llvm::Expected<Library>
compileLibrary(mlir::ModuleOp module, llvm::ArrayRef<LibraryFunction> functions,
               Goal goal);

/// Whether each function takes doubles and gives real scalars.
bool passesOnlyScalars(llvm::ArrayRef<LibraryFunction> functions);

/// A library without a runtime, if the code turns out to need none. `plain` is
/// the module lowered without guesses, and `guessing` the same with them.
llvm::Expected<std::optional<Library>>
compileScalarLibrary(mlir::ModuleOp plain, mlir::ModuleOp guessing,
                     llvm::ArrayRef<LibraryFunction> functions);

/// Writes `output`.wasm, the ES module `output`.js and `output`.d.ts. An
/// `output` that ends in `.mjs` gets that ending, and `.d.mts`.
llvm::Error writeLibrary(const Library &library,
                         llvm::ArrayRef<LibraryFunction> functions,
                         llvm::StringRef output);

} // namespace mat::wasm

#endif // MATDIALECT_TARGET_WASMLIBRARY_H
