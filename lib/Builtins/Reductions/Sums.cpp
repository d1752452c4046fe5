// Sums, products, means and variances.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Masks.h"
#include "Reductions/Reduction.h"

#include "MatDialect/Runtime/Summation.h"

MAT_USE_BUILTIN(abs);
MAT_USE_BUILTIN(conj);
MAT_USE_BUILTIN(eq);
MAT_USE_BUILTIN(sqrt);

using namespace mat;
using namespace mat::runtime;

template <typename T>
static void sumInto(const T *input, T *sums, Slices slices) {
  if constexpr (kernels::Float<T>) {
    if (slices.stride == 1) {
      for (int64_t page = 0; page < slices.pages; ++page)
        sums[page] = sumTerms<T>(slices.length, [&](int64_t k) {
          return input[page * slices.length + k];
        });
      return;
    }
  }
  foldSlices(input, sums, slices, T(0),
             [](T a, T b) { return kernels::plusKernel(a, b); });
}

static Result<Value> countSlices(Context &context, const Value &mask,
                                 Slices slices, const Shape &shape) {
  Value result = MAT_TRY(createOf<double>(context, shape));
  const bool *input = mask.data<bool>();
  double *counts = result.mutableData<double>();
  if (slices.stride != 1)
    foldSlices(input, counts, slices, 0.0, std::plus());
  else
    for (int64_t page = 0; page < slices.pages; ++page)
      counts[page] = countTrue(input + page * slices.length, slices.length);
  return result;
}

Result<Value> mat::runtime::sumSlices(Context &context, const Value &value,
                                      Slices slices, const Shape &shape) {
  if (value.is(Class::Logical))
    return countSlices(context, value, slices, shape);
  Value result = MAT_TRY(createAs(context, value, shape));
  visitNumeric(value, [&]<typename T>(T) {
    auto loop = [input = value.data<T>(), sums = result.mutableData<T>(),
                 slices] { sumInto(input, sums, slices); };
    if constexpr (kernels::Real<T>)
      vectorized(loop);
    else
      loop();
  });
  return narrowed(std::move(result));
}

static constexpr unsigned allOptions =
    Reduction::Dimensions | Reduction::NanFlag | Reduction::OutputClass;

/// The input in the class to accumulate in, with `identity` for omitted NaN.
static Result<Value> termsOf(Context &context, const Reduction &reduction,
                             double identity) {
  const Value &input = reduction.input;
  Value terms = reduction.omitNan.value_or(false)
                    ? MAT_TRY(replaceNan(context, input, identity))
                    : input;
  if (input.is(Class::Char) || reduction.output == Reduction::Double)
    return convert(context, terms, Class::Double);
  return terms;
}

static Status finish(Call &call, const Reduction &reduction, Value result) {
  if (reduction.output == Reduction::Native && !reduction.input.is(Class::Char))
    return call.result(convert(call.context, result, reduction.input.cls()));
  return call.result(narrowed(std::move(result)));
}

MAT_BUILTIN(sum, .arguments = {1, 4}, .classes = "?numeric",
            .shape = MAT_REDUCED_SHAPE, .summary = "The sum of the elements.") {
  Reduction reduction = MAT_TRY(readReduction(call, "sum", 1, allOptions));
  Value terms = MAT_TRY(termsOf(call.context, reduction, 0));
  return finish(call, reduction,
                MAT_TRY(sumSlices(call.context, terms, reduction.slices,
                                  reduction.shape)));
}

MAT_BUILTIN(prod, .arguments = {1, 4}, .classes = "?numeric",
            .shape = MAT_REDUCED_SHAPE,
            .summary = "The product of the elements.") {
  Context &context = call.context;
  Reduction reduction = MAT_TRY(readReduction(call, "prod", 1, allOptions));
  Value terms = MAT_TRY(
      toNumeric(context, "prod", MAT_TRY(termsOf(context, reduction, 1))));
  Value result = MAT_TRY(createAs(context, terms, reduction.shape));
  visitNumeric(terms, [&]<typename T>(T) {
    foldSlices(terms.data<T>(), result.mutableData<T>(), reduction.slices, T(1),
               [](T a, T b) { return kernels::timesKernel(a, b); });
  });
  return finish(call, reduction, std::move(result));
}

/// The sum of each slice of the floats `terms`, or with `weights`, of their
/// products, over the total weight less `correction`.
static Result<Value> average(Context &context, const Reduction &reduction,
                             Value terms, const Value &weights,
                             double correction) {
  auto sum = [&](const Value &value) {
    return sumSlices(context, value, reduction.slices, reduction.shape);
  };
  if (weights.isDefined())
    terms = MAT_TRY(times(context, terms, weights));
  Value total = Value::number(double(reduction.slices.length));
  if (reduction.omitNan.value_or(false)) {
    const Value &input = reduction.input;
    Value present =
        MAT_TRY(callBuiltin(context, mat_builtin_eq, {input, input}));
    if (weights.isDefined())
      present = MAT_TRY(times(context, present, weights));
    total = MAT_TRY(convert(context, MAT_TRY(sum(present)), Class::Double));
    terms = MAT_TRY(replaceNan(context, terms, 0));
  } else if (weights.isDefined()) {
    total = MAT_TRY(sum(weights));
  }
  if (correction != 0)
    for (double &count : std::span(total.mutableData<double>(), total.numel()))
      count -= count > correction ? correction : 0;
  return rdivide(context, MAT_TRY(sum(terms)), total);
}

