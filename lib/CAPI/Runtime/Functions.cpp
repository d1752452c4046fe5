// Calls from C, and back into it.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/CAPI/Host.h"
#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"
#include "MatDialect/Support/Scratch.h"

using namespace mat;
using namespace mat::capi;
using namespace mat::runtime;

MatStatus capi::callFromC(Host &host, CallBody body, const void *callee,
                          intptr_t numResults, MatValue *results,
                          intptr_t numArguments, const MatValue *arguments) {
  constexpr uintptr_t maxCount = 1 << 20;
  if (uintptr_t(numResults) > maxCount || uintptr_t(numArguments) > maxCount ||
      (numResults && !results))
    return wrap(refuse(host, "A count of arguments or results is wrong."));
  Scope scope(host);
  intptr_t numOuts = std::max<intptr_t>(numResults, 1);
  Scratch<Value, 8> values(numOuts + numArguments);
  Value *outs = values.data(), *args = outs + numOuts;
  Status status = [&] {
    for (intptr_t k = 0; k < numArguments; ++k)
      args[k] = MAT_TRY(take(host, arguments[k]));
    Call call{
        *host.context, int(numResults), outs, {args, size_t(numArguments)}};
    MAT_TRY(body(callee, host, call));
    return std::all_of(outs, outs + numResults, std::mem_fn(&Value::isDefined))
               ? Status::Ok
               : raiseTooManyOutputs(*host.context);
  }();
  for (intptr_t k = 0; results && k < numOuts; ++k)
    results[k] = failed(status) ? MatValue() : wrap(host, std::move(outs[k]));
  return wrap(status);
}

MatStatus matFunctionCall(MatValue function, intptr_t numResults,
                          MatValue *results, intptr_t numArguments,
                          const MatValue *arguments) {
  if (!function.ptr) {
    if (results)
      std::fill_n(results, std::max<intptr_t>(numResults, 1), MatValue());
    return MatStatusError;
  }
  auto body = [](const void *handle, Host &, Call &call) {
    return callValue(*static_cast<const Value *>(handle), call);
  };
  return callFromC(unwrap(function).host, body, &getValue(function), numResults,
                   results, numArguments, arguments);
}

int32_t matFunctionGetNumParameters(MatValue function) {
  const Value &value = getValue(function);
  return value.is(Class::Function) ? handleCallee(value).numParameters : 0;
}

int32_t matFunctionGetNumResults(MatValue function) {
  const Value &value = getValue(function);
  return value.is(Class::Function) ? handleCallee(value).numResults : 0;
}

namespace {
/// It is the owner of an empty array that the handle captures.
struct Callback final : UserData {
  Callback(Host &host, MatFunctionCallback body, MatDeleter deleter, void *data)
      : UserData(deleter, data), host(host), body(body) {}
  Host &host;
  MatFunctionCallback body;
};
} // namespace

static Status enterCallback(const Callable &, Call &call) {
  auto &callback = *static_cast<Callback *>(call.captures[0].array()->extra);
  Host &host = callback.host;
  size_t numOuts = std::max(call.nargout, 1);
  std::vector<MatValue> handles(numOuts);
  for (const Value &argument : call.args)
    handles.push_back(wrap(host, argument));
  call.context.error = {"MatDialect:callback", "A callback failed."};
  auto status = Status(callback.body({&host}, call.nargout, handles.data(),
                                     call.nargin(), handles.data() + numOuts,
                                     callback.data) != MatStatusOk);
  for (size_t k = 0; k < numOuts && !failed(status); ++k) {
    if (!handles[k].ptr && call.nargout == 0)
      break;
    Result<Value> result = handles[k].ptr ? take(host, handles[k])
                                          : raiseTooManyOutputs(call.context);
    if (result)
      call.outs[k] = std::move(*result);
    else
      status = Status::Error;
  }
  for (MatValue handle : handles)
    matValueDestroy(handle);
  return status;
}

MatValue matFunctionCreate(MatContext context, MatFunctionCallback callback,
                           MatDeleter deleter, void *userData) {
  static constexpr Callable callable{"callback", enterCallback, -1, -1};
  Host &host = unwrap(context);
  Result<Value> capture =
      borrowArray(*host.context, Class::UInt8, false, Shape(), nullptr,
                  new Callback(host, callback, deleter, userData));
  return capture
             ? wrap(host, makeHandle(*host.context, callable, {&*capture, 1}))
             : MatValue();
}

static Status enterAdded(const Callable &self, Call &call) {
  return callValue(static_cast<const HostFunctions::Function &>(self).handle,
                   call);
}

MatStatus matContextAddBuiltin(MatContext context, const char *name,
                               MatValue function) {
  Host &host = unwrap(context);
  Scope scope(host);
  return wrap([&] {
    Value handle = MAT_TRY(take(host, function));
    if (!handle.is(Class::Function) || !isIdentifier(toUtf16(name)))
      return refuse(host, "A builtin needs a valid name and a handle.");
    auto &[key, added] =
        *host.context->state<HostFunctions>().functions.try_emplace(name).first;
    added = {{key.c_str(), enterAdded, -1, -1}, std::move(handle)};
    return Status::Ok;
  }());
}
