// The lattice operations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/IR/MatOps.h"

#include "MatDialect/IR/Handles.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mlir;
using namespace mat;
using runtime::maxElements;

//===----------------------------------------------------------------------===//
// Classes
//===----------------------------------------------------------------------===//

std::optional<Class> ClassSet::single() const {
  if (!llvm::has_single_bit(bits))
    return std::nullopt;
  return Class(llvm::countr_zero(bits));
}

SmallVector<Class> ClassSet::members() const {
  SmallVector<Class> members;
  for (unsigned index = 0; index < runtime::numClasses; ++index)
    if (intersects(Class(index)))
      members.push_back(Class(index));
  return members;
}

static constexpr StringLiteral classSpellings[runtime::numClasses] = {
    "undefined",
#define SPELLING(CLASS, TYPE, NAME) NAME,
    MAT_FOR_EACH_PLAIN_CLASS(SPELLING)
#undef SPELLING
        "sparse",
    "string",
    "cell",
    "struct",
    "function",
    "object",
    "reference",
    "list"};

StringRef mat::spell(Class cls) { return classSpellings[unsigned(cls)]; }

std::optional<Class> mat::parseClass(StringRef spelling) {
  const auto *found = llvm::find(classSpellings, spelling);
  if (found == std::end(classSpellings))
    return std::nullopt;
  return Class(found - classSpellings);
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

bool Extent::mustEqual(const Extent &other) const {
  return (isConstant() && other.is(least)) ||
         (symbol && symbol == other.symbol);
}

bool Extent::mayEqual(const Extent &other) const {
  return least <= other.most && other.least <= most;
}

Extent Extent::join(const Extent &other) const {
  return {std::min(least, other.least), std::max(most, other.most),
          symbol == other.symbol ? symbol : 0};
}

Extent Extent::meet(const Extent &other) const {
  return {std::max(least, other.least), std::min(most, other.most),
          symbol ? symbol : other.symbol};
}

Extent Extent::operator*(const Extent &other) const {
  if (is(1) || other.is(1))
    return is(1) ? other : *this;
  auto multiply = [](uint64_t a, uint64_t b) {
    return int64_t(
        std::min<uint64_t>(llvm::SaturatingMultiply(a, b), maxElements));
  };
  return {multiply(least, other.least), multiply(most, other.most)};
}

Shape Shape::of(ArrayRef<Extent> extents) {
  Shape shape;
  shape.extents.fill(Extent::of(1));
  llvm::copy(extents.take_front(maxRank), shape.extents.begin());
  shape.open = extents.size() > maxRank;
  return shape;
}

Extent Shape::operator[](unsigned dim) const {
  if (dim < maxRank)
    return extents[dim];
  return open ? Extent() : Extent::of(1);
}

std::optional<unsigned> Shape::rank() const {
  if (open)
    return std::nullopt;
  unsigned rank = maxRank;
  while (rank > 2 && extents[rank - 1].is(1))
    --rank;
  return rank;
}

Extent Shape::product(unsigned first) const {
  Extent product = (*this)[maxRank];
  for (unsigned dim = first; dim < maxRank; ++dim)
    product = product * extents[dim];
  return product;
}

Extent Shape::spanned(unsigned position, unsigned count) const {
  return position + 1 == count ? product(position) : (*this)[position];
}

bool Shape::mayBeScalar() const {
  return llvm::all_of(extents, [](Extent extent) { return extent.mayBe(1); });
}

Shape Shape::join(const Shape &other) const {
  Shape joined;
  for (unsigned dim = 0; dim < maxRank; ++dim)
    joined.extents[dim] = extents[dim].join(other.extents[dim]);
  joined.open = open || other.open;
  return joined;
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

Interval Interval::of(double value) {
  Interval range = none();
  if (std::isnan(value)) {
    range.mayBeNaN = true;
    return range;
  }
  range.low = range.high = value + 0.0;
  range.mayBeFraction = value != std::floor(value);
  range.mayBeNegativeZero = value == 0 && std::signbit(value);
  range.mayBeOdd = std::abs(std::fmod(value, 2)) == 1;
  range.mayBeEven = !range.mayBeOdd;
  return range;
}

Interval Interval::ofClass(Class cls) {
  switch (cls) {
#define RANGE(CLASS, TYPE, NAME)                                               \
  case Class::CLASS:                                                           \
    return std::is_floating_point_v<TYPE>                                      \
               ? Interval()                                                    \
               : whole(double(std::numeric_limits<TYPE>::min()),               \
                       double(std::numeric_limits<TYPE>::max()));
    MAT_FOR_EACH_PLAIN_CLASS(RANGE)
#undef RANGE
  default:
    return Interval();
  }
}

bool Interval::isExactInteger() const {
  return !mayBeFraction && !mayBeNaN && !mayBeNegativeZero &&
         magnitude() < flintmax;
}

std::optional<double> Interval::constant() const {
  if (low != high || mayBeNaN || mayBeNegativeZero)
    return std::nullopt;
  return low;
}

Interval Interval::join(const Interval &other) const {
  return {std::min(low, other.low),
          std::max(high, other.high),
          mayBeFraction || other.mayBeFraction,
          mayBeNaN || other.mayBeNaN,
          mayBeNegativeZero || other.mayBeNegativeZero,
          mayBeEven || other.mayBeEven,
          mayBeOdd || other.mayBeOdd};
}

Interval Interval::meet(const Interval &other) const {
  Interval met{std::max(low, other.low),
               std::min(high, other.high),
               mayBeFraction && other.mayBeFraction,
               mayBeNaN && other.mayBeNaN,
               mayBeNegativeZero && other.mayBeNegativeZero,
               mayBeEven && other.mayBeEven,
               mayBeOdd && other.mayBeOdd};
  if (!met.mayBeFraction) {
    met.low = std::ceil(met.low) + 0.0;
    met.high = std::floor(met.high);
  }
  if (met.empty())
    return met.mayBeNaN ? of(NAN) : none();
  met.mayBeNegativeZero &= met.contains(0);
  if (met.mayBeFraction)
    met.mayBeEven = met.mayBeOdd = true;
  return met;
}

//===----------------------------------------------------------------------===//
// Facts
//===----------------------------------------------------------------------===//

Fact Fact::of(ClassSet classes, Shape shape, Interval range) {
  return Fact{classes, Real, false, shape, range}.normalized();
}

static Fact ofMatrix(DenseElementsAttr matrix) {
  ArrayRef<int64_t> extents = matrix.getType().getShape();
  Shape shape = Shape::matrix(Extent::of(extents[0]), Extent::of(extents[1]));
  if (isa<ComplexType>(matrix.getElementType()))
    return Fact{Class::Double, Fact::Complex, false, shape};
  Interval range = Interval::none();
  for (double element : matrix.getValues<double>())
    range = range.join(Interval::of(element));
  return Fact::of(Class::Double, shape, range);
}

Fact Fact::ofConstant(Attribute value) {
  if (auto number = dyn_cast<FloatAttr>(value))
    return scalar(getClassOf(number.getType()),
                  Interval::of(number.getValueAsDouble()));
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    bool isSigned = integer.getType().isSignedInteger() ||
                    integer.getType().isSignlessInteger(64);
    double number = integer.getValue().roundToDouble(isSigned);
    return scalar(getClassOf(integer.getType()),
                  std::abs(number) < Interval::flintmax ? Interval::of(number)
                                                        : Interval());
  }
  if (auto text = dyn_cast<StringAttr>(value)) {
    std::u16string units = runtime::toUtf16(text.getValue());
    Fact fact =
        of(Class::Char,
           Shape::matrix(Extent::of(!units.empty()), Extent::of(units.size())),
           units.size() == 1 ? Interval::of(units[0]) : Interval());
    fact.constant = text;
    return fact;
  }
  return ofMatrix(cast<DenseElementsAttr>(value));
}

std::optional<double> Fact::scalarValue() const {
  return isRealScalar() ? range.constant() : std::nullopt;
}

std::optional<StringRef> Fact::text() const {
  if (auto text = dyn_cast_if_present<StringAttr>(constant);
      text && is(Class::Char))
    return text.getValue();
  return std::nullopt;
}

static const Fact &factOf(Attribute member) {
  return cast<BoxType>(cast<TypeAttr>(member).getValue()).getFact();
}

static Attribute asMember(MLIRContext *context, const Fact &fact) {
  return TypeAttr::get(BoxType::get(context, fact));
}

Fact Fact::member(StringRef name) const {
  return hasMember(name) ? factOf(members.get(name)) : anyDefined();
}

/// Members nest this deep at most, so that recursive data has a fixed point.
static Fact truncated(const Fact &fact, unsigned depth) {
  if (!fact.members)
    return fact;
  Fact result = fact;
  result.members = {};
  if (depth == 0)
    return result;
  NamedAttrList kept;
  MLIRContext *context = fact.members.getContext();
  for (NamedAttribute member : fact.members)
    kept.append(
        member.getName(),
        asMember(context, truncated(factOf(member.getValue()), depth - 1)));
  result.members = kept.getDictionary(context);
  return result;
}

void Fact::setMember(MLIRContext *context, StringRef name, Fact fact) {
  constexpr unsigned maxDepth = 2;
  NamedAttrList list;
  if (members)
    list.append(members.getValue());
  list.set(name, asMember(context, truncated(fact.withoutSymbols(), maxDepth)));
  members = list.getDictionary(context);
}

Fact Fact::normalized() const {
  ClassSet defined = classes - Class::Undefined;
  if (defined.empty())
    return Fact{classes, Real};
  Fact fact = *this;
  if (!defined.intersects(ClassSet::floats() | Class::Sparse))
    fact.complexity = Real;
  for (Extent &extent : fact.shape.extents)
    if (extent.isConstant())
      extent.symbol = 0;

  bool plain = defined.within(ClassSet::plain());
  if (!plain || !fact.isReal()) {
    fact.range = Interval();
  } else if (shape.product().is(0)) {
    fact.range = Interval::none();
  } else {
    Interval possible = Interval::none();
    for (Class cls : defined.members())
      possible = possible.join(Interval::ofClass(cls));
    fact.range = range.meet(possible);
  }
  if (!fact.isRealScalar() || fact.range.constant())
    fact.symbol = 0;
  fact.growsByRows &= plain && shape.rank() == 2u && !shape.isColumn();
  if (!defined.single()) {
    fact.constant = {};
    fact.members = {};
  }
  if (fact.members && fact.members.empty())
    fact.members = {};
  return fact;
}

Fact Fact::transformed(llvm::function_ref<void(Fact &)> change) const {
  Fact fact = *this;
  if (members) {
    NamedAttrList changed;
    for (NamedAttribute member : members)
      changed.append(member.getName(),
                     asMember(members.getContext(),
                              factOf(member.getValue()).transformed(change)));
    fact.members = changed.getDictionary(members.getContext());
  }
  change(fact);
  return fact.normalized();
}

Fact Fact::withoutSymbols(llvm::function_ref<bool(unsigned)> keep) const {
  Fact fact = *this;
  auto forget = [&](unsigned &symbol) {
    if (symbol && !(keep && keep(symbol)))
      symbol = 0;
  };
  forget(fact.symbol);
  for (Extent &extent : fact.shape.extents)
    forget(extent.symbol);
  return fact;
}

Fact Fact::restrictedTo(ClassSet allowed) const {
  Fact fact = *this;
  fact.classes = classes & allowed;
  return fact.normalized();
}

/// Joins `a` and `b`, with `combine` for the members that both have.
static Fact joinWith(const Fact &a, const Fact &b,
                     Fact (Fact::*combine)(const Fact &) const) {
  if (a == b)
    return a;
  bool onlyB = !a.mayBe(ClassSet::defined());
  Fact joined = onlyB ? b : a;
  joined.classes = a.classes | b.classes;
  if (onlyB || !b.mayBe(ClassSet::defined()))
    return joined;

  joined.complexity = std::max(a.complexity, b.complexity);
  joined.growsByRows |= b.growsByRows;
  joined.shape = a.shape.join(b.shape);
  joined.range = a.range.join(b.range);
  joined.symbol = a.symbol == b.symbol ? a.symbol : 0;
  joined.members = {};
  if (joined.mayBe(Class::Function) &&
      (a.constant != b.constant || !a.constant)) {
    joined.constant = {};
    joined.members = joinTargets(a, b, combine);
  } else if (a.constant != b.constant) {
    joined.constant = {};
  } else if (a.members && b.members) {
    MLIRContext *context = a.members.getContext();
    NamedAttrList common;
    for (NamedAttribute member : a.members)
      if (Attribute other = b.members.get(member.getName()))
        common.append(member.getName(),
                      asMember(context, (factOf(member.getValue()).*
                                         combine)(factOf(other))));
    joined.members = common.getDictionary(context);
  }
  return joined.normalized();
}

Fact Fact::join(const Fact &other) const {
  return joinWith(*this, other, &Fact::join);
}

Fact Fact::meet(const Fact &other) const {
  Fact met = *this;
  met.classes = classes & other.classes;
  met.complexity = std::min(complexity, other.complexity);
  met.range = range.meet(other.range);
  met.shape.open &= other.shape.open;
  for (auto [extent, limit] :
       llvm::zip(met.shape.extents, other.shape.extents)) {
    if (!extent.mayEqual(limit))
      return restrictedTo(met.classes & Class::Undefined);
    extent = extent.meet(limit);
  }
  if (met.shape.isScalar() && met.range == Interval::none())
    met.classes = met.classes & Class::Undefined;
  if (!constant && !members) {
    met.constant = other.constant;
    met.members = other.members;
  }
  return met.normalized();
}

/// The least threshold at or above `bound`. Those of whole numbers are where a
/// product of two, or a sum of a few, stops being exact.
static double raiseToThreshold(double bound, bool whole) {
  static constexpr double thresholds[] = {-1, 0, 0x1p31, 0x1p50,
                                          Interval::flintmax - 1};
  for (double threshold : thresholds)
    if (bound <= threshold && (whole || threshold <= 0))
      return threshold;
  return Interval::infinity;
}

Fact Fact::widen(const Fact &newer) const {
  Fact wide = joinWith(*this, newer, &Fact::widen);
  if (!mayBe(ClassSet::defined()))
    return wide;
  for (auto [extent, old] : llvm::zip(wide.shape.extents, shape.extents)) {
    if (extent.least < old.least)
      extent.least = std::min<int64_t>(extent.least, 2);
    if (extent.most > old.most && extent.most > 1)
      extent.most = maxElements;
  }
  bool whole = !wide.range.mayBeFraction;
  if (!range.empty() && wide.range.high > range.high)
    wide.range.high = raiseToThreshold(wide.range.high, whole);
  if (!range.empty() && wide.range.low < range.low)
    wide.range.low = 0 - raiseToThreshold(-wide.range.low, whole);
  return wide.normalized();
}

bool Fact::implies(const Fact &other) const {
  Fact joined = join(other);
  joined.growsByRows = other.growsByRows;
  return joined == other;
}

llvm::hash_code mat::hash_value(const Fact &fact) {
  const auto &[rows, columns, pages, rest] = fact.shape.extents;
  return llvm::hash_combine(fact.classes.raw(), fact.complexity, rows.most,
                            rows.symbol, columns.most, columns.symbol,
                            llvm::bit_cast<uint64_t>(fact.range.low + 0.0),
                            llvm::bit_cast<uint64_t>(fact.range.high + 0.0),
                            fact.constant, fact.members);
}
