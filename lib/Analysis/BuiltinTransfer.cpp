// The facts of a builtin's results, from the rules in its row.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ContainerRules.h"
#include "Rules.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/IR/Kernels.h"
#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Convert.h"

using namespace mlir;
using namespace mat;

Fact mat::asNumber(const Extent &extent) {
  Fact fact =
      Fact::scalar(Class::Double, Interval::whole(extent.least, extent.most));
  fact.symbol = extent.symbol;
  return extent.isConstant() ? Fact::number(extent.least) : fact;
}

StringRef mat::getElementwiseName(StringRef name, ArrayRef<Fact> arguments) {
  if (arguments.size() != 2)
    return name;
  bool left = arguments[0].shape.isScalar(),
       right = arguments[1].shape.isScalar();
  return llvm::StringSwitch<StringRef>(name)
      .Case("mtimes", left || right ? "times" : name)
      .Case("mrdivide", right ? "rdivide" : name)
      .Case("mldivide", left ? "ldivide" : name)
      .Case("mpower", left && right ? "power" : name)
      .Default(name);
}

static Extent getLength(const Shape &shape) {
  if (shape.isRow() || shape.isColumn())
    return shape.product();
  Extent longest{shape.product().mayBe(0) ? 0 : 1, shape[Shape::maxRank].most};
  for (const Extent &extent : shape.extents)
    longest.most = std::max(longest.most, extent.most);
  if (!shape.open && !shape.product().mayBe(0))
    for (const Extent &extent : shape.extents)
      longest.least = std::max(longest.least, extent.least);
  return longest;
}

/// The builtins whose results are extents of an argument.
static std::optional<SmallVector<Fact, 1>>
measure(StringRef name, ArrayRef<Fact> arguments, unsigned numResults) {
  if (arguments.empty())
    return std::nullopt;
  const Shape &shape = arguments.front().shape;
  if (name == "size" && arguments.size() == 2 && numResults == 1 &&
      arguments[1].isRealScalar() && !arguments[1].mayBe(Class::Char)) {
    double dim = arguments[1].scalarValue().value_or(0);
    return {{asNumber(dim >= 1 && dim <= Shape::maxRank && dim == unsigned(dim)
                          ? shape[unsigned(dim) - 1]
                          : Extent())}};
  }
  if (arguments.size() != 1)
    return std::nullopt;
  if (name == "numel" || name == "column_count_")
    return {{asNumber(shape.product(name != "numel"))}};
  if (name == "length")
    return {{asNumber(getLength(shape))}};
  if (name == "ndims" && shape.rank())
    return {{asNumber({2, *shape.rank()})}};
  if (name != "size")
    return std::nullopt;
  if (numResults == 1)
    return {{Fact::of(
        Class::Double,
        Shape::matrix(Extent::of(1),
                      {2, shape.rank().value_or(runtime::Shape::maxRank)}),
        asNumber(Extent()).range)}};
  SmallVector<Fact, 1> extents;
  for (unsigned dim = 0; dim < numResults; ++dim)
    extents.push_back(asNumber(shape.spanned(dim, numResults)));
  return extents;
}

/// Runs the kernel of `name` if its arguments are constant doubles.
static std::optional<Interval> foldKernel(MLIRContext *context, StringRef name,
                                          ArrayRef<Fact> arguments) {
  if (arguments.empty() || arguments.size() > 2)
    return std::nullopt;
  double operands[2] = {};
  for (auto [operand, argument] : llvm::zip(operands, arguments)) {
    if (!argument.is(Class::Double) || !argument.scalarValue())
      return std::nullopt;
    operand = *argument.scalarValue();
  }
  SmallVector<Type> types(arguments.size(), Float64Type::get(context));
  const Kernel *kernel = findKernel(name, types);
  if (!kernel || kernel->getResultType(context) != types.front() ||
      findKernel((name + "_is_valid").str(), types))
    return std::nullopt;
  double result;
  kernel->function(&result, &operands[0], &operands[1]);
  return Interval::of(result);
}

