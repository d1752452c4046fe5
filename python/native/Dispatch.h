// The path of a call of a function under `@jit`.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_PYTHON_NATIVE_DISPATCH_H
#define MATDIALECT_PYTHON_NATIVE_DISPATCH_H

#include "Session.h"

namespace mat::python {

/// `_native.Dispatcher`. A call with numbers and arrays in C order goes
/// straight to the code remembered for their types, and any other to the
/// method `_miss`.
extern PyType_Spec dispatcherSpec;

/// `_native.invoke(code, arguments)`, which trusts that they fit.
PyObject *invoke(PyObject *module, PyObject *parameters);

} // namespace mat::python

#endif // MATDIALECT_PYTHON_NATIVE_DISPATCH_H
