// Sums, extremes and small products as loops.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Sums take the order of the runtime's, so that no result depends on -O.

#include "Unboxer.h"

#include "MatDialect/Analysis/Transfer.h"

#include "MatDialect/Runtime/Summation.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

using runtime::maxOrderedLength;

/// The runtime gives larger products to BLAS.
static constexpr int64_t maxProductSize = 16;

/// Lets `sum`, a reduction over up to `length` adjacent elements, use lanes.
static Value allowLanes(Value sum, const Extent &length) {
  if (length.most > maxOrderedLength)
    sum.getDefiningOp()->setAttr(lanesAttribute,
                                 UnitAttr::get(sum.getContext()));
  return sum;
}

/// Gives a scalar, or the map of `element` over `extents`.
static Value collect(TypedBuilder &builder, Type type, ValueRange extents,
                     TypedBuilder::Body element) {
  if (auto array = dyn_cast<ArrayType>(type))
    return builder.map(array, extents, element);
  return element(Values(extents.size(), builder.integer(0)));
}

static Value addProducts(TypedBuilder &builder, Value length,
                         function_ref<std::pair<Value, Value>(Value)> factors) {
  Type f64 = builder.getF64Type();
  return builder.reduce(
      builder.number(f64, 0), length, [&](ValueRange k, Value sum) -> Value {
        auto [x, y] = factors(k[0]);
        return arith::AddFOp::create(
            builder, sum,
            arith::MulFOp::create(builder, builder.convert(x, f64),
                                  builder.convert(y, f64)));
      });
}

static bool isRealDouble(const Fact &fact) {
  return fact.is(Class::Double) && fact.isReal();
}
static bool isVector(const Fact &fact) {
  return fact.shape.isRow() || fact.shape.isColumn();
}

static Value lowerProduct(Unboxer &unboxer, BuiltinOp op, Type type) {
  TypedBuilder &builder = unboxer.builder;
  Fact x = getFact(op.getOperand(0)), y = getFact(op.getOperand(1));
  // An operand that proves to be a scalar would scale the other instead.
  bool isInner = x.shape.isRow() && y.shape.isColumn() && !x.shape.isScalar() &&
                 getFact(op.getResult(0)).shape.isScalar();
  if (!isRealDouble(x) || !isRealDouble(y) || x.shape.rank() != 2u ||
      y.shape.rank() != 2u ||
      (!isInner && (x.shape.mayBeScalar() || y.shape.mayBeScalar())) ||
      (!isInner &&
       std::min(x.shape[1].most, y.shape[0].most) > maxOrderedLength) ||
      (x.shape[0] * y.shape[1]).most > maxProductSize)
    return nullptr;
  Value a = unboxer.getTyped(op.getOperand(0)),
        b = unboxer.getTyped(op.getOperand(1));
  Value length = builder.dim(a, 1);
  CheckOp::create(builder, builder.equal(length, builder.dim(b, 0)),
                  "MATLAB:innerdim",
                  "Incorrect dimensions for matrix multiplication.");
  return collect(builder, type, {builder.dim(a, 0), builder.dim(b, 1)},
                 [&](ValueRange at) {
                   Value sum = addProducts(builder, length, [&](Value k) {
                     return std::pair(builder.load(a, {at[0], k}),
                                      builder.load(b, {k, at[1]}));
                   });
                   return allowLanes(sum, x.shape[1].most < y.shape[0].most
                                              ? x.shape[1]
                                              : y.shape[0]);
                 });
}

static Value lowerDot(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  Fact x = getFact(op.getOperand(0)), y = getFact(op.getOperand(1));
  if (!isRealDouble(x) || !isRealDouble(y) || !isVector(x) || !isVector(y) ||
      !getFact(op.getResult(0)).shape.isScalar())
    return nullptr;
  Value a = unboxer.getTyped(op.getOperand(0)),
        b = unboxer.getTyped(op.getOperand(1));
  Value length = builder.product(builder.dims(a));
  CheckOp::create(
      builder, builder.equal(length, builder.product(builder.dims(b))),
      "MATLAB:dot:InputSizeMismatch", "A and B must be the same size.");
  return allowLanes(addProducts(builder, length,
                                [&](Value k) {
                                  return std::pair(builder.load(a, k),
                                                   builder.load(b, k));
                                }),
                    x.shape.product());
}

