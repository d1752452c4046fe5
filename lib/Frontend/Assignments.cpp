// Which uses of a name may come before it is assigned.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Assignments.h"

#include "Calls.h"

#include "MatDialect/Syntax/Walk.h"

#include "llvm/ADT/STLExtras.h"

using namespace mat::frontend;
using namespace mat::syntax;

namespace {
/// Walks one scope in order, with the set of slots that are surely assigned.
/// Parameters start outside it, since a caller may leave them out.
class AssignmentWalker {
public:
  AssignmentWalker(const Scope &scope, llvm::DenseSet<const Expr *> &uses)
      : exposed(scope.symbols.size()), scope(scope), uses(uses),
        assigned(exposed) {}

  void walk(llvm::ArrayRef<Stmt *> block) {
    for (const Stmt *statement : block)
      walk(*statement);
  }

  /// The slots that were read while they might be unassigned.
  llvm::BitVector exposed;

private:
  void walk(const Stmt &statement);
  void walk(const Expr &expr);
  void walkAssignment(const AssignStmt &assign);
  void walkChoice(llvm::ArrayRef<Branch> branches, const Block &otherwise);
  void walkTry(const TryStmt &statement);
  /// Walks a block that may not run, and returns what holds after it if it did.
  llvm::BitVector walkAside(const Block &block);
  void applyClears(const Stmt &statement);
  void read(const Expr &use, Slot slot);

  const Scope &scope;
  llvm::DenseSet<const Expr *> &uses;
  llvm::BitVector assigned;
};
} // namespace

void AssignmentWalker::read(const Expr &use, Slot slot) {
  if (assigned[slot])
    return;
  uses.insert(&use);
  exposed.set(slot);
}

void AssignmentWalker::walk(const Expr &expr) {
  if (const auto *name = expr.getIf<NameExpr>()) {
    read(expr, name->slot);
  } else if (const auto *handle = expr.getIf<HandleExpr>()) {
    read(expr, handle->slot);
  } else if (const auto *anonymous = expr.getIf<AnonymousExpr>()) {
    AssignmentWalker inner(anonymous->scope, uses);
    for (auto [slot, symbol] : llvm::enumerate(anonymous->scope.symbols))
      inner.assigned[slot] =
          symbol.outerSlot != noSlot && assigned[symbol.outerSlot];
    inner.walk(*anonymous->body);
    for (Slot slot : inner.exposed.set_bits())
      if (Slot outer = anonymous->scope.symbols[slot].outerSlot;
          outer != noSlot)
        exposed.set(outer);
  } else {
    forEachChild(expr, [&](Node &child) { walk(child.as<Expr>()); });
  }
}

void AssignmentWalker::walkAssignment(const AssignStmt &assign) {
  walk(*assign.value);
  for (const Expr *target : assign.targets)
    if (!target->getIf<NameExpr>())
      walk(*target);
  // A target among several may take no value at all.
  for (const Expr *target : assign.targets)
    if (const NameExpr *variable = getTargetVariable(*target))
      if (!assign.isBracketed || variable == target)
        assigned.set(variable->slot);
}

llvm::BitVector AssignmentWalker::walkAside(const Block &block) {
  llvm::BitVector before = assigned;
  walk(block);
  return std::exchange(assigned, std::move(before));
}

void AssignmentWalker::walkChoice(llvm::ArrayRef<Branch> branches,
                                  const Block &otherwise) {
  llvm::BitVector after = walkAside(otherwise);
  for (const Branch &branch : branches) {
    walk(*branch.test);
    after &= walkAside(branch.body);
  }
  assigned = std::move(after);
}

void AssignmentWalker::walkTry(const TryStmt &statement) {
  applyClears(statement);
  llvm::BitVector afterBody = walkAside(statement.body);
  if (statement.exception)
    assigned.set(statement.exception->slot);
  walk(statement.handler);
  assigned &= afterBody;
}

/// Forgets whatever a `clear` in or under `statement` may remove.
void AssignmentWalker::applyClears(const Stmt &statement) {
  forEachChild(statement, [&](Node &child) {
    if (const auto *inner = child.getIf<Stmt>())
      return applyClears(*inner);
    std::optional<Chain> call = Chain::match(child.as<Expr>());
    if (!call || !isClear(call->head->name))
      return;
    auto clearing =
        Clearing::match(call->head->name, getArguments(call->steps));
    for (auto [slot, symbol] : llvm::enumerate(scope.symbols))
      if (!clearing || clearing->removes(symbol.name))
        assigned.reset(slot);
  });
}

void AssignmentWalker::walk(const Stmt &statement) {
  if (const auto *evaluation = statement.getIf<ExpressionStmt>()) {
    walk(*evaluation->expr);
    applyClears(statement);
  } else if (const auto *assign = statement.getIf<AssignStmt>()) {
    walkAssignment(*assign);
  } else if (const auto *choice = statement.getIf<IfStmt>()) {
    walkChoice(choice->branches, choice->otherwise);
  } else if (const auto *choice = statement.getIf<SwitchStmt>()) {
    walk(*choice->subject);
    walkChoice(choice->branches, choice->otherwise);
  } else if (const auto *loop = statement.getIf<ForStmt>()) {
    walk(*loop->values);
    assigned.set(loop->variable->slot);
    applyClears(statement);
    walkAside(loop->body);
  } else if (const auto *loop = statement.getIf<WhileStmt>()) {
    applyClears(statement);
    walk(*loop->test);
    walkAside(loop->body);
  } else if (const auto *attempt = statement.getIf<TryStmt>()) {
    walkTry(*attempt);
  } else if (const auto *declaration = statement.getIf<DeclareStmt>()) {
    for (const NameExpr *variable : declaration->names)
      assigned.set(variable->slot);
  } else {
    // Nothing runs after a jump, so anything may be assumed there.
    assigned.set();
  }
}

void mat::frontend::findUnassignedUses(const Function &function,
                                       llvm::DenseSet<const Expr *> &uses) {
  AssignmentWalker(function.scope, uses).walk(function.body);
}

llvm::BitVector
mat::frontend::findExposedReads(const Scope &scope,
                                llvm::ArrayRef<Stmt *> statements) {
  llvm::DenseSet<const Expr *> uses;
  AssignmentWalker walker(scope, uses);
  walker.walk(statements);
  return walker.exposed;
}
