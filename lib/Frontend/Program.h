// What a whole program calls, and what that asks of its functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_FRONTEND_PROGRAM_H
#define MATDIALECT_LIB_FRONTEND_PROGRAM_H

#include "Calls.h"
#include "FolderGuess.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Syntax/SearchPath.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace mat::frontend {

/// A function or script, or an anonymous function inside one.
struct Routine {
  const syntax::Scope &getScope() const {
    return anonymous ? anonymous->scope : function->scope;
  }
  llvm::ArrayRef<syntax::Parameter> getInputs() const {
    return anonymous ? anonymous->inputs : function->inputs;
  }
  bool isParameter(syntax::Slot slot) const;

  const syntax::Function *function;
  const syntax::AnonymousExpr *anonymous = nullptr;
};

/// What a name that is no variable means. One that is neither a function nor a
/// row is looked up when it is reached.
struct Callee {
  bool isKnown() const { return function || row || file; }
  bool isRow(llvm::StringRef wanted) const { return row && name == wanted; }

  /// With the fields that turned out to be parts of it, as in `package.name`.
  std::string name;
  /// The steps that follow those fields.
  Steps steps;
  const syntax::Function *function = nullptr;
  const runtime::Builtin *row = nullptr;
  /// Where it is defined, unless it is a row or local to its caller's file.
  const syntax::File *file = nullptr;
  /// Parentheses after a constant of a class are subscripts.
  bool isConstant = false;
};

/// What a call of a row needs to know about its caller.
enum class FrameUse {
  None,
  /// Its name, its file and its counts of arguments.
  Identity,
  Variables,
};
FrameUse getFrameUse(const Callee &callee);

/// The name of a callee, where it is written.
struct Use {
  Routine routine;
  const syntax::Expr *expr;
  bool isInLoop = false;
};

struct UnknownName {
  std::string name;
  Use use;
  bool hasArguments;
};

/// The class whose private members `function` may use, or nothing.
std::string getOwnerName(const syntax::Function &function);
/// That of a classdef, or null. Its one capture is the object being made.
const syntax::Function *findConstructor(const syntax::File &file);

/// Follows every call from some files.
class Program {
public:
  /// A program that starts in `entry`, or in any of `others`.
  Program(syntax::SearchPath &path, const syntax::Function &entry,
          llvm::ArrayRef<const syntax::Function *> others = {});
  /// All the code of `files`, whether or not anything calls it.
  Program(syntax::SearchPath &path, llvm::ArrayRef<const syntax::File *> files);

  /// Adds a function that the evaluator has found while the program runs.
  void reach(const syntax::Function &function);
  llvm::ArrayRef<const syntax::Function *> getFunctions() const {
    return reached.getArrayRef();
  }

  /// The meaning of `name`, followed by `steps`, inside `from`. `feval` of a
  /// literal name is left to the caller: see `getNamedCallee`.
  Callee resolve(const syntax::Function &from, const std::string &name,
                 Steps steps = {});
  /// The function that a call such as `feval('name', x)` runs, if it is one.
  std::optional<Callee> getNamedCallee(const syntax::Function &from,
                                       const Callee &callee);

  /// The library's `mapped_`.
  Callee getMapper();

  /// Whether no variable may have the name that `use` mentions.
  bool mayBeUnassigned(const syntax::Expr &use) const {
    return unassignedUses.contains(&use);
  }
  /// Whether other code finds the variables of `routine` by name.
  bool needsFrame(Routine routine) const;
  /// Whether any call at all may reach the frame of `routine`.
  bool isFrameExposed(Routine routine) const {
    return framesAll || (reachesBase && routine.function == entry);
  }
  /// Whether `node` is the name of a callee that looks at its caller's frame.
  bool seesFrame(const syntax::Node &node) const {
    return frameUses.contains(&node);
  }
  /// Whether a method of some argument may take the call instead.
  bool mayBeOverloaded(const Callee &callee) const {
    return callee.file && methodNames.contains(callee.name);
  }
  bool isMethodName(llvm::StringRef name) const {
    return methodNames.contains(name);
  }
  /// Whether only the evaluator enters `routine`, as code of its class.
  bool isMethod(Routine routine) const {
    return !routine.anonymous && routine.function != entry &&
           methods.contains(routine.function);
  }
  bool hasCompiledClasses() const { return compilesClasses; }
  /// Whether `callee` asks how its arguments were written.
  bool asksArgumentNames(const Callee &callee) const {
    return askingNames.contains(callee.function);
  }
  /// Whether it matters when the variables of `routine` are released.
  bool mayOwnDestructors(Routine routine) const {
    return makesDestructors || cleaningUp.contains(routine.function);
  }
  /// Whether the program may call `function` many times, from a loop of its
  /// own.
  bool isRepeated(const syntax::Function &function) const;
  bool needsEvaluator() const { return usesEvaluator; }
  /// Whether `addpath` or `cd` may bring functions that were not found.
  bool mayChangePath() const { return changesPath; }
  /// Names that no file defines, and that are probably no variables.
  std::vector<UnknownName> getUnknownNames() const;
  /// Files that are called and have syntax errors.
  llvm::ArrayRef<const syntax::File *> getBrokenFiles() const {
    return brokenFiles.getArrayRef();
  }
  /// Every file outside the library that the program was found to use.
  std::vector<const syntax::File *> getUserFiles() const;
  /// Functions that the evaluator may call and that are worth compiling.
  llvm::ArrayRef<const syntax::Function *> getExports() const {
    return exports.getArrayRef();
  }

private:
  Callee find(const syntax::Function &from, const std::string &name);
  void followCalls();
  void anticipatePath();
  void giveFrame(Use use);
  void scan(Routine routine, const syntax::Node &node);
  void scanUse(Routine routine, const syntax::Expr &use, syntax::Slot slot,
               const std::string &name, Steps steps);
  void scanCall(Use use, const Callee &callee);
  void scanRow(Use use, const Callee &callee);
  void scanFile(const syntax::File &file);
  void scanClass(const syntax::File &file);
  void scanMethod(const syntax::Function &method);
  void giveCallersFrames();
  // Classes.cpp
  bool mayCall(const syntax::Function &method) const;
  void exportMethods();

  syntax::SearchPath &path;
  const syntax::Function *entry = nullptr;
  llvm::SetVector<const syntax::Function *> reached, exports, methods;
  size_t numScanned = 0;
  bool isInLoop = false;
  llvm::SetVector<const syntax::File *> scannedFiles;
  llvm::SetVector<const syntax::File *> brokenFiles;
  llvm::DenseSet<const syntax::Expr *> unassignedUses;
  llvm::DenseSet<const syntax::Scope *> framed;
  llvm::DenseMap<const syntax::Function *, std::vector<Use>> callers;
  llvm::DenseSet<const syntax::Node *> frameUses;
  /// Functions that are the target of a handle, that reach into their caller's
  /// frame, and that make an `onCleanup` which they keep to themselves.
  llvm::DenseSet<const syntax::Function *> escaping, prying, cleaningUp;
  llvm::DenseSet<const syntax::Function *> askingNames;
  llvm::StringSet<> methodNames, scriptVariables, mentionedNames;
  /// Where the functions that `addpath` brings probably are.
  FolderGuess folderGuess;
  llvm::DenseSet<const syntax::File *> anticipated;
  std::vector<UnknownName> unknownNames;
  bool usesEvaluator = false, makesDestructors = false, changesPath = false,
       framesAll = false, reachesBase = false, compilesClasses = false;
};

} // namespace mat::frontend

#endif // MATDIALECT_LIB_FRONTEND_PROGRAM_H
