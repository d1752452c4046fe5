// Reads and writes with parentheses, as checks, loads and stores.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Axis.h"

#include "MatDialect/Transforms/VersioningHints.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

using Predicate = TypedBuilder::Predicate;

namespace {
/// A typed array and the subscripts of one access to it.
class Access {
public:
  template <typename Op>
  Access(Unboxer &unboxer, Op op)
      : unboxer(unboxer), builder(unboxer.builder), fact(getFact(op.getBase())),
        origin(!op.getZeroBased()),
        inBounds(op->template getAttrOfType<IntegerAttr>(inBoundsAttribute)) {
    SmallVector<PathStep> steps = op.getSteps();
    if (steps.size() == 1 && steps[0].kind == PathStep::Paren)
      subscripts = steps[0].subscripts;
  }

  /// Reads the subscripts. Fails if one has no typed form.
  bool open(Value base) {
    array = base;
    if (!array || subscripts.empty())
      return false;
    auto type = cast<ArrayType>(array.getType());
    if (subscripts.size() < type.getRank() &&
        (subscripts.size() > 1 || type.getPadded()))
      return false;
    Values dims = builder.dims(array);
    extents = subscripts.size() == 1 ? Values{builder.product(dims)} : dims;
    extents.resize(subscripts.size(), builder.integer(1));
    for (unsigned position = 0; position < subscripts.size(); ++position) {
      std::optional<Axis> axis = readSubscript(
          unboxer, {subscripts[position], origin, extents[position],
                    fact.shape.spanned(position, subscripts.size()), position,
                    unsigned(subscripts.size())});
      if (!axis)
        return false;
      axes.push_back(*axis);
    }
    return true;
  }

  bool isScalar() const {
    return llvm::all_of(
        axes, [](const Axis &axis) { return axis.kind == Axis::Scalar; });
  }

  bool isKnownWithin(unsigned position) const {
    const Interval &range = axes[position].range;
    return axes[position].kind == Axis::Colon || axes[position].isWithin ||
           (inBounds && inBounds.getInt() >> position & 1) ||
           (range.low >= 0 && fact.classes.single() && fact.isPlain() &&
            range.high < fact.shape.spanned(position, axes.size()).least);
  }

  void check(unsigned position, Value index, Value extent) {
    const Axis &axis = axes[position];
    CheckIndexOp::create(
        builder, index, extent,
        axis.kind == Axis::Scalar ? Value() : builder.equal(axis.count, 0),
        position, axes.size());
  }

  void checkBounds(unsigned position) {
    if (isKnownWithin(position))
      return;
    auto [least, greatest] = axes[position].getEnds(builder, extents[position]);
    if (least != greatest && axes[position].range.low < 0)
      check(position, least, extents[position]);
    check(position, greatest, extents[position]);
  }

  Values getIndices(ValueRange steps) {
    Values indices;
    for (auto [axis, k] : llvm::zip(axes, steps))
      indices.push_back(axis.at(builder, k));
    return indices;
  }

  Unboxer &unboxer;
  TypedBuilder &builder;
  Fact fact;
  int64_t origin;
  IntegerAttr inBounds;
  ValueRange subscripts;
  Value array;
  /// What each subscript runs over.
  Values extents;
  SmallVector<Axis, 2> axes;
};
} // namespace

