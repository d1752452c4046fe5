// The elements of a NumPy array or scalar.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_PYTHON_NATIVE_MEMORY_H
#define MATDIALECT_PYTHON_NATIVE_MEMORY_H

#include "Session.h"

namespace mat::python {

/// It needs none of NumPy's C API, so that one build serves every version.
class Memory {
public:
  Memory() = default;
  Memory(const Memory &) = delete;
  ~Memory() {
    if (view.obj)
      PyBuffer_Release(&view);
  }

  /// Fails, and sets no exception, unless the elements are aligned numbers of
  /// a plain class that lie together in the order `C` or `F`.
  bool open(PyObject *object, char order);

  /// C order reverses the extents, and in `F` order a vector is a row.
  MatValue borrow(MatContext context) const { return make(context, true); }
  MatValue copy(MatContext context) const { return make(context, false); }

  bool overlaps(const Memory &other) const;

  /// Takes a list of one array for each plain dtype, which must stay alive.
  static void learnDtypes(PyObject *samples);

  Py_buffer view = {};
  MatClass cls = MatClassUndefined;
  bool isComplex = false;

private:
  bool peek(PyObject *array);
  bool request(PyObject *object);
  MatValue make(MatContext context, bool borrows) const;

  char order = 'C';
};

/// In bytes, or zero if the class is not plain.
size_t getElementSize(MatValue value);

} // namespace mat::python

#endif // MATDIALECT_PYTHON_NATIVE_MEMORY_H
