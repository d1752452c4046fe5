// The path of a call of a function under `@jit`.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dispatch.h"

#include "Memory.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

using namespace mat::python;

namespace {

/// What a call needs of a Code. Another thread may replace that meanwhile.
struct Callee {
  PyObject *owner, *finish, *explain;
  ValueObject *function;
  std::string_view results;
  int mayRunLong;
};

/// The fields of a `matdialect.dispatcher.Code`, borrowed from `owner`.
struct Code : Callee {
  struct Assumption {
    PyObject *place, *name, *object;
  };

  bool read(PyObject *code);
  bool isCurrent() const;

  std::string_view written;
  std::vector<Assumption> assumptions;
};

/// Elements that are on the stack unless there are many.
template <typename T>
class Few : public std::span<T> {
public:
  explicit Few(size_t count)
      : std::span<T>(count <= room ? reinterpret_cast<T *>(bytes)
                                   : std::allocator<T>().allocate(count),
                     count) {
    for (T &element : *this)
      new (&element) T();
  }
  Few(const Few &) = delete;
  ~Few() {
    std::destroy(this->begin(), this->end());
    if (this->size() > room)
      std::allocator<T>().deallocate(this->data(), this->size());
  }

private:
  static constexpr size_t room = 16;
  alignas(T) char bytes[room * sizeof(T)];
};

/// What code is chosen by, of one argument.
struct Form {
  char letter, cls, rank, width;
};

/// The arguments of one call.
class Arguments {
public:
  explicit Arguments(PyObject *tuple)
      : objects(Py_SIZE(tuple)), memories(objects.size()),
        forms(objects.size()) {
    for (size_t k = 0; k < objects.size(); ++k)
      objects[k] = PyTuple_GetItem(tuple, k);
  }

  /// Finds the key, and says whether all can be passed as they are.
  bool describe();
  std::string_view getKey() const {
    return {reinterpret_cast<const char *>(forms.data()), forms.size_bytes()};
  }
  /// Whether what the code writes to is writable, and seen by no other.
  bool allow(const Code &code) const;
  PyObject *call(Callee code);

private:
  MatValue box(MatContext context, size_t position) const;
  Ref unbox(Session &session, MatValue &result, char form) const;

  Few<PyObject *> objects;
  Few<Memory> memories;
  Few<Form> forms;
};

struct Dispatcher {
  PyObject base;
  std::vector<std::pair<std::string, Code>> *known;
};
} // namespace

bool Code::read(PyObject *code) {
  const char *texts[2];
  Py_ssize_t sizes[2];
  PyObject *list;
  if (!PyArg_ParseTuple(code, "O!y#y#pOOO!", valueType, &function, &texts[0],
                        &sizes[0], &texts[1], &sizes[1], &mayRunLong, &finish,
                        &explain, &PyList_Type, &list))
    return false;
  owner = code;
  results = {texts[0], size_t(sizes[0])};
  written = {texts[1], size_t(sizes[1])};
  for (Py_ssize_t k = 0; k < PyList_Size(list); ++k) {
    auto &[place, name, object] = assumptions.emplace_back();
    if (!PyArg_ParseTuple(PyList_GetItem(list, k), "OOO", &place, &name,
                          &object))
      return false;
  }
  return true;
}

bool Code::isCurrent() const {
  return std::ranges::all_of(assumptions, [](const Assumption &assumption) {
    auto [place, name, object] = assumption;
    if (PyDict_Check(place))
      return PyDict_GetItemWithError(place, name) == object;
    Ref present(PyObject_GetAttr(place, name));
    if (!present)
      PyErr_Clear();
    return present.get() == object;
  });
}

