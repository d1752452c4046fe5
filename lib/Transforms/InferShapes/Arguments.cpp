// Taking back the block arguments that versioning did not need.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

using namespace mlir;
using namespace mat;

void inference::removeNeedlessArguments(func::FuncOp function,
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
