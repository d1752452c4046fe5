// --mat-resolve-calls.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/IR/Rights.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_RESOLVECALLSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

bool mat::canCallDirectly(func::FuncOp callee, unsigned nargin,
                          unsigned nargout) {
  bool varargout = callee->hasAttr(attr::varargout);
  unsigned named = callee.getNumResults() - varargout;
  return (nargin <= getNumParameters(callee) ||
          callee->hasAttr(attr::varargin)) &&
         std::max<unsigned>(nargout, varargout) <= named;
}

SmallVector<Value> mat::fillParameters(OpBuilder &builder, Location loc,
                                       func::FuncOp callee,
                                       ValueRange arguments, unsigned nargout) {
  bool varargin = callee->hasAttr(attr::varargin);
  size_t named = getNumCaptures(callee) + getNumParameters(callee) - varargin;
  SmallVector<Value> parameters(arguments.take_front(named));
  ValueRange rest = arguments.drop_front(parameters.size());
  while (parameters.size() < named)
    parameters.push_back(
        UndefinedOp::create(builder, loc, BoxType::get(builder.getContext())));
  if (varargin)
    parameters.push_back(
        BuiltinOp::create(builder, loc, "varargin_", rest).getResult(0));
  if (callee->hasAttr(attr::counts))
    for (size_t count :
         {arguments.size() - getNumCaptures(callee), size_t(nargout)})
      parameters.push_back(
          ConstantOp::create(builder, loc, builder.getF64FloatAttr(count)));
  return parameters;
}

SmallVector<Value> mat::takeResults(OpBuilder &builder, Location loc,
                                    func::FuncOp callee, ValueRange returned,
                                    unsigned nargout) {
  if (nargout == 0 && returned.empty())
    return {
        UndefinedOp::create(builder, loc, BoxType::get(builder.getContext()))};
  SmallVector<Value> results(returned.take_front(std::max(nargout, 1u)));
  for (unsigned index = 0; index < nargout; ++index)
    results[index] = DefinedOp::create(
        builder, loc, results[index].getType(), results[index],
        getResultName(callee, index),
        /*parameter=*/false, builder.getStringAttr(getSourceName(callee)));
  return results;
}

static void addCountParameters(func::FuncOp function) {
  auto counts = llvm::make_filter_range(function.getOps(),
                                        llvm::IsaPred<NarginOp, NargoutOp>);
  if (counts.empty())
    return;
  unsigned first = function.getNumArguments();
  for (unsigned index : {first, first + 1})
    (void)function.insertArgument(index, BoxType::get(function.getContext()),
                                  {}, function.getLoc());
  function->setAttr(attr::counts, UnitAttr::get(function.getContext()));
  for (Operation &op : llvm::make_early_inc_range(counts)) {
    op.getResult(0).replaceAllUsesWith(
        function.getArgument(first + isa<NargoutOp>(op)));
    op.erase();
  }
}

/// The handle that `op` calls for a fixed number of results, if it is in sight.
static ClosureOp getCalledHandle(IndexOp op) {
  SmallVector<PathStep> steps = op.getSteps();
  if (steps.size() != 1 || steps[0].kind != PathStep::Paren ||
      op.getNargout() || isa<ListType>(op.getType(0)))
    return nullptr;
  return op.getBase().getDefiningOp<ClosureOp>();
}

static void resolveHandleCall(IndexOp op) {
  ClosureOp handle = getCalledHandle(op);
  if (!handle)
    return;
  OpBuilder builder(op);
  auto arguments = llvm::to_vector(
      llvm::concat<Value>(handle.getCaptures(), op.getSubscripts()));
  Operation *call;
  if (auto function = dyn_cast<FlatSymbolRefAttr>(handle.getCallee()))
    call = CallOp::create(builder, op.getLoc(), op.getResultTypes(),
                          function.getValue(), arguments, op.getStatement());
  else
    call = BuiltinOp::create(builder, op.getLoc(), op.getResultTypes(),
                             cast<StringAttr>(handle.getCallee()).getValue(),
                             arguments, op.getStatement());
  op->replaceAllUsesWith(call);
  op.erase();
}

static void resolve(CallOp op, func::FuncOp callee) {
  Type box = BoxType::get(op.getContext());
  auto isPlainBox = [&](Type type) { return type == box; };
  if (!haveSameRights(op->getParentOp(), callee) ||
      !canCallDirectly(callee, op.getNumOperands() - getNumCaptures(callee),
                       op.getNargout()) ||
      !llvm::all_of(op.getOperandTypes(), isPlainBox) ||
      !llvm::all_of(callee.getArgumentTypes(), isPlainBox) ||
      !llvm::all_of(callee.getResultTypes(), isPlainBox))
    return;
  OpBuilder builder(op);
  auto call =
      func::CallOp::create(builder, op.getLoc(), callee,
                           fillParameters(builder, op.getLoc(), callee,
                                          op.getArguments(), op.getNargout()));
  if (op.getNumResults())
    op->replaceAllUsesWith(takeResults(builder, op.getLoc(), callee,
                                       call.getResults(), op.getNargout()));
  op.erase();
}

namespace {
struct ResolveCallsPass : mat::impl::ResolveCallsPassBase<ResolveCallsPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    llvm::for_each(getOperation().getOps<func::FuncOp>(), addCountParameters);
    getOperation().walk(resolveHandleCall);
    getOperation().walk([&](CallOp op) {
      resolve(op, symbols.lookup<func::FuncOp>(op.getCallee()));
    });
  }
};
} // namespace
