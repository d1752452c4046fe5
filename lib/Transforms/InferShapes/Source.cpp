// What inference works out once for each function.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inference.h"

#include "MatDialect/Builtins/Builtin.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

/// A checked variable is the same value, so that what is learnt of one holds of
/// the other. The check stays, and narrows it.
static func::FuncOp forwardChecks(func::FuncOp function) {
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, function.getBody());
  for (DefinedOp op : function.getOps<DefinedOp>())
    if (op.getType() == op.getValue().getType())
      op.replaceAllUsesWith(op.getValue());
  return function;
}

Source::Source(func::FuncOp given, const Hotness *hotness)
    : function(forwardChecks(given)), loops(function), liveness(function),
      handlers(findProtectedBlocks(function)),
      valueOrder(numberValues(function)) {
  SmallVector<Block *> order = loops.getOrder();
  for (Block *block : order) {
    blockOrder.try_emplace(block, blockOrder.size());
    for (Block *successor : block->getSuccessors())
      if (blockOrder.contains(successor))
        headers.insert(successor);
  }
  for (Block *block : order)
    for (Operation &op : *block)
      places.try_emplace(&op, Stretch::numKinds * places.size());
  findHorizons(hotness);
}

/// Whether `op` has a faster form for operands of known type.
static bool dependsOnTypes(Operation *op) {
  if (auto builtin = dyn_cast<BuiltinOp>(op))
    return builtin.getRow().rules.effects == runtime::Effects::None;
  return isa<IndexOp, AssignOp, TruthOp, IsOp, RangeCountOp, CallOp,
             func::CallOp, func::ReturnOp>(op);
}

void Source::findHorizons(const Hotness *hotness) {
  // A use in a loop lies ahead of all that loop.
  DenseMap<CFGLoop *, unsigned> ends;
  for (CFGLoop *loop : loops.getAll())
    for (Block *block : loop->getBlocks())
      ends[loop] = std::max(ends[loop], places.at(&block->back()));
  SmallVector<BlockArgument> pending;
  auto extend = [&](Value value, Operation *user) {
    CFGLoop *loop = loops.getLoopFor(user->getBlock());
    unsigned &horizon = horizons[value];
    if (auto argument = dyn_cast<BlockArgument>(value); argument && !horizon)
      pending.push_back(argument);
    horizon = std::max(
        horizon, 1 + (loop ? ends[loop->getOutermostLoop()] : places.at(user)));
  };
  for (Operation &op : function.getOps())
    if (dependsOnTypes(&op) &&
        (!hotness || hotness->isHot(op.getBlock(), loops)))
      for (Value operand : op.getOperands())
        extend(operand, &op);
  while (!pending.empty())
    forEachIncoming(pending.pop_back_val(), [&](OpOperand &incoming) {
      extend(incoming.get(), incoming.getOwner());
    });
}

Stretch &Source::getStretch(Operation *first, Stretch::Kind kind) {
  unsigned place = places.at(first) + kind;
  auto [entry, isNew] =
      stretches.try_emplace(place, Stretch{first, kind, place, {}});
  Stretch &stretch = entry->second;
  if (!isNew)
    return stretch;
  if (stretch.startsBlock() || kind == Stretch::Gate) {
    auto live = llvm::filter_to_vector(liveness.getLiveIn(first->getBlock()),
                                       std::not_fn(isRemade));
    llvm::sort(live,
               [&](Value a, Value b) { return valueOrder[a] < valueOrder[b]; });
    llvm::append_range(stretch.inputs, first->getBlock()->getArguments());
    llvm::append_range(stretch.inputs, live);
  } else {
    stretch.inputs = getLiveBefore(first, liveness, valueOrder);
  }
  for (auto [position, input] : llvm::enumerate(stretch.inputs))
    if (isRelevant(input, first))
      stretch.relevant.push_back(position);
  return stretch;
}

unsigned Source::getSymbol(Value value, unsigned dim) {
  auto [entry, isNew] = symbols.try_emplace({value, dim}, symbols.size() + 1);
  if (isNew)
    symbolBlocks.push_back(value.getParentBlock());
  return entry->second;
}
