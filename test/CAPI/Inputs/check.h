// What the tests of the C API share.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect-c/Compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(CONDITION)                                                      \
  ((CONDITION) ? (void)0                                                       \
               : (printf("line %d: %s\n", __LINE__, #CONDITION), exit(1)))

static inline bool hasError(MatContext context, const char *identifier) {
  return strcmp(matErrorGetIdentifier(context), identifier) == 0;
}

static inline void append(const char *text, size_t length, void *buffer) {
  strncat((char *)buffer, text, length);
}

static inline void count(void *counter) { ++*(int *)counter; }

/// The function `name` of `source`, which is exported as `signature`.
static inline MatValue compile(MatContext context, const char *source,
                               const char *name, const char *signature) {
  MatCompiler compiler = matCompilerCreate();
  matCompilerAddExport(compiler, signature ? signature : name);
  MatValue functions = matCompileSource(compiler, context, source);
  MatValue function = matStructGetField(functions, 0, name);
  matValueDestroy(functions);
  matCompilerDestroy(compiler);
  return function;
}

/// `function(argument)`, or a null value. It destroys the argument.
static inline MatValue apply(MatValue function, MatValue argument) {
  MatValue result;
  matFunctionCall(function, 1, &result, 1, &argument);
  matValueDestroy(argument);
  return result;
}

/// The first element of `value`, which it destroys.
static inline double take(MatValue value) {
  double number = matArrayGetDouble(value, 0);
  matValueDestroy(value);
  return number;
}
