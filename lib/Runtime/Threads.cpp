// Sharing a range of work among threads, on OpenMP.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Threads.h"

#ifdef _OPENMP

#include <algorithm>
#include <atomic>
#include <omp.h>

/// Zero until it is set or asked for, since starting OpenMP takes time.
static constinit std::atomic<int> numThreads = 0;
static constinit thread_local bool isSharing = false;

void mat::runtime::setThreads(int count) { numThreads = count; }

int mat::runtime::getThreads() {
  if (numThreads == 0)
    numThreads = omp_get_max_threads();
  return isSharing ? 1 : numThreads.load();
}

void mat::runtime::shareRange(int64_t count,
                              void (*part)(void *, int64_t, int64_t),
                              void *state) {
  int team = int(std::min<int64_t>(getThreads(), count));
  if (team < 2)
    return part(state, 0, count);
  // An idle thread soon sleeps, and leaves its core to BLAS.
  kmp_set_blocktime(1);
#pragma omp parallel num_threads(team)
  {
    // The same split every time keeps each part in its own core's cache.
    int64_t own = omp_get_thread_num(), all = omp_get_num_threads();
    isSharing = true;
    part(state, count * own / all, count * (own + 1) / all);
    isSharing = false;
  }
}

#else

void mat::runtime::setThreads(int) {}

int mat::runtime::getThreads() { return 1; }

void mat::runtime::shareRange(int64_t count,
                              void (*part)(void *, int64_t, int64_t),
                              void *state) {
  part(state, 0, count);
}

#endif
