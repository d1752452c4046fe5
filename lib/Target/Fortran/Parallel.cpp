// OpenMP directives for the loops whose trips are independent.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include "MatDialect/IR/Schedule.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

/// Whether each trip keeps to its own row, column or element of `array`.
bool Procedure::isIndependent(CountedLoop &loop, const CFGLoop &blocks,
                              Variable &array) {
  unsigned positions = ~0u;
  size_t numSubscripts = 0;
  auto isArray = [&](Value value) { return variables.get(value) == &array; };
  for (Block *block : blocks.getBlocks())
    for (Operation &op : *block) {
      if (op.hasTrait<OpTrait::IsTerminator>()) {
        for (auto [index, next] : llvm::enumerate(op.getSuccessors()))
          for (auto [argument, passed] :
               llvm::zip(next->getArguments(), getPassed(&op, index)))
            if (isArray(argument) != isArray(passed))
              return false;
        continue;
      }
      size_t numUses = llvm::count_if(op.getOperands(), isArray);
      bool isWritten = llvm::any_of(op.getResults(), isArray);
      if ((!numUses && !isWritten) || isAlias(&op) || isa<EndOp>(op) ||
          (op.getNumResults() == 1 && !isWritten &&
           matchBuiltin(op.getResult(0), {"size", "numel", "length"})))
        continue;
      ValueRange subscripts = getSubscripts(&op);
      if (!isa<IndexOp, AssignOp>(op) || numUses != 1 ||
          !isArray(op.getOperand(0)) || isWritten != isa<AssignOp>(op) ||
          (numSubscripts && numSubscripts != subscripts.size()))
        return false;
      numSubscripts = subscripts.size();
      unsigned own = 0;
      for (auto [position, subscript] : llvm::enumerate(subscripts)) {
        own |= unsigned(resolve(subscript) == loop.element) << position;
        if (isWritten && !array.storage.isFixed() &&
            bounds.getRisks(&op, position).isHigh)
          return false;
      }
      positions &= own;
    }
  return positions != 0;
}

/// Whether all that a loop does with `carried` is to add to it.
static bool isOnlyAddedTo(BlockArgument carried, const CFGLoop &blocks,
                          Variables &variables) {
  Variable *variable = variables.get(carried);
  auto isOwn = [&](Value value) { return variables.get(value) == variable; };
  for (Block *block : blocks.getBlocks())
    for (Operation &op : *block) {
      size_t numUses = llvm::count_if(op.getOperands(), isOwn);
      bool isWritten = llvm::any_of(op.getResults(), isOwn);
      if (isAlias(&op) || (!numUses && !isWritten))
        continue;
      if (op.hasTrait<OpTrait::IsTerminator>()) {
        for (auto [index, next] : llvm::enumerate(op.getSuccessors()))
          for (auto [argument, passed] :
               llvm::zip(next->getArguments(), getPassed(&op, index)))
            if (isOwn(argument) != isOwn(passed))
              return false;
      } else if (numUses != 1 || !isWritten ||
                 !matchBuiltin(op.getResult(0), {"plus"})) {
        return false;
      }
    }
  return true;
}

/// A `parfor` asks for threads, and lets a sum be reordered. Another loop gets
/// them if it is a long nest that runs once.
std::string Procedure::getDirective(CountedLoop &loop) {
  constexpr double minTrips = 256;
  Block *header = loop.op->getBlock();
  CFGLoop *blocks = loops.getLoopFor(header);
  if (!loop.element || mode.unwinds || !blocks ||
      blocks->getHeader() != header || blocks->getExitingBlock() != header)
    return "";
  bool isAskedFor = loop.op->hasAttr(parforAttribute);
  Interval range = factOf(loop.element).range;
  if (!isAskedFor && (blocks->getParentLoop() || blocks->isInnermost() ||
                      range.high - range.low < minTrips ||
                      program.hotness.isHot(interface.function)))
    return "";

  llvm::SetVector<Variable *> own;
  for (Block *block : blocks->getBlocks()) {
    if (callsRuntime.contains(block))
      return "";
    own.insert_range(borrowedIn[block]);
    for (Value argument : block->getArguments())
      own.insert(variables.get(argument));
    for (Operation &op : *block) {
      if (!program.interfaces.isPure(&op) ||
          (mode.usesRuntime && isa<func::CallOp>(op)))
        return "";
      for (Value result :
           isAlias(&op) ? ValueRange() : ValueRange(op.getResults()))
        own.insert(variables.get(result));
    }
  }
  std::string sums;
  for (BlockArgument argument : header->getArguments()) {
    Variable *variable = variables.get(argument);
    if (!variable)
      continue;
    const Storage &storage = variable->storage;
    if (storage.isOptional || storage.kind >= Kind::Text ||
        (storage.dims ? !isIndependent(loop, *blocks, *variable)
                      : !isAskedFor || isLogical(storage.kind) ||
                            !isOnlyAddedTo(argument, *blocks, variables)))
      return "";
    own.remove(variable);
    if (!storage.dims)
      sums += (sums.empty() ? "" : ", ") + variable->name;
  }
  SmallVector<StringRef> privates;
  for (Variable *variable : own) {
    if (variable &&
        (variable->storage.grows || variable->storage.kind >= Kind::Text))
      return "";
    if (variable && variable->role != Variable::Constant &&
        variable != variables.get(loop.element))
      privates.push_back(variable->name);
  }
  program.usesOpenMP = interface.hasThreads = true;
  return "!$omp parallel do" +
         (privates.empty() ? ""
                           : " private(" + llvm::join(privates, ", ") + ')') +
         (sums.empty() ? "" : " reduction(+:" + sums + ')');
}
