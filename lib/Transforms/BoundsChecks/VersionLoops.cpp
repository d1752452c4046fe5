// Testing once, before a loop, what its checks would test on every trip.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An affine function of the trip is monotonic, so it is within bounds on every
// trip if it is on the first and the last. When the test fails the original
// loop runs, and raises or grows at the same trip as ever.

#include "Prover.h"

#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Utils.h"

#include <deque>

using namespace mlir;
using namespace mat;

namespace {
class LoopVersioner {
public:
  LoopVersioner(CFGLoop &loop, ForOp header, Extents &extents)
      : loop(loop), header(header), extents(extents),
        builder(header.getContext()), loc(header.getLoc()) {}

  /// Builds the test, on a new block before the loop. Fails if nothing is
  /// gained.
  bool plan(const Requirements &requirements) {
    for (Block *block : loop.getBlocks())
      for (Operation &op : *block) {
        const auto *found = requirements.find(&op);
        if (found == requirements.end())
          continue;
        if (llvm::all_of(found->second,
                         [&](const Requirement &r) { return canHoist(r); }))
          hoisted.push_back(&op);
        else if (!isa<GuardOp>(op))
          remarkMissed(op.getLoc(), "mat-eliminate-bounds-checks",
                       "the check stays, because its index is not affine in "
                       "the loop's counter, "
                       "or the array changes size in the loop");
      }
    if (hoisted.empty())
      return false;

    entry = splitEdge(
        *llvm::find_if(loop.getHeader()->getUses(), [&](BlockOperand &edge) {
          return !loop.contains(edge.getOwner()->getBlock());
        }));
    builder.setInsertionPoint(entry->getTerminator());
    passes = arith::ConstantOp::create(builder, loc, builder.getBoolAttr(true));
    for (Operation *op : hoisted)
      for (const Requirement &requirement : requirements.find(op)->second)
        test(requirement);
    return true;
  }

  void clone() {
    IRMapping mapping;
    Block *position = loop.getHeader();
    for (Block *block : loop.getBlocks()) {
      Block *copy = builder.createBlock(position);
      mapping.map(block, copy);
      for (BlockArgument argument : block->getArguments())
        mapping.map(argument,
                    copy->addArgument(argument.getType(), argument.getLoc()));
    }
    for (Block *block : loop.getBlocks()) {
      builder.setInsertionPointToEnd(mapping.lookup(block));
      for (Operation &op : *block)
        builder.clone(op, mapping);
    }
    Operation *jump = entry->getTerminator();
    builder.setInsertionPoint(jump);
    cf::CondBranchOp::create(
        builder, loc, passes, mapping.lookup(loop.getHeader()),
        jump->getOperands(), loop.getHeader(), jump->getOperands(), {1000, 1});
    jump->erase();

    auto repair = [&](Value value) {
      if (llvm::any_of(value.getUsers(), [&](Operation *user) {
            return !loop.contains(
                header->getParentRegion()->findAncestorBlockInRegion(
                    *user->getBlock()));
          }))
        repairSSA({value, mapping.lookup(value)});
    };
    for (Block *block : loop.getBlocks()) {
      llvm::for_each(llvm::to_vector(block->getArguments()), [&](Value v) {
        if (mapping.contains(v))
          repair(v);
      });
      for (Operation &op : *block)
        llvm::for_each(op.getResults(), repair);
    }
    for (Operation *op : hoisted)
      eraseCheck(mapping.lookup(op));
    header->setAttr(fallbackAttribute, builder.getUnitAttr());
  }

private:
  enum Degree { Invariant, Affine, Other };

  /// What a header's argument is raised by on every trip, if that is invariant.
  Value getStep(BlockArgument argument) {
    Value step;
    bool regular = argument.getOwner() == loop.getHeader();
    forEachIncoming(argument, [&](OpOperand &incoming) {
      if (!loop.contains(incoming.getOwner()->getBlock()))
        return;
      auto sum = incoming.get().getDefiningOp<arith::AddIOp>();
      regular &= sum && sum.getLhs() == argument &&
                 (!step || step == sum.getRhs()) &&
                 (isInvariant(sum.getRhs(), loop) ||
                  matchPattern(sum.getRhs(), m_Constant()));
      step = sum ? sum.getRhs() : Value();
    });
    return regular ? step : nullptr;
  }

  Degree getDegree(Value value) {
    if (!value || isInvariant(value, loop))
      return Invariant;
    if (auto known = degrees.find(value); known != degrees.end())
      return known->second;
    Operation *op = value.getDefiningOp();
    Degree degree = Other;
    if (!op) {
      degree = getStep(cast<BlockArgument>(value)) ? Affine : Other;
    } else if (isa<arith::ConstantOp, arith::AddIOp, arith::SubIOp,
                   arith::MulIOp, arith::MinSIOp, arith::MaxSIOp, TripCountOp>(
                   op)) {
      unsigned sum = 0, most = 0;
      for (Value operand : op->getOperands()) {
        sum += getDegree(operand);
        most = std::max<unsigned>(most, getDegree(operand));
      }
      degree = isa<arith::AddIOp, arith::SubIOp>(op) ? Degree(most)
               : sum <= isa<arith::MulIOp>(op)       ? Degree(sum)
                                                     : Other;
    }
    return degrees[value] = degree;
  }

