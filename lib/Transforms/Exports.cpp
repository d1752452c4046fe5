// Modules that offer several functions, whose arguments may be typed.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Transforms/Exports.h"

#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Runtime/Dispatch.h"

using namespace mlir;
using namespace mat;

//===----------------------------------------------------------------------===//
// Signatures
//===----------------------------------------------------------------------===//

namespace {
class SignatureParser {
public:
  explicit SignatureParser(StringRef text) : whole(text), rest(text) {}

  llvm::Expected<Signature> parse() {
    Signature signature{takeWord().str()};
    if (signature.name.empty())
      complain("the name of a function");
    if (take("(")) {
      signature.types.emplace();
      if (!take(")"))
        parseList([&] { signature.types->push_back(parseType()); });
    }
    if (!rest.trim().empty())
      complain("nothing more");
    if (!problem.empty())
      return llvm::createStringError(problem);
    return signature;
  }

private:
  void complain(const Twine &expected) {
    if (problem.empty())
      problem = ("the export '" + whole + "' needs " + expected +
                 " at column " + Twine(whole.size() - rest.ltrim().size() + 1))
                    .str();
  }

  bool take(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  StringRef takeWord() {
    StringRef word = rest.ltrim().take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
    take(word);
    return word;
  }

  void parseList(function_ref<void()> parseItem) {
    do
      parseItem();
    while (problem.empty() && take(","));
    if (!take(")"))
      complain("',' or ')'");
  }

  abi::ArgumentType parseType() {
    abi::ArgumentType type;
    StringRef start = rest, word = takeWord();
    if (word == "any")
      return type;
    if ((type.isComplex = word == "complex"))
      word = takeWord();
    type.cls = word == "sparse" ? Class::Sparse : runtime::classNamed(word);
    if (type.isAny() || type.cls > Class::Function ||
        (type.isComplex && !isFloat(type.cls) && type.cls != Class::Sparse)) {
      rest = start;
      complain("a class such as 'double', 'complex single' or 'any'");
    }
    if (unsigned dim = 0; take("("))
      parseList([&] { parseExtent(type, dim++); });
    return type;
  }

  void parseExtent(abi::ArgumentType &type, unsigned dim) {
    uint64_t extent;
    if (dim == std::size(type.extents))
      complain("at most four extents");
    else if (take(":"))
      type.extents[dim] = abi::ArgumentType::anyExtent;
    else if (rest.consumeInteger(10, extent) || extent > runtime::maxElements)
      complain("an extent or ':'");
    else
      type.extents[dim] = extent;
  }

  StringRef whole, rest;
  std::string problem;
};
} // namespace

llvm::Expected<Signature> Signature::parse(StringRef text) {
  return SignatureParser(text).parse();
}

std::string Signature::str() const {
  if (!types)
    return name;
  return name + '(' +
         llvm::join(
             llvm::map_range(*types, std::mem_fn(&abi::ArgumentType::str)),
             ", ") +
         ')';
}

Fact mat::getFact(const abi::ArgumentType &type) {
  if (type.isAny())
    return Fact::anyDefined();
  Fact fact{type.cls, type.isComplex ? Fact::Forced : Fact::Real};
  fact.shape = Shape::of(llvm::map_to_vector(type.extents, [](int64_t extent) {
    return extent == abi::ArgumentType::anyExtent ? Extent()
                                                  : Extent::of(extent);
  }));
  return fact.normalized();
}

//===----------------------------------------------------------------------===//
// Exports
//===----------------------------------------------------------------------===//

static std::vector<std::string> getParameterNames(func::FuncOp function) {
  auto names = function->getAttrOfType<ArrayAttr>(parametersAttribute);
  std::vector<std::string> all;
  for (unsigned index : llvm::seq(getNumParameters(function))) {
    auto name = names && index < names.size()
                    ? dyn_cast<StringAttr>(names[index])
                    : nullptr;
    all.push_back(name && !name.empty()
                      ? name.str()
                      : "argument" + std::to_string(index + 1));
  }
  return all;
}

std::vector<Export> mat::getExports(ModuleOp module) {
  std::vector<Export> exports;
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    StringRef name = getExportName(function);
    if (name.empty())
      continue;
    Export &exported = exports.emplace_back(
        Export{{name.str()}, function, getParameterNames(function)});
    for (unsigned index : llvm::seq(function.getNumResults()))
      exported.resultNames.push_back(getResultName(function, index).str());
    if (auto text = function->getAttrOfType<StringAttr>(signatureAttribute))
      if (auto signature = expectedToOptional(Signature::parse(text)))
        exported.types = signature->types;
  }
  return exports;
}

void mat::markExport(func::FuncOp function, StringRef name) {
  MLIRContext *context = function.getContext();
  function.setPublic();
  function->setAttr(exportAttribute, StringAttr::get(context, name));
  function->setAttr(attr::entry, UnitAttr::get(context));
}

func::FuncOp mat::assumeArguments(func::FuncOp exported, ArrayRef<Fact> facts) {
  func::FuncOp copy = exported.clone();
  OpBuilder builder(copy.getContext());
  copy->setAttr(attr::name, builder.getStringAttr(getSourceName(exported)));
  copy.setSymName((exported.getSymName() + ".typed").str());
  SymbolTable(exported->getParentOp()).insert(copy, exported->getIterator());
  exported.setPrivate();
  exported->removeAttr(exportAttribute);
  exported->removeAttr(attr::entry);

  builder.setInsertionPointToStart(&copy.front());
  Location loc = copy.getLoc();
  unsigned numNamed = getNumParameters(copy) - copy->hasAttr(attr::varargin);
  for (BlockArgument parameter : copy.getArguments().take_front(numNamed)) {
    unsigned index = parameter.getArgNumber();
    auto promise = CastOp::create(
        builder, loc,
        BoxType::get(builder.getContext(),
                     index < facts.size() ? facts[index] : Fact::undefined()),
        parameter);
    promise->setAttr(promiseAttribute, builder.getUnitAttr());
    parameter.replaceAllUsesExcept(
        CastOp::create(builder, loc, parameter.getType(), promise), promise);
  }
  copy.walk([&](NarginOp op) {
    op.replaceAllUsesWith(
        ConstantOp::create(builder, loc, builder.getF64FloatAttr(facts.size()))
            .getResult());
    op.erase();
  });
  return copy;
}

static LogicalResult typeExport(const Export &exported,
                                const Signature &signature) {
  func::FuncOp function = exported.function;
  if (exported.types)
    return emitError(function.getLoc())
           << "'" << signature.name << "' is exported with types twice";
  if (signature.types->size() > getNumParameters(function) &&
      !function->hasAttr(attr::varargin))
    return emitError(function.getLoc())
           << "the export '" << signature.str()
           << "' has more types than the function has parameters";
  func::FuncOp typed = assumeArguments(
      function, llvm::map_to_vector(*signature.types, [](const auto &type) {
        return getFact(type);
      }));
  Builder builder(typed);
  typed->setAttr(signatureAttribute, builder.getStringAttr(signature.str()));
  typed->setAttr(repeatedAttribute, builder.getUnitAttr());
  return success();
}

LogicalResult mat::typeExports(ModuleOp module,
                               ArrayRef<Signature> signatures) {
  for (const Signature &signature : signatures) {
    std::vector<Export> exports = getExports(module);
    auto found = std::ranges::find(exports, signature.name, &Export::name);
    if (found == exports.end())
      return emitError(UnknownLoc::get(module.getContext()))
             << "there is no function '" << signature.name << "' to export";
    if (signature.types && failed(typeExport(*found, signature)))
      return failure();
  }
  return success();
}
