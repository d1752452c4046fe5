// The transfer functions: what an operation tells of its values.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ANALYSIS_TRANSFER_H
#define MATDIALECT_ANALYSIS_TRANSFER_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// What holds once an operation has succeeded.
struct Outcome {
  llvm::SmallVector<Fact, 1> results;
  /// Operands that it would have rejected unless more was true of them.
  llvm::SmallVector<std::pair<mlir::Value, Fact>, 0> narrowed = {};
  /// It never succeeds.
  bool fails = false;
  /// Why, if that is a mismatch of sizes.
  std::string mismatch = {};
};

using FactLookup = llvm::function_ref<Fact(mlir::Value)>;

/// The transfer function of any operation but a terminator or a call.
/// `hasMethods` says that the program may overload builtins for its objects.
Outcome transfer(mlir::Operation *op, FactLookup factOf, bool hasMethods);

/// Reports what follows from the `i1` value `condition` being `outcome`.
/// Returns false if it cannot be.
bool assume(mlir::Value condition, bool outcome, FactLookup factOf,
            llvm::function_ref<void(mlir::Value, const Fact &)> narrow);

/// The elementwise builtin that `name` amounts to for these arguments: `times`
/// for `mtimes` with a scalar, and otherwise mostly `name` itself.
llvm::StringRef getElementwiseName(llvm::StringRef name,
                                   llvm::ArrayRef<Fact> arguments);

/// The dimension of `shape`, from zero, that the argument `given` is known to
/// name.
std::optional<unsigned> getDimension(const Fact &given, const Shape &shape);

/// The dimension that `diff` shortens by one, if that is sure to be what it
/// does.
std::optional<unsigned> getDifferencedDimension(llvm::ArrayRef<Fact> arguments);

/// The first dimension that is not one, or one that does as well, if known.
std::optional<unsigned> getFirstLongDimension(const Shape &shape);

/// Whether the builtin `name` takes sizes as `zeros` does.
bool isConstructor(llvm::StringRef name);

Fact getCapture(const Fact &handle, unsigned index);

inline bool haveSameShape(const Shape &a, const Shape &b) {
  return !a.open && !b.open &&
         llvm::equal(a.extents, b.extents, std::mem_fn(&Extent::mustEqual));
}

/// Whether a subscript is the `:` that selects a whole dimension.
inline bool isColon(const Fact &subscript) { return subscript.text() == ":"; }

/// What is wrong with a builtin's rules, if they do not parse.
std::optional<std::string> checkRules(const runtime::Builtin &row);

/// The facts of the results of a builtin, by its row's rules.
Outcome applyBuiltin(mlir::MLIRContext *context, const runtime::Builtin &row,
                     llvm::ArrayRef<Fact> arguments, unsigned numResults,
                     bool hasMethods = false);

} // namespace mat

#endif // MATDIALECT_ANALYSIS_TRANSFER_H
