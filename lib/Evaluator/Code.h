// A piece of syntax made ready to run.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_EVALUATOR_CODE_H
#define MATDIALECT_LIB_EVALUATOR_CODE_H

#include "MatDialect/Runtime/Callable.h"
#include "MatDialect/Syntax/AST.h"

namespace mat::runtime {
class ObjectClass;
} // namespace mat::runtime

namespace mat::evaluator {

using namespace runtime;

class Engine;

/// What a name that is not a variable stands for.
struct Meaning {
  explicit operator bool() const { return callee != nullptr; }

  const Callable *callee = nullptr;
  /// Set if `callee` is nested, and so needs its parent's variables.
  const syntax::Function *nested = nullptr;
  /// Set if `callee` is the constructor of this class.
  const ObjectClass *constructs = nullptr;
  /// A method of an argument takes precedence, and `callee` does not check.
  bool yieldsToMethods = false;
  /// `callee` gives a constant, so parentheses after it are subscripts.
  bool isConstant = false;
};

/// A function, a script, an anonymous function or the text of an `eval`.
struct Code : Callable {
  Code(Engine &engine, std::string name, const syntax::Scope &scope,
       const syntax::Function &lexical);
  Code(const Code &) = delete;

  /// The start of a chain that names a member of a package or class.
  struct Dotted {
    Meaning meaning;
    std::string name;
    /// The steps that belong to the name.
    size_t length = 0;
  };

  Engine &engine;
  const std::string nameStorage;
  const syntax::Scope &scope;
  /// The function that decides what names mean here.
  const syntax::Function &lexical;
  /// At most one is set.
  const syntax::Function *function = nullptr;
  const syntax::AnonymousExpr *anonymous = nullptr;
  /// What runs in place of `function`, if the program holds it compiled.
  const Callable *compiled = nullptr;
  /// The class whose private members this code may use.
  const ObjectClass *owner = nullptr;

  /// The prefix of the keys of its persistent variables.
  std::string key;
  std::vector<std::string> slotNames;
  std::vector<const char *> resultNames;
  /// The slots that take the first captures of a call, in order.
  std::vector<syntax::Slot> capturedSlots;
  /// For a nested function, the slot of each variable that it inherits and the
  /// position of that among the captures.
  std::vector<std::pair<syntax::Slot, size_t>> inherited;
  /// An anonymous function that can reach a nested one carries its environment.
  bool capturesEnvironment = false;
  /// It may look at the variables of its caller.
  bool seesCaller = false;
  /// It is no part of the text of an `eval`.
  bool isInFile = false;
  /// How often it has been called, and how many of those calls are running.
  int64_t numCalls = 0, depth = 0;

  /// What each slot and each dotted name meant in the engine's `generation`.
  std::vector<Meaning> meanings;
  std::unordered_map<const syntax::IndexExpr *, Dotted> dottedMeanings;
  uint64_t generation = 0;
  std::unordered_map<const syntax::AnonymousExpr *, std::unique_ptr<Code>>
      anonymousFunctions;
};

/// The environment of a function is what the functions nested in it capture:
/// the References of its shared variables, then its parent's environment.
size_t getEnvironmentSize(const syntax::Function *function);

std::unique_ptr<Code> prepareFunction(Engine &engine,
                                      const syntax::Function &function);
/// Whether `callee` honours `Engine::givenArguments`, and cannot tell.
bool canTakeArguments(const Callable &callee);
Code &prepareAnonymous(Code &outer, const syntax::AnonymousExpr &anonymous);
/// `callee`, if it is an evaluated function or anonymous function.
const Code *getCalledCode(const Callable &callee);
/// Gives a status if the engine's tier has made the call.
std::optional<Status> offerCall(const Code &code, Call &call);

} // namespace mat::evaluator

#endif // MATDIALECT_LIB_EVALUATOR_CODE_H
