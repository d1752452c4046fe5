// Building typed operations, and moving between representations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unboxer.h"

#include "MatDialect/IR/Kernels.h"
#include "MatDialect/IR/Schedule.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

Type unbox::getRepresentation(MLIRContext *context, const Fact &fact) {
  std::optional<Class> cls = fact.classes.single();
  if (!cls || !fact.isPlain() || fact.complexity == Fact::Forced ||
      fact.shape.open)
    return nullptr;
  Type element = getElementType(context, *cls, !fact.isReal());
  if (fact.shape.isScalar())
    return element.isF64() && fact.range.isExactInteger()
               ? IntegerType::get(context, 64)
               : element;
  SmallVector<int64_t> shape;
  for (const Extent &extent :
       ArrayRef(fact.shape.extents).take_front(*fact.shape.rank()))
    shape.push_back(extent.isConstant() ? extent.least : ShapedType::kDynamic);
  return ArrayType::get(
      shape, element, fact.growsByRows && ShapedType::isDynamic(shape.front()));
}

Type unbox::getRepresentation(Type type) {
  auto box = dyn_cast<BoxType>(type);
  if (!box)
    return type;
  // What is empty or a scalar is cheaper in a box, which holds a scalar inline.
  Extent count = box.getFact().shape.product();
  Type unboxed = count.least == 0 && count.most == 1
                     ? nullptr
                     : getRepresentation(type.getContext(), box.getFact());
  return unboxed ? unboxed : BoxType::get(type.getContext());
}

Value unbox::stripCasts(Value value) {
  while (auto cast = value.getDefiningOp<CastOp>())
    value = cast.getValue();
  return value;
}

Value TypedBuilder::boolean(bool value) {
  return arith::ConstantOp::create(*this, getBoolAttr(value));
}

Value TypedBuilder::number(Type type, double value) {
  if (type.isSignlessInteger())
    return arith::ConstantOp::create(
        *this, getIntegerAttr(type, APInt(type.getIntOrFloatBitWidth(),
                                          int64_t(value), false, true)));
  if (isa<FloatType>(type))
    return arith::ConstantOp::create(*this, getFloatAttr(type, value));
  if (auto complex = dyn_cast<ComplexType>(type))
    return convertScalar(number(complex.getElementType(), value), type);
  return kernel(spell(getClassOf(type)), number(getF64Type(), value));
}

// Every integer stands for a double or an extent, so none comes near overflow.
static constexpr auto noWrap = arith::IntegerOverflowFlags::nsw;
Value TypedBuilder::add(Value a, Value b) {
  return createOrFold<arith::AddIOp>(a, b, noWrap);
}
Value TypedBuilder::subtract(Value a, Value b) {
  return createOrFold<arith::SubIOp>(a, b, noWrap);
}
Value TypedBuilder::multiply(Value a, Value b) {
  return createOrFold<arith::MulIOp>(a, b, noWrap);
}

Value TypedBuilder::product(ValueRange factors) {
  Value result = integer(1);
  for (Value factor : factors)
    result = multiply(factor, result);
  return result;
}

Value TypedBuilder::linearize(ValueRange indices, ValueRange extents) {
  Value position = integer(0);
  for (auto [index, extent] : llvm::reverse(llvm::zip(indices, extents)))
    position = add(multiply(position, extent), index);
  return position;
}

Value TypedBuilder::chooseLazily(Value condition, Type type,
                                 function_ref<Value()> whenTrue,
                                 function_ref<Value()> whenFalse) {
  auto op = scf::IfOp::create(*this, type, condition, /*withElseRegion=*/true);
  InsertionGuard guard(*this);
  for (auto [block, build] : {std::pair(op.thenBlock(), whenTrue),
                              std::pair(op.elseBlock(), whenFalse)}) {
    setInsertionPointToEnd(block);
    Value value = build();
    if (!value)
      return nullptr;
    scf::YieldOp::create(*this, convert(value, type));
  }
  return op.getResult(0);
}

Value TypedBuilder::kernel(StringRef name, ValueRange arguments) {
  const Kernel *found = findKernel(name, arguments.getTypes());
  return found ? createOrFold<KernelOp>(found->getResultType(getContext()),
                                        name, arguments)
               : Value();
}

Value TypedBuilder::peekInteger(Value value) {
  auto conversion = value.getDefiningOp<arith::SIToFPOp>();
  return conversion && value.getType().isF64() &&
                 conversion.getIn().getType().isSignlessInteger(64)
             ? conversion.getIn()
             : value;
}

Value TypedBuilder::convertScalar(Value value, Type type) {
  if (type.isSignlessInteger(64))
    value = peekInteger(value);
  Type from = value.getType();
  if (from == type)
    return value;
  if (isa<ComplexType>(from) && !isa<ComplexType>(type))
    return convertScalar(kernel("real", value), type);
  if (auto complex = dyn_cast<ComplexType>(type);
      complex && !isa<ComplexType>(from))
    return kernel("complex", {convertScalar(value, complex.getElementType()),
                              number(complex.getElementType(), 0)});
  if (type.isSignlessInteger(64))
    return from.isSignlessInteger()
               ? createOrFold<arith::ExtUIOp>(type, value)
               : createOrFold<arith::FPToSIOp>(
                     type, convertScalar(value, getF64Type()));
  if (from.isSignlessInteger(64))
    return convertScalar(createOrFold<arith::SIToFPOp>(getF64Type(), value),
                         type);
  if (from.isSignlessInteger())
    return convertScalar(createOrFold<arith::UIToFPOp>(getF64Type(), value),
                         type);
  return kernel(spell(getClassOf(type)), value);
}

