// Chains of calls and subscripts.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"

#include "MatDialect/Runtime/Unicode.h"

#include <algorithm>

using namespace mat;
using namespace mat::evaluator;
using StepKind = syntax::IndexStep::Kind;

//===----------------------------------------------------------------------===//
// Subscripts
//===----------------------------------------------------------------------===//

Status Activation::evaluatePath(const Value &base, Steps steps,
                                PathBuffer &path, bool isTarget) {
  for (const syntax::IndexStep &step : steps) {
    path.startStep(step.kind == StepKind::Paren   ? Step::Paren
                   : step.kind == StepKind::Brace ? Step::Brace
                                                  : Step::Field);
    if (step.kind == StepKind::Field) {
      path.subscripts.push(Value::text(step.field));
      continue;
    }
    if (step.kind == StepKind::DynamicField) {
      path.subscripts.push(MAT_TRY(evaluate(*step.args[0])));
      continue;
    }
    // The arguments of a handle leave `end` to the array around the call.
    EndScope scope{&base, path, step.args.size(), isTarget};
    EndScope *outer = endScope;
    if (step.containsEnd && !(outer && base.is(Class::Function)))
      endScope = &scope;
    Status status = Status::Ok;
    for (size_t i = 0; i < step.args.size() && !failed(status); ++i) {
      --scope.remaining;
      status = evaluateInto(*step.args[i], path.subscripts);
    }
    endScope = outer;
    MAT_TRY(status);
  }
  return Status::Ok;
}

static constexpr char strayEnd[] = "MATLAB:m_illegal_reserved_keyword_usage";

Result<Value> Activation::evaluateEnd() {
  if (!endScope)
    return context.raise(
        strayEnd,
        "The end operator must be used within an array index expression.");
  Path path = endScope->path.path();
  Value indexed = *endScope->base;
  if (path.size() > 1 && indexed.isDefined()) {
    Result<Value> reached =
        index(context, indexed, path.first(path.size() - 1));
    // An assignment creates the levels that it does not find.
    if (!reached && !(endScope->isTarget && context.error.catchable))
      return Status::Error;
    indexed = reached ? std::move(*reached) : Value();
  }
  if (!indexed.isDefined())
    indexed = Value::empty();
  auto position = static_cast<int>(path.back().subscripts.size());
  return endOf(context, indexed, position,
               position + 1 + static_cast<int>(endScope->remaining));
}

Result<Value> Activation::indexValue(const Value &base, Steps steps,
                                     int nargout) {
  PathBuffer path;
  MAT_TRY(evaluatePath(base, steps, path, /*isTarget=*/false));
  callArguments = base.is(Class::Function) ? &steps.back() : nullptr;
  return index(context, base, path.path(), nargout);
}

