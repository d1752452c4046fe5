// The indices that one subscript selects.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Axis.h"

#include <cfloat>

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

using Predicate = TypedBuilder::Predicate;
using Ends = std::pair<Value, Value>;

Value Axis::at(TypedBuilder &builder, ValueRange k) const {
  if (kind == Gather)
    return builder.add(
        builder.convert(builder.load(source, k), builder.getI64Type()), first);
  return kind == Scalar ? first
                        : builder.add(builder.multiply(k[0], step), first);
}

static Ends getEndsOfParts(TypedBuilder &builder, const Axis &axis,
                           Value extent) {
  Ends all{builder.integer(runtime::maxElements), builder.integer(-1)};
  for (const Axis &part : axis.parts) {
    auto [least, greatest] = part.getEnds(builder, extent);
    Value isEmpty = builder.equal(part.count, 0);
    all = {
        builder.choose(isEmpty, all.first, builder.minimum(all.first, least)),
        builder.choose(isEmpty, all.second,
                       builder.maximum(all.second, greatest))};
  }
  return all;
}

/// One pass in doubles, which vectorizes, shows that a list is within bounds.
/// Only otherwise are its ends needed.
static Ends getEndsOfList(TypedBuilder &builder, const Axis &axis,
                          Value extent) {
  Type f64 = builder.getF64Type(), i64 = builder.getI64Type();
  auto isAtMost = [&](Value a, Value b) {
    return builder.createOrFold<arith::CmpFOp>(arith::CmpFPredicate::OLE, a, b);
  };
  Value origin =
      builder.convert(builder.subtract(builder.integer(0), axis.first), f64);
  auto load = [&](ValueRange k) {
    return builder.convert(builder.load(axis.source, k), f64);
  };
  auto isIndex = [&](Value number) {
    Value isLegal = isAtMost(origin, number);
    return axis.range.mayBeFraction
               ? builder.both(isLegal,
                              isAtMost(number, builder.kernel("floor", number)))
               : isLegal;
  };
  Value last = builder.convert(
      builder.subtract(builder.subtract(extent, builder.integer(1)),
                       axis.first),
      f64);
  bool isComputed =
      axis.range.isExactInteger() && axis.source.getDefiningOp<MapOp>();
  Value allWithin = builder.reduce(
      builder.boolean(true), axis.count, [&](ValueRange k, Value all) {
        if (isComputed)
          return builder.both(
              all,
              builder.compare(Predicate::ult, axis.at(builder, k), extent));
        Value number = load(k);
        return builder.both(
            all, builder.both(isIndex(number), isAtMost(number, last)));
      });
  auto getIndex = [&](ValueRange k) {
    Value number = load(k);
    Value isLegal = builder.both(
        isIndex(number), isAtMost(number, builder.number(f64, DBL_MAX)));
    number = builder.kernel(
        "min", {builder.choose(isLegal, number, builder.number(f64, -1)),
                builder.number(f64, runtime::maxElements + 1)});
    return builder.add(builder.convert(number, i64), axis.first);
  };
  auto fold = [&](int64_t initial, Value (TypedBuilder::*pick)(Value, Value)) {
    return builder.chooseLazily(
        allWithin, i64, [&] { return builder.integer(0); },
        [&] {
          return builder.reduce(builder.integer(initial), axis.count,
                                [&](ValueRange k, Value partial) {
                                  return (builder.*pick)(partial, getIndex(k));
                                });
        });
  };
  return {fold(runtime::maxElements, &TypedBuilder::minimum),
          fold(-1, &TypedBuilder::maximum)};
}

Ends Axis::getEnds(TypedBuilder &builder, Value extent) const {
  constexpr int64_t maxUnrolled = 4;
  auto getLast = [&] {
    return at(builder, builder.subtract(count, builder.integer(1)));
  };
  if (ascends)
    return {builder.integer(0),
            builder.chooseLazily(
                builder.equal(count, 0), builder.getI64Type(),
                [&] { return builder.integer(0); }, getLast)};
  if (!parts.empty())
    return getEndsOfParts(builder, *this, extent);
  if (APInt known; kind == Gather && range.isExactInteger() &&
                   matchPattern(count, m_ConstantInt(&known)) &&
                   known.ule(maxUnrolled)) {
    Axis list = *this;
    for (int64_t k : llvm::seq(known.getSExtValue()))
      list.parts.push_back(
          {Scalar, at(builder, builder.integer(k)), {}, builder.integer(1)});
    return getEndsOfParts(builder, list, extent);
  }
  if (kind == Gather)
    return getEndsOfList(builder, *this, extent);
  Value last = getLast();
  APInt by;
  if (kind == Scalar || matchPattern(step, m_ConstantInt(&by)))
    return by.isNegative() ? std::pair(last, first) : std::pair(first, last);
  return {builder.minimum(first, last), builder.maximum(first, last)};
}

