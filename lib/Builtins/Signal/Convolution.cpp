// The builtins conv, conv2, convn and filter2.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Signal/Convolution.h"

#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Threads.h"
#include "Signal/Cloned.h"

using namespace mat::runtime;
using namespace mat::runtime::algebra;

/// A block of sums stays in registers while all the taps that cover the whole
/// of it go by. The few taps at the ends of the signal are added one by one.
template <typename T>
[[gnu::always_inline]] static inline void
addConvolutionOf(std::span<const T> signal, std::span<const T> taps,
                 int64_t first, std::span<T> out) {
  constexpr int64_t block = 256 / sizeof(T);
  int64_t length = signal.size(), count = out.size();
  for (int64_t done = 0; done < count; done += block) {
    int64_t at = first + done, width = std::min(block, count - done);
    T *__restrict target = &out[done];
    int64_t k = std::max<int64_t>(0, at - length + 1);
    int64_t end = std::min<int64_t>(taps.size(), at + width);
    while (k < end) {
      int64_t from = std::max<int64_t>(0, k - at);
      int64_t to = std::min(width, length + k - at);
      if (to - from < block) {
        for (int64_t i = from; i < to; ++i)
          target[i] += product(taps[k], signal[at + i - k]);
        ++k;
        continue;
      }
      using Sums [[gnu::vector_size(256)]] = double;
      Sums sums, window;
      std::memcpy(&sums, target, sizeof sums);
      for (int64_t last = std::min(end, at + 1); k < last; ++k) {
        std::memcpy(&window, &signal[at - k], sizeof window);
        sums += window * std::real(taps[k]);
        if constexpr (isComplexType<T>)
          for (int i = 0; i < 2 * block; i += 2) {
            sums[i] -= window[i + 1] * taps[k].imag();
            sums[i + 1] += window[i] * taps[k].imag();
          }
      }
      std::memcpy(static_cast<void *>(target), &sums, sizeof sums);
    }
  }
}

MAT_CLONED_LOOPS static void addRealConvolution(std::span<const double> signal,
                                                std::span<const double> taps,
                                                int64_t first,
                                                std::span<double> out) {
  addConvolutionOf(signal, taps, first, out);
}

void algebra::addConvolution(std::span<const double> signal,
                             std::span<const double> taps, int64_t first,
                             std::span<double> out) {
  addRealConvolution(signal, taps, first, out);
}

void algebra::addConvolution(std::span<const Complex> signal,
                             std::span<const Complex> taps, int64_t first,
                             std::span<Complex> out) {
  addConvolutionOf(signal, taps, first, out);
}

Result<Operands> Operands::check(Context &context, const char *function,
                                 std::span<const Value> values) {
  Operands operands;
  for (const Value &value : values) {
    if (!isPlain(value.cls()))
      return raiseUndefinedFor(context, function, value);
    operands.complex |= value.isComplex();
    if (value.is(Class::Single))
      operands.cls = Class::Single;
  }
  return operands;
}

namespace {

enum class Part : uint8_t { Full, Same, Valid };

/// One dimension of a convolution: the extents and the strides of the signal,
/// the kernel and the result, and where the result starts in the full one.
struct Axis {
  int64_t signal, kernel, result, first;
  int64_t signalStride, kernelStride, resultStride;
};

} // namespace

/// Computes the results from `first` up to `last` along the last of `axes`.
template <typename T>
static void convolvePart(std::span<const Axis> axes, int64_t first,
                         int64_t last, const T *signal, const T *kernel,
                         T *result) {
  const Axis &axis = axes.back();
  if (axes.size() == 1)
    return addConvolution(std::span(signal, axis.signal),
                          std::span(kernel, axis.kernel), axis.first + first,
                          std::span(result + first, last - first));
  std::span<const Axis> inner = axes.first(axes.size() - 1);
  for (int64_t i = first; i < last; ++i) {
    int64_t at = axis.first + i;
    for (int64_t k = std::max<int64_t>(0, at - axis.signal + 1);
         k < std::min(axis.kernel, at + 1); ++k)
      convolvePart(
          inner, 0, inner.back().result, signal + (at - k) * axis.signalStride,
          kernel + k * axis.kernelStride, result + i * axis.resultStride);
  }
}

