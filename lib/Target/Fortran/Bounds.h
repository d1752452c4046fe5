// Linear reasoning about subscripts and the extents of whole arrays.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_BOUNDS_H
#define MATDIALECT_LIB_TARGET_FORTRAN_BOUNDS_H

// Array syntax needs more than --mat-eliminate-bounds-checks gives: to know
// that `a(1:end-2)` and `a(3:end)` conform, and that a loop leaves the extents
// of an array alone. So extents are linear forms here, and those of a block
// argument are assumed to stay as they enter until a store may grow them.

#include "Operations.h"

#include <map>

namespace mat::fortran {

/// A constant plus multiples of numbered unknowns.
struct Linear {
  Linear(int64_t constant = 0) : constant(constant) {}
  auto operator<=>(const Linear &) const = default;
  Linear operator+(const Linear &other) const;
  Linear operator*(int64_t factor) const;
  Linear operator-(const Linear &other) const { return *this + other * -1; }

  int64_t constant;
  std::map<unsigned, int64_t> terms;
};

/// What callers and callees know of each other's extents. A slot is the value
/// of a scalar parameter or an extent of an array, at `4 * position + dim`.
struct Summary {
  /// For each slot, the first that every call makes equal to it.
  std::vector<unsigned> leaders;
  /// The extents of results, at `4 * position + dim`, in terms of slots.
  std::map<unsigned, Linear> results;
};
using Summaries = llvm::DenseMap<mlir::StringAttr, Summary>;

/// `functions` are all that the program can run.
Summaries summarize(llvm::ArrayRef<mlir::func::FuncOp> functions, Mode mode);

class Bounds {
public:
  /// What could not be ruled out for one subscript.
  struct Risks {
    bool isLow = true, isHigh = true, isEmpty = true;
    /// How many indices it selects, if that is known.
    std::optional<Linear> count = {};
  };

  Bounds(mlir::func::FuncOp function, const Loops &loops, Mode mode,
         const Summaries &summaries);

  /// What the slots are for these parameters or arguments, where that is
  /// linear.
  std::vector<std::optional<Linear>> getSlots(mlir::ValueRange values);

  Risks getRisks(mlir::Operation *access, unsigned position) const {
    return risks.lookup({access, position});
  }
  /// Whether the base of a store may be `[]`, whose colons take their extents
  /// from the value.
  bool mayBeBrackets(mlir::Operation *store) const {
    return !shaped.contains(store);
  }
  /// Equal forms are equal extents.
  Linear getExtent(mlir::Value array, unsigned dim);
  Linear getCount(mlir::Value array, unsigned firstDim = 0);
  /// Whether `form` is certainly not negative where `user` runs.
  bool holds(const Linear &form, mlir::Operation *user);
  bool areEqual(const Linear &a, const Linear &b, mlir::Operation *user) {
    return a == b || (holds(a - b, user) && holds(b - a, user));
  }
  /// The value of a whole scalar. One that is a size may be too large for a
  /// double to hold.
  std::optional<Linear> getValue(mlir::Value scalar, bool isSize = false);

private:
  /// `form >= 0` after `after`, or from the start of `block`, or everywhere.
  struct Inequality {
    Linear form;
    mlir::Block *block;
    mlir::Operation *after;
  };
  /// The least and the greatest index of a subscript, if it selects any.
  struct Span {
    std::optional<Linear> low, high, count;
    /// Or else all of them.
    llvm::SmallVector<Linear, 0> indices = {};
  };
  using Place = std::pair<mlir::Value, unsigned>;

  bool analyze();
  void enter(mlir::Block *block);
  void visit(mlir::Operation *op);
  void visitBuiltin(BuiltinOp op);
  void visitElementwise(BuiltinOp op);
  void visitCall(mlir::func::CallOp op);
  void visitAccess(mlir::Operation *op);
  std::optional<Linear> compute(mlir::Operation *op);
  Span getSpan(mlir::Value subscript);

  Linear invent();
  Linear inventExtent();
  Linear clamp(const Linear &form);
  Linear multiply(const Linear &a, const Linear &b);
  void learn(const Linear &form, mlir::Block *block = nullptr,
             mlir::Operation *after = nullptr);
  void learnAfter(const Linear &form, mlir::Operation *op) {
    learn(form, op->getBlock(), op);
  }
  void learnFact(mlir::Value value);
  bool prove(const Linear &form, mlir::Operation *user, int &budget);

  const Loops &loops;
  llvm::SmallVector<mlir::Block *> order;
  Mode mode;
  const Summaries &summaries;
  /// For each unknown, the inequalities in which it is the latest.
  std::vector<std::vector<Inequality>> known;
  llvm::DenseMap<mlir::Value, Linear> scalars;
  llvm::DenseMap<Place, Linear> extents;
  std::map<Linear, Linear> clamped;
  std::map<std::pair<Linear, Linear>, Linear> products;
  /// The extents of block arguments that differ between edges.
  llvm::DenseSet<Place> varying;
  llvm::DenseMap<std::pair<mlir::Operation *, unsigned>, Risks> risks;
  llvm::DenseSet<mlir::Operation *> shaped;
};

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_BOUNDS_H
