// Moving a loop into a function that does a part of its range.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Transforms/Outline.h"

using namespace mlir;
using namespace mat;

void mat::cloneBlocks(ArrayRef<Block *> blocks, Block *position,
                      IRMapping &mapping) {
  OpBuilder builder(position->getParent());
  for (Block *block : blocks) {
    Block *copy = builder.createBlock(position);
    mapping.map(block, copy);
    for (BlockArgument argument : block->getArguments())
      mapping.map(argument,
                  copy->addArgument(argument.getType(), argument.getLoc()));
  }
  for (Block *block : blocks) {
    builder.setInsertionPointToEnd(mapping.lookup(block));
    for (Operation &op : *block)
      builder.clone(op, mapping);
  }
}

func::FuncOp mat::createPart(func::FuncOp parent, SymbolTable &symbols,
                             Location loc, TypeRange moreParameters) {
  Builder builder(parent);
  SmallVector<Type> parameters(2, builder.getI64Type());
  llvm::append_range(parameters, moreParameters);
  auto part = func::FuncOp::create(loc, (parent.getSymName() + ".part").str(),
                                   builder.getFunctionType(parameters, {}));
  part.setPrivate();
  part->setAttr(attr::name, builder.getStringAttr(getSourceName(parent)));
  part.addEntryBlock();
  symbols.insert(part, std::next(parent->getIterator()));
  return part;
}

SmallVector<Value> mat::captureOuterValues(func::FuncOp part) {
  SmallVector<Value> captured;
  IRMapping mapping;
  OpBuilder builder = OpBuilder::atBlockBegin(&part.front());
  auto capture = [&](auto &self, Value value) -> Value {
    if (Value known = mapping.lookupOrNull(value))
      return known;
    Operation *op = value.getDefiningOp();
    if (op && (op->hasTrait<OpTrait::ConstantLike>() || isa<BufferOp>(op))) {
      for (Value operand : op->getOperands())
        self(self, operand);
      return builder.clone(*op, mapping)->getResult(0);
    }
    captured.push_back(value);
    mapping.map(value,
                part.front().addArgument(value.getType(), value.getLoc()));
    return mapping.lookup(value);
  };
  part.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (!part.getBody().isAncestor(use.get().getParentRegion()))
        use.set(capture(capture, use.get()));
  });
  part.setType(builder.getFunctionType(part.front().getArgumentTypes(),
                                       part.getResultTypes()));
  return captured;
}
