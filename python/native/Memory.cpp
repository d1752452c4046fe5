// The elements of a NumPy array or scalar.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory.h"

#include <algorithm>
#include <bit>
#include <string_view>

using namespace mat::python;

static constexpr int maxRank = 32;

/// `format` is that of the module `struct`.
static MatClass classify(std::string_view format, size_t size) {
  if (format.size() != 1)
    return MatClassUndefined;
  int step = std::countr_zero(size);
  if (std::string_view("bhilq").find(format[0]) != format.npos)
    return MatClass(MatClassInt8 + step);
  if (std::string_view("BHILQ").find(format[0]) != format.npos)
    return MatClass(MatClassUInt8 + step);
  return format[0] == 'd'   ? MatClassDouble
         : format[0] == 'f' ? MatClassSingle
         : format[0] == '?' ? MatClassLogical
                            : MatClassUndefined;
}

bool Memory::open(PyObject *object, char wanted) {
  if (PyObject_GetBuffer(object, &view, PyBUF_RECORDS_RO) < 0) {
    PyErr_Clear();
    return false;
  }
  // NumPy spells an unaligned or byte-swapped number with a prefix.
  std::string_view format = view.format;
  isComplex = format.starts_with('Z');
  cls = classify(format.substr(isComplex), view.itemsize);
  order = wanted;
  return cls != MatClassUndefined && view.ndim <= maxRank &&
         PyBuffer_IsContiguous(&view, order);
}

MatValue Memory::make(MatContext context, bool borrows) const {
  int64_t extents[maxRank] = {1};
  bool isRow = order == 'F' && view.ndim == 1;
  std::copy_n(view.shape, view.ndim, extents + isRow);
  if (order == 'C')
    std::reverse(extents, extents + view.ndim);
  int rank = view.ndim + isRow;
  return borrows
             ? matArrayBorrow(context, cls, isComplex, rank, extents, view.buf,
                              nullptr, nullptr)
             : matArrayCreate(context, cls, isComplex, rank, extents, view.buf);
}

bool Memory::overlaps(const Memory &other) const {
  auto start = reinterpret_cast<uintptr_t>(view.buf),
       otherStart = reinterpret_cast<uintptr_t>(other.view.buf);
  return std::max(start, otherStart) <
         std::min(start + view.len, otherStart + other.view.len);
}
