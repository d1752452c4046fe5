// Filtering with a rational transfer function.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Signal/Convolution.h"

using namespace mat::runtime;
using namespace mat::runtime::algebra;

namespace {
/// A rational transfer function, padded to one length and scaled so that the
/// first of `a` is one. Without feedback, `a` is empty.
template <typename T>
struct Filter {
  std::vector<T> b, a;
  int64_t order() const { return int64_t(b.size()) - 1; }
};
} // namespace

/// Direct form II transposed, in place. A fixed `Order` keeps the delays in
/// registers; zero stands for any order.
template <int Order, typename T>
static void runFeedback(const Filter<T> &filter, std::span<T> x, T *delays) {
  const int64_t order = Order ? Order : filter.order();
  const T *__restrict b = filter.b.data(), *__restrict a = filter.a.data();
  T local[Order + 1];
  T *z = Order ? local : delays;
  std::copy_n(delays, Order, local);
  for (T &sample : x) {
    T in = sample, out = z[0] + product(b[0], in);
    for (int64_t k = 1; k < order; ++k)
      z[k - 1] = z[k] + product(b[k], in) - product(a[k], out);
    z[order - 1] = product(b[order], in) - product(a[order], out);
    sample = out;
  }
  std::copy_n(local, Order, delays);
}

/// Filters `x` into `y`, which is zero, and updates the delays.
template <typename T>
static void runFilter(const Filter<T> &filter, std::span<const T> x,
                      std::span<T> y, std::span<T> delays) {
  if (filter.a.empty()) {
    size_t used = std::min(x.size(), delays.size());
    std::copy_n(delays.begin(), used, y.begin());
    std::fill(std::shift_left(delays.begin(), delays.end(), used), delays.end(),
              T());
    addConvolution(x, filter.b, 0, y);
    return addConvolution(x, filter.b, x.size(), delays);
  }
  std::copy(x.begin(), x.end(), y.begin());
  auto run = runFeedback<0, T>;
  if constexpr (!isComplexType<T>)
    if (filter.order() <= 4)
      run = std::array{runFeedback<1, T>, runFeedback<2, T>, runFeedback<3, T>,
                       runFeedback<4, T>}[filter.order() - 1];
  run(filter, y, delays.data());
}

template <typename T>
static Result<Filter<T>> readFilter(Context &context, const Value &numerator,
                                    const Value &denominator) {
  for (const Value *part : {&numerator, &denominator})
    if (!part->isVector() || part->isEmpty())
      return context.raise("MATLAB:filter:coefficientsNotVector",
                           "The coefficients of a filter must be vectors.");
  auto b = MAT_TRY(Matrix<T>::read(context, numerator));
  auto a = MAT_TRY(Matrix<T>::read(context, denominator));
  T leading = a(0, 0);
  if (leading == T())
    return context.raise(
        "MATLAB:filter:zeroLeadingDenominator",
        "First denominator filter coefficient must be non-zero.");
  auto normalize = [&](std::span<T> given) {
    std::vector<T> result(std::max(numerator.numel(), denominator.numel()));
    std::transform(given.begin(), given.end(), result.begin(),
                   [&](T coefficient) { return coefficient / leading; });
    return result;
  };
  return Filter<T>{normalize(b.elements()), denominator.isScalar()
                                                ? std::vector<T>()
                                                : normalize(a.elements())};
}

/// The delays of each line of `x` along `dim`, one line a column.
template <typename T>
static Result<Value> readDelays(const Call &call, int64_t order, int64_t dim) {
  const Value &x = call[2];
  std::vector<int64_t> extents = {order};
  for (int other = 0; other < x.rank(); ++other)
    if (other != dim)
      extents.push_back(x.extent(other));
  extents.resize(std::min<size_t>(extents.size(), Shape::maxRank));
  Value delays = MAT_TRY(Value::zeros(call.context, Class::Double,
                                      Shape(extents), isComplexType<T>));
  if (call.nargin() < 4 || call[3].isEmpty())
    return delays;
  auto given = MAT_TRY(Matrix<T>::read(call.context, call[3]));
  int64_t count = call[3].numel();
  bool isShared = call[3].isVector() && count == order;
  if (!isShared && (count != delays.numel() || given.rows != order))
    return call.context.raise("MATLAB:filter:invalidInitialConditions",
                              "Initial conditions must have "
                              "max(length(a),length(b))-1 rows, and one column "
                              "or one for each signal.");
  for (int64_t k = 0; k < delays.numel(); ++k)
    delays.mutableData<T>()[k] = given.data[k % count];
  return delays;
}

template <typename T>
static Status deliverFiltered(Call &call, int64_t dim, Class cls) {
  Context &context = call.context;
  auto filter = MAT_TRY(readFilter<T>(context, call[0], call[1]));
  int64_t order = filter.order();
  auto delays = MAT_TRY(
      Matrix<T>::read(context, MAT_TRY(readDelays<T>(call, order, dim))));
  Shape shape = call[2].shape();
  auto x = MAT_TRY(Matrix<T>::read(context, call[2]));
  auto y = MAT_TRY(Matrix<T>::read(
      context,
      MAT_TRY(Value::zeros(context, Class::Double, shape, isComplexType<T>))));
  int64_t length = shape[dim], stride = shape.product(0, dim);
  std::vector<T> in, out;
  for (int64_t line = 0; line * length < call[2].numel(); ++line) {
    int64_t first = line / stride * stride * length + line % stride;
    std::span<T> state(delays.column(line), order);
    if (stride == 1) {
      runFilter<T>(filter, {x.data + first, size_t(length)},
                   {y.data + first, size_t(length)}, state);
      continue;
    }
    in.resize(length);
    out.assign(length, T());
    for (int64_t k = 0; k < length; ++k)
      in[k] = x.data[first + k * stride];
    runFilter<T>(filter, in, out, state);
    for (int64_t k = 0; k < length; ++k)
      y.data[first + k * stride] = out[k];
  }
  if (call.nargout > 1)
    MAT_TRY(delays.deliver(call, 1, cls));
  return y.deliver(call, 0, cls);
}

MAT_BUILTIN(filter, .arguments = {3, 5}, .results = 2, .classes = "floats",
            .shape = "#, #, A, #* -> A, #",
            .summary = "Filters data with a rational transfer function.") {
  auto [complex, cls] = MAT_TRY(Operands::check(
      call.context, "filter", call.args.first(std::min(call.nargin(), 4))));
  int64_t dim = call.nargin() > 4 ? MAT_TRY(toDimension(call.context, call[4]))
                                  : firstNonSingleton(call[2]);
  dim = std::min<int64_t>(dim, call[2].rank());
  return visitField(complex, [&]<typename T>(T) {
    return deliverFiltered<T>(call, dim, cls);
  });
}
