// Code generation for wasm32.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Toolchain.h"

#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/IR/Target.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace mat;
using namespace mat::wasm;

static constexpr StringLiteral triple = "wasm32-unknown-wasi";

void wasm::setTarget(mlir::ModuleOp module) {
  module->setAttr(tripleAttribute,
                  mlir::StringAttr::get(module.getContext(), triple));
}

static std::unique_ptr<TargetMachine> createMachine() {
  LLVMInitializeWebAssemblyTargetInfo();
  LLVMInitializeWebAssemblyTarget();
  LLVMInitializeWebAssemblyTargetMC();
  LLVMInitializeWebAssemblyAsmPrinter();
  std::string problem;
  return std::unique_ptr<TargetMachine>(
      TargetRegistry::lookupTarget(Triple(triple), problem)
          ->createTargetMachine(Triple(triple), "generic", "+simd128", {},
                                Reloc::Static));
}

Expected<std::unique_ptr<Unit>> Unit::translate(mlir::ModuleOp op) {
  auto unit = std::make_unique<Unit>();
  if (Error error =
          readRuntimeFile("Runtime.bc").moveInto(unit->runtimeBitcode))
    return error;
  std::unique_ptr<TargetMachine> machine = createMachine();
  // Translation takes the sizes and alignments of pointers from this.
  op->setAttr("llvm.data_layout",
              mlir::StringAttr::get(
                  op.getContext(),
                  machine->createDataLayout().getStringRepresentation()));
  unit->backend.emplace(std::move(machine), unit->runtimeBitcode);
  if (Error error =
          unit->backend->translate(op, unit->context).moveInto(unit->module))
    return error;
  return unit;
}

/// An engine keeps locals on a stack of its own, whose overflow no program can
/// catch. So a function that may recurse also takes room on the stack in
/// memory, which its polls watch, and enough that this one runs out first.
static void chargeStack(Function &function) {
  constexpr unsigned leastBytes = 128, mostBytes = 4096;
  SmallVector<Instruction *> polls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
        call && call->getIntrinsicID() == Intrinsic::stacksave)
      polls.push_back(call);
  if (polls.empty())
    return;
  IRBuilder<> builder(&function.front().front());
  Value *room = builder.CreateAlloca(llvm::ArrayType::get(
      builder.getInt8Ty(),
      std::min(leastBytes + function.getInstructionCount() / 2, mostBytes)));
  for (Instruction *poll : polls) {
    poll->replaceAllUsesWith(room);
    poll->eraseFromParent();
  }
}

Error Unit::optimize(Goal goal) {
  // Inlining the runtime into what only a failed guard calls would triple it.
  if (goal == Goal::SmallModule)
    for (Function &function : *module)
      if (function.hasFnAttribute(resumerAttribute)) {
        function.addFnAttr(Attribute::OptimizeNone);
        function.addFnAttr(Attribute::NoInline);
      }
  if (Error error = backend->optimize(*module))
    return error;
  for (Function &function : *module)
    chargeStack(function);
  return Error::success();
}

Expected<std::string> Unit::emit() {
  Expected<std::unique_ptr<MemoryBuffer>> object = backend->emit(*module);
  if (!object)
    return object.takeError();
  return (*object)->getBuffer().str();
}

Error wasm::printLLVMIR(mlir::ModuleOp op, raw_ostream &os) {
  Expected<std::unique_ptr<Unit>> unit = Unit::translate(op);
  if (!unit)
    return unit.takeError();
  if (Error error = (*unit)->optimize(Goal::QuickBuild))
    return error;
  os << (*unit)->getModule();
  return Error::success();
}
