// What the parts of the Fortran printer ask about operations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_OPERATIONS_H
#define MATDIALECT_LIB_TARGET_FORTRAN_OPERATIONS_H

#include "Storage.h"

#include "MatDialect/Analysis/Loops.h"

namespace mat::fortran {

/// What the printed program may do about the unexpected.
struct Mode {
  /// What has no typed form calls the runtime. Otherwise it is refused.
  bool usesRuntime = false;
  /// A wrong guess stops the program. Otherwise the runtime takes over, or the
  /// guess is refused.
  bool stopsOnGuess = false;
  /// An error may be caught, so it returns from each procedure in turn.
  bool unwinds = false;
  bool omitsChecks = false;
};

/// On an operation: the variables that the source assigns its results to. On a
/// `mat.cast` it also says that the cast is a copy.
inline constexpr llvm::StringLiteral variablesAttribute = "mat.variables";

/// The name that the source has for `value`; empty if there is none.
llvm::StringRef getVariableName(mlir::Value value);
/// The line in the innermost file that `loc` names, or zero.
unsigned getLine(mlir::Location loc);
llvm::StringRef getFile(mlir::Location loc);

/// Whether `op` only restates what is known of its operand.
bool isAlias(mlir::Operation *op);
/// Whether `op` gives its operand a variable of its own.
bool isCopy(mlir::Operation *op);
/// `value` before any alias.
mlir::Value resolve(mlir::Value value);
/// What the types of `value` and of what it aliases say.
Fact factOf(mlir::Value value);
/// A literal, or certainly undefined: it needs no variable.
bool isLiteral(mlir::Value value);

/// The builtin that gives `value`, if that has one of these names.
BuiltinOp matchBuiltin(mlir::Value value,
                       std::initializer_list<llvm::StringRef> names);
/// The name of the elementwise function that `op` amounts to, or empty.
llvm::StringRef getElementwise(BuiltinOp op);
/// Whether `op` is `zeros` or another builtin that takes a shape.
bool isFill(BuiltinOp op);

/// A real scalar that is a whole number below 2^53.
bool isExactScalar(const Fact &fact);
/// Whether integer arithmetic gives the result of `op`, though a double may
/// have to round that.
bool isIntegerArithmetic(mlir::Operation *op);

/// How to hold `value`. Subscripts and counts are integers, even in arrays.
Storage getStorage(mlir::Value value, Mode mode);

/// The subscripts of an access that is one pair of parentheses.
mlir::ValueRange getSubscripts(mlir::Operation *access);

/// Whether the array of `op` is certainly undefined or `[]`.
bool startsEmpty(AssignOp op);
/// `storage` widened to hold the array of `op` both before and after it.
Storage getWorkingStorage(AssignOp op, Storage storage, Mode mode);

/// A `mat.for` that can be a `do`.
struct CountedLoop {
  /// None unless `header` has that form.
  static std::optional<CountedLoop> match(mlir::Block *header,
                                          const Loops &loops);
  /// What the `do` counts with.
  mlir::Value getVariable() {
    return element ? mlir::Value(element) : op.getTrip();
  }

  ForOp op;
  llvm::SmallVector<mlir::Operation *, 1> increments = {};
  /// These two are given if the loop runs over integers itself, with no need to
  /// count its trips.
  RangeCountOp range = {};
  RangeElementOp element = {};
};

/// The values that a branch passes along one edge.
mlir::ValueRange getPassed(mlir::Operation *terminator, unsigned successor);

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_OPERATIONS_H
