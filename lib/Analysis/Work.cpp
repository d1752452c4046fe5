// What typed code costs, and what of it a loop repeats.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Analysis/Work.h"

#include "MatDialect/Builtins/Builtin.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;

ValueRange mat::getLoopExtents(Operation *loop) {
  auto map = dyn_cast<MapOp>(loop);
  return map ? map.getExtents() : loop->getOperands().drop_front();
}

static int64_t estimateKernel(StringRef name) {
  if (name.ends_with("_is_real") || name.starts_with("is") ||
      name.contains("int") || name.starts_with("bit") ||
      llvm::is_contained({"plus",   "minus",   "times", "uminus",  "abs",
                          "real",   "imag",    "conj",  "complex", "double",
                          "single", "logical", "not",   "and",     "or",
                          "xor",    "eq",      "ne",    "lt",      "le",
                          "gt",     "ge",      "min",   "max",     "floor",
                          "ceil",   "fix",     "round", "sign"},
                         name))
    return 1;
  return llvm::is_contained({"sqrt", "rdivide", "ldivide", "mod", "rem"}, name)
             ? minCostToKeep
             : 40;
}

int64_t mat::estimateCost(Operation *op) {
  if (auto kernel = dyn_cast<KernelOp>(op))
    return estimateKernel(kernel.getName());
  if (isa<arith::DivFOp>(op))
    return minCostToKeep;
  if (op->getNumRegions() == 0)
    return isa<LoadOp, StoreOp, arith::AddFOp, arith::SubFOp, arith::MulFOp,
               arith::CmpFOp>(op);
  int64_t cost = 0;
  for (Operation &nested : op->getRegion(0).front())
    cost += estimateCost(&nested) * (isElementLoop(&nested) ? 16 : 1);
  return cost;
}

bool Invariance::holdsOf(Operation *op) {
  if (auto found = known.find(op); found != known.end())
    return found->second;
  auto builtin = dyn_cast<BuiltinOp>(op);
  bool isRepeatable =
      builtin ? builtin.getRow().rules.effects == runtime::Effects::None
              : isa<MapOp, FromElementsOp>(op) || isMemoryEffectFree(op);
  llvm::SetVector<Value> operands(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), operands);
  bool holds =
      isRepeatable && llvm::all_of(operands, [&](Value operand) {
        return isInvariant(operand, loop) ||
               (operand.getDefiningOp() && holdsOf(operand.getDefiningOp()));
      });
  return known[op] = holds;
}
