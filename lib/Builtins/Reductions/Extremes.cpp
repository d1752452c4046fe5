// The largest and the smallest elements.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Elementwise/Operation.h"
#include "Reductions/Reduction.h"

using namespace mat::kernels;
using namespace mat::runtime;

/// Whether `x` takes the place of the extreme so far.
template <bool Largest, typename T>
static bool beats(T x, T best) {
  return (Largest ? precedes(best, x) : precedes(x, best)) ||
         (isnanKernel(best) && !isnanKernel(x));
}

/// The extreme of real numbers, or for floats, an infinity if all are NaN.
template <bool Largest, typename T>
static T extremeValue(const T *input, int64_t length) {
  auto choose = [](T best, T x) {
    return (Largest ? x > best : x < best) ? x : best;
  };
  if constexpr (Integer<T>) {
    return std::accumulate(input, input + length, input[0], choose);
  } else {
    return vectorized([=] {
      // Spelled as vectors, so that the running extremes stay in registers.
      constexpr int width = 32 / sizeof(T);
      using Vector [[gnu::vector_size(32)]] = T;
      T best = Largest ? -infinity<T> : infinity<T>;
      Vector start = Vector() + best, running[] = {start, start, start, start};
      int64_t k = 0;
      while (k + std::ssize(running) * width <= length)
        for (Vector &lanes : running) {
          Vector x;
          std::memcpy(&x, input + std::exchange(k, k + width), sizeof(x));
          lanes = (Largest ? x > lanes : x < lanes) ? x : lanes;
        }
      for (const Vector &lanes : running)
        for (int lane = 0; lane < width; ++lane)
          best = choose(best, lanes[lane]);
      return std::accumulate(input + k, input + length, best, choose);
    });
  }
}

/// The first extreme of contiguous elements. Its position may be left out.
template <bool Largest, typename T>
static T findExtreme(const T *input, int64_t length, int64_t *position) {
  if constexpr (!Complex<T>) {
    if (length >= 128) {
      T best = extremeValue<Largest>(input, length);
      // Zero has two signs, and an infinity may stand for no number at all.
      if (!position && (Integer<T> || (best != 0 && !isinfKernel(best))))
        return best;
      int64_t at = (std::find(input, input + length, best) - input) % length;
      if (position)
        *position = at;
      return input[at];
    }
  }
  int64_t at = 0;
  T best = input[0];
  for (int64_t k = 1; k < length; ++k)
    if (beats<Largest>(input[k], best))
      best = input[at = k];
  if (position)
    *position = at;
  return best;
}

/// The extreme of each row of real floats, in a loop without branches.
template <bool Largest, typename T>
static void findRowExtremes(const T *input, T *__restrict best, int64_t rows,
                            int64_t columns) {
  std::copy_n(input, rows, best);
  vectorized([=] {
    for (int64_t column = 1; column < columns; ++column)
      for (int64_t row = 0; row < rows; ++row) {
        // In the other order, the two choices become a slow masked store.
        T x = input[column * rows + row];
        T old = isnanKernel(best[row]) ? x : best[row];
        best[row] = (Largest ? x > old : x < old) ? x : old;
      }
  });
}

/// `positions`, if given, start as zeros.
template <bool Largest, typename T>
static void findExtremes(const T *input, T *__restrict best,
                         int64_t *__restrict positions, Slices slices) {
  auto [stride, length, pages] = slices;
  for (int64_t page = 0; page < pages; ++page) {
    if (stride == 1) {
      *best = findExtreme<Largest>(input, length, positions);
    } else if (Real<T> && !positions) {
      if constexpr (Real<T>)
        findRowExtremes<Largest>(input, best, stride, length);
    } else {
      std::copy_n(input, stride, best);
      for (int64_t k = 1; k < length; ++k)
        for (int64_t row = 0; row < stride; ++row) {
          T x = input[k * stride + row];
          bool wins = beats<Largest>(x, best[row]);
          best[row] = wins ? x : best[row];
          if (positions)
            positions[row] = wins ? k : positions[row];
        }
    }
    input += stride * length;
    best += stride;
    positions += positions ? stride : 0;
  }
}

/// Makes the first NaN of each slice its result.
static void preferNan(const Value &input, Value &best,
                      std::span<int64_t> positions, Slices slices) {
  visitFloat(input, [&]<typename T>(T) {
    for (int64_t slice = 0; slice < slices.count(); ++slice) {
      const T *elements = input.data<T>() + slices.start(slice);
      for (int64_t k = 0; k < slices.length; ++k) {
        if (!isnanKernel(elements[k * slices.stride]))
          continue;
        best.mutableData<T>()[slice] = elements[k * slices.stride];
        if (!positions.empty())
          positions[slice] = k;
        break;
      }
    }
  });
}

