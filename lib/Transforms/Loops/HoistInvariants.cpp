// --mat-hoist-invariants.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The work stays where it is, but is done only on the first trip that reaches
// it. So it is never done needlessly, and fails when it would have.

#include "MatDialect/Analysis/Transfer.h"
#include "MatDialect/Analysis/Work.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_HOISTINVARIANTSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

/// Whether `op` cannot reach a method of an object, and has no warning to
/// repeat.
static bool isQuietBuiltin(BuiltinOp op) {
  return !op.getStatement() &&
         (!op.getName().ends_with("_") ||
          llvm::is_contained({"cell_row_", "adjoint_times_"}, op.getName())) &&
         !llvm::is_contained({"mldivide", "mrdivide", "mpower", "inv"},
                             op.getName()) &&
         llvm::all_of(op.getArguments(), [](Value argument) {
           auto builtin = argument.getDefiningOp<BuiltinOp>();
           return builtin ? isQuietBuiltin(builtin)
                          : isa_and_present<BoxOp, ConstantOp>(
                                argument.getDefiningOp());
         });
}

/// Keeping what is about to be written would only force a copy.
static bool isOnlyRead(Value value) {
  return llvm::all_of(value.getUsers(), [&](Operation *user) {
    if (isa<BoxOp, UnboxOp, CastOp>(user))
      return isOnlyRead(user->getResult(0));
    return !isCounted(value.getType()) ||
           isa<LoadOp, DimOp, GuardOp, BuiltinOp, IndexOp, func::CallOp>(user);
  });
}

static bool isWorthKeeping(Operation *op) {
  if (op->getNumResults() != 1 || isa<ListType>(op->getResultTypes()[0]) ||
      !isOnlyRead(op->getResult(0)))
    return false;
  if (auto builtin = dyn_cast<BuiltinOp>(op))
    return isQuietBuiltin(builtin);
  return isa<ReduceOp>(op) || (isa<MapOp>(op) && !op->hasAttr(rareAttribute) &&
                               estimateCost(op) >= minCostToKeep);
}

/// What stands for a result until there is one.
static Value getPlaceholder(ImplicitLocOpBuilder &builder, Type type) {
  if (isa<ArrayType>(type))
    return ConstantOp::create(builder, type, builder.getStringAttr(""));
  if (isa<BoxType>(type))
    return UndefinedOp::create(builder, type);
  return arith::ConstantOp::create(builder, builder.getZeroAttr(type));
}

/// `entry` is the branch that enters the loop at `header`.
static void computeOnce(Operation *op, Block *header, Operation *entry) {
  ImplicitLocOpBuilder builder(op->getLoc(), entry);
  Value result = op->getResult(0);
  auto carry = [&](Value initial) {
    Value argument = header->addArgument(initial.getType(), op->getLoc());
    for (BlockOperand &edge : header->getUses())
      cast<BranchOpInterface>(edge.getOwner())
          .getSuccessorOperands(edge.getOperandNumber())
          .append(edge.getOwner() == entry ? initial : argument);
    return argument;
  };
  Value kept = carry(getPlaceholder(builder, result.getType())),
        isKept = carry(
            arith::ConstantOp::create(builder, builder.getBoolAttr(false)));

  Block *before = op->getBlock(), *compute = before->splitBlock(op),
        *after = compute->splitBlock(op->getNextNode());
  Value joined = after->addArgument(result.getType(), op->getLoc());
  result.replaceAllUsesWith(joined);
  builder.setInsertionPointToEnd(before);
  cf::CondBranchOp::create(builder, isKept, after, kept, compute, ValueRange());
  builder.setInsertionPointToEnd(compute);
  cf::BranchOp::create(builder, after, result);
  builder.setInsertionPointToStart(after);
  repairSSA(
      {isKept, arith::ConstantOp::create(builder, builder.getBoolAttr(true))});
  repairSSA({kept, joined});
}

namespace {
struct HoistInvariantsPass
    : mat::impl::HoistInvariantsPassBase<HoistInvariantsPass> {
  void runOnOperation() override {
    Hotness hotness(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal() && !function->hasAttr(attr::continuation) &&
          !hotness.isQuiet(function))
        run(function);
  }

  static void run(func::FuncOp function) {
    SmallVector<std::tuple<Operation *, Block *, Operation *>> found;
    Loops loops(function);
    DenseMap<Block *, TryOp> handlers = findProtectedBlocks(function);
    for (CFGLoop *loop : loops.getAll()) {
      Invariance invariance(*loop);
      for (Block *block : loop->getBlocks())
        if (loops.getLoopFor(block) == loop && loop->getLoopPredecessor() &&
            !handlers.contains(block))
          for (Operation &op : *block)
            if (isWorthKeeping(&op) && invariance.holdsOf(&op))
              found.emplace_back(&op, loop->getHeader(),
                                 loop->getLoopPredecessor()->getTerminator());
    }
    for (auto [op, header, entry] : found)
      computeOnce(op, header, entry);
    if (!found.empty())
      cleanUp(function);
  }
};
} // namespace
