// Reductions as loops, in an order that no number of threads changes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ArrayLowering.h"

#include "MatDialect/IR/Hints.h"
#include "MatDialect/Runtime/Summation.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mat;
using namespace mat::arrays;

using Kind = arith::AtomicRMWKind;

/// How `op` combines its terms, if any order gives the same result.
static std::optional<Kind> getUnorderedKind(ReduceOp op) {
  Value partial = op.getBody()->getArguments().back();
  Operation *last = op.getBody()->back().getOperand(0).getDefiningOp();
  if (!last || !partial.hasOneUse() || *partial.user_begin() != last ||
      !last->hasOneUse())
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, std::optional<Kind>>(last)
      .Case([](arith::AddIOp) { return Kind::addi; })
      .Case([](arith::AndIOp) { return Kind::andi; })
      .Case([](arith::OrIOp) { return Kind::ori; })
      .Case([](arith::MinSIOp) { return Kind::mins; })
      .Case([](arith::MaxSIOp) { return Kind::maxs; })
      .Case([](arith::MinNumFOp) { return Kind::minnumf; })
      .Case([](arith::MaxNumFOp) { return Kind::maxnumf; })
      .Default([](Operation *) { return std::nullopt; });
}

Value ArrayLowering::emitUnordered(ReduceOp op, Kind kind, Body step) {
  Type stored = getStorageType(op.getType());
  Value total = allocateInFrame(1, stored);
  memref::StoreOp::create(builder, reinterpret(op.getInitial(), stored), total,
                          toIndices(integer(0)));
  unsigned shared = chooseSharedDimension(op.getExtents());
  share(op.getExtents()[shared], estimateWork(op, countSteps(op.getExtents())),
        [&](Span part) {
          SmallVector<Span> spans = getSpans(op.getExtents());
          spans[shared] = part;
          Value start = kind == Kind::addi
                            ? arith::ConstantOp::create(
                                  builder, builder.getZeroAttr(op.getType()))
                            : op.getInitial();
          memref::AtomicRMWOp::create(
              builder, kind, reinterpret(emitNest(spans, start, step), stored),
              total, toIndices(integer(0)));
        });
  return reinterpret(
      memref::LoadOp::create(builder, total, toIndices(integer(0))),
      op.getType());
}

/// The sum of one block, which is a whole number of lanes long.
Value ArrayLowering::emitBlockSum(Span terms, Type type, Body addTerm) {
  Value lanes = allocateInFrame(runtime::numLanes, type);
  Value zero = arith::ConstantOp::create(builder, builder.getZeroAttr(type));
  Span all{integer(0), integer(runtime::numLanes)};
  auto get = [&](Value lane) -> Value {
    return memref::LoadOp::create(builder, lanes, toIndices(lane));
  };
  auto set = [&](Value lane, Value sum) {
    return memref::StoreOp::create(builder, sum, lanes, toIndices(lane)),
           Value();
  };
  repeat(all, 1, nullptr, [&](Value lane, Value) { return set(lane, zero); });
  repeat(terms, runtime::numLanes, zero, [&](Value first, Value unused) {
    repeat(all, 1, nullptr, [&](Value lane, Value) {
      return set(lane, addTerm(add(first, lane), get(lane)));
    });
    return unused;
  });
  return repeat(all, 1, zero, [&](Value lane, Value partial) -> Value {
    return arith::AddFOp::create(builder, partial, get(lane));
  });
}

/// In the order of Runtime/Summation.h. Threads add up blocks, a round of them
/// at a time, and those sums are then added in order.
Value ArrayLowering::emitSum(ReduceOp op, Value initial, Value length,
                             Body addTerm) {
  constexpr int64_t blocksInRound = 256;
  Type type = initial.getType();
  Value isLong =
      arith::CmpIOp::create(builder, arith::CmpIPredicate::sgt, length,
                            integer(runtime::maxOrderedLength));
  Value inLanes = arith::SelectOp::create(
      builder, isLong,
      arith::AndIOp::create(builder, length, integer(-runtime::numLanes)),
      integer(0));
  auto take = [&](Value start, int64_t count) {
    return Span{start, arith::MinSIOp::create(
                           builder, add(start, integer(count)), inLanes)};
  };
  auto addBlock = [&](Value start, Value total) -> Value {
    return arith::AddFOp::create(
        builder, total,
        emitBlockSum(take(start, runtime::blockLength), type, addTerm));
  };
  auto addRound = [&](Value start, Value total) {
    Value sums = allocateInFrame(blocksInRound, type),
          size = integer(runtime::blockLength);
    Value terms = arith::SubIOp::create(
        builder, take(start, blocksInRound * runtime::blockLength).last, start);
    Value blocks = arith::DivUIOp::create(
        builder, add(terms, integer(runtime::blockLength - 1)), size);
    share(blocks, estimateWork(op, terms), [&](Span part) {
      repeat(part, 1, start, [&](Value block, Value unused) {
        Value first = add(start, arith::MulIOp::create(builder, block, size));
        memref::StoreOp::create(
            builder,
            emitBlockSum(take(first, runtime::blockLength), type, addTerm),
            sums, toIndices(block));
        return unused;
      });
    });
    return repeat(
        {integer(0), blocks}, 1, total,
        [&](Value block, Value partial) -> Value {
          return arith::AddFOp::create(
              builder, partial,
              memref::LoadOp::create(builder, sums, toIndices(block)));
        });
  };
  Span all{integer(0), inLanes};
  Value total =
      isWorthSharing(estimateWork(op, length))
          ? repeat(all, blocksInRound * runtime::blockLength, initial, addRound)
          : repeat(all, runtime::blockLength, initial, addBlock);
  return repeat({inLanes, length}, 1, total, addTerm);
}

