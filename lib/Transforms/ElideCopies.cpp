// --mat-elide-copies.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Reference counts already make every program right. This pass decides
// statically what they would find out, and arranges for them to find a count of
// one:
//
//   function a = update(a)     the caller's reference is moved in, so that
//     for i = 1:n              uniqueness is tested once, here,
//       a(i) = a(i) + 1;       and not here

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Analysis/Uniqueness.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_ELIDECOPIESPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

//===----------------------------------------------------------------------===//
// Reusing what dies
//===----------------------------------------------------------------------===//

/// After `a = zeros(...); b = a;` filling a second array costs less than
/// copying the first, and small ones can then both live in the frame.
static void fillAgain(MapOp map) {
  constexpr int64_t maxSmall = 256;
  if (map->getNumResults() != 1 || !llvm::hasSingleElement(*map.getBody()))
    return;
  bool isSmall =
      cast<ArrayType>(map.getType(0)).getStaticSize().value_or(maxSmall + 1) <=
      maxSmall;
  auto writers = llvm::filter_to_vector(
      llvm::make_pointer_range(map->getUses()), [&](OpOperand *use) {
        return isa<UnshareOp, GrowOp>(use->getOwner()) ||
               (isSmall && getDestination(*use));
      });
  for (OpOperand *use : writers)
    if (!map->hasOneUse() && use->getOwner()->getBlock() == map->getBlock())
      use->set(OpBuilder(use->getOwner()).clone(*map)->getResult(0));
}

static void makeAppend(BuiltinOp op, const Liveness &liveness) {
  bool isVertical = op.getName() == "vertcat";
  if ((!isVertical && op.getName() != "horzcat") || op.getNumOperands() < 2 ||
      op.getNumResults() != 1 || op.getStatement() ||
      !isa<BoxType>(op.getOperand(0).getType()) || !isa<BoxType>(op.getType(0)))
    return;
  // Only what is carried around a loop or a recursion grows again and again.
  Value grown = op.getOperand(0);
  if (auto box = grown.getDefiningOp<BoxOp>())
    grown = box.getValue();
  // A field or cell is carried by its container.
  auto unbox = grown.getDefiningOp<UnboxOp>();
  bool isCarried =
      isa<BlockArgument>(grown) ||
      (unbox ? unbox->getOperand(0) : grown).getDefiningOp<IndexOp>();
  if (!isCarried || !isCounted(grown.getType()) ||
      !liveness.isDeadAfter(grown, op))
    return;
  OpBuilder builder(op);
  op->replaceAllUsesWith(AppendOp::create(builder, op.getLoc(), op.getType(0),
                                          isVertical ? 1 : 2, op.getOperand(0),
                                          op.getOperands().drop_front()));
  op.erase();
}

/// Whether each step of `map` reads `array`, when it has the shape of the
/// result, only at the place that it writes.
static bool readsInPlace(MapOp map, Value array,
                         const DenseMap<Value, Value> &sources) {
  Value source = getOrigin(array, sources);
  auto isOwnExtent = [&](Value extent, unsigned dim) {
    auto asked = extent.getDefiningOp<DimOp>();
    auto maker = source.getDefiningOp<MapOp>();
    return (asked && asked.getDimension() == dim &&
            getOrigin(asked.getArray(), sources) == source) ||
           (maker && maker.getExtents()[dim] == extent);
  };
  return llvm::all_of(array.getUsers(), [&](Operation *user) {
    if (!map->isProperAncestor(user))
      return true;
    auto load = dyn_cast<LoadOp>(user);
    return load && load.getIndices().size() == map.getExtents().size() &&
           llvm::all_of(llvm::enumerate(load.getIndices()), [&](auto entry) {
             Value own, index = takeShortcuts(entry.value(), own);
             return matchPattern(map.getExtents()[entry.index()], m_One()) ||
                    (index == map.getBody()->getArgument(entry.index()) &&
                     (!own || isOwnExtent(own, entry.index())));
           });
  });
}

