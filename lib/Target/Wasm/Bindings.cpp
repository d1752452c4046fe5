// The ES module of a library, and its declarations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Toolchain.h"

#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Target/Library.h"
#include "MatDialect/Target/Tools.h"
#include "MatDialect/Target/WasmLibrary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mat;
using namespace mat::wasm;

static constexpr StringLiteral notice = "// Written by matc.\n";

static bool hasVarargout(const LibraryFunction &function) {
  return is_contained(function.resultNames, "varargout");
}

/// What JavaScript takes a value of this type for, where it leaves that open.
static std::string printHint(const abi::ArgumentType &type) {
  if (type.isAny() || type.cls == Class::Sparse || type.cls == Class::Function)
    return "{}";
  return formatv(R"({{ className: "{0}", column: {1} })",
                 runtime::className(type.cls),
                 type.extents[0] != 1 && type.extents[1] == 1);
}

/// The name of a file as a relative URL that may stand in a string literal.
static std::string printURL(StringRef file) {
  std::string url = "./";
  for (char c : file)
    url += isAlnum(c) || StringRef("-._").contains(c)
               ? std::string(1, c)
               : "%" + toHex(StringRef(&c, 1));
  return url;
}

static std::string printModule(ArrayRef<LibraryFunction> functions,
                               StringRef glue, StringRef binaryName) {
  std::string text = formatv(
      "{0}{1}\nconst {{ library, bind } = await glue.load(new URL(\"{2}\", "
      "import.meta.url));\nexport default library;\n",
      notice, glue, printURL(binaryName));
  for (const LibraryFunction &function : functions)
    text += formatv(
        "const ${0} = bind(\"{0}\", {1}, [{2}]);\nexport {{ ${0} as {0} };\n",
        makeCName(function.name),
        hasVarargout(function) ? "Infinity"
                               : std::to_string(function.results.size()),
        join(
            map_range(function.types.value_or(std::vector<abi::ArgumentType>()),
                      printHint),
            ", "));
  return text;
}

static StringRef printScalarType(Class cls) {
  switch (cls) {
  case Class::Logical:
    return "boolean";
  case Class::Char:
    return "string";
  case Class::Int64:
  case Class::UInt64:
    return "bigint";
  default:
    return "number";
  }
}

static std::string printType(const Fact &fact, StringRef otherwise) {
  std::optional<Class> cls = fact.classes.single();
  return (cls && fact.isRealScalar() ? printScalarType(*cls) : otherwise).str();
}

static std::string printParameters(const LibraryFunction &function) {
  std::vector<std::string> parameters;
  ArrayRef<std::string> names = function.parameterNames;
  if (!function.types)
    for (StringRef name : names)
      parameters.push_back(name == "varargin" ? "...varargin: Input[]"
                                              : makeCName(name) + "?: Input");
  else
    for (auto [index, type] : enumerate(*function.types))
      parameters.push_back(makeCName(names[std::min(index, names.size() - 1)]) +
                           ": " + printType(getFact(type), "Input"));
  return join(parameters, ", ");
}

static std::string printDeclarations(ArrayRef<LibraryFunction> functions,
                                     StringRef types) {
  std::string text = formatv(
      "{0}{1}\ndeclare const library: Library;\nexport default library;\n",
      notice, types);
  for (const LibraryFunction &function : functions)
    text += formatv("\ndeclare const ${0}: MatlabFunction<[{1}], {2}>;\n"
                    "export {{ ${0} as {0} };\n",
                    makeCName(function.name), printParameters(function),
                    function.results.empty()
                        ? "void"
                        : printType(function.results.front(), "Value"));
  return text;
}

static Error checkNames(ArrayRef<LibraryFunction> functions) {
  // A module that exports `then` would be taken for a promise.
  StringSet<> taken{"default", "then"};
  for (const LibraryFunction &function : functions)
    if (!taken.insert(makeCName(function.name)).second)
      return createStringError("'" + function.name +
                               "' cannot be exported: in the ES module, its "
                               "name would mean something else");
  return Error::success();
}

Error wasm::writeLibrary(const Library &library, ArrayRef<LibraryFunction> all,
                         StringRef output) {
  std::vector<LibraryFunction> functions = all;
  std::erase_if(functions, std::mem_fn(&Export::isInitializer));
  std::string glue, types;
  if (Error error = checkNames(functions))
    return error;
  if (Error error =
          readRuntimeFile(library.isScalar ? "scalars.js" : "library.js")
              .moveInto(glue))
    return error;
  if (Error error = readRuntimeFile("types.d.ts").moveInto(types))
    return error;

  bool isMjs = output.consume_back(".mjs");
  if (!isMjs && !output.consume_back(".js"))
    output.consume_back(".wasm");
  std::string binary = (output + ".wasm").str();
  if (Error error = writeFile(binary, library.binary))
    return error;
  if (Error error =
          writeFile(output + (isMjs ? ".mjs" : ".js"),
                    printModule(functions, glue, sys::path::filename(binary))))
    return error;
  return writeFile(output + (isMjs ? ".d.mts" : ".d.ts"),
                   printDeclarations(functions, types));
}
