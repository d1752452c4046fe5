// The attributes of a module that is a library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_EXPORTATTRIBUTES_H
#define MATDIALECT_IR_EXPORTATTRIBUTES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mat {

/// On a public function: the name under which a library offers it.
inline constexpr llvm::StringLiteral exportAttribute = "mat.export";

/// On an export: the names of its parameters.
inline constexpr llvm::StringLiteral parametersAttribute = "mat.parameters";

/// On an export: the types that its callers check, as `--export` spells them.
inline constexpr llvm::StringLiteral signatureAttribute = "mat.signature";

/// On an export that the host may call in a loop, and which is therefore hot.
inline constexpr llvm::StringLiteral repeatedAttribute = "mat.repeated";

/// On a `mat.cast` that says what inference cannot find, and so must stay.
inline constexpr llvm::StringLiteral promiseAttribute = "mat.promise";

/// On a module that a host has optimized with passes of its own choice.
inline constexpr llvm::StringLiteral optimizedAttribute = "mat.optimized";

/// Empty unless `function` is an export. Copies that passes make are private.
inline llvm::StringRef getExportName(mlir::func::FuncOp function) {
  auto name = function->getAttrOfType<mlir::StringAttr>(exportAttribute);
  return name && function.isPublic() ? name.getValue() : "";
}

} // namespace mat

#endif // MATDIALECT_IR_EXPORTATTRIBUTES_H
