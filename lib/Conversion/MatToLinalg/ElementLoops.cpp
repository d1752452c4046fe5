// Maps and updates as nests of loops.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ArrayLowering.h"
#include "LoopHints.h"

#include "MatDialect/IR/ElementHints.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Runtime/Threads.h"
#include "MatDialect/Transforms/Outline.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mat;
using namespace mat::arrays;

static constexpr int64_t tileLength = 32;

static bool isSingle(Span span) {
  return matchPattern(span.first, m_Zero()) && matchPattern(span.last, m_One());
}

Value ArrayLowering::integer(int64_t value) {
  return getInteger(builder, builder.getLoc(), value);
}

Value ArrayLowering::add(Value a, Value b) {
  return builder.createOrFold<arith::AddIOp>(a, b,
                                             arith::IntegerOverflowFlags::nsw);
}

Value ArrayLowering::countSteps(ValueRange extents) {
  Value count = integer(1);
  for (Value extent : extents)
    count = builder.createOrFold<arith::MulIOp>(extent, count);
  return count;
}

SmallVector<Span> ArrayLowering::getSpans(ValueRange extents) {
  return llvm::map_to_vector(
      extents, [&](Value extent) { return Span{integer(0), extent}; });
}

/// The integer that `op` would get back from a double, or else null.
static Value skipConversion(Operation *op, const IRMapping &mapping) {
  auto toDouble = isa<arith::FPToSIOp>(op)
                      ? mapping.lookupOrDefault(op->getOperand(0))
                            .getDefiningOp<arith::SIToFPOp>()
                      : nullptr;
  return toDouble && toDouble.getIn().getType() == op->getResult(0).getType()
             ? toDouble.getIn()
             : Value();
}

void ArrayLowering::emitUntil(Operation *stop, ValueRange arguments,
                              IRMapping &mapping, const Assumptions &assumed) {
  mapping.map(stop->getBlock()->getArguments(), arguments);
  for (Operation &op :
       llvm::make_range(stop->getBlock()->begin(), stop->getIterator())) {
    if (op.getNumResults() == 1 && mapping.contains(op.getResult(0)))
      continue;
    auto shortcut = dyn_cast<ShortcutOp>(op);
    if (shortcut && assumed.contains(shortcut.getCondition()))
      mapping.map(shortcut.getResult(),
                  mapping.lookupOrDefault(shortcut.getSimple()));
    else if (auto choice = dyn_cast<scf::IfOp>(op);
             choice && assumed.contains(choice.getCondition())) {
      emitUntil(choice.thenYield(), {}, mapping, assumed);
      mapping.map(choice.getResult(0),
                  mapping.lookupOrDefault(choice.thenYield().getOperand(0)));
    } else if (Value whole = skipConversion(&op, mapping))
      mapping.map(op.getResult(0), whole);
    else if (auto reduce = dyn_cast<ReduceOp>(op))
      mapping.map(reduce.getResult(), emitReduce(reduce, mapping, assumed));
    else if (Operation *copy = builder.clone(op, mapping);
             copy->getNumRegions())
      lowerRegions(copy);
    else if (Value lowered = lowerScalar(copy))
      mapping.map(op.getResult(0), lowered);
  }
}

Values ArrayLowering::emitStep(Operation *loop, ValueRange arguments,
                               IRMapping mapping, const Assumptions &assumed) {
  Operation *yield = &loop->getRegion(0).front().back();
  emitUntil(yield, arguments, mapping, assumed);
  return llvm::map_to_vector(yield->getOperands(), [&](Value v) {
    return mapping.lookupOrDefault(v);
  });
}

Value ArrayLowering::repeat(Span span, int64_t step, Value carried,
                            function_ref<Value(Value, Value)> body) {
  auto loop = scf::ForOp::create(builder, span.first, span.last, integer(step),
                                 carried ? ValueRange(carried) : ValueRange());
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  if (!carried)
    markIndependent(loop);
  Value next = body(loop.getInductionVar(),
                    carried ? loop.getRegionIterArg(0) : Value());
  if (!carried)
    return nullptr;
  scf::YieldOp::create(builder, next);
  return loop.getResult(0);
}

