// Sharing among threads the trips of a loop, whose cost only a clock can tell.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/ABI/Sharing.h"

#ifndef __wasm__

#include "MatDialect/Builtins/Tentative.h"
#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Runtime/Threads.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

using namespace mat;
using namespace mat::runtime;
using namespace std::chrono_literals;

using Clock = std::chrono::steady_clock;
using Picoseconds = std::chrono::duration<double, std::pico>;

namespace {
class Loop {
public:
  Loop(Context &context, abi::Part part, void *operands, int64_t first)
      : done(first), main(context), part(part), operands(operands) {}

  /// Does the trips up to `last` on this thread. Gives whether it could.
  bool runHere(int64_t last) {
    if (!attempt(main, done, last))
      return false;
    done = last;
    return true;
  }

  /// The same on all threads, which each take `chunk` trips at a time.
  bool runEverywhere(int64_t last, int64_t chunk) {
    next = done;
    end = last;
    workers = std::vector<Worker>(getThreads());
    shareRange(std::ssize(workers), minParallelWork,
               [&](int64_t own, int64_t) { work(workers[own], chunk); });
    // This also forgets any request to stop that came from a worker.
    if (!isInterrupted && main.stackLimit == UINTPTR_MAX)
      isInterrupted = failed(main.checkStack());
    done = end;
    return done == last && !isInterrupted;
  }

  /// Every trip before this one is done.
  int64_t done;
  std::atomic<bool> isInterrupted = false;

private:
  struct Worker {
    static constexpr int64_t idle = -1;
    Context *context = nullptr;
    std::atomic<int64_t> start = idle;
  };

  /// A warning counts as a failure, so that the loop itself gives it in its
  /// turn.
  bool attempt(Context &context, int64_t first, int64_t last) {
    std::string output;
    std::string *capture = std::exchange(context.capture, &output);
    int &depth = context.state<Tentative>().depth;
    ++depth;
    bool hasFailed = failed(part(context, operands, first, last));
    --depth;
    context.capture = capture;
    if (hasFailed && !context.error.catchable)
      isInterrupted = true;
    else if (hasFailed)
      context.error = {};
    return !hasFailed && output.empty();
  }

  /// The program may never reach a later trip, so that need not even end.
  void stopAt(int64_t trip) {
    for (int64_t known = end;
         trip < known && !end.compare_exchange_weak(known, trip);) {
    }
    for (Worker &worker : workers)
      if (worker.start > trip)
        worker.context->stackLimit = UINTPTR_MAX;
  }

  static Context &getWorkersContext() {
    constexpr size_t stackBytes = 1 << 20;
    static thread_local Context context;
    context.allowStack(stackBytes);
    return context;
  }

  void work(Worker &self, int64_t chunk) {
    bool isMain = &self == workers.data();
    self.context = isMain ? &main : &getWorkersContext();
    for (int64_t start; (self.start = start = next.fetch_add(chunk)) < end;)
      if (!attempt(*self.context, start, std::min<int64_t>(start + chunk, end)))
        stopAt(isInterrupted ? Worker::idle : start);
    self.start = Worker::idle;
    if (isMain)
      awaitWorkers();
  }

  /// Only this thread hears Ctrl-C.
  void awaitWorkers() {
    Clock::time_point since = Clock::now();
    while (std::ranges::any_of(
        workers, [](Worker &worker) { return worker.start != Worker::idle; })) {
      if (!isInterrupted && main.stackLimit == UINTPTR_MAX &&
          failed(main.checkStack())) {
        isInterrupted = true;
        stopAt(Worker::idle);
      }
      if (Clock::now() - since > 1ms)
        std::this_thread::sleep_for(100us);
    }
  }

