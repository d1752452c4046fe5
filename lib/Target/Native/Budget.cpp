// Spending the optimizer on the code that gains from it.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Backend.h"

#include "MatDialect/Conversion/Passes.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

/// The blocks of `loop`, and for each way out one that holds only what leaves.
/// Without those, each such value would be stored on every trip.
static SmallVector<BasicBlock *> isolate(Loop &loop, DominatorTree &dominators,
                                         LoopInfo &loops) {
  formDedicatedExitBlocks(&loop, &dominators, &loops, nullptr,
                          /*PreserveLCSSA=*/false);
  formLCSSARecursively(loop, dominators, &loops, nullptr);
  SmallVector<BasicBlock *> blocks(loop.getBlocks()), exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits)
    SplitBlock(exit, exit->getFirstNonPHIIt(), &dominators, &loops);
  append_range(blocks, exits);
  return blocks;
}

/// Gives `outlined` its own copy of each temporary that only it uses, so that
/// those can be kept in registers.
static void moveTemporaries(Function &outlined,
                            const SmallPtrSetImpl<Value *> &temporaries) {
  auto *call = cast<CallBase>(outlined.user_back());
  for (auto [given, parameter] : zip(call->args(), outlined.args())) {
    if (!temporaries.contains(given) || !given->hasOneUse())
      continue;
    Instruction *copy = cast<Instruction>(given)->clone();
    copy->insertBefore(outlined.front().begin());
    parameter.replaceAllUsesWith(copy);
  }
}

/// How often the code calls one of the runtime's boxed operations.
static size_t countBoxed(auto &&blocks) {
  size_t count = 0;
  for (BasicBlock *block : blocks)
    count += count_if(*block, [](Instruction &instruction) {
      auto *call = dyn_cast<CallInst>(&instruction);
      return call && call->getType()->isIntegerTy(32) && call->arg_size() == 6;
    });
  return count;
}

/// Optimizes only the outermost loops that have at most `allowance` boxed
/// operations.
static void outlineLoops(Function &function, size_t allowance) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  SmallVector<Loop *> chosen, pending = to_vector_of<Loop *, 6>(loops);
  while (!pending.empty()) {
    Loop *loop = pending.pop_back_val();
    if (countBoxed(loop->blocks()) <= allowance)
      chosen.push_back(loop);
    else
      append_range(pending, loop->getSubLoops());
  }

  SmallPtrSet<Value *, 32> temporaries;
  for (Instruction &instruction : function.front())
    if (isa<AllocaInst>(instruction))
      temporaries.insert(&instruction);
  auto regions = map_to_vector(
      chosen, [&](Loop *loop) { return isolate(*loop, dominators, loops); });
  // The cache only serves to move temporaries, and would have each region look
  // at all of them. That of an empty function lists none.
  std::unique_ptr<Function> empty(
      Function::Create(function.getFunctionType(), Function::PrivateLinkage));
  CodeExtractorAnalysisCache cache(*empty);
  for (ArrayRef<BasicBlock *> region : regions)
    if (Function *outlined = CodeExtractor(region).extractCodeRegion(cache)) {
      moveTemporaries(*outlined, temporaries);
      outlined->addFnAttr(Attribute::NoInline);
    }
  function.addFnAttr(Attribute::OptimizeNone);
  function.addFnAttr(Attribute::NoInline);
}

static bool isMostlyCold(Function &function) {
  constexpr size_t maxColdSize = 1500;
  if (!function.hasFnAttribute(mat::onlyLoopsAttribute))
    return false;
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  size_t coldSize = 0;
  for (BasicBlock &block : function)
    coldSize += loops.getLoopFor(&block) ? 0 : block.size();
  return coldSize > maxColdSize;
}

void mat::native::budgetOptimization(ArrayRef<Function *> functions) {
  // Each boxed operation costs milliseconds to optimize, and its time is mostly
  // the runtime's whatever is done here.
  constexpr size_t typedAllowance = 4;
  size_t budget = 300;
  auto sized = map_to_vector(functions, [](Function *function) {
    return std::pair(countBoxed(make_pointer_range(*function)), function);
  });
  stable_sort(sized, less_first());
  for (auto [boxed, function] : sized) {
    if (boxed > budget + typedAllowance || isMostlyCold(*function))
      outlineLoops(*function, std::min<size_t>(budget, 100) + typedAllowance);
    budget -= std::min(boxed, budget);
  }
}

void mat::native::shortenLiveRanges(Function &function) {
  constexpr unsigned minInstructions = 20000;
  if (!function.hasOptNone() ||
      function.getInstructionCount() < minInstructions)
    return;
  SmallVector<Instruction *> lasting;
  SmallVector<PHINode *> merges;
  for (Argument &parameter : function.args()) {
    auto *copy = new FreezeInst(&parameter, "", function.front().begin());
    parameter.replaceUsesWithIf(
        copy, [&](Use &use) { return use.getUser() != copy; });
  }
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    // Sharing stack slots takes quadratic time too.
    if (instruction.isLifetimeStartOrEnd()) {
      instruction.eraseFromParent();
      continue;
    }
    if (auto *merge = dyn_cast<PHINode>(&instruction))
      merges.push_back(merge);
    if (!isa<AllocaInst>(instruction) &&
        instruction.isUsedOutsideOfBlock(instruction.getParent()))
      lasting.push_back(&instruction);
  }
  for (Instruction *instruction : lasting)
    DemoteRegToStack(*instruction);
  for (PHINode *merge : merges)
    DemotePHIToStack(merge);
}