static void reuseOperand(MapOp map, const Liveness &liveness,
                         const DenseMap<Value, Value> &sources) {
  map.walk([&](LoadOp load) {
    Value array = load.getArray();
    if (!map.getInto() && array.getType() == map.getType(0) &&
        !array.getDefiningOp<ConstantOp>() && !isLocal(array, sources) &&
        liveness.isDeadAfter(array, map) && readsInPlace(map, array, sources))
      map.getIntoMutable().assign(array);
  });
}

//===----------------------------------------------------------------------===//
// Moving arguments
//===----------------------------------------------------------------------===//

/// Whether the function would do better with a reference of its own.
static bool isUsedUp(BlockArgument parameter, SymbolTable &symbols) {
  llvm::SetVector<Value> aliases;
  aliases.insert(parameter);
  for (size_t next = 0; next < aliases.size(); ++next)
    for (OpOperand &use : aliases[next].getUses()) {
      Operation *user = use.getOwner();
      if (BlockArgument destination = getDestination(use))
        aliases.insert(destination);
      else if (isa<BoxOp, UnboxOp, CastOp, DefinedOp>(user))
        aliases.insert(user->getResult(0));
      else if (isa<MapOp>(user) || consumes(use, symbols))
        return true;
    }
  return false;
}

static void moveArguments(ModuleOp module) {
  SymbolTable symbols(module);
  for (bool changed = true; changed;) {
    changed = false;
    for (func::FuncOp function : module.getOps<func::FuncOp>())
      for (BlockArgument parameter : function.isExternal()
                                         ? Block::BlockArgListType()
                                         : function.getArguments())
        if (isCounted(parameter.getType()) &&
            !function.getArgAttr(parameter.getArgNumber(), attr::owned) &&
            isUsedUp(parameter, symbols)) {
          function.setArgAttr(parameter.getArgNumber(), attr::owned,
                              UnitAttr::get(module.getContext()));
          changed = true;
        }
  }
}

//===----------------------------------------------------------------------===//
// Uniqueness
//===----------------------------------------------------------------------===//

/// The edges that enter loops with an array which those loops store into.
static DenseSet<OpOperand *> findLoopEntries(func::FuncOp function) {
  DenseSet<OpOperand *> entries;
  Loops loops(function);
  for (UnshareOp op : function.getOps<UnshareOp>()) {
    llvm::SetVector<Value> earlier;
    earlier.insert(op.getArray());
    for (size_t next = 0; next < earlier.size(); ++next) {
      auto argument = dyn_cast<BlockArgument>(earlier[next]);
      CFGLoop *loop = loops.getLoopFor(Value(earlier[next]).getParentBlock());
      if (isa_and_present<GrowOp, CastOp>(earlier[next].getDefiningOp()))
        earlier.insert(earlier[next].getDefiningOp()->getOperand(0));
      if (!argument || !loop)
        continue;
      forEachIncoming(argument, [&](OpOperand &incoming) {
        if (loop->contains(op->getBlock()) &&
            !loop->contains(incoming.getOwner()->getBlock()))
          entries.insert(&incoming);
        else if (loop->getHeader() != argument.getOwner())
          earlier.insert(incoming.get());
      });
    }
  }
  return entries;
}

/// Unshares before each loop where that makes its stores safe. Gives whether it
/// did.
static bool unshareBeforeLoops(func::FuncOp function) {
  Liveness liveness(function);
  DenseSet<OpOperand *> entries = findLoopEntries(function);
  Uniqueness now(function, liveness), hoped(function, liveness, entries);
  SmallVector<std::pair<BlockOperand *, unsigned>> places;
  for (Block &block : function.getBody())
    for (OpOperand &entry : block.getTerminator()->getOpOperands()) {
      BlockArgument argument =
          entries.contains(&entry) ? getDestination(entry) : nullptr;
      if (!argument || now.isUniqueAt(entry) ||
          llvm::none_of(argument.getUses(),
                        [&](OpOperand &use) { return hoped.isUniqueAt(use); }))
        continue;
      for (BlockOperand &edge : entry.getOwner()->getBlockOperands())
        if (edge.get() == argument.getOwner())
          places.emplace_back(&edge, argument.getArgNumber());
    }
  DenseMap<BlockOperand *, Operation *> jumps;
  for (auto [edge, position] : places) {
    Operation *&jump = jumps[edge];
    if (!jump)
      jump = isa<cf::BranchOp>(edge->getOwner())
                 ? edge->getOwner()
                 : splitEdge(*edge)->getTerminator();
    OpBuilder builder(jump);
    jump->setOperand(position, UnshareOp::create(builder, jump->getLoc(),
                                                 jump->getOperand(position)));
  }
  return !places.empty();
}

