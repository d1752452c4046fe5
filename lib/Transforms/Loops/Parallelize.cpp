// --mat-parallelize.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A copy of the loop becomes a function of a range of trips, which threads
// call. Whatever is unusual in that copy, an error, a growth or a wrong guess,
// makes it give up, and the loop itself goes on from the first trip that is not
// done. So nothing but the loop itself ever prints or raises.
//
// If trips hand values on, the copy holds only the start of the body, before
// any of those is used. It works a batch of trips ahead, and the loop takes up
// its results in order:
//
//   for k = 1:n                      threads:   f(k) for the next trips
//     total = total + f(k);   ->     the loop:  total = total + <f(k)>

#include "Dependence.h"
#include "Sharing.h"
#include "Unbox/Unboxer.h"

#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Outline.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;
using namespace mat::loops;

namespace mat {
#define GEN_PASS_DEF_PARALLELIZEPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

using Predicate = arith::CmpIPredicate;

namespace {
class Outliner {
public:
  Outliner(Sharing plan, SymbolTable &symbols)
      : plan(plan), symbols(symbols), header(plan.counter->getBlock()),
        function(cast<func::FuncOp>(header->getParentOp())),
        trip(cast<BlockArgument>(plan.counter.getTrip())),
        builder(plan.counter.getLoc(), function.getContext()) {
    entering =
        splitEdge(*llvm::find_if(header->getUses(), [&](BlockOperand &edge) {
          return edge.getOwner()->getBlock() == plan.entry;
        }))->getTerminator();
  }

  func::FuncOp run() {
    plan.rest ? workAhead() : shareTrips();
    return part;
  }

private:
  Value box(Value value) { return boxAny(builder, builder.getLoc(), value); }

  void giveUpUnless(Value condition) {
    CheckOp::create(builder, condition, "MatDialect:giveUp",
                    "A thread has left a trip to the loop itself.");
  }

  /// Makes the copy give up wherever the loop would change course.
  void removeDetours() {
    for (Operation &op : llvm::make_early_inc_range(part.getOps())) {
      builder.setInsertionPoint(&op);
      if (auto guard = dyn_cast<GuardOp>(op)) {
        giveUpUnless(guard.getCondition());
        guard.erase();
      } else if (auto grow = dyn_cast<GrowOp>(op);
                 grow && targets.contains(grow)) {
        for (auto [dim, needed] : llvm::enumerate(grow.getExtents())) {
          Value extent = DimOp::create(builder, grow.getArray(), dim);
          for (unsigned more = 1;
               grow.getExtents().size() == 1 && more < grow.getType().getRank();
               ++more)
            extent = arith::MulIOp::create(
                builder, DimOp::create(builder, grow.getArray(), more), extent);
          giveUpUnless(
              arith::CmpIOp::create(builder, Predicate::sle, needed, extent));
        }
        grow.replaceAllUsesWith(grow.getArray());
        grow.erase();
      }
    }
  }

  /// Copies the header and the shared blocks into `part`, and gives its return.
  Operation *copyLoop(IRMapping &mapping) {
    Block *exit = part.addBlock(), *failure = part.addBlock();
    builder.setInsertionPointToEnd(exit);
    func::ReturnOp::create(builder, part.getArgument(1));
    builder.setInsertionPointToEnd(failure);
    giveUpUnless(
        arith::ConstantOp::create(builder, builder.getBoolAttr(false)));
    UnreachableOp::create(builder);

    SmallVector<Block *> blocks{header};
    blocks.append(plan.blocks);
    cloneBlocks(blocks, exit, mapping);
    for (Block *block : blocks)
      for (BlockOperand &edge :
           mapping.lookup(block)->getTerminator()->getBlockOperands())
        if (edge.get()->getParent() != &part.getBody()) {
          cast<BranchOpInterface>(edge.getOwner())
              .getSuccessorOperands(edge.getOperandNumber())
              .getMutableForwardedOperands()
              .clear();
          edge.set(block == header ? exit : failure);
        }
    cast<ForOp>(mapping.lookup(header)->getTerminator())
        .getCountMutable()
        .assign(part.getArgument(1));

    auto start = llvm::to_vector(entering->getOperands());
    start[trip.getArgNumber()] = part.getArgument(0);
    builder.setInsertionPointToEnd(&part.front());
    cf::BranchOp::create(builder, mapping.lookup(header), start);
    return exit->getTerminator();
  }

  /// An array in the frame has no header for another function to read.
  void moveToHeap(ValueRange values) {
    DenseMap<Value, Value> sources = findSources(function, getUpdatedArray);
    for (Value value : values)
      if (isLocal(value, sources))
        getOrigin(value, sources).getDefiningOp()->removeAttr("local");
  }

