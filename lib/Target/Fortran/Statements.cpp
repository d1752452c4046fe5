// Assignments, calls and checks.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

void Procedure::emit(std::string text) {
  out->push_back(
      Statement::simple(std::move(text), variables.getFirstLine(current)));
}

Statements Procedure::collect(Action action) {
  Statements statements;
  llvm::SaveAndRestore redirect(out, &statements);
  action();
  return statements;
}

/// A temporary for the rest of the statement.
Variable &Procedure::borrow(const Storage &given) {
  Storage storage = given;
  storage.grows = false;
  auto found = llvm::find_if(temporaries, [&](Variable *temporary) {
    return temporary->storage == storage && !busy.contains(temporary);
  });
  Variable *temporary =
      found != temporaries.end()
          ? *found
          : temporaries.emplace_back(&variables.all.emplace_back(
                names.claim("tmp"), storage, Variable::Local, true));
  busy.insert(temporary);
  written.insert(temporary);
  borrowedIn[current->getBlock()].insert(temporary);
  return *temporary;
}

//===----------------------------------------------------------------------===//
// Errors
//===----------------------------------------------------------------------===//

void Procedure::refuse(Location loc, const Twine &why) {
  program.refusals.emplace_back(loc, why.str());
}

/// The place of the current statement, for a message.
Expr Procedure::where() {
  unsigned line = variables.getFirstLine(current);
  if (mode.unwinds)
    return line ? Expr("here // '" + std::to_string(line) + '\'', Kind::Text)
                : text("");
  StringRef file = llvm::sys::path::filename(getFile(current->getLoc()));
  return text(line ? file.str() + ':' + std::to_string(line) : "");
}

/// The way of an error out of the current statement.
Statements Procedure::leave() {
  TryOp handler = variables.handlers.lookup(current->getBlock());
  return {handler ? handlerJumps[handler] : Statement::jump(Statement::Leave)};
}

void Procedure::failIf(const Expr &condition, StringRef routine,
                       Exprs arguments) {
  if (isFalse(condition))
    return;
  arguments.insert(arguments.begin(), where());
  Statements body{
      Statement::simple("call " + call(routine, arguments, Kind::None).text)};
  if (mode.unwinds)
    llvm::append_range(body, leave());
  out->push_back(Statement::when(condition, std::move(body),
                                 variables.getFirstLine(current)));
  out->back().isUnusual = true;
  if (condition.literal && !mode.unwinds)
    out->back() = Statement::simple(out->back().body[0].text, out->back().line);
}

void Procedure::check(const Expr &isWrong, StringRef identifier,
                      StringRef message) {
  Exprs arguments{text(message)};
  if (mode.unwinds)
    arguments.push_back(text(identifier));
  if (!mode.omitsChecks)
    failIf(isWrong, "fail", arguments);
}

void Procedure::assume(Operation *op, const Expr &isViolated, StringRef what) {
  if (isFalse(isViolated))
    return;
  if (mode.usesRuntime) {
    Expr &known = violations[op->getResult(0)];
    known = known ? either(known, isViolated) : isViolated;
  } else if (!mode.stopsOnGuess) {
    refuse(op->getLoc(), what);
  } else if (!mode.omitsChecks) {
    failIf(isViolated, what.empty() ? "size_error" : "fail",
           what.empty() ? Exprs() : Exprs{text(what)});
  }
}

void Procedure::unlessViolated(Operation *op, Action typedForm,
                               Action boxedForm) {
  Expr violation = violations.lookup(op->getResult(0));
  if (!violation)
    return typedForm();
  Statement choice =
      Statement::when(violation, {}, variables.getFirstLine(current));
  choice.otherwise = collect(typedForm);
  llvm::SaveAndRestore inFallback(isFallback, true);
  // What the fallback computes is not there for anything after it.
  llvm::SaveAndRestore forget(evaluated);
  bool wasTyped = !callsRuntime.contains(current->getBlock());
  choice.body = collect(boxedForm);
  if (wasTyped && !loops.getLoopFor(current->getBlock()))
    callsRuntime.erase(current->getBlock());
  program.hasTypedLoops |= program.hotness.isHot(current->getBlock(), loops);
  out->push_back(std::move(choice));
}

