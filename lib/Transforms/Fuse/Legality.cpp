// When a map may be computed where it is read.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Legality.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/IR/ElementHints.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

/// The operations that prepare the array of `consumer`, if that is an update,
/// and last the array as it was before them.
static SmallVector<Value> getPreparations(Operation *consumer) {
  SmallVector<Value> chain;
  if (auto update = dyn_cast<UpdateOp>(consumer))
    for (chain.push_back(update.getArray());
         isa_and_present<UnshareOp, GrowOp, CastOp>(
             chain.back().getDefiningOp());)
      chain.push_back(chain.back().getDefiningOp()->getOperand(0));
  return chain;
}

bool fusion::canDelay(MapOp producer, Operation *consumer) {
  SmallVector<Value> preparations = getPreparations(consumer);
  SmallPtrSet<Value, 8> read;
  producer.walk([&](LoadOp load) { read.insert(load.getArray()); });
  for (Operation *op = producer->getNextNode(); op != consumer;
       op = op->getNextNode()) {
    // Work must not move past a clock, or anything else that the world can see.
    auto builtin = dyn_cast<BuiltinOp>(op);
    auto index = dyn_cast<IndexOp>(op);
    if (isa<func::CallOp, CallOp>(op) ||
        (index && !index.getBase().getDefiningOp<BoxOp>()) ||
        (builtin && builtin.getRow().rules.effects != runtime::Effects::None))
      return false;
    if ((op->hasTrait<Updates>() || isa<BoxOp, CastOp>(op)) &&
        !llvm::is_contained(preparations, op->getResult(0)) &&
        read.contains(op->getOperand(0)))
      return false;
  }
  return true;
}

SmallVector<LoadOp> fusion::findReadsOfTarget(MapOp producer,
                                              Operation *consumer) {
  SmallVector<Value> preparations = getPreparations(consumer);
  SmallVector<LoadOp> reads;
  producer.walk([&](LoadOp read) {
    if (llvm::is_contained(preparations, read.getArray()))
      reads.push_back(read);
  });
  return reads;
}

namespace {
/// Compares the indices that a map reads with those that an update writes.
struct OverlapTest {
  /// Each step reads the element that it writes, or one that no step writes.
  bool isHarmless(LoadOp read) {
    ValueRange written = update.getBody()->back().getOperands().drop_front();
    return read->getParentOp() == producer &&
           read.getIndices().size() == written.size() &&
           llvm::all_of(llvm::zip(read.getIndices(), written), [&](auto pair) {
             auto [from, to] = pair;
             return (isFixed(from) && isFixed(to)) || isSame(from, to);
           });
  }

  bool isFixed(Value index) {
    if (!update->isAncestor(index.getParentBlock()->getParentOp()) &&
        !producer->isAncestor(index.getParentBlock()->getParentOp()))
      return true;
    Operation *op = index.getDefiningOp();
    return isa_and_present<arith::AddIOp, arith::MulIOp, arith::ConstantOp>(
               op) &&
           llvm::all_of(op->getOperands(),
                        [&](Value operand) { return isFixed(operand); });
  }

  bool isSame(Value from, Value to) {
    Value own;
    from = takeShortcuts(from, own);
    if (auto step = dyn_cast<BlockArgument>(from);
        step && step.getOwner() == producer.getBody())
      from = takeShortcuts(load.getIndices()[step.getArgNumber()], own);
    // A slice with the extent of the update is never expanded.
    if (auto step = dyn_cast<BlockArgument>(from);
        step && step.getOwner() == update.getBody())
      return from == to &&
             (!own || own == update.getExtents()[step.getArgNumber()]);
    if (own || from == to)
      return !own;
    Operation *a = from.getDefiningOp(), *b = to.getDefiningOp();
    return isa_and_present<arith::AddIOp, arith::MulIOp, arith::FPToSIOp,
                           LoadOp>(a) &&
           b && a->getName() == b->getName() &&
           llvm::equal(a->getOperands(), b->getOperands(),
                       [&](Value x, Value y) { return isSame(x, y); });
  }

  MapOp producer;
  UpdateOp update;
  LoadOp load;
};
} // namespace

bool fusion::isHarmless(LoadOp read, MapOp producer, LoadOp load,
                        UpdateOp update) {
  return read.getArray().getType() == update.getType() &&
         update->hasAttr(independentAttribute) &&
         OverlapTest{producer, update, load}.isHarmless(read);
}

/// Each implicit expansion clamps an index to the extent before it, so a chain
/// of them that starts from `extent` only clamps to that. Gives what it clamps.
static Value stripExpansions(Value index, Value extent) {
  while (auto shortcut = index.getDefiningOp<ShortcutOp>()) {
    auto isFull = shortcut.getCondition().getDefiningOp<arith::CmpIOp>();
    if (!isFull || isFull.getLhs() != extent ||
        !shortcut.getGeneral().getDefiningOp<arith::MinSIOp>())
      break;
    index = shortcut.getSimple();
    extent = isFull.getRhs();
  }
  return index;
}

bool fusion::readSameElement(MapOp producer, LoadOp a, LoadOp b) {
  if (a.getIndices().size() != producer.getExtents().size() ||
      b.getIndices().size() != a.getIndices().size())
    return a.getIndices() == b.getIndices();
  for (auto [first, second, extent] :
       llvm::zip(a.getIndices(), b.getIndices(), producer.getExtents()))
    if (stripExpansions(first, extent) != stripExpansions(second, extent))
      return false;
  return true;
}

void fusion::computeAt(MapOp producer, LoadOp load) {
  OpBuilder builder(load);
  IRMapping mapping;
  mapping.map(producer.getBody()->getArguments(), load.getIndices());
  Operation *consumer =
      load->getParentOfType<func::FuncOp>().getBody().findAncestorOpInRegion(
          *load);
  for (LoadOp read : findReadsOfTarget(producer, consumer))
    mapping.map(read.getArray(), consumer->getRegion(0).getArguments().back());
  consumer->removeAttr(reshapesAttribute);
  if (!producer->hasAttr(flatAttribute))
    consumer->removeAttr(flatAttribute);
  bool isLinear = load.getIndices().size() != producer.getExtents().size();
  for (Operation &op : producer.getBody()->without_terminator()) {
    if (auto read = dyn_cast<LoadOp>(op); read && isLinear)
      mapping.map(read.getResult(),
                  LoadOp::create(builder, read.getLoc(), read.getArray(),
                                 load.getIndices()));
    else
      builder.clone(op, mapping);
  }
  load.replaceAllUsesWith(
      mapping.lookupOrDefault(producer.getBody()->back().getOperand(0)));
  load.erase();
}
