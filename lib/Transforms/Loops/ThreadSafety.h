// What code may run on a thread of its own, and be run again.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_LOOPS_THREADSAFETY_H
#define MATDIALECT_LIB_TRANSFORMS_LOOPS_THREADSAFETY_H

#include "MatDialect/IR/MatOps.h"

#include "llvm/ADT/SetVector.h"

namespace mat::loops {

class ThreadSafety {
public:
  explicit ThreadSafety(mlir::SymbolTable &symbols) : symbols(symbols) {}

  /// Whether `op` can do nothing but give its results or fail.
  bool holdsOf(mlir::Operation *op);

  /// Makes the functions that `part` calls give up where they would resume.
  void markCallees(mlir::func::FuncOp part);

private:
  mlir::func::FuncOp getCallee(mlir::func::CallOp call) const {
    return symbols.lookup<mlir::func::FuncOp>(call.getCallee());
  }
  /// `function`, and all that it calls.
  llvm::SetVector<mlir::Operation *>
  findReachable(mlir::func::FuncOp function) const;

  mlir::SymbolTable &symbols;
  llvm::DenseMap<mlir::Operation *, bool> functions;
};

} // namespace mat::loops

#endif // MATDIALECT_LIB_TRANSFORMS_LOOPS_THREADSAFETY_H
