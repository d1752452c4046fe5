// MATLAB's values from Python's, and calls in both directions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Convert.h"
#include "Memory.h"

#include <cmath>

#include <string_view>
#include <utility>

using namespace mat::python;

namespace {
/// Each function gives a null value after setting an exception.
class Converter {
public:
  Converter(Session &session, bool borrows)
      : session(session), context(session.context), borrows(borrows) {}

  /// What the program has kept of a borrowed array becomes a copy.
  ~Converter() {
    for (MatValue array : borrowed)
      matArrayEndBorrow(array);
  }

  MatValue convert(PyObject *object) {
    if (Py_EnterRecursiveCall(" while converting a value to MATLAB"))
      return {};
    MatValue value = dispatch(object);
    Py_LeaveRecursiveCall();
    if (matValueIsNull(value) && !PyErr_Occurred())
      session.raise();
    return value;
  }

private:
  MatValue dispatch(PyObject *object);
  MatValue convertInteger(PyObject *object);
  MatValue convertArray(PyObject *object);
  MatValue convertOther(PyObject *object);
  MatValue convertSparse(PyObject *parts);
  MatValue convertCallable(PyObject *callable);
  bool setFields(MatValue structure, int64_t position, PyObject *dict);
  MatValue fill(MatValue container, PyObject *items);

  Session &session;
  MatContext context;
  bool borrows;
  std::vector<Ref> lenders;
  Values borrowed;
};

struct Callback {
  std::weak_ptr<Session> session;
  Ref callable;
};
} // namespace

/// A double, as every number is in MATLAB, unless that would round it.
MatValue Converter::convertInteger(PyObject *object) {
  int overflow;
  int64_t number = PyLong_AsLongLongAndOverflow(object, &overflow);
  if (!overflow && std::abs(double(number)) < 0x1p53)
    return matDoubleCreate(context, number);
  if (overflow)
    number = PyLong_AsUnsignedLongLong(object);
  return PyErr_Occurred()
             ? MatValue()
             : matArrayCreate(context,
                              overflow ? MatClassUInt64 : MatClassInt64, false,
                              0, nullptr, &number);
}

MatValue Converter::convertArray(PyObject *object) {
  Memory memory;
  if (!memory.open(object, 'F'))
    return convertOther(object);
  if (!borrows || memory.view.len <= memory.view.itemsize)
    return memory.copy(context);
  lenders.emplace_back(Py_NewRef(object));
  borrowed.push_back(memory.borrow(context));
  return matValueCopy(borrowed.back());
}

bool Converter::setFields(MatValue structure, int64_t position,
                          PyObject *dict) {
  Ref entries(PyObject_CallMethod(bridge, "list_fields", "(O)", dict));
  for (Py_ssize_t k = 0; entries && k < PyList_Size(entries.get()); ++k) {
    const char *name;
    PyObject *item;
    if (!PyArg_ParseTuple(PyList_GetItem(entries.get(), k), "sO", &name, &item))
      return false;
    Values field{convert(item)};
    if (matValueIsNull(field[0]) ||
        matStructSetField(structure, position, name, field[0]) != MatStatusOk)
      return false;
  }
  return bool(entries);
}

/// Takes over `container`.
MatValue Converter::fill(MatValue container, PyObject *items) {
  bool isFine = true;
  for (int64_t k = 0; isFine && k < matValueGetNumElements(container); ++k) {
    Ref item(PySequence_GetItem(items, k));
    if (item && matValueGetClass(container) == MatClassStruct) {
      isFine = setFields(container, k, item.get());
      continue;
    }
    Values element{item ? convert(item.get()) : MatValue()};
    isFine = !matValueIsNull(element[0]) &&
             matElementSet(container, k, element[0]) == MatStatusOk;
  }
  if (isFine)
    return container;
  matValueDestroy(container);
  return {};
}

MatValue Converter::convertSparse(PyObject *description) {
  long long rows, columns;
  int isLogical;
  const char *data[4];
  Py_ssize_t bytes[4];
  if (!PyArg_ParseTuple(description, "LLy#y#y#y#p", &rows, &columns, &data[0],
                        &bytes[0], &data[1], &bytes[1], &data[2], &bytes[2],
                        &data[3], &bytes[3], &isLogical))
    return {};
  MatSparseParts parts{rows,
                       columns,
                       reinterpret_cast<const int64_t *>(data[0]),
                       reinterpret_cast<const int64_t *>(data[1]),
                       reinterpret_cast<const double *>(data[2]),
                       bytes[3] ? reinterpret_cast<const double *>(data[3])
                                : nullptr,
                       bool(isLogical)};
  return matSparseCreate(context, &parts);
}

