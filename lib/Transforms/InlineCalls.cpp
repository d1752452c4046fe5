// --mat-inline-calls.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inlining.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_INLINECALLSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static unsigned measure(func::FuncOp function) {
  return llvm::count_if(function.getOps(), [](Operation &op) {
    return !isa<ConstantOp, DefinedOp, CastOp, ExpectOp, cf::BranchOp>(op);
  });
}

/// Handlers do not nest, and a named frame or a continuation belongs to one
/// call.
static bool needsOwnFrame(func::FuncOp function) {
  return llvm::any_of(function.getOps(), [](Operation &op) {
    auto builtin = dyn_cast<BuiltinOp>(op);
    return isa<TryOp, KeepOp, SlotOp, GuardOp>(op) ||
           (builtin && builtin.getName() == "open_frame_");
  });
}

void mat::inlineCall(func::CallOp call, func::FuncOp callee) {
  Block *before = call->getBlock(), *after = before->splitBlock(call);
  for (Value result : call.getResults())
    result.replaceAllUsesWith(
        after->addArgument(result.getType(), call.getLoc()));
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  callee.getBody().cloneInto(after->getParent(), after->getIterator(), mapping);

  OpBuilder builder = OpBuilder::atBlockEnd(before);
  cf::BranchOp::create(builder, call.getLoc(), before->getNextNode());
  StringAttr name = builder.getStringAttr(getSourceName(callee));
  for (Block &block : llvm::make_range(std::next(before->getIterator()),
                                       after->getIterator())) {
    block.walk([&](Operation *op) {
      op->setLoc(
          CallSiteLoc::get(NameLoc::get(name, op->getLoc()), call.getLoc()));
    });
    if (auto exit = dyn_cast<func::ReturnOp>(block.back())) {
      builder.setInsertionPoint(exit);
      cf::BranchOp::create(builder, exit.getLoc(), after, exit.getOperands());
      exit.erase();
    }
  }
  call.erase();
}

namespace {
struct InlineCallsPass : mat::impl::InlineCallsPassBase<InlineCallsPass> {
  using Base::Base;

  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    Hotness hotness(getOperation());
    DenseSet<Operation *> visited;
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      inlineInto(function, symbols, hotness, visited);
  }

  /// Callees go first, so that they are measured as they will be copied.
  void inlineInto(func::FuncOp caller, SymbolTable &symbols,
                  const Hotness &hotness, DenseSet<Operation *> &visited) {
    if (caller->hasAttr(attr::continuation) || !visited.insert(caller).second)
      return;
    Loops loops(caller);
    auto calls = llvm::filter_to_vector(
        caller.getOps<func::CallOp>(), [&](func::CallOp call) {
          return hotness.isHot(call->getBlock(), loops);
        });
    DenseMap<Block *, TryOp> handlers = findProtectedBlocks(caller);
    llvm::erase_if(calls, [&](func::CallOp call) {
      return handlers.contains(call->getBlock());
    });

    unsigned budget = 8 * limit;
    for (func::CallOp call : calls) {
      auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
      // A function without results is called for its effects, which dwarf a
      // call.
      if (callee.isExternal() || hotness.isRecursive(callee) ||
          call->use_empty())
        continue;
      inlineInto(callee, symbols, hotness, visited);
      unsigned size = measure(callee);
      if (size > std::min<unsigned>(limit, budget) || needsOwnFrame(callee))
        continue;
      budget -= size;
      inlineCall(call, callee);
    }
  }
};
} // namespace