Result<Value> Activation::evaluateChain(const syntax::IndexExpr &chain,
                                        int nargout) {
  if (const auto *superclass = chain.base->getIf<syntax::SuperclassExpr>())
    return callSuperclass(*superclass, chain.steps, nargout);
  const auto *name = chain.base->getIf<syntax::NameExpr>();
  if (!name)
    return indexValue(MAT_TRY(evaluate(*chain.base)), chain.steps, nargout);
  // A copy, since a call on the way may overwrite the variable.
  if (const Value *base = findVariable(name->slot))
    return indexValue(Value(*base), chain.steps, nargout);
  if (chain.steps[0].kind == StepKind::Field && !isMissingInput(*name))
    return callDotted(chain, nargout);
  return callName(*name, chain.steps, nargout);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

void Activation::forgetStaleMeanings() {
  if (code.generation == engine.generation)
    return;
  std::fill(code.meanings.begin(), code.meanings.end(), Meaning());
  code.dottedMeanings.clear();
  code.generation = engine.generation;
}

Result<Meaning> Activation::findMeaning(syntax::Slot index) {
  forgetStaleMeanings();
  if (!code.meanings[index])
    code.meanings[index] =
        MAT_TRY(engine.resolve(code.slotNames[index], &code.lexical));
  return code.meanings[index];
}

bool Activation::namesFunction(syntax::Slot index) {
  if (!slots || !code.function)
    return false;
  Result<Meaning> meaning = findMeaning(index);
  return meaning && *meaning;
}

const syntax::NameExpr *
Activation::findDisplayedVariable(const syntax::Expr &expr) {
  const auto *chain = expr.getIf<syntax::IndexExpr>();
  const auto *callee = chain ? chain->base->getIf<syntax::NameExpr>() : nullptr;
  if (!callee || callee->name != "display" || findVariable(callee->slot) ||
      chain->steps.size() != 1 || chain->steps[0].args.size() != 1)
    return nullptr;
  const auto *name = chain->steps[0].args[0]->getIf<syntax::NameExpr>();
  Result<Meaning> meaning = findMeaning(callee->slot);
  bool isBuiltin =
      meaning && meaning->callee == &findBuiltin("display")->callable;
  return isBuiltin && name && findVariable(name->slot) ? name : nullptr;
}

bool Activation::isMissingInput(const syntax::NameExpr &name) const {
  if (!slots || !code.scope.symbols[name.slot].isVariable)
    return false;
  const auto &inputs =
      code.function ? code.function->inputs : code.anonymous->inputs;
  for (size_t i = frame.nargin; i < inputs.size(); ++i)
    if (inputs[i].slot == name.slot)
      return true;
  return false;
}

Result<Value> Activation::callName(const syntax::NameExpr &name, Steps steps,
                                   int nargout) {
  if (isMissingInput(name))
    return raiseNotEnoughInputs(context);
  return callAndIndex(MAT_TRY(findMeaning(name.slot)), name.name, steps,
                      nargout);
}

/// The longest start of `a.b.c(x)` that names a function or a class's member.
static Result<Code::Dotted> resolveDotted(Code &code,
                                          const syntax::IndexExpr &chain) {
  std::string name = chain.base->as<syntax::NameExpr>().name;
  Code::Dotted longest;
  for (size_t length = 0;; name += '.' + chain.steps[length++].field) {
    if (Meaning meaning = MAT_TRY(code.engine.resolve(name, &code.lexical)))
      longest = {meaning, name, length};
    if (length == chain.steps.size() ||
        chain.steps[length].kind != StepKind::Field)
      break;
  }
  if (!longest.meaning)
    return code.engine.context.raise("MATLAB:undefinedVarOrClass",
                                     "Unable to resolve the name '%s'.",
                                     name.c_str());
  return longest;
}

Result<Value> Activation::callDotted(const syntax::IndexExpr &chain,
                                     int nargout) {
  forgetStaleMeanings();
  auto known = code.dottedMeanings.find(&chain);
  if (known == code.dottedMeanings.end())
    known =
        code.dottedMeanings.emplace(&chain, MAT_TRY(resolveDotted(code, chain)))
            .first;
  // A copy, since the call may change the search path.
  Code::Dotted dotted = known->second;
  return callAndIndex(dotted.meaning, dotted.name,
                      Steps(chain.steps).subspan(dotted.length), nargout);
}

/// `int64(9007199254740993)` keeps the digits that a double would lose.
static void keepLiteralExact(const std::string &callee, const syntax::Expr &arg,
                             Value &value) {
  const auto *negation = arg.getIf<syntax::UnaryExpr>();
  bool isNegative = negation && negation->op == syntax::UnaryOperator::Minus;
  const auto *number =
      (isNegative ? *negation->operand : arg).getIf<syntax::NumberExpr>();
  if (!number || number->integerWidth || number->integerBits >> 53 == 0 ||
      (callee != "int64" && callee != "uint64"))
    return;
  if (!isNegative)
    value = Value::of(number->integerBits);
  else if (number->integerBits >> 63 == 0)
    value = Value::of(-static_cast<int64_t>(number->integerBits));
}

Result<Value> Activation::callAndIndex(const Meaning &meaning,
                                       const std::string &name, Steps steps,
                                       int nargout) {
  Values args;
  const syntax::IndexStep *arguments = nullptr;
  if (!steps.empty() && steps[0].kind == StepKind::Paren &&
      !meaning.isConstant) {
    arguments = steps.data();
    steps = steps.subspan(1);
    // An unknown name may be a method of its arguments, but not if `end` treats
    // it as an array.
    if (failed(evaluateAll(arguments->args, args)))
      return !meaning && arguments->containsEnd &&
                     context.error.identifier == strayEnd
                 ? raiseUndefinedFunction(context, name)
                 : Status::Error;
    if (args.size() == 1)
      keepLiteralExact(name, *arguments->args[0], args[0]);
  }
  callArguments = arguments;
  if (steps.empty())
    return call(meaning, name, args.span(), nargout);
  return indexValue(MAT_TRY(call(meaning, name, args.span(), 1)), steps,
                    nargout);
}

Result<Value> Activation::call(const Meaning &meaning, const std::string &name,
                               std::span<const Value> args, int nargout) {
  if (meaning.nested)
    return callForList(context, MAT_TRY(makeHandleTo(meaning)), args, nargout);
  return callForList(context, *MAT_TRY(engine.dispatch(meaning, name, args)),
                     args, nargout);
}

void Activation::appendEnvironment(const syntax::Function *function,
                                   Values &environment) {
  if (!function)
    return;
  size_t size = getEnvironmentSize(function);
  bool isRunningHere = function == &code.lexical && !isInsideAnonymous;
  if (!isRunningHere && captures.size() >= size) {
    for (const Value &reference : captures.last(size))
      environment.push(reference);
    return;
  }
  for (size_t i = 0; i < function->scope.symbols.size(); ++i) {
    const syntax::Symbol &symbol = function->scope.symbols[i];
    if (!symbol.isShared)
      continue;
    Value &shared =
        function == code.function && slots ? slots[i] : frame.slot(symbol.name);
    if (!shared.is(Class::Reference))
      shared = makeReference(std::move(shared));
    environment.push(shared);
  }
  appendEnvironment(function->parent, environment);
}

std::string Activation::getArgumentName(int position) const {
  if (displayedName)
    return *displayedName;
  if (!callArguments ||
      static_cast<size_t>(position) >= callArguments->args.size())
    return {};
  // After a possible comma list, positions no longer match.
  for (int i = 0; i < position; ++i)
    if (const auto *chain = callArguments->args[i]->getIf<syntax::IndexExpr>())
      if (chain->steps.back().kind != StepKind::Paren)
        return {};
  const auto *name = callArguments->args[position]->getIf<syntax::NameExpr>();
  return name && frame.get(name->name) ? name->name : "";
}
