// The natural loops of a function, and which code is hot.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/IR/ExportAttributes.h"

#include "MatDialect/IR/Hints.h"

#include "llvm/ADT/SCCIterator.h"

#include <deque>

using namespace mlir;
using namespace mat;

Loops::Loops(func::FuncOp function) : body(function.getBody()) {
  if (!body.empty() && !body.hasOneBlock())
    info.emplace(dominance.getDomTree(&body));
}

SmallVector<CFGLoop *, 4> Loops::getAll() const {
  return info ? info->getLoopsInPreorder() : SmallVector<CFGLoop *, 4>();
}

SmallVector<Block *> Loops::getOrder() const {
  SmallVector<Block *> order;
  DenseSet<Block *> seen;
  SmallVector<std::pair<Block *, SmallVector<Block *, 2>>> stack;
  auto enter = [&](Block *block) {
    if (!seen.insert(block).second)
      return;
    // The successor that is visited first ends up last, so exits go first.
    SmallVector<Block *, 2> successors(block->getSuccessors());
    llvm::stable_sort(successors, [&](Block *a, Block *b) {
      return info->getLoopDepth(a) > info->getLoopDepth(b);
    });
    stack.emplace_back(block, successors);
  };
  enter(&body.front());
  while (!stack.empty()) {
    if (stack.back().second.empty())
      order.push_back(stack.pop_back_val().first);
    else
      enter(stack.back().second.pop_back_val());
  }
  std::reverse(order.begin(), order.end());
  return order;
}

bool mat::isInvariant(Value value, const CFGLoop &loop) {
  Block *block = value.getParentBlock();
  return !loop.contains(
      loop.getHeader()->getParent()->findAncestorBlockInRegion(*block));
}

void mat::forEachIncoming(BlockArgument argument,
                          function_ref<void(OpOperand &)> visit) {
  for (BlockOperand &edge : argument.getOwner()->getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      visit(branch->getOpOperand(
          branch.getSuccessorOperands(edge.getOperandNumber())
              .getOperandIndex(argument.getArgNumber())));
}

DenseMap<Block *, TryOp> mat::findProtectedBlocks(func::FuncOp function) {
  DenseMap<Block *, TryOp> handlers;
  for (TryOp op : function.getOps<TryOp>()) {
    SmallVector<Block *> pending{op.getBody()};
    while (!pending.empty()) {
      Block *block = pending.pop_back_val();
      if (handlers.try_emplace(block, op).second &&
          !isa<EndTryOp, TryOp>(block->back()))
        llvm::append_range(pending, block->getSuccessors());
    }
  }
  return handlers;
}

namespace {
struct CallNode {
  Operation *function = nullptr;
  SmallVector<CallNode *> callees;
};
} // namespace

template <>
struct llvm::GraphTraits<CallNode *> {
  using NodeRef = CallNode *;
  using ChildIteratorType = CallNode **;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static ChildIteratorType child_begin(NodeRef node) {
    return node->callees.begin();
  }
  static ChildIteratorType child_end(NodeRef node) {
    return node->callees.end();
  }
};

static FlatSymbolRefAttr getCallee(Operation *op) {
  return isa<CallOp, ClosureOp, func::CallOp>(op)
             ? op->getAttrOfType<FlatSymbolRefAttr>("callee")
             : nullptr;
}

Hotness::Hotness(ModuleOp module) {
  std::deque<CallNode> nodes;
  DenseMap<Attribute, CallNode *> byName;
  CallNode root;
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    root.callees.push_back(&nodes.emplace_back(function));
    byName[function.getSymNameAttr()] = &nodes.back();
  }
  for (CallNode &node : nodes) {
    auto function = cast<func::FuncOp>(node.function);
    Loops loops(function);
    if (function->hasAttr(quietAttribute))
      quiet.insert(function);
    if (function->hasAttr(repeatedAttribute))
      hot.insert(function);
    bool counts = !function->hasAttr(attr::continuation) && !isQuiet(function);
    if (counts && !loops.empty())
      warm.insert(function);
    for (Operation &op : function.getOps()) {
      FlatSymbolRefAttr name = getCallee(&op);
      CallNode *callee = name ? byName.lookup(name.getAttr()) : nullptr;
      if (!callee)
        continue;
      node.callees.push_back(callee);
      if (counts && (isa<ClosureOp>(op) || loops.getLoopFor(op.getBlock())))
        hot.insert(callee->function);
    }
  }

  // Components come callees first.
  SmallVector<CallNode *> order;
  for (auto component = llvm::scc_begin(&root); !component.isAtEnd();
       ++component)
    for (CallNode *node : *component) {
      order.push_back(node);
      if (component.hasCycle()) {
        recursive.insert(node->function);
        hot.insert(node->function);
      }
    }
  order.pop_back();
  for (CallNode *node : llvm::reverse(order)) {
    if (node->function->hasAttr(attr::continuation) ||
        quiet.contains(node->function))
      hot.erase(node->function);
    if (hot.contains(node->function))
      for (CallNode *callee : node->callees)
        if (!quiet.contains(callee->function))
          hot.insert(callee->function);
  }
  for (CallNode *node : order)
    if (!node->function->hasAttr(attr::continuation) &&
        (hot.contains(node->function) ||
         llvm::any_of(node->callees, [&](CallNode *callee) {
           return warm.contains(callee->function) &&
                  !quiet.contains(node->function);
         })))
      warm.insert(node->function);
}
