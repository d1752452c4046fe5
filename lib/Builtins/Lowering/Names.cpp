// What compiled code does with the names of functions as it runs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/DefinedClass.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Frame.h"
#include "MatDialect/Runtime/Interpreter.h"
#include "MatDialect/Runtime/NameCache.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat::runtime;

namespace {
/// What a name meant in one function, in one generation of the search path.
struct KnownFunction {
  Value handle;
  uint64_t caller = 0, generation = 0;
};

struct KnownNames final : ContextState {
  void releaseValues() override { functions.clear(); }

  NameCache<KnownFunction> functions;
  NameCache<const ObjectClass *> classes;
};
} // namespace

/// A handle to what `name` means in the current frame.
static Result<Value> findInFrame(Context &context, std::u16string_view name) {
  std::string narrow = toUtf8(name);
  Value handle;
  if (context.resolver)
    handle = MAT_TRY(context.resolver->findFunction(context, narrow));
  if (!handle.isDefined())
    return raiseUndefinedFunction(context, narrow);
  return handle;
}

/// Likewise inside the function that the first arguments of `call_named_` stand
/// for, which keeps no frame.
static Result<Value> findInCaller(Call &call, uint64_t caller,
                                  std::u16string_view name) {
  Context &context = call.context;
  auto &functions = context.state<KnownNames>().functions;
  uint64_t generation =
      context.resolver
          ? static_cast<Interpreter *>(context.resolver)->generation
          : 0;
  if (KnownFunction &known = functions.find(name, caller >> 1);
      known.caller == caller && known.generation == generation)
    return known.handle;

  std::string file = toUtf8(textOf(call[1])),
              function = toUtf8(textOf(call[2]));
  Frame frame(context.state<FrameStack>());
  frame.isCompiled = true;
  frame.file = file.c_str();
  frame.function = function.c_str();
  Value handle = MAT_TRY(findInFrame(context, name));
  // In the library, the names of its callers count too.
  if (!file.starts_with('<') && handleCaptures(handle).empty())
    functions.find(name, caller >> 1) = {handle, caller, generation};
  return handle;
}

/// As `findOverload`, but quicker if the objects are all of one class.
static Result<const Callable *> findMethod(Context &context,
                                           std::u16string_view name,
                                           std::span<const Value> args) {
  auto isObject = [](const Value &arg) { return arg.is(Class::Object); };
  auto first = std::find_if(args.begin(), args.end(), isObject);
  if (first == args.end())
    return nullptr;
  const DefinedClass &cls = definedClass(*first);
  bool isDominant = std::all_of(first, args.end(), [&](const Value &arg) {
    return !isObject(arg) || &objectClass(arg) == &cls;
  });
  if (const Member *member = isDominant ? cls.findMember(name) : nullptr;
      member && member->method && member->permitsReading(context))
    return member->method;
  // That of a package's function or a static method is no method's name.
  if (name.find(u'.') != name.npos)
    return nullptr;
  return findOverload(context, toUtf8(name), args);
}

static Status forward(Call &call, const Callable &callee, size_t skipped,
                      std::span<const Value> captures = {}) {
  MAT_TRY(call.context.poll());
  Call inner{call.context, call.nargout, call.outs, call.args.subspan(skipped),
             captures};
  return callee.entry(callee, inner);
}

MAT_BUILTIN(has_method_, .arguments = {1, many}, .classes = "! logical",
            .shape = "! #* -> $", .effects = Effects::Any,
            .accepts = AcceptsAll,
            .summary = "Whether a method takes a call of this name on these "
                       "arguments.") {
  return call.result(
      Value::of(MAT_TRY(findMethod(call.context, textOf(call[0]),
                                   call.args.subspan(1))) != nullptr));
}

MAT_BUILTIN(call_named_, .arguments = {4, many}, .results = many,
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary = "Calls a method or a function. It takes a number that "
                       "stands for the caller, or zero if that "
                       "has a frame, then its file, its name, the callee's "
                       "name and the arguments.") {
  Context &context = call.context;
  constexpr size_t numLeading = 4;
  // This raises the error for what is no name.
  if (!isText(call[3]))
    MAT_TRY(toHandle(context, call[3]));
  std::u16string_view name = textOf(call[3]);
  if (auto *method =
          MAT_TRY(findMethod(context, name, call.args.subspan(numLeading))))
    return forward(call, *method, numLeading);
  auto caller = uint64_t(*call[0].data<double>());
  Value handle = MAT_TRY(caller ? findInCaller(call, caller, name)
                                : findInFrame(context, name));
  return forward(call, handleCallee(handle), numLeading,
                 handleCaptures(handle));
}

MAT_BUILTIN(call_superclass_, .arguments = {2, many}, .results = many,
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary =
                "`method@Base(...)`, given the class, the method and the "
                "arguments.") {
  return forward(
      call,
      *MAT_TRY(findSuperclassMethod(call.context, toUtf8(textOf(call[0])),
                                    toUtf8(textOf(call[1])))),
      2);
}

MAT_BUILTIN(construct_superclass_, .arguments = {2, many},
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary =
                "`object@Base(...)`, given the class, the object and the "
                "arguments.") {
  Value object = call[1];
  MAT_TRY(constructSuperclass(call.context, toUtf8(textOf(call[0])), object,
                              call.args.subspan(2)));
  return call.result(std::move(object));
}

MAT_BUILTIN(enter_class_, .arguments = {1, 1}, .results = 0,
            .effects = Effects::Any,
            .summary = "Gives the rest of this call the rights of a class.") {
  Context &context = call.context;
  auto &classes = context.state<KnownNames>().classes;
  const ObjectClass *cls = classes.find(textOf(call[0]));
  if (!cls) {
    std::string name = toUtf8(textOf(call[0]));
    cls = MAT_TRY(findClass(context, name));
    classes.find(textOf(call[0])) = cls =
        cls ? cls : &folderClass(context, name);
  }
  context.activeClass = cls;
  return Status::Ok;
}

MAT_BUILTIN(clear_persistents_, .arguments = {1, 1}, .results = 0,
            .effects = Effects::Any,
            .summary = "Resets the persistent variables whose keys start with "
                       "this text.") {
  clearPersistents(call.context, toUtf8(textOf(call[0])));
  return Status::Ok;
}

MAT_BUILTIN(clear_all_, .results = 0, .effects = Effects::Any,
            .summary = "Resets every global and persistent variable.") {
  clearPersistents(call.context);
  clearGlobals(call.context);
  return Status::Ok;
}
