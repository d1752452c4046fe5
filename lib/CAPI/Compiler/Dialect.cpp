// The dialect, for users of MLIR's C API.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect-c/Dialect.h"

#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/IR/MatOps.h"

#include "mlir/CAPI/Registration.h"

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Mat, mat, mat::MatDialect)

void matRegisterDialects(MlirDialectRegistry registry) {
  mat::registerDialects(*unwrap(registry));
}

void matRegisterPasses() { mat::registerPasses(); }

MlirType matBoxTypeGet(MlirContext context) {
  return wrap(mat::BoxType::get(unwrap(context)));
}

bool matTypeIsABox(MlirType type) {
  return llvm::isa<mat::BoxType>(unwrap(type));
}

MatValue matCompileModule(MatCompiler compiler, MatContext context,
                          MlirModule module) {
  // A call may compile long after the caller's MLIR context has gone.
  std::string text;
  llvm::raw_string_ostream os(text);
  unwrap(module).print(os, mlir::OpPrintingFlags().enableDebugInfo());
  return matCompileIR(compiler, context, text.c_str());
}