static MatStatus callBack(MatContext context, intptr_t numResults,
                          MatValue *results, intptr_t numArguments,
                          const MatValue *arguments, void *data) {
  Gil gil;
  auto &callback = *static_cast<Callback *>(data);
  std::shared_ptr<Session> session = callback.session.lock();
  if (!session)
    return matErrorRaise(context, "Python:ended", "The program has ended.");
  Ref given(PyTuple_New(numArguments));
  for (intptr_t k = 0; given && k < numArguments; ++k)
    if (Ref item = toPython(*session, matValueCopy(arguments[k])))
      PyTuple_SetItem(given.get(), k, item.release());
    else
      given.reset();
  Ref returned(given ? PyObject_CallMethod(bridge, "call_back", "OOn",
                                           callback.callable.get(), given.get(),
                                           numResults)
                     : nullptr);
  Converter converter(*session, /*borrows=*/false);
  for (Py_ssize_t k = 0; returned && k < PyList_Size(returned.get()); ++k) {
    results[k] = converter.convert(PyList_GetItem(returned.get(), k));
    if (matValueIsNull(results[k]))
      return session->keepException();
  }
  return returned ? MatStatusOk : session->keepException();
}

MatValue Converter::convertCallable(PyObject *callable) {
  auto destroy = [](void *data) {
    Gil gil;
    delete static_cast<Callback *>(data);
  };
  return matFunctionCreate(
      context, callBack, destroy,
      new Callback{session.weak_from_this(), Ref(Py_NewRef(callable))});
}

/// Asks the bridge what to make of `object`.
MatValue Converter::convertOther(PyObject *object) {
  Ref answer(PyObject_CallMethod(bridge, "adapt", "(O)", object));
  const char *word, *bytes;
  Py_ssize_t size;
  PyObject *content;
  if (!answer ||
      !PyArg_ParseTuple(answer.get(), "sOy#", &word, &content, &bytes, &size))
    return {};
  std::string_view form = word;
  if (form == "same")
    return convert(content);
  if (form == "sparse")
    return convertSparse(content);
  if (form == "callable")
    return convertCallable(content);
  auto *create = form == "cell"     ? matCellCreate
                 : form == "string" ? matStringsCreate
                                    : matStructCreate;
  return fill(
      create(context, size / 8, reinterpret_cast<const int64_t *>(bytes)),
      content);
}

MatValue Converter::dispatch(PyObject *object) {
  if (PyFloat_Check(object))
    return matDoubleCreate(context, PyFloat_AsDouble(object));
  if (PyBool_Check(object))
    return matLogicalCreate(context, object == Py_True);
  if (PyLong_Check(object))
    return convertInteger(object);
  if (Py_IS_TYPE(object, arrayType))
    return convertArray(object);
  if (PyUnicode_Check(object)) {
    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(object, &length);
    return text ? matCharsCreate(context, text, length) : MatValue();
  }
  if (!Py_IS_TYPE(object, valueType))
    return convertOther(object);
  auto *held = reinterpret_cast<ValueObject *>(object);
  if (held->session.get() == &session)
    return matValueCopy(held->value);
  PyErr_SetString(PyExc_ValueError,
                  "a MATLAB object belongs to the program and the thread that "
                  "made it");
  return {};
}

PyObject *mat::python::callFunction(PyObject *self, PyObject *parameters) {
  Py_ssize_t numResults;
  PyObject *given;
  if (!PyArg_ParseTuple(parameters, "nO!", &numResults, &PyTuple_Type, &given))
    return nullptr;
  auto &[base, session, function] = *reinterpret_cast<ValueObject *>(self);
  Session::Turn turn(*session);
  Converter converter(*session, /*borrows=*/true);
  Values arguments, results(std::max<Py_ssize_t>(numResults, 1));
  for (Py_ssize_t k = 0; k < PyTuple_Size(given); ++k) {
    arguments.push_back(converter.convert(PyTuple_GetItem(given, k)));
    if (matValueIsNull(arguments.back()))
      return nullptr;
  }
  if (session->run(function, numResults, results.data(), arguments) !=
      MatStatusOk)
    return session->raise();
  Ref list(PyList_New(0));
  for (MatValue &result : results) {
    Ref item = toPython(*session, std::exchange(result, {}));
    if (!list || !item || PyList_Append(list.get(), item.get()) < 0)
      return nullptr;
  }
  return list.release();
}
