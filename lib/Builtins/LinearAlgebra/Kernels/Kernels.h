// The few dense kernels that all of linear algebra is built on.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_KERNELS_KERNELS_H
#define MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_KERNELS_KERNELS_H

#include <algorithm>
#include <complex>
#include <cstdint>

/// Kernels work in place on memory of the caller. Each exists for `double` and
/// `Complex`; single precision is computed in double and rounded. Extents are
/// positive and fit an `int`, unless a kernel says otherwise.
namespace mat::runtime::algebra {

using Complex = std::complex<double>;

/// Expands to `X(double) X(Complex)`, for explicit instantiations.
#define MAT_FOR_EACH_FIELD(X) X(double) X(::mat::runtime::algebra::Complex)

template <std::floating_point T>
T conjugate(T x) {
  return x;
}
template <typename T>
std::complex<T> conjugate(std::complex<T> x) {
  return std::conj(x);
}

/// `a * b` by the textbook formula, which vectorizes where `std::complex`
/// would call a routine that recovers infinities.
template <std::floating_point T>
T product(T a, T b) {
  return a * b;
}
template <typename T>
std::complex<T> product(std::complex<T> a, std::complex<T> b) {
  return {a.real() * b.real() - a.imag() * b.imag(),
          a.real() * b.imag() + a.imag() * b.real()};
}

/// Picks the routine for `T` among the four of one BLAS or LAPACK operation.
template <typename T>
constexpr auto routineFor(auto forFloat, auto forDouble, auto forComplexFloat,
                          auto forComplex) {
  if constexpr (std::is_same_v<T, float>)
    return forFloat;
  else if constexpr (std::is_same_v<T, double>)
    return forDouble;
  else if constexpr (std::is_same_v<T, Complex>)
    return forComplex;
  else
    return forComplexFloat;
}

/// A view of a column-major matrix.
template <typename T>
struct Block {
  T *data = nullptr;
  int64_t rows = 0, columns = 0, stride = 0;

  T &operator()(int64_t row, int64_t column) const {
    return data[row + column * stride];
  }
  T *column(int64_t index) const { return data + index * stride; }
  Block block(int64_t row, int64_t column, int64_t height,
              int64_t width) const {
    return {data + row + column * stride, height, width, stride};
  }
  int64_t diagonalLength() const { return std::min(rows, columns); }
  bool isEmpty() const { return rows == 0 || columns == 0; }
};

/// A view of `count` adjacent elements as a column.
template <typename T>
Block<T> columnAt(T *data, int64_t count) {
  return {data, count, 1, count};
}

/// Whether an operand stands for itself or for its conjugate transpose.
enum class Form : uint8_t { Plain, Adjoint };
enum class Triangle : uint8_t { Upper, Lower, UnitLower };
enum class Update : uint8_t { Assign, Subtract };

/// `c = a * b` or `c -= a * b`, for any extents, and in single precision too.
/// It keeps to `isOrderedProduct`, as generated code does.
template <typename T>
void multiply(Block<T> a, Block<T> b, Block<T> c,
              Update update = Update::Assign, Form formOfA = Form::Plain);

/// Replaces `b` by `a \ b`, reading one triangle of `a`. `b` may be empty.
template <typename T>
void solveTriangular(Block<T> a, Triangle triangle, Form form, Block<T> b);

/// LU with partial pivoting. Step `k` exchanged rows `k` and `swaps[k]`, and
/// `swaps` has room for one entry a row.
template <typename T>
void factorLU(Block<T> a, int *swaps);

/// Replaces the upper triangle by the Cholesky factor. Returns zero, or the
/// order of the first leading minor that is not positive.
template <typename T>
int64_t factorCholesky(Block<T> a);

/// Householder QR. Reflector `k` is `I - scales[k] * v * v'`, with `v` below
/// the diagonal and led by an implied one; Q is the product of their adjoints.
/// If `order` is given, columns are pivoted, and it receives their order.
template <typename T>
void factorQR(Block<T> a, T *scales, int *order);

// The iterative kernels need finite input, and say whether they converged.

/// The ascending eigenvalues of a Hermitian matrix, which is replaced by its
/// eigenvectors on request.
template <typename T>
bool decomposeHermitian(Block<T> a, double *values, bool wantVectors);

/// Replaces `a` by its Schur form, and fills `vectors` unless that is empty.
template <typename T>
bool decomposeSchur(Block<T> a, Block<T> vectors);

/// The descending singular values of `a`. Unless `left` is empty, it and
/// `right` are filled; their widths choose the full or the economy form.
template <typename T>
bool decomposeSingular(Block<T> a, double *values, Block<T> left,
                       Block<T> right);

} // namespace mat::runtime::algebra

#endif // MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_KERNELS_KERNELS_H
