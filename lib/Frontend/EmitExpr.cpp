// Literals, operators and conditions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/IR/Hints.h"

#include "MatDialect/Syntax/Walk.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

Values Emitter::emit(const Expr &expr, Demand demand) {
  mlir::Location outer = builder.getLoc();
  locate(expr.loc);
  Values values;
  const auto *indexed = expr.getIf<IndexExpr>();
  if (Chain::match(expr))
    values = emitChain(expr, demand);
  else if (const auto *super =
               (indexed ? *indexed->base : expr).getIf<SuperclassExpr>())
    values = emitSuperclassCall(
        *super, indexed ? Steps(indexed->steps) : Steps(), demand);
  else if (indexed)
    values = emitIndex(emit(*indexed->base), indexed->steps, demand);
  else
    values = supply(emitSingle(expr), demand);
  builder.setLoc(outer);
  return values;
}

Values Emitter::emitSpread(Arguments expressions) {
  Values values;
  for (const Expr *expr : expressions)
    values.append(emit(*expr, {Demand::Spread}));
  return values;
}

/// An operator is a call, so a list gives it the wrong number of arguments.
Value Emitter::emitOperand(const Expr &expr) {
  Value operand =
      emit(expr, {isEvidentList(&expr) ? Demand::Spread : Demand::Exactly})[0];
  auto index = operand.getDefiningOp<IndexOp>();
  if (index && expr.getIf<syntax::IndexExpr>() &&
      llvm::any_of(index.getSteps(), [](const PathStep &step) {
        return step.kind != PathStep::Paren;
      }))
    index->setAttr(onlyOneAttribute, builder.getUnitAttr());
  return operand;
}

/// Meets `demand` with the one value that there is.
Values Emitter::supply(Value value, Demand demand) {
  if (demand.kind == Demand::Counted)
    return {builtinList("list_", value)};
  if (demand.count > 1)
    raise("MATLAB:maxlhs", "Too many output arguments.");
  return Values(demand.count, value);
}

/// The value of a real literal with any signs before it.
static std::optional<double> getSignedNumber(const Expr &expr) {
  if (const auto *literal = expr.getIf<NumberExpr>())
    if (!literal->isImaginary && !literal->integerWidth)
      return literal->value;
  const auto *unary = expr.getIf<UnaryExpr>();
  if (!unary ||
      (unary->op != UnaryOperator::Plus && unary->op != UnaryOperator::Minus))
    return std::nullopt;
  std::optional<double> value = getSignedNumber(*unary->operand);
  return value && unary->op == UnaryOperator::Minus ? -*value : value;
}

Value Emitter::emitSingle(const Expr &expr) {
  if (std::optional<double> value = getSignedNumber(expr))
    return number(*value);
  switch (expr.kind) {
  case NodeKind::Number:
    return emitNumber(expr.as<NumberExpr>());
  case NodeKind::Text: {
    Value chars = text(*getLiteralText(expr));
    return expr.as<TextExpr>().isString ? builtin("string", chars) : chars;
  }
  case NodeKind::Colon:
    return text(":");
  case NodeKind::End:
    return emitEnd ? emitEnd() : raiseStrayEnd();
  case NodeKind::Paren:
    return emit(*expr.as<ParenExpr>().inner);
  case NodeKind::Unary: {
    const auto &unary = expr.as<UnaryExpr>();
    return builtin(getBuiltinName(unary.op), emitOperand(*unary.operand));
  }
  case NodeKind::Binary:
    return emitBinary(expr.as<BinaryExpr>());
  case NodeKind::Range: {
    Values bounds;
    forEachChild(
        expr, [&](Node &bound) { bounds.push_back(emit(bound.as<Expr>())); });
    return builtin("colon", bounds);
  }
  case NodeKind::Matrix:
    return emitMatrix(expr.as<MatrixExpr>());
  case NodeKind::Handle:
    return emitHandle(expr.as<HandleExpr>());
  case NodeKind::Anonymous:
    return emitAnonymous(expr.as<AnonymousExpr>());
  default:
    assert(expr.kind == NodeKind::Metaclass);
    return evaluate(expr, {});
  }
}

Value Emitter::emitNumber(const NumberExpr &literal) {
  if (literal.isImaginary)
    return literal.value == 0
               ? number(0)
               : builtin("complex", {number(0), number(literal.value)});
  unsigned width = literal.integerWidth;
  return ConstantOp::create(
      builder, builder.getIntegerAttr(
                   builder.getIntegerType(width, literal.isSigned),
                   llvm::APInt(64, literal.integerBits).trunc(width)));
}

static const BinaryExpr *matchEither(const Expr &expr, BinaryOperator first,
                                     BinaryOperator second) {
  const auto *binary = skipParens(expr).getIf<BinaryExpr>();
  return binary && (binary->op == first || binary->op == second) ? binary
                                                                 : nullptr;
}

static const BinaryExpr *matchShortCircuit(const Expr &expr) {
  return matchEither(expr, BinaryOperator::AndAnd, BinaryOperator::OrOr);
}

