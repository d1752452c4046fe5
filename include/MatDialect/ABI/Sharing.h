// What generated code calls to share a loop among threads.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ABI_SHARING_H
#define MATDIALECT_ABI_SHARING_H

#include "MatDialect/Runtime/Context.h"

#include <atomic>

namespace mat::abi {

/// Does the steps of a loop from `first` up to `last`.
using Part = runtime::Status (*)(runtime::Context &context, void *operands,
                                 int64_t first, int64_t last);

/// How long the trips of one loop have taken. Contexts that race for it lose
/// only accuracy.
struct Pace {
  /// What a trip of a `parfor` is taken to be until one has run.
  static constexpr int64_t parfor = 1'000'000'000;

  /// Picoseconds.
  std::atomic<int64_t> perTrip;
  /// How many more times that serves before it is measured again.
  std::atomic<int64_t> trust;
  /// The size of the results that a trip keeps for its loop, and the
  /// picoseconds that handing them over takes.
  std::atomic<int64_t> bytesPerTrip, overhead;
};

} // namespace mat::abi

/// For a part that cannot fail, and uses no context. Little `work` stays here.
extern "C" void mat_share_elements(mat::runtime::Context &context,
                                   mat::abi::Part part, void *operands,
                                   int64_t first, int64_t last, int64_t work);

/// For a part that may give up. Returns the first trip that is not done, or -1
/// after an interrupt. With `ahead`, which the part puts its results in, it
/// does one batch of trips, or none if they are too short to be worth it.
extern "C" int64_t mat_share_trips(mat::runtime::Context &context,
                                   mat::abi::Part part, void *operands,
                                   int64_t first, int64_t last,
                                   mat::abi::Pace &pace,
                                   const mat::runtime::Array *ahead);

#endif // MATDIALECT_ABI_SHARING_H