  /// Finishes `part`, and calls it at the insertion point.
  ValueRange call(StringRef mode, SmallVector<Value> arguments,
                  TypeRange results) {
    part.setType(builder.getFunctionType(part.getArgumentTypes(), results));
    {
      OpBuilder::InsertionGuard guard(builder);
      removeDetours();
    }
    // What only a guard used must not be captured.
    SmallVector<Value> captured = captureOuterValues(part);
    cleanUp(part);
    for (size_t index : llvm::reverse(llvm::seq(captured.size())))
      if (part.getArgument(arguments.size() + index).use_empty()) {
        (void)part.eraseArgument(arguments.size() + index);
        captured.erase(captured.begin() + index);
      }
    arguments.append(captured);
    moveToHeap(arguments);
    part->setAttr(sharedAttribute, builder.getStringAttr(mode));
    auto op = func::CallOp::create(builder, part, arguments);
    op->setAttr(sharedAttribute, builder.getStringAttr(mode));
    if (plan.counter->hasAttr(parforAttribute))
      op->setAttr(parforAttribute, builder.getUnitAttr());
    return op.getResults();
  }

  void shareTrips() {
    builder.setInsertionPoint(entering);
    SmallVector<Value> arguments{builder.integer(0), plan.counter.getCount()};
    if (plan.fixedCost)
      arguments.push_back(
          builder.multiply(arguments[1], builder.integer(plan.fixedCost)));
    auto written =
        llvm::filter_to_vector(header->getArguments(), [&](Value argument) {
          return argument != trip;
        });
    for (BlockArgument array : written)
      arguments.push_back(entering->getOperand(array.getArgNumber()));
    part = createPart(function, symbols, builder.getLoc(),
                      ValueRange(arguments).drop_front(2).getTypes());

    IRMapping mapping;
    Operation *exit = copyLoop(mapping);
    for (Value version : plan.versions)
      targets.insert(mapping.lookup(version));
    for (auto [array, parameter] :
         llvm::zip(written, part.getArguments().take_back(written.size()))) {
      part.front().back().setOperand(array.getArgNumber(), parameter);
      exit->insertOperands(exit->getNumOperands(), mapping.lookup(array));
    }

    builder.setInsertionPoint(entering);
    ValueRange results = call(plan.fixedCost ? "elements" : "trips", arguments,
                              exit->getOperandTypes());
    entering->setOperand(trip.getArgNumber(), results.front());
    for (auto [array, result] : llvm::zip(written, results.drop_front()))
      entering->setOperand(array.getArgNumber(), result);
    if (!plan.mayGiveUp) {
      IRRewriter rewriter(plan.counter);
      rewriter.replaceOpWithNewOp<cf::BranchOp>(
          plan.counter, plan.counter.getExit(), plan.counter.getExitOperands());
    }
  }

  /// The values of the shared blocks that the others use. Arithmetic on the
  /// trip is moved to the header instead, where both can see it.
  SmallVector<Value> findResults() {
    DenseSet<Block *> shared(llvm::from_range, plan.blocks);
    SmallVector<Value> results;
    auto visit = [&](Value value) {
      if (llvm::any_of(value.getUsers(), [&](Operation *user) {
            return !shared.contains(
                function.getBody().findAncestorBlockInRegion(
                    *user->getBlock()));
          }))
        results.push_back(value);
    };
    for (Block *block : plan.blocks) {
      llvm::for_each(block->getArguments(), visit);
      for (Operation &op : llvm::make_early_inc_range(*block))
        if (isa<arith::ConstantOp, arith::AddIOp, arith::SubIOp, arith::MulIOp>(
                op) &&
            llvm::none_of(op.getOperands(), [&](Value operand) {
              return shared.contains(operand.getParentBlock());
            }))
          op.moveBefore(plan.counter);
        else
          llvm::for_each(op.getResults(), visit);
    }
    return results;
  }