static Result<Value> convolve(Context &context, const Value &a, const Value &b,
                              Part part) {
  Value both[] = {a, b};
  auto [complex, cls] = MAT_TRY(Operands::check(context, "conv", both));
  Shape signalShape = a.shape(), kernelShape = b.shape(), shape;
  std::vector<Axis> axes;
  for (int dim = 0, rank = std::max(a.rank(), b.rank()); dim < rank; ++dim) {
    int64_t n = signalShape[dim], k = kernelShape[dim];
    int64_t extent =
        part == Part::Same ? n
        : part == Part::Full
            ? std::max({n + k - 1, n, k})
            : std::max<int64_t>(n - std::max<int64_t>(k - 1, 0), 0);
    shape.set(dim, extent);
    // The innermost loop should run along a dimension that has some length.
    if (n != 1 || k != 1 || (axes.empty() && dim + 1 == rank))
      axes.push_back({n, k, extent,
                      part == Part::Full   ? 0
                      : part == Part::Same ? k / 2
                                           : k - 1,
                      signalShape.product(0, dim), kernelShape.product(0, dim),
                      shape.product(0, dim)});
  }
  Value result = MAT_TRY(Value::zeros(context, Class::Double, shape, complex));
  if (!a.isEmpty() && !b.isEmpty() && !result.isEmpty())
    MAT_TRY(visitField(complex, [&]<typename T>(T) -> Status {
      auto signal = MAT_TRY(Matrix<T>::read(context, a));
      auto kernel = MAT_TRY(Matrix<T>::read(context, b));
      // The blocks of one complex line round differently from its ends.
      double work = complex && axes.size() == 1
                        ? 0
                        : double(result.numel()) * double(b.numel());
      shareRange(
          axes.back().result, int64_t(std::min(work, 0x1p60)),
          [&, out = result.mutableData<T>()](int64_t first, int64_t last) {
            convolvePart<T>(axes, first, last, signal.data, kernel.data, out);
          });
      return Status::Ok;
    }));
  result.narrowComplex();
  return convert(context, result, cls);
}

static Result<Part> readPart(const Call &call, const char *function,
                             int position, Part otherwise = Part::Full) {
  if (call.nargin() <= position)
    return otherwise;
  return Part(MAT_TRY(toOption(call.context, function, call[position],
                               {"full", "same", "valid"})));
}

static Result<Value> orient(Context &context, const Value &vector, bool asRow) {
  if (!vector.isVector() && !vector.isEmpty())
    return context.raise("MATLAB:conv:AorBNotVector",
                         "A and B must be vectors.");
  int64_t count = vector.numel();
  return reshape(context, vector, asRow ? Shape(1, count) : Shape(count, 1));
}

static Status checkPlanar(const Call &call) {
  for (const Value &argument : call.args)
    if (argument.rank() > 2)
      return call.context.raise("MATLAB:conv2:ndArrayInput",
                                "N-D arrays are not supported.");
  return Status::Ok;
}

MAT_BUILTIN(conv, .arguments = {2, 3}, .classes = "floats",
            .shape = "[1,m], [1,n], #? -> [1,?] || [m,1], [n,1] -> [?,1] || "
                     "#* -> [?,?]",
            .summary = "Convolution, and the product of polynomials.") {
  Context &context = call.context;
  Part part = MAT_TRY(readPart(call, "conv", 2));
  // The full result lies as the longer vector does, and any other as the first.
  bool followsFirst = part != Part::Full || call[0].numel() > call[1].numel();
  bool asRow = call[!followsFirst].rows() == 1;
  Value a = MAT_TRY(orient(context, call[0], asRow));
  Value b = MAT_TRY(orient(context, call[1], asRow));
  return call.result(convolve(context, a, b, part));
}

MAT_BUILTIN(conv2, .arguments = {2, 4}, .classes = "floats",
            .shape = "A, #, 'same' -> A || #* -> [?,?]",
            .summary = "2-D convolution, with a matrix or two vectors.") {
  Context &context = call.context;
  MAT_TRY(checkPlanar(call));
  bool isSeparable = call.nargin() > 2 && !isText(call[2]);
  if (!isSeparable && call.nargin() > 3)
    return raiseTooManyInputs(context);
  Part part = MAT_TRY(readPart(call, "conv2", 2 + isSeparable));
  if (!isSeparable)
    return call.result(convolve(context, call[0], call[1], part));
  Value down = MAT_TRY(orient(context, call[0], false));
  Value across = MAT_TRY(orient(context, call[1], true));
  Value partial = MAT_TRY(convolve(context, call[2], down, part));
  return call.result(convolve(context, partial, across, part));
}

MAT_BUILTIN(convn, .arguments = {2, 3}, .classes = "floats",
            .shape = "A, #, 'same' -> A", .summary = "N-D convolution.") {
  Part part = MAT_TRY(readPart(call, "convn", 2));
  return call.result(convolve(call.context, call[0], call[1], part));
}

MAT_BUILTIN(filter2, .arguments = {2, 3}, .classes = "floats",
            .shape = "#, A -> A || #* -> [?,?]",
            .summary = "2-D correlation with a filter.") {
  Context &context = call.context;
  MAT_TRY(checkPlanar(call));
  Part part = MAT_TRY(readPart(call, "filter2", 2, Part::Same));
  std::vector<int64_t> reversed(call[0].numel());
  std::iota(reversed.rbegin(), reversed.rend(), 0);
  Value kernel = MAT_TRY(gather(context, call[0], reversed, call[0].shape()));
  return call.result(convolve(context, call[1], kernel, part));
}