/// Like the runtime's, it scales the elements only if their squares do not fit.
static Value lowerNorm(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  Fact x = getFact(op.getOperand(0));
  if (!isRealDouble(x) || !isVector(x))
    return nullptr;
  Value vector = unboxer.getTyped(op.getOperand(0)),
        length = builder.product(builder.dims(vector));
  Type f64 = builder.getF64Type();
  auto number = [&](double value) { return builder.number(f64, value); };
  auto addSquares = [&](Value scale) {
    return addProducts(builder, length, [&](Value k) {
      Value element = builder.createOrFold<arith::MulFOp>(
          builder.convert(builder.load(vector, k), f64), scale);
      return std::pair(element, element);
    });
  };
  auto exceeds = [&](Value a, Value b) {
    return arith::CmpFOp::create(builder, arith::CmpFPredicate::OGT, a, b);
  };
  Value sum = allowLanes(addSquares(number(1)), x.shape.product()),
        isHuge = exceeds(sum, number(runtime::largestPlainSquares));
  return builder.chooseLazily(
      builder.either(isHuge,
                     exceeds(number(runtime::smallestPlainSquares), sum)),
      f64,
      [&]() -> Value {
        Value scale = builder.choose(isHuge, number(1 / runtime::squaresScale),
                                     number(runtime::squaresScale));
        return arith::DivFOp::create(
            builder, builder.kernel("sqrt", addSquares(scale)), scale);
      },
      [&] { return builder.kernel("sqrt", sum); });
}

static Value lowerCount(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  Value mask = getFact(op.getOperand(0)).is(Class::Logical)
                   ? unboxer.getTyped(op.getOperand(0))
                   : nullptr;
  // The runtime counts a mask that exists faster; one that is fused need not
  // exist.
  if (!mask || !mask.getDefiningOp<MapOp>() || !op.getOperand(0).hasOneUse())
    return nullptr;
  return builder.reduce(
      builder.integer(0), builder.dims(mask), [&](ValueRange at, Value count) {
        return builder.add(count, builder.convert(builder.load(mask, at),
                                                  builder.getI64Type()));
      });
}

std::optional<unsigned> unbox::findReducedDimension(BuiltinOp op) {
  bool isExtreme = op.getName() == "min" || op.getName() == "max";
  if (op.getNumOperands() == 1)
    return getFirstLongDimension(getFact(op.getOperand(0)).shape);
  if (op.getNumOperands() != (isExtreme ? 3 : 2) ||
      (isExtreme && !getFact(op.getOperand(1)).shape.product().is(0)))
    return std::nullopt;
  return getDimension(getFact(op.getOperands().back()),
                      getFact(op.getOperand(0)).shape);
}

Value Unboxer::lowerReduction(BuiltinOp op) {
  StringRef name = op.getName();
  Fact source = getFact(op.getOperand(0)), result = getFact(op.getResult(0));
  Type type = getRepresentation(op.getContext(), result);
  if (op.getNumOperands() == 2 && (name == "mtimes" || name == "dot"))
    return name == "dot" ? lowerDot(*this, op) : lowerProduct(*this, op, type);
  if (op.getNumOperands() == 1 && (name == "norm" || name == "nnz"))
    return name == "norm" ? lowerNorm(*this, op) : lowerCount(*this, op);
  if (!llvm::is_contained({"sum", "mean", "min", "max", "any", "all"}, name) ||
      !source.shape.rank() ||
      !(isRealDouble(source) || source.is(Class::Logical)))
    return nullptr;
  std::optional<unsigned> dim = findReducedDimension(op);
  if (!dim)
    return nullptr;
  Extent length = source.shape[*dim];
  bool adds = name == "sum" || name == "mean",
       isExtreme = name == "min" || name == "max";
  // Lanes are for adjacent elements, so it must be known whether these are. The
  // runtime's searches are vectorized, and stop at the answer.
  Extent stride = Extent::of(1);
  for (unsigned inner : llvm::seq(*dim))
    stride = stride * source.shape[inner];
  bool isOrdered = length.most <= maxOrderedLength ||
                   (adds && (stride.is(1) || !stride.mayBe(1)));
  if (!isOrdered || (isExtreme && (length.mayBe(0) || !isRealDouble(source))) ||
      (!adds && !isExtreme && !source.is(Class::Logical)))
    return nullptr;

  Value array = getTyped(op.getOperand(0)), count = builder.dim(array, *dim);
  Values extents = builder.dims(array);
  extents[*dim] = builder.integer(1);
  return collect(builder, type, extents, [&](ValueRange at) -> Value {
    auto element = [&](Value k) {
      Values from(at.take_front(extents.size()));
      from[*dim] = k;
      return builder.load(array, from);
    };
    Type f64 = builder.getF64Type();
    Value initial = isExtreme                   ? builder.number(f64, NAN)
                    : !adds                     ? builder.boolean(name == "all")
                    : source.is(Class::Logical) ? builder.integer(0)
                                                : builder.number(f64, 0);
    Value total = builder.reduce(
        initial, count, [&](ValueRange k, Value partial) -> Value {
          Value next = builder.convert(element(k[0]), partial.getType());
          if (isExtreme)
            return builder.kernel(name, {partial, next});
          if (!adds)
            return name == "all" ? builder.both(partial, next)
                                 : builder.either(partial, next);
          return next.getType().isF64()
                     ? arith::AddFOp::create(builder, partial, next)
                     : builder.add(partial, next);
        });
    if (total.getType().isF64() && adds && stride.is(1))
      allowLanes(total, length);
    return name == "mean"
               ? arith::DivFOp::create(builder, builder.convert(total, f64),
                                       builder.convert(count, f64))
               : total;
  });
}
