// A context of the runtime, as Python's threads and signals meet it.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_PYTHON_NATIVE_SESSION_H
#define MATDIALECT_PYTHON_NATIVE_SESSION_H

#include <Python.h>

#include "MatDialect-c/Runtime.h"

#include <memory>
#include <span>
#include <thread>
#include <vector>

namespace mat::python {

struct Decref {
  void operator()(PyObject *object) const { Py_DECREF(object); }
};
/// Null means that an exception is set.
using Ref = std::unique_ptr<PyObject, Decref>;

/// The module `matdialect.bridge`, which does what is easier in Python.
extern PyObject *bridge;
/// `numpy.ndarray`, and the class of NumPy's scalars.
extern PyTypeObject *arrayType, *scalarType;
extern unsigned long mainThread;

/// A MatTextCallback that appends to a std::string.
void appendText(const char *text, size_t length, void *string);
Ref decode(std::string_view text);

/// Takes the GIL inside a callback.
class Gil {
public:
  Gil() : state(PyGILState_Ensure()) {}
  Gil(const Gil &) = delete;
  ~Gil() { PyGILState_Release(state); }

private:
  PyGILState_STATE state;
};

/// All members are used with the GIL, which thus guards who has the turn.
class Session : public std::enable_shared_from_this<Session> {
public:
  Session();
  ~Session();

  /// The right to use the context. A thread may take it again in a callback.
  class Turn {
  public:
    explicit Turn(Session &session);
    Turn(const Turn &) = delete;
    ~Turn();

  private:
    Session &session;
  };

  bool isBusy() const {
    return depth > 0 && user != std::this_thread::get_id();
  }
  /// Destroys `value` now, or when another thread's turn ends.
  void drop(MatValue value);

  /// Calls `function` without the GIL, and lets Ctrl-C stop it.
  MatStatus run(MatValue function, intptr_t numResults, MatValue *results,
                std::span<const MatValue> arguments);

  /// Sets the exception that `explain` makes of the context's error.
  std::nullptr_t raise(PyObject *explain = nullptr);
  /// Turns the exception that a callback has set into an error.
  MatStatus keepException();

  const MatContext context = matContextCreate();

private:
  std::thread::id user;
  int depth = 0;
  std::vector<MatValue> dropped;
  Ref exception;
};

/// `_native.Value`: a value that stays in its context. A plain array lends its
/// bytes through the buffer protocol.
struct ValueObject {
  PyObject base;
  std::shared_ptr<Session> session;
  MatValue value;
};
extern PyTypeObject *valueType;

/// Takes over `value`.
Ref hold(Session &session, MatValue value);

/// Destroys its values, during a turn.
struct Values : std::vector<MatValue> {
  using vector::vector;
  ~Values() {
    for (MatValue value : *this)
      matValueDestroy(value);
  }
};

} // namespace mat::python

#endif // MATDIALECT_PYTHON_NATIVE_SESSION_H
