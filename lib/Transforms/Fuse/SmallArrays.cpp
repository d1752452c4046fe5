// Keeping small arrays of static shape in registers.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SmallArrays.h"

#include "MatDialect/Analysis/Work.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

static constexpr int64_t maxElements = 16;

static bool isSmall(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  int64_t size =
      array && !array.getPadded() ? array.getStaticSize().value_or(0) : 0;
  return size > 0 && size <= maxElements;
}

static std::optional<SmallVector<int64_t>> getConstants(ValueRange values) {
  SmallVector<int64_t> constants;
  for (Value value : values) {
    APInt constant;
    if (!matchPattern(value, m_ConstantInt(&constant)))
      return std::nullopt;
    constants.push_back(constant.getSExtValue());
  }
  return constants;
}

/// Calls `visit` with the indices of each place within `extents`, in column
/// order.
static void forEachPlace(OpBuilder &builder, Location loc,
                         ArrayRef<int64_t> extents,
                         function_ref<void(SmallVector<Value>)> visit) {
  for (int64_t place : llvm::seq(llvm::product_of(extents))) {
    SmallVector<Value> indices;
    for (int64_t extent : extents) {
      indices.push_back(getInteger(builder, loc, place % extent));
      place /= extent;
    }
    visit(indices);
  }
}

static SmallVector<Value> getElements(OpBuilder &builder, Location loc,
                                      Value array) {
  SmallVector<Value> elements;
  forEachPlace(builder, loc, cast<ArrayType>(array.getType()).getShape(),
               [&](SmallVector<Value> indices) {
                 elements.push_back(
                     builder.createOrFold<LoadOp>(loc, array, indices));
               });
  return elements;
}

/// Copies the body of `loop` for one step, folding as it goes, and gives what
/// it yields.
static SmallVector<Value> runStep(OpBuilder &builder, Operation *loop,
                                  ValueRange arguments) {
  Block &body = loop->getRegion(0).front();
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &op : body.without_terminator()) {
    Operation *copy = builder.clone(op, mapping);
    SmallVector<Value> folded;
    if (succeeded(builder.tryFold(copy, folded)) && !folded.empty()) {
      mapping.map(op.getResults(), folded);
      copy->erase();
    }
  }
  return llvm::map_to_vector(body.back().getOperands(), [&](Value v) {
    return mapping.lookupOrDefault(v);
  });
}

/// A store at constant indices into a small array makes another literal.
static Value store(OpBuilder &builder, Location loc, Value array,
                   ValueRange indices, Value value) {
  auto type = cast<ArrayType>(array.getType());
  std::optional<SmallVector<int64_t>> constants = getConstants(indices);
  if (!constants || !isSmall(type))
    return StoreOp::create(builder, loc, array, indices, value);
  int64_t place = 0;
  for (size_t dim : llvm::reverse(llvm::seq(indices.size())))
    place = place * type.getShape()[dim] + (*constants)[dim];
  if (place < 0 || place >= *type.getStaticSize())
    return StoreOp::create(builder, loc, array, indices, value);
  auto unshare = array.getDefiningOp<UnshareOp>();
  SmallVector<Value> elements =
      getElements(builder, loc, unshare ? unshare.getArray() : array);
  elements[place] = value;
  return FromElementsOp::create(builder, loc, type, elements);
}

static void unroll(Operation *op) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  auto map = dyn_cast<MapOp>(op);
  std::optional<SmallVector<int64_t>> extents =
      getConstants(getLoopExtents(op));
  Value result;
  if (auto single = dyn_cast<StoreOp>(op)) {
    result = store(builder, loc, single.getArray(), single.getIndices(),
                   single.getValue());
  } else if (!extents ||
             llvm::any_of(*extents,
                          [](int64_t e) { return e > maxElements; }) ||
             llvm::product_of(*extents) > maxElements) {
    return;
  } else if (map) {
    if (op->getNumResults() != 1 || !isSmall(map.getType(0)))
      return;
    SmallVector<Value> elements;
    forEachPlace(builder, loc, *extents, [&](SmallVector<Value> indices) {
      elements.push_back(runStep(builder, op, indices)[0]);
    });
    result = FromElementsOp::create(builder, loc, map.getType(0), elements);
  } else {
    result = op->getOperand(0);
    forEachPlace(builder, loc, *extents, [&](SmallVector<Value> arguments) {
      arguments.push_back(result);
      SmallVector<Value> yielded = runStep(builder, op, arguments);
      result = isa<ReduceOp>(op)
                   ? yielded[0]
                   : store(builder, loc, result, ArrayRef(yielded).drop_front(),
                           yielded[0]);
    });
  }
  auto unshare = op->getNumOperands()
                     ? op->getOperand(0).getDefiningOp<UnshareOp>()
                     : nullptr;
  op->getResult(0).replaceAllUsesWith(result);
  op->erase();
  if (unshare && unshare.use_empty())
    unshare.erase();
}

