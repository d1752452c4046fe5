// Compiling the rest of a function once its values are known.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_STAGES_H
#define MATDIALECT_TRANSFORMS_STAGES_H

// One value of unknown class can box a whole loop. Where a compiler is at hand
// when the program runs, inference may stop before such a loop. The program
// then hands over its live values, and the rest of the function is compiled for
// what they are.

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// Marks the places where a function may stop: before hot code, in functions
/// that are not hot themselves. A mark is a call of `stage_` with the number of
/// the module, its own number, and the live values.
void markStages(mlir::ModuleOp module, unsigned moduleNumber);

bool isStageMark(mlir::Operation *op);

/// Whether a `tic` follows `mark`. Compiling there is never timed, so even the
/// extents of an array are worth waiting for.
bool precedesClock(mlir::Operation *mark);

/// Whether knowing the value itself would tell more than `fact` does of its
/// class.
bool isWorthWaitingFor(const Fact &fact);

/// Emits what a mark becomes if the function stops there, and gives its
/// results.
llvm::SmallVector<mlir::Value> emitStop(mlir::OpBuilder &builder,
                                        mlir::ValueRange operands,
                                        unsigned numResults);

/// A copy of `marked`, without marks, whose entry resumes at mark `number` with
/// values of which `facts` are known.
mlir::OwningOpRef<mlir::ModuleOp>
buildStage(mlir::ModuleOp marked, unsigned number, llvm::ArrayRef<Fact> facts);

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_STAGES_H