void Procedure::printGuard(GuardOp op) {
  Operation *test = op.getCondition().getDefiningOp();
  std::string what = "a row and a column differ in length";
  if (auto root = dyn_cast_if_present<StaysRealOp>(test))
    what = ("the result of " + root.getName() + " is complex").str();
  if (auto truth = dyn_cast_if_present<TruthOp>(test);
      truth && matchBuiltin(truth.getValue(), {"or"}))
    what = "an empty matrix is reduced";
  if (auto type = dyn_cast_if_present<IsOp>(test)) {
    StringRef variable = getVariableName(resolve(type.getValue()));
    Fact tested = type.getTested().getFact(), known = factOf(type.getValue());
    what = (variable.empty() ? "a value" : variable.str()) +
           (!tested.shape.isScalar()     ? " has fewer than two rows"
            : !known.shape.isScalar()    ? " is not a scalar"
            : tested.range.mayBeFraction ? " is NaN"
            : known.range.mayBeFraction  ? " is not a whole number"
                                         : " is too large for an integer");
  }
  if (!mode.stopsOnGuess)
    refuse(op.getLoc(), what);
  if (!mode.omitsChecks)
    failIf(negate(getSettled(op.getCondition())), "fail", {text(what)});
}

void Procedure::printDefined(DefinedOp op) {
  Expr value = get(op.getValue()), isMissing = boolean(!value);
  if (value.isBox())
    isMissing = call("is_undefined", value, Kind::Logical);
  else if (Variable *variable = variables.get(op.getValue());
           variable && variable->storage.isOptional)
    isMissing = negate(call("allocated", value, Kind::Logical));
  if (!factOf(op.getValue()).mayBe(Class::Undefined))
    isMissing = boolean(false);
  Exprs arguments{text(op.getName())};
  if (op.getResultOf())
    arguments.emplace_back("result_of=" + text(*op.getResultOf()).text,
                           Kind::Text);
  else if (op.getParameter())
    arguments.emplace_back("is_parameter=.true.", Kind::Logical);
  failIf(isMissing, "undefined_error", arguments);
  Variable *target = variables.get(op), *source = variables.get(op.getValue());
  if (target && source)
    copy(*target, *source, factOf(op), variables.dies(op.getValue(), op));
  else if (target)
    store(*target, value, factOf(op));
}

//===----------------------------------------------------------------------===//
// Assignments
//===----------------------------------------------------------------------===//

/// Whether this is certainly the first time that `variable` is given a value.
bool Procedure::isFresh(Variable &variable) {
  return written.insert(&variable).second &&
         !interface.function->hasAttr(attr::continuation) &&
         !loops.getLoopFor(current->getBlock());
}

/// The allocatable array that holds `variable`.
Expr Procedure::getRoom(Variable &variable) {
  if (!variable.storage.grows)
    return name(variable.name, variable.storage);
  Variable *&room = rooms[&variable];
  if (!room) {
    room = &variables.all.emplace_back(names.claim(variable.name + "_room"),
                                       variable.storage);
    room->storage.grows = false;
    room->storage.isOptional = true;
  }
  return name(room->name, room->storage);
}

void Procedure::point(Variable &variable) {
  if (variable.storage.grows)
    emit(variable.name + " => " + getRoom(variable).text);
}

void Procedure::storeUniform(Variable &variable, const Expr &value) {
  const Storage &storage = variable.storage;
  Expr element = value.shaped(0, {});
  element = convert(element, storage.kind);
  if (storage.isFixed())
    return emit(variable.name + " = " + element.text);
  Exprs extents;
  for (unsigned dim : getMembers(storage.dims))
    extents.push_back(value.getExtent(dim));
  // A failed `allocate` cannot be caught, and does not know the limit.
  if (isFresh(variable) && !mode.unwinds &&
      llvm::all_of(extents, [](const Expr &extent) {
        return extent.range.high <= maxExtent;
      })) {
    emit("allocate (" + call(getRoom(variable).text, extents, Kind::None).text +
         ", source=" + element.text + ')');
    ++allocations;
    return point(variable);
  }
  Exprs arguments{getRoom(variable), element};
  for (const Expr &extent : extents)
    arguments.push_back(convert(extent, Kind::Int64));
  emit("call " + call(program.support.use("fill", storage.kind, extents.size()),
                      arguments, Kind::None)
                     .text);
  if (mode.unwinds)
    checkFailure();
  point(variable);
}