Value ArrayLowering::emitNest(ArrayRef<Span> spans, Value carried, Body body,
                              Values outer) {
  if (spans.empty())
    return body(outer, carried);
  auto enter = [&](Value index, Value partial) {
    outer.insert(outer.begin(), index);
    return emitNest(spans.drop_back(), partial, body, outer);
  };
  return isSingle(spans.back()) ? enter(integer(0), carried)
                                : repeat(spans.back(), 1, carried, enter);
}

void ArrayLowering::emitWrite(Operation *loop, ValueRange indices,
                              const Assumptions &assumed,
                              const IRMapping &known) {
  Values yielded = emitStep(loop, indices, known, assumed);
  if (auto update = dyn_cast<UpdateOp>(loop))
    return store(update.getArray(), ArrayRef(yielded).drop_front(),
                 yielded.front());
  for (auto [target, element] : llvm::zip(targets[loop], yielded))
    store(target, indices, element);
}

/// What `index` adds to `step` where the shortcuts `assumed` are taken, as
/// terms from outside the loop and whether each is subtracted. Fails if it is
/// no such sum.
static bool findOffset(Value index, BlockArgument step,
                       const Assumptions &assumed,
                       SmallVectorImpl<std::pair<Value, bool>> &terms) {
  Operation *op = index.getDefiningOp(), *loop = step.getOwner()->getParentOp();
  if (auto shortcut = dyn_cast_if_present<ShortcutOp>(op))
    return assumed.contains(shortcut.getCondition()) &&
           findOffset(shortcut.getSimple(), step, assumed, terms);
  if (!isa_and_present<arith::AddIOp, arith::SubIOp>(op) ||
      !isOutside(op->getOperand(1), loop))
    return index == step;
  terms.emplace_back(op->getOperand(1), isa<arith::SubIOp>(op));
  return findOffset(op->getOperand(0), step, assumed, terms);
}

/// Assumes each test in `block` that an index lies within an extent, and gives
/// the part of `inside` along `dim` where all of them hold.
Span ArrayLowering::findInterior(Operation *loop, Block &block,
                                 ValueRange indices, unsigned dim, Span inside,
                                 Assumptions &assumed) {
  for (Operation &op : block) {
    bool isChoice = op.hasAttr(interiorAttribute);
    auto test = isChoice || isa<ShortcutOp>(op)
                    ? op.getOperand(0).getDefiningOp<arith::CmpIOp>()
                    : nullptr;
    if (!test || test.getPredicate() != arith::CmpIPredicate::ult ||
        !isOutside(test.getRhs(), loop))
      continue;
    for (auto [along, index] : llvm::enumerate(indices)) {
      SmallVector<std::pair<Value, bool>> terms;
      // A shortcut that is the same all along the line costs nothing.
      if (assumed.contains(test) || (along != dim && !isChoice) ||
          !findOffset(test.getLhs(), loop->getRegion(0).getArgument(along),
                      assumed, terms))
        continue;
      assumed.insert(test);
      Value first = integer(0);
      for (auto [term, isSubtracted] : terms)
        first = isSubtracted ? add(first, term)
                             : builder.createOrFold<arith::SubIOp>(first, term);
      if (along == dim) {
        inside = {builder.createOrFold<arith::MaxSIOp>(inside.first, first),
                  builder.createOrFold<arith::MinSIOp>(
                      inside.last, add(first, test.getRhs()))};
        continue;
      }
      Value holds = arith::CmpIOp::create(
          builder, arith::CmpIPredicate::ult,
          arith::SubIOp::create(builder, index, first), test.getRhs());
      inside.last =
          arith::SelectOp::create(builder, holds, inside.last, integer(0));
    }
    if (isChoice && assumed.contains(test))
      inside = findInterior(loop, op.getRegion(0).front(), indices, dim, inside,
                            assumed);
  }
  return inside;
}

