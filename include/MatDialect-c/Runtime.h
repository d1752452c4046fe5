// The C API of contexts, values and calls. It needs no LLVM.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A context and its values may be used by one thread at a time; separate
// contexts need no lock. A function that returns a MatValue gives the caller a
// reference to destroy, or a null value with the reason in the context's error.
// Arguments are only borrowed. Text is UTF-8, and positions count from zero in
// column order.

#ifndef MATDIALECT_C_RUNTIME_H
#define MATDIALECT_C_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MatContext {
  void *ptr;
} MatContext;

typedef struct MatValue {
  void *ptr;
} MatValue;

typedef enum MatStatus { MatStatusOk, MatStatusError } MatStatus;

/// Up to `MatClassChar` the elements are plain: `double`, `float`, integers,
/// `bool` and UTF-16 code units. Real and imaginary parts alternate.
typedef enum MatClass {
  /// The class of a null value.
  MatClassUndefined,
  MatClassDouble,
  MatClassSingle,
  MatClassInt8,
  MatClassInt16,
  MatClassInt32,
  MatClassInt64,
  MatClassUInt8,
  MatClassUInt16,
  MatClassUInt32,
  MatClassUInt64,
  MatClassLogical,
  MatClassChar,
  MatClassSparse,
  MatClassString,
  MatClassCell,
  MatClassStruct,
  MatClassFunction,
  MatClassObject
} MatClass;

/// Receives text, which has no terminator and is valid only during the call.
typedef void (*MatTextCallback)(const char *text, size_t length,
                                void *userData);
/// Says that `userData` is no longer needed. It may be null.
typedef void (*MatDeleter)(void *userData);

//===----------------------------------------------------------------------===//
// Contexts
//===----------------------------------------------------------------------===//

/// Globals, persistents, open files, the random stream and the latest error.
MatContext matContextCreate(void);
/// The context ends once its values have been destroyed too.
void matContextDestroy(MatContext context);

/// Redirects what would go to stdout and to stderr. Null restores the stream.
void matContextSetOutput(MatContext context, MatTextCallback output,
                         MatTextCallback errorOutput, void *userData);

/// Makes the running call, if there is one, fail with `MATLAB:interrupt`. Any
/// thread and any signal handler may call this.
void matContextInterrupt(MatContext context);

//===----------------------------------------------------------------------===//
// Errors. The text is valid until the next call that can fail.
//===----------------------------------------------------------------------===//

const char *matErrorGetIdentifier(MatContext context);
const char *matErrorGetMessage(MatContext context);
/// False after an interrupt or `exit`, which no `catch` stops.
bool matErrorIsCatchable(MatContext context);
/// The status with which a program would have ended.
int32_t matErrorGetExitCode(MatContext context);

/// The stack, innermost first.
intptr_t matErrorGetNumFrames(MatContext context);
const char *matErrorGetFunction(MatContext context, intptr_t frame);
const char *matErrorGetFile(MatContext context, intptr_t frame);
int32_t matErrorGetLine(MatContext context, intptr_t frame);

/// Starts an error, and gives the status that a callback returns with it.
MatStatus matErrorRaise(MatContext context, const char *identifier,
                        const char *message);

//===----------------------------------------------------------------------===//
// Any value
//===----------------------------------------------------------------------===//

static inline bool matValueIsNull(MatValue value) { return !value.ptr; }
/// Another reference, in constant time. A write to one never shows in another.
MatValue matValueCopy(MatValue value);
/// Does nothing to a null value.
void matValueDestroy(MatValue value);

MatClass matValueGetClass(MatValue value);
/// What `class` gives.
const char *matValueGetClassName(MatValue value);
bool matValueIsComplex(MatValue value);
/// At least two.
intptr_t matValueGetRank(MatValue value);
/// One past the rank.
int64_t matValueGetExtent(MatValue value, intptr_t dimension);
int64_t matValueGetNumElements(MatValue value);

//===----------------------------------------------------------------------===//
// Plain arrays. Extents are padded with ones to a rank of two.
//===----------------------------------------------------------------------===//

MatValue matDoubleCreate(MatContext context, double number);
MatValue matLogicalCreate(MatContext context, bool truth);
/// Copies the elements at `data`, or makes zeros if that is null.
MatValue matArrayCreate(MatContext context, MatClass cls, bool isComplex,
                        intptr_t rank, const int64_t *extents,
                        const void *data);
/// Uses the elements at `data` without a copy, and never writes to them. They
/// must stay as they are until `deleter` is called, which it is on failure too.
MatValue matArrayBorrow(MatContext context, MatClass cls, bool isComplex,
                        intptr_t rank, const int64_t *extents, const void *data,
                        MatDeleter deleter, void *userData);
