// Testing once, before a loop, what its checks would test on every trip.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An affine function of the trip is monotonic, so it is within bounds on every
// trip if it is on the first and the last. When the test fails the original
// loop runs, and raises or grows at the same trip as ever. A rectangular nest
// is tested as a whole, at its corners.

#include "Prover.h"

#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Outline.h"
#include "MatDialect/Transforms/Utils.h"

#include <deque>

using namespace mlir;
using namespace mat;

namespace {
class LoopVersioner {
public:
  /// Each loop within `loop` must be counted, and the only one within its
  /// parent.
  LoopVersioner(CFGLoop &loop, Extents &extents)
      : loop(loop), header(cast<ForOp>(loop.getHeader()->getTerminator())),
        extents(extents), builder(header.getContext()), loc(header.getLoc()) {
    nest = loop.getLoopsInPreorder();
  }

  /// Whether one test can do for the whole nest what `inner` would, and is
  /// likely to pass.
  bool covers(LoopVersioner &inner, const Requirements &requirements) {
    bool fills = false;
    for (Block *block : loop.getBlocks())
      for (Operation &op : *block) {
        if (inner.loop.contains(block) && inner.canHoist(&op, requirements) &&
            !canHoist(&op, requirements))
          return false;
        // A test of an index may well be what keeps another within bounds.
        if (auto test = dyn_cast<arith::CmpIOp>(op);
            test &&
            llvm::any_of(op.getUsers(), llvm::IsaPred<cf::CondBranchOp>) &&
            (getDegree(test.getLhs()) == Affine ||
             getDegree(test.getRhs()) == Affine))
          return false;
        if (auto store = dyn_cast<StoreOp>(op))
          fills |= llvm::any_of(store.getIndices(), [&](Value index) {
            return LinearForm::of(index).getFactor(header.getTrip());
          });
      }
    // A loop over time may grow an array on its first trip alone.
    return fills && llvm::all_of(nest, [&](CFGLoop *level) {
             return getDegree(getCount(*level)) == Invariant;
           });
  }

