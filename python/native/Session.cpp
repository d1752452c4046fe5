// A context of the runtime, as Python's threads and signals meet it.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Session.h"

#include <atomic>
#include <csignal>
#include <string>
#include <utility>

using namespace mat::python;

PyObject *mat::python::bridge;
PyTypeObject *mat::python::arrayType, *mat::python::scalarType,
    *mat::python::valueType;
unsigned long mat::python::mainThread;

static constexpr std::string_view callbackError = "Python:exception";

void mat::python::appendText(const char *text, size_t length, void *string) {
  static_cast<std::string *>(string)->append(text, length);
}

Ref mat::python::decode(std::string_view text) {
  return Ref(PyUnicode_DecodeUTF8(text.data(), text.size(), "replace"));
}

Ref mat::python::hold(Session &session, MatValue value) {
  Ref object(PyType_GenericAlloc(valueType, 0));
  if (!object) {
    matValueDestroy(value);
    return nullptr;
  }
  auto *held = reinterpret_cast<ValueObject *>(object.get());
  new (&held->session) std::shared_ptr(session.shared_from_this());
  held->value = value;
  return object;
}

/// Output goes through `sys`, where notebooks and test runners look for it.
template <bool IsError>
static void write(const char *text, size_t length, void *) {
  Gil gil;
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  PyObject *stream = PySys_GetObject(IsError ? "stderr" : "stdout");
  if (Ref decoded = decode({text, length}); decoded && stream)
    Ref(PyObject_CallMethod(stream, "write", "O", decoded.get())).reset();
  PyErr_Restore(type, value, traceback);
}

Session::Session() {
  matContextSetOutput(context, write<false>, write<true>, nullptr);
}

Session::~Session() { matContextDestroy(context); }

Session::Turn::Turn(Session &session) : session(session) {
  while (session.isBusy()) {
    PyThreadState *state = PyEval_SaveThread();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    PyEval_RestoreThread(state);
  }
  session.user = std::this_thread::get_id();
  ++session.depth;
}

Session::Turn::~Turn() {
  while (!session.dropped.empty()) {
    Values values;
    values.swap(session.dropped);
  }
  --session.depth;
}

void Session::drop(MatValue value) {
  dropped.push_back(value);
  if (!isBusy())
    Turn turn(*this);
}

//===----------------------------------------------------------------------===//
// Ctrl-C
//===----------------------------------------------------------------------===//

/// The context that the main thread is running, which alone gets signals.
static std::atomic<void *> running;
static void (*pythonHandler)(int);

static void interrupt(int signal) {
  if (void *context = running)
    matContextInterrupt({context});
  pythonHandler(signal);
}

/// Python's handler only sets a flag that compiled code never reads. Ours goes
/// in front of it, again after each `signal.signal`.
static void listenForInterrupts() {
  struct sigaction action;
  sigaction(SIGINT, nullptr, &action);
  if (action.sa_flags & SA_SIGINFO || action.sa_handler == interrupt ||
      action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
    return;
  pythonHandler = std::exchange(action.sa_handler, interrupt);
  sigaction(SIGINT, &action, nullptr);
}

MatStatus Session::run(MatValue function, intptr_t numResults,
                       MatValue *results, std::span<const MatValue> arguments) {
  bool isMain = PyThread_get_thread_ident() == mainThread;
  void *outer = nullptr;
  if (isMain) {
    listenForInterrupts();
    outer = running.exchange(context.ptr);
  }
  PyThreadState *state = PyEval_SaveThread();
  MatStatus status = matFunctionCall(function, numResults, results,
                                     arguments.size(), arguments.data());
  PyEval_RestoreThread(state);
  if (isMain)
    running = outer;
  return status;
}

//===----------------------------------------------------------------------===//
// Errors
//===----------------------------------------------------------------------===//

MatStatus Session::keepException() {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  exception.reset(value);
  Ref owned[] = {Ref(type), Ref(traceback)};
  if (traceback)
    PyException_SetTraceback(value, traceback);
  // No `catch` may swallow what Python's own `except Exception` lets through.
  if (!PyErr_GivenExceptionMatches(value, PyExc_Exception))
    matContextInterrupt(context);
  Ref text(PyObject_Repr(value));
  const char *message =
      text ? PyUnicode_AsUTF8AndSize(text.get(), nullptr) : nullptr;
  PyErr_Clear();
  return matErrorRaise(context, callbackError.data(), message ? message : "");
}

static Ref describeStack(MatContext context) {
  Ref stack(PyList_New(0));
  for (intptr_t k = 0; stack && k < matErrorGetNumFrames(context); ++k) {
    Ref frame(
        Py_BuildValue("NNi", decode(matErrorGetFunction(context, k)).release(),
                      PyUnicode_DecodeFSDefault(matErrorGetFile(context, k)),
                      matErrorGetLine(context, k)));
    if (!frame || PyList_Append(stack.get(), frame.get()) < 0)
      return nullptr;
  }
  return stack;
}

std::nullptr_t Session::raise(PyObject *explain) {
  std::string_view identifier = matErrorGetIdentifier(context);
  Ref raised = std::move(exception);
  if (!matErrorIsCatchable(context) && PyErr_CheckSignals() < 0)
    return nullptr;
  if (!raised || identifier != callbackError) {
    Ref usual(explain ? nullptr : PyObject_GetAttrString(bridge, "explain"));
    raised.reset(PyObject_CallFunction(
        explain ? explain : usual.get(), "NNNOi", decode(identifier).release(),
        decode(matErrorGetMessage(context)).release(),
        describeStack(context).release(),
        matErrorIsCatchable(context) ? Py_True : Py_False,
        matErrorGetExitCode(context)));
  }
  if (raised)
    PyErr_SetObject(reinterpret_cast<PyObject *>(Py_TYPE(raised.get())),
                    raised.get());
  return nullptr;
}
