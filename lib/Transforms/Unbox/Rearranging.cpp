// Builtins that move elements about, as maps.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unboxer.h"

#include "MatDialect/Analysis/Transfer.h"
#include "MatDialect/IR/ElementHints.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

using Predicate = TypedBuilder::Predicate;

/// The arguments after the first, if all are counts whose product cannot
/// overflow.
static std::optional<Values> getCounts(Unboxer &unboxer, BuiltinOp op) {
  Values counts;
  double most = 1;
  for (Value argument : op.getArguments().drop_front()) {
    Interval range = getFact(argument).range;
    Values given = unboxer.getIntegers(argument);
    counts.append(given);
    most *= std::pow(std::max(range.high, 1.0), given.size());
    if (given.empty() || (given.size() > 1 && op.getNumOperands() > 2) ||
        range.low < 0 || most > 0x1p62)
      return std::nullopt;
  }
  return counts;
}

static Value lowerReshape(Unboxer &unboxer, BuiltinOp op, Value source,
                          ArrayType type) {
  TypedBuilder &builder = unboxer.builder;
  std::optional<Values> extents = getCounts(unboxer, op);
  if (!extents || extents->size() < 2 ||
      cast<ArrayType>(source.getType()).getPadded())
    return nullptr;
  CheckOp::create(builder,
                  builder.equal(builder.product(*extents),
                                builder.product(builder.dims(source))),
                  "MATLAB:getReshapeDims:notSameNumel",
                  "Number of elements must not change.");
  return builder.reshape(source, type, *extents);
}

/// `repmat` where each dimension is either repeated or long, as in implicit
/// expansion.
static Value lowerRepetition(Unboxer &unboxer, BuiltinOp op, Value source,
                             ArrayType type) {
  TypedBuilder &builder = unboxer.builder;
  std::optional<Values> extents = getCounts(unboxer, op);
  Shape shape = getFact(op.getOperand(0)).shape;
  if (!extents || extents->size() != 2 || shape.rank() != 2u)
    return nullptr;
  for (auto [dim, extent] : llvm::enumerate(*extents)) {
    if (matchPattern(extent, m_One()))
      extent = builder.dim(source, dim);
    else if (!shape[dim].is(1))
      return nullptr;
  }
  return builder.map(type, *extents, [&](ValueRange at) {
    auto own = [&](unsigned dim) {
      return shape[dim].is(1) ? builder.integer(0) : at[dim];
    };
    return builder.load(source, {own(0), own(1)});
  });
}

/// The dimension that operand `position` names, or without it the first that is
/// not one.
static std::optional<unsigned> findDimension(BuiltinOp op, unsigned position) {
  Shape shape = getFact(op.getOperand(0)).shape;
  return op.getNumOperands() == position
             ? getFirstLongDimension(shape)
             : getDimension(getFact(op.getOperand(position)), shape);
}

/// `source`, with `move` applied to the index of one dimension.
static Value reorder(TypedBuilder &builder, Value source, ArrayType type,
                     unsigned dim, function_ref<Value(Value)> move) {
  return builder.map(type, builder.dims(source), [&](ValueRange at) {
    Values from(at);
    from[dim] = move(at[dim]);
    return builder.load(source, from);
  });
}

static Value lowerFlip(TypedBuilder &builder, BuiltinOp op, Value source,
                       ArrayType type) {
  std::optional<unsigned> dim =
      op.getName() == "flip" ? findDimension(op, 1) : op.getName() == "fliplr";
  if (!dim)
    return nullptr;
  Value last = builder.subtract(builder.dim(source, *dim), builder.integer(1));
  return reorder(builder, source, type, *dim,
                 [&](Value index) { return builder.subtract(last, index); });
}

static Value shiftAlong(TypedBuilder &builder, Value source, ArrayType type,
                        unsigned dim, Value shift) {
  Value length = builder.dim(source, dim);
  shift = builder.createOrFold<arith::RemSIOp>(
      shift, builder.maximum(length, builder.integer(1)));
  return reorder(builder, source, type, dim, [&](Value index) -> Value {
    Value from = builder.subtract(index, shift);
    Value isInside = builder.compare(Predicate::ult, from, length);
    Value wrapped = builder.choose(
        builder.compare(Predicate::slt, from, builder.integer(0)),
        builder.add(from, length), builder.subtract(from, length));
    return builder.createOrFold<ShortcutOp>(
        isInside, from, builder.choose(isInside, from, wrapped));
  });
}

static Value lowerCircularShift(Unboxer &unboxer, BuiltinOp op, Value source,
                                ArrayType type) {
  Values shifts = getFact(op.getOperand(1)).is(Class::Double)
                      ? unboxer.getIntegers(op.getOperand(1))
                      : Values();
  std::optional<unsigned> first =
      shifts.size() == 1 ? findDimension(op, 2) : std::optional(0u);
  if (shifts.empty() || !first || shifts.size() > type.getRank() ||
      (shifts.size() > 1 && op.getNumOperands() > 2))
    return nullptr;
  for (auto [offset, shift] : llvm::enumerate(shifts))
    source = shiftAlong(unboxer.builder, source, type, *first + offset, shift);
  return source;
}

