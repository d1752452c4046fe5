// Interval arithmetic, and the range rules of docs/builtin-rules.md.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Rounding is monotonic, so bounds computed in doubles are true bounds of what
// the program computes in doubles.

#include "Rules.h"

#include "MatDialect/IR/Kernels.h"

using namespace mlir;
using namespace mat;

static constexpr double infinity = Interval::infinity;

static bool mayBeInfinite(const Interval &x) {
  return x.magnitude() == infinity;
}
static bool mayHaveSignBit(const Interval &x) {
  return x.low < 0 || x.mayBeNegativeZero;
}

/// Keeps a parity only where no rounding can have changed it.
static Interval withParity(Interval x, bool mayBeEven, bool mayBeOdd) {
  bool exact = !x.mayBeFraction && x.magnitude() < Interval::flintmax;
  x.mayBeEven = mayBeEven || !exact;
  x.mayBeOdd = mayBeOdd || !exact;
  return x;
}

static Interval negate(const Interval &x) {
  Interval result = x;
  result.low = 0 - x.high;
  result.high = 0 - x.low;
  result.mayBeNegativeZero = x.contains(0);
  return result;
}

static Interval add(const Interval &x, const Interval &y) {
  bool cancels = (x.high == infinity && y.low == -infinity) ||
                 (x.low == -infinity && y.high == infinity);
  double low = x.low + y.low, high = x.high + y.high;
  Interval sum{
      std::isnan(low) ? -infinity : low, std::isnan(high) ? infinity : high,
      x.mayBeFraction || y.mayBeFraction, x.mayBeNaN || y.mayBeNaN || cancels,
      x.mayBeNegativeZero && y.mayBeNegativeZero};
  return withParity(sum,
                    (x.mayBeEven && y.mayBeEven) || (x.mayBeOdd && y.mayBeOdd),
                    (x.mayBeEven && y.mayBeOdd) || (x.mayBeOdd && y.mayBeEven));
}

/// The hull of `combine` over the corners. A corner that is NaN counts as zero,
/// which its neighbours come to.
static Interval overCorners(const Interval &x, const Interval &y,
                            double (*combine)(double, double)) {
  Interval result{infinity, -infinity, true, x.mayBeNaN || y.mayBeNaN};
  for (double a : {x.low, x.high})
    for (double b : {y.low, y.high}) {
      double corner = std::isnan(combine(a, b)) ? 0 : combine(a, b) + 0.0;
      result.low = std::min(result.low, corner);
      result.high = std::max(result.high, corner);
    }
  result.mayBeNegativeZero =
      (mayHaveSignBit(x) && y.high >= 0) || (mayHaveSignBit(y) && x.high >= 0);
  return result;
}

static Interval multiply(const Interval &x, const Interval &y) {
  Interval product =
      overCorners(x, y, [](double a, double b) { return a * b; });
  product.mayBeFraction = x.mayBeFraction || y.mayBeFraction;
  product.mayBeNaN |= (x.contains(0) && mayBeInfinite(y)) ||
                      (y.contains(0) && mayBeInfinite(x));
  // Whole factors cannot underflow, so the zero must be one of them.
  if (!product.mayBeFraction)
    product.mayBeNegativeZero = x.mayBeNegativeZero || y.mayBeNegativeZero ||
                                (x.contains(0) && y.low < 0) ||
                                (y.contains(0) && x.low < 0);
  return withParity(product, x.mayBeEven || y.mayBeEven,
                    x.mayBeOdd && y.mayBeOdd);
}

static Interval divide(const Interval &x, const Interval &y) {
  if (y.contains(0))
    return mayHaveSignBit(x) || mayHaveSignBit(y)
               ? Interval()
               : Interval{0, infinity, true, true, false};
  Interval quotient =
      overCorners(x, y, [](double a, double b) { return a / b; });
  quotient.mayBeNaN |= mayBeInfinite(x) && mayBeInfinite(y);
  if (!x.mayBeFraction && y.low > 0 && y.high < infinity)
    quotient.mayBeNegativeZero = x.mayBeNegativeZero;
  quotient.mayBeFraction = x.mayBeFraction || x.mayBeOdd || y.constant() != 2;
  return quotient;
}

