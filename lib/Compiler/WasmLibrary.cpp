// matc build --lib --target wasm.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "WasmDriver.h"

#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/IR/Target.h"
#include "MatDialect/Target/WasmLibrary.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;

/// Types the module without guesses, so that what its results are said to be
/// holds of every call.
static LogicalResult typePlainly(Session &session, const Options &options) {
  (*session.module)
      ->setAttr(noGuessesAttribute, UnitAttr::get(&session.context));
  return session.apply([&](OpPassManager &passes) {
    if (options.optimizes)
      buildTypingPipeline(passes, options.versionLimit);
  });
}

LogicalResult driver::buildWasmLibrary(Session &session, const Options &options,
                                       wasm::Goal goal) {
  OwningOpRef<ModuleOp> usual = session.module->clone();
  if (failed(typePlainly(session, options)))
    return failure();
  std::vector<wasm::LibraryFunction> functions =
      wasm::getLibraryFunctions(*session.module);
  bool mayBeScalar = options.optimizes && wasm::passesOnlyScalars(functions);
  if (mayBeScalar && failed(session.apply([](OpPassManager &passes) {
        buildLoweringPipeline(passes);
      })))
    return failure();
  OwningOpRef<ModuleOp> plain = std::exchange(session.module, std::move(usual));
  if (failed(session.lower()))
    return failure();

  std::optional<wasm::Library> library;
  if (mayBeScalar &&
      failed(session.report(
          wasm::compileScalarLibrary(*plain, *session.module, functions)
              .moveInto(library))))
    return failure();
  if (!library && failed(session.report(
                      wasm::compileLibrary(*session.module, functions, goal)
                          .moveInto(library))))
    return failure();
  return session.report(
      wasm::writeLibrary(*library, functions, options.output));
}