/// The limits of the classes, such as `eps` and `intmax('int8')`, are found by
/// asking the runtime.
static std::optional<Fact> askForLimit(const runtime::Builtin &row,
                                       ArrayRef<Fact> arguments) {
  if (!llvm::is_contained(
          {"eps", "intmax", "intmin", "realmax", "realmin", "flintmax"},
          StringRef(row.callable.name)))
    return std::nullopt;
  SmallVector<runtime::Value, 1> values;
  for (const Fact &argument : arguments) {
    if (!argument.text())
      return arguments.size() == 1 && argument.is(Class::Double) &&
                     row.callable.name == StringRef("eps")
                 ? std::optional(Fact::of(Class::Double, argument.shape, {0}))
                 : std::nullopt;
    values.push_back(runtime::Value::text(std::string_view(*argument.text())));
  }
  runtime::Context context;
  runtime::Result<runtime::Value> limit =
      runtime::callOne(context, row.callable, values);
  if (!limit || !limit->isScalar())
    return std::nullopt;
  double number = runtime::elementAsDouble(*limit);
  bool isExact =
      runtime::isFloat(limit->cls()) || std::abs(number) < Interval::flintmax;
  return Fact::scalar(limit->cls(),
                      isExact ? Interval::of(number) : Interval());
}

/// Decides a comparison or a predicate, if only one outcome is possible.
static std::optional<bool> decide(StringRef name, ArrayRef<Fact> arguments) {
  for (bool outcome : {false, true}) {
    if (arguments.size() == 1) {
      const Fact &x = arguments.front();
      std::optional<Fact> narrowed = assumePredicate(name, x, outcome);
      if ((narrowed && narrowed->isImpossible()) ||
          (name == "not" && x.scalarValue() &&
           (*x.scalarValue() == 0) != outcome))
        return !outcome;
    } else if (arguments.size() == 2 &&
               comparesAsDoubles(arguments[0], arguments[1])) {
      auto narrowed = assumeComparison(name, arguments[0].range,
                                       arguments[1].range, outcome);
      if (narrowed && (narrowed->first == Interval::none() ||
                       narrowed->second == Interval::none()))
        return !outcome;
    }
  }
  return std::nullopt;
}

static void refineOnlyResult(MLIRContext *context, StringRef name,
                             ArrayRef<Fact> arguments, Fact &result) {
  if (result.is(Class::Logical))
    if (std::optional<bool> outcome = decide(name, arguments))
      result.range = Interval::of(*outcome);
  if (!llvm::all_of(arguments,
                    [](auto &x) { return x.isPlain() && x.isReal(); }))
    return;
  if (result.complexity == Fact::Complex &&
      provesReal(context, name, arguments))
    result.complexity = Fact::Real;
  if (!result.is(Class::Double) || !result.isReal())
    return;
  std::optional<Interval> range = foldKernel(context, name, arguments);
  if (!range)
    range = computeInterval(name, arguments);
  if (range)
    result.range = result.range.meet(*range);
}

static std::string describeMismatch(StringRef name, ArrayRef<Fact> arguments) {
  auto describe = [](const Fact &argument) {
    SmallVector<std::string> extents;
    for (unsigned dim = 0; dim < argument.shape.rank().value_or(2); ++dim) {
      Extent extent = argument.shape[dim];
      extents.push_back(extent.isConstant() ? std::to_string(extent.least)
                                            : "?");
    }
    return llvm::join(extents, "x");
  };
  return ("'" + name + "' will fail, because the sizes " +
          llvm::join(llvm::map_range(arguments, describe), " and ") +
          " do not agree")
      .str();
}

/// A rule without its prefix, or nothing if it does not hold for `arguments`.
static StringRef select(StringRef rule, ArrayRef<Fact> arguments) {
  if (rule.consume_front("!"))
    return rule.ltrim();
  if (rule.consume_front("?"))
    for (const Fact &option : arguments.drop_front(!arguments.empty()))
      if (option.mayBe(Class::Char) && option.text() != "all")
        return "";
  return llvm::all_of(arguments, std::mem_fn(&Fact::isPlain)) ? rule.ltrim()
                                                              : "";
}

