// The arguments that reductions and scans have in common.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_REDUCTIONS_REDUCTION_H
#define MATDIALECT_LIB_BUILTINS_REDUCTIONS_REDUCTION_H

#include "Arrays/Support.h"

namespace mat::runtime {

/// What to reduce, and along what.
struct Reduction {
  /// What a function allows beside one dimension.
  enum Allows : unsigned {
    /// 'all', or a vector of dimensions.
    Dimensions = 1,
    NanFlag = 2,
    OutputClass = 4,
    Direction = 8,
    Linear = 16,
  };
  enum Output : uint8_t { Default, Double, Native };

  /// Permuted if the dimensions to reduce were not adjacent.
  Value input;
  Slices slices;
  /// Of the result.
  Shape shape;
  /// Zero-based: one, or else several in ascending order. Neither for 'all'.
  std::optional<int64_t> dimension;
  std::vector<int64_t> dimensions;
  std::optional<bool> omitNan;
  Output output = Default;
  bool reverse = false;
  bool linear = false;

  /// `value`, which has the original shape, with its elements in the order of
  /// `input`.
  Result<Value> arrange(Context &context, const Value &value) const;
};

/// Reads the plain array `call[0]`, and from `call[first]` on, a dimension and
/// the options that `allows` names.
Result<Reduction> readReduction(const Call &call, const char *function,
                                int first, unsigned allows);

/// The sum of each slice of a numeric or logical `value`, laid out as `shape`.
Result<Value> sumSlices(Context &context, const Value &value, Slices slices,
                        const Shape &shape);

/// A plain `value`, with `number` in place of each NaN.
Result<Value> replaceNan(Context &context, const Value &value, double number);

/// A logical array that is true where the plain `value` is not zero.
Result<Value> nonzeroMask(Context &context, const Value &value);

/// Combines each slice from its start. The loop across slices vectorizes.
template <typename T, typename Total, typename Combine>
void foldSlices(const T *input, Total *__restrict totals, Slices slices,
                Total start, Combine combine) {
  auto [stride, length, pages] = slices;
  for (int64_t page = 0; page < pages; ++page, totals += stride) {
    if (stride == 1) {
      *totals = std::accumulate(input, input + length, start, combine);
      input += length;
      continue;
    }
    std::fill_n(totals, stride, start);
    for (int64_t k = 0; k < length; ++k, input += stride)
      for (int64_t row = 0; row < stride; ++row)
        totals[row] = combine(totals[row], input[row]);
  }
}

#define MAT_REDUCED_SHAPE                                                      \
  "A -> reduce(A) || A, d -> reduce(A,d) || A, 'all' -> $"

} // namespace mat::runtime

#endif // MATDIALECT_LIB_BUILTINS_REDUCTIONS_REDUCTION_H
