// The builtins fft, fft2, fftn and their inverses.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Matrix.h"
#include "Signal/Fourier.h"

using namespace mat::runtime;
using namespace mat::runtime::algebra;

namespace {
/// What one call transforms.
struct Request {
  /// The input is cut or padded with zeros to this shape.
  Shape shape;
  /// One bit for each dimension to transform.
  uint32_t dims = 0;
  bool inverse = false;
  /// The caller vouches for conjugate symmetry.
  bool symmetric = false;

  bool transforms(int dim) const { return dims >> dim & 1 && shape[dim] > 1; }
};
} // namespace

static Result<Value> resize(Context &context, const Value &x,
                            const Shape &shape) {
  if (x.shape() == shape)
    return x;
  Value result = MAT_TRY(Value::zeros(context, x.cls(), shape, x.isComplex()));
  if (result.isEmpty() || x.isEmpty())
    return result;
  size_t size = elementSize(x);
  for (int64_t column = 0; column < x.numel() / x.rows(); ++column) {
    int64_t rest = column, offset = 0;
    bool isKept = true;
    for (int dim = 1; dim < x.rank(); rest /= x.extent(dim++)) {
      isKept = isKept && rest % x.extent(dim) < shape[dim];
      offset += rest % x.extent(dim) * shape.product(0, dim);
    }
    if (isKept)
      std::memcpy(result.mutableData<char>() + offset * size,
                  x.data<char>() + column * x.rows() * size,
                  std::min(x.rows(), shape[0]) * size);
  }
  return result;
}

/// Whether `test(i, j)` holds for all positions `i <= j` whose frequencies are
/// opposite. It stops at the first that fails.
static bool allMirrorPairs(const Request &request, auto test) {
  const Shape &shape = request.shape;
  int first = 0;
  while (first + 1 < shape.rank() && shape[first] == 1)
    ++first;
  int64_t rows = shape[first], columns = shape.product(first + 1);
  bool flipsRows = request.transforms(first);
  for (int64_t column = 0; column < columns; ++column) {
    int64_t mirror = 0, rest = column, stride = 1;
    for (int dim = first + 1; dim < shape.rank(); ++dim) {
      int64_t extent = shape[dim], k = rest % extent;
      mirror += (k && request.transforms(dim) ? extent - k : k) * stride;
      stride *= extent;
      rest /= extent;
    }
    for (int64_t k = 0; k < rows && column <= mirror; ++k) {
      int64_t i = column * rows + k;
      int64_t j = mirror * rows + (k && flipsRows ? rows - k : k);
      if (i <= j && !test(i, j))
        return false;
    }
  }
  return true;
}

static void imposeSymmetry(const Request &request, Complex *x) {
  allMirrorPairs(request, [x](int64_t i, int64_t j) {
    x[j] = {x[i].real(), i == j ? 0 : 0 - x[i].imag()};
    return true;
  });
}

static void transformDimension(Context &context, const Request &request,
                               int dim, Complex *source, Complex *target) {
  int64_t length = request.shape[dim], inner = request.shape.product(0, dim);
  int64_t outer = request.shape.product(dim + 1);
  if (inner == 1)
    return transformLines(context, {source, 1, length}, {target, 1, length},
                          length, outer, request.inverse);
  for (int64_t at = 0; at < outer * length * inner; at += length * inner)
    transformLines(context, {source + at, inner, 1}, {target + at, inner, 1},
                   length, inner, request.inverse);
}

/// The transform of a double array that has the request's shape.
static Result<Value> transform(Context &context, Value x,
                               const Request &request) {
  const Shape &shape = request.shape;
  int dim = 0;
  while (dim < shape.rank() && !request.transforms(dim))
    ++dim;
  bool isIdentity = x.isEmpty() || dim == shape.rank();
  if (isIdentity && !x.isComplex())
    return x;

  Value y = MAT_TRY(Value::create(context, Class::Double, shape, true));
  if (isIdentity) {
    // Unlike what `complex` made, a copy loses an imaginary part of zero.
    std::copy_n(x.data<Complex>(), x.numel(), y.mutableData<Complex>());
    return y;
  }

  Complex *target = y.mutableData<Complex>(), *source = target;
  bool isReal = !x.isComplex(), lacksSymmetry = false;
  if (isReal && !request.inverse && shape.product(0, dim) == 1 &&
      shape[dim] % 2 == 0) {
    transformRealColumns(context, x.data<double>(), target, shape[dim],
                         shape.product(dim + 1));
    ++dim;
  } else if (isReal) {
    std::copy_n(x.data<double>(), x.numel(), target);
  } else if (request.symmetric) {
    std::copy_n(x.data<Complex>(), x.numel(), target);
  } else {
    source = x.mutableData<Complex>();
  }
  if (request.symmetric)
    imposeSymmetry(request, source);
  bool givesReal =
      request.inverse && allMirrorPairs(request, [&](int64_t i, int64_t j) {
        return source[i] == std::conj(source[j]);
      });

  for (; dim < shape.rank(); ++dim)
    if (request.transforms(dim)) {
      transformDimension(context, request, dim, std::exchange(source, target),
                         target);
      lacksSymmetry = isReal;
    }
  // Exact symmetry is how the inverse will know that its result is real.
  if (lacksSymmetry)
    imposeSymmetry(request, target);
  if (givesReal)
    for (int64_t k = 0; k < x.numel(); ++k)
      target[k].imag(0);
  return y;
}

