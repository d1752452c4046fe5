// What a program that embeds the runtime may put into it.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_EMBEDDING_H
#define MATDIALECT_RUNTIME_EMBEDDING_H

#include "MatDialect/Runtime/Callable.h"

#include <map>

namespace mat::runtime {

struct Loan;

struct Tracked;

/// Where a context's output goes, if not to stdout and stderr.
struct OutputSinks final : ContextState {
  using Sink = void (*)(const char *text, size_t length, void *userData);
  Sink output = nullptr, errorOutput = nullptr;
  void *userData = nullptr;
};

/// The host's functions, by the names that code calls them.
struct HostFunctions final : ContextState {
  /// Calls `handle`.
  struct Function : Callable {
    Value handle;
  };
  void releaseValues() override {
    for (auto &[name, function] : functions)
      function.handle = Value();
  }
  std::map<std::string, Function, std::less<>> functions;
};

/// A plain array of the elements at `data`, which it never writes to. It takes
/// over `owner`, which lives as long as anything can see them.
Result<Value> borrowArray(Context &context, Class cls, bool complex,
                          const Shape &shape, const void *data, Loan *owner);

/// The References among which the collector looks for cycles.
struct CycleRegistry {
  static constexpr int64_t leastInterval = 4096;
  Tracked *first = nullptr;
  int64_t count = 0;
  /// How many there may be before the next collection.
  int64_t limit = leastInterval;
  bool isCollecting = false;
};

/// Null for the thread's own. A context that moves between threads has to bring
/// its registry along.
extern constinit thread_local CycleRegistry *activeCycleRegistry;

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_EMBEDDING_H
