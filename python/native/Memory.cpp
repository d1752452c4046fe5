// The elements of a NumPy array or scalar.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory.h"

#include <algorithm>
#include <bit>
#include <numeric>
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

bool Memory::request(PyObject *object) {
  if (PyObject_GetBuffer(object, &view, PyBUF_RECORDS_RO) < 0) {
    PyErr_Clear();
    return false;
  }
  // NumPy spells an unaligned or byte-swapped number with a prefix.
  std::string_view format = view.format;
  isComplex = format.starts_with('Z');
  cls = classify(format.substr(isComplex), view.itemsize);
  return cls != MatClassUndefined && PyBuffer_IsContiguous(&view, order);
}

namespace {
/// The start of an `ndarray`, which NumPy's ABI fixes in versions 1 and 2.
struct ArrayObject {
  enum Flags { InC = 1, InF = 2, Aligned = 0x100, Writable = 0x400 };
  PyObject base;
  char *data;
  int rank;
  Py_ssize_t *shape, *strides;
  PyObject *owner, *dtype;
  int flags;
};

struct Dtype {
  PyObject *object;
  MatClass cls;
  bool isComplex;
  Py_ssize_t size;
};
} // namespace

static std::vector<Dtype> dtypes;

void Memory::learnDtypes(PyObject *samples) {
  for (Py_ssize_t k = 0; k < PyList_Size(samples); ++k) {
    PyObject *sample = PyList_GetItem(samples, k);
    if (Memory memory; Py_IS_TYPE(sample, arrayType) && memory.request(sample))
      dtypes.push_back({reinterpret_cast<ArrayObject *>(sample)->dtype,
                        memory.cls, memory.isComplex, memory.view.itemsize});
  }
}

/// Asking NumPy for a buffer would take as long as the rest of a call.
bool Memory::peek(PyObject *object) {
  auto &array = *reinterpret_cast<ArrayObject *>(object);
  auto dtype = std::ranges::find(dtypes, array.dtype, &Dtype::object);
  int needed = ArrayObject::Aligned |
               (order == 'C' ? ArrayObject::InC : ArrayObject::InF);
  if (dtype == dtypes.end() || (array.flags & needed) != needed)
    return false;
  cls = dtype->cls;
  isComplex = dtype->isComplex;
  view.buf = array.data;
  view.itemsize = dtype->size;
  view.len = std::reduce(array.shape, array.shape + array.rank, dtype->size,
                         std::multiplies());
  view.readonly = !(array.flags & ArrayObject::Writable);
  view.ndim = array.rank;
  view.shape = array.shape;
  return true;
}

bool Memory::open(PyObject *object, char wanted) {
  order = wanted;
  return ((Py_IS_TYPE(object, arrayType) && peek(object)) || request(object)) &&
         view.ndim <= maxRank;
}

MatValue Memory::make(MatContext context, bool borrows) const {
  int64_t extents[maxRank];
  extents[0] = 1;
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

size_t mat::python::getElementSize(MatValue value) {
  static constexpr size_t byClass[] = {0, 8, 4, 1, 2, 4, 8, 1, 2, 4, 8, 1, 2};
  size_t cls = matValueGetClass(value);
  return cls < std::size(byClass) ? byClass[cls] << matValueIsComplex(value)
                                  : 0;
}
