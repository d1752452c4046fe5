// Libraries of scalar functions, which hold no runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The allocator and the formatting of errors alone outweigh a loop over scalars
// tenfold, and the continuation of one guard links builtins for every class.
// So each function is compiled twice, with no context:
//
//   mat_guessing_f   as usual, but a guess that is wrong ends the call
//   mat_plain_f      without guesses; JavaScript calls it if the other gave up
//
// Starting again is right because code that calls no runtime has no effects.
// If LLVM leaves such a call in the plain version, the library is an ordinary
// one.

#include "Toolchain.h"

#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/Target/Library.h"
#include "MatDialect/Target/WasmLibrary.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace mat;
using namespace mat::wasm;

static constexpr StringLiteral resultsSymbol = "mat_results";

static bool isDoubleScalar(const abi::ArgumentType &type) {
  return type.cls == Class::Double && !type.isComplex &&
         all_of(type.extents, [](int64_t extent) { return extent == 1; });
}

bool wasm::passesOnlyScalars(ArrayRef<LibraryFunction> functions) {
  return all_of(functions, [](const LibraryFunction &function) {
    return function.types && all_of(*function.types, isDoubleScalar) &&
           !is_contained(function.parameterNames, "varargin") &&
           all_of(function.results, [](const Fact &result) {
             return result.isRealScalar() && result.classes.single();
           });
  });
}

/// Defines `name(results, nargout, arguments...)`, which gives whether it has
/// failed.
static void addEntry(Module &module, const LibraryFunction &function,
                     const Twine &name) {
  IRBuilder<> builder(module.getContext());
  size_t numGiven = function.types->size(),
         numParameters = function.parameterNames.size();
  SmallVector<Type *> types{builder.getPtrTy()};
  types.append(1 + numGiven, builder.getDoubleTy());
  auto *entry = Function::Create(
      FunctionType::get(builder.getInt32Ty(), types, /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, name, module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", entry));

  // The boxes that `abi::CompiledFunction::body` takes.
  Type *word = builder.getInt64Ty();
  Value *boxes =
      builder.CreateAlloca(word, builder.getInt32(2 * (numParameters + 2)));
  auto store = [&](unsigned index, Class cls, Value *payload) {
    builder.CreateStore(builder.getInt64(int(cls)),
                        builder.CreateConstGEP1_32(word, boxes, 2 * index));
    builder.CreateStore(payload,
                        builder.CreateConstGEP1_32(word, boxes, 2 * index + 1));
  };
  for (unsigned index = 0; index < numParameters; ++index)
    if (index < numGiven)
      store(index, Class::Double, entry->getArg(2 + index));
    else
      store(index, Class::Undefined, builder.getInt64(0));
  store(numParameters, Class::Double,
        ConstantFP::get(builder.getDoubleTy(), double(numGiven)));
  store(numParameters + 1, Class::Double, entry->getArg(1));

  std::string description = abi::exportPrefix + function.name;
  module.getNamedGlobal(description)->setLinkage(GlobalValue::PrivateLinkage);
  builder.CreateRet(builder.CreateCall(
      module.getFunction(description + ".body"),
      {module.getOrInsertGlobal("mat_no_context", builder.getInt8Ty()), boxes,
       entry->getArg(0)}));
}

/// Makes `function` return at once: as failed, if it gives anything.
static void makeGiveUp(Function &function) {
  function.deleteBody();
  function.setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  Type *result = function.getReturnType();
  if (result->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(builder.CreateInsertValue(Constant::getNullValue(result),
                                                builder.getTrue(), 0));
}

static bool needsRuntime(const Module &module) {
  return any_of(module.global_values(), [](const GlobalValue &global) {
    return global.isDeclaration() && !global.use_empty() &&
           (global.getName().starts_with("mat_") ||
            global.getName().starts_with("_Z"));
  });
}

static std::string getEntryName(const LibraryFunction &function, bool guesses) {
  return (guesses ? "mat_guessing_" : "mat_plain_") + makeCName(function.name);
}

/// The object file, which is empty if the code needs the runtime.
static Expected<std::string>
compile(mlir::ModuleOp op, ArrayRef<LibraryFunction> functions, bool guesses) {
  Expected<std::unique_ptr<Unit>> unit = Unit::translate(op);
  if (!unit)
    return unit.takeError();
  Module &module = (*unit)->getModule();
  for (Function &function : module) {
    if (guesses && (function.hasFnAttribute(resumerAttribute) ||
                    function.getName() == "mat_trace"))
      makeGiveUp(function);
    for (Attribute::AttrKind kind :
         {Attribute::OptimizeNone, Attribute::NoInline})
      function.removeFnAttr(kind);
    function.removeFnAttr(onlyLoopsAttribute);
  }
  size_t mostResults = 0;
  for (const LibraryFunction &function : functions) {
    addEntry(module, function, getEntryName(function, guesses));
    mostResults = std::max(mostResults, function.results.size());
  }
  if (!guesses) {
    Type *boxes = llvm::ArrayType::get(Type::getInt64Ty(module.getContext()),
                                       2 * mostResults);
    module.getOrInsertGlobal(resultsSymbol, boxes)
        ->setInitializer(Constant::getNullValue(boxes));
  }
  if (Error error = (*unit)->optimize(Goal::QuickBuild))
    return error;
  return needsRuntime(module) ? std::string() : (*unit)->emit();
}

Expected<std::optional<Library>>
wasm::compileScalarLibrary(mlir::ModuleOp plain, mlir::ModuleOp guessing,
                           ArrayRef<LibraryFunction> functions) {
  std::vector<std::string> objects;
  std::vector<std::string> options{"--no-entry",
                                   ("--export=" + resultsSymbol).str()};
  for (bool guesses : {false, true}) {
    Expected<std::string> object =
        compile(guesses ? guessing : plain, functions, guesses);
    if (!object)
      return object.takeError();
    if (object->empty())
      break;
    objects.push_back(std::move(*object));
    for (const LibraryFunction &function : functions)
      options.push_back("--export=" + getEntryName(function, guesses));
  }
  if (objects.empty())
    return std::nullopt;
  Library library{.isScalar = true};
  if (Error error =
          link(objects, Goal::SmallModule, options).moveInto(library.binary))
    return error;
  return library;
}