/// The innermost loop. The steps at its two ends run apart if they read a
/// border, or wrap around as in a circular shift.
void ArrayLowering::emitLine(Operation *loop, Values indices, unsigned dim,
                             Span span, Assumptions assumed) {
  if (reducesAcross(loop, dim))
    return emitAcross(loop, indices, dim, span, assumed);
  Assumptions everywhere = assumed;
  Span inside = findInterior(loop, loop->getRegion(0).front(), indices, dim,
                             span, assumed);
  auto write = [&](Value index, const Assumptions &conditions) {
    indices[dim] = index;
    return emitWrite(loop, indices, conditions), Value();
  };
  bool hasEnds = assumed.size() > everywhere.size();
  repeat(inside, 1, nullptr,
         [&](Value index, Value) { return write(index, assumed); });
  if (!hasEnds)
    return;
  Value skipped = builder.createOrFold<arith::MaxSIOp>(
      builder.createOrFold<arith::SubIOp>(inside.last, inside.first),
      integer(0));
  repeat({span.first, builder.createOrFold<arith::SubIOp>(span.last, skipped)},
         1, nullptr, [&](Value index, Value) {
           markPlain(index.getParentBlock()->getParentOp());
           Value isBefore = arith::CmpIOp::create(
               builder, arith::CmpIPredicate::slt, index, inside.first);
           return write(arith::SelectOp::create(builder, isBefore, index,
                                                add(index, skipped)),
                        everywhere);
         });
}

unsigned arrays::chooseSharedDimension(ValueRange extents) {
  constexpr int64_t minLength = 16;
  for (unsigned dim = extents.size() - 1; dim > 0; --dim)
    if (APInt length; !matchPattern(extents[dim], m_ConstantInt(&length)) ||
                      length.sge(minLength))
      return dim;
  return 0;
}

static bool followsStep(Value index, BlockArgument step) {
  Operation *op = index.getDefiningOp();
  if (auto shortcut = dyn_cast_if_present<ShortcutOp>(op))
    return followsStep(shortcut.getSimple(), step);
  return isa_and_present<arith::AddIOp, arith::SubIOp>(op)
             ? followsStep(op->getOperand(0), step)
             : index == step;
}

/// Whether `loop` writes down columns what it reads along the rows of a matrix
/// that may be large.
static bool transposes(Operation *loop) {
  Block &body = loop->getRegion(0).front();
  ValueRange extents = getLoopExtents(loop);
  auto isShort = [](Value extent) {
    APInt length;
    return matchPattern(extent, m_ConstantInt(&length)) &&
           length.sle(tileLength);
  };
  return extents.size() == 2 && llvm::none_of(extents, isShort) &&
         llvm::any_of(body.getOps<LoadOp>(), [&](LoadOp load) {
           ValueRange at = load.getIndices();
           return at.size() == 2 && followsStep(at[0], body.getArgument(1)) &&
                  followsStep(at[1], body.getArgument(0));
         });
}

/// Calls `emit` for each square tile of `spans`, whose rows and columns both
/// stay in the cache.
void ArrayLowering::forEachTile(ArrayRef<Span> spans,
                                function_ref<void(SmallVector<Span>)> emit) {
  auto cut = [&](Span span, function_ref<void(Span)> visit) {
    repeat(span, tileLength, span.first, [&](Value first, Value unused) {
      visit({first, arith::MinSIOp::create(
                        builder, add(first, integer(tileLength)), span.last)});
      return unused;
    });
  };
  cut(spans[1], [&](Span columns) {
    cut(spans[0], [&](Span rows) { emit({rows, columns}); });
  });
}

void ArrayLowering::emitWrites(Operation *loop, const Assumptions &assumed) {
  ValueRange extents = getLoopExtents(loop);
  if (isa<UpdateOp>(loop) && !loop->hasAttr(independentAttribute))
    return (void)emitNest(getSpans(extents), nullptr,
                          [&](ValueRange indices, Value) {
                            return emitWrite(loop, indices, assumed), Value();
                          });
  auto emitLines = [&](SmallVector<Span> spans) {
    unsigned dim = std::min<size_t>(
        llvm::find_if_not(spans, isSingle) - spans.begin(), spans.size() - 1);
    Span line = std::exchange(spans[dim], {integer(0), integer(1)});
    emitNest(spans, nullptr, [&](ValueRange indices, Value) {
      return emitLine(loop, indices, dim, line, assumed), Value();
    });
  };
  unsigned shared = chooseSharedDimension(extents);
  share(extents[shared], estimateWork(loop, countSteps(extents)),
        [&](Span part) {
          SmallVector<Span> spans = getSpans(extents);
          spans[shared] = part;
          transposes(loop) ? forEachTile(spans, emitLines) : emitLines(spans);
        });
}