namespace {
enum class Dimensions : uint8_t { One, Two, All };
} // namespace

/// Reads the arguments after the array: `n, dim`, or `m, n`, or `size`.
static Status readExtents(Context &context, const Value &x, Dimensions kind,
                          std::span<const Value> args, Request &request) {
  const char *what = "The length of a transform";
  if (kind == Dimensions::One) {
    if (args.size() > 2)
      return raiseTooManyInputs(context);
    int64_t dim = args.size() > 1 ? MAT_TRY(toDimension(context, args[1]))
                  : x.isScalar()  ? 0
                                  : firstNonSingleton(x);
    if (dim >= Shape::maxRank)
      return raiseUnsupported(context, "So high a dimension");
    request.dims = uint32_t(1) << dim;
    if (!args.empty() && !args[0].isEmpty())
      request.shape.set(dim, MAT_TRY(toCount(context, args[0], what)));
    return Status::Ok;
  }
  request.dims = kind == Dimensions::Two ? 3 : ~uint32_t();
  std::vector<int64_t> extents;
  for (const Value &arg : args)
    for (int64_t extent : MAT_TRY(toWholes(context, arg, what)))
      extents.push_back(MAT_TRY(toCount(context, Value::number(extent), what)));
  int count = int(extents.size());
  if (count > 0 &&
      (kind == Dimensions::Two ? count != 2
                               : count < x.rank() || count > Shape::maxRank))
    return context.raise("MATLAB:fftfcn:InvalidOutputSize",
                         "Give one length for each dimension transformed.");
  for (int dim = 0; dim < count; ++dim)
    request.shape.set(dim, extents[dim]);
  return Status::Ok;
}

static Status runTransform(Call &call, Dimensions kind, bool inverse) {
  Context &context = call.context;
  const char *name = inverse ? "ifft" : "fft";
  if (!isPlain(call[0].cls()))
    return raiseUndefinedFor(context, name, call[0]);
  Request request{.shape = call[0].shape(), .inverse = inverse};
  std::span<const Value> args = call.args.subspan(1);
  if (inverse && !args.empty() && isText(args.back())) {
    request.symmetric = MAT_TRY(
        toOption(context, name, args.back(), {"nonsymmetric", "symmetric"}));
    args = args.first(args.size() - 1);
  }
  MAT_TRY(readExtents(context, call[0], kind, args, request));
  Value x = MAT_TRY(convert(context, call[0], Class::Double));
  x = MAT_TRY(resize(context, x, request.shape));
  x = MAT_TRY(transform(context, x, request));
  x = MAT_TRY(convert(context, x, floatClassOf(call[0])));
  x.narrowComplex();
  return call.result(std::move(x));
}

#define MAT_BUILTIN_TRANSFORM(NAME, MOST, KIND, INVERSE, SUMMARY)              \
  MAT_BUILTIN(NAME, .arguments = {1, MOST}, .classes = "complex float",        \
              .shape = "A -> A", .summary = SUMMARY) {                         \
    return runTransform(call, Dimensions::KIND, INVERSE);                      \
  }

MAT_BUILTIN_TRANSFORM(fft, 3, One, false, "The discrete Fourier transform.")
MAT_BUILTIN_TRANSFORM(fft2, 3, Two, false, "The 2-D Fourier transform.")
MAT_BUILTIN_TRANSFORM(fftn, 2, All, false, "The N-D Fourier transform.")
MAT_BUILTIN_TRANSFORM(ifft, 4, One, true, "The inverse Fourier transform.")
MAT_BUILTIN_TRANSFORM(ifft2, 4, Two, true, "The inverse 2-D Fourier transform.")
MAT_BUILTIN_TRANSFORM(ifftn, 3, All, true, "The inverse N-D Fourier transform.")
