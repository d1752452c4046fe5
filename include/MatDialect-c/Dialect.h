// The mat dialect for users of MLIR's own C API.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_C_DIALECT_H
#define MATDIALECT_C_DIALECT_H

#include "MatDialect-c/Compiler.h"

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Mat, mat);

/// Adds `mat` and every dialect that its pipelines make.
void matRegisterDialects(MlirDialectRegistry registry);
/// Registers the passes and pipelines under the names that `mat-opt` gives
/// them. It may be called more than once.
void matRegisterPasses(void);

/// `!mat.box`. The context must have loaded the dialect.
MlirType matBoxTypeGet(MlirContext context);
bool matTypeIsABox(MlirType type);

/// As `matCompileIR`. The module is left as it is.
MatValue matCompileModule(MatCompiler compiler, MatContext context,
                          MlirModule module);

#ifdef __cplusplus
}
#endif

#endif // MATDIALECT_C_DIALECT_H
