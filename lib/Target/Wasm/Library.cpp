// The binary of a library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Toolchain.h"

#include "MatDialect/Runtime/WasmStack.h"
#include "MatDialect/Target/Library.h"
#include "MatDialect/Target/WasmLibrary.h"

using namespace llvm;
using namespace mat;
using namespace mat::wasm;

/// A box that unboxing has made may have a type that says nothing.
static Fact findFact(mlir::Value returned) {
  if (auto constant = returned.getDefiningOp<ConstantOp>())
    return Fact::ofConstant(constant.getValue());
  auto box = returned.getDefiningOp<BoxOp>();
  if (box && box.getValue().getType().isIntOrFloat())
    return Fact::scalar(getClassOf(box.getValue().getType()));
  return getFact(returned.getType());
}

static std::vector<Fact> findResults(mlir::func::FuncOp function) {
  auto exits = function.getOps<mlir::func::ReturnOp>();
  std::vector<Fact> results(function.getNumResults(), Fact::anyDefined());
  // A continuation may give anything.
  if (exits.empty() || !function.getOps<GuardOp>().empty())
    return results;
  transform((*exits.begin()).getOperands(), results.begin(), findFact);
  for (mlir::func::ReturnOp exit : drop_begin(exits))
    for (auto [result, returned] : zip(results, exit.getOperands()))
      result = result.join(findFact(returned));
  return results;
}

std::vector<LibraryFunction> wasm::getLibraryFunctions(mlir::ModuleOp module) {
  std::vector<LibraryFunction> functions;
  for (const Export &exported : getExports(module))
    functions.push_back({exported, findResults(exported.function)});
  return functions;
}

Expected<Library> wasm::compileLibrary(mlir::ModuleOp op,
                                       ArrayRef<LibraryFunction> functions,
                                       Goal goal) {
  constexpr StringLiteral prefix = "mat_call_js_";
  Expected<std::unique_ptr<Unit>> unit = Unit::translate(op);
  if (!unit)
    return unit.takeError();
  addExportFunctions((*unit)->getModule(),
                     std::vector<Export>(functions.begin(), functions.end()),
                     prefix);
  std::string object, exportList;
  if (Error error = (*unit)->optimize(goal))
    return error;
  if (Error error = (*unit)->emit().moveInto(object))
    return error;
  if (Error error = findRuntimeFile("exports.rsp").moveInto(exportList))
    return error;

  std::vector<std::string> options{
      "-l:crt1-reactor.o", "--entry=_initialize", "@" + exportList,
      "-zstack-size=" + std::to_string(runtime::wasmLibraryStack)};
  for (const LibraryFunction &function : functions)
    if (function.isInitializer())
      append_values(options, "--export=matContextEvaluate",
                    "--export=matContextGetVariable",
                    "--export=matContextSetVariable");
    else
      options.push_back(
          ("--export=" + prefix + makeCName(function.name)).str());
  Library library;
  if (Error error = link(object, goal, options).moveInto(library.binary))
    return error;
  return library;
}
