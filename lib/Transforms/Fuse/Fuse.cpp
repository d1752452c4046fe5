// --mat-fuse.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A map that only one loop reads is computed inside that loop:
//
//   %t = mat.map { a[i] * 2 }
//   %u = mat.map { %t[i] + b[i] }     ->     %u = mat.map { a[i] * 2 + b[i] }
//
// So is one that is read several times, if computing it again costs less than
// storing it. Maps are pure and their shapes are checked outside them, so this
// is always right. It is skipped where it would be slower: where it would keep
// an array alive past a store and so force a copy, or repeat costly work.

#include "Legality.h"
#include "Padding.h"
#include "SmallArrays.h"

#include "MatDialect/Analysis/Work.h"
#include "MatDialect/IR/ElementHints.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mat;
using namespace mat::fusion;

namespace mat {
#define GEN_PASS_DEF_FUSEPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static unsigned countLoops(Operation *loop) {
  return llvm::count_if(getLoopExtents(loop), [](Value extent) {
    return !matchPattern(extent, m_One());
  });
}

/// Whether `load` reads each element several times, as implicit expansion does.
static bool rereads(MapOp producer, LoadOp load) {
  unsigned depth = 0;
  for (Operation *loop = load->getParentOp(); !isa<func::FuncOp>(loop);
       loop = loop->getParentOp())
    depth += isElementLoop(loop) ? countLoops(loop) : 0;
  return depth > countLoops(producer);
}

/// A lazy choice and a guard read only in a rare case, so each may compute its
/// own elements.
static bool isRare(Operation *user) {
  for (Region *region = user->getParentRegion(); region;
       region = region->getParentRegion()) {
    Operation *parent = region->getParentOp();
    bool isInterior =
        parent->hasAttr(interiorAttribute) && region->getRegionNumber() == 0;
    if (parent->hasAttr(rareAttribute) ||
        (isa<scf::IfOp>(parent) && !isInterior))
      return true;
  }
  return isa<GuardOp>(user);
}

static Operation *getConsumer(MapOp producer, Operation *user) {
  return producer->getBlock()->findAncestorOpInBlock(*user);
}

static bool canIndex(MapOp producer, LoadOp load, Operation *consumer) {
  return load.getIndices().size() == producer.getExtents().size() ||
         (producer->hasAttr(flatAttribute) &&
          findReadsOfTarget(producer, consumer).empty());
}

/// In `A(i, j) = A(i, j) - A(i, k) * A(k, j)`, copies of the column and the row
/// save a copy of the whole block.
static bool readsWhatIsWritten(MapOp producer) {
  return llvm::any_of(producer.getBody()->getOps<LoadOp>(), [&](LoadOp load) {
    return llvm::any_of(load.getArray().getUsers(), [&](Operation *user) {
      return isa<GrowOp, UnshareOp>(user) &&
             user->getBlock() == producer->getBlock();
    });
  });
}

/// How often one element may be read, at most, leaving out the rare cases.
static int64_t countReads(MapOp producer) {
  auto usual = llvm::filter_to_vector(
      producer->getUsers(), [](Operation *user) { return !isRare(user); });
  auto mayMeet = [](Operation *a, Operation *b) {
    APInt first, second;
    return !isa<LoadOp>(a) || !isa<LoadOp>(b) ||
           a->getNumOperands() != b->getNumOperands() ||
           llvm::none_of(llvm::zip(a->getOperands(), b->getOperands()),
                         [&](auto pair) {
                           return matchPattern(std::get<0>(pair),
                                               m_ConstantInt(&first)) &&
                                  matchPattern(std::get<1>(pair),
                                               m_ConstantInt(&second)) &&
                                  first != second;
                         });
  };
  int64_t most = 0;
  for (Operation *user : usual)
    most = std::max<int64_t>(most, llvm::count_if(usual, [&](Operation *other) {
                               return mayMeet(user, other);
                             }));
  return most;
}

static void mergeLoads(MapOp producer) {
  constexpr size_t maxLoads = 32;
  if (producer->getResult(0).hasNUsesOrMore(maxLoads))
    return;
  SmallVector<LoadOp> kept;
  for (Operation *user : llvm::to_vector(producer->getUsers())) {
    auto load = dyn_cast<LoadOp>(user);
    if (!load)
      continue;
    LoadOp *same = llvm::find_if(kept, [&](LoadOp other) {
      return other->getBlock() == load->getBlock() &&
             readSameElement(producer, other, load);
    });
    if (same == kept.end()) {
      kept.push_back(load);
      continue;
    }
    if (load->isBeforeInBlock(*same))
      std::swap(load, *same);
    load.replaceAllUsesWith(same->getResult());
    load.erase();
  }
}

namespace {
class Fuser {
public:
  explicit Fuser(func::FuncOp function) : function(function), loops(function) {}

  /// Whole expressions come together first, so that each choice is made about a
  /// map as it would be stored.
  void run() {
    sweep(/*backward=*/false);
    sweep(/*backward=*/true);
    mayRepeat = true;
    sweep(/*backward=*/false);
    sweep(/*backward=*/true);
    mayEnterUpdates = true;
    sweep(/*backward=*/true);
  }

private:
  /// Going backward brings the readers of a map into one loop before the map is
  /// looked at.
  void sweep(bool backward) {
    auto maps = llvm::to_vector(function.getOps<MapOp>());
    for (MapOp map : llvm::reverse_conditionally(maps, backward))
      if (map->getNumResults() == 1 && !map.getInto() &&
          !map->hasAttr(rareAttribute)) {
        mergeLoads(map);
        if (shouldFuse(map))
          fuse(map);
      }
  }