bool Arguments::describe() {
  constexpr Py_ssize_t maxWidth = 4;
  for (size_t k = 0; k < objects.size(); ++k) {
    PyTypeObject *type = Py_TYPE(objects[k]);
    char letter = type == &PyFloat_Type     ? 'f'
                  : type == &PyLong_Type    ? 'i'
                  : type == &PyBool_Type    ? 'b'
                  : type == &PyComplex_Type ? 'c'
                  : type == arrayType       ? 'a'
                                            : 's';
    forms[k].letter = letter;
    if (letter != 'a' && letter != 's')
      continue;
    Memory &memory = memories[k];
    if ((letter == 's' && !PyType_IsSubtype(type, scalarType)) ||
        !memory.open(objects[k], 'C') ||
        (letter == 's') != (memory.view.ndim == 0))
      return false;
    int rank = memory.view.ndim;
    Py_ssize_t width = rank > 1 ? memory.view.shape[rank - 1] : 0;
    forms[k] = {letter, char(2 * memory.cls + memory.isComplex), char(rank),
                char(width <= maxWidth ? width : 0)};
  }
  return true;
}

bool Arguments::allow(const Code &code) const {
  for (size_t k = 0; k < code.written.size(); ++k)
    if (code.written[k] &&
        (memories[k].view.readonly ||
         std::ranges::any_of(memories, [&](const Memory &other) {
           return &other != &memories[k] && other.overlaps(memories[k]);
         })))
      return false;
  return true;
}

MatValue Arguments::box(MatContext context, size_t position) const {
  const Memory &memory = memories[position];
  PyObject *object = objects[position];
  if (memory.cls != MatClassUndefined)
    return memory.view.ndim ? memory.borrow(context) : memory.copy(context);
  if (Py_IS_TYPE(object, &PyFloat_Type))
    return matDoubleCreate(context, PyFloat_AsDouble(object));
  if (Py_IS_TYPE(object, &PyBool_Type))
    return matLogicalCreate(context, object == Py_True);
  if (Py_IS_TYPE(object, &PyComplex_Type)) {
    double parts[] = {PyComplex_RealAsDouble(object),
                      PyComplex_ImagAsDouble(object)};
    return matArrayCreate(context, MatClassDouble, true, 0, nullptr, parts);
  }
  long long number = PyLong_AsLongLong(object);
  return number == -1 && PyErr_Occurred()
             ? MatValue()
             : matArrayCreate(context, MatClassInt64, false, 0, nullptr,
                              &number);
}

/// An array is the argument whose memory it is, or else a buffer.
Ref Arguments::unbox(Session &session, MatValue &result, char form) const {
  MatClass cls = matValueGetClass(result);
  if (form == 'a') {
    for (size_t k = 0; k < objects.size(); ++k) {
      const Py_buffer &view = memories[k].view;
      if (view.buf == matArrayGetData(result) && memories[k].cls == cls &&
          view.len == view.itemsize * matValueGetNumElements(result))
        return Ref(Py_NewRef(objects[k]));
    }
    return hold(session, std::exchange(result, {}));
  }
  if (cls == MatClassDouble)
    return Ref(PyFloat_FromDouble(
        *static_cast<const double *>(matArrayGetData(result))));
  if (cls == MatClassInt64 || cls == MatClassUInt64) {
    int64_t bits = *static_cast<const int64_t *>(matArrayGetData(result));
    return Ref(cls == MatClassInt64 ? PyLong_FromLongLong(bits)
                                    : PyLong_FromUnsignedLongLong(bits));
  }
  double number = matArrayGetDouble(result, 0);
  return Ref(cls == MatClassLogical  ? PyBool_FromLong(number != 0)
             : cls == MatClassSingle ? PyFloat_FromDouble(number)
                                     : PyLong_FromDouble(number));
}

/// NumPy's scalars hold their number right after the header. Calling the class
/// would parse arguments and look for conversions.
static Ref makeScalar(PyObject *type, MatValue number) {
  Ref scalar(PyType_GenericAlloc(reinterpret_cast<PyTypeObject *>(type), 0));
  if (scalar)
    memcpy(scalar.get() + 1, matArrayGetData(number), getElementSize(number));
  return scalar;
}

