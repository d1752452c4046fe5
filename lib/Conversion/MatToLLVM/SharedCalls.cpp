// Calls that threads share.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The operands are packed in memory, and the runtime is given a function that
// unpacks them and makes the call for one range.

#include "Lowering.h"

#include "MatDialect/ABI/Sharing.h"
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

/// Defines an `abi::Part`. Unless the callee is bare, each thread counts
/// references in its own copies of the headers.
static StringAttr definePart(Module &module, func::CallOp op,
                             LLVM::LLVMStructType pack) {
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
  unsigned field = 0;
  auto unpack = [&] {
    Type type = pack.getBody()[field];
    arguments.push_back(emit.create<LLVM::LoadOp>(
        type, getField(emit, pack, function.getArgument(1), field++)));
    return arguments.back();
  };
  bool isBatch = op->getAttr(sharedAttribute) == builder.getStringAttr("batch");
  for (auto [position, type] :
       llvm::enumerate(TypeRange(op.getOperandTypes()).drop_front(numEnds))) {
    Value first = unpack();
    if (isa<BoxType>(type))
      unpack();
    if (isBarePart(op) || (isBatch && position == 0) ||
        !isa<BoxType, ArrayType>(type))
      continue;
    Value room = emit.allocate(module.headerType);
    arguments.back() =
        isa<BoxType>(type)
            ? emit.call("mat_view_box", module.i64,
                        {room, first, arguments.back()})
            : emit.call("mat_view", module.pointer, {room, first});
  }
  SmallVector<Type> results;
  (void)module.converter.convertTypes(op.getResultTypes(), results);
  Value returned =
      emit.create<LLVM::CallOp>(getReturnType(op.getContext(), results),
                                mangle(op.getCallee()), arguments)
          .getResult();
  emit.create<LLVM::ReturnOp>(emit.create<LLVM::ZExtOp>(
      module.i32, emit.create<LLVM::ExtractValueOp>(returned, int64_t(0))));
  return function.getSymNameAttr();
}

/// Defines an `abi::Pace`.
static StringAttr definePace(Module &module, func::CallOp op) {
  OpBuilder builder = OpBuilder::atBlockEnd(module.op.getBody());
  int64_t guess = op->hasAttr(parforAttribute) ? abi::Pace::parfor : 0;
  return LLVM::GlobalOp::create(
             builder, op.getLoc(), LLVM::LLVMArrayType::get(module.i64, 4),
             /*isConstant=*/false, LLVM::Linkage::Private,
             ("pace." + op.getCallee()).str(),
             builder.getI64TensorAttr({guess, guess != 0, 0, 0}))
      .getSymNameAttr();
}

void lowering::lowerSharedCall(Site &site, func::CallOp op,
                               ArrayRef<ValueRange> operands) {
  SmallVector<Value> fields;
  for (ValueRange operand : operands.drop_front(numEnds))
    llvm::append_range(fields, operand);
  auto pack = LLVM::LLVMStructType::getLiteral(
      op.getContext(), llvm::to_vector(ValueRange(fields).getTypes()));
  Value packed = site.allocate(pack), first = operands[0][0],
        last = operands[1][0];
  for (auto [field, value] : llvm::enumerate(fields))
    site.create<LLVM::StoreOp>(value, getField(site, pack, packed, field));
  Value part = site.address(definePart(site.module, op, pack));
  // The arrays that were written are given back, each with a reference.
  // Counting one does not look at the class.
  auto finish = [&](Value done, unsigned firstWritten) {
    SmallVector<Value> results(op.getNumResults(), done);
    for (auto [result, array] :
         llvm::zip(llvm::drop_begin(results, !results.empty()),
                   operands.drop_front(firstWritten))) {
      result = array.front();
      site.call("mat_retain", nullptr,
                site.boxArray(result, Class::Double).values());
    }
    site.rewriter.replaceOp(op, results);
  };
  if (isBarePart(op)) {
    site.call("mat_share_elements", nullptr,
              {site.getContext(), part, packed, first, last, fields.front()});
    return finish(last, numEnds + 1);
  }

  // A box that holds more than plain elements keeps the loop on its own thread.
  bool isBatch =
      op->getAttr(sharedAttribute) == site.rewriter.getStringAttr("batch");
  for (auto [operand, type] : llvm::drop_begin(
           llvm::zip(operands, op.getOperandTypes()), numEnds + isBatch))
    if (isa<BoxType>(type))
      last = site.create<LLVM::SelectOp>(
          site.isNotZero(site.call("mat_can_view", site.module.i32, operand)),
          last, first);
  Value done =
      site.call("mat_share_trips", site.module.i64,
                {site.getContext(), part, packed, first, last,
                 site.address(definePace(site.module, op)),
                 isBatch ? site.getArray(operands[numEnds]) : site.null()});
  site.failIf(site.compare(LLVM::ICmpPredicate::slt, done, site.int64(0)));
  finish(done, numEnds);
}