void Procedure::store(Variable &variable, Expr value, const Fact &fact) {
  const Storage &storage = variable.storage;
  if (value.isUniform && !storage.isBox())
    return storeUniform(variable, value);
  bool isFirst = isFresh(variable);
  if (!value) {
    std::string room = storage.isOptional ? getRoom(variable).text : "";
    if (storage.isBox() && (!isFirst || variable.isDummy()))
      emit("call release(" + variable.name + ')');
    else if (storage.isOptional && !isFirst)
      emit("if (allocated(" + room + ")) deallocate (" + room + ')');
    return;
  }
  if (storage.isBox()) {
    if (!mode.usesRuntime && !value.isBox())
      refuse(current->getLoc(),
             (variable.isTemporary ? "a value" : '\'' + variable.name + '\'') +
                 " is not always an array of one numeric class");
    emit(variable.name + " = " + box(value, fact).text);
    if (value.isBox() && !value.isCheap)
      checkFailure();
    return;
  }
  if (value.isBox())
    return unbox(variable, value);
  value = convertForAssignment(fit(value, storage.dims), storage.kind);
  // gfortran 12 warns that a procedure's first allocations by assignment read
  // the bounds of their arrays.
  if (isFirst && storage.dims && !storage.isFixed() &&
      (allocations++ < 3 || value.isName))
    emit("allocate (" + getRoom(variable).text +
         ", source=" + convert(value, storage.kind).text + ')');
  else
    emit(getRoom(variable).text + " = " +
         (storage.grows && value.dims &&
                  StringRef(value.text).contains(variable.name)
              ? hold(value).text
              : value.text));
  point(variable);
}

void Procedure::copy(Variable &target, Variable &source, const Fact &fact,
                     bool isLast) {
  if (&target == &source)
    return;
  Expr value = name(source.name, source.storage);
  if (value.isBox() && isLast && source.role != Variable::Out)
    value.text = "moved(" + value.text + ')';
  if (isLast && target.storage == source.storage && source.storage.dims &&
      source.storage.isAllocatable() && source.role == Variable::Local) {
    written.insert(&target);
    return emit("call move_alloc(" + source.name + ", " + target.name + ')');
  }
  auto transfer = [&] {
    Dims dims = target.storage.isBox() ? getDims(fact) : target.storage.dims;
    store(target, fit(value, value.dims & dims), fact);
  };
  if (!source.storage.isOptional || !fact.mayBe(Class::Undefined))
    return transfer();
  Statement choice = Statement::when(
      call("allocated", getRoom(source), Kind::Logical), collect(transfer));
  choice.otherwise = collect([&] { store(target, {}, fact); });
  out->push_back(std::move(choice));
}

