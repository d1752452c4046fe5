// Builtins that measure, make or combine arrays element by element.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unboxer.h"

#include "MatDialect/IR/ElementHints.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

/// Literals up to this size are built from scalars.
static constexpr int64_t maxLiteralSize = 32;

/// The extent that implicit expansion gives to two, after checking that they
/// agree.
static Value expand(TypedBuilder &builder, Value a, Value b, const Extent &x,
                    const Extent &y) {
  if (x.is(1) || y.is(1) || x.mustEqual(y))
    return x.is(1) ? b : a;
  Value aIsOne = x.mayBe(1) ? builder.equal(a, 1) : builder.boolean(false);
  Value bIsOne = y.mayBe(1) ? builder.equal(b, 1) : builder.boolean(false);
  CheckOp::create(
      builder,
      builder.either(builder.equal(a, b), builder.either(aIsOne, bIsOne)),
      "MATLAB:sizeDimensionsMustMatch",
      "Arrays have incompatible sizes for this operation.");
  return y.mayBe(1) ? builder.choose(aIsOne, b, a) : b;
}

Value Unboxer::lowerElementwise(StringRef name, ValueRange arguments,
                                const Fact &result) {
  SmallVector<Operand, 2> operands;
  for (Value argument : arguments) {
    operands.push_back({getTyped(argument), getFact(argument)});
    if (!operands.back().value)
      return nullptr;
  }
  Type type = getRepresentation(builder.getContext(), result);
  if (!type || operands.empty() || operands.size() > 2)
    return nullptr;
  auto isScalar = [](const Operand &x) { return x.fact.shape.isScalar(); };
  if (llvm::all_of(operands, isScalar))
    return applyScalar(builder, name, operands, result, /*isElement=*/false);
  if (!isa<ArrayType>(type))
    return nullptr;

  const Operand &left = operands.front(), &right = operands.back();
  Values extents;
  for (unsigned dim = 0; dim < cast<ArrayType>(type).getRank(); ++dim)
    extents.push_back(
        expand(builder, builder.dim(left.value, dim),
               builder.dim(right.value, dim), left.fact.shape[dim],
               operands.size() == 1 ? Extent::of(1) : right.fact.shape[dim]));
  Value map =
      builder.map(cast<ArrayType>(type), extents, [&](ValueRange indices) {
        SmallVector<Operand, 2> elements;
        for (const Operand &operand : operands) {
          Values own(indices);
          for (auto [dim, index] : llvm::enumerate(own)) {
            Extent extent = operand.fact.shape[dim];
            Extent other = (&operand == &left ? right : left).fact.shape[dim];
            if (extent.is(1)) {
              index = builder.integer(0);
            } else if (extent.mayBe(1) && operands.size() == 2 &&
                       !other.is(1) && !extent.mustEqual(other)) {
              OpBuilder::InsertPoint inside = builder.saveInsertionPoint();
              builder.setInsertionPoint(inside.getBlock()->getParentOp());
              Value size = builder.dim(operand.value, dim),
                    isFull = builder.equal(size, extents[dim]);
              Value last = builder.subtract(size, builder.integer(1));
              builder.restoreInsertionPoint(inside);
              index = builder.createOrFold<ShortcutOp>(
                  isFull, index, builder.minimum(index, last));
            }
          }
          elements.push_back({builder.load(operand.value, own), operand.fact});
        }
        return applyScalar(builder, name, elements, result, /*isElement=*/true);
      });
  auto isFlat = [&](const Operand &x) {
    auto array = dyn_cast<ArrayType>(x.value.getType());
    return !array ||
           (!array.getPadded() && haveSameShape(x.fact.shape, result.shape));
  };
  if (map && llvm::all_of(operands, isFlat))
    map.getDefiningOp()->setAttr(flatAttribute, builder.getUnitAttr());
  return map;
}

