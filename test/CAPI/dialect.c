// MLIR's own C API can parse, transform and compile the dialect.
// RUN: %cc %s -o %t %link_capi %link_mlir_capi && %t

#include "Inputs/check.h"

#include "MatDialect-c/Dialect.h"
#include "mlir-c/Pass.h"

static const char ir[] = "func.func @square(%x: !mat.box) -> !mat.box {\n"
                         "  %y = mat.builtin \"times\"(%x, %x)\n"
                         "  return %y : !mat.box\n}";

static void ignore(MlirStringRef text, void *unused) {}

static double square(MatContext context, MatValue functions) {
  MatValue function = matStructGetField(functions, 0, "square");
  double result = take(apply(function, matDoubleCreate(context, 3)));
  matValueDestroy(function);
  matValueDestroy(functions);
  return result;
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  matRegisterDialects(registry);
  matRegisterPasses();
  MlirContext mlir = mlirContextCreateWithRegistry(registry, false);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__mat__(), mlir);
  EXPECT(matTypeIsABox(matBoxTypeGet(mlir)));
  MlirModule module =
      mlirModuleCreateParse(mlir, mlirStringRefCreateFromCString(ir));

  MatContext context = matContextCreate();
  MatCompiler compiler = matCompilerCreate();
  MatValue functions = matCompileModule(compiler, context, module);
  MlirPassManager passes = mlirPassManagerCreate(mlir);
  EXPECT(mlirLogicalResultIsSuccess(mlirParsePassPipeline(
      mlirPassManagerGetAsOpPassManager(passes),
      mlirStringRefCreateFromCString("builtin.module(mat-lower-to-llvm)"),
      ignore, NULL)));
  EXPECT(mlirLogicalResultIsSuccess(
      mlirPassManagerRunOnOp(passes, mlirModuleGetOperation(module))));
  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
  mlirContextDestroy(mlir);
  mlirDialectRegistryDestroy(registry);
  EXPECT(square(context, functions) == 9);

  static char printed[100000];
  EXPECT(matRunPipeline(compiler, context, ir, "mat-lower-to-llvm", append,
                        printed) == MatStatusOk);
  EXPECT(strstr(printed, "llvm.func"));
  EXPECT(matRunPipeline(compiler, context, ir, "no-such-pass", append,
                        printed) == MatStatusError);
  matCompilerSetPipeline(compiler, "mat-clean-up");
  EXPECT(square(context, matCompileIR(compiler, context, ir)) == 9);
  EXPECT(matValueIsNull(
      matCompileIR(compiler, context, "func.func @f(%x: f64) { return }")));
  EXPECT(strstr(matErrorGetMessage(context), "ir:1:1: error"));
  matCompilerDestroy(compiler);
  matContextDestroy(context);
}
