// The dialects and the pipelines that every tool shares.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Compiler/Pipelines.h"

#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/Transforms/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mat;

void mat::registerDialects(DialectRegistry &registry) {
  registry.insert<MatDialect, arith::ArithDialect, cf::ControlFlowDialect,
                  func::FuncDialect, linalg::LinalgDialect, LLVM::LLVMDialect,
                  memref::MemRefDialect, scf::SCFDialect>();
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
}

/// Variables become SSA values, and calls plain ones where they can.
static void addPreparation(OpPassManager &passes) {
  passes.addNestedPass<func::FuncOp>(createMem2Reg());
  passes.addPass(createResolveCallsPass());
}

void mat::buildInliningPipeline(OpPassManager &passes) {
  addPreparation(passes);
  // Inlining can bring a handle to the place where it is called.
  for ([[maybe_unused]] int round : {1, 2}) {
    passes.addPass(createCleanUpPass());
    passes.addPass(createResolveCallsPass());
    passes.addPass(createInlineCallsPass());
  }
  passes.addPass(createCleanUpPass());
  passes.addPass(createSymbolDCEPass());
  passes.addPass(createStageConstantsPass());
}

void mat::buildInferencePipeline(OpPassManager &passes, unsigned versionLimit,
                                 MergeHeuristic heuristic, unsigned seed) {

  passes.addPass(createLocateStoresPass());
  passes.addPass(createSpeculatePass());
  passes.addPass(createVersionFunctionsPass(
      {versionLimit, heuristic, seed, /*hotOnly=*/true}));
  // Inference has found the targets of more calls.
  passes.addPass(createInlineCallsPass());
  passes.addPass(createSymbolDCEPass());
}

/// What improves typed `mat`, whichever front end has made it.
static void buildTypedPipeline(OpPassManager &passes) {
  // Fusion decides which arrays exist, and versioning which loops do; only then
  // can it be said which array is unique in which loop.
  passes.addPass(createFusePass());
  passes.addPass(createCleanUpPass());
  passes.addPass(createEliminateBoundsChecksPass());
  passes.addPass(createSwapBuffersPass());
  passes.addPass(createHoistInvariantsPass());
  passes.addPass(createElideCopiesPass());

  // These need stores that are known to be in place.
  passes.addPass(createReorderLoopsPass());
  passes.addPass(createParallelizePass());
  passes.addPass(createSymbolDCEPass());
}

void mat::buildTypingPipeline(OpPassManager &passes, unsigned versionLimit,
                              MergeHeuristic heuristic, unsigned seed) {
  // Facts go into the types of boxes, and unboxing spends them.
  buildInferencePipeline(passes, versionLimit, heuristic, seed);
  passes.addPass(createSplitStructsPass());
  passes.addPass(createUnboxScalarsPass({/*hotOnly=*/true}));
  passes.addPass(createStageConstantsPass());
  passes.addPass(createUnrollRecursionPass());
  buildTypedPipeline(passes);
}

void mat::buildOptimizePipeline(OpPassManager &passes, unsigned versionLimit) {
  buildInliningPipeline(passes);
  buildTypingPipeline(passes, versionLimit);
}

void mat::buildLoweringPipeline(OpPassManager &passes, bool optimizesHotCode,
                                bool countsEvents) {
  addPreparation(passes);
  // References are counted while arrays are still values, on a graph that has
  // every edge.
  passes.addPass(createExpandControlPass());
  passes.addPass(createInsertReferencesPass());
  passes.addPass(createConvertMatToLinalgPass());
  passes.addPass(createConvertMatToLLVMPass({countsEvents, optimizesHotCode}));
}

namespace {
struct OptimizeOptions : PassPipelineOptions<OptimizeOptions> {
  Option<unsigned> versionLimit{
      *this, "version-limit", llvm::cl::desc("The most versions of one block"),
      llvm::cl::init(defaultVersionLimit)};
};
} // namespace

static void registerAll() {
  mat::registerTransformsPasses();
  mat::registerConversionPasses();
  registerMem2Reg();
  registerCanonicalizer();
  registerCSE();
  registerSymbolDCE();
  PassPipelineRegistration<OptimizeOptions>(
      "mat-optimize", "What matc -O2 runs before lowering",
      [](OpPassManager &passes, const OptimizeOptions &options) {
        buildOptimizePipeline(passes, options.versionLimit);
      });
  PassPipelineRegistration<>("mat-optimize-typed",
                             "The part of mat-optimize that follows unboxing",
                             buildTypedPipeline);
  PassPipelineRegistration<>(
      "mat-lower-to-llvm", "Lower the mat dialect to the LLVM dialect",
      [](OpPassManager &passes) { buildLoweringPipeline(passes); });
}

void mat::registerPasses() {
  static llvm::once_flag once;
  llvm::call_once(once, registerAll);
}
