// The path of a call of a function under `@jit`.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dispatch.h"

#include "Memory.h"

#include <algorithm>
#include <memory_resource>
#include <string>
#include <utility>

using namespace mat::python;

namespace {

/// The fields of a `matdialect.dispatcher.Code`. They are borrowed from
/// `owner`.
struct Code {
  struct Assumption {
    PyObject *place, *name, *object;
  };

  bool read(PyObject *code);
  bool isCurrent() const;

  PyObject *owner, *finish, *explain;
  ValueObject *function;
  std::string_view results, written;
  int mayRunLong;
  std::vector<Assumption> assumptions;
};

/// Most calls allocate nothing but this, on the stack.
class Scratch {
public:
  std::pmr::memory_resource *get() { return &resource; }

private:
  char bytes[4096];
  std::pmr::monotonic_buffer_resource resource{bytes, sizeof(bytes)};
};

/// The arguments of one call.
class Arguments {
public:
  explicit Arguments(PyObject *tuple)
      : objects(PyTuple_Size(tuple), scratch.get()),
        memories(objects.size(), scratch.get()), key(scratch.get()) {
    for (size_t k = 0; k < objects.size(); ++k)
      objects[k] = PyTuple_GetItem(tuple, k);
  }

  /// Fills `key`, and says whether all can be passed as they are.
  bool describe();
  /// Whether what the code writes to is writable, and seen by no other.
  bool allow(const Code &code) const;
  PyObject *call(const Code &code);

private:
  MatValue box(MatContext context, size_t position) const;
  Ref unbox(Session &session, MatValue &result, char form) const;

  Scratch scratch;
  std::pmr::vector<PyObject *> objects;
  std::pmr::vector<Memory> memories;

public:
  std::pmr::string key;
};

struct Dispatcher {
  PyObject base;
  std::vector<std::pair<std::string, std::shared_ptr<Code>>> *known;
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
    key += letter;
    if (letter != 'a' && letter != 's')
      continue;
    Memory &memory = memories[k];
    if ((letter == 's' && !PyType_IsSubtype(type, scalarType)) ||
        !memory.open(objects[k], 'C') ||
        (letter == 's') != (memory.view.ndim == 0))
      return false;
    int rank = memory.view.ndim;
    Py_ssize_t width = rank > 1 ? memory.view.shape[rank - 1] : 0;
    key += {char(memory.cls), char(memory.isComplex), char(rank),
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
  if (memory.view.obj)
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
  if (cls == MatClassInt64 || cls == MatClassUInt64) {
    int64_t bits = *static_cast<const int64_t *>(matArrayGetData(result));
    return Ref(cls == MatClassInt64 ? PyLong_FromLongLong(bits)
                                    : PyLong_FromUnsignedLongLong(bits));
  }
  double number = matArrayGetDouble(result, 0);
  return Ref(cls == MatClassLogical  ? PyBool_FromLong(number != 0)
             : cls <= MatClassSingle ? PyFloat_FromDouble(number)
                                     : PyLong_FromDouble(number));
}

PyObject *Arguments::call(const Code &code) {
  Ref owner(Py_NewRef(code.owner));
  Session &session = *code.function->session;
  Session::Turn turn(session);
  size_t numResults = code.results.size();
  std::pmr::vector<MatValue> values(
      objects.size() + std::max<size_t>(numResults, 1), scratch.get());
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
      if (std::string_view(key) == arguments.key && code->isCurrent() &&
          !code->function->session->isBusy() && arguments.allow(*code))
        return arguments.call(*std::shared_ptr(code));
  return PyObject_CallMethod(
      self, "_miss", "OOy#", given, named ? named : Py_None,
      isPlain ? arguments.key.data() : nullptr, arguments.key.size());
}

/// The subclass keeps the code alive, where Python's collector can see it.
static PyObject *remember(PyObject *self, PyObject *parameters) {
  const char *text;
  Py_ssize_t size;
  PyObject *description;
  auto code = std::make_shared<Code>();
  if (!PyArg_ParseTuple(parameters, "y#O", &text, &size, &description) ||
      !code->read(description))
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
