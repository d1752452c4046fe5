// Symbolic bounds: numbers that are at most the length of an array.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_BOUNDS_H
#define MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_BOUNDS_H

#include "MatDialect/Analysis/Transfer.h"

namespace mat::inference {

/// If `array` is plain, `number` is at most its extent `dim` plus `offset`.
/// Values are named by `Name`: themselves within a version, and by their
/// position among its inputs in a context.
template <typename Name>
struct BoundOn {
  /// The `dim` that stands for the number of elements.
  static constexpr unsigned allDims = ~0u;

  Name number, array;
  unsigned dim;
  int offset;

  bool operator==(const BoundOn &) const = default;
  bool isAbout(const BoundOn &other) const {
    return number == other.number && array == other.array && dim == other.dim;
  }
};

/// Sorted, so that equal knowledge is equal.
using ContextBounds = llvm::SmallVector<BoundOn<unsigned>, 0>;

/// What holds on both of two paths.
ContextBounds joinBounds(const ContextBounds &a, const ContextBounds &b);

/// The bounds at one point of a version. Lower bounds are left to intervals.
class Bounds {
public:
  Bounds(const ContextBounds &known, llvm::ArrayRef<mlir::Value> inputs);

  /// Learns from `op`, whose results have their facts already.
  void apply(mlir::Operation *op, FactLookup factOf);
  /// Learns from the `i1` value `condition` being `outcome`.
  void assume(mlir::Value condition, bool outcome, FactLookup factOf);
  /// The context of a block whose inputs will be `passed`.
  ContextBounds rename(llvm::ArrayRef<mlir::Value> passed) const;
  /// A bit for each subscript of `op` that is sure to be within its array.
  unsigned findSafeSubscripts(IndexOp op, FactLookup factOf) const;

private:
  using Bound = BoundOn<mlir::Value>;

  void add(Bound bound);
  /// `number` is at most `limit` plus `offset`.
  void inherit(mlir::Value number, mlir::Value limit, double offset);
  void applyBuiltin(BuiltinOp op, FactLookup factOf);

  llvm::SmallVector<Bound, 0> bounds;
};

} // namespace mat::inference

#endif // MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_BOUNDS_H