static Value lowerDifferences(TypedBuilder &builder, BuiltinOp op, Value source,
                              ArrayType type) {
  Fact fact = getFact(op.getOperand(0));
  std::optional<unsigned> dim = getDifferencedDimension(llvm::map_to_vector(
      op.getArguments(), [](Value x) { return getFact(x); }));
  if (!dim || !fact.is(Class::Double) || !fact.isReal())
    return nullptr;
  Values extents = builder.dims(source);
  extents[*dim] = builder.subtract(extents[*dim], builder.integer(1));
  return builder.map(type, extents, [&](ValueRange at) -> Value {
    Values next(at);
    next[*dim] = builder.add(at[*dim], builder.integer(1));
    return arith::SubFOp::create(builder, builder.load(source, next),
                                 builder.load(source, at));
  });
}

/// The one long part of a concatenation whose other parts are a thin border.
static std::optional<size_t> findInterior(ValueRange parts, unsigned along) {
  constexpr int64_t maxBorder = 4;
  std::optional<size_t> interior;
  int64_t border = 0;
  for (auto [number, part] : llvm::enumerate(parts)) {
    if (Extent length = getFact(part).shape[along];
        length.isConstant() && length.least <= maxBorder)
      border += length.least;
    else if (std::exchange(interior, number))
      return std::nullopt;
  }
  return border > 0 && border <= maxBorder ? interior : std::nullopt;
}

/// Element `at` of `parts`, which start at `starts`.
static Value loadPadded(TypedBuilder &builder, ValueRange parts,
                        ValueRange starts, size_t interior, unsigned along,
                        ValueRange at, Type type) {
  auto load = [&](Value part, Value index) {
    Values from(at);
    from[along] = index;
    return builder.convert(builder.load(part, from), type);
  };
  auto loadBorder = [&] {
    Value chosen;
    for (auto [number, part, start] : llvm::enumerate(parts, starts))
      for (int64_t k : llvm::seq(
               number == interior ? 0 : getFact(part).shape[along].least)) {
        Value own = load(part, builder.integer(k));
        Value isHere =
            builder.equal(at[along], builder.add(start, builder.integer(k)));
        chosen = chosen ? builder.choose(isHere, own, chosen) : own;
      }
    return chosen;
  };
  Value inside = builder.subtract(at[along], starts[interior]);
  Value element = builder.chooseLazily(
      builder.compare(Predicate::ult, inside,
                      builder.dim(parts[interior], along)),
      type, [&] { return load(parts[interior], inside); }, loadBorder);
  element.getDefiningOp()->setAttr(interiorAttribute, builder.getUnitAttr());
  return element;
}

/// An array with a thin border is a map. Otherwise each part is computed where
/// it belongs in the result. Parts that exist already are left to the runtime,
/// which may also append to the first in place.
static Value lowerConcatenation(Unboxer &unboxer, BuiltinOp op,
                                ArrayType type) {
  constexpr unsigned maxParts = 8;
  TypedBuilder &builder = unboxer.builder;
  unsigned along = op.getName() == "horzcat", across = 1 - along;
  Extent width = getFact(op.getOperand(0)).shape[across];
  Values parts, ends{builder.integer(0)};
  bool isComputed = false;
  for (Value argument : op.getArguments()) {
    Fact fact = getFact(argument);
    Value part = unboxer.getTyped(argument);
    if (!part || fact.classes != getFact(type).classes ||
        fact.shape.rank() != 2u || !fact.shape[across].mustEqual(width))
      return nullptr;
    isComputed |= part.getDefiningOp<MapOp>() && argument.hasOneUse();
    if (!isComputed && !fact.shape.isScalar() && parts.empty())
      return nullptr;
    parts.push_back(part);
    ends.push_back(builder.add(ends.back(), builder.dim(part, along)));
  }
  std::optional<size_t> interior = findInterior(parts, along);
  if ((!isComputed && !interior) || parts.size() > maxParts ||
      type.getPadded() || type.getRank() != 2)
    return nullptr;

  Values extents(2, ends.back());
  extents[across] = builder.dim(parts.front(), across);
  Type element = type.getElementType();
  if (interior)
    return builder.map(type, extents, [&](ValueRange at) {
      return loadPadded(builder, parts, ArrayRef(ends).drop_back(), *interior,
                        along, at, element);
    });
  Value joined = builder.allocate(type, extents);
  for (auto [part, start] : llvm::zip(parts, ends))
    joined = builder.update(
        joined, builder.dims(part), /*isIndependent=*/true, [&](ValueRange at) {
          Values yielded{builder.convert(builder.load(part, at), element),
                         at[0], at[1]};
          yielded[1 + along] = builder.add(at[along], start);
          return yielded;
        });
  return joined;
}

Value Unboxer::lowerRearrangement(BuiltinOp op, ArrayType type) {
  StringRef name = op.getName();
  if (name == "horzcat" || name == "vertcat")
    return lowerConcatenation(*this, op, type);
  Value source = llvm::is_contained({"reshape", "repmat", "circshift", "diff",
                                     "flip", "fliplr", "flipud"},
                                    name)
                     ? getArray(op.getOperand(0))
                     : nullptr;
  if (!source)
    return nullptr;
  return name == "reshape"     ? lowerReshape(*this, op, source, type)
         : name == "repmat"    ? lowerRepetition(*this, op, source, type)
         : name == "diff"      ? lowerDifferences(builder, op, source, type)
         : name == "circshift" ? lowerCircularShift(*this, op, source, type)
                               : lowerFlip(builder, op, source, type);
}