Value ArrayLowering::emitReduce(ReduceOp op, const IRMapping &mapping,
                                const Assumptions &assumed) {
  llvm::SaveAndRestore onlyOutermost(
      symbols, isa<func::FuncOp>(op->getParentOp()) ? symbols : nullptr);
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value v) { return mapping.lookupOrDefault(v); });
  ValueRange extents = ValueRange(operands).drop_front();
  auto step = [&](ValueRange indices, Value partial) {
    Values arguments(indices);
    arguments.push_back(partial);
    return emitStep(op, arguments, mapping, assumed).front();
  };
  if (op->hasAttr(lanesAttribute) && extents.size() == 1)
    return emitSum(op, operands.front(), extents.front(), step);
  if (std::optional<Kind> kind = getUnorderedKind(op);
      kind && !extents.empty() &&
      isWorthSharing(estimateWork(op, countSteps(extents))))
    return emitUnordered(op, *kind, step);
  return emitNest(getSpans(extents), operands.front(), step);
}

bool arrays::reducesAcross(Operation *loop, unsigned dim) {
  Block &body = loop->getRegion(0).front();
  auto reductions = body.getOps<ReduceOp>();
  return !reductions.empty() && llvm::all_of(reductions, [&](ReduceOp op) {
    return !op->hasAttr(lanesAttribute) && op.getExtents().size() == 1 &&
           isOutside(op.getExtents().front(), loop) &&
           llvm::any_of(op.getBody()->getOps<LoadOp>(), [&](LoadOp load) {
             Value own;
             return takeShortcuts(load.getIndices().front(), own) ==
                    body.getArgument(dim);
           });
  });
}

/// Carries the reductions of a block of steps forward together, which
/// vectorizes, and keeps the order of each.
void ArrayLowering::emitAcross(Operation *loop, Values indices, unsigned dim,
                               Span span, const Assumptions &assumed) {
  constexpr int64_t blockLength = 256;
  repeat(span, blockLength, span.first, [&](Value first, Value unused) {
    Span block{integer(0),
               arith::MinSIOp::create(
                   builder, arith::SubIOp::create(builder, span.last, first),
                   integer(blockLength))};
    SmallVector<std::pair<ReduceOp, Value>> totals;
    auto forEachStep =
        [&](function_ref<void(ValueRange at, IRMapping &)> visit) {
          repeat(block, 1, nullptr, [&](Value offset, Value) {
            Values at = toIndices(offset);
            IRMapping mapping;
            for (auto [op, room] : totals)
              mapping.map(op.getResult(),
                          reinterpret(memref::LoadOp::create(builder, room, at),
                                      op.getType()));
            indices[dim] = add(first, offset);
            return visit(at, mapping), Value();
          });
        };
    for (ReduceOp op : loop->getRegion(0).getOps<ReduceOp>()) {
      Type stored = getStorageType(op.getType());
      Value room = allocateInFrame(blockLength, stored);
      forEachStep([&](ValueRange at, IRMapping &mapping) {
        emitUntil(op, indices, mapping, assumed);
        memref::StoreOp::create(
            builder,
            reinterpret(mapping.lookupOrDefault(op.getInitial()), stored), room,
            at);
      });
      totals.emplace_back(op, room);
      repeat({integer(0), op.getExtents().front()}, 1, first,
             [&](Value k, Value same) {
               forEachStep([&](ValueRange at, IRMapping &mapping) {
                 emitUntil(op, indices, mapping, assumed);
                 Value next = emitStep(op, {k, mapping.lookup(op.getResult())},
                                       mapping, assumed)
                                  .front();
                 memref::StoreOp::create(builder, reinterpret(next, stored),
                                         room, at);
               });
               return same;
             });
    }
    forEachStep([&](ValueRange, IRMapping &mapping) {
      emitWrite(loop, indices, assumed, mapping);
    });
    return unused;
  });
}
