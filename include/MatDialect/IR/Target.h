// What a pass may ask about the target of its module.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_TARGET_H
#define MATDIALECT_IR_TARGET_H

#include "mlir/IR/BuiltinOps.h"

namespace mat {

/// The module attribute that names a target other than the host.
inline constexpr llvm::StringLiteral tripleAttribute = "llvm.target_triple";

/// On a module that must do without guesses, and so without continuations.
inline constexpr llvm::StringLiteral noGuessesAttribute = "mat.no_guesses";

/// Whether `module` is bound for WebAssembly, which has 32-bit pointers, and no
/// threads, signals or vector math library.
inline bool isForWasm(mlir::ModuleOp module) {
  auto triple = module->getAttrOfType<mlir::StringAttr>(tripleAttribute);
  return triple && triple.getValue().starts_with("wasm32");
}

} // namespace mat

#endif // MATDIALECT_IR_TARGET_H
