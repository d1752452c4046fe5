// A Value seen as a matrix of doubles or complex doubles.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_MATRIX_H
#define MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_MATRIX_H

#include "LinearAlgebra/Kernels/Kernels.h"
#include "MatDialect/Builtins/Arguments.h"

namespace mat::runtime::algebra {

/// A Block that keeps its elements alive, and becomes a result without a copy.
template <typename T>
class Matrix : public Block<T> {
public:
  Matrix() = default;
  Matrix(Matrix &&other) noexcept { *this = std::move(other); }
  Matrix &operator=(Matrix &&other) noexcept {
    Block<T>::operator=(other);
    storage = std::move(other.storage);
    // A scalar may live inside the Value, and so have moved.
    this->data = storage.mutableData<T>();
    return *this;
  }

  /// The elements of `value`, possibly shared, and so only to be read.
  static Result<Matrix> read(Context &context, const Value &value);
  /// The elements of `value`, free to be written.
  static Result<Matrix> copy(Context &context, const Value &value);
  static Result<Matrix> copy(Context &context, Block<T> source);
  static Result<Matrix> zeros(Context &context, int64_t rows, int64_t columns);
  static Result<Matrix> identity(Context &context, int64_t rows,
                                 int64_t columns);
  /// `a * b`, or `a' * b`.
  static Result<Matrix> product(Context &context, Block<T> a, Block<T> b,
                                Form formOfA = Form::Plain);
  static Result<Matrix> adjoint(Context &context, Block<T> source);

  std::span<T> elements() const {
    return {this->data, size_t(this->rows * this->columns)};
  }
  /// Gives the elements up as a value of the class `cls`, real if it can be.
  Result<Value> finish(Context &context, Class cls = Class::Double);
  /// Makes `finish` result `position` of `call`.
  Status deliver(Call &call, int position, Class cls);

private:
  explicit Matrix(Value value);
  Value storage;
};

/// Returns `visitor(T())` for the element type to compute in.
template <typename Visitor>
decltype(auto) visitField(bool complex, Visitor &&visitor) {
  return complex ? visitor(Complex()) : visitor(double());
}

/// Single if either is, else double.
inline Class floatClassOf(const Value &a, const Value &b = {}) {
  return a.is(Class::Single) || b.is(Class::Single) ? Class::Single
                                                    : Class::Double;
}
/// The spacing of the numbers of a floating-point class at one.
inline double epsilonOf(Class cls) {
  return cls == Class::Single ? 0x1p-23 : 0x1p-52;
}

/// Requires an array of floats, logicals or chars.
Status checkFloats(Context &context, const char *function, const Value &value);
/// Like `checkFloats`, with two dimensions that LAPACK can count.
Status checkMatrix(Context &context, const char *function, const Value &value);
Status checkSquare(Context &context, const char *function, const Value &value);
/// Requires a plain `value` without NaN or Inf.
Status checkFinite(Context &context, const char *function, const Value &value);
[[gnu::cold]] Status raiseNoConvergence(Context &context, const char *function);

template <typename T>
bool isHermitian(Block<T> a);
/// Whether all is zero outside the upper, or else the lower, triangle.
template <typename T>
bool isTriangular(Block<T> a, Triangle triangle) {
  bool upper = triangle == Triangle::Upper;
  for (int64_t j = 0; j < a.columns; ++j)
    for (int64_t i = upper ? j + 1 : 0; i < (upper ? a.rows : j); ++i)
      if (a(i, j) != T())
        return false;
  return true;
}
template <typename T>
void clearBelowDiagonal(Block<T> a);
/// Makes `a` Hermitian, from its upper triangle.
template <typename T>
void mirrorUpperTriangle(Block<T> a);

/// The larger of the two, or NaN if either is.
inline double largerOrNaN(double a, double b) {
  return b > a || std::isnan(b) ? b : a;
}
/// The largest sum of magnitudes in a column.
template <typename T>
double oneNorm(Block<T> a) {
  double largest = 0;
  for (int64_t j = 0; j < a.columns; ++j) {
    double sum = 0;
    for (int64_t i = 0; i < a.rows; ++i)
      sum += std::abs(a(i, j));
    largest = largerOrNaN(largest, sum);
  }
  return largest;
}
/// The square root of the sum of squares, without overflow or underflow.
double euclideanNorm(std::span<const double> elements);
inline double euclideanNorm(std::span<const Complex> elements) {
  return euclideanNorm(std::span(
      reinterpret_cast<const double *>(elements.data()), 2 * elements.size()));
}

/// A `rows` by `columns` matrix with the vector `entries` on its diagonal.
Result<Value> makeDiagonal(Context &context, const Value &entries, int64_t rows,
                           int64_t columns);

/// The zero-based `order` as a row of positions, or as the matrix that
/// permutes rows so when on the left, or columns so when on the right.
enum class PermutationForm : uint8_t { Vector, OfRows, OfColumns };
Result<Value> makePermutation(Context &context, std::span<const int> order,
                              PermutationForm form, Class cls);

} // namespace mat::runtime::algebra

#endif // MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_MATRIX_H
