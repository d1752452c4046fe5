// Moving a loop into a function that does a part of its range.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_OUTLINE_H
#define MATDIALECT_TRANSFORMS_OUTLINE_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// Copies `blocks`, in which each value is defined before it is used, to just
/// before `position`.
void cloneBlocks(llvm::ArrayRef<mlir::Block *> blocks, mlir::Block *position,
                 mlir::IRMapping &mapping);

/// An empty function beside `parent`, whose first two parameters are the ends
/// of a range.
mlir::func::FuncOp createPart(mlir::func::FuncOp parent,
                              mlir::SymbolTable &symbols, mlir::Location loc,
                              mlir::TypeRange moreParameters);

/// Gives `part` a parameter for each value of another function that it uses,
/// and returns those values. Constants and buffers are made again instead.
llvm::SmallVector<mlir::Value> captureOuterValues(mlir::func::FuncOp part);

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_OUTLINE_H
