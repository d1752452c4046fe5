// Sharing a range of work among threads.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_THREADS_H
#define MATDIALECT_RUNTIME_THREADS_H

#include <cstdint>

namespace mat::runtime {

/// Work is counted in simple operations on elements. Less than this takes about
/// as long as waking another thread and moving the data to its cache.
inline constexpr int64_t minParallelWork = 150'000;

/// Lets loops use at most `count` threads, in the whole process. The default is
/// OpenMP's: `OMP_NUM_THREADS`, or else one for each core.
void setThreads(int count);

/// How many threads a loop that started now would have. Within one, that is 1.
int getThreads();

/// Calls `part(state, first, last)` once on each thread, for ranges that
/// together cover 0 to `count`.
void shareRange(int64_t count, void (*part)(void *, int64_t, int64_t),
                void *state);

/// The same for `part(first, last)`, which runs here alone if `work` is small.
template <typename Part>
void shareRange(int64_t count, int64_t work, Part part) {
  auto call = [](void *state, int64_t first, int64_t last) {
    (*static_cast<Part *>(state))(first, last);
  };
  if (work < minParallelWork)
    call(&part, 0, count);
  else
    shareRange(count, call, &part);
}

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_THREADS_H
