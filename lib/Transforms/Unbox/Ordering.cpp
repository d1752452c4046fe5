// Sorting, accumulating and searching a few elements, without a loop.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unboxer.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

using Predicate = arith::CmpFPredicate;

/// Whether `x` comes strictly before `y`, where NaN comes last.
static Value precedes(TypedBuilder &builder, Value x, Value y, bool descends) {
  auto compare = [&](Predicate predicate, Value a, Value b) -> Value {
    return arith::CmpFOp::create(builder, predicate, a, b);
  };
  return builder.both(compare(descends ? Predicate::UGT : Predicate::ULT, x, y),
                      compare(Predicate::ORD, x, x));
}

/// Gives `extend` the elements of a short vector one by one, and makes the
/// result of what it leaves.
static Values takeInTurn(Unboxer &unboxer, BuiltinOp op, int64_t maxLength,
                         function_ref<void(Values &)> extend) {
  TypedBuilder &builder = unboxer.builder;
  Shape shape = getFact(op.getOperand(0)).shape;
  auto type = dyn_cast<ArrayType>(getRepresentation(op.getType(0)));
  if (op.getNumOperands() != 1 || op.getNumResults() != 1 || !type ||
      type.getStaticSize().value_or(maxLength + 1) > maxLength ||
      !(shape.isRow() || shape.isColumn()))
    return {};
  Values elements;
  for (int64_t place : llvm::seq(*type.getStaticSize())) {
    elements.push_back(
        builder.load(unboxer.get(op.getOperand(0)), builder.integer(place)));
    extend(elements);
  }
  return {FromElementsOp::create(builder, type, elements)};
}

/// Exchanges of neighbours keep equal elements in their order.
static Values lowerSort(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  return takeInTurn(unboxer, op, /*maxLength=*/6, [&](Values &elements) {
    for (size_t k = elements.size() - 1; k > 0; --k) {
      Value left = elements[k - 1], right = elements[k];
      Value swaps = precedes(builder, right, left, /*descends=*/false);
      elements[k - 1] = builder.choose(swaps, right, left);
      elements[k] = builder.choose(swaps, left, right);
    }
  });
}

static Values lowerRunningSum(Unboxer &unboxer, BuiltinOp op) {
  return takeInTurn(unboxer, op, /*maxLength=*/16, [&](Values &elements) {
    if (elements.size() > 1)
      elements.back() = arith::AddFOp::create(
          unboxer.builder, elements.end()[-2], elements.back());
  });
}

/// `[best, place] = min(x, [], dim)`, along a short dimension of fixed length.
static Values lowerExtremeAndPlace(Unboxer &unboxer, BuiltinOp op) {
  constexpr int64_t maxLength = 32;
  TypedBuilder &builder = unboxer.builder;
  Shape shape = getFact(op.getOperand(0)).shape;
  std::optional<unsigned> dim = findReducedDimension(op);
  if (!dim || !shape[*dim].isConstant() || shape[*dim].is(0) ||
      shape[*dim].least > maxLength)
    return {};
  Value array = unboxer.getTyped(op.getOperand(0));
  Type f64 = builder.getF64Type(), type = getRepresentation(op.getType(0));
  auto search = [&](ValueRange at) {
    Value best, place = builder.number(f64, 1);
    for (int64_t k : llvm::seq(shape[*dim].least)) {
      Values from(at);
      from[*dim] = builder.integer(k);
      Value next = builder.load(array, from);
      if (k > 0) {
        Value wins = precedes(builder, next, best, op.getName() == "max");
        place = builder.choose(wins, builder.number(f64, k + 1), place);
        next = builder.choose(wins, next, best);
      }
      best = next;
    }
    return Values{best, place};
  };
  if (isScalarType(type))
    return search(Values(2, builder.integer(0)));
  if (!isa<ArrayType>(type))
    return {};
  Values extents = builder.dims(array);
  extents[*dim] = builder.integer(1);
  auto map = MapOp::create(builder, TypeRange{type, type}, extents, Value());
  OpBuilder::InsertionGuard guard(builder);
  YieldOp::create(builder, search(builder.enterBody(map, 2)->getArguments()));
  return map.getResults();
}

Values Unboxer::lowerOrdering(BuiltinOp op) {
  Fact source = getFact(op.getOperand(0));
  if (!expandsArrays || !source.is(Class::Double) || !source.isReal() ||
      source.shape.rank() != 2u)
    return {};
  if (op.getName() == "sort")
    return lowerSort(*this, op);
  if (op.getName() == "cumsum")
    return lowerRunningSum(*this, op);
  return op.getNumResults() == 2 &&
                 (op.getName() == "min" || op.getName() == "max")
             ? lowerExtremeAndPlace(*this, op)
             : Values();
}
