// Calls, and handles to functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Syntax/Printer.h"

#include "llvm/Support/xxhash.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

Values Emitter::emitCall(const Callee &callee, Demand demand) {
  if (Value literal = emitWideInteger(callee))
    return supply(literal, demand);
  Steps rest = callee.steps;
  Values arguments;
  if (!rest.empty() && rest.front().kind == IndexStep::Kind::Paren &&
      !callee.isConstant)
    arguments = emitSpread(std::exchange(rest, rest.drop_front()).front().args);
  if (rest.empty())
    return call(callee, arguments, demand);
  return emitIndex(call(callee, arguments, {}).front(), rest, demand);
}

/// Like `emitCall`, for steps that are already evaluated.
Values Emitter::callAlong(const Callee &callee, llvm::ArrayRef<Step> path,
                          Demand demand) {
  ValueRange arguments;
  if (!path.empty() && path.front().kind == PathStep::Paren)
    arguments = std::exchange(path, path.drop_front()).front().subscripts;
  if (path.empty())
    return call(callee, arguments, demand);
  return index(call(callee, arguments, {}).front(), path, demand);
}

Values Emitter::call(const Callee &callee, ValueRange arguments,
                     Demand demand) {
  if (callee.row)
    return callRow(callee, arguments, demand);
  if (callee.function && !program.mayBeOverloaded(callee))
    return callDirectly(callee, arguments, demand);

  auto lookUp = [&] {
    return callByName(text(callee.name), arguments, demand);
  };
  if (!callee.function) {
    Values results = lookUp();
    // What a constructor gives is known, and so not worth a stage.
    if (callee.file && callee.file->classDef &&
        callee.name == getQualifiedName(*callee.file) &&
        !program.mayChangePath() && results.size() == 1 &&
        demand.kind != Demand::Statement && results[0].getType() == boxType) {
      auto object = CastOp::create(
          builder, BoxType::get(builder.getContext(), Fact::of(Class::Object)),
          results[0]);
      object->setAttr(promiseAttribute, builder.getUnitAttr());
      results[0] = CastOp::create(builder, boxType, object);
    }
    return results;
  }
  return choose(hasMethod(callee.name, arguments), lookUp,
                [&] { return callDirectly(callee, arguments, demand); });
}

Value Emitter::hasMethod(llvm::StringRef name, ValueRange arguments) {
  Values query{text(name)};
  llvm::append_range(query, arguments);
  return test("has_method_", query);
}

Values Emitter::callBuiltin(llvm::StringRef name, ValueRange leading,
                            ValueRange arguments, Demand demand) {
  Values all(leading);
  llvm::append_range(all, arguments);
  return callDirectly({name.str(), {}, nullptr, runtime::findBuiltin(name)},
                      all, demand);
}

Values Emitter::callByName(Value name, ValueRange arguments, Demand demand) {
  // The caller decides whose imports and private functions count.
  const Function &caller = *routine.function;
  std::string file =
      caller.file->folder.empty() ? "-e" : getAbsolutePath(*caller.file);
  auto identity = double(llvm::xxh3_64bits(file + '>' + caller.name) >> 11 | 1);
  return callBuiltin(
      "call_named_",
      {number(hasFrame ? 0 : identity), text(file), text(caller.name), name},
      arguments, demand);
}

/// `object@Base(...)` in a constructor, or `method@Base(...)`.
Values Emitter::emitSuperclassCall(const SuperclassExpr &callee, Steps steps,
                                   Demand demand) {
  if (getOwnerName(*routine.function).empty())
    return supply(raise("MATLAB:class:invalidSuperClassCall",
                        "A superclass can only be called from a method."),
                  demand);
  Values arguments = emitSpread(getArguments(steps));
  steps = steps.drop_front(!steps.empty() &&
                           steps.front().kind == IndexStep::Kind::Paren);
  const NameExpr &member = *callee.member;
  Value base = text(callee.className);
  if (routine.function == findConstructor(*routine.function->file) &&
      !routine.anonymous &&
      member.slot == routine.function->outputs.front().slot) {
    Value object = callBuiltin("construct_superclass_",
                               {base, load(member.slot)}, arguments, {})[0];
    store(member.slot, object);
    return supply(demand.kind == Demand::Statement ? undefined() : object,
                  demand);
  }
  Values results = callBuiltin("call_superclass_", {base, text(member.name)},
                               arguments, steps.empty() ? demand : Demand());
  return steps.empty() ? results : emitIndex(results.front(), steps, demand);
}

Values Emitter::callDirectly(const Callee &callee, ValueRange arguments,
                             Demand demand) {
  if (demand.kind == Demand::Counted)
    return callHandle(makeHandle(callee), arguments, demand);
  llvm::SmallVector<mlir::Type> types(demand.count, boxType);
  bool isStatement = demand.kind == Demand::Statement;
  if (callee.row)
    return BuiltinOp::create(builder, types, callee.name, arguments,
                             isStatement)
        .getResults();
  Values operands(
      llvm::ArrayRef(shared).take_front(countInherited(*callee.function)));
  llvm::append_range(operands, arguments);
  return CallOp::create(builder, types,
                        parent.getSymbol(*callee.function).getValue(), operands,
                        isStatement)
      .getResults();
}

Values Emitter::callHandle(Value handle, ValueRange arguments, Demand demand) {
  return index(handle, Step{PathStep::Paren, arguments}, demand);
}

Value Emitter::makeHandle(const Callee &callee) {
  if (callee.row)
    return ClosureOp::create(builder, boxType,
                             builder.getStringAttr(callee.name), ValueRange());
  return ClosureOp::create(
      builder, boxType, parent.getSymbol(*callee.function),
      llvm::ArrayRef(shared).take_front(countInherited(*callee.function)));
}

/// Has the evaluator compute `expr`, which reads no variable but `slots`.
Value Emitter::evaluate(const Expr &expr, llvm::ArrayRef<Slot> slots) {
  Values named;
  for (Slot slot : slots) {
    Value reference = builtin("reference_", {});
    perform("store_", {reference, load(slot)});
    named.append({text(scope.symbols[slot].name), reference});
  }
  Value temporary = openFrame(named);
  Value result = builtin("eval", text(printExpr(expr)));
  perform("close_frame_", temporary);
  return result;
}

Value Emitter::emitHandle(const HandleExpr &handle) {
  if (llvm::StringRef(handle.name).contains('.') && variables[handle.slot].slot)
    return evaluate(handle, handle.slot);
  Callee callee = program.resolve(*routine.function, handle.name);
  if (callee.row || callee.function)
    return makeHandle(callee);
  return evaluate(handle, {});
}

Value Emitter::emitAnonymous(const AnonymousExpr &anonymous) {
  ModuleEmitter::Captures captures;
  Values values;
  for (auto [slot, symbol] : llvm::enumerate(anonymous.scope.symbols)) {
    if (symbol.outerSlot == noSlot)
      continue;
    if (variables[symbol.outerSlot].slot) {
      captures.slots.push_back(slot);
      values.push_back(load(symbol.outerSlot));
    }
    if (const Function *local =
            findLocalFunction(*routine.function, symbol.name))
      captures.numShared = std::max(captures.numShared, countInherited(*local));
  }
  values.insert(values.begin(), shared.begin(),
                shared.begin() + captures.numShared);
  return ClosureOp::create(
      builder, boxType,
      parent.getSymbol({routine.function, &anonymous}, std::move(captures)),
      values);
}
