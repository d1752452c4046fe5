// The entry that every builtin shares.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Arguments.h"
#include "MatDialect/Builtins/Overloads.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/SparseStorage.h"

namespace mat::runtime {

[[gnu::always_inline]] static Status
runBody(const Builtin &builtin, Call &call,
        SparseStorage::Overload overload = nullptr) {
  const BuiltinRules &rules = builtin.rules;
  if (call.nargin() < rules.arguments.least)
    return raiseNotEnoughInputs(call.context);
  if (call.nargin() > rules.arguments.most)
    return call.context.raise("MATLAB:maxrhs", "Too many input arguments.");
  if (call.nargout > rules.results)
    return call.context.raise("MATLAB:maxlhs", "Too many output arguments.");
  MAT_TRY(overload ? overload(builtin.callable, call) : builtin.body(call));
  for (int k = 0; k < call.nargout; ++k)
    if (!call.outs[k].isDefined())
      return call.context.raise("MATLAB:maxlhs", "Too many output arguments.");
  return Status::Ok;
}

static bool isAccepted(const Value &arg, unsigned accepts) {
  if (arg.cls() < Class::Sparse) [[likely]]
    return true;
  switch (arg.cls()) {
  case Class::Sparse:
    return accepts & AcceptsSparse;
  case Class::String:
    return (accepts & AcceptsStrings) || !arg.isScalar();
  case Class::Object:
    return accepts & AcceptsObjects;
  default:
    return true;
  }
}

/// What the body gets in place of an argument that it does not accept.
static Result<Value> adapt(Context &context, const Builtin &builtin,
                           const Value &arg) {
  if (arg.is(Class::Sparse))
    return makeFull(context, arg);
  if (arg.is(Class::String)) {
    const Value &chars = *arg.data<Value>();
    return chars.isDefined() ? chars : Value::empty(Class::Char);
  }
  // A builtin that knows no sparse arrays either is one that computes.
  if (builtin.rules.accepts & AcceptsSparse)
    return arg;
  Value numbers = MAT_TRY(objectClass(arg).underlying(context, arg));
  return numbers.isDefined() ? numbers : arg;
}

Status enterWithoutMethods(const Builtin &builtin, Call &call) {
  for (const Value &arg : call.args)
    if (arg.is(Class::Sparse))
      if (auto overload =
              sparseStorage(arg).findOverload(builtin.callable.name))
        return runBody(builtin, call, overload);
  std::vector<Value> args(call.args.begin(), call.args.end());
  for (Value &arg : args)
    if (!isAccepted(arg, builtin.rules.accepts))
      arg = MAT_TRY(adapt(call.context, builtin, arg));
  Call adapted{call.context, call.nargout, call.outs, args, call.captures};
  return runBody(builtin, adapted);
}

[[gnu::noinline]] static Status enterWithMethods(const Builtin &builtin,
                                                 Call &call) {
  if (!(builtin.rules.accepts & AcceptsObjects))
    if (auto *method = MAT_TRY(
            findOverload(call.context, builtin.callable.name, call.args)))
      return method->entry(*method, call);
  return enterWithoutMethods(builtin, call);
}

Status enterBuiltin(const Callable &self, Call &call) {
  const auto &builtin = reinterpret_cast<const Builtin &>(self);
  unsigned accepts = builtin.rules.accepts;
  statistics().typeTests += call.args.size();
  for (const Value &arg : call.args)
    if (!isAccepted(arg, accepts)) [[unlikely]]
      return enterWithMethods(builtin, call);
  return runBody(builtin, call);
}

} // namespace mat::runtime
