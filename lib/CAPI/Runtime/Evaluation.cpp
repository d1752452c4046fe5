// Finding functions and running text, through the evaluator.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/CAPI/Host.h"
#include "MatDialect/Evaluator/Evaluator.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Frame.h"
#include "MatDialect/Runtime/Interpreter.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat;
using namespace mat::capi;
using namespace mat::runtime;

static Interpreter &requireEvaluator(Context &context) {
  if (!context.resolver)
    evaluator::installEvaluator(context, {});
  return **getInterpreter(context);
}

static Frame &getBase(Context &context) {
  return *context.state<FrameStack>().base;
}

MatValue matFunctionFind(MatContext context, const char *name) {
  Host &host = unwrap(context);
  Scope scope(host);
  requireEvaluator(*host.context);
  return wrap(host, toHandle(*host.context, Value::text(name)));
}

MatStatus matContextEvaluate(MatContext context, const char *code) {
  Scope scope(unwrap(context));
  auto &frames = getContext(context).state<FrameStack>();
  Frame *running = std::exchange(frames.current, frames.base);
  requireEvaluator(getContext(context));
  Status status = evaluator::runScriptText(getContext(context), code);
  frames.current = running;
  return wrap(status);
}

MatValue matContextGetVariable(MatContext context, const char *name) {
  const Value *variable = getBase(getContext(context)).get(name);
  if (variable)
    return wrap(unwrap(context), *variable);
  return wrap(unwrap(context),
              raiseUndefinedVariable(getContext(context), name));
}

MatStatus matContextSetVariable(MatContext context, const char *name,
                                MatValue value) {
  Host &host = unwrap(context);
  Scope scope(host);
  return wrap([&] {
    if (!isIdentifier(toUtf16(name)))
      return refuse(host, "The name of a variable is not valid.");
    getBase(*host.context).set(name, MAT_TRY(take(host, value)));
    return Status::Ok;
  }());
}