static Values lowerMeasure(Unboxer &unboxer, BuiltinOp op) {
  StringRef name = op.getName();
  if (!llvm::is_contained(
          {"numel", "size", "length", "isempty", "isscalar", "column_count_"},
          name))
    return {};
  TypedBuilder &builder = unboxer.builder;
  Value array = unboxer.get(op.getOperand(0));
  if (isa<BoxType, ListType>(array.getType()))
    return {};
  Values dims = builder.dims(array);
  if (op.getNumOperands() == 2 && name == "size" && op.getNumResults() == 1) {
    double dim = getFact(op.getOperand(1)).scalarValue().value_or(0);
    return dim >= 1 && dim <= Shape::maxRank && dim == unsigned(dim)
               ? Values{builder.dim(array, dim - 1)}
               : Values();
  }
  if (op.getNumOperands() != 1)
    return {};
  if (name == "size" && op.getNumResults() == 1) {
    if (dims.size() != 2)
      return {};
    for (Value &dim : dims)
      dim = builder.convert(dim, builder.getF64Type());
    return {FromElementsOp::create(
        builder, ArrayType::get({1, 2}, builder.getF64Type()), dims)};
  }
  if (name == "size") {
    Values extents = dims;
    extents.resize(op.getNumResults(), builder.integer(1));
    extents.back() = builder.product(ArrayRef(dims).drop_front(
        std::min<size_t>(dims.size(), extents.size() - 1)));
    return extents;
  }
  if (op.getNumResults() != 1)
    return {};
  Value count =
      builder.product(ArrayRef(dims).drop_front(name == "column_count_"));
  if (name.starts_with("is"))
    return {builder.equal(count, name == "isscalar")};
  Shape shape = getFact(array).shape;
  if (name != "length" || shape.isRow() || shape.isColumn())
    return {count};
  Value longest = dims.front();
  for (Value dim : dims)
    longest = builder.maximum(longest, dim);
  return {builder.choose(builder.equal(count, 0), count, longest)};
}

static Value lowerFill(Unboxer &unboxer, BuiltinOp op, ArrayType type,
                       double value) {
  TypedBuilder &builder = unboxer.builder;
  Values extents;
  for (Value argument : op.getArguments()) {
    if (getFact(argument).text())
      break;
    Values sizes = unboxer.getIntegers(argument);
    if (sizes.empty() || (sizes.size() > 1 && op.getNumOperands() > 1 &&
                          !getFact(op.getOperand(1)).text()))
      return nullptr;
    for (Value size : sizes)
      extents.push_back(getFact(argument).range.low < 0
                            ? builder.maximum(size, builder.integer(0))
                            : size);
  }
  if (op.getName() == "eye" && extents.size() > 2)
    return nullptr;
  if (extents.size() == 1)
    extents.push_back(extents.front());
  return builder.map(type, extents, [&](ValueRange at) {
    if (op.getName() == "eye")
      return builder.equal(at[0], at[1]);
    return builder.number(type.getElementType(), value);
  });
}

/// What the builtin `name` fills an array with, if it is of that kind.
static std::optional<double> getFilling(StringRef name) {
  return llvm::StringSwitch<std::optional<double>>(name)
      .Cases({"zeros", "false", "eye"}, 0)
      .Cases({"ones", "true"}, 1)
      .Cases({"nan", "NaN"}, NAN)
      .Cases({"inf", "Inf"}, INFINITY)
      .Default(std::nullopt);
}

static Value lowerRange(Unboxer &unboxer, BuiltinOp op, ArrayType type) {
  TypedBuilder &builder = unboxer.builder;
  Value start = unboxer.getInteger(op.getOperand(0)),
        stop = unboxer.getInteger(op.getOperands().back());
  Value step = op.getNumOperands() == 3 ? unboxer.getInteger(op.getOperand(1))
                                        : builder.integer(1);
  if (!start || !step || !stop || !type.getElementType().isF64())
    return nullptr;
  Value count = builder.createOrFold<TripCountOp>(start, step, stop);
  return builder.map(
      type, {builder.integer(1), count}, [&](ValueRange indices) {
        return builder.add(start, builder.multiply(indices[1], step));
      });
}

static Value lowerTranspose(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  Value source = unboxer.get(op.getOperand(0));
  auto finish = [&](Value element) {
    return op.getName() == "ctranspose" && isa<ComplexType>(element.getType())
               ? builder.kernel("conj", element)
               : element;
  };
  if (isScalarType(source.getType()))
    return finish(source);
  auto type = dyn_cast_if_present<ArrayType>(
      getRepresentation(op.getContext(), getFact(op.getResult(0))));
  if (!type || !isa<ArrayType>(source.getType()) ||
      getFact(source).shape.rank() != 2u)
    return nullptr;
  return builder.map(type, {builder.dim(source, 1), builder.dim(source, 0)},
                     [&](ValueRange indices) {
                       return finish(
                           builder.load(source, {indices[1], indices[0]}));
                     });
}

