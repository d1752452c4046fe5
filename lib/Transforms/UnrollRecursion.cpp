// --mat-unroll-recursion.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inlining.h"

#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_UNROLLRECURSIONPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static SmallVector<func::CallOp> findSelfCalls(func::FuncOp function) {
  return llvm::filter_to_vector(
      function.getOps<func::CallOp>(), [&](func::CallOp call) {
        return call.getCallee() == function.getSymName();
      });
}

/// Only beside scalar arithmetic does a call cost much. A guard or a handler
/// belongs to one call.
static bool isAllScalar(func::FuncOp function) {
  return llvm::none_of(function.getOps(), [](Operation &op) {
    return isa<GuardOp, TryOp, ForOp>(op) ||
           llvm::any_of(op.getOperandTypes(), isCounted) ||
           llvm::any_of(op.getResultTypes(), isCounted);
  });
}

static size_t measure(func::FuncOp function) {
  return llvm::count_if(function.getOps(), [](Operation &op) {
    return !isa<arith::ConstantOp, cf::BranchOp>(op);
  });
}

/// Goes by whole levels, so that no branch of the recursion is favoured.
static void unroll(func::FuncOp function, unsigned limit) {
  constexpr unsigned maxLevels = 3;
  OwningOpRef<func::FuncOp> original = function.clone();
  size_t size = measure(function);
  for (unsigned level = 0; level < maxLevels; ++level) {
    SmallVector<func::CallOp> calls = findSelfCalls(function);
    if (measure(function) + calls.size() * size > limit)
      break;
    for (func::CallOp call : calls)
      inlineCall(call, *original);
  }
  cleanUp(function);
}

namespace {
struct UnrollRecursionPass
    : mat::impl::UnrollRecursionPassBase<UnrollRecursionPass> {
  using Base::Base;

  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      if (findSelfCalls(function).empty() ||
          llvm::any_of(function.getArgumentTypes(), isCounted))
        continue;
      cleanUp(function);
      if (isAllScalar(function))
        unroll(function, limit);
    }
  }
};
} // namespace