/// `a(k)` has the shape of `k`, unless both are vectors: then it lies as `a`.
static Value gatherInShape(Access &access, ArrayType type) {
  TypedBuilder &builder = access.builder;
  const Axis &axis = access.axes.front();
  Shape given = getFact(access.subscripts.front()).shape;
  Values own = axis.source ? builder.dims(axis.source)
                           : Values{builder.integer(1), axis.count};
  auto mayBeVector = [](const Shape &shape) {
    return shape[0].mayBe(1) || shape[1].mayBe(1);
  };
  if (axis.source && !axis.ascends &&
      (!mayBeVector(given) || !mayBeVector(access.fact.shape)))
    return builder.map(type, own, [&](ValueRange at) {
      return builder.load(access.array, axis.at(builder, at));
    });
  Values base = builder.dims(access.array);
  if (own.size() != 2 || base.size() != 2 || type.getRank() != 2)
    return nullptr;
  auto isVector = [&](ValueRange dims) {
    return builder.compare(Predicate::ne, builder.equal(dims[0], 1),
                           builder.equal(dims[1], 1));
  };
  Value turns = builder.both(isVector(own), isVector(base));
  for (auto [extent, other] : llvm::zip(own, base))
    extent = builder.choose(
        turns, builder.choose(builder.equal(other, 1), other, axis.count),
        extent);
  return builder.map(type, own, [&](ValueRange at) {
    return builder.load(access.array,
                        axis.at(builder, builder.linearize(at, own)));
  });
}

Value Unboxer::lowerIndex(IndexOp op) {
  Fact result = getFact(op.getResult(0));
  Type type = getRepresentation(op.getContext(), result);
  Access access(*this, op);
  if (op.getNumResults() != 1 || !type || !isWorthALoop(result) ||
      !access.open(getArray(op.getBase())))
    return nullptr;
  for (unsigned position = 0; position < access.axes.size(); ++position)
    access.checkBounds(position);
  auto element = [&](ValueRange steps) {
    return builder.load(access.array, access.getIndices(steps));
  };
  if (isScalarType(type))
    return element(Values(access.axes.size(), builder.integer(0)));

  auto counts = llvm::map_to_vector<4>(
      access.axes, [](const Axis &axis) { return axis.count; });
  if (counts.size() == 1 && access.axes[0].kind == Axis::Colon)
    return builder.reshape(access.array, cast<ArrayType>(type), counts);
  if (counts.size() > 1 || result.shape.isColumn())
    return builder.map(cast<ArrayType>(type), counts, element);
  if (!result.shape.isRow())
    return gatherInShape(access, cast<ArrayType>(type));

  return builder.map(cast<ArrayType>(type),
                     {builder.integer(1), counts.front()},
                     [&](ValueRange steps) { return element(steps.back()); });
}

/// `extents` without those that are one, padded with ones to `size`.
static Values squeeze(TypedBuilder &builder, ValueRange extents, size_t size) {
  Values squeezed(size, builder.integer(1));
  for (Value extent : llvm::reverse(extents)) {
    Value isOne = builder.equal(extent, 1), incoming = extent;
    for (Value &place : squeezed)
      place = builder.choose(isOne, place, std::exchange(incoming, place));
  }
  return squeezed;
}

static Value allEqual(TypedBuilder &builder, ValueRange a, ValueRange b) {
  Value same = builder.boolean(a.size() == b.size());
  for (auto [x, y] : llvm::zip(a, b))
    same = builder.both(same, builder.equal(x, y));
  return same;
}

namespace {
/// Matches the elements of the value of a store with the places that it names.
class Conformance {
public:
  Conformance(TypedBuilder &builder, Value value, ValueRange allCounts,
              bool isLinear)
      : builder(builder), value(value), allCounts(allCounts) {
    if (!isa<ArrayType>(value.getType()))
      return;
    dims = builder.dims(value);
    auto varies = [](Value extent) { return !matchPattern(extent, m_One()); };
    Values sizes = llvm::filter_to_vector<4>(dims, varies),
           counts = llvm::filter_to_vector<4>(allCounts, varies);
    isAligned = allEqual(builder, sizes, counts);
    Value total = builder.product(sizes), places = builder.product(counts);
    size_t rank = std::max(sizes.size(), counts.size());
    Value fits = isLinear ? builder.equal(total, places)
                          : allEqual(builder, squeeze(builder, sizes, rank),
                                     squeeze(builder, counts, rank));
    Value bothEmpty =
        builder.both(builder.equal(total, 0), builder.equal(places, 0));
    CheckOp::create(
        builder,
        builder.either(builder.either(isAligned, fits),
                       builder.either(builder.equal(total, 1), bothEmpty)),
        isLinear ? "MATLAB:matrix:singleSubscriptNumelMismatch"
                 : "MATLAB:subsassigndimmismatch",
        "Unable to perform assignment because the left and right sides have a "
        "different number of elements.");
  }