  Context &main;
  abi::Part part;
  void *operands;
  std::atomic<int64_t> next, end;
  std::vector<Worker> workers;
};

/// Runs `trips`, which gives whether it could, and notes their pace.
bool timed(Loop &loop, abi::Pace &pace, int threads, auto trips) {
  constexpr int64_t trust = 64;
  int64_t first = loop.done;
  Clock::time_point start = Clock::now();
  if (!trips(start))
    return false;
  pace.perTrip = int64_t(Picoseconds(Clock::now() - start).count() * threads /
                         double(loop.done - first)) +
                 1;
  pace.trust = trust;
  return true;
}

/// Does a few trips here, unless their pace is known. Gives whether it could.
bool measure(Loop &loop, abi::Pace &pace, int64_t last) {
  if (int64_t trust = pace.trust.load(std::memory_order_relaxed); trust > 0) {
    pace.trust.store(trust - 1, std::memory_order_relaxed);
    return true;
  }
  return timed(loop, pace, 1, [&](Clock::time_point start) {
    for (int64_t count = 1;
         loop.done < last && (count == 1 || Clock::now() - start < 4us);
         count *= 4)
      if (!loop.runHere(std::min(loop.done + count, last)))
        return false;
    return true;
  });
}

/// How many trips take `time`.
int64_t countTrips(const abi::Pace &pace, Picoseconds time) {
  return int64_t(time.count()) / pace.perTrip.load(std::memory_order_relaxed);
}

void share(Loop &loop, abi::Pace &pace, int64_t last) {
  int threads = getThreads();
  int64_t chunk =
      std::min(countTrips(pace, 20us), (last - loop.done) / threads / 4);
  timed(loop, pace, threads, [&](Clock::time_point) {
    return loop.runEverywhere(last, std::max<int64_t>(chunk, 1));
  });
}

constexpr auto minSharedTime = 40us;

void runAll(Loop &loop, abi::Pace &pace, int64_t last) {
  if (getThreads() > 1 && (!measure(loop, pace, last) || loop.done == last))
    return;
  if (getThreads() > 1 &&
      last - loop.done > std::max<int64_t>(countTrips(pace, minSharedTime), 1))
    share(loop, pace, last);
  else
    loop.runHere(last);
}

/// Notes what the results of `trip` take up, and what handing them over costs.
/// An array goes from one thread's cache and heap to another's.
void weighResults(abi::Pace &pace, const Array &ahead, int64_t trip) {
  int64_t bytes = 0, width = ahead.extents[0];
  Picoseconds overhead = 0ns;
  for (const Value &result : std::span(static_cast<Value *>(ahead.data) +
                                           trip % ahead.extents[1] * width,
                                       width)) {
    bytes += result.numel() * int64_t(elementSize(result));
    overhead += result.isHeap() ? 400ns : 30ns;
  }
  pace.bytesPerTrip = bytes;
  pace.overhead = int64_t(overhead.count());
}

/// A batch is short enough for the loop to show progress or stop soon, and for
/// its results to stay in the cache.
void runBatch(Loop &loop, abi::Pace &pace, int64_t last, const Array &ahead) {
  constexpr int64_t maxBytes = 2 << 20;
  int64_t first = loop.done, threads = getThreads();
  last = std::min(last, first + ahead.extents[1]);
  if (threads < 2 || !measure(loop, pace, last))
    return;
  if (loop.done > first)
    weighResults(pace, ahead, first);
  if (pace.perTrip < 3 * pace.overhead ||
      last - loop.done <= countTrips(pace, minSharedTime))
    return;
  int64_t trips = std::min(countTrips(pace, 2ms),
                           maxBytes / std::max<int64_t>(pace.bytesPerTrip, 1));
  share(loop, pace,
        std::min(last,
                 loop.done + std::max<int64_t>(trips / threads, 1) * threads));
  if (loop.done > first)
    weighResults(pace, ahead, first);
}
} // namespace

int64_t mat_share_trips(Context &context, abi::Part part, void *operands,
                        int64_t first, int64_t last, abi::Pace &pace,
                        const Array *ahead) {
  Loop loop(context, part, operands, first);
  if (first < last)
    ahead ? runBatch(loop, pace, last, *ahead) : runAll(loop, pace, last);
  return loop.isInterrupted ? -1 : loop.done;
}

#endif
