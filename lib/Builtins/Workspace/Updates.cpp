// Calling a method that replaces its own object.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Arguments.h"
#include "MatDialect/Runtime/ClassDescription.h"
#include "MatDialect/Runtime/DefinedClass.h"
#include "MatDialect/Runtime/Interpreter.h"
#include "MatDialect/Runtime/Object.h"

using namespace mat::runtime;

Result<const Callable *> mat::runtime::findDottedMethod(Context &context,
                                                        const Value &object,
                                                        std::string_view name) {
  const DefinedClass &cls = definedClass(object);
  if (const Member *member = cls.findMember(toUtf16(name));
      member && member->method && member->permitsReading(context))
    return member->method;
  // After an object of an old-style class, a dot names a field.
  if (!context.resolver ||
      MAT_TRY(context.resolver->findClass(context, cls.name)) != &cls ||
      MAT_TRY(cls.findMethod(context, "subsref")) ||
      findStaticMethod(cls, name))
    return nullptr;
  return cls.findMethod(context, name);
}

MAT_BUILTIN(update_by_method_, .arguments = {2, many}, .effects = Effects::Any,
            .accepts = AcceptsAll,
            .summary = "Gives object.name(arguments), taking the object out of "
                       "the reference that holds it.") {
  Context &context = call.context;
  std::vector<Value> args(call.args.begin() + 1, call.args.end());
  args[0] = std::move(referent(call[0]));
  const Callable *method =
      MAT_TRY(findDottedMethod(context, args[0], toUtf8(textOf(call[1]))));
  if (method)
    return call.result(
        MAT_TRY(getInterpreter(context))->callGiving(*method, args));
  const Step path[] = {{Step::Field, call.args.subspan(1, 1)},
                       {Step::Paren, call.args.subspan(2)}};
  Value list = MAT_TRY(index(context, args[0], path));
  return listElements(list).empty() ? raiseTooManyOutputs(context)
                                    : call.result(listElements(list)[0]);
}

MAT_BUILTIN(update_by_name_, .arguments = {2, many}, .effects = Effects::Any,
            .accepts = AcceptsAll,
            .summary = "Like update_by_method_, for name(object, arguments), "
                       "which must be a method.") {
  Context &context = call.context;
  std::vector<Value> args(call.args.begin() + 1, call.args.end());
  args[0] = std::move(referent(call[0]));
  std::string name = toUtf8(textOf(call[1]));
  const Callable *method = MAT_TRY(findOverload(context, name, args));
  if (!method)
    return raiseUndefinedFunction(context, name);
  return call.result(
      MAT_TRY(getInterpreter(context))->callGiving(*method, args));
}

MAT_BUILTIN(holds_plainly_, .arguments = {2, 2}, .classes = "! logical",
            .shape = "! #, # -> $", .effects = Effects::Any,
            .accepts = AcceptsAll,
            .summary = "Whether a field or a property can be read and written "
                       "without running any code.") {
  const Member *member =
      call[0].is(Class::Object) && call[0].isScalar() && isText(call[1])
          ? definedClass(call[0]).findMember(textOf(call[1]))
          : nullptr;
  return call.result(Value::of(
      call[0].is(Class::Struct) ||
      (member && member->isWritable && member->permitsWriting(call.context))));
}
