// Sums, extremes and searches as loops.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Sums take the order of the runtime's, so that no result depends on -O.

#include "Unboxer.h"

#include "MatDialect/Analysis/Transfer.h"

#include "MatDialect/Runtime/Summation.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

using runtime::maxOrderedLength;

static bool isRealDouble(const Fact &fact) {
  return fact.is(Class::Double) && fact.isReal();
}
static bool isVector(const Fact &fact) {
  return fact.shape.isRow() || fact.shape.isColumn();
}

static bool isLong(const Extent &length) {
  return length.most > maxOrderedLength;
}

/// Null if its elements cannot be read by one index.
static Value getFlat(Unboxer &unboxer, Value original) {
  Value value = unboxer.getTyped(original);
  auto type = value ? dyn_cast<ArrayType>(value.getType()) : nullptr;
  return type && type.getPadded() ? Value() : value;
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
  Type f64 = builder.getF64Type();
  return builder.sum(f64, length, isLong(x.shape.product()), [&](Value k) {
    return arith::MulFOp::create(builder,
                                 builder.convert(builder.load(a, k), f64),
                                 builder.convert(builder.load(b, k), f64));
  });
}

/// Like the runtime's, it scales the elements only if their squares do not fit.
static Value lowerNorm(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  Fact x = getFact(op.getOperand(0));
  Fact kind =
      op.getNumOperands() == 2 ? getFact(op.getOperand(1)) : Fact::number(2);
  bool isEuclidean =
      kind.text() == "fro" ||
      (isVector(x) && kind.is(Class::Double) && kind.scalarValue() == 2);
  Value vector = isRealDouble(x) && isEuclidean
                     ? getFlat(unboxer, op.getOperand(0))
                     : nullptr;
  if (!vector)
    return nullptr;
  Value length = builder.product(builder.dims(vector));
  Type f64 = builder.getF64Type();
  auto number = [&](double value) { return builder.number(f64, value); };
  auto addSquares = [&](Value scale) {
    return builder.sum(f64, length, isLong(x.shape.product()), [&](Value k) {
      Value element = builder.createOrFold<arith::MulFOp>(
          builder.convert(builder.load(vector, k), f64), scale);
      return arith::MulFOp::create(builder, element, element);
    });
  };
  auto exceeds = [&](Value a, Value b) {
    return arith::CmpFOp::create(builder, arith::CmpFPredicate::OGT, a, b);
  };
  Value sum = addSquares(number(1)),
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

/// The runtime goes faster through an array that exists, but one that is fused
/// need not exist.
static bool willFuse(BuiltinOp op, Value array) {
  return array.getDefiningOp<MapOp>() && op.getOperand(0).hasOneUse();
}

static Value lowerCount(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  Value mask = getFact(op.getOperand(0)).is(Class::Logical)
                   ? unboxer.getTyped(op.getOperand(0))
                   : nullptr;
  if (!mask || !willFuse(op, mask))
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

namespace {
/// The elements that one result of a reduction combines.
struct Slice {
  Value count;
  function_ref<Value(Value)> element;
  Extent length;
  bool isAdjacent;
};
} // namespace

static Value fold(TypedBuilder &builder, const Slice &slice, Value initial,
                  function_ref<Value(Value, Value)> combine) {
  return builder.reduce(initial, slice.count, [&](ValueRange k, Value partial) {
    return combine(partial,
                   builder.convert(slice.element(k[0]), partial.getType()));
  });
}

/// Vectors take the elements in any order. That loses which of two zeros came
/// first and whether all were NaN, so then the search is made again in order.
static Value findExtreme(TypedBuilder &builder, StringRef name,
                         const Slice &slice, const Interval &range) {
  constexpr int64_t maxUnrolled = 16;
  Type f64 = builder.getF64Type();
  auto searchInOrder = [&] {
    return fold(
        builder, slice, builder.number(f64, NAN),
        [&](Value best, Value x) { return builder.kernel(name, {best, x}); });
  };
  if (!slice.isAdjacent || slice.length.most <= maxUnrolled)
    return searchInOrder();
  using Flags = arith::FastMathFlags;
  auto compare = [&](arith::CmpFPredicate predicate, Value a, Value b) {
    return builder.createOrFold<arith::CmpFOp>(predicate, a, b);
  };
  Value worst = builder.number(f64, name == "max" ? -INFINITY : INFINITY);
  Value found = fold(builder, slice, worst, [&](Value best, Value x) -> Value {
    x = builder.choose(compare(name == "max" ? arith::CmpFPredicate::OGT
                                             : arith::CmpFPredicate::OLT,
                               x, worst),
                       x, worst);
    if (name == "max")
      return arith::MaxNumFOp::create(builder, best, x,
                                      Flags::nnan | Flags::nsz);
    return arith::MinNumFOp::create(builder, best, x, Flags::nnan | Flags::nsz);
  });
  Value isInDoubt = compare(arith::CmpFPredicate::OEQ, found, worst);
  if (range.mayBeNegativeZero)
    isInDoubt =
        builder.either(isInDoubt, compare(arith::CmpFPredicate::OEQ, found,
                                          builder.number(f64, 0)));
  return builder.chooseLazily(isInDoubt, f64, searchInOrder,
                              [&] { return found; });
}

static Value reduceSlice(TypedBuilder &builder, StringRef name,
                         const Slice &slice, const Fact &source) {
  Type f64 = builder.getF64Type();
  if (name == "min" || name == "max")
    return findExtreme(builder, name, slice, source.range);
  if (name == "any" || name == "all")
    return fold(builder, slice, builder.boolean(name == "all"),
                [&](Value partial, Value next) {
                  return name == "all" ? builder.both(partial, next)
                                       : builder.either(partial, next);
                });
  if (name == "prod")
    return fold(builder, slice, builder.number(f64, 1),
                [&](Value partial, Value next) -> Value {
                  return arith::MulFOp::create(builder, partial, next);
                });
  Type type = source.is(Class::Logical)
                  ? builder.getI64Type()
                  : getElementType(builder.getContext(),
                                   *source.classes.single(), !source.isReal());
  Value total =
      builder.sum(type, slice.count, slice.isAdjacent && isLong(slice.length),
                  slice.element);
  return name == "sum"
             ? total
             : arith::DivFOp::create(builder, builder.convert(total, f64),
                                     builder.convert(slice.count, f64));
}

static bool hasTypedReduction(StringRef name, const Fact &source) {
  if (name == "any" || name == "all")
    return source.is(Class::Logical);
  if (name == "sum")
    return source.classes.single() &&
           source.classes.within(ClassSet::floats() | Class::Logical);
  return name == "mean" ? isRealDouble(source) || source.is(Class::Logical)
                        : llvm::is_contained({"min", "max", "prod"}, name) &&
                              isRealDouble(source);
}

static bool reducesAll(BuiltinOp op) {
  bool isExtreme = op.getName() == "min" || op.getName() == "max";
  return op.getNumOperands() == (isExtreme ? 3 : 2) &&
         getFact(op.getOperands().back()).text() == "all" &&
         getFact(op.getResult(0)).shape.isScalar();
}

Value Unboxer::lowerReduction(BuiltinOp op) {
  StringRef name = op.getName();
  Fact source = getFact(op.getOperand(0));
  Type type = getRepresentation(op.getContext(), getFact(op.getResult(0)));
  if (op.getNumOperands() == 2 && (name == "mtimes" || name == "dot"))
    return name == "dot" ? lowerDot(*this, op) : lowerProduct(op, type);
  if (name == "norm" && op.getNumOperands() <= 2)
    return lowerNorm(*this, op);
  if (name == "nnz" && op.getNumOperands() == 1)
    return lowerCount(*this, op);
  if (!hasTypedReduction(name, source) || !source.shape.rank())
    return nullptr;
  bool isWhole = reducesAll(op), adds = name == "sum" || name == "mean",
       isExtreme = name == "min" || name == "max";
  std::optional<unsigned> dim = isWhole ? 0 : findReducedDimension(op);
  Value array =
      isWhole ? getFlat(*this, op.getOperand(0)) : getTyped(op.getOperand(0));
  if (!dim || !array)
    return nullptr;
  Extent length = isWhole ? source.shape.product() : source.shape[*dim],
         stride = Extent::of(1);
  for (unsigned inner : llvm::seq(*dim))
    stride = stride * source.shape[inner];
  // Lanes are for adjacent elements, so it must be known whether these are. The
  // runtime's search of a mask stops at the answer.
  if ((isExtreme && length.mayBe(0)) ||
      (isLong(length) && adds && stride.mayBe(1) && !stride.is(1)) ||
      (isLong(length) && source.is(Class::Logical) && !adds &&
       !willFuse(op, array)))
    return nullptr;

  Values extents = builder.dims(array);
  Value count = isWhole ? builder.product(extents) : extents[*dim];
  extents[*dim] = builder.integer(1);
  return builder.collect(type, extents, [&](ValueRange at) {
    auto element = [&](Value k) {
      Values from(at.take_front(isWhole ? 1 : extents.size()));
      from[*dim] = k;
      return builder.load(array, from);
    };
    return reduceSlice(builder, name, {count, element, length, stride.is(1)},
                       source);
  });
}
