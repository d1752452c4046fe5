// Python's values from MATLAB's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Convert.h"

#include <string>
#include <utility>

using namespace mat::python;

static Ref build(size_t count, auto makeItem) {
  Ref list(PyList_New(count));
  for (size_t k = 0; list && k < count; ++k) {
    Ref item = makeItem(k);
    if (!item)
      return nullptr;
    PyList_SetItem(list.get(), k, item.release());
  }
  return list;
}

static PyObject *getShape(MatValue value) {
  return build(matValueGetRank(value),
               [&](size_t k) {
                 return Ref(PyLong_FromLongLong(matValueGetExtent(value, k)));
               })
      .release();
}

static Ref convertText(MatValue value) {
  std::string text;
  matTextGet(value, appendText, &text);
  return decode(text);
}

/// Null for an array that is no number, truth or text of Python's own.
static Ref convertSimple(MatValue value) {
  MatClass cls = matValueGetClass(value);
  bool isComplex = matValueIsComplex(value);
  int64_t count = matValueGetNumElements(value);
  if (count == 1 && cls == MatClassDouble && !isComplex)
    return Ref(PyFloat_FromDouble(matArrayGetDouble(value, 0)));
  if (count == 1 && cls == MatClassLogical)
    return Ref(PyBool_FromLong(matArrayGetDouble(value, 0) != 0));
  if (cls == MatClassChar &&
      (count == 0 || count == matValueGetExtent(value, 1)))
    return convertText(value);
  return nullptr;
}

/// NumPy may write to the elements, so nothing else may see them.
static Ref convertArray(Session &session, MatValue &value) {
  if (!matArrayGetMutableData(value) && matValueGetNumElements(value) > 0)
    return session.raise();
  const char *name = matValueGetClassName(value);
  int isComplex = matValueIsComplex(value);
  PyObject *shape = getShape(value);
  return Ref(
      PyObject_CallMethod(bridge, "make_array", "siNN", name, isComplex, shape,
                          hold(session, std::exchange(value, {})).release()));
}

static Ref convertStruct(Session &session, MatValue value, int64_t position) {
  Ref fields(PyDict_New());
  for (intptr_t k = 0; fields && k < matStructGetNumFields(value); ++k) {
    std::string name;
    matStructGetFieldName(value, k, appendText, &name);
    Ref item = toPython(session, matStructGetFieldAt(value, position, k));
    if (!item ||
        PyDict_SetItemString(fields.get(), name.c_str(), item.get()) < 0)
      return nullptr;
  }
  return fields;
}

static Ref convertContainer(Session &session, MatValue value) {
  Ref items = build(matValueGetNumElements(value), [&](size_t k) {
    return matValueGetClass(value) == MatClassStruct
               ? convertStruct(session, value, k)
               : toPython(session, matElementGet(value, k));
  });
  if (!items)
    return nullptr;
  return Ref(PyObject_CallMethod(bridge, "make_container", "sNO",
                                 matValueGetClassName(value), getShape(value),
                                 items.get()));
}

static Ref convertSparse(MatValue value) {
  MatSparseParts parts;
  matSparseGetParts(value, &parts);
  Py_ssize_t bytes = 8 * parts.starts[parts.numColumns];
  return Ref(PyObject_CallMethod(
      bridge, "make_sparse", "Ny#y#y#y#i", getShape(value), parts.starts,
      Py_ssize_t(8 * (parts.numColumns + 1)), parts.rows, bytes, parts.real,
      bytes, parts.imaginary, bytes, int(parts.isLogical)));
}

static Ref convert(Session &session, MatValue &value) {
  switch (matValueGetClass(value)) {
  case MatClassUndefined:
    return Ref(Py_NewRef(Py_None));
  case MatClassSparse:
    return convertSparse(value);
  case MatClassString:
  case MatClassCell:
  case MatClassStruct:
    return convertContainer(session, value);
  case MatClassFunction:
  case MatClassObject:
    return Ref(
        PyObject_CallMethod(bridge, "make_opaque", "N",
                            hold(session, std::exchange(value, {})).release()));
  default:
    Ref simple = convertSimple(value);
    return simple || PyErr_Occurred() ? std::move(simple)
                                      : convertArray(session, value);
  }
}

Ref mat::python::toPython(Session &session, MatValue value) {
  Ref result;
  if (!Py_EnterRecursiveCall(" while converting a value from MATLAB")) {
    result = convert(session, value);
    Py_LeaveRecursiveCall();
  }
  matValueDestroy(value);
  return result;
}