  /// The element for the place that `steps` name. In general it is found by
  /// position in column order, which also repeats a scalar.
  Value load(ValueRange steps) {
    if (dims.empty())
      return value;
    Values varying;
    Value position = builder.linearize(steps, allCounts);
    for (auto [step, count] : llvm::reverse(llvm::zip(steps, allCounts)))
      if (!matchPattern(count, m_One()))
        varying.push_back(step);
    Values indices;
    for (Value dim : dims) {
      if (matchPattern(dim, m_One()) || matchPattern(dim, m_Zero())) {
        indices.push_back(builder.integer(0));
        continue;
      }
      Value general = builder.createOrFold<arith::RemUIOp>(position, dim);
      position = builder.createOrFold<arith::DivUIOp>(position, dim);
      indices.push_back(varying.empty()
                            ? general
                            : builder.createOrFold<ShortcutOp>(
                                  isAligned, varying.pop_back_val(), general));
    }
    return builder.load(value, indices);
  }

private:
  TypedBuilder &builder;
  Value value, isAligned;
  Values allCounts, dims;
};
} // namespace

/// A colon into an array without any extent takes its extent from the value.
static bool widenColons(Access &access, Value value) {
  TypedBuilder &builder = access.builder;
  auto varying = llvm::filter_to_vector(
      llvm::make_pointer_range(access.axes),
      [](Axis *axis) { return axis->kind != Axis::Scalar; });
  bool mayBeBrackets =
      !access.fact.isPlain() ||
      (access.fact.shape[0].mayBe(0) && access.fact.shape[1].mayBe(0));
  if (!mayBeBrackets || llvm::none_of(varying, [](Axis *axis) {
        return axis->kind == Axis::Colon;
      }))
    return true;
  if (access.axes.size() == 1)
    return access.fact.isPlain();
  Values sizes = builder.dims(value);
  if (varying.size() == 1)
    sizes = {builder.product(sizes)};
  else if (varying.size() < sizes.size())
    return false;
  sizes.resize(varying.size(), builder.integer(1));
  Value isBrackets = builder.both(builder.equal(access.extents[0], 0),
                                  builder.equal(access.extents[1], 0));
  isBrackets = builder.both(
      isBrackets,
      builder.equal(builder.product(ArrayRef(access.extents).drop_front(2)),
                    1));
  for (auto [axis, size] : llvm::zip(varying, sizes))
    if (axis->kind == Axis::Colon)
      *axis = {Axis::Slice, axis->first,
               axis->step,  builder.choose(isBrackets, size, axis->count),
               {},          Interval::whole(0, runtime::maxElements)};
  return true;
}