/// Computes the operation that defines `value`.
void Procedure::assign(Variable &variable, Value value) {
  Operation *op = value.getDefiningOp();
  Expr result = evaluated.contains(value) ? evaluated[value] : evaluate(op);
  if (violations.contains(value))
    written.insert(&variable);
  unlessViolated(
      op, [&] { store(variable, result, factOf(value)); },
      [&] { store(variable, evaluateBoxed(op), factOf(value)); });
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

Expr Procedure::getArgument(Value value, const Storage &storage) {
  if (storage.isBox())
    return getBoxed(value, /*isConsumed=*/true);
  if (Expr typed = storage.isOptional ? Expr() : getSettled(value)) {
    typed = convert(fit(typed, storage.dims), storage.kind);
    // gfortran 12 loses the transpose of a result on its way to a `contiguous`
    // dummy. The matrices of the support module are therefore not such dummies.
    return !storage.isFixed() &&
                   StringRef(typed.text).ltrim('(').starts_with("transpose(")
               ? hold(typed)
               : typed;
  }
  Variable &temporary = borrow(storage);
  if (Variable *source = variables.get(value))
    copy(temporary, *source, factOf(value), /*isLast=*/false);
  else
    store(temporary, get(value), factOf(value));
  return name(temporary.name, storage);
}

void Procedure::printCall(func::CallOp op) {
  Interface &callee = *program.interfaces.getCallee(op);
  SmallVector<Variable *> receivers;
  for (auto [dummy, result] : llvm::zip(callee.results, op.getResults())) {
    Variable *variable = variables.get(result);
    receivers.push_back(dummy.storage.kind == Kind::None ? nullptr
                        : variable && variable->storage == dummy.storage
                            ? variable
                            : &borrow(dummy.storage));
  }
  Exprs arguments;
  for (auto [dummy, value] : llvm::zip(callee.parameters, op.getOperands())) {
    if (dummy.storage.kind == Kind::None) {
      if (Operation *source = resolve(value).getDefiningOp();
          source && variables.isInlined(source))
        settle(resolve(value));
    } else if (!dummy.partner) {
      arguments.push_back(getArgument(value, dummy.storage));
    } else {
      Variable &receiver = *receivers[*dummy.partner];
      if (Variable *source = variables.get(value))
        copy(receiver, *source, factOf(value), /*isLast=*/false);
      else
        store(receiver, getSettled(value), factOf(value));
      arguments.push_back(name(receiver.name, receiver.storage));
    }
  }
  for (auto [dummy, receiver] : llvm::zip(callee.results, receivers))
    if (receiver && !dummy.partner)
      arguments.push_back(name(receiver->name, receiver->storage));
  written.insert_range(receivers);
  emit("call " + call(callee.name, arguments, Kind::None).text);
  if (mode.unwinds)
    checkFailure();
  for (auto [receiver, result] : llvm::zip(receivers, op.getResults()))
    if (Variable *variable = variables.get(result); variable && receiver)
      copy(*variable, *receiver, factOf(result), /*isLast=*/true);
    else if (receiver && receiver->storage.isBox())
      emit("call release(" + receiver->name + ')');
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

void Procedure::printStatement(Operation *op) {
  Variable *target =
      op->getNumResults() ? variables.get(op->getResult(0)) : nullptr;
  auto builtin = dyn_cast<BuiltinOp>(op);
  auto range = dyn_cast<RangeCountOp>(op);
  if (isa<KeepOp, ExpectOp>(op) || printLowered(op))
    return;
  if (range && variables.getLoop(range)) {
    controls[op] = evaluateRange(op).text;
  } else if (auto guard = dyn_cast<GuardOp>(op)) {
    printGuard(guard);
  } else if (auto defined = dyn_cast<DefinedOp>(op)) {
    printDefined(defined);
  } else if (isa<func::CallOp>(op) &&
             !program.interfaces.getCallee(op)->isFunction) {
    printCall(cast<func::CallOp>(op));
  } else if (isCopy(op)) {
    Value value = resolve(op->getOperand(0));
    Variable *source = variables.get(value);
    if (target && source)
      copy(*target, *source, factOf(op->getResult(0)),
           variables.dies(value, op));
    else if (!isLiteral(value))
      assign(target ? *target : borrow(getStorage(value)), value);
    else if (target && target->role != Variable::Constant)
      store(*target, getLiteral(value), factOf(value));
  } else if (isa<AssignOp, DeleteOp, AppendOp>(op)) {
    Variable &updated = target ? *target : borrow(getStorage(op->getResult(0)));
    if (!isa<AssignOp>(op) || !printStore(cast<AssignOp>(op), updated))
      printBoxedUpdate(op, updated);
  } else if (builtin && (printEffect(builtin) || printSizes(builtin) ||
                         printExtremes(builtin))) {
    return;
  } else if (target && target->storage.isBox() && op->getNumOperands() > 1 &&
             matchBuiltin(op->getResult(0), {"horzcat", "vertcat"}) &&
             variables.get(op->getOperand(0)) == target) {
    printBoxedUpdate(op, *target);
  } else if ((op->getNumResults() != 1 && !isa<func::CallOp>(op)) ||
             (!target && (!isa<func::CallOp>(op) &&
                          (!program.interfaces.isPure(op) ||
                           getStorage(op->getResult(0)).kind == Kind::None)))) {
    printBoxed(op);
  } else {
    assign(target ? *target : borrow(getStorage(op->getResult(0))),
           op->getResult(0));
  }
}

/// A box that outlived its value would delay a destructor, or make a store
/// copy.
void Procedure::finishStatement(Operation *op) {
  bool hasDestructors = isa<KeepOp>(op);
  llvm::SetVector<Variable *> dead;
  for (Value leaf : variables.getLeaves(op))
    if (Variable *variable = variables.get(leaf);
        variable->storage.isBox() && variables.dies(leaf, op) &&
        (variable->isTemporary || hasDestructors) && !moved.contains(leaf) &&
        !isCopy(op))
      dead.insert(variable);
  for (Value result : op->getResults())
    dead.remove(variables.get(result));
  if (!op->hasTrait<OpTrait::IsTerminator>())
    for (Variable *variable : dead)
      emit("call release(" + variable->name + ')');
  evaluated.clear();
  violations.clear();
  moved.clear();
  // The bounds of a `do` are read after the copies on the way to it.
  if (!controls.contains(op))
    busy.clear();
}