PyObject *Arguments::call(Callee code) {
  Ref owner(Py_NewRef(code.owner));
  Session &session = *code.function->session;
  Session::Turn turn(session);
  size_t numResults = code.results.size();
  Few<MatValue> values(objects.size() + std::max<size_t>(numResults, 1));
  std::span arguments(values.data(), objects.size());
  MatValue *results = values.data() + objects.size();

  auto run = [&]() -> Ref {
    for (size_t k = 0; k < objects.size(); ++k)
      if (matValueIsNull(arguments[k] = box(session.context, k)))
        return PyErr_Occurred() ? nullptr : session.raise(code.explain);
    // Releasing the GIL would cost more than all of a function without loops.
    MatValue function = code.function->value;
    if ((code.mayRunLong
             ? session.run(function, numResults, results, arguments)
             : matFunctionCall(function, numResults, results, arguments.size(),
                               arguments.data())) != MatStatusOk)
      return session.raise(code.explain);
    if (code.finish == Py_None)
      return numResults ? unbox(session, results[0], 'n')
                        : Ref(Py_NewRef(Py_None));
    if (PyType_Check(code.finish) &&
        matValueGetClass(results[0]) != MatClassLogical)
      return makeScalar(code.finish, results[0]);
    Ref returned(PyTuple_New(numResults));
    for (size_t k = 0; returned && k < numResults; ++k)
      if (Ref item = unbox(session, results[k], code.results[k]))
        PyTuple_SetItem(returned.get(), k, item.release());
      else
        returned.reset();
    return Ref(returned ? PyObject_CallObject(code.finish, returned.get())
                        : nullptr);
  };
  Ref result = run();
  std::ranges::for_each(values, matValueDestroy);
  return result.release();
}

PyObject *mat::python::invoke(PyObject *, PyObject *parameters) {
  PyObject *description, *given;
  Code code;
  if (!PyArg_ParseTuple(parameters, "OO!", &description, &PyTuple_Type,
                        &given) ||
      !code.read(description))
    return nullptr;
  Arguments arguments(given);
  if (!arguments.describe())
    return PyErr_Format(PyExc_TypeError, "an argument cannot be passed");
  return arguments.call(code);
}

static auto &getKnown(PyObject *self) {
  auto *&known = reinterpret_cast<Dispatcher *>(self)->known;
  if (!known)
    known = new std::remove_reference_t<decltype(*known)>;
  return *known;
}

static PyObject *dispatch(PyObject *self, PyObject *given, PyObject *named) {
  Arguments arguments(given);
  bool isPlain = (!named || PyDict_Size(named) == 0) && arguments.describe();
  if (isPlain)
    for (auto &[key, code] : getKnown(self))
      if (key == arguments.getKey() && code.isCurrent() &&
          !code.function->session->isBusy() && arguments.allow(code))
        return arguments.call(code);
  return PyObject_CallMethod(
      self, "_miss", "OOy#", given, named ? named : Py_None,
      isPlain ? arguments.getKey().data() : nullptr, arguments.getKey().size());
}

/// The subclass keeps the code alive, where Python's collector can see it.
static PyObject *remember(PyObject *self, PyObject *parameters) {
  const char *text;
  Py_ssize_t size;
  PyObject *description;
  Code code;
  if (!PyArg_ParseTuple(parameters, "y#O", &text, &size, &description) ||
      !code.read(description))
    return nullptr;
  std::string key(text, size);
  std::erase_if(getKnown(self), [&](auto &old) { return old.first == key; });
  getKnown(self).emplace_back(key, code);
  Py_RETURN_NONE;
}

static void destroy(PyObject *self) {
  PyTypeObject *type = Py_TYPE(self);
  delete reinterpret_cast<Dispatcher *>(self)->known;
  reinterpret_cast<freefunc>(PyType_GetSlot(type, Py_tp_free))(self);
  Py_DECREF(reinterpret_cast<PyObject *>(type));
}

static PyMethodDef methods[] = {{"_remember", remember, METH_VARARGS}, {}};
static PyType_Slot slots[] = {
    {Py_tp_call, reinterpret_cast<void *>(dispatch)},
    {Py_tp_dealloc, reinterpret_cast<void *>(destroy)},
    {Py_tp_methods, methods},
    {}};
PyType_Spec mat::python::dispatcherSpec = {
    "matdialect._native.Dispatcher", sizeof(Dispatcher), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