  /// An extent that only grows may be tested as it was before the loop.
  Value getBound(Value greater) {
    Value floor = greater && getDegree(greater) == Other
                      ? extents.getFloor(greater)
                      : nullptr;
    return floor ? floor : greater;
  }

  bool canHoist(const Requirement &requirement) {
    return getDegree(requirement.lesser) != Other &&
           getDegree(getBound(requirement.greater)) != Other;
  }

  /// `value` on the first or the last trip. The program may never compute it
  /// there, so it is computed in more bits than can overflow.
  Value evaluate(Value value, bool isLast) {
    Type wide = builder.getIntegerType(128);
    if (!value)
      return arith::ConstantOp::create(builder, loc, builder.getZeroAttr(wide));
    if (getDegree(value) == Invariant)
      return builder.createOrFold<arith::ExtSIOp>(loc, wide, hoist(value));
    if (Value known = evaluated[isLast].lookup(value))
      return known;
    Value result;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      result = evaluate(
          entry->getTerminator()->getOperand(argument.getArgNumber()), isLast);
      Value last = builder.createOrFold<arith::SubIOp>(
          loc, hoist(header.getCount()), getInteger(builder, loc, 1));
      if (isLast)
        result = builder.createOrFold<arith::AddIOp>(
            loc, result,
            builder.createOrFold<arith::MulIOp>(
                loc, evaluate(last, true), evaluate(getStep(argument), true)));
    } else {
      Operation *op = value.getDefiningOp();
      Value operands[] = {evaluate(op->getOperand(0), isLast),
                          evaluate(op->getOperand(1), isLast)};
      result =
          builder.create(loc, op->getName().getIdentifier(), operands, wide)
              ->getResult(0);
    }
    return evaluated[isLast][value] = result;
  }

  /// An invariant value, computed before the loop if it is not already.
  Value hoist(Value value) {
    if (isInvariant(value, loop))
      return value;
    if (!invariants.contains(value)) {
      Operation *op = value.getDefiningOp();
      for (Value operand : op->getOperands())
        hoist(operand);
      // The program may never compute it, so it may overflow.
      Operation *copy = builder.clone(*op, invariants);
      if (auto flagged =
              dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(copy))
        copy->setAttr(
            flagged.getIntegerOverflowAttrName(),
            arith::IntegerOverflowFlagsAttr::get(copy->getContext(), {}));
    }
    return invariants.lookup(value);
  }

  void test(const Requirement &requirement) {
    Value greater = getBound(requirement.greater);
    bool varies =
        getDegree(requirement.lesser) == Affine || getDegree(greater) == Affine;
    for (bool isLast : {false, varies}) {
      auto predicate = requirement.isStrict ? arith::CmpIPredicate::slt
                                            : arith::CmpIPredicate::sle;
      Value holds = builder.createOrFold<arith::CmpIOp>(
          loc, predicate, evaluate(requirement.lesser, isLast),
          evaluate(greater, isLast));
      passes = builder.createOrFold<arith::AndIOp>(loc, passes, holds);
    }
  }

  CFGLoop &loop;
  ForOp header;
  Extents &extents;
  OpBuilder builder;
  Location loc;
  SmallVector<Operation *> hoisted;
  Block *entry = nullptr;
  Value passes;
  DenseMap<Value, Degree> degrees;
  std::array<DenseMap<Value, Value>, 2> evaluated;
  IRMapping invariants;
};
} // namespace

/// Beside a call of the runtime a check costs nothing, and a clone costs code.
static bool isWorthCloning(CFGLoop &loop) {
  constexpr size_t maxSize = 1500;
  size_t size = 0;
  for (Block *block : loop.getBlocks())
    for (Operation &op : *block)
      if (isa<BuiltinOp, IndexOp, AssignOp, DeleteOp, CallOp>(op) ||
          ++size > maxSize)
        return false;
  return true;
}

void mat::versionLoops(func::FuncOp function, const Requirements &requirements,
                       Extents &extents) {
  Loops loops(function);
  // All tests are built first, while the extents still describe the function.
  std::deque<LoopVersioner> versioners;
  for (CFGLoop *loop : loops.getAll()) {
    auto header = dyn_cast<ForOp>(loop->getHeader()->getTerminator());
    if (!header || !loop->isInnermost() ||
        !isInvariant(header.getCount(), *loop) || !loop->getLoopPredecessor() ||
        !isWorthCloning(*loop))
      continue;
    if (!versioners.emplace_back(*loop, header, extents).plan(requirements))
      versioners.pop_back();
  }
  for (LoopVersioner &versioner : versioners)
    versioner.clone();
}