  /// Work that each trip would repeat is kept apart, to be hoisted.
  bool isHoistedFrom(MapOp producer, Operation *consumer) {
    CFGLoop *loop = loops.getLoopFor(producer->getBlock());
    if (!loop)
      return false;
    Invariance invariance(*loop);
    return invariance.holdsOf(producer) && !invariance.holdsOf(consumer);
  }

  bool canComputeAt(MapOp producer, Operation *user, bool isCostly) {
    Operation *consumer = getConsumer(producer, user);
    if (!consumer || !canDelay(producer, consumer))
      return false;
    auto load = dyn_cast<LoadOp>(user);
    if (!load)
      return isa<GuardOp>(user);
    if (!isa<MapOp, UpdateOp, ReduceOp, LoadOp, scf::IfOp>(consumer) ||
        (isa<UpdateOp>(consumer) && !mayEnterUpdates) ||
        !canIndex(producer, load, consumer))
      return false;
    if (!isRare(load) && (((isCostly || readsWhatIsWritten(producer)) &&
                           rereads(producer, load)) ||
                          (isCostly && isHoistedFrom(producer, consumer))))
      return false;
    if (llvm::all_of(findReadsOfTarget(producer, consumer), [&](LoadOp read) {
          return isHarmless(read, producer, load, cast<UpdateOp>(consumer));
        }))
      return true;
    remarkMissed(consumer->getLoc(), "mat-fuse",
                 "the right side needs a temporary, because it may read what "
                 "the assignment has written");
    return false;
  }

  bool shouldFuse(MapOp producer) {
    // Storing an element and reading it back is worth about this much.
    constexpr int64_t costOfTemporary = 4, maxCopiedOperations = 400;
    int64_t copies = int64_t(producer.getResult(0).getNumUses()) - 1;
    if (copies * int64_t(producer.getBody()->getOperations().size()) >
        maxCopiedOperations)
      return false;
    int64_t cost = estimateCost(producer), usual = countReads(producer);
    bool isCheaper = usual <= 1 || (mayRepeat && (usual - 1) * cost <=
                                                     costOfTemporary + usual);
    return isCheaper &&

           llvm::all_of(producer->getUsers(), [&](Operation *user) {
             return canComputeAt(producer, user, cost >= minCostToKeep);
           });
  }

  static void fuse(MapOp producer) {
    while (!producer->use_empty()) {
      OpOperand &use = *producer->use_begin();
      if (auto load = dyn_cast<LoadOp>(use.getOwner())) {
        computeAt(producer, load);
        continue;
      }
      Operation *copy = OpBuilder(use.getOwner()).clone(*producer);
      copy->setAttr(rareAttribute, UnitAttr::get(producer.getContext()));
      use.set(copy->getResult(0));
    }
    producer.erase();
  }

  func::FuncOp function;
  Loops loops;
  bool mayRepeat = false, mayEnterUpdates = false;
};
} // namespace

/// A reshaping that nothing has absorbed is left to the runtime, which makes a
/// view rather than a copy.
static void makeView(MapOp map) {
  constexpr int64_t maxCopied = 256;
  auto type = cast<ArrayType>(map.getType(0));
  auto load = map.getBody()->back().getOperand(0).getDefiningOp<LoadOp>();
  if (!map->hasAttr(reshapesAttribute) || !load ||
      type.getStaticSize().value_or(maxCopied + 1) <= maxCopied)
    return;
  OpBuilder builder(map);
  SmallVector<Value> arguments{boxAny(builder, map.getLoc(), load.getArray())};
  for (Value extent : map.getExtents())
    arguments.push_back(boxAny(builder, map.getLoc(), extent));
  Value view = BuiltinOp::create(builder, map.getLoc(), "reshape", arguments)
                   .getResult(0);
  map.getResult(0).replaceAllUsesWith(
      unboxAny(builder, map.getLoc(), view, type));
  map.erase();
}

/// A whole number that went into a range as a double comes back as a subscript.
static void skipConversion(arith::FPToSIOp op) {
  if (auto conversion = op.getIn().getDefiningOp<arith::SIToFPOp>())
    if (conversion.getIn().getType() == op.getType())
      op.replaceAllUsesWith(conversion.getIn());
}

namespace {
struct FusePass : mat::impl::FusePassBase<FusePass> {
  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      if (llvm::none_of(function.getOps(),
                        llvm::IsaPred<MapOp, UpdateOp, ReduceOp, StoreOp,
                                      FromElementsOp>))
        continue;
      // Sharing equal extents first is what lets two slices be compared.
      cleanUp(function);
      cleanUp(function);
      scalarizeSmallArrays(function);
      if (mergePaddings(function))
        cleanUp(function);

      Fuser(function).run();
      llvm::for_each(llvm::to_vector(function.getOps<MapOp>()), makeView);
      function.walk(skipConversion);
    }
  }
};
} // namespace
