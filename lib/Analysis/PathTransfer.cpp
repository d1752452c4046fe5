// The facts of reading, writing and deleting along a path.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules.h"

#include "MatDialect/IR/StoreHints.h"

using namespace mlir;
using namespace mat;

static const Extent one = Extent::of(1);
static constexpr ClassSet numbers = ClassSet::floats() | ClassSet::integers();

static const Fact &brackets() {
  static const Fact empty =
      Fact::of(Class::Double, Shape::matrix(Extent::of(0), Extent::of(0)));
  return empty;
}

/// Whether indexing `fact` with parentheses only selects elements.
static bool isIndexable(const Fact &fact) {
  return fact.isPlain() || fact.is(Class::Cell) || fact.is(Class::Struct);
}

static bool isNumber(const Fact &subscript) {
  return subscript.classes.within(numbers) && subscript.shape.isScalar();
}

/// How many elements `subscript` selects along a dimension.
static Extent countSelected(const Fact &subscript, const Extent &spanned) {
  if (isColon(subscript))
    return spanned;
  if (subscript.classes.within(numbers))
    return subscript.shape.product();
  if (subscript.is(Class::Logical))
    return {0, subscript.shape.product().most};
  return {};
}

Shape mat::getFoundShape(const Shape &mask) {
  if (mask.rank() != 2u)
    return Shape();
  Extent count{0, mask.product().most};
  Shape row = Shape::matrix(one, count), column = Shape::matrix(count, one);
  Shape found = mask.isRow()                           ? row
                : mask[0].mayBe(1) && !mask.isColumn() ? row.join(column)
                                                       : column;
  bool mayGiveBrackets =
      mask.mayBeScalar() || (mask[0].mayBe(0) && mask[1].mayBe(0));
  return mayGiveBrackets ? found.join(brackets().shape) : found;
}

static Shape selectLinear(const Shape &base, const Fact &subscript) {
  Extent count = countSelected(subscript, base.product());
  if (isColon(subscript))
    return Shape::matrix(count, one);
  Shape own = subscript.shape;
  if (subscript.is(Class::Logical)) {
    own = getFoundShape(own);
    if (own.open)
      return own;
  } else if (!subscript.classes.within(numbers)) {
    return Shape();
  }
  if (own.isScalar())
    return own;

  // A vector takes a vector subscript in its own orientation.
  bool isVector = own.isRow() || own.isColumn();
  bool mayBeVector = own[0].mayBe(1) || own[1].mayBe(1);
  std::optional<Shape> result;
  auto allow = [&](const Shape &shape) {
    result = result ? result->join(shape) : shape;
  };
  for (unsigned dim = 0; dim < Shape::maxRank && mayBeVector; ++dim) {
    Shape others = base, oriented = Shape::scalar();
    others.extents[dim] = one;
    oriented.extents[dim] = count;
    if (others.mayBeScalar() && !base[dim].is(1))
      allow(oriented);
  }
  if (!isVector || base.mayBeScalar() || !(base.isRow() || base.isColumn()))
    allow(own);
  return base.open ? Shape() : result.value_or(own);
}

static Shape select(const Shape &base, ArrayRef<Fact> subscripts) {
  if (subscripts.size() <= 1)
    return subscripts.empty() ? base : selectLinear(base, subscripts.front());
  SmallVector<Extent> counts;
  for (auto [position, subscript] : llvm::enumerate(subscripts))
    counts.push_back(
        countSelected(subscript, base.spanned(position, subscripts.size())));
  return Shape::of(counts);
}

namespace {
/// A path, with the facts of its subscripts as if they counted from one.
struct KnownStep {
  PathStep::Kind kind;
  SmallVector<Fact, 2> subscripts;
  /// Empty if the name of a field is not known.
  StringRef field;
  /// The first subscript is computed from `end`.
  bool followsEnd;
  /// As the attributes of IR/StoreHints.h say.
  bool isWithin = false, appends = false;
};
} // namespace

