// Translates to and from the mat dialect.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/Frontend/Comments.h"
#include "MatDialect/Frontend/Import.h"
#include "MatDialect/Target/Fortran.h"
#include "MatDialect/Target/Native.h"
#include "MatDialect/Target/Wasm.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

static llvm::cl::list<std::string>
    includeFolders("I", llvm::cl::desc("A folder to search for functions"),
                   llvm::cl::value_desc("folder"), llvm::cl::Prefix);
static llvm::cl::opt<std::string>
    encoding("encoding", llvm::cl::desc("The encoding of MATLAB files"));

static llvm::cl::opt<bool>
    standalone("standalone",
               llvm::cl::desc("Print Fortran that needs no runtime"));

static OwningOpRef<Operation *> importMatlab(llvm::SourceMgr &sources,
                                             MLIRContext *context) {
  const llvm::MemoryBuffer &input =
      *sources.getMemoryBuffer(sources.getMainFileID());
  StringRef path = input.getBufferIdentifier();
  mat::ImportOptions options{{includeFolders.begin(), includeFolders.end()},
                             encoding};
  return path.ends_with(".m")
             ? mat::importFile(*context, path, options)
             : mat::importCode(*context, input.getBuffer(), options);
}

static LogicalResult lower(ModuleOp module) {
  PassManager passes(module.getContext());
  if (!module.getOps<func::FuncOp>().empty())
    mat::buildLoweringPipeline(passes);
  return passes.run(module);
}

static LogicalResult report(ModuleOp module, llvm::Error error) {
  return error ? module.emitError(llvm::toString(std::move(error))) : success();
}

static LogicalResult exportLLVMIR(ModuleOp module, raw_ostream &os) {
  if (failed(lower(module)))
    return failure();
  return report(module, mat::native::printLLVMIR(module, os));
}

static LogicalResult exportWasm(ModuleOp module, raw_ostream &os) {
  using namespace mat::wasm;
  constexpr Goal goal = Goal::SmallModule;
  std::string object, command;
  setTarget(module);
  if (failed(lower(module)) ||
      failed(report(module,
                    compileCommand(module, goal, /*printsStatistics=*/false)
                        .moveInto(object))) ||
      failed(report(module, linkCommand(object, goal).moveInto(command))))
    return failure();
  os << command;
  return success();
}

static LogicalResult exportFortran(ModuleOp module, raw_ostream &os) {
  mat::attachComments(module, encoding);
  FailureOr<mat::fortran::Project> project =
      mat::fortran::translate(module, {.isStandalone = standalone});
  if (succeeded(project))
    os << project->join();
  return project;
}

int main(int argc, char **argv) {
  TranslateToMLIRRegistration import(
      "import-matlab", "Import a MATLAB program and all that it calls",
      importMatlab);
  TranslateFromMLIRRegistration llvmIR(
      "mat-to-llvmir",
      "Lower if need be, and give the LLVM IR that matc would run",
      exportLLVMIR, mat::registerDialects);
  TranslateFromMLIRRegistration wasm(
      "mat-to-wasm", "Lower if need be, and give a WASI command", exportWasm,
      mat::registerDialects);
  TranslateFromMLIRRegistration fortran(
      "mat-to-fortran", "Infer types if need be, and print Fortran 2018",
      exportFortran, mat::registerDialects);
  return failed(mlirTranslateMain(argc, argv, "MatDialect translator"));
}
