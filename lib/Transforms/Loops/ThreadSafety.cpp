// What code may run on a thread of its own, and be run again.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ThreadSafety.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/IR/Schedule.h"

using namespace mlir;
using namespace mat;
using namespace mat::loops;

/// A thread is given only plain arrays, so none of these can meet an object or
/// a handle. A field would be looked up in a cache that all threads share.
static bool isSafeAlone(Operation *op) {
  if (auto builtin = dyn_cast<BuiltinOp>(op))
    return builtin.getRow().rules.effects == runtime::Effects::None ||
           builtin.getName() == "error" || builtin.getName() == "assert";
  auto hasFields = [](auto path) {
    return llvm::any_of(path.getSteps(), [](const PathStep &step) {
      return step.kind == PathStep::Field;
    });
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<IndexOp, AssignOp, DeleteOp, CountTargetsOp>(
          [&](auto path) { return !hasFields(path); })
      .Case<CallOp, ClosureOp, CaptureOp, TryOp, EndTryOp, KeepOp>(
          [](auto) { return false; })
      .Default(true);
}

llvm::SetVector<Operation *>
ThreadSafety::findReachable(func::FuncOp function) const {
  llvm::SetVector<Operation *> reached;
  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next)
    for (func::CallOp call :
         cast<func::FuncOp>(reached[next]).getOps<func::CallOp>())
      reached.insert(getCallee(call));
  return reached;
}

bool ThreadSafety::holdsOf(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  if (!call)
    return isSafeAlone(op);
  auto [known, isNew] = functions.try_emplace(getCallee(call));
  if (isNew)
    known->second =
        llvm::all_of(findReachable(getCallee(call)), [](Operation *function) {
          return llvm::all_of(
              function->getRegion(0).getOps(),
              [](Operation &nested) { return isSafeAlone(&nested); });
        });
  return known->second;
}

void ThreadSafety::markCallees(func::FuncOp part) {
  for (Operation *function : findReachable(part))
    function->setAttr(tentativeAttribute, UnitAttr::get(part.getContext()));
}
