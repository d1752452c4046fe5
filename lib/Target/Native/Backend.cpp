// Translating, optimizing and emitting LLVM IR for the host.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Backend.h"

#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/IR/FastMath.h"
#include "MatDialect/Runtime/Kernels/VectorMath.h"
#include "MatDialect/Target/Native.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;
using namespace mat;
using namespace mat::native;

alignas(4) static constexpr unsigned char hostBitcode[] = {
#embed "Runtime.bc"
};

Expected<Backend> Backend::createForHost(Processor processor) {
  [[maybe_unused]] static bool initialized =
      InitializeNativeTarget() || InitializeNativeTargetAsmPrinter();
  Expected<orc::JITTargetMachineBuilder> host =
      orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  if (processor == Processor::Portable && host->getTargetTriple().isX86())
    host->setCPU("x86-64-v3").setFeatures("");
  host->setRelocationModel(Reloc::PIC_)
      .setCodeModel(CodeModel::Small)
      .setCodeGenOptLevel(CodeGenOptLevel::Default);
  host->getOptions().AllowFPOpFusion = FPOpFusion::Strict;
  std::unique_ptr<TargetMachine> machine;
  if (Error error = host->createTargetMachine().moveInto(machine))
    return error;
  return Backend(
      std::move(machine),
      {reinterpret_cast<const char *>(hostBitcode), sizeof(hostBitcode)});
}

/// The runtime's kernels are linked later, and keep their own rounding.
static void relaxArithmetic(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (is_contained(
              {Instruction::FAdd, Instruction::FSub, Instruction::FMul},
              instruction.getOpcode())) {
        instruction.setHasAllowReassoc(true);
        instruction.setHasAllowContract(true);
      }
}

Expected<std::unique_ptr<Module>> Backend::translate(mlir::ModuleOp op,
                                                     LLVMContext &context) {
  std::unique_ptr<Module> module = mlir::translateModuleToLLVMIR(
      op, context, "program", /*disableVerification=*/true);
  if (!module)
    return createStringError("the module is not lowered to the LLVM dialect");
  module->setDataLayout(machine->createDataLayout());
  module->setTargetTriple(machine->getTargetTriple());
  if (op->hasAttr(fastMathAttribute))
    relaxArithmetic(*module);

  return module;
}

static bool isHot(const Function &function) {
  return !function.isDeclaration() && !function.hasOptNone();
}

/// Tells the vectorizer that it need not test the loops of `markIndependent`
/// for overlap. It would refuse one that writes over its operand.
static void trustIndependentLoops(Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  LLVMContext &context = function.getContext();
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!hasMustProgress(loop) || any_of(loop->getSubLoops(), hasMustProgress))
      continue;
    MDNode *group = MDNode::getDistinct(context, {});
    for (BasicBlock *block : loop->blocks())
      for (Instruction &instruction : *block)
        if (instruction.mayReadOrWriteMemory())
          instruction.setMetadata(LLVMContext::MD_access_group, group);
    // Unrolling what the vectorizer has interleaved costs compile time for
    // nothing.
    MDNode *rolled = MDNode::get(
        context, MDString::get(context, "llvm.loop.unroll.runtime.disable"));
    MDNode *parallel = MDNode::get(
        context,
        {MDString::get(context, "llvm.loop.parallel_accesses"), group});
    loop->setLoopID(makePostTransformationMetadata(context, loop->getLoopID(),
                                                   {}, {parallel, rolled}));
  }
}

/// Inlines the runtime's functions, except after an error, where they would
/// only be more code to compile.
static void inlineRuntime(Function &function) {
  SmallPtrSet<BasicBlock *, 32> usual;
  for (SmallVector<BasicBlock *> pending{&function.front()};
       !pending.empty();) {
    BasicBlock *block = pending.pop_back_val();
    bool leaves = any_of(*block, [](Instruction &instruction) {
      auto *call = dyn_cast<CallInst>(&instruction);
      Function *callee = call ? call->getCalledFunction() : nullptr;
      return callee && callee->getName() == "mat_trace";
    });
    if (!leaves && usual.insert(block).second)
      append_range(pending, successors(block));
  }
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      if (Function *callee = call->getCalledFunction();
          callee && callee->hasAvailableExternallyLinkage())
        call->addFnAttr(usual.count(call->getParent()) ? Attribute::AlwaysInline
                                                       : Attribute::NoInline);
}

