// Values of the runtime as the attributes of constants.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_LITERALS_H
#define MATDIALECT_TRANSFORMS_LITERALS_H

#include "MatDialect/Runtime/Value.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace mat {

/// What a `mat.constant` holds to be `value`. Null unless that is a matrix of
/// doubles.
mlir::Attribute getLiteral(mlir::MLIRContext *context,
                           const runtime::Value &value);

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_LITERALS_H
