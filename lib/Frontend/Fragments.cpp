// Importing the hot parts of a program that the evaluator is running.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;
using Module = mlir::OwningOpRef<mlir::ModuleOp>;

FragmentImporter::FragmentImporter(mlir::MLIRContext &context, SearchPath &path,
                                   const Function &entry)
    : context(context), entry(entry),
      program(std::make_unique<Program>(path, entry)) {}

FragmentImporter::~FragmentImporter() = default;

template <typename Body>
Module FragmentImporter::import(const Function &function, Body body) {
  context.loadDialect<MatDialect>();
  Module module =
      mlir::ModuleOp::create(getLocation(&context, *function.file, {1, 1}));
  ModuleEmitter parent(*module, *program);
  Emitter emitter(parent, {&function}, /*isFragment=*/true);
  emitter.emitFragment([&] { body(emitter); });
  parent.emitPending();
  if (program->needsEvaluator())
    (*module)->setAttr(needsEvaluatorAttr, mlir::UnitAttr::get(&context));
  return module;
}

Module FragmentImporter::importLoop(const LoopPlan &plan,
                                    const LoopState &state) {
  return import(*plan.function,
                [&](Emitter &emitter) { emitter.emitRestOfLoop(plan, state); });
}

Module FragmentImporter::importCall(llvm::ArrayRef<Given> operands,
                                    int nargout) {
  return import(*operands.front().function, [&](Emitter &emitter) {
    emitter.emitCallOf(operands, nargout);
  });
}

Module FragmentImporter::importHandle(const Given &handle) {
  return import(*handle.function,
                [&](Emitter &emitter) { emitter.leave(emitter.take(handle)); });
}

bool frontend::suitsFragments(const Program &program, const Function &entry) {
  // Past this, compiling everything takes longer than anybody would time.
  constexpr size_t maxTimedNodes = 6000;
  bool timesItself = false;
  llvm::SetVector<const File *> files;
  for (const Function *function : program.getFunctions()) {
    if (isLibraryFile(*function->file))
      continue;
    // The evaluator offers nothing of these.
    if (function->file->classDef ||
        (function->parent && function->parent->parent))
      return false;
    files.insert(function->file);
    for (const char *clock : {"tic", "cputime", "etime", "timeit"})
      timesItself |= function->scope.find(clock) != noSlot;
  }
  size_t numNodes = 0;
  for (const File *file : files) {
    numNodes += file->nodes.size();
    // Its result must not depend on the trip at which threads took over.
    for (const std::unique_ptr<Node> &node : file->nodes)
      if (const auto *loop = node->getIf<ForStmt>(); loop && loop->isParallel)
        return false;
  }
  return !program.isFrameExposed({&entry}) &&
         !(timesItself && numNodes <= maxTimedNodes);
}