/// A concatenation of a few elements, each part of a static shape.
static Value lowerLiteral(Unboxer &unboxer, BuiltinOp op, ArrayType type) {
  TypedBuilder &builder = unboxer.builder;
  if (type.getStaticSize().value_or(maxLiteralSize + 1) > maxLiteralSize ||
      type.getRank() != 2 || type.getPadded())
    return nullptr;
  Values elements(*type.getStaticSize());
  int64_t rows = type.getShape()[0], offset = 0;
  for (Value argument : op.getArguments()) {
    Value part = unboxer.getTyped(argument);
    Fact fact = getFact(argument);
    bool converts = fact.classes != getFact(type).classes;
    if (!part || !fact.shape.product().isConstant() ||
        (converts && type.getElementType().isInteger(16)))
      return nullptr;
    if (fact.shape.product().is(0))
      continue;
    for (int64_t column : llvm::seq(fact.shape[1].least))
      for (int64_t row : llvm::seq(fact.shape[0].least))
        elements[offset + row + column * rows] = builder.convert(
            builder.load(part, {builder.integer(row), builder.integer(column)}),
            type.getElementType());
    offset += op.getName() == "horzcat" ? fact.shape.product().least
                                        : fact.shape[0].least;
  }
  return FromElementsOp::create(builder, type, elements);
}

static Value lowerCross(Unboxer &unboxer, BuiltinOp op, ArrayType type) {
  TypedBuilder &builder = unboxer.builder;
  Value a = unboxer.get(op.getOperand(0)), b = unboxer.get(op.getOperand(1));
  if (a.getType() != type || b.getType() != type || type.getStaticSize() != 3 ||
      !type.getElementType().isF64())
    return nullptr;
  auto term = [&](int64_t first, int64_t second) -> Value {
    return arith::MulFOp::create(builder,
                                 builder.load(a, builder.integer(first % 3)),
                                 builder.load(b, builder.integer(second % 3)));
  };
  Values elements;
  for (int64_t k : {0, 1, 2})
    elements.push_back(
        arith::SubFOp::create(builder, term(k + 1, k + 2), term(k + 2, k + 1)));
  return FromElementsOp::create(builder, type, elements);
}

/// Column `k` of what a `for` runs over.
static Value lowerColumn(Unboxer &unboxer, BuiltinOp op, Type type) {
  TypedBuilder &builder = unboxer.builder;
  Value source = unboxer.getTyped(op.getOperand(0)),
        k = unboxer.getInteger(op.getOperand(1));
  if (!source || !k || getFact(source).shape.rank() != 2u)
    return nullptr;
  Value column = builder.subtract(k, builder.integer(1));
  auto element = [&](ValueRange indices) {
    return builder.load(source, {indices[0], column});
  };
  return isScalarType(type) ? element(builder.integer(0))
                            : builder.map(cast<ArrayType>(type),
                                          builder.dim(source, 0), element);
}

/// `floor(a / b)` of whole numbers is integer division, as long as the quotient
/// cannot round up to the next one.
static Value lowerQuotient(Unboxer &unboxer, BuiltinOp op) {
  auto division = stripCasts(op.getOperand(0)).getDefiningOp<BuiltinOp>();
  if (!division ||
      (division.getName() != "rdivide" && division.getName() != "mrdivide") ||
      !getFact(division.getResult(0)).is(Class::Double))
    return nullptr;
  Interval x = getFact(division.getOperand(0)).range,
           y = getFact(division.getOperand(1)).range;
  if (x.magnitude() > 0x1p52 || !y.constant() || y.low < 1 || y.low > 0x1p52 ||
      (x.low < 0 && op.getName() == "fix"))
    return nullptr;
  Value a = unboxer.getInteger(division.getOperand(0)),
        b = unboxer.getInteger(division.getOperand(1));
  if (!a || !b)
    return nullptr;
  return x.low >= 0 ? unboxer.builder.createOrFold<arith::DivUIOp>(a, b)
                    : unboxer.builder.createOrFold<arith::FloorDivSIOp>(a, b);
}

