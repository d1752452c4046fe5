// Which variables enter and leave a loop that is compiled by itself.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Assignments.h"
#include "Emitter.h"

#include "MatDialect/Syntax/Walk.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

static void forEachStatement(const Node &node,
                             llvm::function_ref<void(const Stmt &)> visit) {
  if (const auto *statement = node.getIf<Stmt>())
    visit(*statement);
  forEachChild(node, [&](Node &child) {
    if (child.getIf<Stmt>())
      forEachStatement(child, visit);
  });
}

static llvm::SmallVector<Slot> getAssignedSlots(const Stmt &statement) {
  llvm::SmallVector<Slot> slots;
  if (const auto *assign = statement.getIf<AssignStmt>()) {
    for (const Expr *target : assign->targets)
      if (const NameExpr *variable = getTargetVariable(*target))
        slots.push_back(variable->slot);
  } else if (const auto *evaluation = statement.getIf<ExpressionStmt>()) {
    slots.push_back(evaluation->ansSlot);
  } else if (const auto *loop = statement.getIf<ForStmt>()) {
    slots.push_back(loop->variable->slot);
  } else if (const auto *attempt = statement.getIf<TryStmt>();
             attempt && attempt->exception) {
    slots.push_back(attempt->exception->slot);
  }
  return slots;
}

/// The variables that are assigned once, and a literal number then.
static llvm::BitVector findLiterals(const Function &function) {
  llvm::BitVector literals(function.scope.symbols.size()), seen = literals;
  forEachStatement(function, [&](const Stmt &statement) {
    const auto *assign = statement.getIf<AssignStmt>();
    for (Slot slot : getAssignedSlots(statement)) {
      literals[slot] =
          !seen[slot] && assign && assign->value->getIf<NumberExpr>();
      seen.set(slot);
    }
  });
  return literals;
}

static llvm::SmallVector<const Block *> getBlocks(const Stmt &statement) {
  llvm::SmallVector<const Block *> blocks;
  auto addChoice = [&](const auto &choice) {
    for (const Branch &branch : choice.branches)
      blocks.push_back(&branch.body);
    blocks.push_back(&choice.otherwise);
  };
  if (const auto *choice = statement.getIf<IfStmt>())
    addChoice(*choice);
  else if (const auto *choice = statement.getIf<SwitchStmt>())
    addChoice(*choice);
  else if (const auto *loop = statement.getIf<ForStmt>())
    blocks = {&loop->body};
  else if (const auto *loop = statement.getIf<WhileStmt>())
    blocks = {&loop->body};
  else if (const auto *attempt = statement.getIf<TryStmt>())
    blocks = {&attempt->body, &attempt->handler};
  return blocks;
}

/// Adds what `block` may read after `loop`. Returns whether it holds the loop.
static bool addReadsAfter(const Stmt &loop, llvm::ArrayRef<Stmt *> block,
                          const Scope &scope, llvm::BitVector &read) {
  for (auto [position, statement] : llvm::enumerate(block)) {
    bool encloses =
        llvm::any_of(getBlocks(*statement), [&](const Block *inner) {
          return addReadsAfter(loop, *inner, scope, read);
        });
    if (statement != &loop && !encloses)
      continue;
    read |= findExposedReads(scope, block.drop_front(position + 1));
    if (encloses && llvm::isa<ForStmt, WhileStmt>(statement))
      read |= findExposedReads(scope, statement);
    return true;
  }
  return false;
}

static llvm::BitVector findReadsAfter(const Function &function,
                                      const Stmt &loop) {
  llvm::BitVector read(function.scope.symbols.size());
  addReadsAfter(loop, function.body, function.scope, read);
  for (const Parameter &output : function.outputs)
    if (output.slot != noSlot)
      read.set(output.slot);
  return read;
}

std::optional<LoopPlan> FragmentImporter::planLoop(const Function &function,
                                                   const Stmt &loop,
                                                   bool isProtected) {
  program->reach(function);
  Routine routine{&function};
  const Scope &scope = function.scope;
  llvm::SetVector<Slot> mentions;
  llvm::BitVector assigned(scope.symbols.size());
  bool declares = false;
  forEachStatement(loop, [&](const Stmt &statement) {
    declares |= llvm::isa<DeclareStmt>(statement);
    for (Slot slot : getAssignedSlots(statement))
      assigned.set(slot);
  });
  if (declares || program->isFrameExposed(routine) ||
      !collectMentions(*program, loop, mentions))
    return std::nullopt;

  bool borrowsFrame = function.isScript && &function != &entry;
  bool isSeen = borrowsFrame || program->needsFrame(routine);
  LoopPlan plan{&function, &loop, isProtected || borrowsFrame};
  llvm::BitVector read = findExposedReads(scope, const_cast<Stmt *>(&loop)),
                  readLater = findReadsAfter(function, loop),
                  literals = findLiterals(function);
  if (isSeen || plan.survivesErrors || program->mayOwnDestructors(routine) ||
      scope.find("exist") != noSlot)
    readLater.set();
  for (Slot slot : mentions) {
    const Symbol &symbol = scope.symbols[slot];
    bool isVariable = symbol.isVariable || (isSeen && assigned[slot]);
    bool isResult = isVariable && assigned[slot] && readLater[slot];
    // Inside a function, what only other code defines hides no function.
    if (isVariable || function.isScript ||
        !program->resolve(function, symbol.name).isKnown())
      plan.names.push_back({slot, isVariable, read[slot] || isResult,
                            isVariable && assigned[slot], isResult,
                            literals[slot] && !assigned[slot]});
  }
  return plan;
}
