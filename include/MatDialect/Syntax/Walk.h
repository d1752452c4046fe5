// Visiting the children of a node.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_SYNTAX_WALK_H
#define MATDIALECT_SYNTAX_WALK_H

#include "MatDialect/Syntax/AST.h"

#include <functional>

namespace mat::syntax {

/// Calls `visit` on each expression and statement directly under `node`, in
/// source order. A function's children are its statements alone.
void forEachChild(const Node &node, const std::function<void(Node &)> &visit);

/// The variable that an assignment's target changes; null for `~`.
const NameExpr *getTargetVariable(const Expr &target);

/// Whether `definition` itself declares the property `name`.
bool hasProperty(const ClassDef &definition, std::string_view name);

/// The value of `a = [a, ...]` or `s.a = [s.a; ...]`; null for other
/// statements.
const MatrixExpr *matchAppend(const AssignStmt &statement);

/// `expr` without the parentheses around it.
const Expr &skipParens(const Expr &expr);

/// The `a` of `a' * b`, which is one operation, or else null.
const Expr *matchAdjointFactor(const BinaryExpr &binary);

} // namespace mat::syntax

#endif // MATDIALECT_SYNTAX_WALK_H
