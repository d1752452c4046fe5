// Binding arguments, delivering results and calling handles.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/Unicode.h"
#include "Storage.h"

namespace mat::runtime {

/// The parameters or results before any `varargin` or `varargout`.
static int countNamed(int declared) {
  return declared < 0 ? -declared - 1 : declared;
}

Status bindArguments(const Callable &callee, const Call &call,
                     Value *parameters) {
  int named = countNamed(callee.numParameters);
  if (callee.numParameters >= 0 && call.nargin() > named)
    return raiseTooManyInputs(call.context);
  if (callee.numResults >= 0 && call.nargout > callee.numResults)
    return raiseTooManyOutputs(call.context);
  for (int k = 0; k < named; ++k)
    parameters[k] = k < call.nargin() ? call[k] : Value();
  if (callee.numParameters < 0)
    parameters[named] =
        call.nargin() > named
            ? MAT_TRY(makeCellRow(call.context, call.args.subspan(named)))
            : Value::empty(Class::Cell);
  return Status::Ok;
}

static Status raiseUnassigned(Context &context, const Callable &callee,
                              const std::string &name) {
  return context.raise(
      "MATLAB:unassignedOutputs",
      "Output argument \"%s\" (and possibly others) not assigned a value in "
      "the execution with \"%s\" function.",
      name.c_str(), callee.name);
}

Status deliverResults(const Callable &callee, const char *const *names,
                      Value *results, Call &call) {
  int named = countNamed(callee.numResults);
  int wanted = std::max(call.nargout, 1);
  for (int k = 0; k < std::min(named, wanted); ++k) {
    if (!results[k].isDefined() && k < call.nargout)
      return raiseUnassigned(call.context, callee, names[k]);
    call.outs[k] = std::move(results[k]);
  }
  if (callee.numResults >= 0 || wanted <= named)
    return Status::Ok;

  const Value &rest = results[named];
  if (rest.isDefined() && !rest.is(Class::Cell))
    return call.context.raise("MATLAB:VarargoutNotCell",
                              "The variable varargout must be a cell array.");
  int64_t available = rest.isDefined() ? rest.numel() : 0;
  if (call.nargout > named + available)
    return raiseUnassigned(call.context, callee,
                           "varargout{" + std::to_string(available + 1) + "}");
  for (int k = named; k < wanted && k - named < available; ++k)
    call.outs[k] = rest.data<Value>()[k - named];
  return Status::Ok;
}

Result<const Callable *> findOverload(Context &context, std::string_view name,
                                      std::span<const Value> args) {
  const ObjectClass *dominant = nullptr;
  for (const Value &arg : args) {
    if (!arg.is(Class::Object))
      continue;
    const ObjectClass &cls = objectClass(arg);
    if (!dominant || std::count(cls.inferiorClasses.begin(),
                                cls.inferiorClasses.end(), dominant->name))
      dominant = &cls;
  }
  if (!dominant)
    return nullptr;
  return dominant->findMethod(context, name);
}

Result<Value> toHandle(Context &context, const Value &function) {
  if (function.is(Class::Function))
    return function;
  if (!isText(function))
    return context.raise("MATLAB:feval:argMustBeStringOrHandle",
                         "A function must be given by its handle or its name, "
                         "not by a value of class %s.",
                         className(function));
  std::string name = toUtf8(textOf(function));
  Value handle;
  if (context.resolver)
    handle = MAT_TRY(context.resolver->findFunction(context, name));
  if (!handle.isDefined())
    return raiseUndefinedFunction(context, name);
  return handle;
}

Status callValue(const Value &function, Call &call) {
  Context &context = call.context;
  MAT_TRY(context.poll());
  bool hasObject =
      std::any_of(call.args.begin(), call.args.end(),
                  [](const Value &arg) { return arg.is(Class::Object); });
  bool isNamed = function.is(Class::Function)
                     ? *handleCallee(function).name != '@'
                     : isText(function);
  if (hasObject && isNamed) {
    std::string name = isText(function) ? toUtf8(textOf(function))
                                        : handleCallee(function).name;
    if (const Callable *method =
            MAT_TRY(findOverload(context, name, call.args)))
      return method->entry(*method, call);
  }
  // The copy outlives any change that the callee makes to the variable.
  Value handle = MAT_TRY(toHandle(context, function));
  const Callable &callee = handleCallee(handle);
  Call inner{context, call.nargout, call.outs, call.args,
             handleCaptures(handle)};
  return callee.entry(callee, inner);
}

static Status invoke(const Callable &callee, Call &call) {
  MAT_TRY(call.context.poll());
  return callee.entry(callee, call);
}
static Status invoke(const Value &function, Call &call) {
  return callValue(function, call);
}

template <typename Callee>
static Result<Value> collectResults(Context &context, const Callee &callee,
                                    std::span<const Value> args, int nargout) {
  Value results;
  Call call{context, nargout, &results, args};
  if (nargout > 1) {
    results = MAT_TRY(Value::create(context, Class::List, Shape(1, nargout)));
    call.outs = results.mutableData<Value>();
  }
  MAT_TRY(invoke(callee, call));
  for (int k = 0; k < nargout; ++k)
    if (!call.outs[k].isDefined())
      return raiseTooManyOutputs(context);
  if (!results.isDefined())
    return Value::empty(Class::List);
  return results;
}

Result<Value> callForList(Context &context, const Value &function,
                          std::span<const Value> args, int nargout) {
  return collectResults(context, function, args, nargout);
}

Result<Value> callForList(Context &context, const Callable &callee,
                          std::span<const Value> args, int nargout) {
  return collectResults(context, callee, args, nargout);
}

Result<Value> callOne(Context &context, const Callable &callee,
                      std::span<const Value> args) {
  return collectResults(context, callee, args, 1);
}

Result<Value> callOne(Context &context, const Value &function,
                      std::span<const Value> args) {
  return collectResults(context, function, args, 1);
}

Status callForEffect(Context &context, const Value &function,
                     std::span<const Value> args) {
  MAT_TRY(collectResults(context, function, args, 0));
  return Status::Ok;
}

} // namespace mat::runtime
