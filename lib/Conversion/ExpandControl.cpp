// --mat-expand-control.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LoopHints.h"

#include "MatDialect/Conversion/Encoding.h"
#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/IR/Target.h"
#include "MatDialect/Transforms/Assertions.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_EXPANDCONTROLPASS
#include "MatDialect/Conversion/Passes.h.inc"
} // namespace mat

/// Whether `index` indexes an array, so that memory limits how far it can run.
static bool walksArray(Value index, unsigned depth = 5) {
  return llvm::any_of(index.getUsers(), [&](Operation *user) {
    return isa<LoadOp, StoreOp>(user) ||
           (depth && isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(user) &&
            walksArray(user->getResult(0), depth - 1));
  });
}

/// A poll keeps a loop from vectorizing, so an innermost one that must end soon
/// goes without.
static bool endsSoon(Block *header, const Loops &loops) {
  CFGLoop *loop = loops.getLoopFor(header);
  auto counted = dyn_cast<ForOp>(header->getTerminator());
  if (!loop || !counted)
    return false;
  APInt count;
  if (matchPattern(counted.getCount(), m_ConstantInt(&count)) &&
      count.ule(loop->isInnermost() ? 1 << 20 : 64))
    return true;
  return loop->isInnermost() && walksArray(counted.getTrip());
}

static void insertPolls(func::FuncOp function, const Hotness &hotness,
                        SymbolTable &symbols) {
  Loops loops(function);
  DenseSet<Block *> seen, polled;
  OpBuilder builder(function.getContext());
  bool mayBeInterrupted = !isForWasm(function->getParentOfType<ModuleOp>());
  for (Block *block : loops.getOrder()) {
    seen.insert(block);
    for (Block *header : block->getSuccessors())
      if (mayBeInterrupted && seen.contains(header) &&
          !endsSoon(header, loops) && polled.insert(header).second) {
        builder.setInsertionPointToStart(header);
        PollOp::create(builder, header->getTerminator()->getLoc());
      }
    for (func::CallOp call : block->getOps<func::CallOp>())
      if (hotness.isRecursive(symbols.lookup<func::FuncOp>(call.getCallee()))) {
        builder.setInsertionPoint(call);
        PollOp::create(builder, call.getLoc());
        break;
      }
  }
}

/// Unlike `Loops`, this sees the loops that a continuation enters in the
/// middle.
static bool hasLoop(func::FuncOp function) {
  DenseSet<Block *> seen;
  return llvm::any_of(Loops(function).getOrder(), [&](Block *block) {
    seen.insert(block);
    return llvm::any_of(block->getSuccessors(),
                        [&](Block *next) { return seen.contains(next); }) ||
           llvm::any_of(*block, llvm::IsaPred<MapOp, UpdateOp, ReduceOp>);
  });
}

static void annotateLoops(func::FuncOp function) {
  Loops loops(function);
  for (CFGLoop *loop : loops.getAll()) {
    Operation *header = loop->getHeader()->getTerminator();
    if (Block *latch = loop->getLoopLatch();
        latch && header->hasAttr(fallbackAttribute))
      markPlain(latch->getTerminator());
    else if (latch && header->hasAttr(independentAttribute))
      markIndependent(latch->getTerminator());
  }
}

void mat::expandGuard(GuardOp guard, SymbolTable &symbols) {
  Location loc = guard.getLoc();
  auto resumer = symbols.lookup<func::FuncOp>(guard.getContinuation());
  Block *before = guard->getBlock(), *after = before->splitBlock(guard);
  OpBuilder builder(guard.getContext());
  Block *wrong =
      builder.createBlock(after->getParent(), after->getParent()->end());
  if (guard->getParentOp()->hasAttr(tentativeAttribute))
    BuiltinOp::create(builder, loc, "give_up_", ValueRange(), /*numResults=*/0);
  SmallVector<Value> arguments{getInteger(builder, loc, guard.getPoint())};
  for (Value value : guard.getState()) {
    if (Operation *maker = value.getDefiningOp();
        maker && value.hasOneUse() &&
        (isa<FromElementsOp>(maker) || maker->hasAttr(rareAttribute)))
      maker->moveBefore(wrong, wrong->end());
    arguments.push_back(boxAny(builder, loc, value));
  }
  while (arguments.size() < resumer.getNumArguments())
    arguments.push_back(
        UndefinedOp::create(builder, loc, BoxType::get(guard.getContext())));
  // The continuation traces any error itself.
  auto call = func::CallOp::create(builder, builder.getUnknownLoc(), resumer,
                                   arguments);
  func::ReturnOp::create(builder, loc, call.getResults());

  builder.setInsertionPointToEnd(before);
  cf::CondBranchOp::create(builder, loc, guard.getCondition(), after, {}, wrong,
                           {}, {2000, 1});
  guard.erase();
}