MAT_BUILTIN(mean, .arguments = {1, 4}, .classes = "?float",
            .shape = MAT_REDUCED_SHAPE, .summary = "The average.") {
  Context &context = call.context;
  Reduction reduction = MAT_TRY(readReduction(call, "mean", 1, allOptions));
  Value terms = reduction.input;
  if (terms.is(Class::Logical))
    reduction.output = Reduction::Default;
  else if (!terms.is(Class::Single) || reduction.output == Reduction::Double)
    terms = MAT_TRY(convert(context, terms, Class::Double));
  return finish(call, reduction,
                MAT_TRY(average(context, reduction, terms, {}, 0)));
}

/// A vector of weights along the one reduced dimension, expanded to the input.
static Result<Value> readWeights(Context &context, const Reduction &reduction,
                                 const Value &given) {
  Value weights = MAT_TRY(toDoubles(context, "var", given));
  auto elements = weights.elements<double>();
  if (!reduction.dimension || !weights.isVector() ||
      weights.numel() != reduction.slices.length ||
      std::any_of(elements.begin(), elements.end(),
                  [](double weight) { return weight < 0; }))
    return context.raise("MATLAB:var:invalidWgts",
                         "The weight must be 0, 1, or a nonnegative vector as "
                         "long as the dimension.");
  Shape along = MAT_TRY(
      withExtent(context, Shape(1, 1), *reduction.dimension, weights.numel()));
  return expandTo(context, MAT_TRY(reshape(context, weights, along)),
                  reduction.input.shape());
}

static Result<Value> variance(Call &call, const char *function) {
  Context &context = call.context;
  bool weighted = call.nargin() > 1 && !call[1].is(Class::Char);
  Reduction reduction =
      MAT_TRY(readReduction(call, function, 1 + weighted,
                            Reduction::Dimensions | Reduction::NanFlag));
  if (isInteger(call[0].cls()))
    return raiseUndefinedFor(context, function, call[0]);
  Value weights;
  double correction = 1;
  if (weighted && !call[1].isEmpty()) {
    double flag = call[1].isScalar() ? MAT_TRY(toScalar(context, call[1])) : -1;
    correction = flag == 0;
    if (flag != 0 && flag != 1)
      weights = MAT_TRY(readWeights(context, reduction, call[1]));
  }
  Value x = MAT_TRY(toFloat(context, function, reduction.input));
  Value mean = MAT_TRY(average(context, reduction, x, weights, 0));
  setResult(call, 1, mean);
  auto [stride, length, pages] = reduction.slices;
  Shape sliced(std::array{stride, length, pages});
  Shape centres(std::array<int64_t, 3>{stride, 1, pages});
  Value deviations =
      MAT_TRY(minus(context, MAT_TRY(reshape(context, x, sliced)),
                    MAT_TRY(reshape(context, mean, centres))));
  if (deviations.isComplex())
    deviations = MAT_TRY(callBuiltin(context, mat_builtin_abs, {deviations}));
  deviations = MAT_TRY(times(context, deviations, deviations));
  return average(context, reduction,
                 MAT_TRY(reshape(context, std::move(deviations), x.shape())),
                 weights, correction);
}

#define MAT_BUILTIN_SPREAD(NAME, SUMMARY)                                      \
  MAT_BUILTIN(NAME, .arguments = {1, 4}, .results = 2,                         \
              .classes = "real float, float",                                  \
              .shape = "A -> reduce(A) || A, $ -> reduce(A) || "               \
                       "A, #, d -> reduce(A,d) || A, #, 'all' -> $",           \
              .range = "nonnegative, any", .summary = SUMMARY)
MAT_BUILTIN_SPREAD(var, "The variance, and the mean.") {
  return call.result(variance(call, "var"));
}
MAT_BUILTIN_SPREAD(std, "The standard deviation, and the mean.") {
  return call.result(callBuiltin(call.context, mat_builtin_sqrt,
                                 {MAT_TRY(variance(call, "std"))}));
}

static double dotOfDoubles(const Value &left, const Value &right) {
  return vectorized([count = left.numel(), a = left.data<double>(),
                     b = right.data<double>()] {
    return sumTerms<double>(count, [=](int64_t k) { return a[k] * b[k]; });
  });
}

MAT_BUILTIN(dot, .arguments = {2, 3}, .classes = "arithmetic",
            .shape = "[1,m], [1,n] -> $ || [m,1], [n,1] -> $ || "
                     "[1,m], [n,1] -> $ || [m,1], [1,n] -> $ || "
                     "A, A, d -> reduce(A,d)",
            .summary = "The scalar product of vectors.") {
  Context &context = call.context;
  Value a = call[0], b = call[1];
  MAT_TRY(requirePlain(context, "dot", b));
  Reduction reduction = MAT_TRY(readReduction(
      call, "dot", 2, call.nargin() == 2 ? +Reduction::Dimensions : 0));
  if (call.nargin() == 2 && a.isVector() && b.isVector() &&
      a.numel() == b.numel()) {
    if (a.is(Class::Double) && b.is(Class::Double) && !a.isComplex() &&
        !b.isComplex())
      return call.result(Value::of(dotOfDoubles(a, b)));
    b = MAT_TRY(reshape(context, b, a.shape()));
  }
  if (a.shape() != b.shape())
    return context.raise("MATLAB:dot:InputSizeMismatch",
                         "A and B must be the same size.");
  if (a.isComplex())
    a = MAT_TRY(callBuiltin(context, mat_builtin_conj, {a}));
  return call.result(sumSlices(context, MAT_TRY(times(context, a, b)),
                               reduction.slices, reduction.shape));
}