static Interval absolute(const Interval &x) {
  Interval result = x;
  result.low = x.contains(0) ? 0 : std::min(std::abs(x.low), std::abs(x.high));
  result.high = x.magnitude();
  result.mayBeNegativeZero = false;
  return result;
}

Interval mat::square(const Interval &x) {
  Interval result = multiply(absolute(x), absolute(x));
  result.mayBeNaN = x.mayBeNaN;
  return result;
}

static Interval raise(const Interval &base, const Interval &exponent) {
  if (exponent.constant() == 2)
    return square(base);
  bool wholeExponent = !exponent.mayBeFraction && exponent.isFinite();
  if (mayHaveSignBit(base) && !(wholeExponent && !exponent.mayBeOdd))
    return Interval();
  Interval result{0, infinity, true, !base.isFinite() || !exponent.isFinite(),
                  false};
  if (wholeExponent && exponent.low >= 0 && !base.mayBeFraction) {
    // Twice the bound leaves room for pow's last place.
    result.high = 2 * std::pow(std::max(base.magnitude(), 1.0), exponent.high);
    result.mayBeFraction = false;
  }
  return result;
}

static Interval modulo(const Interval &x, const Interval &y) {
  bool fraction = x.mayBeFraction || y.mayBeFraction;
  if ((y.low < 0 && fraction) || mayBeInfinite(y))
    return Interval();
  Interval result{std::min(y.low + 1, 0.0),
                  std::max(fraction ? y.high : y.high - 1, 0.0), fraction,
                  !x.isFinite() || y.mayBeNaN, y.low < 0};
  // A negative x is its own remainder if the quotient underflows.
  if (x.mayBeFraction && x.low < 0)
    result.low = -0x1p-1021;
  return y.contains(0) ? result.join(x) : result;
}

static Interval remainder(const Interval &x, const Interval &y) {
  double bound = std::min(x.magnitude(), y.magnitude());
  return {x.low < 0 ? -bound : 0, x.high > 0 ? bound : 0,
          x.mayBeFraction || y.mayBeFraction,
          !x.isFinite() || !y.isFinite() || y.contains(0), mayHaveSignBit(x)};
}

static Interval makeWhole(const Interval &x, double (*rounding)(double)) {
  if (!x.mayBeFraction)
    return x;
  bool roundsUpToZero = rounding(-0.25) == 0 && x.low < 0 && x.high > -1;
  return {rounding(x.low) + 0.0, rounding(x.high) + 0.0, false, x.mayBeNaN,
          x.mayBeNegativeZero || roundsUpToZero};
}

/// The larger of two, where a NaN loses.
static Interval maximum(const Interval &x, const Interval &y) {
  Interval result = x.join(y);
  result.mayBeNaN = x.mayBeNaN && y.mayBeNaN;
  if (!x.mayBeNaN)
    result.low = std::max(result.low, x.low);
  if (!y.mayBeNaN)
    result.low = std::max(result.low, y.low);
  return result;
}

static Interval minimum(const Interval &x, const Interval &y) {
  Interval result = negate(maximum(negate(x), negate(y)));
  result.mayBeNegativeZero = x.mayBeNegativeZero || y.mayBeNegativeZero;
  return result;
}

/// A sum of up to `terms` elements, which starts from zero.
static Interval accumulate(const Interval &x, int64_t terms) {
  double bound = x.mayBeFraction ? infinity : x.magnitude() * double(terms);
  if (!(bound < Interval::flintmax))
    bound = infinity;
  return {x.low < 0 ? -bound : 0, x.high > 0 ? bound : 0, x.mayBeFraction,
          x.mayBeNaN || (x.low < 0 && x.high > 0 && bound == infinity),
          x.mayBeNegativeZero};
}

