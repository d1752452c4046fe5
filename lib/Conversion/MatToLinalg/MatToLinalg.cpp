// --convert-mat-to-linalg.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ArrayLowering.h"
#include "LoopHints.h"

#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/IR/ElementHints.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace mat;
using namespace mat::arrays;

namespace mat {
#define GEN_PASS_DEF_CONVERTMATTOLINALGPASS
#include "MatDialect/Conversion/Passes.h.inc"
} // namespace mat

/// References are counted by now, so a store may simply be its operand.
static void forwardUpdated(Operation *op) {
  if (isa<StoreOp, UpdateOp>(op))
    op->getResult(0).replaceAllUsesWith(op->getOperand(0));
  if (auto update = dyn_cast<UpdateOp>(op))
    update.getBody()->getArguments().back().replaceAllUsesWith(
        update.getArray());
}

static bool isZeroFill(Operation *op) {
  auto map = dyn_cast<MapOp>(op);
  if (!map || map.getLocal() || map.getInto() ||
      op->hasAttr(overwrittenAttribute) || op->getNumResults() != 1)
    return false;
  Value element = map.getBody()->back().getOperand(0);
  return matchPattern(element, m_PosZeroFloat()) ||
         matchPattern(element, m_Zero());
}

void ArrayLowering::run() {
  function.walk([&](Operation *op) { forwardUpdated(op); });
  removeRedundantArguments(function);
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(function.getOps())))
    if (isElementLoop(op))
      narrowArithmetic(op);
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(function.getOps())))
    if (isa<MapOp, FromElementsOp>(op))
      allocate(op);
  for (DimOp op : llvm::to_vector(function.getOps<DimOp>())) {
    op.replaceAllUsesWith(getDim(op.getArray(), op.getDimension()));
    op.erase();
  }
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(function.getOps())))
    lower(op);
  Loops loops(function);
  for (CFGLoop *loop : loops.getAll())
    if (loop->isInnermost() && loop->getLoopPredecessor())
      declareDistinct(*loop);
}

/// Splits the allocations off `op`, which then only writes its `targets`.
void ArrayLowering::allocate(Operation *op) {
  auto map = dyn_cast<MapOp>(op);
  auto onError = dyn_cast<OnErrorOp>(op->getNextNode());
  Block *landing = onError ? onError.getLanding() : nullptr;
  builder.setLoc(op->getLoc());
  for (OpResult result : op->getResults()) {
    builder.setInsertionPoint(op);
    auto type = cast<ArrayType>(result.getType());
    SmallVector<Value> extents =
        map ? llvm::to_vector(map.getExtents())
            : llvm::map_to_vector(type.getShape(), [&](int64_t size) {
                return getInteger(builder, op->getLoc(), size);
              });
    Value array = AllocOp::create(
        builder, type, extents,
        map && result.getResultNumber() == 0 ? map.getInto() : Value(),
        isZeroFill(op), /*local=*/!onError);
    result.replaceAllUsesWith(array);
    targets[op].push_back(array);
    if (!onError)
      continue;
    Block *before = op->getBlock(), *rest = before->splitBlock(op);
    builder.setInsertionPointToEnd(before);
    OnErrorOp::create(builder, rest, landing);
    if (result != op->getResults().back()) {
      Block *outer = std::exchange(landing, builder.createBlock(landing));
      ReleaseOp::create(builder, array);
      cf::BranchOp::create(builder, outer);
    }
  }
  if (onError) {
    builder.setInsertionPoint(onError);
    cf::BranchOp::create(builder, onError.getNext());
    onError.erase();
  }
}

static bool isIndexArithmetic(Operation &op) {
  return op.getNumResults() == 1 &&
         op.getResult(0).getType().isSignlessInteger(64) &&
         !isa<arith::ConstantOp>(op) &&
         llvm::all_of(op.getUsers(), [](Operation *user) {
           return isa<LoadOp>(user) || isIndexArithmetic(*user);
         });
}

static bool usesIndex(Operation &op, MapOp map) {
  return llvm::any_of(op.getOperands(), [&](Value operand) {
    Operation *source = operand.getDefiningOp();
    return operand.getParentBlock() == map.getBody() &&
           (!source || (!isa<LoadOp>(source) && usesIndex(*source, map)));
  });
}

