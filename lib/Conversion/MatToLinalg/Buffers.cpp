// The extents and elements of arrays, as memrefs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ArrayLowering.h"

#include "MatDialect/Transforms/Utils.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mat;
using namespace mat::arrays;

Type arrays::getStorageType(Type element) {
  auto integer = dyn_cast<IntegerType>(element);
  return integer ? IntegerType::get(element.getContext(),
                                    std::max(integer.getWidth(), 8u))
                 : element;
}

static MemRefType getBufferType(ArrayType type, bool isFlat) {
  Type element = getStorageType(type.getElementType());
  if (isFlat)
    return MemRefType::get(type.getStaticSize().value_or(ShapedType::kDynamic),
                           element);
  auto layout = type.getPadded()
                    ? StridedLayoutAttr::get(type.getContext(), 0,
                                             {ShapedType::kDynamic, 1})
                    : nullptr;
  return MemRefType::get(llvm::to_vector(llvm::reverse(type.getShape())),
                         element, layout);
}

/// The header of an array does not change while its value lives, so it is
/// read once, where that is defined, and never in a loop that only uses it.
Value ArrayLowering::readHeader(Value array, int what,
                                function_ref<Value()> read) {
  Value &known = headers[{array, what}];
  if (known)
    return known;
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(array);
  if (auto onError = dyn_cast<OnErrorOp>(*builder.getInsertionPoint());
      onError && array.getDefiningOp())
    builder.setInsertionPointToStart(onError.getNext());
  else if (array.getDefiningOp() == nullptr)
    builder.setInsertionPointToStart(array.getParentBlock());
  return known = read();
}

Value ArrayLowering::getDim(Value array, unsigned dim) {
  if (auto alloc = array.getDefiningOp<AllocOp>();
      alloc && dim < alloc.getExtents().size()) {
    auto given = alloc.getExtents()[dim].getDefiningOp<DimOp>();
    return given ? getDim(given.getArray(), given.getDimension())
                 : alloc.getExtents()[dim];
  }
  return readHeader(array, dim,
                    [&] { return builder.createOrFold<DimOp>(array, dim); });
}

Value ArrayLowering::getBuffer(Value array, bool isFlat) {
  auto type = cast<ArrayType>(array.getType());
  auto read = [&]() -> Value {
    auto alloc = array.getDefiningOp<AllocOp>();
    return BufferOp::create(builder, getBufferType(type, isFlat), array,
                            alloc && alloc.getLocal());
  };
  // The runtime may close the gaps of a padded array whenever it sees it.
  return type.getPadded() ? read() : readHeader(array, -1 - isFlat, read);
}

SmallVector<Value> ArrayLowering::toIndices(ValueRange indices) {
  return llvm::map_to_vector(llvm::reverse(indices), [&](Value index) {
    return builder.createOrFold<arith::IndexCastOp>(builder.getIndexType(),
                                                    index);
  });
}

Value ArrayLowering::reinterpret(Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (type.isInteger(1))
    return arith::TruncIOp::create(builder, type, value);
  if (value.getType().isInteger(1))
    return arith::ExtUIOp::create(builder, type, value);
  return UnrealizedConversionCastOp::create(builder, type, value).getResult(0);
}

void ArrayLowering::store(Value array, ValueRange indices, Value element) {
  memref::StoreOp::create(
      builder, reinterpret(element, getStorageType(element.getType())),
      getBuffer(array, indices.size() == 1), toIndices(indices));
}

Value ArrayLowering::allocateInFrame(int64_t count, Type type) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&frame.front());
  return memref::AllocaOp::create(builder, MemRefType::get(count, type));
}

Value ArrayLowering::countTrips(TripCountOp op) {
  using P = arith::CmpIPredicate;
  Value zero = getInteger(builder, op.getLoc(), 0),
        one = getInteger(builder, op.getLoc(), 1);
  Value step = op.getStep(),
        distance =
            builder.createOrFold<arith::SubIOp>(op.getStop(), op.getStart());
  Value descends = builder.createOrFold<arith::CmpIOp>(P::slt, step, zero);
  auto forwards = [&](Value value) {
    return builder.createOrFold<arith::SelectOp>(
        descends, builder.createOrFold<arith::SubIOp>(zero, value), value);
  };
  distance = forwards(distance);
  Value stride = builder.createOrFold<arith::MaxSIOp>(forwards(step), one);
  Value count = builder.createOrFold<arith::AddIOp>(
      builder.createOrFold<arith::DivUIOp>(distance, stride), one);
  Value runs = builder.createOrFold<arith::AndIOp>(
      builder.createOrFold<arith::CmpIOp>(P::sge, distance, zero),
      builder.createOrFold<arith::CmpIOp>(P::ne, step, zero));
  return builder.createOrFold<arith::SelectOp>(runs, count, zero);
}

Value ArrayLowering::lowerScalar(Operation *op) {
  Value result =
      llvm::TypeSwitch<Operation *, Value>(op)
          .Case([&](LoadOp load) {
            return reinterpret(
                memref::LoadOp::create(
                    builder,
                    getBuffer(load.getArray(), load.getIndices().size() == 1),
                    toIndices(load.getIndices())),
                load.getType());
          })
          .Case([&](ShortcutOp shortcut) { return shortcut.getGeneral(); })
          .Case([&](TripCountOp count) { return countTrips(count); })
          .Default(Value());
  if (result) {
    op->replaceAllUsesWith(ValueRange(result));
    op->erase();
  }
  return result;
}
