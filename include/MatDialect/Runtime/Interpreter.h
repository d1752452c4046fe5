// What builtins such as `eval` ask of the evaluator.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_INTERPRETER_H
#define MATDIALECT_RUNTIME_INTERPRETER_H

#include "MatDialect/Runtime/Calls.h"

namespace mat::runtime {

/// The evaluator, as the runtime sees it without linking it. It is the only
/// kind of Resolver. Names mean what they do in the current Frame.
class Interpreter : public Resolver {
public:
  /// Runs `code` in the current frame: as statements if `call` asks for no
  /// result, and otherwise as an expression.
  virtual Status evaluate(std::string_view code, Call &call) = 0;
  /// Runs the script at `path` in the current frame.
  virtual Status runScript(const std::string &path) = 0;
  /// The handle that `text` names or spells, which captures nothing.
  virtual Result<Value> parseHandle(std::string_view text) = 0;
  /// The builtin `name`, whatever shadows it, or an undefined Value.
  virtual Result<Value> findBuiltinFunction(std::string_view name) = 0;

  /// Calls `callee` for one result. It may empty `args`, so that it can change
  /// them without a copy.
  virtual Result<Value> callGiving(const Callable &callee,
                                   std::span<Value> args) = 0;

  struct Origin {
    enum Kind { None, Builtin, Local, File, ClassFile, Package };
    Kind kind = None;
    std::string path;
  };
  virtual Origin findOrigin(std::string_view name) = 0;
  /// The variable that the caller passed as the zero-based argument `position`
  /// of the current frame's function, or nothing.
  virtual std::string inputName(int position) = 0;

  virtual std::vector<std::string> folders() = 0;
  virtual void setFolders(std::vector<std::string> folders) = 0;
  /// Looks at the file system afresh.
  virtual void refresh() = 0;

  /// Changes whenever a name may have come to mean something else.
  uint64_t generation = 0;
};

/// The method that `object.name(...)` calls with the object, or null if that is
/// anything but a plain call.
Result<const Callable *> findDottedMethod(Context &context, const Value &object,
                                          std::string_view name);

/// The context's interpreter. It is an error if there is none.
inline Result<Interpreter *> getInterpreter(Context &context) {
  if (!context.resolver)
    return context.raise("MatDialect:noEvaluator",
                         "This program was built without the evaluator.");
  return static_cast<Interpreter *>(context.resolver);
}

/// To be called after the current folder or a `.m` file changes.
inline void refreshPath(Context &context) {
  if (context.resolver)
    static_cast<Interpreter *>(context.resolver)->refresh();
}

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_INTERPRETER_H
