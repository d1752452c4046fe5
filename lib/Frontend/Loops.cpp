// Loops, and the variables of a frame that they keep to themselves.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/IR/Schedule.h"

#include "MatDialect/Syntax/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

void Emitter::emitLoopBody(const Block &body, Loop loop) {
  llvm::SaveAndRestore inLoop(innermostLoop, loop);
  mlir::Location header = builder.getLoc();
  emitBlock(body);
  builder.setLoc(header);
  jump(loop.next);
}

void Emitter::emitFor(const ForStmt &loop) {
  Trips trips;
  guard([&] {
    if (const auto *range = skipParens(*loop.values).getIf<RangeExpr>()) {
      trips.first = emit(*range->first);
      trips.step = range->step ? emit(*range->step) : number(1);
      trips.last = emit(*range->last);
    } else {
      trips.source = emit(*loop.values);
      trips.first = trips.step = number(1);
      trips.last = builtin("column_count_", trips.source);
    }
  });
  emitTrips(loop, trips);
}

void Emitter::emitTrips(const ForStmt &loop, const Trips &trips) {
  mlir::Type i64 = builder.getI64Type();
  auto countRange = [&](Value first, Value step, Value last) {
    return guardValue(
        [&] { return RangeCountOp::create(builder, i64, first, step, last); });
  };
  auto [first, step, last, source, skipped] = trips;
  Value count = countRange(first, step, last);
  if (skipped) {
    skipped = countRange(number(1), number(1), skipped);
    count = mlir::arith::SubIOp::create(builder, count, skipped);
  }
  // This is what the variable holds after a loop that makes no trip.
  store(loop.variable->slot, empty());

  mlir::Block *header = addBlock(i64), *body = addBlock(), *latch = addBlock(),
              *done = addBlock();
  Value trip = header->getArgument(0);
  jump(header, {mlir::arith::ConstantIntOp::create(builder, i64, 0)});
  enter(header);
  auto counter = ForOp::create(builder, trip, count, ValueRange(), ValueRange(),
                               body, done);
  if (loop.isParallel)
    counter->setAttr(parforAttribute, builder.getUnitAttr());
  enter(body);
  Value position =
      skipped ? mlir::arith::AddIOp::create(builder, trip, skipped) : trip;
  Value element =
      RangeElementOp::create(builder, boxType, first, step, last, position);
  if (source)
    element = guardValue([&] { return builtin("column_", {source, element}); });
  store(loop.variable->slot, element);
  emitLoopBody(loop.body, {latch, done});
  enter(latch);
  Value one = mlir::arith::ConstantIntOp::create(builder, i64, 1);
  jump(header, {mlir::arith::AddIOp::create(builder, trip, one)});
  enter(done);
}

void Emitter::emitWhile(const WhileStmt &loop) {
  mlir::Block *header = addBlock(), *body = addBlock(), *latch = addBlock(),
              *done = addBlock();
  jump(header);
  enter(header);
  emitCondition(*loop.test, body, done);
  enter(body);
  emitLoopBody(loop.body, {latch, done});
  enter(latch);
  jump(header);
  enter(done);
}

void Emitter::emitPlainLoop(const Stmt &loop) {
  locate(loop.loc);
  if (const auto *counted = loop.getIf<ForStmt>())
    emitFor(*counted);
  else
    emitWhile(loop.as<WhileStmt>());
}

//===----------------------------------------------------------------------===//
// Taking variables out of the frame
//
// One `load` or `save` puts all of a function's variables in References, of
// which nothing can be inferred. A loop in which nothing looks at the frame
// moves them to slots of its own, and puts them back on each way out.
//===----------------------------------------------------------------------===//

bool frontend::collectMentions(const Program &program, const Node &node,
                               llvm::SetVector<Slot> &slots) {
  if (const auto *anonymous = node.getIf<AnonymousExpr>()) {
    for (const Symbol &symbol : anonymous->scope.symbols)
      if (symbol.outerSlot != noSlot)
        slots.insert(symbol.outerSlot);
    return true;
  }
  if (const auto *name = node.getIf<NameExpr>())
    slots.insert(name->slot);
  else if (const auto *handle = node.getIf<HandleExpr>())
    slots.insert(handle->slot);
  else if (const auto *statement = node.getIf<ExpressionStmt>())
    slots.insert(statement->ansSlot);
  bool isBlind = !program.seesFrame(node);
  forEachChild(node, [&](Node &child) {
    isBlind = isBlind && collectMentions(program, child, slots);
  });
  return isBlind;
}

/// The names in `functions` are known to be no variables.
void Emitter::emitLocalLoop(const Stmt &loop, llvm::ArrayRef<Slot> locals,
                            llvm::ArrayRef<Slot> functions) {
  std::vector<Variable> outside = variables;
  for (Slot slot : functions)
    variables[slot] = {};
  for (Slot slot : locals) {
    Value value = load(slot);
    // The frame's reference would make the first store in an array copy it.
    store(slot, undefined());
    variables[slot] = {createSlot(scope.symbols[slot])};
    WriteOp::create(builder, value, variables[slot].slot);
  }

  mlir::Block *done = addBlock();
  struct Way {
    mlir::Block *out, *target;
  } ways[] = {{addBlock(), done}, {addBlock(), exit}, {addBlock(), handler}};
  exit = ways[1].out;
  handler = handler ? ways[2].out : nullptr;
  emitPlainLoop(loop);
  jump(ways[0].out);
  exit = ways[1].target;
  handler = ways[2].target;

  std::vector<Variable> inside = std::exchange(variables, std::move(outside));
  for (Way way : ways) {
    enter(way.out);
    for (Slot slot : locals)
      store(slot, ReadOp::create(builder, boxType, inside[slot].slot));
    jump(way.target ? way.target : done);
  }
  enter(done);
}

void Emitter::emitLoop(const Stmt &loop) {
  llvm::SetVector<Slot> mentions;
  if (!mayLeaveFrame || !collectMentions(program, loop, mentions))
    return emitPlainLoop(loop);
  llvm::SaveAndRestore onlyOnce(mayLeaveFrame, false);
  llvm::SmallVector<Slot> locals, functions;
  Values shadows;
  for (Slot slot : mentions) {
    const Symbol &symbol = scope.symbols[slot];
    if (!variables[slot].slot || symbol.isGlobal || symbol.isPersistent ||
        symbol.isShared)
      continue;
    if (symbol.isVariable ||
        !program.resolve(*routine.function, symbol.name).isKnown()) {
      locals.push_back(slot);
    } else {
      functions.push_back(slot);
      shadows.push_back(load(slot));
    }
  }
  if (functions.empty())
    return emitLocalLoop(loop, locals, {});
  choose(
      is(perform("last_", shadows), Class::Undefined),
      [&] {
        emitLocalLoop(loop, locals, functions);
        return Values();
      },
      [&] {
        emitPlainLoop(loop);
        return Values();
      });
}
