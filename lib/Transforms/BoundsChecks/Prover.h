// Proving linear inequalities between SSA integers.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_BOUNDSCHECKS_PROVER_H
#define MATDIALECT_LIB_TRANSFORMS_BOUNDSCHECKS_PROVER_H

#include "MatDialect/Analysis/Loops.h"

namespace mat {

/// The extents of arrays, as values that outlast the stores to those arrays.
class Extents {
public:
  /// Moves each `mat.dim` to the array that its own was updated from.
  explicit Extents(mlir::func::FuncOp function);

  /// Extent `dim` of `array`, or without one its number of elements.
  mlir::Value get(mlir::Value array, std::optional<unsigned> dim);
  /// If `extent` belongs to an array that grows, what it was before. Else null.
  mlir::Value getFloor(mlir::Value extent);

private:
  enum Growth { None, ByDimension, Any };
  mlir::Value findSource(mlir::Value array, Growth growth) const;

  std::array<llvm::DenseMap<mlir::Value, mlir::Value>, 3> sources;
  llvm::DenseMap<std::pair<mlir::Value, int>, mlir::Value> made;
  /// The array of each number of elements.
  llvm::DenseMap<mlir::Value, mlir::Value> counted;
};

/// A constant plus multiples of SSA integers.
struct LinearForm {
  LinearForm(int64_t constant = 0) : constant(constant) {}
  /// Looks through sums and constant factors.
  static LinearForm of(mlir::Value value);

  LinearForm operator+(const LinearForm &other) const;
  LinearForm operator-(const LinearForm &other) const {
    return *this + other * -1;
  }
  LinearForm operator*(int64_t factor) const;
  int64_t getFactor(mlir::Value term) const;

  int64_t constant;
  llvm::SmallVector<std::pair<mlir::Value, int64_t>, 3> terms;
  /// Some number has overflowed, so the form means nothing.
  bool isLost = false;
};

/// Keeps forms known not to be negative, in scopes that follow dominance, and
/// proves others by eliminating one term at a time (Fourier-Motzkin).
class Prover {
public:
  Prover(mlir::func::FuncOp function, Extents &extents);

  void assume(const LinearForm &form);
  void assume(mlir::Value condition, bool outcome);
  /// Assumes that `position` is a trip of a loop that makes `count`.
  void assumeTrip(const LinearForm &position, mlir::Value count);
  size_t mark() const { return facts.size(); }
  void forgetSince(size_t mark);

  bool proves(const LinearForm &goal);

private:
  bool search(const LinearForm &goal, unsigned depth);
  /// What holds of `term` by its definition.
  llvm::SmallVector<LinearForm, 2> describe(mlir::Value term);

  Extents &extents;
  mlir::DominanceInfo dominance;
  /// What each block argument that only ever rises, or falls, starts from.
  llvm::DenseMap<mlir::Value, mlir::Value> risesFrom, fallsFrom;
  llvm::SmallVector<LinearForm, 0> facts;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<unsigned>> mentions;
  unsigned budget = 0;
};

/// `lesser <= greater`, which an operation needs in order to do nothing.
struct Requirement {
  /// Null stands for zero.
  mlir::Value lesser, greater;
  bool isStrict = false;
};

using Requirements =
    llvm::MapVector<mlir::Operation *, llvm::SmallVector<Requirement, 2>>;

/// Gives each innermost loop a clone without the operations in `requirements`,
/// for when one test before it shows that those hold on every trip.
void versionLoops(mlir::func::FuncOp function, const Requirements &requirements,
                  Extents &extents);

/// The checks, guards and growths of `function` that do nothing.
llvm::SmallVector<mlir::Operation *>
findProvedChecks(mlir::func::FuncOp function);

/// Removes a check, a guard or a growth that has been shown to do nothing.
void eraseCheck(mlir::Operation *op);

} // namespace mat

#endif // MATDIALECT_LIB_TRANSFORMS_BOUNDSCHECKS_PROVER_H
