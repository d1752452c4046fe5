// --mat-assert-unique, and the assertions that removed checks leave.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Assertions.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_ASSERTUNIQUEPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

using Predicate = arith::CmpIPredicate;

static Value isLargeEnough(ImplicitLocOpBuilder &builder, GrowOp grow) {
  SmallVector<Value> extents;
  for (unsigned dim : llvm::seq(grow.getType().getRank()))
    extents.push_back(DimOp::create(builder, grow.getArray(), dim));
  while (extents.size() > grow.getExtents().size()) {
    Value last = extents.pop_back_val();
    extents.back() = arith::MulIOp::create(builder, extents.back(), last);
  }
  Value all = arith::ConstantOp::create(builder, builder.getBoolAttr(true));
  for (auto [needed, extent] : llvm::zip(grow.getExtents(), extents))
    all = arith::AndIOp::create(
        builder, all,
        arith::CmpIOp::create(builder, Predicate::sle, needed, extent));
  return all;
}

static Value passes(ImplicitLocOpBuilder &builder, Operation *op) {
  if (auto grow = dyn_cast<GrowOp>(op))
    return isLargeEnough(builder, grow);
  auto check = dyn_cast<CheckIndexOp>(op);
  if (!check)
    return op->getOperand(0);
  Value isInside = arith::CmpIOp::create(builder, Predicate::ult,
                                         check.getIndex(), check.getExtent());
  return check.getUnless()
             ? arith::OrIOp::create(builder, isInside, check.getUnless())
             : isInside;
}

void mat::assertNeedless(Operation *check) {
  if (!check->getParentOfType<ModuleOp>()->hasAttr(assertsAttribute))
    return;
  ImplicitLocOpBuilder builder(check->getLoc(), check);
  Value condition = passes(builder, check);
  CheckCallOp::create(builder, condition, "refute_check_", condition);
}

namespace {
struct AssertUniquePass : mat::impl::AssertUniquePassBase<AssertUniquePass> {
  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      // Threads write through headers of their own, which say nothing.
      if (function.isExternal() || function->hasAttr(sharedAttribute))
        continue;
      DenseMap<Value, Value> sources = findSources(function, getUpdatedArray);
      SmallVector<Operation *> stores;
      for (Operation &op : function.getOps())
        if (isa<StoreOp, UpdateOp>(op) && !isLocal(op.getOperand(0), sources))
          stores.push_back(&op);
      for (Operation *store : stores) {
        OpBuilder builder(store);
        auto test =
            UnshareOp::create(builder, store->getLoc(), store->getOperand(0));
        test->setAttr(assertsAttribute, builder.getUnitAttr());
        store->setOperand(0, test);
      }
    }
  }
};
} // namespace
