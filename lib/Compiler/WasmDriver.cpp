// The commands of matc with --target wasm.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "WasmDriver.h"

#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/Target/Tools.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;

static LogicalResult prepare(Session &session, const Options &options) {
  if (failed(session.load()))
    return failure();
  wasm::setTarget(*session.module);
  return options.optimizes ? session.apply(buildInliningPipeline) : success();
}

static llvm::Expected<std::string>
makeCommand(ModuleOp module, const Options &options, wasm::Goal goal) {
  llvm::Expected<std::string> object =
      wasm::compileCommand(module, goal, options.printsStatistics);
  if (!object)
    return object.takeError();
  return wasm::linkCommand(*object, goal);
}

/// The command that the options name, or that their program compiles to.
static LogicalResult getCommand(Session &session, const Options &options,
                                std::string &command) {
  if (!options.files.empty() && options.files.front().ends_with(".wasm"))
    return session.report(readFile(options.files.front()).moveInto(command));
  if (failed(prepare(session, options)) || failed(session.lower()))
    return failure();
  return session.report(
      makeCommand(*session.module, options, wasm::Goal::QuickBuild)
          .moveInto(command));
}

int driver::runOnWasm(const Options &options) {
  Session session(options);
  std::string command;
  int status = 1;
  if (succeeded(getCommand(session, options, command)))
    (void)session.report(
        wasm::runCommand(command, options.words).moveInto(status));
  return status;
}

int driver::buildForWasm(const Options &options) {
  Session session(options);
  if (failed(prepare(session, options)))
    return 1;
  wasm::Goal goal =
      options.optimizes ? wasm::Goal::SmallModule : wasm::Goal::QuickBuild;
  if (options.isLibrary && !options.emitsLLVM)
    return failed(buildWasmLibrary(session, options, goal));
  if (failed(session.lower()))
    return 1;
  std::string content;
  llvm::raw_string_ostream os(content);
  return failed(session.report(options.emitsLLVM
                                   ? wasm::printLLVMIR(*session.module, os)
                                   : makeCommand(*session.module, options, goal)
                                         .moveInto(content))) ||
         failed(session.report(writeFile(options.output, content)));
}
