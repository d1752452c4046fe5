// Lowering functions, calls and the paths of errors.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering.h"

#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/IR/Schedule.h"

using namespace mlir;
using namespace mat;
using namespace mat::lowering;

static Type getReturnType(Site &site, TypeRange results) {
  SmallVector<Type> converted;
  (void)site.module.converter.convertTypes(results, converted);
  return getReturnType(site.op->getContext(), converted);
}

/// The most boxes that one operation passes to the runtime and gets back.
static size_t countScratch(func::FuncOp function) {
  size_t most = 0;
  for (Operation &op : function.getOps()) {
    auto path = op.getAttrOfType<ArrayAttr>("path");
    if (isa<MatDialect>(op.getDialect()))
      most = std::max<size_t>(most, op.getNumOperands() + op.getNumResults() +
                                        (path ? path.size() : 0) + 1);
  }
  return std::max<size_t>(most, 2);
}

static void lowerFunction(Site &site, func::FuncOp op, Operands<func::FuncOp>) {
  TypeConverter::SignatureConversion signature(op.getNumArguments());
  signature.addInputs(site.module.pointer);
  (void)site.module.converter.convertSignatureArgs(op.getArgumentTypes(),
                                                   signature);
  auto function = site.create<LLVM::LLVMFuncOp>(
      mangle(op.getSymName()),
      LLVM::LLVMFunctionType::get(getReturnType(site, op.getResultTypes()),
                                  signature.getConvertedTypes()),
      LLVM::Linkage::Internal);
  function.setNoUnwind(true);
  if (!site.module.optimized.contains(op)) {
    function.setOptimizeNone(true);
    function.setNoInline(true);
  }
  if (op->hasAttr(attr::continuation))
    function.setPassthroughAttr(
        site.rewriter.getStrArrayAttr({resumerAttribute, "cold"}));
  else if (op->getAttr(attr::hot) == site.rewriter.getBoolAttr(false))
    function.setPassthroughAttr(
        site.rewriter.getStrArrayAttr(onlyLoopsAttribute));
  site.module.sourceNames[function] = getSourceName(op);

  size_t numBoxes = countScratch(op);
  site.rewriter.inlineRegionBefore(op.getBody(), function.getBody(),
                                   function.end());
  (void)site.rewriter.convertRegionTypes(&function.getBody(),
                                         site.module.converter, &signature);
  site.rewriter.setInsertionPointToStart(&function.front());
  site.module.scratch[function] = site.allocate(site.module.boxType, numBoxes);
  site.erase();
}

static void lowerCall(Site &site, func::CallOp op,
                      Operands<func::CallOp> operands) {
  if (op->hasAttr(sharedAttribute))
    return lowerSharedCall(site, op, operands.getOperands());
  SmallVector<Value> arguments{site.getContext()};
  for (ValueRange operand : operands.getOperands())
    llvm::append_range(arguments, operand);
  Value returned =
      site.create<LLVM::CallOp>(getReturnType(site, op.getResultTypes()),
                                mangle(op.getCallee()), arguments)
          .getResult();
  int64_t field = 0;
  site.failIf(site.create<LLVM::ExtractValueOp>(returned, field++));
  SmallVector<SmallVector<Value>> results;
  for (Type type : op.getResultTypes())
    for (Value &part :
         results.emplace_back(isa<BoxType, ListType>(type) ? 2 : 1))
      part = site.create<LLVM::ExtractValueOp>(returned, field++);
  site.rewriter.replaceOpWithMultiple(op, std::move(results));
}

static void leave(Site &site, bool hasFailed, ArrayRef<ValueRange> results) {
  int64_t field = 0;
  Value returned = site.create<LLVM::PoisonOp>(
      site.getFunction().getFunctionType().getReturnType());
  returned = site.create<LLVM::InsertValueOp>(
      returned, site.constant(site.rewriter.getI1Type(), hasFailed), field++);
  for (ValueRange result : results)
    for (Value part : result)
      returned = site.create<LLVM::InsertValueOp>(returned, part, field++);
  site.rewriter.replaceOpWithNewOp<LLVM::ReturnOp>(site.op, returned);
}

static void lowerReturn(Site &site, func::ReturnOp,
                        Operands<func::ReturnOp> operands) {
  leave(site, /*hasFailed=*/false, operands.getOperands());
}

static void lowerUnwind(Site &site, UnwindOp, Operands<UnwindOp>) {
  leave(site, /*hasFailed=*/true, {});
}

static void lowerUnreachable(Site &site, UnreachableOp op,
                             Operands<UnreachableOp>) {
  // If inference was wrong about the operation before, it is better to stop.
  site.create<LLVM::Trap>();
  site.rewriter.replaceOpWithNewOp<LLVM::UnreachableOp>(op);
}

/// The operation before it has taken the error edge itself.
static void lowerOnError(Site &site, OnErrorOp op, Operands<OnErrorOp>) {
  site.rewriter.replaceOpWithNewOp<LLVM::BrOp>(op, op.getNext());
}

static void lowerPoll(Site &site, PollOp, Operands<PollOp>) {
  Value limit =
      site.create<LLVM::LoadOp>(site.module.pointer, site.getContext(),
                                /*alignment=*/0, /*isVolatile=*/true);
  Value stack = site.create<LLVM::StackSaveOp>(site.module.pointer);
  site.failIf(site.compare(LLVM::ICmpPredicate::ult, stack, limit),
              [&] { site.call("mat_raise_stop", nullptr, site.getContext()); });
  site.erase();
}

/// An inlined operation is at a named place, within the call site.
static void trace(Site &site, Location loc, StringRef function) {
  if (auto inlined = dyn_cast<CallSiteLoc>(loc)) {
    trace(site, inlined.getCallee(), function);
    trace(site, inlined.getCaller(), function);
  } else if (auto named = dyn_cast<NameLoc>(loc)) {
    trace(site, named.getChildLoc(), named.getName());
  } else if (auto place = loc->findInstanceOf<FileLineColLoc>()) {
    site.call("mat_trace", nullptr,
              {site.getContext(), site.string(function),
               site.string(place.getFilename()), site.int32(place.getLine())});
  }
}

static void lowerTrace(Site &site, TraceOp op, Operands<TraceOp>) {
  trace(site, op.getLoc(), site.module.sourceNames.lookup(site.getFunction()));
  site.erase();
}

void lowering::addControlPatterns(Patterns &patterns) {
  patterns.add(lowerFunction, lowerCall, lowerReturn, lowerUnwind,
               lowerUnreachable, lowerOnError, lowerPoll, lowerTrace);
}
