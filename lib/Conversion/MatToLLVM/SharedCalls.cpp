// Calls that threads share.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The operands are packed in memory, and the runtime is given a function that
// unpacks them and makes the call for one range.

#include "Lowering.h"

#include "MatDialect/IR/Schedule.h"

using namespace mlir;
using namespace mat;
using namespace mat::lowering;

/// The ends of the range come first.
static constexpr unsigned numEnds = 2;

static Value getField(Emitter &emit, Type pack, Value address, int32_t field) {
  return emit.create<LLVM::GEPOp>(address.getType(), pack, address,
                                  ArrayRef<LLVM::GEPArg>{0, field});
}

/// Defines an `abi::Part`. With `views`, each thread counts references in its
/// own copies of the headers.
static StringAttr definePart(Module &module, func::CallOp op,
                             LLVM::LLVMStructType pack, bool views) {
  OpBuilder builder = OpBuilder::atBlockEnd(module.op.getBody());
  auto function = LLVM::LLVMFuncOp::create(
      builder, op.getLoc(), mangle(op.getCallee()) + ".shared",
      LLVM::LLVMFunctionType::get(
          module.i32, {module.pointer, module.pointer, module.i64, module.i64}),
      LLVM::Linkage::Internal);
  function.setNoUnwind(true);
  function.setNoInline(true);
  builder.setInsertionPointToEnd(function.addEntryBlock(builder));
  Emitter emit(module, builder, op.getLoc());
  SmallVector<Value> arguments{function.getArgument(0), function.getArgument(2),
                               function.getArgument(3)};
  for (auto [field, type] : llvm::enumerate(pack.getBody())) {
    Value value = emit.create<LLVM::LoadOp>(
        type, getField(emit, pack, function.getArgument(1), field));
    if (views && type == module.pointer)
      value = emit.call("mat_view", module.pointer,
                        {emit.allocate(module.headerType), value});
    arguments.push_back(value);
  }
  Value returned = emit.create<LLVM::CallOp>(getReturnType(op.getContext(), {}),
                                             mangle(op.getCallee()), arguments)
                       .getResult();
  emit.create<LLVM::ReturnOp>(emit.create<LLVM::ZExtOp>(
      module.i32, emit.create<LLVM::ExtractValueOp>(returned, int64_t(0))));
  return function.getSymNameAttr();
}

void lowering::lowerSharedCall(Site &site, func::CallOp op,
                               ArrayRef<ValueRange> operands) {
  SmallVector<Value> fields;
  for (ValueRange operand : operands.drop_front(numEnds))
    llvm::append_range(fields, operand);
  auto pack = LLVM::LLVMStructType::getLiteral(
      op.getContext(), llvm::to_vector(ValueRange(fields).getTypes()));
  Value packed = site.allocate(pack);
  for (auto [field, value] : llvm::enumerate(fields))
    site.create<LLVM::StoreOp>(value, getField(site, pack, packed, field));

  bool cannotFail =
      op->getAttrOfType<StringAttr>(sharedAttribute) == "elements";
  Value part = site.address(definePart(site.module, op, pack, !cannotFail));
  SmallVector<Value> arguments{site.getContext(), part, packed, operands[0][0],
                               operands[1][0]};
  if (cannotFail) {
    arguments.push_back(fields.front());
    site.call("mat_share_elements", nullptr, arguments);
    return site.erase();
  }
}
