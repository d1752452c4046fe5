// Visiting the children of a node.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Syntax/Walk.h"

#include <algorithm>

#include <algorithm>

using namespace mat::syntax;

namespace {
/// Visits nodes, and anything that holds them.
struct ChildVisitor {
  void operator()(Node *node) const {
    if (node)
      visit(*node);
  }
  void operator()(const Branch &branch) const { all(branch.test, branch.body); }
  void operator()(const IndexStep &step) const { all(step.args); }
  template <typename T>
  void operator()(const std::vector<T> &children) const {
    for (const T &child : children)
      (*this)(child);
  }
  template <typename... Children>
  void all(const Children &...children) const {
    ((*this)(children), ...);
  }

  const std::function<void(Node &)> &visit;
};
} // namespace

void mat::syntax::forEachChild(const Node &node,
                               const std::function<void(Node &)> &visit) {
  ChildVisitor visitor{visit};
  if (const auto *paren = node.getIf<ParenExpr>())
    visitor.all(paren->inner);
  else if (const auto *unary = node.getIf<UnaryExpr>())
    visitor.all(unary->operand);
  else if (const auto *binary = node.getIf<BinaryExpr>())
    visitor.all(binary->lhs, binary->rhs);
  else if (const auto *range = node.getIf<RangeExpr>())
    visitor.all(range->first, range->step, range->last);
  else if (const auto *matrix = node.getIf<MatrixExpr>())
    visitor.all(matrix->rows);
  else if (const auto *index = node.getIf<IndexExpr>())
    visitor.all(index->base, index->steps);
  else if (const auto *anonymous = node.getIf<AnonymousExpr>())
    visitor.all(anonymous->body);
  else if (const auto *superclass = node.getIf<SuperclassExpr>())
    visitor.all(superclass->member);
  else if (const auto *statement = node.getIf<ExpressionStmt>())
    visitor.all(statement->expr);
  else if (const auto *assign = node.getIf<AssignStmt>())
    visitor.all(assign->targets, assign->value);
  else if (const auto *ifStmt = node.getIf<IfStmt>())
    visitor.all(ifStmt->branches, ifStmt->otherwise);
  else if (const auto *choice = node.getIf<SwitchStmt>())
    visitor.all(choice->subject, choice->branches, choice->otherwise);
  else if (const auto *loop = node.getIf<ForStmt>())
    visitor.all(loop->variable, loop->values, loop->maxWorkers, loop->body);
  else if (const auto *whileStmt = node.getIf<WhileStmt>())
    visitor.all(whileStmt->test, whileStmt->body);
  else if (const auto *tryStmt = node.getIf<TryStmt>())
    visitor.all(tryStmt->body, tryStmt->exception, tryStmt->handler);
  else if (const auto *declare = node.getIf<DeclareStmt>())
    visitor.all(declare->names);
  else if (const auto *function = node.getIf<Function>())
    visitor.all(function->body);
}

const NameExpr *mat::syntax::getTargetVariable(const Expr &target) {
  const auto *index = target.getIf<IndexExpr>();
  return (index ? *index->base : target).getIf<NameExpr>();
}

const Expr *mat::syntax::matchAdjointFactor(const BinaryExpr &binary) {
  const auto *left = skipParens(*binary.lhs).getIf<UnaryExpr>();
  return binary.op == BinaryOperator::MTimes && left &&
                 left->op == UnaryOperator::CTranspose
             ? left->operand
             : nullptr;
}

const Expr &mat::syntax::skipParens(const Expr &expr) {
  const auto *paren = expr.getIf<ParenExpr>();
  return paren ? skipParens(*paren->inner) : expr;
}

bool mat::syntax::hasProperty(const ClassDef &definition,
                              std::string_view name) {
  return std::any_of(
      definition.properties.begin(), definition.properties.end(),
      [&](const Property &property) { return property.name == name; });
}

/// Whether two expressions are the same variable, number or chain of those.
static bool isSamePlace(const Expr *a, const Expr *b) {
  if (a->kind != b->kind)
    return false;
  if (const auto *name = a->getIf<NameExpr>())
    return name->slot == b->as<NameExpr>().slot;
  if (const auto *number = a->getIf<NumberExpr>())
    return number->spelling == b->as<NumberExpr>().spelling;
  const auto *x = a->getIf<IndexExpr>(), *y = b->getIf<IndexExpr>();
  auto isSameStep = [](const IndexStep &p, const IndexStep &q) {
    return p.kind == q.kind && p.field == q.field &&
           std::equal(p.args.begin(), p.args.end(), q.args.begin(),
                      q.args.end(), isSamePlace);
  };
  return x && isSamePlace(x->base, y->base) &&
         std::equal(x->steps.begin(), x->steps.end(), y->steps.begin(),
                    y->steps.end(), isSameStep);
}

const MatrixExpr *mat::syntax::matchAppend(const AssignStmt &statement) {
  const auto *matrix = statement.value->getIf<MatrixExpr>();
  bool isAppend = matrix && !matrix->isCell && !matrix->rows.empty() &&
                  (matrix->rows.size() == 1) != (matrix->rows[0].size() == 1) &&
                  isSamePlace(statement.targets[0], matrix->rows[0][0]);
  return isAppend ? matrix : nullptr;
}
