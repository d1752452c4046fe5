// MATLAB's values from Python's, and back.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_PYTHON_NATIVE_CONVERT_H
#define MATDIALECT_PYTHON_NATIVE_CONVERT_H

#include "Session.h"

namespace mat::python {

/// `Value.call(nargout, arguments)`, which gives a list.
PyObject *callFunction(PyObject *self, PyObject *arguments);

/// Takes over `value`, during a turn.
Ref toPython(Session &session, MatValue value);

} // namespace mat::python

#endif // MATDIALECT_PYTHON_NATIVE_CONVERT_H