Value Emitter::emitBinary(const BinaryExpr &binary) {
  if (const Expr *factor = matchAdjointFactor(binary))
    return builtin("adjoint_times_",
                   {emitOperand(*factor), emitOperand(*binary.rhs)});
  if (!matchShortCircuit(binary))
    return builtin(getBuiltinName(binary.op),
                   {emitOperand(*binary.lhs), emitOperand(*binary.rhs)});
  mlir::Block *yes = addBlock(), *no = addBlock(), *join = addBlock(boxType);
  emitCondition(binary, yes, no);
  for (mlir::Block *block : {yes, no}) {
    enter(block);
    jump(join, logical(block == yes));
  }
  enter(join);
  return join->getArgument(0);
}

/// The elements of a matrix of real literals, row by row.
static std::optional<std::vector<double>> getNumbers(const MatrixExpr &matrix) {
  std::vector<double> numbers;
  for (const std::vector<Expr *> &row : matrix.rows) {
    if (row.size() != matrix.rows.front().size())
      return std::nullopt;
    for (const Expr *element : row) {
      std::optional<double> value = getSignedNumber(*element);
      if (!value)
        return std::nullopt;
      numbers.push_back(*value);
    }
  }
  return numbers;
}

Value Emitter::emitMatrix(const MatrixExpr &matrix) {
  if (matrix.rows.empty())
    return matrix.isCell ? builtin("cell_row_", {}) : empty();
  if (auto numbers = matrix.isCell ? std::nullopt : getNumbers(matrix)) {
    if (numbers->size() == 1)
      return number(numbers->front());
    auto type = mlir::RankedTensorType::get(
        {int64_t(matrix.rows.size()), int64_t(matrix.rows.front().size())},
        builder.getF64Type());
    return ConstantOp::create(
        builder, mlir::DenseElementsAttr::get(type, llvm::ArrayRef(*numbers)));
  }

  return joinParts(matrix, emitParts(matrix));
}

Values Emitter::emitParts(const MatrixExpr &matrix, size_t first) {
  if (matrix.rows.size() == 1)
    return emitSpread(Arguments(matrix.rows.front()).drop_front(first));
  Values rows;
  for (const std::vector<Expr *> &row : llvm::drop_begin(matrix.rows, first)) {
    Values elements = emitSpread(row);
    // In `[a; b]`, a row of one value has nothing to join.
    bool isJoined = !matrix.isCell && elements.size() == 1 &&
                    elements[0].getType() == boxType;
    rows.push_back(
        isJoined ? elements[0]
                 : builtin(matrix.isCell ? "cell_row_" : "horzcat", elements));
  }
  return rows;
}

Value Emitter::joinParts(const MatrixExpr &matrix, ValueRange parts) {
  if (matrix.rows.size() > 1)
    return builtin("vertcat", parts);
  return builtin(matrix.isCell ? "cell_row_" : "horzcat", parts);
}

/// Branches on a condition, or on an operand of `&&` or `||`.
void Emitter::emitCondition(const Expr &expr, mlir::Block *yes, mlir::Block *no,
                            bool isOperand) {
  const auto *unary = skipParens(expr).getIf<UnaryExpr>();
  if (unary && unary->op == UnaryOperator::Not &&
      matchShortCircuit(*unary->operand))
    return emitCondition(*unary->operand, no, yes);
  if (const BinaryExpr *binary = matchShortCircuit(expr)) {
    bool isAnd = binary->op == BinaryOperator::AndAnd;
    mlir::Block *rest = addBlock();
    emitCondition(*binary->lhs, isAnd ? rest : yes, isAnd ? no : rest, true);
    enter(rest);
    return emitCondition(*binary->rhs, yes, no, true);
  }
  Value holds = guardValue([&]() -> Value {
    Value value = isOperand ? emit(expr) : emitElementwiseCondition(expr);
    return TruthOp::create(builder, builder.getI1Type(), value, isOperand);
  });
  branch(holds, yes, no);
}

/// In the test of an `if` or a `while`, `&` and `|` skip their right side when
/// the left is a scalar that decides.
Value Emitter::emitElementwiseCondition(const Expr &expr) {
  const BinaryExpr *binary =
      matchEither(expr, BinaryOperator::And, BinaryOperator::Or);
  if (!binary)
    return emit(expr);
  bool isOr = binary->op == BinaryOperator::Or;
  Value lhs = emitElementwiseCondition(*binary->lhs);
  mlir::Block *scalar = addBlock(), *decided = addBlock(), *rest = addBlock(),
              *join = addBlock(boxType);
  branch(test("isscalar", lhs), scalar, rest);
  enter(scalar);
  branch(TruthOp::create(builder, builder.getI1Type(), lhs),
         isOr ? decided : rest, isOr ? rest : decided);
  enter(decided);
  jump(join, logical(isOr));
  enter(rest);
  jump(join, builtin(getBuiltinName(binary->op),
                     {lhs, emitElementwiseCondition(*binary->rhs)}));
  enter(join);
  return join->getArgument(0);
}