/// Lets the elements that `array` has borrowed change or go, between calls.
/// Whatever has kept the array gets a copy. Destroy `array` next.
void matArrayEndBorrow(MatValue array);

/// The elements, valid until `array` is destroyed or written to. Null if they
/// are not plain.
const void *matArrayGetData(MatValue array);
/// The same for writing, after a copy if anything else can see them. Stop
/// writing before `array` is copied, stored or passed.
void *matArrayGetMutableData(MatValue array);
/// The real part of a plain element, or NaN if there is no such element.
double matArrayGetDouble(MatValue array, int64_t position);

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

/// A char row.
MatValue matCharsCreate(MatContext context, const char *text, size_t length);
/// An array of missing strings, whose elements `matElementSet` fills.
MatValue matStringsCreate(MatContext context, intptr_t rank,
                          const int64_t *extents);
/// Passes on the text of a char row or a string scalar.
MatStatus matTextGet(MatValue text, MatTextCallback callback, void *userData);

//===----------------------------------------------------------------------===//
// Containers
//===----------------------------------------------------------------------===//

/// A cell array of `[]`.
MatValue matCellCreate(MatContext context, intptr_t rank,
                       const int64_t *extents);
/// The content of a cell, or the char row of a string. A missing string is
/// `[]`.
MatValue matElementGet(MatValue array, int64_t position);
MatStatus matElementSet(MatValue array, int64_t position, MatValue element);

/// A struct array without fields.
MatValue matStructCreate(MatContext context, intptr_t rank,
                         const int64_t *extents);
intptr_t matStructGetNumFields(MatValue structure);
MatStatus matStructGetFieldName(MatValue structure, intptr_t field,
                                MatTextCallback callback, void *userData);
MatValue matStructGetFieldAt(MatValue structure, int64_t position,
                             intptr_t field);
MatValue matStructGetField(MatValue structure, int64_t position,
                           const char *name);
/// Adds the field if it is new.
MatStatus matStructSetField(MatValue structure, int64_t position,
                            const char *name, MatValue value);

//===----------------------------------------------------------------------===//
// Sparse matrices
//===----------------------------------------------------------------------===//

/// Compressed columns: column `c` has the entries from `starts[c]` up to
/// `starts[c + 1]`.
typedef struct MatSparseParts {
  int64_t numRows, numColumns;
  const int64_t *starts, *rows;
  /// `imaginary` is null in a real matrix, and logical entries are ones.
  const double *real, *imaginary;
  bool isLogical;
} MatSparseParts;

/// Copies `parts`. The rows of a column may come in any order, and repeats add.
MatValue matSparseCreate(MatContext context, const MatSparseParts *parts);
/// The parts are valid until `sparse` is destroyed.
MatStatus matSparseGetParts(MatValue sparse, MatSparseParts *parts);

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

/// Calls a handle. `results` receives `numResults` values, which are null after
/// a failure. With `numResults` zero it may be null; if it is not, it receives
/// what `ans` would, or a null value.
MatStatus matFunctionCall(MatValue function, intptr_t numResults,
                          MatValue *results, intptr_t numArguments,
                          const MatValue *arguments);
/// As `nargin(f)` and `nargout(f)`: negative counts a trailing `varargin` or
/// `varargout`.
int32_t matFunctionGetNumParameters(MatValue function);
int32_t matFunctionGetNumResults(MatValue function);

/// The body of a function. It hands over what it stores in `results`, which has
/// `numResults` null values, and at least one.
typedef MatStatus (*MatFunctionCallback)(MatContext context,
                                         intptr_t numResults, MatValue *results,
                                         intptr_t numArguments,
                                         const MatValue *arguments,
                                         void *userData);
/// A handle that calls back.
MatValue matFunctionCreate(MatContext context, MatFunctionCallback callback,
                           MatDeleter deleter, void *userData);
/// Lets code call `function` by `name`, unless a file or one of the standard
/// builtins has that name.
MatStatus matContextAddBuiltin(MatContext context, const char *name,
                               MatValue function);

//===----------------------------------------------------------------------===//
// The evaluator. These link the parser and every builtin, so a library that
// `matc build --lib` writes has them only if its own code needs them.
//===----------------------------------------------------------------------===//

/// A handle to the builtin, or the file on the path, of this name.
MatValue matFunctionFind(MatContext context, const char *name);
/// Runs statements in the context's base workspace.
MatStatus matContextEvaluate(MatContext context, const char *code);
MatValue matContextGetVariable(MatContext context, const char *name);
MatStatus matContextSetVariable(MatContext context, const char *name,
                                MatValue value);

#ifdef __cplusplus
}
#endif

#endif // MATDIALECT_C_RUNTIME_H
