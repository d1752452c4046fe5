// What the trips of a counted loop hand on to each other.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_LOOPS_DEPENDENCE_H
#define MATDIALECT_LIB_TRANSFORMS_LOOPS_DEPENDENCE_H

#include "BoundsChecks/Prover.h"

#include "MatDialect/Analysis/Work.h"

namespace mat::loops {

/// The header of `loop`, if it makes a number of trips that is known on entry,
/// and has one way in and one back edge.
ForOp getCounter(const mlir::CFGLoop &loop);

/// The operand that the edge from `from` passes to `argument`.
mlir::OpOperand &getIncoming(mlir::BlockArgument argument, mlir::Block *from);

/// Moves the integer arithmetic that every trip would repeat before `loop`.
void hoistIntegers(const mlir::CFGLoop &loop);

/// A read or a write of one element, or of one on each step of an update.
struct Access {
  llvm::SmallVector<LinearForm, 2> indices;
  bool writes;
};

/// An array that a loop carries, and only reads and writes element by element.
struct Target {
  mlir::BlockArgument array;
  llvm::SmallVector<Access, 0> accesses = {};
  /// Its values within the loop.
  llvm::SetVector<mlir::Value> versions = {};

  bool isRead() const {
    return llvm::any_of(accesses,
                        [](const Access &access) { return !access.writes; });
  }
};

class Dependences {
public:
  /// Requires that `loop` has a counter.
  explicit Dependences(const mlir::CFGLoop &loop);

  /// Whether no trip touches an element of `target` that another writes.
  bool isSliced(const Target &target);

  /// Whether the trips may run in any order, or at once.
  bool areTripsIndependent() {
    return others.empty() && llvm::all_of(targets, [&](const Target &target) {
             return isSliced(target);
           });
  }

  /// Whether the loop and those inside it, which count `trips`, would leave the
  /// same targets if they were nested in any other order.
  bool arePermutable(mlir::ValueRange trips);

  llvm::SmallVector<Target, 1> targets;
  /// The other values that the loop carries, beside its trip.
  llvm::SmallVector<mlir::BlockArgument> others;

private:
  /// How many trips of each loop lie between two accesses to one element, where
  /// that is known.
  using Distances = llvm::SmallVector<std::optional<int64_t>, 3>;

  bool follow(Target &target);
  /// Nothing if they never touch the same element.
  std::optional<Distances> measure(const Access &a, const Access &b,
                                   mlir::ValueRange trips);
  bool holdsForAll(const Target &target, mlir::ValueRange trips,
                   llvm::function_ref<bool(const Distances &)> test);

  const mlir::CFGLoop &loop;
  Invariance invariance;
};

/// Carries as scalars the elements that each trip of an innermost loop updates,
/// and gives whether there are any. It invalidates the loops around.
bool promoteElements(const mlir::CFGLoop &loop);

} // namespace mat::loops

#endif // MATDIALECT_LIB_TRANSFORMS_LOOPS_DEPENDENCE_H