static void addErrorEdge(Operation *op, TryOp handler) {
  OpBuilder builder(op->getContext());
  Block *block = op->getBlock(), *next = block->splitBlock(op->getNextNode());
  Block *landing =
      builder.createBlock(block->getParent(), block->getParent()->end());
  if (!isa<UnknownLoc>(op->getLoc()))
    TraceOp::create(builder, op->getLoc());
  // The handler would need the array as it was before it grew, at the price of
  // a copy for every store. All that can fail by now is memory for a copy.
  bool isSecondHalf =
      isa<UnshareOp>(op) && op->getOperand(0).getDefiningOp<GrowOp>();
  // Nothing catches a failed assertion.
  if (handler && !isSecondHalf && !op->hasAttr(assertsAttribute))
    cf::BranchOp::create(builder, op->getLoc(), handler.getExit(),
                         handler.getExitOperands());
  else
    UnwindOp::create(builder, op->getLoc());
  builder.setInsertionPointToEnd(block);
  OnErrorOp::create(builder, op->getLoc(), next, landing);
}

static void expandTerminator(Operation *op) {
  IRRewriter rewriter(op);
  if (auto loop = dyn_cast<ForOp>(op)) {
    Value continues =
        arith::CmpIOp::create(rewriter, op->getLoc(), arith::CmpIPredicate::slt,
                              loop.getTrip(), loop.getCount());
    rewriter.replaceOpWithNewOp<cf::CondBranchOp>(
        op, continues, loop.getBody(), loop.getBodyOperands(), loop.getExit(),
        loop.getExitOperands());
  } else if (isa<TryOp, EndTryOp>(op)) {
    rewriter.replaceOpWithNewOp<cf::BranchOp>(op, op->getSuccessor(0),
                                              cast<BranchOpInterface>(op)
                                                  .getSuccessorOperands(0)
                                                  .getForwardedOperands());
  }
}

namespace {
struct ExpandControlPass : mat::impl::ExpandControlPassBase<ExpandControlPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    Hotness hotness(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal()) {
        function.emitError("a function without a body cannot be lowered");
        return signalPassFailure();
      }
      if (failed(check(function, symbols)))
        return signalPassFailure();
      bool isHot =
          hotness.isHot(function) || function->hasAttr(sharedAttribute);
      if (isHot || (hasLoop(function) && !hotness.isQuiet(function)))
        function->setAttr(attr::hot, BoolAttr::get(&getContext(), isHot));
      if (!isBarePart(function))
        insertPolls(function, hotness, symbols);
      annotateLoops(function);
      expand(function, symbols);
    }
  }

  /// What a back end may assume.
  static LogicalResult check(func::FuncOp function, SymbolTable &symbols) {
    for (Operation &op : llvm::make_early_inc_range(function.getOps())) {
      if (isa<SlotOp, NarginOp, NargoutOp>(op))
        return op.emitOpError(
            "cannot be lowered before --mem2reg and --mat-resolve-calls");
      if (auto guard = dyn_cast<GuardOp>(op);
          guard && !symbols.lookup<func::FuncOp>(guard.getContinuation()))
        return op.emitOpError("names no continuation");
      if (isa<ExpectOp>(op))
        op.erase();
      else if (auto defined = dyn_cast<DefinedOp>(op);
               defined && defined.getType() == defined.getValue().getType())
        defined.replaceAllUsesWith(defined.getValue());
    }
    return success();
  }

  static void expand(func::FuncOp function, SymbolTable &symbols) {
    // Splitting a block from its end moves each operation once.
    auto guards = llvm::to_vector(function.getOps<GuardOp>());
    for (GuardOp guard : llvm::reverse(guards))
      expandGuard(guard, symbols);
    DenseMap<Block *, TryOp> handlers = findProtectedBlocks(function);
    auto ops = llvm::to_vector(llvm::make_pointer_range(function.getOps()));
    for (Operation *op : llvm::reverse(ops))
      if (mayFail(op) && !op->hasAttr("local"))
        addErrorEdge(op, handlers.lookup(op->getBlock()));
    for (Block &block : function.getBody())
      expandTerminator(block.getTerminator());
    IRRewriter rewriter(function.getContext());
    (void)eraseUnreachableBlocks(rewriter, function.getBody());
  }
};
} // namespace
