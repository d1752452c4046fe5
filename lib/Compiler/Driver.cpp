// matc run, build and check.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FortranDriver.h"
#include "Runner.h"
#include "WasmDriver.h"

#include "MatDialect/Builtins/Blas.h"
#include "MatDialect/Compiler/Pipelines.h"

#include "MatDialect/Frontend/MissingFunctions.h"
#include "MatDialect/Runtime/Threads.h"
#include "MatDialect/Target/Library.h"
#include "MatDialect/Target/Native.h"
#include "MatDialect/Target/Tools.h"
#include "MatDialect/Transforms/Passes.h"

#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mat;

int driver::run(const Options &options) {
  if (options.target == Target::Wasm)
    return runOnWasm(options);
  if (options.target == Target::Fortran)
    return runAsFortran(options);
  if (options.threads) {
    runtime::setThreads(options.threads);
    runtime::setBlasThreads(options.threads);
  }
  if (options.evaluates)
    return evaluate(options);
  Session session(options);
  if (startsInEvaluator(session, options))
    return runCompilingHotCode(session, options);
  return failed(session.load()) ? 1 : runInProcess(session, options);
}

int driver::build(const Options &options) {
  if (options.target == Target::Wasm)
    return buildForWasm(options);
  if (options.target == Target::Fortran)
    return buildAsFortran(options);
  Session session(options);
  if (failed(session.load()))
    return 1;
  std::vector<Export> exports = getExports(*session.module);
  if ((options.optimizes && failed(session.apply(buildInliningPipeline))) ||
      failed(session.lower()))
    return 1;
  native::Processor processor = options.tunesForHost
                                    ? native::Processor::Host
                                    : native::Processor::Portable;
  if (options.isLibrary && !options.emitsLLVM)
    return failed(session.report(native::buildLibrary(
        *session.module, exports, options.output, processor)));
  if (!options.emitsLLVM)
    return failed(session.report(native::buildExecutable(
        *session.module, options.output, options.printsStatistics, processor)));
  std::string text;
  llvm::raw_string_ostream os(text);
  return failed(session.report(native::printLLVMIR(*session.module, os))) ||
         failed(session.report(writeFile(options.output, text)));
}

int driver::check(const Options &options) {
  std::vector<std::string> files = listSourceFiles(options.files);
  Options widened = options;
  llvm::append_range(widened.includeFolders, listFolders(files));
  Session session(widened);
  bool hasFailed = false;
  for (const std::string &file : files)
    hasFailed |= failed(session.load(file)) ||
                 failed(session.apply([](OpPassManager &passes) {
                   passes.addNestedPass<func::FuncOp>(createMem2Reg());
                   passes.addPass(createResolveCallsPass());
                   passes.addPass(createInferShapesPass());
                 }));
  std::erase_if(files, [](StringRef file) { return file.ends_with(".mlir"); });
  printMissingFunctions(
      llvm::errs(),
      findMissingFunctions(files, {options.includeFolders, options.encoding}));
  return hasFailed;
}
