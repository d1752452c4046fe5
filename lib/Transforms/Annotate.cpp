// --mat-annotate.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "BoundsChecks/Prover.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Analysis/Uniqueness.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_ANNOTATEPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static void annotateLoops(func::FuncOp function, const Hotness &hotness) {
  Builder builder(function);
  function->setAttr("fact.hot", builder.getBoolAttr(hotness.isHot(function)));
  function->setAttr("fact.recursive",
                    builder.getBoolAttr(hotness.isRecursive(function)));
  Loops loops(function);
  for (Block &block : function.getBody())
    if (CFGLoop *loop = loops.getLoopFor(&block))
      block.getTerminator()->setAttr(
          "fact.loop_depth", builder.getI64IntegerAttr(loop->getLoopDepth()));
}

static void annotateOwnership(func::FuncOp function) {
  Builder builder(function);
  Liveness liveness(function);
  Uniqueness uniqueness(function, liveness);
  for (Operation &op : function.getOps()) {
    SmallVector<int64_t> dying;
    for (OpOperand &use : op.getOpOperands())
      if (isCounted(use.get().getType()) && isLastUse(use, liveness))
        dying.push_back(use.getOperandNumber());
    if (!dying.empty())
      op.setAttr("fact.last_use", builder.getI64ArrayAttr(dying));
    if (isa<UnshareOp>(op))
      op.setAttr("fact.unique", builder.getBoolAttr(
                                    uniqueness.isUniqueAt(op.getOpOperand(0))));
  }
}

static void annotateChecks(func::FuncOp function) {
  Builder builder(function);
  DenseSet<Operation *> proved(llvm::from_range, findProvedChecks(function));
  for (Operation &op : function.getOps())
    if (isa<CheckIndexOp, GrowOp>(op))
      op.setAttr("fact.proved", builder.getBoolAttr(proved.contains(&op)));
}

namespace {
struct AnnotatePass : mat::impl::AnnotatePassBase<AnnotatePass> {
  void runOnOperation() override {
    Hotness hotness(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal())
        continue;
      annotateLoops(function, hotness);
      annotateOwnership(function);
      annotateChecks(function);
    }
  }
};
} // namespace