static void removeUnsharing(func::FuncOp function) {
  SmallVector<UnshareOp> needless;
  {
    Liveness liveness(function);
    Uniqueness uniqueness(function, liveness);
    for (UnshareOp op : function.getOps<UnshareOp>())
      if (uniqueness.isUniqueAt(op.getArrayMutable()))
        needless.push_back(op);
  }
  for (UnshareOp op : needless) {
    op.replaceAllUsesWith(op.getArray());
    op.erase();
  }
}

static void explainUnsharing(func::FuncOp function) {
  Liveness liveness(function);
  Loops loops(function);
  for (UnshareOp op : function.getOps<UnshareOp>())
    if (!isLastUse(op.getArrayMutable(), liveness))
      remarkMissed(op.getLoc(), "mat-elide-copies",
                   "the array is copied, because its old value is used later");
    else if (loops.getLoopFor(op->getBlock()))
      remarkMissed(op.getLoc(), "mat-elide-copies",
                   "the array is tested on each trip, because the loop may "
                   "share it with another variable");
}

//===----------------------------------------------------------------------===//
// Arrays in the frame
//===----------------------------------------------------------------------===//

/// Whether `array` and its updates are only read and stored into, and meet no
/// other array, not even this one's from an earlier trip.
static bool staysLocal(Value array, const DenseMap<Value, Value> &sources) {
  constexpr int64_t maxSize = 256;
  if (cast<ArrayType>(array.getType()).getStaticSize().value_or(maxSize + 1) >
      maxSize)
    return false;
  llvm::SetVector<Value> versions;
  versions.insert(array);
  for (size_t next = 0; next < versions.size(); ++next)
    for (OpOperand &use : versions[next].getUses()) {
      BlockArgument destination = getDestination(use);
      if (destination && sources.lookup(destination) == array)
        versions.insert(destination);
      else if (isa<StoreOp, UpdateOp>(use.getOwner()))
        versions.insert(use.getOwner()->getResult(0));
      else if (!isa<LoadOp>(use.getOwner()))
        return false;
    }
  return true;
}

namespace {
struct ElideCopiesPass : mat::impl::ElideCopiesPassBase<ElideCopiesPass> {
  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal())
        run(function);
    moveArguments(getOperation());
  }

  void run(func::FuncOp function) {
    if (!function.getOps<UnshareOp>().empty()) {
      llvm::for_each(llvm::to_vector(function.getOps<MapOp>()), fillAgain);
      // Each round can lift an unsharing out of one more loop.
      constexpr unsigned maxDepth = 6;
      unsigned depth = 0;
      do
        removeUnsharing(function);
      while (depth++ < maxDepth && unshareBeforeLoops(function));
      if (getContext().getRemarkEngine())
        explainUnsharing(function);
    }

    DenseMap<Value, Value> sources = findSources(function, getUpdatedArray);
    for (Operation &op : function.getOps())
      if (isa<MapOp, FromElementsOp>(op) && op.getNumResults() == 1 &&
          staysLocal(op.getResult(0), sources))
        op.setAttr("local", UnitAttr::get(&getContext()));
    Liveness liveness(function);
    for (MapOp map : function.getOps<MapOp>())
      if (!map.getLocal() && !map.getResult(0).use_empty())
        reuseOperand(map, liveness, sources);
    for (BuiltinOp op : llvm::to_vector(function.getOps<BuiltinOp>()))
      makeAppend(op, liveness);
  }
};
} // namespace