/// Fails if a subscript may be a list, so that their number is not known.
template <typename Op>
static std::optional<SmallVector<KnownStep, 2>>
getKnownSteps(Op op, FactLookup factOf) {
  SmallVector<KnownStep, 2> steps;
  for (const PathStep &step : op.getSteps()) {
    auto subscripts = llvm::map_to_vector<2>(step.subscripts, factOf);
    for (Fact &subscript : subscripts) {
      if (subscript.mayBe(Class::List))
        return std::nullopt;
      if (op.getZeroBased() && step.kind != PathStep::Field &&
          subscript.classes.within(numbers))
        subscript.range = computeInterval("plus", {subscript, Fact::number(1)})
                              .value_or(Interval());
    }
    auto sum = step.subscripts.empty()
                   ? nullptr
                   : step.subscripts[0].getDefiningOp<BuiltinOp>();
    steps.push_back({step.kind, subscripts,
                     step.field ? step.field.getValue() : "",
                     sum && sum.getName() == "plus" && sum.getNumOperands() &&
                         sum.getOperand(0).getDefiningOp<EndOp>()});
    if (step.kind == PathStep::Field && !step.field)
      steps.back().field = subscripts.front().text().value_or("");
  }
  return steps;
}

/// The fact of what one step gives, with `List` if that may not be one value.
static Fact read(const Fact &base, const KnownStep &step) {
  Fact unknown = Fact::anyDefined();
  if (step.kind == PathStep::Paren) {
    if (!isIndexable(base))
      return unknown;
    Fact part{base.classes, base.complexity, false,
              select(base.shape, step.subscripts), base.range};
    part.members = base.members;
    if (llvm::all_of(step.subscripts, isNumber) && !step.subscripts.empty())
      part.complexity = std::min(part.complexity, Fact::Complex);
    return part.normalized();
  }
  bool isField = step.kind == PathStep::Field;
  if (base.is(isField ? Class::Struct : Class::Cell) &&
      (isField ? base.shape : select(base.shape, step.subscripts)).isScalar()) {
    Fact member = base.member(isField ? step.field : Fact::cellContents);
    // An empty container has no element to read.
    return member.isImpossible() ? unknown : member;
  }
  unknown.classes = unknown.classes | Class::List;
  return unknown;
}

/// A scalar subscript that was accepted is a whole number within the extent.
template <typename Op>
static void narrowSubscripts(Op op, const Fact &base, bool mayGrow,
                             FactLookup factOf, Outcome &outcome) {
  PathStep step = op.getSteps().front();
  if (step.kind != PathStep::Paren || !isIndexable(base) || op.getZeroBased())
    return;
  for (auto [position, value] : llvm::enumerate(step.subscripts)) {
    Fact subscript = factOf(value);
    if (!subscript.is(Class::Double) || !subscript.isRealScalar() ||
        !subscript.range.isExactInteger())
      continue;
    Extent extent = mayGrow
                        ? Extent()
                        : base.shape.spanned(position, step.subscripts.size());
    // With another subscript empty, this one need not be checked.
    if (!llvm::all_of(llvm::map_range(step.subscripts, factOf), isNumber))
      return;
    subscript =
        subscript.meet(asNumber({1, std::max<int64_t>(extent.most, 1)}));
    outcome.fails |= subscript.isImpossible() || extent.most == 0;
    if (!subscript.isImpossible())
      outcome.narrowed.emplace_back(value, subscript);
  }
}

/// An array that has an element is not empty along that dimension.
static void narrowBase(Value value, Fact base, const KnownStep &step,
                       Outcome &outcome) {
  if (step.kind != PathStep::Paren || !base.isPlain() ||
      step.subscripts.size() < 2)
    return;
  for (auto [extent, subscript] :
       llvm::zip(base.shape.extents, step.subscripts))
    if (isNumber(subscript) && extent.least == 0 && extent.most > 0)
      extent.least = 1;
  outcome.narrowed.emplace_back(value, base.normalized());
}

Outcome mat::transferIndex(IndexOp op, FactLookup factOf) {
  Fact base = factOf(op.getBase()), result = base;
  auto steps = getKnownSteps(op, factOf);
  bool mayCall = !steps;
  for (const KnownStep &step : steps.value_or(SmallVector<KnownStep, 2>())) {
    mayCall |= result.mayBe(ClassSet(Class::Function) | Class::Object);
    result = read(result, step);
  }
  Outcome outcome;
  if (mayCall || op.getNumResults() != 1 || op.getNargout()) {
    result = op.getStatement() ? Fact() : Fact::anyDefined();
    result.classes = result.classes | Class::List;
  } else {
    narrowSubscripts(op, base, /*mayGrow=*/false, factOf, outcome);
    narrowBase(op.getBase(), base, steps->front(), outcome);
  }
  if (result.mayBe(Class::List))
    result = isa<ListType>(op.getType(0)) ? getFact(op.getType(0))
             : op.getStatement()          ? Fact()
                                          : Fact::anyDefined();
  outcome.results.assign(op.getNumResults(), result);
  return outcome;
}