/// A range, perhaps moved along: `2:n`, or `i + 1` where `i` is one.
static std::optional<Axis> readSlice(Unboxer &unboxer, Value subscript,
                                     int64_t origin) {
  TypedBuilder &builder = unboxer.builder;
  auto op = stripCasts(subscript).getDefiningOp<BuiltinOp>();
  if (Fact known = getFact(subscript);
      !op || !known.is(Class::Double) || !known.range.isExactInteger())
    return std::nullopt;
  if (op.getName() == "colon") {
    Value start = unboxer.getInteger(op.getOperand(0)),
          stop = unboxer.getInteger(op.getOperands().back());
    Value step = op.getNumOperands() == 3 ? unboxer.getInteger(op.getOperand(1))
                                          : builder.integer(1);
    if (!start || !step || !stop)
      return std::nullopt;
    return Axis{Axis::Slice, builder.add(start, builder.integer(-origin)), step,
                builder.createOrFold<TripCountOp>(start, step, stop)};
  }
  if (op.getName() != "plus" && op.getName() != "minus")
    return std::nullopt;
  bool isLeft =
      op.getName() == "minus" || !getFact(op.getOperand(0)).shape.isScalar();
  Value offset = unboxer.getInteger(op.getOperand(isLeft));
  std::optional<Axis> slice =
      offset ? readSlice(unboxer, op.getOperand(!isLeft), origin)
             : std::nullopt;
  if (slice)
    slice->first = op.getName() == "plus"
                       ? builder.add(slice->first, offset)
                       : builder.subtract(slice->first, offset);
  return slice;
}

/// The parts of a list such as `[2:n, 1]`, or none.
static std::vector<Axis> readParts(Unboxer &unboxer, const Subscript &list) {
  TypedBuilder &builder = unboxer.builder;
  auto op = stripCasts(list.value).getDefiningOp<BuiltinOp>();
  if (!op || op.getName() != "horzcat" ||
      !getFact(list.value).is(Class::Double))
    return {};
  std::vector<Axis> parts;
  for (Value part : op.getArguments()) {
    if (Value index = unboxer.getInteger(part))
      parts.push_back({Axis::Scalar,
                       builder.add(index, builder.integer(-list.origin)),
                       {},
                       builder.integer(1)});
    else if (std::optional<Axis> slice = readSlice(unboxer, part, list.origin))
      parts.push_back(*slice);
    else
      return {};
  }
  return parts;
}

/// What `find` gives for `mask`. All subscripts of a block share it, so that
/// `x(m) = x(m) + y(m)` is seen to read what it writes.
static Value findPositions(TypedBuilder &builder, Value mask) {
  auto type = ArrayType::get({ShapedType::kDynamic, ShapedType::kDynamic},
                             builder.getF64Type());
  for (Operation *box : mask.getUsers())
    if (isa<BoxOp>(box) && box->getBlock() == builder.getInsertionBlock())
      for (Operation *user : box->getUsers())
        if (auto find = dyn_cast<BuiltinOp>(user);
            find && find.getName() == "find" && find.getNumOperands() == 1 &&
            find.getNumResults() == 1)
          for (Operation *unbox : find->getUsers())
            if (isa<UnboxOp>(unbox) && unbox->getResultTypes()[0] == type)
              return unbox->getResult(0);
  Value box = builder.convert(mask, BoxType::get(builder.getContext()));
  return builder.convert(BuiltinOp::create(builder, "find", box).getResult(0),
                         type);
}

static std::optional<Axis> readMask(Unboxer &unboxer, const Subscript &mask) {
  TypedBuilder &builder = unboxer.builder;
  Shape shape = getFact(mask.value).shape;
  Value array = unboxer.get(mask.value);
  if (!isa<ArrayType>(array.getType()) || shape.rank() != 2u ||
      !unboxer.expandsArrays)
    return std::nullopt;
  Value positions = findPositions(builder, array);
  Extent count = shape.product();
  return Axis{.kind = Axis::Gather,
              .first = builder.integer(-1),
              .count = builder.product(builder.dims(positions)),
              .source = positions,
              .range = Interval::whole(0, std::max<int64_t>(count.most - 1, 0)),
              .ascends = true,
              .isWithin = count.mustEqual(mask.knownExtent)};
}

std::optional<Axis> unbox::readSubscript(Unboxer &unboxer,
                                         const Subscript &subscript) {
  TypedBuilder &builder = unboxer.builder;
  Fact known = getFact(subscript.value);
  Value one = builder.integer(1), shift = builder.integer(-subscript.origin);
  if (isColon(known))
    return Axis{Axis::Colon, builder.integer(0), one, subscript.extent};
  if (known.is(Class::Logical))
    return readMask(unboxer, subscript);
  if (!known.classes.within(ClassSet::floats() | ClassSet::integers()) ||
      !known.isReal() || !known.classes.single())
    return std::nullopt;
  Interval range = known.range;
  range.low -= subscript.origin;
  range.high -= subscript.origin;
  if (known.shape.isScalar()) {
    Value index = unboxer.getInteger(subscript.value);
    if (!index)
      index = ToIndexOp::create(
          builder, unboxer.get(subscript.value, builder.getF64Type()),
          subscript.position, subscript.count);
    return Axis{Axis::Scalar, builder.add(index, shift), {}, one, {}, range};
  }

  if (std::optional<Axis> slice =
          readSlice(unboxer, subscript.value, subscript.origin)) {
    slice->range = range;
    return slice;
  }
  Value source = unboxer.getArray(subscript.value);
  if (!source || cast<ArrayType>(source.getType()).getPadded())
    return std::nullopt;
  // What is no whole number must be looked for, wherever it lies.
  if (!known.range.isExactInteger())
    range = Interval();
  return Axis{.kind = Axis::Gather,
              .first = shift,
              .count = builder.product(builder.dims(source)),
              .source = source,
              .range = range,
              .parts = readParts(unboxer, subscript)};
}
