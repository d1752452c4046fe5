// The C functions of a library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Target/Library.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace mat;

std::string mat::makeCName(StringRef text) {
  std::string name = text.empty() || isDigit(text.front()) ? "m" : "";
  for (char c : text)
    name += isAlnum(c) ? c : '_';
  return name;
}

static Constant *addData(Module &module, Constant *content) {
  auto *global = new GlobalVariable(module, content->getType(),
                                    /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, content);
  global->setAlignment(Align(8));
  return global;
}

/// An abi::Export.
static Constant *describe(Module &module, const Export &exported) {
  LLVMContext &context = module.getContext();
  Constant *null = Constant::getNullValue(PointerType::get(context, 0));
  auto findFunction = [&](StringRef name) {
    Constant *found = module.getNamedGlobal((abi::exportPrefix + name).str());
    return found ? found : null;
  };
  ArrayRef<abi::ArgumentType> types;
  if (exported.types)
    types = *exported.types;
  StringRef bytes(reinterpret_cast<const char *>(types.data()),
                  types.size() * sizeof(abi::ArgumentType));
  return addData(
      module,
      ConstantStruct::getAnon(
          {findFunction(exported.name), findFunction(abi::initializerName),
           exported.types
               ? addData(module, ConstantDataArray::getString(context, bytes))
               : null,
           ConstantInt::get(Type::getInt32Ty(context), types.size())}));
}

void mat::addExportFunctions(Module &module, ArrayRef<Export> exports,
                             StringRef prefix) {
  IRBuilder<> builder(module.getContext());
  Type *status = builder.getInt32Ty(), *pointer = builder.getPtrTy(),
       *count = builder.getIntPtrTy(module.getDataLayout());
  FunctionCallee call =
      module.getOrInsertFunction("mat_call_export", status, pointer, count,
                                 pointer, count, pointer, pointer);
  auto *type = FunctionType::get(
      status, call.getFunctionType()->params().drop_back(), /*isVarArg=*/false);
  for (const Export &exported : exports) {
    if (exported.isInitializer())
      continue;
    auto *function =
        Function::Create(type, GlobalValue::ExternalLinkage,
                         prefix + makeCName(exported.name), module);
    builder.SetInsertPoint(
        BasicBlock::Create(module.getContext(), "", function));
    SmallVector<Value *> arguments(make_pointer_range(function->args()));
    arguments.push_back(describe(module, exported));
    builder.CreateRet(builder.CreateCall(call, arguments));
  }
}
