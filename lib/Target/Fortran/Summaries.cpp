// What callers and callees know of each other's extents.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Bounds.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

using Slots = std::vector<std::optional<Linear>>;

/// `form` with slots in place of its unknowns, if they are all slots.
static std::optional<Linear> toSlots(const Linear &form, const Slots &slots) {
  Linear result = form.constant;
  for (auto [unknown, factor] : form.terms) {
    Linear alone;
    alone.terms[unknown] = 1;
    size_t slot = llvm::find(slots, alone) - slots.begin();
    if (slot == slots.size() || std::abs(factor) > INT16_MAX)
      return std::nullopt;
    result.terms[slot] = factor;
  }
  return result;
}

/// The extents of the results of a function with one way out.
static std::map<unsigned, Linear> findResults(func::FuncOp function,
                                              Bounds &bounds) {
  auto exits = llvm::to_vector(function.getOps<func::ReturnOp>());
  std::map<unsigned, Linear> results;
  if (exits.size() != 1)
    return results;
  Slots slots = bounds.getSlots(function.getArguments()),
        returned = bounds.getSlots(exits[0].getOperands());
  for (auto [place, extent] : llvm::enumerate(returned))
    if (extent &&
        !factOf(exits[0].getOperand(place / Shape::maxRank)).shape.isScalar())
      if (std::optional<Linear> form = toSlots(*extent, slots))
        results[place] = *form;
  return results;
}

/// Keeps the slots together that were so at the other calls, and are here.
static void refine(std::vector<unsigned> &leaders, const Slots &slots) {
  std::vector<unsigned> before = leaders;
  before.resize(slots.size());
  leaders.resize(slots.size());
  for (unsigned slot : llvm::seq<unsigned>(slots.size()))
    for (unsigned &other = leaders[slot] = 0; other < slot; ++other)
      if (slots[slot] && slots[slot] == slots[other] &&
          before[slot] == before[other])
        break;
}

Summaries fortran::summarize(ArrayRef<func::FuncOp> functions, Mode mode) {
  auto module = cast<ModuleOp>(functions.front()->getParentOp());
  SymbolTable symbols(module);
  // How many references to each function are yet to be seen as calls.
  DenseMap<StringAttr, unsigned> numUnseen;
  for (func::FuncOp function : functions) {
    numUnseen[function.getSymNameAttr()] += function.isPublic();
    function.walk([&](Operation *op) {
      if (auto callee = op->getAttrOfType<FlatSymbolRefAttr>("callee"))
        ++numUnseen[callee.getAttr()];
    });
  }
  SmallVector<func::FuncOp> calleesFirst;
  DenseSet<Operation *> seen;
  std::function<void(func::FuncOp)> visit = [&](func::FuncOp function) {
    if (function->hasAttr(attr::continuation) || !seen.insert(function).second)
      return;
    for (func::CallOp call : function.getOps<func::CallOp>())
      visit(symbols.lookup<func::FuncOp>(call.getCallee()));
    calleesFirst.push_back(function);
  };
  llvm::for_each(functions, visit);

  Summaries summaries;
  for (func::FuncOp function : calleesFirst) {
    Loops loops(function);
    Bounds bounds(function, loops, mode, summaries);
    std::map<unsigned, Linear> results = findResults(function, bounds);
    summaries[function.getSymNameAttr()].results = std::move(results);
  }
  DenseMap<StringAttr, std::vector<unsigned>> leaders;
  for (func::FuncOp function : llvm::reverse(calleesFirst)) {
    if (StringAttr name = function.getSymNameAttr(); numUnseen[name] == 0)
      summaries[name].leaders = leaders[name];
    Loops loops(function);
    Bounds bounds(function, loops, mode, summaries);
    for (func::CallOp call : function.getOps<func::CallOp>()) {
      refine(leaders[call.getCalleeAttr().getAttr()],
             bounds.getSlots(call.getOperands()));
      --numUnseen[call.getCalleeAttr().getAttr()];
    }
  }
  return summaries;
}