/// Checks the subscripts of a store. Gives the extents that the array needs,
/// or none if it cannot grow.
static Values checkPlaces(Access &access, bool mayGrow) {
  TypedBuilder &builder = access.builder;
  Shape shape = getFact(access.array).shape;
  Values needed;
  bool grows = false;
  for (auto [position, axis] : llvm::enumerate(access.axes)) {
    needed.push_back(builder.integer(0));
    // A matrix cannot grow by one subscript.
    bool overruns = access.axes.size() == 1 && axis.kind != Axis::Colon &&
                    axis.range.high >= shape.product().least;
    if (mayGrow && overruns && shape.product().isConstant()) {
      auto [least, greatest] = axis.getEnds(builder, access.extents[position]);
      access.check(position, least, builder.integer(INT64_MAX));
      Value last = builder.subtract(access.extents[0], builder.integer(1));
      CheckOp::create(
          builder,
          builder.either(builder.equal(axis.count, 0),
                         builder.compare(Predicate::sle, greatest, last)),
          "MATLAB:indexed_matrix_cannot_be_resized",
          "Attempt to grow array along ambiguous dimension.");
    } else if (!mayGrow ||
               shape.spanned(position, access.axes.size()).isConstant()) {
      access.checkBounds(position);
      needed.back() = access.extents[position];
    } else if (!access.isKnownWithin(position)) {
      auto [least, greatest] = axis.getEnds(builder, access.extents[position]);
      if (axis.range.low < 0)
        access.check(position, least, builder.integer(INT64_MAX));
      needed.back() =
          builder.choose(builder.equal(axis.count, 0), needed.back(),
                         builder.add(greatest, builder.integer(1)));
      grows = true;
    }
  }
  if (needed.size() > 1)
    needed.resize(*shape.rank());
  return grows ? needed : Values();
}

Value Unboxer::lowerAssign(AssignOp op) {
  Fact result = getFact(op.getResult()), stored = getFact(op.getValue());
  auto type = dyn_cast<ArrayType>(getRepresentation(op.getType()));
  Access access(*this, op);
  Value value = getTyped(op.getValue());
  // Converting to a char or a logical can fail.
  if (!type || !value || access.subscripts.empty() ||
      (stored.classes != result.classes &&
       type.getElementType().isSignlessInteger() && !stored.scalarValue()) ||
      (!stored.isReal() && result.isReal()))
    return nullptr;
  // The array starts in a type that holds both what it is and what it becomes.
  Fact before = access.fact.restrictedTo(ClassSet::defined());
  Shape either = result.shape;
  if (!before.isImpossible())
    either = either.join(before.shape);
  if (access.fact.mayBe(Class::Undefined))
    either = either.join(Shape::matrix(Extent::of(0), Extent::of(0)));
  auto working = dyn_cast_if_present<ArrayType>(getRepresentation(
      op.getContext(),
      Fact{result.classes, result.complexity,
           result.growsByRows && either.rank() == 2u, either}));
  if (!working || !access.open(get(op.getBase(), working)) ||
      !(expandsArrays || access.isScalar()) ||
      (!op.getFixedSize() && !widenColons(access, value)))
    return nullptr;

  Type element = type.getElementType();
  if (element.isSignlessInteger() && stored.classes != result.classes) {
    double number = *stored.scalarValue();
    if (!element.isInteger(1) &&
        !(stored.range.isExactInteger() && number >= 0 && number < 65536))
      return nullptr;
    value =
        builder.number(element, element.isInteger(1) ? number != 0 : number);
  }
  auto counts = llvm::map_to_vector<4>(
      access.axes, [](const Axis &axis) { return axis.count; });
  Values needed = checkPlaces(access, !op.getFixedSize());
  Conformance conformance(builder, value, counts, counts.size() == 1);
  Value array = UnshareOp::create(
      builder, needed.empty() ? access.array
                              : GrowOp::create(builder, access.array, needed));
  auto getPlace = [&](ValueRange steps) {
    Values indices = access.getIndices(steps);
    if (indices.size() == 1 && either.isRow())
      indices.insert(indices.begin(), builder.integer(0));
    if (indices.size() > 1 || either.isColumn())
      indices.resize(working.getRank(), builder.integer(0));
    return indices;
  };
  Values steps(counts.size(), builder.integer(0));
  if (access.isScalar())
    return StoreOp::create(builder, array, getPlace(steps),
                           builder.convert(conformance.load(steps), element));

  bool scatters = llvm::any_of(access.axes, [](const Axis &axis) {
    return axis.kind == Axis::Gather && !axis.ascends;
  });
  return builder.update(array, counts, !scatters, [&](ValueRange at) {
    Values yielded = getPlace(at);
    yielded.insert(yielded.begin(),
                   builder.convert(conformance.load(at), element));
    return yielded;
  });
}