std::optional<unsigned> mat::getDimension(const Fact &given,
                                          const Shape &shape) {
  double dim = given.is(Class::Double) ? given.scalarValue().value_or(0) : 0;
  bool isValid =
      dim >= 1 && dim <= shape.rank().value_or(0) && dim == unsigned(dim);
  return isValid ? std::optional<unsigned>(dim - 1) : std::nullopt;
}

std::optional<unsigned> mat::getFirstLongDimension(const Shape &shape) {
  return shape.isRow()                             ? std::optional(1u)
         : shape.isColumn() || shape[0].least >= 2 ? std::optional(0u)
                                                   : std::nullopt;
}

std::optional<unsigned> mat::getDifferencedDimension(ArrayRef<Fact> arguments) {
  const Shape &shape = arguments[0].shape;
  std::optional<unsigned> dim = arguments.size() == 3
                                    ? getDimension(arguments[2], shape)
                                    : getFirstLongDimension(shape);
  bool isFirstOrder = arguments.size() == 1 || arguments[1].scalarValue() == 1;
  return isFirstOrder && dim && shape[*dim].least >= 2 ? dim : std::nullopt;
}

/// The shapes that take arithmetic, which an equation does not have.
static std::optional<Shape> computeShape(StringRef name,
                                         ArrayRef<Fact> arguments) {
  if (std::optional<unsigned> dim =
          name == "diff" ? getDifferencedDimension(arguments) : std::nullopt) {
    Shape shape = arguments[0].shape;
    shape.extents[*dim] = {shape[*dim].least - 1, shape[*dim].most - 1};
    return shape;
  }
  if ((name == "max" || name == "min") && arguments.size() == 3 &&
      arguments[2].text() == "all" && arguments[1].shape.product().is(0) &&
      !arguments[0].shape.product().mayBe(0))
    return Shape::scalar();
  if (name == "find" && arguments.size() >= 2 &&
      arguments[1].scalarValue() == 1 && arguments[0].shape.rank() == 2u &&
      !arguments[0].shape.product().mayBe(0))
    return Shape::matrix({0, 1}, {0, 1});
  if (name == "find" && arguments[0].shape.rank() == 2u)
    return getFoundShape(arguments[0].shape);
  if (name != "repmat" || arguments.size() < 3 ||
      arguments.size() > Shape::maxRank + 1)
    return std::nullopt;
  Shape shape = arguments[0].shape;
  for (auto [extent, count] :
       llvm::zip(shape.extents, arguments.drop_front())) {
    if (!count.isRealScalar() || !count.range.isExactInteger() ||
        count.range.low < 0 || count.range.high > runtime::maxElements)
      return std::nullopt;
    Extent copies{int64_t(count.range.low), int64_t(count.range.high),
                  count.symbol};
    extent = extent.is(1) ? copies : copies.is(1) ? extent : extent * copies;
  }
  return shape;
}

bool mat::isConstructor(StringRef name) {
  return llvm::is_contained({"zeros", "ones", "true", "false", "nan", "NaN",
                             "inf", "Inf", "rand", "randn"},
                            name);
}

/// The sizes that a constructor is given, one by one and without any class.
static SmallVector<Fact> getSizes(ArrayRef<Fact> arguments) {
  ArrayRef<Fact> sizes =
      arguments.take_until([](const Fact &x) { return x.text().has_value(); });
  if (sizes.size() != 1 || !sizes[0].is(Class::Double) ||
      !sizes[0].shape.isRow() || !sizes[0].shape[1].isConstant() ||
      sizes[0].shape[1].least < 2 || sizes[0].shape[1].least > Shape::maxRank)
    return SmallVector<Fact>(sizes);
  return SmallVector<Fact>(sizes[0].shape[1].least,
                           Fact::scalar(Class::Double, sizes[0].range));
}

/// `accumarray` that adds up real doubles, and so calls nothing.
static std::optional<Fact> accumulateSums(ArrayRef<Fact> arguments) {
  if (arguments.size() > 3 || !arguments[0].shape.isColumn() ||
      !arguments[1].classes.within(ClassSet(Class::Double) | Class::Logical) ||
      !arguments[1].isReal())
    return std::nullopt;
  return Fact::of(
      Class::Double,
      Shape::matrix({}, arguments.size() == 2 ? Extent::of(1) : Extent()));
}

