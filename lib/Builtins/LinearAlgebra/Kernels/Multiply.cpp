// The matrix product: plain loops when small, else BLAS or a tiled kernel.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Kernels/Kernels.h"
#include "MatDialect/Builtins/Blas.h"
#include "MatDialect/Runtime/Kernels/Arithmetic.h"
#include "MatDialect/Runtime/Summation.h"

#include <atomic>
#include <climits>
#include <cstring>
#include <vector>

#ifndef __wasm__
#include <cblas.h>
#endif

using namespace mat::runtime::algebra;

template <typename T>
static void clear(Block<T> c) {
  for (int64_t j = 0; j < c.columns; ++j)
    std::fill_n(c.column(j), c.rows, T());
}

/// Computes `Height` elements of column `j` of `c` from `top` on, with their
/// sums in registers.
template <int Height, typename T>
static void multiplyRows(auto factorOfA, Block<T> b, Block<T> c, int64_t top,
                         int64_t j, Update update) {
  bool assigns = update == Update::Assign;
  T sums[Height] = {};
  if (!assigns)
    std::copy_n(c.column(j) + top, Height, sums);
  for (int64_t k = 0; k < b.rows; ++k) {
    T factor = assigns ? b(k, j) : -b(k, j);
    for (int i = 0; i < Height; ++i)
      sums[i] += mat::kernels::timesKernel(factorOfA(top + i, k), factor);
  }
  std::copy_n(sums, Height, c.column(j) + top);
}

/// Each element is summed in order, as generated code does it.
template <typename T>
static void multiplyInOrder(Block<T> a, Block<T> b, Block<T> c, Update update,
                            Form form) {
  auto multiplyAll = [&](auto factorOfA) {
    for (int64_t j = 0; j < c.columns; ++j) {
      int64_t top = 0;
      for (; top + 8 <= c.rows; top += 8)
        multiplyRows<8>(factorOfA, b, c, top, j, update);
      for (; top + 2 <= c.rows; top += 2)
        multiplyRows<2>(factorOfA, b, c, top, j, update);
      if (top < c.rows)
        multiplyRows<1>(factorOfA, b, c, top, j, update);
    }
  };
  if (form == Form::Plain)
    multiplyAll([=](int64_t i, int64_t k) { return a(i, k); });
  else
    multiplyAll([=](int64_t i, int64_t k) { return conjugate(a(k, i)); });
}

#ifndef __wasm__

static std::atomic<int> &getBlasThreads() {
  static std::atomic<int> count = openblas_get_num_threads();
  return count;
}

void mat::runtime::setBlasThreads(int count) {
  openblas_set_num_threads(getBlasThreads() = count);
}

namespace {
/// OpenBLAS shares even small products, and its threads then spin for many
/// milliseconds on the cores that our loops need.
struct ThreadsForProduct {
  explicit ThreadsForProduct(double multiplications) {
    constexpr double minShared = 2e6;
    if (getBlasThreads() > 1 && multiplications < minShared)
      openblas_set_num_threads(1);
  }
  ~ThreadsForProduct() { openblas_set_num_threads(getBlasThreads()); }
};
} // namespace

/// BLAS takes a real scalar by value and a complex one by address.
template <typename T>
static auto blasScalar(const T &scalar) {
  if constexpr (std::floating_point<T>)
    return scalar;
  else
    return &scalar;
}

template <typename T>
static void multiplyLarge(Block<T> a, Block<T> b, Block<T> c, Update update,
                          Form form) {
  if (std::max({a.stride, b.stride, c.stride, a.columns, b.columns}) > INT_MAX)
    return multiplyInOrder(a, b, c, update, form);
  ThreadsForProduct threads(double(c.rows) * c.columns * b.rows);
  auto gemv = routineFor<T>(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv);
  auto gemm = routineFor<T>(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm);
  const T alpha = update == Update::Assign ? 1 : -1;
  const T beta = update == Update::Assign ? 0 : 1;
  auto transpose = form == Form::Plain ? CblasNoTrans : CblasConjTrans;
  bool isRow = c.rows == 1 && form == Form::Plain;
  // Older kernels of gemv scale the result by beta, which keeps a stray NaN.
  if (update == Update::Assign && (isRow || c.columns == 1))
    clear(c);
  if (isRow)
    gemv(CblasColMajor, CblasTrans, b.rows, b.columns, blasScalar(alpha),
         b.data, b.stride, a.data, a.stride, blasScalar(beta), c.data,
         c.stride);
  else if (c.columns == 1)
    gemv(CblasColMajor, transpose, a.rows, a.columns, blasScalar(alpha), a.data,
         a.stride, b.data, 1, blasScalar(beta), c.data, 1);
  else
    gemm(CblasColMajor, transpose, CblasNoTrans, c.rows, c.columns, b.rows,
         blasScalar(alpha), a.data, a.stride, b.data, b.stride,
         blasScalar(beta), c.data, c.stride);
}