/// Whether each step of `map` touches only its own element of arrays that, if
/// what is `assumed` holds, have the shape of the result. Then one loop will
/// do.
bool ArrayLowering::isElementwise(MapOp map, const Assumptions &assumed) {
  llvm::EquivalenceClasses<void *> equal;
  for (Value condition : assumed)
    if (auto comparison = condition.getDefiningOp<arith::CmpIOp>())
      equal.unionSets(comparison.getLhs().getAsOpaquePointer(),
                      comparison.getRhs().getAsOpaquePointer());
  auto isOwnElement = [&](LoadOp load) {
    ArrayType type = load.getArray().getType();
    if (load->getParentOp() != map || type.getPadded() ||
        load.getIndices().size() != map.getExtents().size())
      return false;
    return map->hasAttr(flatAttribute) ||
           llvm::all_of(
               llvm::enumerate(load.getIndices(), map.getExtents()),
               [&](auto entry) {
                 auto [dim, index, extent] = entry;
                 Value own;
                 APInt size;
                 bool sameSize =
                     matchPattern(extent, m_ConstantInt(&size))
                         ? type.getShape()[dim] == size.getSExtValue()
                         : equal.isEquivalent(getDim(load.getArray(), dim)
                                                  .getAsOpaquePointer(),
                                              extent.getAsOpaquePointer());
                 return sameSize &&
                        (size == 1 || takeShortcuts(index, own) ==
                                          map.getBody()->getArgument(dim));
               });
  };
  for (Operation &op : *map.getBody()) {
    if (auto shortcut = dyn_cast<ShortcutOp>(op);
        shortcut && !assumed.contains(shortcut.getCondition()))
      return false;
    auto load = dyn_cast<LoadOp>(op);
    if (load ? !isOwnElement(load)
             : op.getNumRegions() ||
                   (!isIndexArithmetic(op) && usesIndex(op, map)))
      return false;
  }
  return true;
}

void ArrayLowering::emitElementwise(MapOp map, const Assumptions &assumed) {
  auto inputs = llvm::to_vector(map.getBody()->getOps<LoadOp>());
  Value count = countSteps(map.getExtents());
  share(count, estimateWork(map, count), [&](Span part) {
    Values ends = toIndices({part.last, part.first});
    auto view = [&](Value array) -> Value {
      Value buffer = getBuffer(array, /*isFlat=*/true);
      if (frame == function)
        return buffer;
      auto type = MemRefType::get(
          ShapedType::kDynamic, getElementTypeOrSelf(buffer),
          StridedLayoutAttr::get(map.getContext(), ShapedType::kDynamic, 1));
      return memref::ReinterpretCastOp::create(
          builder, type, buffer, OpFoldResult(ends[0]),
          OpFoldResult(builder.createOrFold<arith::SubIOp>(ends[1], ends[0])),
          OpFoldResult(builder.getIndexAttr(1)));
    };
    auto ins = llvm::map_to_vector(
        inputs, [&](LoadOp load) { return view(load.getArray()); });
    auto outs = llvm::map_to_vector(targets[map], view);
    SmallVector<AffineMap> maps(ins.size() + outs.size(),
                                builder.getMultiDimIdentityMap(1));
    linalg::GenericOp::create(
        builder, TypeRange(), ins, outs, maps, utils::IteratorType::parallel,
        [&](OpBuilder &inner, Location, ValueRange elements) {
          OpBuilder::InsertionGuard guard(builder);
          builder.restoreInsertionPoint(inner.saveInsertionPoint());
          IRMapping mapping;
          for (auto [load, element] : llvm::zip(inputs, elements))
            mapping.map(load.getResult(), reinterpret(element, load.getType()));
          Values yielded =
              emitStep(map, Values(map.getExtents().size(), integer(0)),
                       mapping, assumed);
          for (Value &element : yielded)
            element = reinterpret(element, getStorageType(element.getType()));
          linalg::YieldOp::create(builder, yielded);
        });
  });
}

/// A lazy choice may hold loads and loops of its own.
void ArrayLowering::lowerRegions(Operation *op) {
  OpBuilder::InsertionGuard guard(builder);
  for (Region &region : op->getRegions())
    for (Operation *nested :
         llvm::to_vector(llvm::make_pointer_range(region.getOps())))
      lower(nested);
}

void ArrayLowering::lower(Operation *op) {
  builder.setInsertionPointAfter(op);
  builder.setLoc(op->getLoc());
  if (auto single = dyn_cast<StoreOp>(op)) {
    store(single.getArray(), single.getIndices(), single.getValue());
  } else if (auto literal = dyn_cast<FromElementsOp>(op)) {
    for (auto [place, element] : llvm::enumerate(literal.getElements()))
      store(targets[op].front(), getInteger(builder, op->getLoc(), place),
            element);
  } else if (isElementLoop(op)) {
    bool isFilled = isZeroFill(op) || op->hasAttr(overwrittenAttribute);
    if (Value result = isFilled ? Value() : lowerLoop(op))
      op->replaceAllUsesWith(ValueRange(result));
  } else {
    lowerRegions(op);
    builder.setInsertionPoint(op);
    lowerScalar(op);
    return;
  }
  op->erase();
}

namespace {
struct ConvertMatToLinalgPass
    : mat::impl::ConvertMatToLinalgPassBase<ConvertMatToLinalgPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (func::FuncOp function :
         llvm::to_vector(getOperation().getOps<func::FuncOp>())) {
      bool shares = mayUseThreads(getOperation()) &&
                    function->hasAttr(attr::hot) &&
                    !function->hasAttr(attr::continuation);
      if (!function.isExternal())
        ArrayLowering(function, shares ? &symbols : nullptr).run();
    }
  }
};
} // namespace
