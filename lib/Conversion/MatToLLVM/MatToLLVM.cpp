// --convert-mat-to-llvm.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LoopHints.h"
#include "Lowering.h"

#include "MatDialect/ABI/Exports.h"
#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/IR/FastMath.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

// Linalg's header of transformations takes longer to compile than this library.
namespace mlir::linalg {
FailureOr<SmallVector<Operation *, 4>> linalgOpToLoops(RewriterBase &rewriter,
                                                       LinalgOp linalgOp);
} // namespace mlir::linalg

using namespace mlir;
using namespace mat;
using namespace mat::lowering;

namespace mat {
#define GEN_PASS_DEF_CONVERTMATTOLLVMPASS
#include "MatDialect/Conversion/Passes.h.inc"
} // namespace mat

/// Leaves only branches, so that the conversion proper meets no regions.
static LogicalResult flattenLoops(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  WalkResult walked = module.walk([&](linalg::LinalgOp op) {
    rewriter.setInsertionPoint(op);
    auto loops = linalg::linalgOpToLoops(rewriter, op);
    if (failed(loops))
      return WalkResult::interrupt();
    for (Operation *loop : *loops)
      if (Attribute given = op->getAttr(loopAnnotation))
        loop->setAttr(loopAnnotation, given);
      else if (op.getNumParallelLoops() == op.getNumLoops())
        markIndependent(loop);
    rewriter.eraseOp(op);
    return WalkResult::advance();
  });
  RewritePatternSet patterns(module.getContext());
  populateSCFToControlFlowConversionPatterns(patterns);
  ConversionTarget target(*module.getContext());
  target.addIllegalDialect<scf::SCFDialect>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  return failure(
      walked.wasInterrupted() ||
      failed(applyPartialConversion(module, target, std::move(patterns))));
}

namespace {
struct ConvertMatToLLVMPass
    : mat::impl::ConvertMatToLLVMPassBase<ConvertMatToLLVMPass> {
  using Base::Base;

  void runOnOperation() override {
    LLVMTypeConverter converter(&getContext());
    converter.addConversion(
        [](Type type,
           SmallVectorImpl<Type> &results) -> std::optional<LogicalResult> {
          if (isa<BoxType, ListType>(type))
            results.append(2, IntegerType::get(type.getContext(), 64));
          else if (isa<ArrayType>(type))
            results.push_back(LLVM::LLVMPointerType::get(type.getContext()));
          else
            return std::nullopt;
          return success();
        });
    Module module(getOperation(), converter, countsEvents);
    if (failed(describeFunctions(module)) ||
        failed(flattenLoops(getOperation())))
      return signalPassFailure();

    RewritePatternSet set(&getContext());
    Patterns patterns(set, module);
    addBoxedPatterns(patterns);
    addArrayPatterns(patterns);
    addControlPatterns(patterns);
    populateAffineToStdConversionPatterns(set);
    arith::populateCeilFloorDivExpandOpsPatterns(set);
    arith::populateArithToLLVMConversionPatterns(converter, set);
    cf::populateControlFlowToLLVMConversionPatterns(converter, set);
    populateFinalizeMemRefToLLVMConversionPatterns(converter, set);
    LLVMConversionTarget target(getContext());
    target.addLegalOp<ModuleOp>();
    if (failed(applyFullConversion(getOperation(), target, std::move(set))))
      return signalPassFailure();

    SmallVector<UnrealizedConversionCastOp> casts;
    getOperation().walk(
        [&](UnrealizedConversionCastOp op) { casts.push_back(op); });
    reconcileUnrealizedCasts(casts);
    // The back end reads this one.
    getOperation()->setDiscardableAttrs(llvm::filter_to_vector(
        getOperation()->getDiscardableAttrs(), [](NamedAttribute kept) {
          return kept.getName() == fastMathAttribute;
        }));
  }

  LogicalResult describeFunctions(Module &module) {
    SymbolTable symbols(getOperation());
    auto functions = llvm::to_vector(getOperation().getOps<func::FuncOp>());
    for (func::FuncOp function : functions) {
      if (optimizesHotCode && function->hasAttr(attr::hot))
        module.optimized.insert(function);
      for (Operation &op : function.getOps())
        if (auto callee = op.getAttrOfType<FlatSymbolRefAttr>("callee");
            callee && isa<CallOp, ClosureOp>(op))
          module.describe(symbols.lookup<func::FuncOp>(callee.getAttr()),
                          module.getDescription(callee.getValue()));
    }
    bool isLibrary = false;
    for (func::FuncOp function : functions)
      if (StringRef name = getExportName(function); !name.empty()) {
        isLibrary = true;
        if (failed(describeEntry(module, function,
                                 (abi::exportPrefix + name).str())))
          return failure();
      }
    if (isLibrary)
      return success();
    func::FuncOp entry = getEntry(getOperation());
    if (!entry)
      return getOperation().emitError("there is no function to start in");
    return describeEntry(module, entry, abi::entrySymbol);
  }

  static LogicalResult describeEntry(Module &module, func::FuncOp entry,
                                     StringRef symbol) {
    if (!llvm::all_of(llvm::concat<const Type>(entry.getArgumentTypes(),
                                               entry.getResultTypes()),
                      llvm::IsaPred<BoxType>))
      return entry.emitError(
          "the function that a program starts in must take and give boxes");
    module.describe(entry, symbol);
    return success();
  }
};
} // namespace
