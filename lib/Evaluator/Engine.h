// The evaluator of one context: its files, and what names mean.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_EVALUATOR_ENGINE_H
#define MATDIALECT_LIB_EVALUATOR_ENGINE_H

#include "Code.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Evaluator/Evaluator.h"
#include "MatDialect/Evaluator/Tier.h"
#include "MatDialect/Runtime/Frame.h"
#include "MatDialect/Runtime/Interpreter.h"
#include "MatDialect/Syntax/SearchPath.h"

namespace mat::evaluator {

/// The target of a handle whose function depends on the arguments' methods, or
/// does not exist yet.
struct LateFunction : Callable {
  static Status enter(const Callable &self, Call &call);

  Engine &engine;
  std::string nameStorage;
  Meaning meaning;
};

/// A builtin as `builtin` calls it, past any method of its name.
struct BareBuiltin : Callable {
  const Builtin *row;
};

/// A constant, an enumeration member or a static method, called by its name.
struct ClassMember : Callable {
  static Status enter(const Callable &self, Call &call);

  std::string nameStorage, member;
  /// Null for the `empty` of `builtinClass`.
  const ObjectClass *owner;
  Class builtinClass;
  /// The member, if it is a public static method.
  const Callable *method = nullptr;
};

class Engine final : public Interpreter {
public:
  Engine(Context &context, const Options &options);

  // Names.cpp.
  /// What `name`, which may have dots, means inside `from`, which may be null.
  Result<Meaning> resolve(const std::string &name,
                          const syntax::Function *from);
  /// The function that a call of `name` on `args` runs.
  Result<const Callable *> dispatch(const Meaning &meaning,
                                    const std::string &name,
                                    std::span<const Value> args);
  /// `meaning`, or if a call must look further, a function that does.
  Meaning forHandle(const Meaning &meaning, const std::string &name);
  Result<const Callable *> getCallable(const syntax::Function &function);
  Result<Value> findFunction(Context &context, std::string_view name) override;
  Result<Value> findBuiltinFunction(std::string_view name) override;
  Origin findOrigin(std::string_view name) override;

  // Classes.cpp.
  Result<const ObjectClass *> findClass(Context &context,
                                        std::string_view name) override;
  Result<const Callable *> findFolderMethod(Context &context,
                                            std::string_view className,
                                            std::string_view name) override;

  // Engine.cpp.
  Status evaluate(std::string_view text, Call &call) override;
  Status runScript(const std::string &path) override;
  Status runFile(const syntax::File &file, std::span<const Value> args);
  Result<Value> parseHandle(std::string_view text) override;
  std::string inputName(int position) override;
  Result<Value> callGiving(const Callable &callee,
                           std::span<Value> args) override;

  std::vector<std::string> folders() override {
    return searchPath.getFolders();
  }
  void setFolders(std::vector<std::string> folders) override;
  void refresh() override;

  Context &context;
  FrameStack &frames;
  syntax::SearchPath searchPath;

  /// By the key of the function and its line.
  std::map<std::pair<std::string, uint32_t>, const Callable *>
      compiledFunctions;
  /// The arguments of the call being entered, if the caller has no more use for
  /// them. The callee empties them, so that its parameters are not shared.
  std::span<Value> givenArguments;
  Tier *tier = nullptr;

  /// The rows behind syntax.
  struct {
    const Callable
        *unary[static_cast<int>(syntax::UnaryOperator::CTranspose) + 1];
    const Callable *binary[static_cast<int>(syntax::BinaryOperator::Or) + 1];
    const Callable *adjointTimes, *colon, *horzcat, *vertcat, *display;
  } builtins;

private:
  /// Text that `eval` has parsed.
  struct Snippet {
    std::unique_ptr<syntax::File> file;
    std::unique_ptr<Code> code;
  };

  /// The function whose names are in scope in `frame`.
  const syntax::Function &getScopeOf(const Frame &frame);
  const syntax::Function &findScope(const syntax::File *file,
                                    std::string_view name);
  Result<Value> makeHandleInFrame(const Meaning &meaning);
  Status evaluateIn(const syntax::Function &scope, std::string_view text,
                    Call &call);
  Status checkSyntax(const syntax::File &file);
  Code &getUnownedCode(const syntax::Function &function);
  Result<Code *> getCode(const syntax::Function &function);
  Result<Meaning> resolveFile(const syntax::File &file);

  const syntax::File *findFile(const std::string &name,
                               const syntax::Function *from);

  Result<const ObjectClass *> loadClass(const syntax::File &file);
  Result<const ObjectClass *> defineFromFile(const syntax::File &file,
                                             const std::string &name);
  Result<const ObjectClass *> findOwner(const syntax::File &file);
  Result<Meaning> resolveClass(const ObjectClass &objectClass);
  Result<Meaning> resolveMember(const std::string &name,
                                const syntax::Function *from);

  /// The scope of code that is in no file.
  std::unique_ptr<syntax::File> emptyFile = syntax::parse("", "");
  const syntax::File *program = nullptr;
  std::unordered_map<const syntax::Function *, std::unique_ptr<Code>> functions;
  /// Snippets with anonymous functions, whose handles may outlive the `eval`.
  std::map<std::pair<const syntax::Function *, std::string>, Snippet>
      keptSnippets;
  std::map<std::pair<const Callable *, std::string>,
           std::unique_ptr<LateFunction>>
      lateFunctions;
  std::map<const Builtin *, BareBuiltin> bareBuiltins;
  /// What `getScopeOf` has found for compiled frames, by file and function.
  std::map<std::pair<std::string, std::string>, const syntax::Function *>
      compiledScopes;
  /// Null while a class is being loaded.
  std::map<std::string, const ObjectClass *> classes;
  std::map<std::pair<const ObjectClass *, std::string>,
           std::unique_ptr<ClassMember>>
      classMembers;
  /// The files of each old-style class, by method.
  std::map<std::string,
           std::map<std::string, const syntax::File *, std::less<>>>
      folderMethods;
};

} // namespace mat::evaluator

#endif // MATDIALECT_LIB_EVALUATOR_ENGINE_H
