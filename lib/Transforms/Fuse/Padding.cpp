// Arrays that are filled and then overwritten but for a border.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//   U = zeros(n + 2);                U[i, j] = i and j are inside
//   U(2:end-1, 2:end-1) = V;   ->              ? V[i - 1, j - 1] : 0

#include "Padding.h"

#include "MatDialect/IR/ElementHints.h"
#include "MatDialect/IR/Schedule.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mat;

namespace {
/// The update writes dimension `dim` at its own `step` plus `offset`.
struct Side {
  unsigned dim;
  BlockArgument step;
  Value offset;
};
} // namespace

/// Empty unless `update` leaves a thin border in each dimension that it walks.
static SmallVector<Side> findSides(UpdateOp update) {
  constexpr int64_t maxBorder = 4;
  auto type = cast<ArrayType>(update.getType());
  ValueRange indices = update.getBody()->back().getOperands().drop_front();
  SmallVector<Side> sides;
  for (auto [dim, index] : llvm::enumerate(indices)) {
    if (type.getShape()[dim] == 1 && matchPattern(index, m_Zero()))
      continue;
    auto sum = index.getDefiningOp<arith::AddIOp>();
    auto step = sum ? dyn_cast<BlockArgument>(sum.getLhs()) : nullptr;
    APInt offset;
    if (!step || step.getOwner() != update.getBody() ||
        !matchPattern(sum.getRhs(), m_ConstantInt(&offset)) ||
        offset.ugt(maxBorder) ||
        !update.getExtents()[step.getArgNumber()].getDefiningOp<TripCountOp>())
      return {};
    sides.push_back({unsigned(dim), step, sum.getRhs()});
  }
  bool isWhole = indices.size() == type.getRank() &&
                 sides.size() == update.getExtents().size();
  return isWhole ? sides : SmallVector<Side>();
}

/// The constant that `map` fills its array with, if it does only that.
static Value getFilling(MapOp map) {
  if (!map || map->getNumResults() != 1 || !map->hasOneUse() ||
      map->hasAttr(overwrittenAttribute))
    return nullptr;
  Value element = map.getBody()->back().getOperand(0);
  return matchPattern(element, m_Constant()) &&
                 element.getParentBlock() != map.getBody()
             ? element
             : Value();
}

/// Emits the element that `update` stores at `at`, or else `filling`.
static Value emitElement(ImplicitLocOpBuilder &builder, UpdateOp update,
                         ArrayRef<Side> sides, ValueRange at, Value filling,
                         IRMapping &mapping) {
  if (sides.empty()) {
    for (Operation &op : update.getBody()->without_terminator())
      builder.clone(op, mapping);
    return mapping.lookupOrDefault(update.getBody()->back().getOperand(0));
  }
  const Side &side = sides.back();
  Value step = arith::SubIOp::create(builder, at[side.dim], side.offset,
                                     arith::IntegerOverflowFlags::nsw);
  mapping.map(side.step, step);
  auto choice = scf::IfOp::create(
      builder, filling.getType(),
      arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, step,
                            update.getExtents()[side.step.getArgNumber()]),
      /*withElseRegion=*/true);
  choice->setAttr(interiorAttribute, builder.getUnitAttr());
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(choice.elseBlock());
  scf::YieldOp::create(builder, filling);
  builder.setInsertionPointToEnd(choice.thenBlock());
  scf::YieldOp::create(builder, emitElement(builder, update, sides.drop_back(),
                                            at, filling, mapping));
  return choice.getResult(0);
}

static bool merge(UpdateOp update) {
  auto type = cast<ArrayType>(update.getType());
  auto unshare = update.getArray().getDefiningOp<UnshareOp>();
  if (!unshare || !unshare->hasOneUse() || type.getPadded() ||
      !update->hasAttr(independentAttribute) ||
      !update.getBody()->getArguments().back().use_empty() ||
      !llvm::all_of(update->getUsers(), llvm::IsaPred<LoadOp, DimOp, GuardOp>))
    return false;
  auto grow = unshare.getArray().getDefiningOp<GrowOp>();
  auto fill =
      (grow ? grow.getArray() : unshare.getArray()).getDefiningOp<MapOp>();
  Value filling = getFilling(fill);
  SmallVector<Side> sides = findSides(update);
  if (!filling || sides.empty())
    return false;
  // Growth pads with zeros.
  if (grow && (!grow->hasOneUse() || grow.getExtents().size() != sides.size() ||
               !(matchPattern(filling, m_PosZeroFloat()) ||
                 matchPattern(filling, m_Zero()))))
    return false;

  ImplicitLocOpBuilder builder(update.getLoc(), update);
  auto extents = llvm::to_vector(fill.getExtents());
  for (auto [side, needed] :
       llvm::zip(sides, grow ? ValueRange(grow.getExtents()) : ValueRange()))
    extents[side.dim] =
        builder.createOrFold<arith::MaxSIOp>(extents[side.dim], needed);
  auto map = MapOp::create(builder, type, extents, Value());
  Block *body = builder.createBlock(
      &map.getRegion(), {}, ValueRange(extents).getTypes(),
      SmallVector<Location>(extents.size(), update.getLoc()));
  IRMapping mapping;
  YieldOp::create(builder, emitElement(builder, update, sides,
                                       body->getArguments(), filling, mapping));
  update.replaceAllUsesWith(map.getResult(0));
  update.erase();
  unshare.erase();
  if (grow)
    grow.erase();
  fill.erase();
  return true;
}

bool fusion::mergePaddings(func::FuncOp function) {
  return llvm::count_if(llvm::to_vector(function.getOps<UpdateOp>()), merge);
}