  /// Builds the test, on a new block before the loop. Fails if nothing is
  /// gained.
  bool plan(const Requirements &requirements) {
    for (Block *block : loop.getBlocks())
      for (Operation &op : *block) {
        if (canHoist(&op, requirements))
          hoisted.push_back(&op);
        else if (requirements.contains(&op) && !isa<GuardOp>(op))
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
    cloneBlocks(loop.getBlocks(), loop.getHeader(), mapping);
    for (CFGLoop *level : nest)
      level->getHeader()->getTerminator()->setAttr(fallbackAttribute,
                                                   builder.getUnitAttr());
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
  }

private:
  enum Degree { Invariant, Affine, Other };

  static Value getCount(const CFGLoop &level) {
    return cast<ForOp>(level.getHeader()->getTerminator()).getCount();
  }

  /// The depth in the nest of the loop that carries `argument`, or past the
  /// last.
  size_t getLevel(BlockArgument argument) {
    return llvm::find_if(nest,
                         [&](CFGLoop *level) {
                           return level->getHeader() == argument.getOwner();
                         }) -
           nest.begin();
  }

  /// What a header's argument starts from and is raised by on every trip, if
  /// that is invariant.
  std::optional<std::pair<Value, Value>>
  getProgression(BlockArgument argument) {
    Value start, step;
    bool regular = getLevel(argument) < nest.size();
    if (!regular)
      return std::nullopt;
    forEachIncoming(argument, [&](OpOperand &incoming) {
      if (!nest[getLevel(argument)]->contains(
              incoming.getOwner()->getBlock())) {
        start = incoming.get();
        return;
      }
      auto sum = incoming.get().getDefiningOp<arith::AddIOp>();
      regular &= sum && sum.getLhs() == argument &&
                 (!step || step == sum.getRhs()) &&
                 (isInvariant(sum.getRhs(), loop) ||
                  matchPattern(sum.getRhs(), m_Constant()));
      step = sum ? sum.getRhs() : Value();
    });
    return regular && step ? std::optional(std::pair(start, step))
                           : std::nullopt;
  }

  Degree getDegree(Value value) {
    if (!value || isInvariant(value, loop))
      return Invariant;
    if (auto known = degrees.find(value); known != degrees.end())
      return known->second;
    Operation *op = value.getDefiningOp();
    Degree degree = Other;
    if (!op) {
      auto progression = getProgression(cast<BlockArgument>(value));
      degree = progression && getDegree(progression->first) != Other ? Affine
                                                                     : Other;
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

  bool canHoist(Operation *op, const Requirements &requirements) {
    const auto *found = requirements.find(op);
    return found != requirements.end() &&
           llvm::all_of(found->second, [&](const Requirement &requirement) {
             return getDegree(requirement.lesser) != Other &&
                    getDegree(getBound(requirement.greater)) != Other;
           });
  }

  /// `value` on the first or the last trip of each loop, as the bits of
  /// `corner` say. The program may never compute it there, so it is computed in
  /// more bits than can overflow.
  Value evaluate(Value value, unsigned corner) {
    Type wide = builder.getIntegerType(128);
    if (!value)
      return arith::ConstantOp::create(builder, loc, builder.getZeroAttr(wide));
    if (getDegree(value) == Invariant)
      return builder.createOrFold<arith::ExtSIOp>(loc, wide, hoist(value));
    if (Value known = evaluated.lookup({value, corner}))
      return known;
    Value result;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      auto [start, step] = *getProgression(argument);
      size_t level = getLevel(argument);
      result = evaluate(start, corner);
      if (corner >> level & 1) {
        Value last = builder.createOrFold<arith::SubIOp>(
            loc, hoist(getCount(*nest[level])), getInteger(builder, loc, 1));
        result = builder.createOrFold<arith::AddIOp>(
            loc, result,
            builder.createOrFold<arith::MulIOp>(loc, evaluate(last, corner),
                                                evaluate(step, corner)));
      }
    } else {
      Operation *op = value.getDefiningOp();
      Value operands[] = {evaluate(op->getOperand(0), corner),
                          evaluate(op->getOperand(1), corner)};
      result =
          builder.create(loc, op->getName().getIdentifier(), operands, wide)
              ->getResult(0);
    }
    return evaluated[{value, corner}] = result;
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
    for (unsigned corner : llvm::seq(varies ? 1u << nest.size() : 1u)) {
      auto predicate = requirement.isStrict ? arith::CmpIPredicate::slt
                                            : arith::CmpIPredicate::sle;
      Value holds = builder.createOrFold<arith::CmpIOp>(
          loc, predicate, evaluate(requirement.lesser, corner),
          evaluate(greater, corner));
      passes = builder.createOrFold<arith::AndIOp>(loc, passes, holds);
    }
  }

  CFGLoop &loop;
  SmallVector<CFGLoop *, 4> nest;
  ForOp header;
  Extents &extents;
  OpBuilder builder;
  Location loc;
  SmallVector<Operation *> hoisted;
  Block *entry = nullptr;
  Value passes;
  DenseMap<Value, Degree> degrees;
  DenseMap<std::pair<Value, unsigned>, Value> evaluated;
  IRMapping invariants;
};
} // namespace

/// Beside a call of the runtime or a loop over an array, a check costs nothing,
/// and a clone costs code.
static bool isWorthCloning(CFGLoop &loop) {
  auto header = dyn_cast<ForOp>(loop.getHeader()->getTerminator());
  if (!header || !isInvariant(header.getCount(), loop) ||
      !loop.getLoopPredecessor())
    return false;
  constexpr size_t maxSize = 1500;
  size_t size = 0;
  for (Block *block : loop.getBlocks())
    for (Operation &op : *block)
      if (isa<BuiltinOp, IndexOp, AssignOp, DeleteOp, CallOp, UpdateOp>(op) ||
          (isa<MapOp>(op) && !op.hasAttr(rareAttribute)) || ++size > maxSize)
        return false;
  return true;
}

/// The largest nest around `innermost` that one test serves.
static CFGLoop *findNest(CFGLoop *innermost, const Requirements &requirements,
                         Extents &extents) {
  constexpr unsigned maxDepth = 3;
  LoopVersioner inner(*innermost, extents);
  CFGLoop *nest = innermost;
  for (CFGLoop *outer = nest->getParentLoop();
       outer && innermost->getLoopDepth() - outer->getLoopDepth() < maxDepth &&
       outer->getSubLoops().size() == 1 && isWorthCloning(*outer);
       outer = outer->getParentLoop())
    if (LoopVersioner(*outer, extents).covers(inner, requirements))
      nest = outer;
  return nest;
}

void mat::versionLoops(func::FuncOp function, const Requirements &requirements,
                       Extents &extents) {
  Loops loops(function);
  // All tests are built first, while the extents still describe the function.
  std::deque<LoopVersioner> versioners;
  for (CFGLoop *loop : loops.getAll()) {
    if (!loop->isInnermost() || !isWorthCloning(*loop))
      continue;
    if (!versioners
             .emplace_back(*findNest(loop, requirements, extents), extents)
             .plan(requirements))
      versioners.pop_back();
  }
  for (LoopVersioner &versioner : versioners)
    versioner.clone();
}
