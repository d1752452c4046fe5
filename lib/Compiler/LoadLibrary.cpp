// Reading the functions of a library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Session.h"

#include "MatDialect/Frontend/Import.h"
#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Transforms/Exports.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;

static FailureOr<std::vector<Signature>>
parseSignatures(Session &session, ArrayRef<std::string> texts) {
  std::vector<Signature> signatures;
  for (const std::string &text : texts)
    if (failed(session.report(
            Signature::parse(text).moveInto(signatures.emplace_back()))))
      return failure();
  return signatures;
}

LogicalResult Session::exportPublicFunctions() {
  context.loadDialect<MatDialect>();
  for (func::FuncOp function : module->getOps<func::FuncOp>()) {
    if (!function.isPublic() || !getExportName(function).empty())
      continue;
    if (function.isExternal() || getNumCaptures(function) ||
        function->hasAttr(attr::counts) ||
        !llvm::all_of(
            llvm::concat<const Type>(function.getArgumentTypes(),
                                     function.getResultTypes()),
            [&](Type type) { return type == BoxType::get(&context); }))
      return function.emitError("a public function of a library must take and "
                                "give plain boxes, and capture nothing");
    markExport(function, function.getSymName());
  }
  if (getExports(*module).empty())
    return module->emitError("there is no public function to export");
  auto signatures = parseSignatures(*this, options.exports);
  return failed(signatures) ? failure() : typeExports(*module, *signatures);
}

LogicalResult Session::loadLibrary() {
  if (options.files.size() == 1 && options.files[0].ends_with(".mlir"))
    return failed(load(options.files[0])) ? failure() : exportPublicFunctions();
  auto signatures = parseSignatures(*this, options.exports);
  if (failed(signatures))
    return failure();
  module = importLibrary(
      context, options.files, options.code,
      llvm::map_to_vector(*signatures,
                          [](const Signature &given) { return given.name; }),
      {options.includeFolders, options.encoding, options.hostFunctions});
  return module && succeeded(tailor()) ? typeExports(*module, *signatures)
                                       : failure();
}