Value TypedBuilder::convert(Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (isa<BoxType, ListType>(from) || isa<BoxType, ListType>(type))
    return unboxAny(*this, getLoc(), boxAny(*this, getLoc(), value), type);
  auto source = dyn_cast<ArrayType>(from), target = dyn_cast<ArrayType>(type);
  if (!target)
    return convertScalar(source ? load(value, Values(2, integer(0))) : value,
                         type);
  if (!source) {
    Type element = target.getElementType();
    return convert(FromElementsOp::create(*this,
                                          ArrayType::get({1, 1}, element),
                                          convertScalar(value, element)),
                   type);
  }
  if (source.getElementType() == target.getElementType())
    return CastOp::create(*this, type, value);
  return UnboxOp::create(*this, type, BoxOp::create(*this, value));
}

Value TypedBuilder::dim(Value array, unsigned dimension) {
  return isa<ArrayType>(array.getType()) ? createOrFold<DimOp>(array, dimension)
                                         : integer(1);
}

Values TypedBuilder::dims(Value array) {
  return llvm::map_to_vector<4>(
      llvm::seq(*getFact(array).shape.rank()),
      [&](unsigned dimension) { return dim(array, dimension); });
}

Value TypedBuilder::load(Value array, ValueRange given) {
  auto type = dyn_cast<ArrayType>(array.getType());
  if (!type)
    return array;
  Values indices(given);
  // A vector's own two indices let its producer fuse.
  Shape shape = getFact(array).shape;
  if (given.size() == 1 && shape.isRow())
    indices.insert(indices.begin(), integer(0));
  if (indices.size() > 1 || shape.isColumn())
    indices.resize(type.getRank(), integer(0));
  return createOrFold<LoadOp>(array, indices);
}

Block *TypedBuilder::enterBody(Operation *loop, size_t count, TypeRange extra) {
  SmallVector<Type> types(count, getI64Type());
  llvm::append_range(types, extra);
  return createBlock(&loop->getRegion(0), {}, types,
                     SmallVector<Location>(types.size(), getLoc()));
}

/// An index over one element is zero.
static Values getIndices(TypedBuilder &builder, Block *body,
                         ValueRange extents) {
  Values indices;
  for (auto [index, extent] : llvm::zip(body->getArguments(), extents))
    indices.push_back(matchPattern(extent, m_One()) ? builder.integer(0)
                                                    : index);
  return indices;
}

Value TypedBuilder::map(ArrayType type, ValueRange given, Body body) {
  // What the type says of an extent holds, whatever it was computed from.
  Values extents(given);
  extents.resize(type.getRank(), integer(1));
  for (auto [extent, size] : llvm::zip(extents, type.getShape()))
    if (ShapedType::isStatic(size))
      extent = integer(size);
  auto op = MapOp::create(
      *this, ArrayType::get(type.getShape(), type.getElementType()), extents,
      Value());
  InsertionGuard guard(*this);
  Values indices = getIndices(*this, enterBody(op, extents.size()), extents);
  indices.resize(std::max(indices.size(), given.size()), integer(0));
  Value element = body(indices);
  if (!element)
    return nullptr;
  YieldOp::create(*this, convertScalar(element, type.getElementType()));
  return op.getResult(0);
}

Value TypedBuilder::collect(Type type, ValueRange extents, Body element) {
  if (auto array = dyn_cast<ArrayType>(type))
    return map(array, extents, element);
  return element(Values(extents.size(), integer(0)));
}

Value TypedBuilder::sum(Type type, Value length, bool mayUseLanes,
                        function_ref<Value(Value)> term) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    auto addParts = [&](StringRef part) {
      return sum(complex.getElementType(), length, mayUseLanes,
                 [&](Value k) { return kernel(part, term(k)); });
    };
    return kernel("complex", {addParts("real"), addParts("imag")});
  }
  bool isFloat = isa<FloatType>(type);
  Value total =
      reduce(number(type, 0), length, [&](ValueRange k, Value partial) {
        Value next = convert(term(k[0]), type);
        return isFloat ? createOrFold<arith::AddFOp>(partial, next)
                       : add(partial, next);
      });
  if (isFloat && mayUseLanes)
    total.getDefiningOp()->setAttr(lanesAttribute, getUnitAttr());
  return total;
}

Value TypedBuilder::allocate(ArrayType type, ValueRange extents) {
  Value array = map(type, extents, [&](ValueRange) {
    return number(type.getElementType(), 0);
  });
  array.getDefiningOp()->setAttr(overwrittenAttribute, getUnitAttr());
  return array;
}

Value TypedBuilder::reshape(Value array, ArrayType type, ValueRange extents) {
  Value result = map(type, extents, [&](ValueRange at) {
    return load(array, linearize(at.take_front(extents.size()), extents));
  });
  result.getDefiningOp()->setAttr(reshapesAttribute, getUnitAttr());
  return result;
}

Value TypedBuilder::update(Value array, ValueRange extents, bool isIndependent,
                           function_ref<Values(ValueRange)> body) {
  auto op = UpdateOp::create(*this, array, extents);
  if (isIndependent)
    op->setAttr(independentAttribute, getUnitAttr());
  InsertionGuard guard(*this);
  Block *block = enterBody(op, extents.size(), array.getType());
  YieldOp::create(*this, body(getIndices(*this, block, extents)));
  return op;
}

Value TypedBuilder::reduce(Value initial, ValueRange extents,
                           function_ref<Value(ValueRange, Value)> body) {
  auto op = ReduceOp::create(*this, initial, extents);
  InsertionGuard guard(*this);
  Block *block = enterBody(op, extents.size(), initial.getType());
  Value next =
      body(getIndices(*this, block, extents), block->getArguments().back());
  if (!next)
    return nullptr;
  YieldOp::create(*this, convertScalar(next, initial.getType()));
  return op;
}