/// Turns positions within slices into positions within the original array.
static Status linearize(Context &context, const Reduction &reduction,
                        const Shape &shape, std::span<int64_t> positions) {
  Value all = MAT_TRY(createOf<int64_t>(context, shape));
  std::iota(all.mutableData<int64_t>(),
            all.mutableData<int64_t>() + all.numel(), 0);
  all = MAT_TRY(reduction.arrange(context, all));
  const Slices &slices = reduction.slices;
  for (size_t slice = 0; slice < positions.size(); ++slice)
    positions[slice] = all.data<int64_t>()[slices.start(slice) +
                                           positions[slice] * slices.stride];
  return Status::Ok;
}

template <bool Largest>
static Status reduceToExtremes(Call &call, const char *function) {
  Context &context = call.context;
  if (const Value &x = call[0]; call.nargin() == 1 && x.is(Class::Double) &&
                                !x.isComplex() && x.isVector() &&
                                !x.isEmpty()) {
    int64_t place = 0;
    double best = findExtreme<Largest>(x.data<double>(), x.numel(),
                                       call.nargout == 2 ? &place : nullptr);
    setResult(call, 1, Value::number(double(place + 1)));
    return call.result(Value::number(best));
  }
  Reduction reduction = MAT_TRY(readReduction(
      call, function, 2,
      Reduction::Dimensions | Reduction::NanFlag | Reduction::Linear));
  Value input = reduction.input;
  if (input.is(Class::Char))
    input = MAT_TRY(convert(context, input, Class::Double));
  Shape shape = reduction.shape;
  if (reduction.slices.length == 0) {
    shape = reduction.dimension ? call[0].shape() : Shape(0, 0);
    reduction.slices.pages = 0;
  }
  Value best = MAT_TRY(createAs(context, input, shape));
  std::vector<int64_t> positions(call.nargout == 2 ? best.numel() : 0);
  visitNumeric(input, [&]<typename T>(T) {
    findExtremes<Largest>(input.data<T>(), best.mutableData<T>(),
                          positions.empty() ? nullptr : positions.data(),
                          reduction.slices);
  });
  if (!reduction.omitNan.value_or(true) && isFloat(input.cls()))
    preferNan(input, best, positions, reduction.slices);
  if (call.nargout == 2) {
    if (reduction.linear || !reduction.dimensions.empty())
      MAT_TRY(linearize(context, reduction, call[0].shape(), positions));
    call.outs[1] = MAT_TRY(makeIndices(context, positions, shape));
  }
  return call.result(narrowed(std::move(best)));
}

#define EXTREMUM_PAIRS                                                         \
  MAT_REAL_PAIRS, void(c64, c64), void(c32, c32), MAT_MIXED_PAIRS,             \
      void(bool, bool)
MAT_OPERATION(max, nullptr, EXTREMUM_PAIRS)
MAT_OPERATION(min, nullptr, EXTREMUM_PAIRS)

template <Float T>
static T spreadNanKernel(T result, T operand) {
  return isnanKernel(operand) ? operand : result;
}
MAT_OPERATION(spreadNan, nullptr, MAT_REAL_PAIRS)

static Status chooseOfPairs(Call &call, const Operation &operation) {
  Context &context = call.context;
  if (call.nargout > 1 || call.nargin() > 3 ||
      (call.nargin() == 3 && !call[2].is(Class::Char)))
    return context.raise("MATLAB:max:caseNotSupported",
                         "%s of two arrays takes no dimension and gives no "
                         "position.",
                         operation.name);
  bool omitNan =
      call.nargin() == 2 || MAT_TRY(toOption(context, operation.name, call[2],
                                             {"includenan", "omitnan"}));
  Value operands[] = {call[0], call[1]};
  if (call[0].isComplex() || call[1].isComplex())
    for (Value &x : operands)
      if (!isInteger(x.cls()))
        x = MAT_TRY(
            makeComplex(context, MAT_TRY(toFloat(context, operation.name, x))));
  Value result = MAT_TRY(apply(context, operation, operands[0], operands[1]));
  if (!omitNan && isFloat(result.cls()))
    for (const Value &x : operands)
      result = MAT_TRY(apply(context, spreadNanOperation, result, x));
  return call.result(std::move(result));
}

#define MAT_BUILTIN_EXTREMUM(NAME, LARGEST, SUMMARY)                           \
  MAT_BUILTIN(NAME, .arguments = {1, 5}, .results = 2,                         \
              .classes = "?extremum, double",                                  \
              .shape = "A -> extremum(A) || A, B -> broadcast(A,B) || "        \
                       "A, [0,0], d -> extremum(A,d)",                         \
              .range = "any, position",                                        \
              .summary = SUMMARY " 'ComparisonMethod' is not supported.") {    \
    if (call.nargin() == 1 || (call.nargin() > 2 && call[1].isEmpty()))        \
      return reduceToExtremes<LARGEST>(call, #NAME);                           \
    if (call.nargin() == 2 && call.nargout < 2 && !call[0].isComplex() &&      \
        !call[1].isComplex())                                                  \
      return call.result(MAT_APPLY(NAME, call.context, call[0], call[1]));     \
    return chooseOfPairs(call, NAME##Operation);                               \
  }
MAT_BUILTIN_EXTREMUM(max, true, "The largest elements, and where they are.")
MAT_BUILTIN_EXTREMUM(min, false, "The smallest elements, and where they are.")
