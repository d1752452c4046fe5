// Making, checking and measuring dense matrices.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Matrix.h"

#include "MatDialect/Runtime/Summation.h"

#include "MatDialect/Runtime/Rearrange.h"

#include <climits>

namespace mat::runtime::algebra {

template <typename T>
Matrix<T>::Matrix(Value value) : storage(std::move(value)) {
  this->data = storage.mutableData<T>();
  this->rows = this->stride = storage.rows();
  this->columns =
      storage.rank() == 2 ? storage.columns() : storage.shape().product(1);
}

template <typename T>
static Result<Value> convertTo(Context &context, const Value &value) {
  Value converted = MAT_TRY(convert(context, value, Class::Double));
  if constexpr (isComplexType<T>)
    return makeComplex(context, converted);
  return converted;
}

template <typename T>
Result<Matrix<T>> Matrix<T>::read(Context &context, const Value &value) {
  return Matrix(MAT_TRY(convertTo<T>(context, value)));
}

template <typename T>
Result<Matrix<T>> Matrix<T>::copy(Context &context, const Value &value) {
  Value converted = MAT_TRY(convertTo<T>(context, value));
  MAT_TRY(converted.makeUnique(context));
  if (converted.isComplex())
    converted.array()->flags &= ~Array::KeepComplex;
  return Matrix(std::move(converted));
}

template <typename T>
Result<Matrix<T>> Matrix<T>::copy(Context &context, Block<T> source) {
  Matrix result = MAT_TRY(zeros(context, source.rows, source.columns));
  for (int64_t j = 0; j < source.columns; ++j)
    std::copy_n(source.column(j), source.rows, result.column(j));
  return result;
}

template <typename T>
Result<Matrix<T>> Matrix<T>::zeros(Context &context, int64_t rows,
                                   int64_t columns) {
  return Matrix(MAT_TRY(Value::zeros(context, Class::Double,
                                     Shape(rows, columns), isComplexType<T>)));
}

template <typename T>
Result<Matrix<T>> Matrix<T>::identity(Context &context, int64_t rows,
                                      int64_t columns) {
  Matrix result = MAT_TRY(zeros(context, rows, columns));
  for (int64_t k = 0; k < result.diagonalLength(); ++k)
    result(k, k) = 1;
  return result;
}

template <typename T>
Result<Matrix<T>> Matrix<T>::product(Context &context, Block<T> a, Block<T> b,
                                     Form formOfA) {
  Matrix result = MAT_TRY(
      zeros(context, formOfA == Form::Plain ? a.rows : a.columns, b.columns));
  multiply(a, b, result, Update::Assign, formOfA);
  return result;
}

template <typename T>
Result<Matrix<T>> Matrix<T>::adjoint(Context &context, Block<T> source) {
  Matrix result = MAT_TRY(zeros(context, source.columns, source.rows));
  for (int64_t j = 0; j < source.columns; ++j)
    for (int64_t i = 0; i < source.rows; ++i)
      result(j, i) = conjugate(source(i, j));
  return result;
}

template <typename T>
Result<Value> Matrix<T>::finish(Context &context, Class cls) {
  Value result = std::move(storage);
  if (cls != Class::Double)
    result = MAT_TRY(convert(context, result, cls));
  result.narrowComplex();
  return result;
}

template <typename T>
Status Matrix<T>::deliver(Call &call, int position, Class cls) {
  call.outs[position] = MAT_TRY(finish(call.context, cls));
  return Status::Ok;
}

Status checkFloats(Context &context, const char *function, const Value &value) {
  if (!isPlain(value.cls()) || isInteger(value.cls()))
    return raiseUndefinedFor(context, function, value);
  return Status::Ok;
}

Status checkMatrix(Context &context, const char *function, const Value &value) {
  if (!value.is(Class::Sparse))
    MAT_TRY(checkFloats(context, function, value));
  if (value.rank() > 2)
    return context.raise("MATLAB:inputMustBe2D",
                         "The input of '%s' must be 2-D.", function);
  if (std::max(value.rows(), value.columns()) > INT_MAX)
    return context.raise("MATLAB:matrixTooLarge",
                         "'%s' takes at most %d rows or columns.", function,
                         INT_MAX);
  return Status::Ok;
}

Status checkSquare(Context &context, const char *function, const Value &value) {
  MAT_TRY(checkMatrix(context, function, value));
  if (value.rows() != value.columns())
    return context.raise("MATLAB:square", "Matrix must be square.");
  return Status::Ok;
}

Status checkFinite(Context &context, const char *function, const Value &value) {
  Value doubles = MAT_TRY(convert(context, value, Class::Double));
  const double *first = doubles.data<double>();
  if (std::all_of(first, first + (doubles.numel() << doubles.isComplex()),
                  [](double x) { return std::isfinite(x); }))
    return Status::Ok;
  std::string identifier =
      std::string("MATLAB:") + function + ":matrixWithNaNInf";
  return context.raise(identifier.c_str(),
                       "The input of '%s' must not contain NaN or Inf.",
                       function);
}

Status raiseNoConvergence(Context &context, const char *function) {
  return context.raise("MATLAB:noConvergence", "'%s' did not converge.",
                       function);
}

template <typename T>
bool isHermitian(Block<T> a) {
  for (int64_t j = 0; j < a.columns; ++j)
    for (int64_t i = 0; i <= j; ++i)
      if (a(i, j) != conjugate(a(j, i)))
        return false;
  return true;
}

template <typename T>
void clearBelowDiagonal(Block<T> a) {
  for (int64_t j = 0; j < a.diagonalLength(); ++j)
    std::fill(a.column(j) + j + 1, a.column(j) + a.rows, T());
}

template <typename T>
void mirrorUpperTriangle(Block<T> a) {
  for (int64_t j = 0; j < a.columns; ++j) {
    a(j, j) = std::real(a(j, j));
    for (int64_t i = 0; i < j; ++i)
      a(j, i) = conjugate(a(i, j));
  }
}

double euclideanNorm(std::span<const double> elements) {
  double sum = sumTerms<double>(
      elements.size(), [&](int64_t k) { return elements[k] * elements[k]; });
  if (std::isnan(sum) ||
      (sum >= smallestPlainSquares && sum <= largestPlainSquares))
    return std::sqrt(sum);
  double scale = sum > 1 ? 1 / squaresScale : squaresScale;
  sum = 0;
  for (double element : elements)
    sum += (element * scale) * (element * scale);
  return std::sqrt(sum) / scale;
}

Result<Value> makeDiagonal(Context &context, const Value &entries, int64_t rows,
                           int64_t columns) {
  Value result = MAT_TRY(createLike(context, entries, Shape(rows, columns)));
  for (int64_t k = 0; k < entries.numel(); ++k)
    copyElements(entries, k, result, k * (rows + 1), 1);
  return result;
}

Result<Value> makePermutation(Context &context, std::span<const int> order,
                              PermutationForm form, Class cls) {
  int64_t count = order.size();
  bool isVector = form == PermutationForm::Vector;
  auto result =
      MAT_TRY(Matrix<double>::zeros(context, isVector ? 1 : count, count));
  for (int64_t k = 0; k < count; ++k) {
    if (isVector)
      result(0, k) = order[k] + 1;
    else if (form == PermutationForm::OfRows)
      result(k, order[k]) = 1;
    else
      result(order[k], k) = 1;
  }
  return result.finish(context, isVector ? Class::Double : cls);
}

#define INSTANTIATE(T)                                                         \
  template class Matrix<T>;                                                    \
  template bool isHermitian(Block<T>);                                         \
  template void clearBelowDiagonal(Block<T>);                                  \
  template void mirrorUpperTriangle(Block<T>);                                 \
  template double oneNorm(Block<T>);
MAT_FOR_EACH_FIELD(INSTANTIATE)

} // namespace mat::runtime::algebra
