// The C API that compiles MATLAB or IR into functions of this process.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_C_COMPILER_H
#define MATDIALECT_C_COMPILER_H

#include "MatDialect-c/Runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Settings, of which each compilation takes a copy.
typedef struct MatCompiler {
  void *ptr;
} MatCompiler;

MatCompiler matCompilerCreate(void);
void matCompilerDestroy(MatCompiler compiler);

/// `-O2`, the default, or `-O0`.
void matCompilerSetOptimizes(MatCompiler compiler, bool optimizes);
/// False is `--no-cache`.
void matCompilerSetUsesCache(MatCompiler compiler, bool usesCache);
/// Passes to run in place of `mat-optimize`, listed as for `matRunPipeline`.
/// Every function is then compiled at once, for any arguments.
void matCompilerSetPipeline(MatCompiler compiler, const char *pipeline);
/// `-I`.
void matCompilerAddFolder(MatCompiler compiler, const char *folder);
/// `--export`, as in `f(double(:,:), double)`. Such a function is compiled at
/// once, and a call that breaks its types is an error. Any other is compiled
/// when it is called, for the classes of its arguments.
void matCompilerAddExport(MatCompiler compiler, const char *signature);

typedef enum MatSeverity {
  MatSeverityNote,
  MatSeverityWarning,
  MatSeverityError,
  /// Why a box, a check, a copy or a serial loop stayed.
  MatSeverityRemark
} MatSeverity;

/// Valid only during the callback. Without a place, `file` is empty.
typedef struct MatDiagnostic {
  MatSeverity severity;
  const char *message, *file;
  int32_t line, column;
} MatDiagnostic;

typedef void (*MatDiagnosticCallback)(const MatDiagnostic *diagnostic,
                                      void *userData);

/// Without a callback, warnings go to the context's error output. A call may
/// compile, so `userData` must last as long as the compiled functions are used.
void matCompilerSetDiagnostics(MatCompiler compiler,
                               MatDiagnosticCallback callback,
                               bool wantsRemarks, void *userData);

// Each of these gives a struct with a handle for each function, under its name.
// After an error they give a null value, and the context's error
// `MatDialect:compile` has the text of the diagnostics. The code stays in
// memory as long as the context.

/// The main function of each file, and the local ones that an export names.
MatValue matCompileFiles(MatCompiler compiler, MatContext context,
                         intptr_t numPaths, const char *const *paths);
/// The same for the text of one file. A script is called `main`.
MatValue matCompileSource(MatCompiler compiler, MatContext context,
                          const char *source);
/// The public functions of a module, which take and give `!mat.box`.
MatValue matCompileIR(MatCompiler compiler, MatContext context, const char *ir);

/// Runs passes on a module as `mat-opt` would, and prints the result.
/// `pipeline` is a list such as `mat-optimize,mat-lower-to-llvm`, or empty.
MatStatus matRunPipeline(MatCompiler compiler, MatContext context,
                         const char *ir, const char *pipeline,
                         MatTextCallback callback, void *userData);

#ifdef __cplusplus
}
#endif

#endif // MATDIALECT_C_COMPILER_H
