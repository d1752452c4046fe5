// Importing the hot parts of a program that the evaluator is running.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_FRONTEND_FRAGMENTS_H
#define MATDIALECT_FRONTEND_FRAGMENTS_H

// A fragment is a module whose entry has no parameters and no results. It takes
// its values from `runtime::Handover` and leaves its results there.

#include "MatDialect/Frontend/Import.h"
#include "MatDialect/IR/Fact.h"
#include "MatDialect/Syntax/SearchPath.h"

namespace mat {

namespace frontend {
class Program;
} // namespace frontend

/// What a fragment knows of a value. It takes the value, and then its parts.
struct Given {
  bool operator==(const Given &) const = default;
  bool isRemade() const { return function || !builtin.empty(); }

  Fact fact;
  /// The target of a handle. The fragment does not take such a handle but makes
  /// it again from its parts, so that calls of it are direct.
  const syntax::Function *function = nullptr;
  const syntax::AnonymousExpr *anonymous = nullptr;
  llvm::StringRef builtin;
  /// The captures of a handle, or the fields of a struct that lead to handles.
  std::vector<Given> parts;
  /// Which variable, capture or field this is, if any.
  syntax::Slot slot = syntax::noSlot;
  std::string field;
};

/// What the rest of a loop does with the variables of its function.
struct LoopPlan {
  struct Name {
    syntax::Slot slot;
    /// Otherwise it is a variable only if other code has defined it.
    bool isVariable;
    /// Its value before the loop matters.
    bool isRead;
    bool isAssigned;
    /// The fragment leaves its value.
    bool isResult;
    /// The function gives it nothing but a literal number.
    bool isLiteral;
  };
  /// The last result of a fragment.
  enum Ending { Finished, Returned, Failed };

  const syntax::Function *function;
  const syntax::Stmt *loop;
  /// The results are wanted after an error too.
  bool survivesErrors;
  std::vector<Name> names;
};

/// All that a loop's fragment is compiled for, in the order of taking.
struct LoopState {
  bool operator==(const LoopState &) const = default;

  /// A `for` runs over a first value, a step and a last value. After those may
  /// come the array whose columns they number, or how many values to skip.
  std::vector<Given> range;
  bool walksArray = false;
  std::vector<Given> environment, variables;
  int nargin = 0, nargout = 0;
};

class FragmentImporter {
public:
  FragmentImporter(mlir::MLIRContext &context, syntax::SearchPath &path,
                   const syntax::Function &entry);
  ~FragmentImporter();

  /// Nothing, if something in the loop may look at its function's variables.
  std::optional<LoopPlan> planLoop(const syntax::Function &function,
                                   const syntax::Stmt &loop, bool isProtected);
  mlir::OwningOpRef<mlir::ModuleOp> importLoop(const LoopPlan &plan,
                                               const LoopState &state);
  /// Calls the first of `operands` on the others, and leaves the results.
  mlir::OwningOpRef<mlir::ModuleOp> importCall(llvm::ArrayRef<Given> operands,
                                               int nargout);
  /// Leaves the handle, whose target then serves any captures and arguments.
  mlir::OwningOpRef<mlir::ModuleOp> importHandle(const Given &handle);

private:
  template <typename Body>
  mlir::OwningOpRef<mlir::ModuleOp> import(const syntax::Function &function,
                                           Body body);

  mlir::MLIRContext &context;
  const syntax::Function &entry;
  std::unique_ptr<frontend::Program> program;
};

/// Whether the program in the file `path`, or else `code`, had better start in
/// the evaluator than be imported whole. It gives the warnings of an import.
bool suitsFragments(mlir::MLIRContext &context, llvm::StringRef path,
                    llvm::StringRef code, const ImportOptions &options);

} // namespace mat

#endif // MATDIALECT_FRONTEND_FRAGMENTS_H