static std::optional<Interval> computeUnary(StringRef name, const Interval &x) {
  using Rounding = double (*)(double);
  if (Rounding rounding = llvm::StringSwitch<Rounding>(name)
                              .Case("floor", std::floor)
                              .Case("ceil", std::ceil)
                              .Case("round", std::round)
                              .Case("fix", std::trunc)
                              .Default(nullptr))
    return makeWhole(x, rounding);
  if (name == "uminus")
    return negate(x);
  if (name == "abs")
    return absolute(x);
  if (name == "uplus" || name == "double" || name == "real" || name == "conj")
    return x;
  if (name == "sqrt")
    return Interval{std::sqrt(std::max(x.low, 0.0)),
                    std::sqrt(std::max(x.high, 0.0)), true, x.mayBeNaN,
                    x.mayBeNegativeZero};
  if (name == "exp")
    return Interval{0, x.high <= 0 ? 1 : infinity, true, x.mayBeNaN, false};
  if (name == "sin" || name == "cos")
    return Interval{-1, 1, true, !x.isFinite(), true};
  if (name == "sign")
    return Interval{-1, 1, false, x.mayBeNaN, x.mayBeNegativeZero};
  return std::nullopt;
}

static std::optional<Interval> computeBinary(StringRef name, const Interval &x,
                                             const Interval &y) {
  using Rule = Interval (*)(const Interval &, const Interval &);
  if (name == "minus")
    return add(x, negate(y));
  if (name == "bitand")
    return Interval::whole(0, std::max(std::min(x.high, y.high), 0.0));
  if (name == "gcd")
    return Interval::whole(0, std::max(x.magnitude(), y.magnitude()));
  if (name == "bitor" || name == "bitxor")
    return Interval::whole(0, std::max(2 * std::max(x.high, y.high), 0.0));
  if (name == "bitshift" && x.low >= 0)
    return Interval::whole(
        0, x.high == 0 ? 0 : x.high * std::exp2(std::max(y.high, 0.0)));
  if (Rule rule = llvm::StringSwitch<Rule>(name)
                      .Case("plus", add)
                      .Case("times", multiply)
                      .Case("rdivide", divide)
                      .Case("power", raise)
                      .Case("mod", modulo)
                      .Case("rem", remainder)
                      .Case("max", maximum)
                      .Case("min", minimum)
                      .Default(nullptr))
    return rule(x, y);
  return std::nullopt;
}

std::optional<Interval> mat::computeInterval(StringRef name,
                                             ArrayRef<Fact> arguments) {
  if (name == "horzcat" || name == "vertcat") {
    Interval all = Interval::none();
    for (const Fact &argument : arguments)
      all = all.join(argument.range);
    return all;
  }
  if (arguments.empty() ||
      llvm::any_of(arguments, [](auto &x) { return x.range.empty(); }))
    return std::nullopt;
  const Fact &first = arguments.front();
  if (name == "sum" || name == "cumsum")
    return accumulate(first.range, first.shape.product().most);
  if (name == "mean" && first.range.low >= 0)
    return Interval{0, infinity};
  if (name == "randi" && first.shape.isScalar())
    return Interval::whole(
        1, std::clamp(first.range.high, 1.0, Interval::flintmax - 1));
  if (arguments.size() == 1)
    return computeUnary(name, first.range);
  if (arguments.size() == 2)
    return computeBinary(name, first.range, arguments[1].range);
  return std::nullopt;
}

std::optional<Interval> mat::applyRangeRule(StringRef term,
                                            ArrayRef<Fact> arguments) {
  if (term.empty() || term == "any")
    return Interval();
  if (term == "count" || term == "position")
    return Interval::whole(term == "position", runtime::maxElements + 1);
  if (term == "nonnegative")
    return Interval{0, infinity};
  if (term == "fraction")
    return Interval{0, 1, true, false, false};
  if (term == "selected")
    return arguments.empty() ? Interval() : arguments.front().range;
  if (double number; !term.getAsDouble(number))
    return Interval::of(number);
  return std::nullopt;
}