#else

void mat::runtime::setBlasThreads(int) {}

namespace {
/// A register tile is two 128-bit vectors high and four columns wide, and the
/// packed panels of both operands stay in the second-level cache.
template <typename T>
constexpr int64_t tileRows = 32 / sizeof(T);
constexpr int64_t tileColumns = 4, panelDepth = 256, panelRows = 128;
} // namespace

/// Adds the product of two packed slivers to `c`, which is at most one tile.
template <typename T>
static void multiplyTile(const T *a, const T *b, int64_t depth, Block<T> c) {
  using Column [[gnu::vector_size(32)]] = T;
  Column sums[tileColumns] = {};
  for (int64_t k = 0; k < depth; ++k, a += tileRows<T>, b += tileColumns) {
    Column column;
    std::memcpy(&column, a, sizeof column);
    for (int j = 0; j < tileColumns; ++j)
      sums[j] += column * b[j];
  }
  T tile[tileColumns][tileRows<T>];
  std::memcpy(tile, sums, sizeof tile);
  for (int64_t j = 0; j < c.columns; ++j)
    for (int64_t i = 0; i < c.rows; ++i)
      c(i, j) += tile[j][i];
}

/// Lays out `element(line, k)` in slivers of `width` lines, padded with zeros.
template <typename T>
static void pack(std::vector<T> &packed, int64_t lines, int64_t width,
                 int64_t depth, auto element) {
  packed.resize((lines + width - 1) / width * width * depth);
  T *out = packed.data();
  for (int64_t first = 0; first < lines; first += width)
    for (int64_t k = 0; k < depth; ++k)
      for (int64_t line = first; line < first + width; ++line)
        *out++ = line < lines ? element(line, k) : T();
}

template <typename T>
static void multiplyLarge(Block<T> a, Block<T> b, Block<T> c, Update update,
                          Form form) {
  multiplyInOrder(a, b, c, update, form);
}

template <std::floating_point T>
static void multiplyLarge(Block<T> a, Block<T> b, Block<T> c, Update update,
                          Form form) {
  if (c.columns == 1)
    return multiplyInOrder(a, b, c, update, form);
  if (update == Update::Assign)
    clear(c);
  T sign = update == Update::Assign ? 1 : -1;
  std::vector<T> left, right;
  for (int64_t inner = 0; inner < b.rows; inner += panelDepth) {
    int64_t depth = std::min(panelDepth, b.rows - inner);
    pack(right, c.columns, tileColumns, depth,
         [&](int64_t j, int64_t k) { return sign * b(inner + k, j); });
    for (int64_t top = 0; top < c.rows; top += panelRows) {
      int64_t height = std::min(panelRows, c.rows - top);
      pack(left, height, tileRows<T>, depth, [&](int64_t i, int64_t k) {
        return form == Form::Plain ? a(top + i, inner + k)
                                   : a(inner + k, top + i);
      });
      for (int64_t j = 0; j < c.columns; j += tileColumns)
        for (int64_t i = 0; i < height; i += tileRows<T>)
          multiplyTile(&left[i * depth], &right[j * depth], depth,
                       c.block(top + i, j, std::min(tileRows<T>, height - i),
                               std::min(tileColumns, c.columns - j)));
    }
  }
}

#endif

namespace mat::runtime::algebra {

template <typename T>
void multiply(Block<T> a, Block<T> b, Block<T> c, Update update, Form formOfA) {
  if (c.isEmpty())
    return;
  if (isOrderedProduct(c.rows * c.columns, b.rows))
    multiplyInOrder(a, b, c, update, formOfA);
  else
    multiplyLarge(a, b, c, update, formOfA);
}

#define INSTANTIATE(T)                                                         \
  template void multiply(Block<T>, Block<T>, Block<T>, Update, Form);
MAT_FOR_EACH_FIELD(INSTANTIATE)
INSTANTIATE(float)
INSTANTIATE(std::complex<float>)

} // namespace mat::runtime::algebra