/// Whether `subscript` is sure to name nothing past `extent`.
static bool staysWithin(const Fact &subscript, const Extent &extent) {
  if (subscript.is(Class::Logical))
    return subscript.shape.product().most <= extent.least;
  return subscript.classes.within(numbers) &&
         subscript.range.high <= extent.least;
}

/// `extent` after a store at `subscript`.
static Extent grow(const Extent &extent, const Fact &subscript, bool certain) {
  if (staysWithin(subscript, extent))
    return extent;
  if (!subscript.classes.within(numbers))
    return {extent.least};
  auto clamp = [](double bound) {
    return int64_t(std::clamp<double>(bound, 1, runtime::maxElements));
  };
  return {certain ? std::max(extent.least, clamp(subscript.range.low))
                  : extent.least,
          std::max(extent.most, clamp(subscript.range.high))};
}

static Shape growLinear(const Shape &base, const Fact &subscript) {
  Extent count = base.product();
  if (isColon(subscript))
    return count.mayBe(0) ? base.join(Shape::matrix({}, {0, 1})) : base;
  if (staysWithin(subscript, count) ||
      (subscript.is(Class::Logical) && haveSameShape(base, subscript.shape)))
    return base;
  Extent length = grow(count, subscript, isNumber(subscript));
  if (base.isColumn() && base[0].least >= 2)
    return Shape::matrix(length, one);
  if (base.rank() == 2u && base[0].most <= 1 &&
      !(base[0].mayBe(0) && base[1].least > 0))
    return Shape::matrix(length.least ? one : base[0].join(one), length);
  // Only a vector, or an empty, has one obvious way to grow.
  if (base[0].least >= 2 && base[1].least >= 2)
    return base;
  Shape any = base;
  for (Extent &extent : any.extents)
    if (!extent.is(1) || &extent < &any.extents[2])
      extent = {std::min<int64_t>(extent.least, 1)};
  return any;
}

static Shape grow(const Shape &base, ArrayRef<Fact> subscripts) {
  if (subscripts.size() == 1)
    return growLinear(base, subscripts.front());
  if (subscripts.empty() || subscripts.size() > Shape::maxRank)
    return Shape();
  bool certain = llvm::all_of(subscripts, isNumber);
  // A colon into an array without any extent takes the extent of the value.
  bool mayBeBrackets = base[0].mayBe(0) && base[1].mayBe(0);
  Shape shape = base;
  for (auto [dim, subscript] : llvm::enumerate(subscripts)) {
    Extent &extent = shape.extents[dim];
    if (isColon(subscript))
      extent = mayBeBrackets ? Extent() : extent;
    else
      extent = grow(extent, subscript,
                    certain && (dim + 1 < subscripts.size() ||
                                base.product(dim + 1).is(1)));
  }
  return shape;
}

namespace {
struct Writer {
  /// `base` with `value` stored along `steps`.
  Fact write(const Fact &base, ArrayRef<KnownStep> steps) const {
    if (steps.empty())
      return value;
    if (base.isImpossible())
      return write(Fact::undefined(), steps);
    // The two cases share nothing, so they are worked out apart.
    if (base.mayBe(Class::Undefined) && base.mayBe(ClassSet::defined()))
      return write(Fact::undefined(), steps)
          .join(write(base.restrictedTo(ClassSet::defined()), steps));
    if (steps.front().kind == PathStep::Field)
      return writeField(base, steps);
    if (steps.front().kind == PathStep::Brace)
      return writeContents(base, steps);
    return steps.size() == 1 ? writeElements(base, steps.front())
                             : writeRecord(base, steps);
  }

  static bool isBlank(const Fact &base) {
    return base.is(Class::Undefined) || base == brackets();
  }

