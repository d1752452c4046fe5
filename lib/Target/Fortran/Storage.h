// How Fortran holds a value of which certain facts are known.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_STORAGE_H
#define MATDIALECT_LIB_TARGET_FORTRAN_STORAGE_H

#include "MatDialect/IR/MatOps.h"

namespace mat::fortran {

/// A Fortran type. Of two numeric kinds, the later holds the earlier.
enum class Kind : uint8_t {
  /// For what is certainly undefined.
  None,
  /// The logical of one byte that arrays use.
  Flag,
  Logical,
  Int8,
  Int16,
  Int32,
  Int64,
  Single,
  Double,
  SingleComplex,
  DoubleComplex,
  Text,
  /// A value of the runtime.
  Box
};

inline bool isLogical(Kind kind) {
  return kind == Kind::Flag || kind == Kind::Logical;
}
inline bool isInteger(Kind kind) {
  return kind >= Kind::Int8 && kind <= Kind::Int64;
}
inline bool isReal(Kind kind) {
  return kind == Kind::Single || kind == Kind::Double;
}
inline bool isComplex(Kind kind) {
  return kind == Kind::SingleComplex || kind == Kind::DoubleComplex;
}

/// As in "real(dp)".
std::string spellType(Kind kind);
/// As in "dp"; empty for a default kind.
std::string spellKind(Kind kind);
/// The narrowest integer that holds every number up to `magnitude`.
Kind getIntegerKind(double magnitude);

/// No array is longer along a dimension, so `size` fits a default integer.
inline constexpr int64_t maxExtent = 2'100'000'000;

/// The most that a standalone program takes for a size on its command line.
inline constexpr int64_t maxSizeArgument = 2'000'000'000;

/// A set of MATLAB's dimensions, a bit for each. A Fortran array has those that
/// may differ from one, so rows and columns both have rank one.
using Dims = unsigned;
inline constexpr Dims columnDims = 1, rowDims = 2, matrixDims = 3;
inline unsigned getRank(Dims dims) { return llvm::popcount(dims); }
inline bool has(Dims dims, unsigned dim) { return dims >> dim & 1; }
/// The number, from one, that Fortran gives to `dim`.
inline unsigned getPlace(Dims dims, unsigned dim) {
  return getRank(dims & ((1 << dim) - 1)) + 1;
}
llvm::SmallVector<unsigned, 4> getMembers(Dims dims);
Dims getDims(const Fact &fact);

struct Storage {
  static constexpr int64_t unknown = -1;

  /// With the runtime, text and what may be undefined stay in boxes.
  static Storage of(const Fact &fact, bool usesRuntime);
  static Storage scalar(Kind kind) { return {kind}; }

  bool operator==(const Storage &) const = default;
  bool isBox() const { return kind == Kind::Box; }
  /// Its shape is declared.
  bool isFixed() const;
  bool isAllocatable() const { return !isFixed() && !grows; }
  /// What holds the values of both.
  Storage join(const Storage &other) const;
  /// What follows the name in a declaration, as in "(:, :)".
  std::string spellShape() const;

  Kind kind = Kind::None;
  Dims dims = 0;
  std::array<int64_t, Shape::maxRank> extents = {1, 1, 1, 1};
  /// It is allocated only while it has a value.
  bool isOptional = false;
  /// It points into a larger array, so that appending takes constant time.
  bool grows = false;
};

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_STORAGE_H
