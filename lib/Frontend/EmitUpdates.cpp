// Assignments that hand a value over, so that it changes without a copy.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/Syntax/Printer.h"
#include "MatDialect/Syntax/SearchPath.h"
#include "MatDialect/Syntax/Walk.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

/// `s.a = [s.a, x]`. Emptying the field first leaves the array unshared, so it
/// can grow in place. That is done only if nothing can see it or fail after it.
void Emitter::emitHeldAppend(const Expr &held, const MatrixExpr &matrix) {
  Values parts;
  guard([&] {
    parts = {emit(*matrix.rows.front().front())};
    llvm::append_range(parts, emitParts(matrix, 1));
  });
  Target target = emitTarget(held);
  Values question{number(matrix.rows.size() == 1)};
  llvm::append_range(question, parts);

  std::function<void(size_t)> emptyIfPlainFrom = [&](size_t depth) {
    if (depth == target.path.size())
      return assignTo(target, empty());
    Value isPlain = guardValue([&] {
      Value container = index(load(target.variable->slot),
                              llvm::ArrayRef(target.path).take_front(depth), {})
                            .front();
      const Step &step = target.path[depth];
      if (step.field && program.hasCompiledClasses())
        return test("holds_plainly_", {container, text(step.field)});
      return is(container,
                step.kind == PathStep::Brace ? Class::Cell : Class::Struct);
    });
    when(isPlain, [&] { emptyIfPlainFrom(depth + 1); });
  };
  Value isWorthwhile =
      guardValue([&] { return builtin("worth_appending_", question); });
  when(TruthOp::create(builder, builder.getI1Type(), isWorthwhile),
       [&] { emptyIfPlainFrom(0); });
  assignTo(target, guardValue([&] { return joinParts(matrix, parts); }));
}

/// If the call fails, what was handed over is lost, so nothing may see the
/// variable afterwards.
bool Emitter::tryUpdatingCall(const AssignStmt &assign) {
  std::optional<Chain> target = Chain::match(*assign.targets.front()),
                       value = Chain::match(*assign.value);
  if (assign.targets.size() != 1 || !target || !value || handler ||
      variables[target->head->slot].isIndirect || value->steps.empty() ||
      value->steps.back().kind != IndexStep::Kind::Paren ||
      value->steps.back().containsEnd || getCallee(*target))
    return false;
  if (value->head->slot == target->head->slot)
    return target->steps.empty() && tryUpdateByMethod(*value);
  std::optional<Callee> callee = getCallee(*value);
  if (!callee || variables[value->head->slot].slot ||
      callee->steps.size() != 1 || program.asksArgumentNames(*callee))
    return false;
  return target->steps.empty()
             ? tryUpdateByName(*target->head, *callee)
             : tryFieldUpdate(*assign.targets.front(), *callee);
}

/// Calls the row `name` with a Reference that alone holds the object.
Values Emitter::handOver(llvm::StringRef name, Slot slot, Value object,
                         llvm::StringRef method, ValueRange rest) {
  Values arguments{builtin("reference_", {}), text(method)};
  perform("store_", {arguments.front(), object});
  store(slot, undefined());
  llvm::append_range(arguments, rest);
  return {builtin(name, arguments)};
}

/// `a = a.name(...)`.
bool Emitter::tryUpdateByMethod(Chain call) {
  if (call.steps.size() != 2 || call.steps[0].kind != IndexStep::Kind::Field)
    return false;
  Slot slot = call.head->slot;
  Value base = loadDefined(*call.head);
  Path path = emitPath(call.steps, [&](llvm::ArrayRef<Step> prefix) {
    return index(base, prefix, {}).front();
  });
  store(slot, choose(
                  is(base, Class::Object),
                  [&] {
                    return handOver("update_by_method_", slot, base,
                                    call.steps[0].field,
                                    path.back().subscripts);
                  },
                  [&] { return index(base, path, {}); })
                  .front());
  return true;
}

/// `a = name(a, ...)`, where some class has a method of that name.
bool Emitter::tryUpdateByName(const NameExpr &variable, const Callee &callee) {
  Arguments written = getArguments(callee.steps);
  const auto *first = written.empty() ? nullptr : written[0]->getIf<NameExpr>();
  if (!first || first->slot != variable.slot ||
      !program.isMethodName(callee.name) || (callee.function && !callee.file) ||
      (callee.row && callee.row->rules.effects == runtime::Effects::None) ||
      getFrameUse(callee) != FrameUse::None)
    return false;
  Values arguments = emitSpread(written);
  store(variable.slot,
        choose(
            hasMethod(callee.name, arguments),
            [&] {
              return handOver("update_by_name_", variable.slot,
                              arguments.front(), callee.name,
                              ValueRange(arguments).drop_front());
            },
            [&] { return call(callee, arguments, {}); })
            .front());
  return true;
}

/// `s.a = f(..., s.a, ...)`, as in a recursion that rebuilds a tree.
bool Emitter::tryFieldUpdate(const Expr &held, const Callee &callee) {
  Chain chain = *Chain::match(held);
  Arguments written = getArguments(callee.steps);
  if (!callee.function || isLibraryFile(*callee.function->file) ||
      program.mayOwnDestructors(routine) || chain.steps.size() != 1 ||
      chain.steps[0].kind != IndexStep::Kind::Field)
    return false;
  const auto *found = llvm::find_if(written, [&](const Expr *argument) {
    return printExpr(*argument) == printExpr(held);
  });
  if (found == written.end())
    return false;

  Values before = emitSpread({written.begin(), found}),
         after = emitSpread({found + 1, written.end()});
  Target target = emitTarget(held);
  auto update = [&](bool takesOut) {
    Values arguments = before;
    arguments.append(index(loadDefined(*chain.head), target.path,
                           {takesOut ? Demand::Exactly : Demand::Spread}));
    arguments.append(after);
    if (takesOut)
      assignTo(target, number(0));
    assignTo(target, call(callee, arguments, {}).front());
    return Values();
  };
  auto record = BoxType::get(builder.getContext(), Fact::scalar(Class::Struct));
  choose(
      IsOp::create(builder, builder.getI1Type(), loadDefined(*chain.head),
                   record),
      [&] { return update(true); }, [&] { return update(false); });
  return true;
}
