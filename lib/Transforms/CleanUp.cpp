// --mat-clean-up.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_CLEANUPPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

namespace {
/// Allocation can fail, but nobody relies on that for an array that is not
/// used.
struct EraseUnusedArray : OpTraitRewritePattern<MayFail> {
  using OpTraitRewritePattern::OpTraitRewritePattern;
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!isa<MapOp, FromElementsOp>(op) || !op->use_empty())
      return failure();
    rewriter.eraseOp(op);
    return success();
  }
};
} // namespace

/// Upstream's patterns for `cf` would turn branches on boxes into selects,
/// which hide who owns a reference, and those for `arith` are LLVM's job later.
static RewritePatternSet getPatterns(MLIRContext *context) {
  RewritePatternSet patterns(context);
  for (RegisteredOperationName name :
       context->getRegisteredOperationsByDialect("mat"))
    name.getCanonicalizationPatterns(patterns, context);
  patterns.add<EraseUnusedArray>(context);
  patterns.add(+[](cf::BranchOp op, PatternRewriter &rewriter) {
    // In a loop that has just lost its entry, upstream would merge the header
    // into the latch and replace the header's values by themselves.
    Block *target = op.getDest();
    if (target->getSinglePredecessor() &&
        llvm::any_of(op.getDestOperands(), [&](Value operand) {
          return operand.getParentBlock() == target;
        }))
      return failure();
    return cf::BranchOp::canonicalize(op, rewriter);
  });

  patterns.add(+[](cf::CondBranchOp op, PatternRewriter &rewriter) {
    APInt taken;
    if (!matchPattern(op.getCondition(), m_ConstantInt(&taken)))
      return failure();
    unsigned index = taken.isZero();
    rewriter.replaceOpWithNewOp<cf::BranchOp>(
        op, op->getSuccessor(index),
        op.getSuccessorOperands(index).getForwardedOperands());
    return success();
  });
  return patterns;
}

void mat::cleanUp(func::FuncOp function) {
  if (function.isExternal())
    return;
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, function.getBody());
  removeRedundantArguments(function);
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
  // Not converging is harmless: the result is right after every step.
  (void)applyPatternsGreedily(
      function, getPatterns(function.getContext()),
      GreedyRewriteConfig()
          .setUseTopDownTraversal()
          .setMaxIterations(2)
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal));
}

namespace {
struct CleanUpPass : mat::impl::CleanUpPassBase<CleanUpPass> {
  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function->hasAttr(attr::continuation))
        cleanUp(function);
  }
};
} // namespace