bool mat::provesReal(MLIRContext *context, StringRef name,
                     ArrayRef<Fact> arguments) {
  if (!llvm::all_of(arguments, std::mem_fn(&Fact::isReal)))
    return false;
  if (name == "power" && arguments.size() == 2) {
    const Interval &exponent = arguments[1].range;
    return arguments[0].range.low >= 0 ||
           (!exponent.mayBeFraction && exponent.isFinite());
  }
  // Each of the other domains is one interval.
  const Kernel *test =
      findKernel((name + "_is_real").str(), Float64Type::get(context));
  if (!test || arguments.size() != 1)
    return false;
  const Interval &range = arguments.front().range;
  return range.empty() ||
         llvm::all_of(std::array{range.low, range.high}, [&](double end) {
           bool real;
           test->function(&real, &end, nullptr);
           return real;
         });
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

static bool isDoubleRange(const Fact &start, const Fact &step,
                          const Fact &stop) {
  return llvm::all_of(std::array{&start, &step, &stop},
                      [](const Fact *operand) {
                        return operand->classes.within(ClassSet(Class::Double) |
                                                       Class::Logical);
                      });
}

Fact mat::getRangeElement(const Fact &start, const Fact &step,
                          const Fact &stop) {
  if (!isDoubleRange(start, step, stop)) {
    ClassSet classes = start.classes | step.classes | stop.classes;
    if (!classes.within(ClassSet::plain()))
      return Fact::scalar(ClassSet::plain());
    // One integer operand decides the class.
    for (const Fact *operand : {&start, &step, &stop})
      if (operand->classes.within(ClassSet::integers()))
        return Fact::scalar(classes & ClassSet::integers());
    return Fact::scalar(classes | Class::Double);
  }
  const Interval &first = start.range, &by = step.range, &last = stop.range;
  if (first.empty() || by.empty() || last.empty())
    return Fact::scalar(Class::Double);
  // A loop makes at most 2^52 trips, and the last element may round to a whole
  // number just past the limit.
  double reach = by.magnitude() * 0x1p52;
  Interval range{first.low, first.high, first.mayBeFraction || by.mayBeFraction,
                 !first.isFinite() || !by.isFinite() || last.mayBeNaN,
                 first.mayBeNegativeZero};
  if (by.high > 0)
    range.high = std::fmin(first.high + reach, std::ceil(last.high) + 0.0);
  if (by.low < 0)
    range.low = std::fmax(first.low - reach, std::floor(last.low));
  if (by.high > 0 && by.low < 0)
    range = range.join(first);
  range.mayBeNegativeZero |= range.mayBeFraction;
  // The loop never runs; any element will do.
  if (range.empty())
    range = first;
  return Fact::scalar(Class::Double, range);
}

Fact mat::getRange(const Fact &start, const Fact &step, const Fact &stop) {
  Fact range = getRangeElement(start, step, stop);
  Extent length;
  std::optional<double> by = step.scalarValue();
  if (isDoubleRange(start, step, stop) && by && *by != 0 &&
      start.shape.isScalar() && stop.shape.isScalar() &&
      start.range.isExactInteger() && step.range.isExactInteger() &&
      stop.range.isExactInteger()) {
    Interval steps = divide(add(stop.range, negate(start.range)), step.range);
    auto count = [](double steps) {
      return int64_t(
          std::clamp<double>(std::floor(steps) + 1, 0, runtime::maxElements));
    };
    length = {count(steps.low), count(steps.high),
              by == 1 && start.scalarValue() == 1 ? stop.symbol : 0};
  }
  range.shape = Shape::matrix(Extent::of(1), length);
  return range.normalized();
}
