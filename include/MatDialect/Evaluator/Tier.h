// How the evaluator offers what it repeats to a compiler.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_EVALUATOR_TIER_H
#define MATDIALECT_EVALUATOR_TIER_H

#include "MatDialect/Runtime/Callable.h"
#include "MatDialect/Runtime/Frame.h"
#include "MatDialect/Syntax/SearchPath.h"

#include <chrono>

namespace mat::evaluator {

/// A function, or an anonymous function inside it. The captures of the latter
/// are its symbols that have an `outerSlot`, in order.
struct Definition {
  const syntax::Function *function = nullptr;
  const syntax::AnonymousExpr *anonymous = nullptr;
};

/// What `callee` runs, if that is evaluated and other code can stand in for it.
Definition findDefinition(const runtime::Callable &callee);

/// A loop between two trips.
struct RunningLoop {
  const syntax::Function &function;
  const syntax::Stmt &statement;
  runtime::Frame &frame;
  std::function<runtime::Value &(syntax::Slot)> getSlot;
  /// The References that the functions nested in the outermost one capture.
  std::function<std::vector<runtime::Value>()> getEnvironment;
  /// A `try` around the loop may go on with its variables.
  bool isProtected;
  /// Of a `for`: its first value, step and last value, or else its array.
  std::span<const runtime::Value> values;
  /// `count` is zero for a `while`.
  int64_t done, count;

  /// For the tier to note its first and its latest offer.
  std::chrono::duration<double> startTime = {}, offerTime = {};
  int64_t offerTrip = 0;
};

/// A call that has not started yet.
struct RunningCall {
  Definition callee;
  runtime::Call &call;
  /// The arguments again, if the callee may empty them.
  std::span<runtime::Value> given;
  /// The evaluator is inside the callee already.
  bool isRecursive;
};

class Tier {
public:
  enum class Outcome { Declined, Finished, Returned };

  virtual ~Tier() = default;
  /// Comes first, with the program's own path.
  virtual void start(runtime::Context &context, syntax::SearchPath &path,
                     const syntax::Function &entry) = 0;
  /// Names may have come to mean something else.
  virtual void refresh() = 0;

  /// May run the rest of `loop`. Offers come before the first trip, and then
  /// ever more rarely. After an error, the frame's line is where it happened.
  virtual runtime::Result<Outcome> offer(RunningLoop &loop) = 0;
  /// May make `call`, and then gives its status.
  virtual std::optional<runtime::Status> offer(const RunningCall &call) = 0;

  /// A function is offered on each call after this many.
  int64_t quietCalls = 0;
};

} // namespace mat::evaluator

#endif // MATDIALECT_EVALUATOR_TIER_H
