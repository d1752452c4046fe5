// What generated code and the runtime agree on.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ABI_ABI_H
#define MATDIALECT_ABI_ABI_H

#include "MatDialect/Runtime/Callable.h"

namespace mat::abi {

/// Describes a compiled function to the generic convention.
struct CompiledFunction {
  runtime::Callable callable;
  const char *const *resultNames;
  /// Takes the captures, the parameters, then `nargin` and `nargout`.
  runtime::Status (*body)(runtime::Context *, runtime::Value *parameters,
                          runtime::Value *results);
  int32_t numCaptures;
};

/// Calls `function` for no result.
runtime::Status callForEffect(runtime::Context &context,
                              const CompiledFunction &function,
                              std::span<const runtime::Value> args);

/// The symbol of the CompiledFunction that a program starts in.
inline constexpr char entrySymbol[] = "mat_entry";

/// A path is described by int32s: its flags, its number of steps, then the kind
/// and the number of operands of each step. For the operations whose names end
/// in `_cached`, a runtime::InlineCache for each step follows.
enum PathFlags : int32_t {
  ZeroBased = 1,
  FixedSize = 2,
  GivesList = 4,
  Counted = 8,
  OnlyOne = 16,
  CountsEvents = 32
};

/// What `mat_is` tests beside the class.
enum TestFlags : int32_t {
  TestReal = 1,
  TestScalar = 2,
  TestMatrix = 4,
  TestColumn = 8,
  TestRange = 16,
  TestWhole = 32,
  TestNotNaN = 64,
  TestNotNegativeZero = 128,
};

/// What `mat_count` adds to.
enum Event : int32_t { TypeTest, BoundsCheck, Box };

/// The builtins that have a function `mat_quick_NAME`, a boxed operation with a
/// short cut for two doubles.
// clang-format off
#define MAT_FOR_EACH_QUICK_BUILTIN(X)                                          \
  X(plus, plus) X(minus, minus) X(times, times) X(mtimes, times)               \
  X(rdivide, rdivide) X(mrdivide, rdivide) X(mod, mod)                         \
  X(eq, eq) X(ne, ne) X(lt, lt) X(le, le) X(gt, gt) X(ge, ge)
// clang-format on

} // namespace mat::abi

/// Declares a boxed operation. All share this signature, in which `what` is a
/// callee or a path. It borrows `args`. If it succeeds it has constructed
/// `max(nargout, 1)` values in `outs`, and otherwise none.
#define MAT_BOXED_OPERATION(NAME)                                              \
  extern "C" ::mat::runtime::Status NAME(                                      \
      ::mat::runtime::Context &context, const void *what, int32_t nargout,     \
      ::mat::runtime::Value *outs, int32_t nargin,                             \
      ::mat::runtime::Value *args)

MAT_BOXED_OPERATION(mat_call);

/// Runs a compiled program, and gives its exit status.
extern "C" int mat_run_program(const mat::abi::CompiledFunction *entry,
                               int32_t numWords, const char *const *words,
                               int32_t printsStatistics);

#endif // MATDIALECT_ABI_ABI_H
