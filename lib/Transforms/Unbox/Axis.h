// The indices that one subscript selects.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_UNBOX_AXIS_H
#define MATDIALECT_LIB_TRANSFORMS_UNBOX_AXIS_H

#include "Unboxer.h"

namespace mat::unbox {

/// Zero-based indices along one dimension.
struct Axis {
  enum Kind { Scalar, Colon, Slice, Gather } kind;
  /// Index `k` is `first + k * step`, or for a gather element `k` of `source`
  /// plus `first`.
  Value first, step = {}, count = {}, source = {};
  /// What is known of the indices.
  Interval range = {};
  /// A gather's indices are those of a mask, and that is no longer than the
  /// dimension.
  bool ascends = false, isWithin = false;
  /// The scalars and slices that a gather's `source` joins, if that is all.
  std::vector<Axis> parts = {};

  /// A gather also takes an index for each dimension of its `source`.
  Value at(TypedBuilder &builder, ValueRange k) const;
  /// The least and the greatest index, or any two within `extent` if all are.
  /// One that is not whole counts as negative. Meaningless if there are none.
  std::pair<Value, Value> getEnds(TypedBuilder &builder, Value extent) const;
};

/// Subscript `position` of `count`, and the dimension that it runs over.
struct Subscript {
  Value value;
  int64_t origin;
  Value extent;
  Extent knownExtent;
  unsigned position, count;
};

/// Fails if the subscript has no typed form.
std::optional<Axis> readSubscript(Unboxer &unboxer, const Subscript &subscript);

} // namespace mat::unbox

#endif // MATDIALECT_LIB_TRANSFORMS_UNBOX_AXIS_H