  /// `base` as large as the step makes it, and whether that may pad it.
  std::pair<Fact, bool> resize(Fact base, Class blank,
                               const KnownStep &step) const {
    if (isBlank(base) && blank != Class::Undefined)
      base = Fact::of(blank, brackets().shape);
    bool isContainer = base.is(Class::Cell) || base.is(Class::Struct);
    if (isContainer && step.isWithin)
      return {base, false};
    Shape grown = mayGrow ? grow(base.shape, step.subscripts) : base.shape;
    bool pads =
        mayGrow && !(isContainer && step.appends) &&
        !llvm::all_of(llvm::enumerate(step.subscripts), [&](auto entry) {
          // Colons may widen `[]` although a third subscript selects nothing.
          bool mayBeIdle = entry.index() > 1 && base.shape[0].mayBe(0) &&
                           entry.value().shape.product().mayBe(0);
          return isColon(entry.value()) ||
                 (entry.value().classes.within(numbers) && !mayBeIdle &&
                  entry.value().range.high <=
                      base.shape.spanned(entry.index(), step.subscripts.size())
                          .least);
        });
    base.growsByRows |=
        mayGrow && step.subscripts.size() == 2 &&
        (step.followsEnd || step.subscripts[0].range.low > base.shape[0].most);
    base.shape = grown;
    base.constant = {};
    base.symbol = 0;
    return {base, pads};
  }

  Fact writeElements(const Fact &base, const KnownStep &step) const {
    bool undefined = base.is(Class::Undefined);
    if (!value.isPlain() || (!undefined && !base.isPlain()))
      return !value.is(Class::Struct) ? Fact::anyDefined()
             : isBlank(base)
                 ? writeStructs(Fact::of(Class::Struct, brackets().shape), step)
             : base.is(Class::Struct) ? writeStructs(base, step)
                                      : Fact::anyDefined();
    auto [result, pads] =
        resize(undefined ? Fact::of(value.classes, brackets().shape) : base,
               Class::Undefined, step);
    // The array keeps its class, to which the value is converted.
    bool converts =
        !result.is(Class::Double) &&
        (result.classes != value.classes || !value.classes.single());
    result.range = result.range.join(converts ? Interval() : value.range);
    if (pads)
      result.range = result.range.join(Interval::of(0));
    // A store of no elements leaves the array as it was.
    if (base.complexity != Fact::Forced ||
        llvm::all_of(step.subscripts, isNumber))
      result.complexity =
          base.isReal() && value.isReal() ? Fact::Real : Fact::Complex;
    return result.normalized();
  }

  /// Adds the `[]` that growth leaves in each field or cell.
  static Fact padded(Fact fact, MLIRContext *context) {
    for (NamedAttribute member :
         fact.members ? fact.members.getValue() : ArrayRef<NamedAttribute>())
      fact.setMember(context, member.getName(),
                     fact.member(member.getName()).join(brackets()));
    return fact;
  }

  Fact writeStructs(const Fact &base, const KnownStep &step) const {
    auto [result, pads] = resize(base, Class::Undefined, step);
    result.members =
        base.shape.product().is(0) ? value.members : base.join(value).members;
    return (pads ? padded(result, context) : result).normalized();
  }

  Fact writeField(const Fact &base, ArrayRef<KnownStep> steps) const {
    if (!isBlank(base) && !base.is(Class::Struct))
      return Fact::anyDefined();
    StringRef field = steps.front().field;
    Fact record = isBlank(base) ? Fact::scalar(Class::Struct) : base;
    if (field.empty() || !record.shape.isScalar())
      return Fact::of(Class::Struct, record.shape.join(Shape::scalar()));
    Fact old = isBlank(base) ? Fact::undefined() : base.member(field);
    record.setMember(context, field, write(old, steps.drop_front()));
    return record;
  }

  /// The members of an array after a store into one of them. One that the
  /// store creates takes the class of the value, as a new variable does.
  Fact writeOne(const Fact &members, bool mayBeNew,
                ArrayRef<KnownStep> steps) const {
    return members.join(
        write(mayBeNew ? members.join(Fact::undefined()) : members, steps));
  }

