// --mat-swap-buffers.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//   T(2:end-1, 2:end-1) = f(T)
//
// needs a temporary, which would be copied into T. If it is most of T, it is
// given the size of T instead, and takes its place once the border is copied.

#include "Legality.h"
#include "Unbox/Unboxer.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;
using namespace mat::fusion;
using unbox::TypedBuilder;
using unbox::Values;

namespace mat {
#define GEN_PASS_DEF_SWAPBUFFERSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

namespace {
/// The box of elements that an update writes.
struct Window {
  Values firsts, counts;
};
} // namespace

static std::optional<Window> findWindow(TypedBuilder &builder,
                                        UpdateOp update) {
  Window window;
  ValueRange indices = update.getBody()->back().getOperands().drop_front();
  if (indices.size() != update.getType().getRank() ||
      update.getType().getPadded())
    return std::nullopt;
  for (auto [index, size] : llvm::zip(indices, update.getType().getShape())) {
    auto sum = index.getDefiningOp<arith::AddIOp>();
    auto step = dyn_cast<BlockArgument>(sum ? sum.getLhs() : index);
    if (size != 1 &&
        (!step || step.getOwner() != update.getBody() ||
         (sum && sum.getRhs().getParentBlock() == update.getBody())))
      return std::nullopt;
    window.firsts.push_back(size != 1 && sum ? sum.getRhs()
                                             : builder.integer(0));
    window.counts.push_back(size == 1
                                ? builder.integer(1)
                                : update.getExtents()[step.getArgNumber()]);
  }
  return window;
}

/// Copies what lies outside `window`, in one slab for each dimension.
static Value copyBorder(TypedBuilder &builder, Value from, Value to,
                        const Window &window) {
  Values extents = builder.dims(from);
  for (unsigned dim : llvm::reverse(llvm::seq(extents.size()))) {
    extents[dim] = builder.subtract(extents[dim], window.counts[dim]);
    if (!matchPattern(extents[dim], m_Zero()))
      to = builder.update(
          to, extents, /*isIndependent=*/false, [&](ValueRange steps) {
            Values at(steps);
            at[dim] = builder.choose(
                builder.compare(TypedBuilder::Predicate::slt, at[dim],
                                window.firsts[dim]),
                at[dim], builder.add(at[dim], window.counts[dim]));
            for (unsigned outer = dim + 1; outer < at.size(); ++outer)
              at[outer] = builder.add(at[outer], window.firsts[outer]);
            at.insert(at.begin(), builder.load(from, at));
            return at;
          });
    extents[dim] = window.counts[dim];
  }
  return to;
}

static Values shift(TypedBuilder &builder, ValueRange steps, ValueRange by) {
  return llvm::map_to_vector<4>(llvm::zip(steps, by), [&](auto pair) {
    return builder.add(std::get<0>(pair), std::get<1>(pair));
  });
}

static bool swapBuffers(UpdateOp update) {
  auto unshare = update.getArray().getDefiningOp<UnshareOp>();
  auto load = update.getBody()->back().getOperand(0).getDefiningOp<LoadOp>();
  auto temporary = load ? load.getArray().getDefiningOp<MapOp>() : nullptr;
  if (!unshare || !temporary || !update->hasAttr(independentAttribute) ||
      temporary->getNumResults() != 1 || !temporary->hasOneUse() ||
      temporary->getBlock() != update->getBlock() ||
      unshare->getBlock() != update->getBlock() ||
      load.getIndices().size() != temporary.getExtents().size() ||
      !canDelay(temporary, update))
    return false;
  Value old = unshare.getArray();
  SmallVector<LoadOp> reads = findReadsOfTarget(temporary, update);
  TypedBuilder builder(update.getLoc(), update);
  std::optional<Window> window = findWindow(builder, update);
  ArrayType type = update.getType();
  if (!window || reads.empty() || llvm::any_of(reads, [&](LoadOp read) {
        return read.getArray().getType() != type ||
               read.getIndices().size() != type.getRank();
      }))
    return false;
  for (LoadOp read : reads)
    read.getArrayMutable().assign(old);

  Values dims = builder.dims(old), extents, offsets;
  Value swaps = builder.compare(
      TypedBuilder::Predicate::sgt,
      builder.multiply(builder.product(window->counts), builder.integer(2)),
      builder.product(dims));
  for (auto [dim, first, count] :
       llvm::zip(dims, window->firsts, window->counts)) {
    extents.push_back(builder.choose(swaps, dim, count));
    offsets.push_back(builder.choose(swaps, first, builder.integer(0)));
  }
  auto shape = llvm::map_to_vector(type.getShape(), [](int64_t size) {
    return size == 1 ? 1 : ShapedType::kDynamic;
  });
  Value fresh =
      builder.allocate(ArrayType::get(shape, type.getElementType()), extents);

  // The update itself now writes there.
  update.getArrayMutable().assign(fresh);
  unshare.erase();
  Block *before = update->getBlock(),
        *after = before->splitBlock(update->getNextNode());
  update.replaceAllUsesWith(after->addArgument(type, update.getLoc()));
  update.getResult().setType(cast<ArrayType>(fresh.getType()));
  update.getBody()->getArguments().back().setType(fresh.getType());
  Operation *yield = &update.getBody()->back();
  builder.setInsertionPoint(yield);
  for (auto [index, offset, size] :
       llvm::zip(yield->getOpOperands().drop_front(), offsets, shape))
    if (auto sum = index.get().getDefiningOp<arith::AddIOp>(); sum && size != 1)
      index.set(builder.add(sum.getLhs(), offset));
  computeAt(temporary, load);
  temporary.erase();

  Block *swapped = builder.createBlock(after);
  cf::BranchOp::create(
      builder, after,
      builder.convert(copyBorder(builder, old, update, *window), type));
  Block *copied = builder.createBlock(after);
  cf::BranchOp::create(
      builder, after,
      builder.update(UnshareOp::create(builder, old), window->counts,
                     /*isIndependent=*/false, [&](ValueRange steps) {
                       Values yielded = shift(builder, steps, window->firsts);
                       yielded.insert(yielded.begin(),
                                      builder.load(update, steps));
                       return yielded;
                     }));
  builder.setInsertionPointToEnd(before);
  cf::CondBranchOp::create(builder, swaps, swapped, copied);
  return true;
}

namespace {
struct SwapBuffersPass : mat::impl::SwapBuffersPassBase<SwapBuffersPass> {
  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      // A handler would need the array as it was before it grew.
      DenseMap<Block *, TryOp> handlers = findProtectedBlocks(function);
      bool hasChanged = false;
      for (UpdateOp update : llvm::filter_to_vector(
               function.getOps<UpdateOp>(), [&](UpdateOp op) {
                 return !handlers.contains(op->getBlock()) &&
                        op.getBody()->getArguments().back().use_empty();
               }))
        hasChanged |= swapBuffers(update);
      if (hasChanged)
        cleanUp(function);
    }
  }
};
} // namespace
