// Small, inner and outer products as loops.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each takes the order of the runtime's, so that no result depends on -O.

#include "Unboxer.h"

#include "MatDialect/Runtime/Summation.h"
#include "MatDialect/Transforms/Adjoints.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

static bool isDoubleMatrix(const Fact &fact) {
  return fact.classes.single() &&
         fact.classes.within(ClassSet(Class::Double) | Class::Logical) &&
         fact.shape.rank() == 2u;
}

/// Whether the runtime is sure to add each element of a product in order.
static bool isOrdered(const Shape &x, const Shape &y) {
  Extent results = x[0] * y[1];
  int64_t inner = std::min(x[1].most, y[0].most);
  // An operand that proves to be a scalar would scale the other instead.
  return !x.mayBeScalar() && !y.mayBeScalar() &&
         runtime::isOrderedProduct(results.most, inner) &&
         (inner <= runtime::maxOrderedLength || !results.mayBe(1));
}

void unbox::splitSmallAdjointProducts(func::FuncOp function) {
  splitAdjointProducts(function, [](BuiltinOp op) {
    Fact x = getFact(op.getOperand(0)), y = getFact(op.getOperand(1));
    std::swap(x.shape.extents[0], x.shape.extents[1]);
    return x.isPlain() && y.isPlain() &&
           (x.shape.isRow() || x.shape.isColumn() || y.shape.isScalar() ||
            (isDoubleMatrix(x) && isDoubleMatrix(y) &&
             isOrdered(x.shape, y.shape)));
  });
}

static Value multiplyElements(TypedBuilder &builder, Value x, Value y) {
  auto widen = [&](Value factor) {
    return isa<ComplexType>(factor.getType())
               ? factor
               : builder.convert(factor, builder.getF64Type());
  };
  x = widen(x);
  y = widen(y);
  return x.getType().isF64() && y.getType().isF64()
             ? arith::MulFOp::create(builder, x, y)
             : builder.kernel("times", {x, y});
}

/// A sum of one term loses the sign of a zero, but a scaling keeps it.
static Value lowerOuterProduct(TypedBuilder &builder, Value a, Value b,
                               ArrayType type) {
  Value rows = builder.dim(a, 0), columns = builder.dim(b, 1),
        first = builder.integer(0);
  Type f64 = builder.getF64Type();
  Value zero = builder.choose(
      builder.either(builder.equal(rows, 1), builder.equal(columns, 1)),
      builder.number(f64, -0.0), builder.number(f64, 0));
  return builder.map(type, {rows, columns}, [&](ValueRange at) -> Value {
    Value term = multiplyElements(builder, builder.load(a, {at[0], first}),
                                  builder.load(b, {first, at[1]}));
    if (term.getType().isF64())
      return arith::AddFOp::create(builder, term, zero);
    return builder.kernel("plus",
                          {term, builder.kernel("complex", {zero, zero})});
  });
}

Value Unboxer::lowerProduct(BuiltinOp op, Type type) {
  Fact x = getFact(op.getOperand(0)), y = getFact(op.getOperand(1));
  bool isInner = x.shape.isRow() && y.shape.isColumn() && isScalarType(type),
       isOuter = x.shape.isColumn() && y.shape.isRow() && isa<ArrayType>(type);
  if (!isDoubleMatrix(x) || !isDoubleMatrix(y) ||
      !(isInner || isOuter || isOrdered(x.shape, y.shape)))
    return nullptr;
  Value a = getTyped(op.getOperand(0)), b = getTyped(op.getOperand(1));
  if (isOuter)
    return lowerOuterProduct(builder, a, b, cast<ArrayType>(type));
  Value length = builder.dim(a, 1);
  CheckOp::create(builder, builder.equal(length, builder.dim(b, 0)),
                  "MATLAB:innerdim",
                  "Incorrect dimensions for matrix multiplication.");
  bool mayUseLanes = isInner && std::min(x.shape[1].most, y.shape[0].most) >
                                    runtime::maxOrderedLength;
  Type element = builder.getF64Type();
  if (!x.isReal() || !y.isReal())
    element = ComplexType::get(element);
  return builder.collect(
      type, {builder.dim(a, 0), builder.dim(b, 1)}, [&](ValueRange at) {
        auto term = [&](Value k) {
          return multiplyElements(builder, builder.load(a, {at[0], k}),
                                  builder.load(b, {k, at[1]}));
        };
        auto sum = [&] {
          return builder.sum(element, length, mayUseLanes, term);
        };
        if (!isInner || !x.shape[1].mayBe(1) || !y.shape[0].mayBe(1))
          return sum();
        // Two scalars make a product that is no sum, and may be -0.
        return builder.chooseLazily(
            builder.equal(length, builder.integer(1)), element,
            [&] { return builder.convert(term(builder.integer(0)), element); },
            sum);
      });
}
