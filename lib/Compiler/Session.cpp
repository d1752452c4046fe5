// One use of the compiler: a context, its diagnostics, and the steps.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Session.h"

#include "Bind.h"
#include "Profile.h"

#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/Frontend/Import.h"
#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/IR/FastMath.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Assertions.h"
#include "MatDialect/Transforms/Passes.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;

FileLineColLoc driver::getPlace(Location loc) {
  return loc->findInstanceOf<FileLineColLoc>();
}

Session::Session(const Options &options)
    : context(MLIRContext::Threading::DISABLED), options(options) {
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(options.verifies);
  context.getDiagEngine().registerHandler(
      [this](Diagnostic &diagnostic) { report(diagnostic); });
}

std::string Message::str() const {
  static constexpr const char *severities[] = {"note", "warning", "error",
                                               "remark"};
  std::string place =
      file.empty() ? "matc"
                   : (file + ":" + Twine(line) + ":" + Twine(column)).str();
  return place + ": " + severities[severity] + ": " + text + '\n';
}

void Session::report(Diagnostic &diagnostic) {
  Message message{Message::Severity(diagnostic.getSeverity()),
                  diagnostic.str()};
  if (FileLineColLoc place = getPlace(diagnostic.getLocation())) {
    message.file = place.getFilename().str();
    message.line = place.getLine();
    message.column = place.getColumn();
  }
  if (std::string text = message.str(); reported.insert(text).second) {
    if (receive)
      receive(message);
    else
      llvm::errs() << text;
  }
  for (Diagnostic &note : diagnostic.getNotes())
    report(note);
}

LogicalResult Session::report(llvm::Error error) {
  if (!error)
    return success();
  return emitError(UnknownLoc::get(&context), llvm::toString(std::move(error)));
}

LogicalResult Session::load(StringRef file) {
  ImportOptions import{options.includeFolders, options.encoding};
  module = file.empty()              ? importCode(context, options.code, import)
           : file.ends_with(".mlir") ? parseSourceFile<ModuleOp>(file, &context)
                                     : importFile(context, file, import);
  return module ? tailor() : failure();
}

LogicalResult Session::tailor() {
  // Each thread would count its own events.
  if (options.threads == 1 || options.printsStatistics)
    (*module)->setAttr(serialAttribute, UnitAttr::get(&context));
  if (options.relaxesArithmetic)
    (*module)->setAttr(fastMathAttribute, UnitAttr::get(&context));

  return success((options.bindings.empty() ||
                  succeeded(bindParameters(*module, options))) &&
                 (options.profileInput.empty() ||
                  succeeded(applyProfile(*module, options.profileInput))) &&
                 (options.profileOutput.empty() ||
                  succeeded(instrument(*module, options.profileOutput))));
}

LogicalResult Session::apply(function_ref<void(OpPassManager &)> build) {
  PassManager passes(&context);
  passes.enableVerifier(options.verifies);
  build(passes);
  return passes.run(*module);
}

LogicalResult Session::lower() {
  if (options.assertions == Assertions::Checks)
    (*module)->setAttr(assertsAttribute, UnitAttr::get(&context));
  return apply([&](OpPassManager &passes) {
    if (options.assertions == Assertions::Facts) {
      buildInferencePipeline(passes, options.versionLimit,
                             options.mergeHeuristic, options.mergeSeed);
      passes.addPass(createAssertFactsPass());
    } else if (options.optimizes && !(*module)->hasAttr(optimizedAttribute)) {
      buildTypingPipeline(passes, options.versionLimit, options.mergeHeuristic,
                          options.mergeSeed);
    }
    if (options.assertions == Assertions::Checks)
      passes.addPass(createAssertUniquePass());
    if (options.printsIR)
      passes.addPass(createPrintIRPass({"optimization"}));
    buildLoweringPipeline(passes,
                          options.optimizes && options.optimizesMachineCode &&
                              options.assertions != Assertions::Facts,
                          options.printsStatistics);
  });
}
