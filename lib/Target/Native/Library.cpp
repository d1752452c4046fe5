// A shared library and its header.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Target/Library.h"

#include "Backend.h"
#include "Link.h"

#include "MatDialect/Target/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mat;
using namespace mat::native;

static constexpr char runtimeHeader[] = {
#embed "../../../include/MatDialect-c/Runtime.h"
    , 0};

/// How MATLAB would call `exported`, with its types.
static std::string describeCall(const Export &exported) {
  std::vector<std::string> parameters;
  for (const std::string &name : exported.parameterNames)
    parameters.push_back(makeCName(name));
  if (exported.types) {
    parameters.resize(exported.types->size(), "varargin");
    for (auto [parameter, type] : zip(parameters, *exported.types))
      parameter = type.str() + ' ' + parameter;
  }
  return formatv("[{0}] = {1}({2})",
                 join(map_range(exported.resultNames, makeCName), ", "),
                 makeCName(exported.name), join(parameters, ", "));
}

static std::string printHeader(ArrayRef<Export> exports, StringRef prefix) {
  std::string functions;
  for (const Export &exported : exports)
    if (!exported.isInitializer())
      functions +=
          formatv(R"(/// {0}
MatStatus {1}{2}(MatContext context,
    intptr_t numResults, MatValue *results,
    intptr_t numArguments, const MatValue *arguments);

)",
                  describeCall(exported), prefix, makeCName(exported.name));
  return formatv(
      R"(// Written by matc. The library's own functions are at the end.

{0}
#ifndef MATDIALECT_LIBRARY_{1}H
#define MATDIALECT_LIBRARY_{1}H

#ifdef __cplusplus
extern "C" {{
#endif

// Arguments and results are as for `matFunctionCall`.

{2}#ifdef __cplusplus
}
#endif

#endif
)",
      StringRef(runtimeHeader), prefix, functions);
}

/// Each library has a runtime of its own. Those of one process share the keys
/// of a context's states and the collector's registry, and so can share values.
static Expected<std::string> printVersionScript(ArrayRef<Export> exports,
                                                StringRef prefix) {
  std::string script = "{ global: mat[A-Z]*; _ZZN3mat7runtime7Context5state*; "
                       "_ZN3mat7runtime19activeCycleRegistryE; ";
  StringSet<> names;
  for (const Export &exported : exports) {
    std::string name = prefix.str() + makeCName(exported.name);
    if (!names.insert(name).second)
      return createStringError("two functions would be called '" + name + "'");
    if (!exported.isInitializer())
      script += name + "; ";
  }
  return script + "local: *; };";
}

static Error link(StringRef object, ArrayRef<Export> exports, StringRef prefix,
                  StringRef output) {
  Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  std::string script, scriptPath = *scratch / "exports.map";
  if (Error error = printVersionScript(exports, prefix).moveInto(script))
    return error;
  if (Error error = writeFile(scriptPath, script))
    return error;
  // One name from each object file of the C API.
  std::vector<std::string> options{"-shared",
                                   "-Xlinker",
                                   "--version-script=" + scriptPath,
                                   "-Wl,-z,defs,-Bsymbolic-functions",
                                   "-umatContextCreate",
                                   "-umatDoubleCreate",
                                   "-umatCellCreate",
                                   "-umatSparseCreate",
                                   "-umatFunctionCall",
                                   "-lMatCAPI"};
  if (any_of(exports, std::mem_fn(&Export::isInitializer)))
    options.insert(options.begin(), "-umatFunctionFind");
  return linkWithRuntime(object, output, options);
}

Error native::buildLibrary(mlir::ModuleOp op, ArrayRef<Export> exports,
                           StringRef output, Processor processor) {
  output.consume_back(".so");
  StringRef name = sys::path::filename(output);
  if (name != "lib")
    name.consume_front("lib");
  std::string prefix = makeCName(name) + '_';
  if (StringRef(prefix).starts_with("mat_"))
    return createStringError("names that start with 'mat_' are the runtime's, "
                             "so the library needs another name");

  std::unique_ptr<MemoryBuffer> object;
  if (Error error = compileObject(op, processor, [&](Module &module) {
                      addExportFunctions(module, exports, prefix);
                    }).moveInto(object))
    return error;
  if (Error error =
          link(object->getBuffer(), exports, prefix, (output + ".so").str()))
    return error;
  return writeFile(output + ".h", printHeader(exports, prefix));
}
