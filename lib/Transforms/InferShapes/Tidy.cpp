// Giving versioned code the form that later passes look for.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

using namespace mlir;
using namespace mat;

static void removeNeedless(func::FuncOp function,
                           ArrayRef<BlockArgument> added) {
  DenseMap<Value, Value> sources = findSources(function, [](Value value) {
    auto cast = value.getDefiningOp<CastOp>();
    return cast ? cast.getValue() : Value();
  });
  auto needless = llvm::filter_to_vector(added, [&](BlockArgument argument) {
    return sources.lookup(argument) && sources[argument] != argument;
  });
  for (BlockArgument argument : needless) {
    Value source = sources[argument];
    OpBuilder builder = OpBuilder::atBlockBegin(argument.getOwner());
    if (source.getType() != argument.getType())
      source =
          CastOp::create(builder, source.getLoc(), argument.getType(), source);
    argument.replaceAllUsesWith(source);
  }
  llvm::for_each(llvm::reverse(needless), eraseArgument);
  auto casts = llvm::to_vector(function.getOps<CastOp>());
  for (CastOp cast : llvm::reverse(casts))
    if (cast.use_empty())
      cast.erase();
}

static void addPreheader(CFGLoop &loop) {
  Block *header = loop.getHeader();
  auto entries = llvm::filter_to_vector(
      llvm::make_pointer_range(header->getUses()), [&](BlockOperand *edge) {
        return !loop.contains(edge->getOwner()->getBlock());
      });
  if (entries.size() < 2)
    return;
  OpBuilder builder(header->getTerminator());
  Location loc = header->getTerminator()->getLoc();
  Block *preheader = builder.createBlock(
      header, header->getArgumentTypes(),
      SmallVector<Location>(header->getNumArguments(), loc));
  cf::BranchOp::create(builder, loc, header, preheader->getArguments());
  for (BlockOperand *edge : entries)
    edge->set(preheader);
}

void inference::tidyVersions(func::FuncOp function,
                             ArrayRef<BlockArgument> added) {
  removeNeedless(function, added);
  // Outer loops come first, since they would not know the new blocks within.
  Loops loops(function);
  for (CFGLoop *loop : loops.getAll())
    addPreheader(*loop);
}
