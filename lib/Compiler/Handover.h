// Passing the evaluator's values to a fragment.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_HANDOVER_H
#define MATDIALECT_LIB_COMPILER_HANDOVER_H

#include "MatDialect/Analysis/Observe.h"
#include "MatDialect/Evaluator/Tier.h"
#include "MatDialect/Frontend/Fragments.h"

namespace mat::driver {

/// Describes values for the importer, and gathers what its fragment will take.
class Cargo {
public:
  explicit Cargo(mlir::MLIRContext &context);

  LoopState add(const LoopPlan &plan, const evaluator::RunningLoop &loop);
  /// The callee, then the arguments.
  std::vector<Given> add(const evaluator::RunningCall &call);
  /// A handle to `callee`, of whose captures only `depth` levels are known.
  Given addHandle(evaluator::Definition callee,
                  std::span<const runtime::Value> captures, int depth);

  /// Moves it all to where a fragment takes it from.
  void deliver(runtime::Context &running);

private:
  /// How deep handles are followed into captures and fields.
  static constexpr int maxDepth = 4;

  Given add(const runtime::Value &value, int depth = maxDepth);
  void addRange(const evaluator::RunningLoop &loop, LoopState &state);

  mlir::MLIRContext &context;
  std::vector<runtime::Value> values;
  /// Only a loop runs long enough to be worth a version for each likeness.
  std::optional<SeenExtents> extents;
};

/// Takes the last result that a fragment has left.
runtime::Value takeResult(runtime::Context &running);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_HANDOVER_H