Outcome mat::applyBuiltin(MLIRContext *context, const runtime::Builtin &given,
                          ArrayRef<Fact> arguments, unsigned numResults,
                          bool hasMethods) {
  Outcome outcome;
  outcome.results.assign(numResults, Fact::anyDefined());
  StringRef name = given.callable.name;
  if (name == "adjoint_times_" && arguments.size() == 2) {
    outcome = applyBuiltin(context, *runtime::findBuiltin("ctranspose"),
                           arguments.front(), 1, hasMethods);
    return outcome.fails
               ? outcome
               : applyBuiltin(context, *runtime::findBuiltin("mtimes"),
                              {outcome.results.front(), arguments.back()},
                              numResults, hasMethods);
  }
  auto anyMayBe = [&](Class cls) {
    return llvm::any_of(arguments, [&](auto &x) { return x.mayBe(cls); });
  };
  if (anyMayBe(Class::List) ||
      (hasMethods && anyMayBe(Class::Object) &&
       !(given.rules.accepts & runtime::AcceptsObjects)))
    return outcome;
  int count = arguments.size();
  outcome.fails =
      count < given.rules.arguments.least || count > given.rules.arguments.most;
  if (outcome.fails || numResults == 0)
    return outcome;

  if (auto extents = measure(name, arguments, numResults))
    return {*extents};
  if (auto container = applyContainerRule(context, name, arguments);
      container && numResults == 1)
    return {{*container}};
  if (auto limit = askForLimit(given, arguments); limit && numResults == 1)
    return {{*limit}};
  bool plain = llvm::all_of(arguments, std::mem_fn(&Fact::isPlain));
  if (name == "colon" && plain && numResults == 1)
    return {{getRange(arguments.front(),
                      count == 3 ? arguments[1] : Fact::number(1),
                      arguments.back())}};

  if (auto sums = name == "accumarray" && plain ? accumulateSums(arguments)
                                                : std::nullopt)
    return {{*sums}};

  if (plain)
    name = getElementwiseName(name, arguments);
  const runtime::BuiltinRules &rules = runtime::findBuiltin(name)->rules;
  SmallVector<Fact> sizes =
      isConstructor(name) ? getSizes(arguments) : SmallVector<Fact>();
  ShapeSolution solution =
      solveShapeEquation(select(rules.shape, arguments),
                         sizes.empty() ? arguments : sizes, numResults);
  if (solution.mismatch)
    return {outcome.results, {}, true, describeMismatch(name, arguments)};
  for (auto [index, result] : llvm::enumerate(outcome.results)) {
    result = applyClassRule(getTerm(select(rules.classes, arguments), index),
                            arguments)
                 .value_or(Fact::anyDefined());
    result.shape = solution.shapes[index];
    result.range =
        applyRangeRule(getTerm(select(rules.range, arguments), index),
                       arguments)
            .value_or(Interval());
    // A narrower class rounds the elements that the rule speaks of.
    if (result.is(Class::Single) || !result.classes.single() ||
        (result.mayBe(ClassSet::integers() | Class::Logical) &&
         result.range.join(Interval::ofClass(*result.classes.single())) !=
             Interval::ofClass(*result.classes.single())))
      result.range = Interval();
    if (std::optional<Shape> shape = computeShape(name, arguments);
        shape && plain)
      result.shape = *shape;
    if (numResults == 1)
      refineOnlyResult(context, name, arguments, result);
    result = result.normalized();
  }
  return outcome;
}

std::optional<std::string> mat::checkRules(const runtime::Builtin &row) {
  Fact samples[] = {Fact::number(1), Fact::number(1)};
  const runtime::BuiltinRules &rules = row.rules;
  if (solveShapeEquation(select(rules.shape, samples), samples, 1).malformed)
    return std::string("malformed shape equation: ") + rules.shape;
  for (StringRef term : llvm::split(select(rules.classes, samples), ','))
    if (!applyClassRule(term.trim(), samples))
      return std::string("malformed class rule: ") + rules.classes;
  for (StringRef term : llvm::split(select(rules.range, samples), ','))
    if (!applyRangeRule(term.trim(), samples))
      return std::string("malformed range rule: ") + rules.range;
  return std::nullopt;
}