  /// `base(k).field... = value`.
  Fact writeRecord(const Fact &base, ArrayRef<KnownStep> steps) const {
    if ((!isBlank(base) && !base.is(Class::Struct)) ||
        steps[1].kind != PathStep::Field)
      return Fact::anyDefined();
    auto [result, pads] = resize(base, Class::Struct, steps.front());
    StringRef field = steps[1].field;
    // A new element has [] in its other fields.
    pads |= steps.front().appends;
    if (isBlank(base) && !field.empty())
      result.setMember(context, field, brackets());
    if (pads)
      result = padded(result, context);
    if (field.empty())
      result.members = {};
    else if (result.hasMember(field))
      result.setMember(context, field,
                       writeOne(result.member(field), pads || isBlank(base),
                                steps.drop_front(2)));
    return result.normalized();
  }

  Fact writeContents(const Fact &base, ArrayRef<KnownStep> steps) const {
    if (!isBlank(base) && !base.is(Class::Cell))
      return Fact::anyDefined();
    auto [result, pads] = resize(base, Class::Cell, steps.front());
    bool appends = steps.front().appends && steps.size() == 1;
    pads |= steps.front().appends && !appends;
    Fact old = !isBlank(base) && !base.shape.product().is(0)
                   ? base.member(Fact::cellContents)
               : appends ? Fact::impossible()
                         : brackets();
    if (pads)
      old = old.join(brackets());
    result.setMember(
        context, Fact::cellContents,
        writeOne(old, pads || base.shape.product().mayBe(0) || isBlank(base),
                 steps.drop_front()));
    return result.normalized();
  }

  MLIRContext *context;
  Fact value;
  bool mayGrow;
};
} // namespace

Outcome mat::transferAssign(AssignOp op, FactLookup factOf) {
  Fact base = factOf(op.getBase()), value = factOf(op.getValue());
  auto steps = getKnownSteps(op, factOf);
  if (base.is(Class::Reference))
    return {{base}};
  if (!steps || value.mayBe(Class::List))
    return {{Fact::anyDefined()}};
  if (KnownStep &first = steps->front();
      first.subscripts.size() == 1 && isNumber(first.subscripts.front())) {
    first.isWithin = op->hasAttr(withinAttribute);
    first.appends = op->hasAttr(appendsAttribute);
  }
  Writer writer{op.getContext(), value, !op.getFixedSize()};
  Outcome outcome{{writer.write(base, *steps)}};
  narrowSubscripts(op, base, writer.mayGrow, factOf, outcome);
  return outcome;
}

Outcome mat::transferDelete(DeleteOp op, FactLookup factOf) {
  Fact base = factOf(op.getBase());
  auto steps = getKnownSteps(op, factOf);
  if (!steps || steps->size() != 1 || steps->front().kind != PathStep::Paren ||
      !isIndexable(base))
    return {{base.is(Class::Struct) ? Fact::of(Class::Struct)
                                    : Fact::anyDefined()}};
  ArrayRef<Fact> subscripts = steps->front().subscripts;
  Fact rest{base.classes, base.complexity, false, base.shape, base.range};
  rest.members = base.members;
  if (subscripts.size() == 1 &&
      !(base.shape.isRow() && isNumber(subscripts[0]))) {
    rest.shape = base.shape.join(
        Shape::matrix({0, base.shape[0].most}, {0, base.shape.product().most}));
    rest.shape = rest.shape.join(Shape::matrix(one, one));
    for (Extent &extent : MutableArrayRef(rest.shape.extents).drop_front(2))
      extent.least = extent.is(1);
    return {{rest.normalized()}};
  }
  for (unsigned dim = 0; dim < Shape::maxRank; ++dim) {
    bool kept =
        subscripts.size() == 1
            ? dim != 1
            : base.shape.rank() <= subscripts.size() && !base.shape.open &&
                  (dim >= subscripts.size() || isColon(subscripts[dim])) &&
                  llvm::any_of(subscripts, isNumber);
    if (!kept)
      rest.shape.extents[dim] = {
          0, subscripts.size() < base.shape.rank().value_or(Shape::maxRank)
                 ? std::max({base.shape.product().most,
                             base.shape.product(dim).most, base.shape[dim].most,
                             int64_t(1)})
                 : base.shape[dim].most};
  }
  return {{rest.normalized()}};
}
