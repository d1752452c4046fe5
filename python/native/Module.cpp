// The extension module `matdialect._native`.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Convert.h"
#include "Dispatch.h"
#include "Memory.h"

#include "MatDialect-c/Compiler.h"

#include <string>

using namespace mat::python;

//===----------------------------------------------------------------------===//
// Value
//===----------------------------------------------------------------------===//

static ValueObject &asValue(PyObject *self) {
  return *reinterpret_cast<ValueObject *>(self);
}

static void destroyValue(PyObject *self) {
  asValue(self).session->drop(asValue(self).value);
  asValue(self).session.~shared_ptr();
  PyObject_Free(self);
  Py_DECREF(reinterpret_cast<PyObject *>(valueType));
}

static int lendBytes(PyObject *self, Py_buffer *view, int flags) {
  MatValue value = asValue(self).value;
  Py_ssize_t size = getElementSize(value) * matValueGetNumElements(value);
  return PyBuffer_FillInfo(view, self,
                           const_cast<void *>(matArrayGetData(value)), size,
                           /*readonly=*/0, flags);
}

static PyMethodDef valueMethods[] = {{"call", callFunction, METH_VARARGS}, {}};

static PyGetSetDef valueAttributes[] = {
    {"class_name",
     [](PyObject *self, void *) {
       return decode(matValueGetClassName(asValue(self).value)).release();
     }},
    {"num_results",
     [](PyObject *self, void *) {
       return PyLong_FromLong(matFunctionGetNumResults(asValue(self).value));
     }},
    {"is_busy",
     [](PyObject *self, void *) {
       return PyBool_FromLong(asValue(self).session->isBusy());
     }},
    {}};

static PyType_Slot valueSlots[] = {
    {Py_tp_dealloc, reinterpret_cast<void *>(destroyValue)},
    {Py_bf_getbuffer, reinterpret_cast<void *>(lendBytes)},
    {Py_tp_methods, valueMethods},
    {Py_tp_getset, valueAttributes},
    {}};

static PyType_Spec valueSpec = {
    "matdialect._native.Value", sizeof(ValueObject), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, valueSlots};

//===----------------------------------------------------------------------===//
// Compiling
//===----------------------------------------------------------------------===//

namespace {
/// One use of the compiler, in a session of its own.
struct Compilation {
  ~Compilation() { matCompilerDestroy(compiler); }

  auto withoutGil(auto work) {
    PyThreadState *state = PyEval_SaveThread();
    auto result = work();
    PyEval_RestoreThread(state);
    return result;
  }

  MatCompiler compiler = matCompilerCreate();
  std::shared_ptr<Session> session = std::make_shared<Session>();
};
} // namespace

static PyObject *compile(PyObject *, PyObject *parameters) {
  const char *input, *pipeline;
  int isFile, optimizes;
  PyObject *folders;
  if (!PyArg_ParseTuple(parameters, "ypO!pz", &input, &isFile, &PyList_Type,
                        &folders, &optimizes, &pipeline))
    return nullptr;
  Compilation job;
  for (Py_ssize_t k = 0; k < PyList_Size(folders); ++k) {
    const char *folder = PyBytes_AsString(PyList_GetItem(folders, k));
    if (!folder)
      return nullptr;
    matCompilerAddFolder(job.compiler, folder);
  }
  matCompilerSetOptimizes(job.compiler, optimizes);
  if (pipeline)
    matCompilerSetPipeline(job.compiler, pipeline);
  MatContext context = job.session->context;
  MatValue functions = job.withoutGil([&] {
    return isFile ? matCompileFiles(job.compiler, context, 1, &input)
                  : matCompileIR(job.compiler, context, input);
  });
  return matValueIsNull(functions)
             ? job.session->raise()
             : toPython(*job.session, functions).release();
}

static PyObject *runPipeline(PyObject *, PyObject *parameters) {
  const char *ir, *pipeline;
  if (!PyArg_ParseTuple(parameters, "ss", &ir, &pipeline))
    return nullptr;
  Compilation job;
  std::string text;
  MatStatus status = job.withoutGil([&] {
    return matRunPipeline(job.compiler, job.session->context, ir, pipeline,
                          appendText, &text);
  });
  return status == MatStatusOk ? decode(text).release() : job.session->raise();
}

static PyObject *connect(PyObject *, PyObject *parameters) {
  PyObject *samples;
  if (!PyArg_ParseTuple(parameters, "OO!O!O!k", &bridge, &PyType_Type,
                        &arrayType, &PyType_Type, &scalarType, &PyList_Type,
                        &samples, &mainThread))
    return nullptr;
  Memory::learnDtypes(samples);
  // The tuple keeps what it holds alive for good.
  Py_INCREF(parameters);
  Py_RETURN_NONE;
}

static PyMethodDef functions[] = {{"compile", compile, METH_VARARGS},
                                  {"run_pipeline", runPipeline, METH_VARARGS},
                                  {"invoke", invoke, METH_VARARGS},
                                  {"connect", connect, METH_VARARGS},
                                  {}};

PyMODINIT_FUNC PyInit__native() {
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "matdialect._native",
                                   nullptr, -1, functions};
  Ref module(PyModule_Create(&definition));
  valueType = reinterpret_cast<PyTypeObject *>(PyType_FromSpec(&valueSpec));
  Ref dispatcher(PyType_FromSpec(&dispatcherSpec));
  if (!module || !valueType || !dispatcher ||
      PyModule_AddType(module.get(), valueType) < 0 ||
      PyModule_AddObjectRef(module.get(), "Dispatcher", dispatcher.get()) < 0)
    return nullptr;
  return module.release();
}