  void workAhead() {
    Block *end = plan.rest->getBlock(), *rest = end->splitBlock(plan.rest);
    if (end == plan.latch)
      plan.latch = rest;
    builder.setInsertionPointToEnd(end);
    cf::BranchOp::create(builder, rest);
    SmallVector<Value> results = findResults();
    moveToHeap(results);
    auto access = [&](StringRef builtin, Value cell, Value position,
                      size_t result, ValueRange more) {
      SmallVector<Value> arguments{cell, box(position),
                                   box(builder.integer(result))};
      llvm::append_range(arguments, more);
      return BuiltinOp::create(builder, builtin, arguments, more.empty());
    };

    part = createPart(function, symbols, builder.getLoc(),
                      BoxType::get(function.getContext()));
    IRMapping mapping;
    copyLoop(mapping);
    Block *copy = mapping.lookup(header);
    Operation *jump = mapping.lookup(end)->getTerminator();
    builder.setInsertionPoint(jump);
    for (auto [index, result] : llvm::enumerate(results))
      access("put_ahead_", part.getArgument(2), mapping.lookup(trip), index,
             box(mapping.lookup(result)));
    auto next = llvm::to_vector_of<Value>(copy->getArguments());
    next[trip.getArgNumber()] = arith::AddIOp::create(
        builder, mapping.lookup(trip), builder.integer(1));
    cf::BranchOp::create(builder, copy, next);
    jump->erase();

    // The header carries how far the threads have come, or -1 once they
    // decline.
    builder.setInsertionPoint(entering);
    Value cell =
        BuiltinOp::create(builder, "open_ahead_",
                          ValueRange{box(builder.integer(results.size())),
                                     box(plan.counter.getCount())})
            .getResult(0);
    Value ready = header->addArgument(builder.getI64Type(), builder.getLoc());
    entering->insertOperands(entering->getNumOperands(), builder.integer(0));
    Block *body = plan.counter.getBody(), *ask = builder.createBlock(body),
          *refill = builder.createBlock(body),
          *choose =
              builder.createBlock(body, ready.getType(), builder.getLoc()),
          *take = builder.createBlock(body);
    plan.counter->setSuccessor(ask, 0);
    Operation *back = plan.latch->getTerminator();
    back->insertOperands(back->getNumOperands(), choose->getArgument(0));

    builder.setInsertionPointToEnd(ask);
    cf::CondBranchOp::create(
        builder, arith::CmpIOp::create(builder, Predicate::eq, trip, ready),
        refill, ValueRange(), choose, ready);
    builder.setInsertionPointToEnd(choose);
    cf::CondBranchOp::create(builder,
                             arith::CmpIOp::create(builder, Predicate::slt,
                                                   trip,
                                                   choose->getArgument(0)),
                             take, body);
    builder.setInsertionPointToEnd(take);
    SmallVector<Value> taken;
    for (auto [index, result] : llvm::enumerate(results))
      taken.push_back(
          unboxAny(builder, builder.getLoc(),
                   access("take_ahead_", cell, trip, index, {}).getResult(0),
                   result.getType()));
    cf::BranchOp::create(builder, rest);
    builder.setInsertionPointToEnd(refill);
    builder.setInsertionPoint(cf::BranchOp::create(builder, choose, ready));
    Value done =
        call("batch", {trip, plan.counter.getCount(), cell}, trip.getType())
            .front();
    refill->back().setOperand(
        0,
        arith::SelectOp::create(
            builder, arith::CmpIOp::create(builder, Predicate::sgt, done, trip),
            done, builder.integer(-1)));
    for (auto [result, substitute] : llvm::zip(results, taken))
      repairSSA({result, substitute});
  }

  Sharing plan;
  SymbolTable &symbols;
  Block *header;
  func::FuncOp function, part;
  BlockArgument trip;
  unbox::TypedBuilder builder;
  Operation *entering;
  DenseSet<Value> targets;
};

struct ParallelizePass : mat::impl::ParallelizePassBase<ParallelizePass> {
  void runOnOperation() override {
    if (!mayUseThreads(getOperation()))
      return;
    SymbolTable symbols(getOperation());
    ThreadSafety safety(symbols);
    Hotness hotness(getOperation());
    // What is safe is decided before any function has changed.
    SmallVector<std::pair<func::FuncOp, SmallVector<Sharing, 0>>> plans;
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function.getOps<ForOp>().empty() &&
          !function->hasAttr(attr::continuation) && !hotness.isQuiet(function))
        plans.emplace_back(function, plan(function, safety));
    for (auto &[function, sharings] : plans) {
      for (const Sharing &sharing : sharings)
        safety.markCallees(Outliner(sharing, symbols).run());
      if (!sharings.empty())
        cleanUp(function);
    }
  }

  /// The outermost loops that can be shared.
  static SmallVector<Sharing, 0> plan(func::FuncOp function,
                                      ThreadSafety &safety) {
    Loops loops(function);
    SmallVector<Sharing, 0> plans;
    auto pending = llvm::filter_to_vector(
        loops.getAll(), [](CFGLoop *loop) { return loop->isOutermost(); });
    while (!pending.empty()) {
      CFGLoop *loop = pending.pop_back_val();
      if (loop->getHeader()->getTerminator()->hasAttr(fallbackAttribute))
        continue;
      if (std::optional<Sharing> sharing = planSharing(*loop, loops, safety))
        plans.push_back(*sharing);
      else
        llvm::append_range(pending, loop->getSubLoops());
    }
    return plans;
  }
};
} // namespace
