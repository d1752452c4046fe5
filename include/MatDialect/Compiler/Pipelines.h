// The dialects and the pipelines that every tool shares.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_COMPILER_PIPELINES_H
#define MATDIALECT_COMPILER_PIPELINES_H

#include "MatDialect/Transforms/Versioning.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"

namespace mat {

void registerDialects(mlir::DialectRegistry &registry);

/// Registers the passes and the two pipelines under their command-line names.
void registerPasses();

/// `--mat-optimize`: from what a front end emits to typed `mat`.
void buildOptimizePipeline(mlir::OpPassManager &passes,
                           unsigned versionLimit = defaultVersionLimit);

/// Its two halves: up to inference, and from there on.
void buildInliningPipeline(mlir::OpPassManager &passes);
void buildTypingPipeline(mlir::OpPassManager &passes, unsigned versionLimit,
                         MergeHeuristic heuristic = MergeHeuristic::Similarity,
                         unsigned seed = 0);

/// The start of the second half, after which facts are in the types of boxes.
void buildInferencePipeline(
    mlir::OpPassManager &passes, unsigned versionLimit,
    MergeHeuristic heuristic = MergeHeuristic::Similarity, unsigned seed = 0);

/// `--mat-lower-to-llvm`: from any `mat` to the LLVM dialect.
void buildLoweringPipeline(mlir::OpPassManager &passes,
                           bool optimizesHotCode = true,
                           bool countsEvents = false);

} // namespace mat

#endif // MATDIALECT_COMPILER_PIPELINES_H