Value ArrayLowering::emitLoop(Operation *loop, const Assumptions &assumed) {
  if (auto reduce = dyn_cast<ReduceOp>(loop))
    return emitReduce(reduce, {}, assumed);
  if (auto map = dyn_cast<MapOp>(loop); map && isElementwise(map, assumed))
    emitElementwise(map, assumed);
  else
    emitWrites(loop, assumed);
  return nullptr;
}

/// Emits a loop over elements once with the shortcuts that hold throughout it,
/// and once without.
Value ArrayLowering::lowerLoop(Operation *loop) {
  auto emitPlainly = [&] {
    llvm::SaveAndRestore<SymbolTable *> onOneThread(symbols, nullptr);
    Block *block = builder.getInsertionBlock();
    auto after = builder.getInsertionPoint();
    Operation *before = after == block->begin() ? nullptr : &*std::prev(after);
    Value result = emitLoop(loop, {});
    for (Operation &op : llvm::make_range(
             before ? std::next(before->getIterator()) : block->begin(), after))
      op.walk([](Operation *nested) {
        if (nested->getNumRegions() && !isa<scf::IfOp>(nested))
          markPlain(nested);
      });
    return result;
  };
  if (loop->hasAttr(rareAttribute))
    return emitPlainly();

  Assumptions assumed;
  loop->walk([&](ShortcutOp shortcut) {
    if (isOutside(shortcut.getCondition(), loop))
      assumed.insert(shortcut.getCondition());
  });
  if (assumed.empty())
    return emitLoop(loop, assumed);
  Value all = assumed.front();
  for (Value condition : llvm::drop_begin(assumed))
    all = arith::AndIOp::create(builder, all, condition);
  bool hasResult = isa<ReduceOp>(loop);
  auto choice = scf::IfOp::create(
      builder, TypeRange(loop->getResultTypes()).take_front(hasResult), all,
      /*withElseRegion=*/true);
  for (Block *block : {choice.thenBlock(), choice.elseBlock()}) {
    builder.setInsertionPointToStart(block);
    if (Value result = block == choice.thenBlock() ? emitLoop(loop, assumed)
                                                   : emitPlainly())
      scf::YieldOp::create(builder, result);
  }
  return hasResult ? choice.getResult(0) : Value();
}

Value ArrayLowering::estimateWork(Operation *loop, Value steps) {
  Value cost = integer(estimateCost(loop) + 1);
  for (ReduceOp nested : loop->getRegion(0).getOps<ReduceOp>())
    if (llvm::all_of(nested.getExtents(),
                     [&](Value extent) { return isOutside(extent, loop); }))
      cost = add(cost, estimateWork(nested, countSteps(nested.getExtents())));
  return builder.createOrFold<arith::MulIOp>(steps, cost);
}

bool ArrayLowering::isWorthSharing(Value work) {
  APInt known;
  return symbols && (!matchPattern(work, m_ConstantInt(&known)) ||
                     known.sge(runtime::minParallelWork));
}

void ArrayLowering::share(Value count, Value work,
                          function_ref<void(Span)> emit) {
  if (!isWorthSharing(work))
    return emit({integer(0), count});
  func::FuncOp part =
      createPart(function, *symbols, builder.getLoc(), builder.getI64Type());
  part->setAttr(attr::hot, builder.getBoolAttr(true));
  {
    OpBuilder::InsertionGuard guard(builder);
    llvm::SaveAndRestore<SymbolTable *> onOneThread(symbols, nullptr);
    llvm::SaveAndRestore inPart(frame, part);
    builder.setInsertionPointToStart(&part.front());
    emit({part.getArgument(0), part.getArgument(1)});
    func::ReturnOp::create(builder);
  }
  Values arguments{integer(0), count, work};
  arguments.append(captureOuterValues(part));
  func::CallOp::create(builder, part, arguments)
      ->setAttr(sharedAttribute, builder.getStringAttr("elements"));
}