/// `abs(z) < limit` needs no square root, unless the squares are too close to
/// tell.
static Value lowerMagnitudeTest(Unboxer &unboxer, BuiltinOp op) {
  TypedBuilder &builder = unboxer.builder;
  auto magnitude = stripCasts(op.getOperand(0)).getDefiningOp<BuiltinOp>();
  Fact bound = getFact(op.getOperand(1));
  double limit = bound.is(Class::Double) ? bound.scalarValue().value_or(0) : 0;
  Type f64 = builder.getF64Type();
  if (!magnitude || magnitude.getName() != "abs" || limit < 1e-100 ||
      limit > 1e100 ||
      getRepresentation(magnitude.getOperand(0).getType()) !=
          ComplexType::get(f64))
    return nullptr;
  Value z = unboxer.get(magnitude.getOperand(0));
  auto square = [&](StringRef part) -> Value {
    return arith::MulFOp::create(builder, builder.kernel(part, z),
                                 builder.kernel(part, z));
  };
  Value squares =
      arith::AddFOp::create(builder, square("real"), square("imag"));
  auto compare = [&](StringRef name, Value x, double y) {
    return builder.kernel(name, {x, builder.number(f64, y)});
  };
  auto isTrueIf = [&](bool below) {
    return builder.boolean(below == op.getName().starts_with("l"));
  };
  return builder.chooseLazily(
      compare("lt", squares, limit * limit * (1 - 1e-14)), builder.getI1Type(),
      [&] { return isTrueIf(true); },
      [&] {
        return builder.chooseLazily(
            compare("gt", squares, limit * limit * (1 + 1e-14)),
            builder.getI1Type(), [&] { return isTrueIf(false); },
            [&] {
              return compare(op.getName(), builder.kernel("abs", z), limit);
            });
      });
}

Values Unboxer::lowerBuiltin(BuiltinOp op) {
  if (llvm::any_of(op.getOperandTypes(), llvm::IsaPred<ListType>) ||
      op.getNumResults() == 0 || op.getStatement())
    return {};
  if (op.getNumOperands() == 0)
    return {};
  if (Values measured = lowerMeasure(*this, op); !measured.empty())
    return measured;
  if (Values ordered = lowerOrdering(op); !ordered.empty())
    return ordered;
  if (Values subscripts = lowerSubscripts(op); !subscripts.empty())
    return subscripts;
  Fact result = getFact(op.getResult(0));
  auto arguments = llvm::map_to_vector(
      op.getArguments(), [](Value value) { return getFact(value); });
  Type type = getRepresentation(op.getContext(), result);
  if (op.getNumResults() != 1 || !type || !isWorthALoop(result) ||
      !llvm::all_of(arguments,
                    [&](const Fact &x) { return isWorthALoop(x) || x.text(); }))
    return {};

  StringRef name = getElementwiseName(op.getName(), arguments);
  auto array = dyn_cast<ArrayType>(type);
  Value lowered;
  if (std::optional<double> filling = getFilling(name))
    lowered = array ? lowerFill(*this, op, array, *filling) : nullptr;
  else if (name == "colon")
    lowered = array ? lowerRange(*this, op, array) : nullptr;
  else if (name == "transpose" || name == "ctranspose")
    lowered = lowerTranspose(*this, op);
  else if (name == "horzcat" || name == "vertcat")
    lowered = arguments.size() == 1 ? get(op.getOperand(0))
              : array               ? lowerLiteral(*this, op, array)
                                    : nullptr;
  else if (name == "cross" && arguments.size() == 2)
    lowered = array ? lowerCross(*this, op, array) : nullptr;
  else if (llvm::is_contained({"lt", "le", "gt", "ge"}, name))
    lowered = lowerMagnitudeTest(*this, op);
  else if (name == "column_")
    lowered = lowerColumn(*this, op, type);
  else if (name == "switch_match_" && arguments[0].isRealScalar() &&
           arguments[1].isRealScalar() &&
           arguments[0].is(Class::Char) == arguments[1].is(Class::Char))
    lowered = lowerElementwise("eq", op.getArguments(), result);
  else if ((name == "floor" || name == "fix") && type.isSignlessInteger(64))
    lowered = lowerQuotient(*this, op);
  if (!lowered && array)
    lowered = lowerRearrangement(op, array);
  if (!lowered && name == op.getName())
    lowered = lowerReduction(op);
  if (!lowered)
    lowered = lowerElementwise(name, op.getArguments(), result);
  return lowered ? Values{lowered} : Values();
}
