// Linking a program that runs by itself.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Backend.h"
#include "Link.h"

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/Target/Native.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace mat;
using namespace mat::native;

void native::addMain(Module &module, bool printsStatistics) {
  IRBuilder<> builder(module.getContext());
  Type *integer = builder.getInt32Ty(), *pointer = builder.getPtrTy();
  StringRef name =
      module.getTargetTriple().isWasm() ? "__main_argc_argv" : "main";
  auto *main = cast<Function>(
      module.getOrInsertFunction(name, integer, integer, pointer).getCallee());
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", main));
  builder.CreateRet(builder.CreateCall(
      module.getOrInsertFunction("mat_run_program", integer, pointer, integer,
                                 pointer, integer),
      {module.getNamedGlobal(abi::entrySymbol),
       builder.CreateSub(main->getArg(0), builder.getInt32(1)),
       builder.CreateConstGEP1_32(pointer, main->getArg(1), 1),
       builder.getInt32(printsStatistics)}));
}

Error native::buildExecutable(mlir::ModuleOp op, StringRef output,
                              bool printsStatistics, Processor processor) {
  auto object = compileObject(op, processor, [&](Module &module) {
    addMain(module, printsStatistics);
  });
  return object ? linkProgram((*object)->getBuffer(), output)
                : object.takeError();
}