/// Brings in the bodies of the runtime's inline functions, for hot code to
/// inline. Cold code still calls the runtime's own copies.
static Error linkRuntime(Module &module, StringRef bitcode) {
  Expected<std::unique_ptr<Module>> runtime =
      getLazyBitcodeModule({bitcode, "runtime"}, module.getContext());
  if (!runtime)
    return runtime.takeError();
  (*runtime)->setTargetTriple(module.getTargetTriple());
  SmallPtrSet<Function *, 16> own;
  for (Function &function : module)
    if (!function.isDeclaration())
      own.insert(&function);
  if (Linker::linkModules(module, std::move(*runtime), Linker::LinkOnlyNeeded))
    return createStringError("the runtime's bitcode does not link");

  for (Function &function : module) {
    if (function.isDeclaration() || own.contains(&function))
      continue;
    for (StringRef name : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(name);
    if (!function.hasExternalLinkage())
      continue;
    function.setLinkage(GlobalValue::AvailableExternallyLinkage);
    function.setDSOLocal(false);
  }
  for (Function *function :
       make_filter_range(own, [](Function *f) { return isHot(*f); }))
    inlineRuntime(*function);
  return Error::success();
}

/// Names SLEEF's vector forms of the functions in Kernels/VectorMath.h.
static void addVectorMath(TargetLibraryInfoImpl &library,
                          const TargetMachine &machine) {
#define FORM(NAME, SCALAR, TYPE, LANES, ISA)                                   \
  VecDesc("mat_" #SCALAR, "Sleef_finz_" #NAME #TYPE #LANES "_u10" ISA,         \
          ElementCount::getFixed(LANES), /*Masked=*/false,                     \
          "_ZGV_LLVM_N" #LANES "v", std::nullopt),
#define AVX2(NAME)                                                             \
  FORM(NAME, NAME, d, 2, "avx2128")                                            \
  FORM(NAME, NAME, d, 4, "avx2")                                               \
  FORM(NAME, NAME##f, f, 4, "avx2128") FORM(NAME, NAME##f, f, 8, "avx2")

  auto has = [&](StringRef features) {
    return machine.getTargetTriple().isX86_64() &&
           machine.getMCSubtargetInfo()->checkFeatures(features);
  };
  if (has("+avx2,+fma"))
    library.addVectorizableFunctions({MAT_FOR_EACH_VECTOR_FUNCTION(AVX2)});
}

/// Lets a loop vectorize whose sum must be added in order, and fill its vectors
/// with its narrowest type. Only options say so.
static void tuneVectorizer() {
  static llvm::once_flag once;
  llvm::call_once(once, [] {
    for (StringRef name :
         {"force-ordered-reductions", "vectorizer-maximize-bandwidth"})
      cl::getRegisteredOptions().lookup(name)->addOccurrence(0, name, "true");
  });
}

Error Backend::optimize(Module &module) {
  tuneVectorizer();
  bool hasHotCode = any_of(module, [](const Function &function) {
    return isHot(function) && function.getName().starts_with("m.");
  });
  if (hasHotCode) {
    auto hot = to_vector(make_pointer_range(make_filter_range(module, isHot)));
    for (Function *function : hot)
      trustIndependentLoops(*function);
    budgetOptimization(hot);
    for_each(module, shortenLiveRanges);
    if (Error error = linkRuntime(module, runtimeBitcode))
      return error;
  }
  machine->setOptLevel(hasHotCode ? CodeGenOptLevel::Default
                                  : CodeGenOptLevel::None);

  PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback([](StringRef, Any unit) {
    const auto *function = any_cast<const Function *>(&unit);
    const auto *loop = any_cast<const Loop *>(&unit);
    return !(function
                 ? (*function)->hasOptNone()
                 : loop && (*loop)->getHeader()->getParent()->hasOptNone());
  });
  PassBuilder builder(machine.get(), tuning, std::nullopt, &callbacks);
  TargetLibraryInfoImpl library(machine->getTargetTriple());
  addVectorMath(library, *machine);
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  ModulePassManager passes;
  passes.addPass(GlobalDCEPass());
  if (hasHotCode)
    passes.addPass(
        builder.buildPerModuleDefaultPipeline(OptimizationLevel::O3));
  passes.run(module, modules);
  return Error::success();
}

Expected<std::unique_ptr<MemoryBuffer>> Backend::compile(Module &module) {
  if (Error error = optimize(module))
    return error;
  return emit(module);
}

Expected<std::unique_ptr<MemoryBuffer>> Backend::emit(Module &module) {
  return orc::SimpleCompiler(*machine)(module);
}

Expected<std::unique_ptr<MemoryBuffer>>
mat::native::compileObject(mlir::ModuleOp op, Processor processor,
                           function_ref<void(Module &)> addEntries) {
  LLVMContext context;
  std::unique_ptr<Module> module;
  Expected<Backend> backend = Backend::createForHost(processor);
  if (!backend)
    return backend.takeError();
  if (Error error = backend->translate(op, context).moveInto(module))
    return error;
  addEntries(*module);
  return backend->compile(*module);
}

Error mat::native::printLLVMIR(mlir::ModuleOp op, raw_ostream &os) {
  LLVMContext context;
  std::unique_ptr<Module> module;
  Expected<Backend> backend = Backend::createForHost();
  if (!backend)
    return backend.takeError();
  if (Error error = backend->translate(op, context).moveInto(module))
    return error;
  if (Error error = backend->optimize(*module))
    return error;
  os << *module;
  return Error::success();
}
