// Sparse matrices.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/CAPI/Host.h"

#include "Sparse/SparseMatrix.h"

using namespace mat::capi;
using namespace mat::runtime;
using namespace mat::runtime::algebra;

static Result<Value> createSparse(Host &host, const MatSparseParts &parts) {
  Context &context = *host.context;
  if (parts.numRows < 0 || parts.numColumns < 0)
    return refuse(host, "An extent is negative.");
  MAT_TRY(checkSparseExtents(context, parts.numRows, parts.numColumns));
  std::span starts(parts.starts, parts.numColumns + 1);
  if (starts[0] != 0 || !std::ranges::is_sorted(starts))
    return refuse(host, "The starts of the columns must ascend from zero.");
  SparseMatrix matrix(parts.numRows, parts.isLogical);
  MAT_TRY(matrix.reserve(context, parts.numColumns, starts.back()));
  ColumnEntries entries;
  for (int64_t column = 0; column < parts.numColumns; ++column) {
    for (int64_t k = starts[column]; k < starts[column + 1]; ++k) {
      if (parts.rows[k] < 0 || parts.rows[k] >= parts.numRows)
        return refuse(host, "A row is outside of the sparse matrix.");
      Complex value(parts.real[k], parts.imaginary ? parts.imaginary[k] : 0);
      if (value != 0.0)
        entries.emplace_back(parts.rows[k], parts.isLogical ? 1 : value);
    }
    entries.flushTo(matrix, parts.isLogical ? ColumnEntries::Repeats::KeepLast
                                            : ColumnEntries::Repeats::Add);
  }
  return toValue(std::move(matrix));
}

MatValue matSparseCreate(MatContext context, const MatSparseParts *parts) {
  return wrap(unwrap(context), createSparse(unwrap(context), *parts));
}

MatStatus matSparseGetParts(MatValue sparse, MatSparseParts *parts) {
  if (!getValue(sparse).is(Class::Sparse))
    return sparse.ptr
               ? wrap(refuse(unwrap(sparse).host, "The value is not sparse."))
               : MatStatusError;
  const SparseMatrix &matrix = matrixOf(getValue(sparse));
  *parts = {
      matrix.rows,          matrix.columns(),
      matrix.starts.data(), matrix.rowOf.data(),
      matrix.real.data(),   matrix.isComplex() ? matrix.imag.data() : nullptr,
      matrix.logical};
  return MatStatusOk;
}