/// The arguments that are given literals, except perhaps on the way into a
/// loop.
static llvm::SetVector<Value> findSplittable(func::FuncOp function,
                                             const Loops &loops) {
  llvm::SetVector<Value> splittable;
  for (Block &block : llvm::drop_begin(function.getBody()))
    for (Value argument : block.getArguments())
      if (isSmall(argument.getType()))
        splittable.insert(argument);
  auto isGivenArray = [&](Value value) {
    CFGLoop *loop = loops.getLoopFor(value.getParentBlock());
    bool given = !loop;
    forEachIncoming(cast<BlockArgument>(value), [&](OpOperand &incoming) {
      given |= loop && loop->contains(incoming.getOwner()->getBlock()) &&
               !splittable.contains(incoming.get()) &&
               !isa_and_present<FromElementsOp, ConstantOp, func::CallOp>(
                   incoming.get().getDefiningOp());
    });
    return given;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (Value argument : llvm::to_vector(splittable))
      if (isGivenArray(argument))
        changed |= splittable.remove(argument);
  }
  return splittable;
}

static void split(BlockArgument argument) {
  Block *block = argument.getOwner();
  auto type = cast<ArrayType>(argument.getType());
  SmallVector<Value> elements;
  for ([[maybe_unused]] int64_t place : llvm::seq(*type.getStaticSize()))
    elements.push_back(block->addArgument(type.getElementType(),
                                          block->getTerminator()->getLoc()));
  OpBuilder builder = OpBuilder::atBlockBegin(block);
  argument.replaceAllUsesWith(
      FromElementsOp::create(builder, argument.getLoc(), type, elements));
  for (BlockOperand &edge : block->getUses()) {
    builder.setInsertionPoint(edge.getOwner());
    SuccessorOperands passed =
        cast<BranchOpInterface>(edge.getOwner())
            .getSuccessorOperands(edge.getOperandNumber());
    passed.append(getElements(builder, edge.getOwner()->getLoc(),
                              passed[argument.getArgNumber()]));
  }
  eraseArgument(argument);
}

/// Builds a literal again beside each use outside its loop, and for each guard,
/// so that the loop itself need not.
static void sink(FromElementsOp literal, const Loops &loops) {
  CFGLoop *loop = loops.getLoopFor(literal->getBlock());
  for (OpOperand &use : llvm::make_early_inc_range(literal->getUses())) {
    Operation *user =
        literal->getParentRegion()->findAncestorOpInRegion(*use.getOwner());
    CFGLoop *around = loops.getLoopFor(user->getBlock());
    if (!isa<GuardOp>(user) && (!loop || loop->contains(user->getBlock())))
      continue;
    for (;
         !isa<GuardOp>(user) && around &&
         !around->contains(literal->getBlock()) && around->getLoopPredecessor();
         around = around->getParentLoop())
      user = around->getLoopPredecessor()->getTerminator();
    use.set(OpBuilder(user).clone(*literal)->getResult(0));
  }
  if (literal.use_empty())
    literal.erase();
}

void mat::rebuildSmallArrays(BlockOperand &edge) {
  Operation *jump = splitEdge(edge)->getTerminator();
  OpBuilder builder(jump);
  for (OpOperand &passed : jump->getOpOperands())
    if (Value array = passed.get(); isSmall(array.getType()))
      passed.set(
          FromElementsOp::create(builder, jump->getLoc(), array.getType(),
                                 getElements(builder, jump->getLoc(), array)));
}

void mat::scalarizeSmallArrays(func::FuncOp function) {
  function.walk([](Operation *op) {
    if (isa<MapOp, UpdateOp, ReduceOp, StoreOp>(op))
      unroll(op);
  });
  {
    Loops loops(function);
    for (Value argument : findSplittable(function, loops))
      split(cast<BlockArgument>(argument));
  }
  cleanUp(function);
  Loops loops(function);
  for (FromElementsOp literal :
       llvm::to_vector(function.getOps<FromElementsOp>()))
    sink(literal, loops);
}
