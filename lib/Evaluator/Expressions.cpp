// Literals, operators and function handles.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"

#include "MatDialect/Runtime/Control.h"
#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Syntax/Walk.h"

using namespace mat;
using namespace mat::evaluator;
using syntax::BinaryOperator;
using syntax::NodeKind;

static Value evaluateNumber(const syntax::NumberExpr &number) {
  if (number.isImaginary)
    return Value::of(std::complex<double>(0, number.value));
  if (!number.integerWidth)
    return Value::number(number.value);
  Class cls = classNamed((number.isSigned ? "int" : "uint") +
                         std::to_string(number.integerWidth));
  return visitPlain(cls, [&]<typename T>(T) {
    return Value::of(static_cast<T>(number.integerBits));
  });
}

static Status raiseNotOneValue(Context &context, int64_t count) {
  if (count == 0)
    return context.raise("MATLAB:minrhs", "Not enough input arguments.");
  return context.raise("MATLAB:maxrhs", "Too many input arguments.");
}

Result<Value> Activation::evaluate(const syntax::Expr &expr) {
  Result<Value> value = evaluateList(expr, 1);
  if (value && value->is(Class::List))
    return raiseNotOneValue(context, value->numel());
  return value;
}

Status Activation::evaluateInto(const syntax::Expr &expr, Values &values) {
  Value list = MAT_TRY(evaluateList(expr, 1));
  if (!list.is(Class::List))
    values.push(std::move(list));
  else
    for (const Value &value : listElements(list))
      values.push(value);
  return Status::Ok;
}

Status Activation::evaluateAll(std::span<syntax::Expr *const> exprs,
                               Values &values) {
  for (const syntax::Expr *expr : exprs)
    MAT_TRY(evaluateInto(*expr, values));
  return Status::Ok;
}

Status Activation::evaluateForCall(const syntax::Expr &expr, Call &call) {
  return deliverList(MAT_TRY(evaluateList(expr, call.nargout)), call);
}

Status evaluator::deliverList(const Value &list, Call &call) {
  std::span<const Value> values = listElements(list);
  if (values.size() < static_cast<size_t>(call.nargout))
    return raiseTooManyOutputs(call.context);
  for (size_t i = 0;
       i < std::min<size_t>(std::max(call.nargout, 1), values.size()); ++i)
    call.outs[i] = values[i];
  return Status::Ok;
}

Result<Value> Activation::evaluateList(const syntax::Expr &expr, int nargout) {
  switch (expr.kind) {
  case NodeKind::Name: {
    const auto &name = expr.as<syntax::NameExpr>();
    if (const Value *value = findVariable(name.slot))
      return *value;
    return callName(name, {}, nargout);
  }
  case NodeKind::Number:
    return evaluateNumber(expr.as<syntax::NumberExpr>());
  case NodeKind::Text: {
    const auto &text = expr.as<syntax::TextExpr>();
    return text.isString ? makeString(std::u16string_view(text.text))
                         : Value::text(text.text);
  }
  case NodeKind::Index:
    return evaluateChain(expr.as<syntax::IndexExpr>(), nargout);
  case NodeKind::Binary:
    return evaluateBinary(expr.as<syntax::BinaryExpr>());
  case NodeKind::Unary:
    return evaluateUnary(expr.as<syntax::UnaryExpr>());
  case NodeKind::Paren:
    return evaluateList(*expr.as<syntax::ParenExpr>().inner, nargout);
  case NodeKind::Range:
    return evaluateRange(expr.as<syntax::RangeExpr>());
  case NodeKind::Matrix:
    return evaluateMatrix(expr.as<syntax::MatrixExpr>());
  case NodeKind::Colon:
    return Value::of(u':');
  case NodeKind::End:
    return evaluateEnd();
  case NodeKind::Handle:
    return evaluateHandle(expr.as<syntax::HandleExpr>());
  case NodeKind::Anonymous:
    return evaluateAnonymous(expr.as<syntax::AnonymousExpr>());
  case NodeKind::Superclass:
    return callSuperclass(expr.as<syntax::SuperclassExpr>(), {}, nargout);
  default:
    return raiseUnsupported(context, "The metaclass operator '?'");
  }
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

Result<Value> Activation::evaluateUnary(const syntax::UnaryExpr &unary) {
  MAT_TRY(context.poll());
  Value operand = MAT_TRY(evaluate(*unary.operand));
  return applyOperator(engine.builtins.unary[static_cast<int>(unary.op)],
                       {&operand, 1});
}

Result<Value> Activation::evaluateBinary(const syntax::BinaryExpr &binary) {
  MAT_TRY(context.poll());
  if (binary.op >= BinaryOperator::AndAnd)
    return Value::of(MAT_TRY(evaluateLogical(binary)));
  Value operands[2];
  const syntax::Expr *factor = syntax::matchAdjointFactor(binary);
  operands[0] = MAT_TRY(evaluate(factor ? *factor : *binary.lhs));
  operands[1] = MAT_TRY(evaluate(*binary.rhs));
  return applyOperator(factor ? engine.builtins.adjointTimes
                              : engine.builtins.binary[int(binary.op)],
                       operands);
}

Result<bool> Activation::evaluateLogical(const syntax::BinaryExpr &binary) {
  bool lhs = MAT_TRY(toLogicalScalar(context, MAT_TRY(evaluate(*binary.lhs))));
  if (lhs == (binary.op == BinaryOperator::OrOr))
    return lhs;
  return toLogicalScalar(context, MAT_TRY(evaluate(*binary.rhs)));
}

/// At the top of a condition, `|` and `&` stop early at a scalar that decides.
Result<Value> Activation::evaluateShortCircuiting(const syntax::Expr &expr) {
  const auto *binary = syntax::skipParens(expr).getIf<syntax::BinaryExpr>();
  if (!binary ||
      (binary->op != BinaryOperator::And && binary->op != BinaryOperator::Or))
    return evaluate(expr);
  MAT_TRY(context.poll());
  Value operands[2];
  operands[0] = MAT_TRY(evaluateShortCircuiting(*binary->lhs));
  if (isPlain(operands[0].cls()) && operands[0].isScalar()) {
    bool lhs = MAT_TRY(isTrue(context, operands[0]));
    if (lhs == (binary->op == BinaryOperator::Or))
      return Value::of(lhs);
  }
  operands[1] = MAT_TRY(evaluateShortCircuiting(*binary->rhs));
  return applyOperator(engine.builtins.binary[static_cast<int>(binary->op)],
                       operands);
}

Result<bool> Activation::evaluateCondition(const syntax::Expr &expr) {
  return isTrue(context, MAT_TRY(evaluateShortCircuiting(expr)));
}

Status Activation::evaluateBounds(const syntax::RangeExpr &range,
                                  Values &bounds) {
  MAT_TRY(context.poll());
  for (const syntax::Expr *bound : {range.first, range.step, range.last})
    if (bound)
      bounds.push(MAT_TRY(evaluate(*bound)));
  return Status::Ok;
}

Result<Value> Activation::evaluateRange(const syntax::RangeExpr &range) {
  Values bounds;
  MAT_TRY(evaluateBounds(range, bounds));
  return applyOperator(engine.builtins.colon, bounds.span());
}

/// The elements of a single row, or else the rows.
Status Activation::evaluateParts(const syntax::MatrixExpr &matrix,
                                 Values &parts) {
  if (matrix.rows.size() == 1)
    return evaluateAll(matrix.rows[0], parts);
  for (const std::vector<syntax::Expr *> &row : matrix.rows) {
    Values elements;
    MAT_TRY(evaluateAll(row, elements));
    parts.push(MAT_TRY(joinRow(matrix, elements)));
  }
  return Status::Ok;
}

Result<Value> Activation::joinRow(const syntax::MatrixExpr &matrix,
                                  Values &elements) {
  if (matrix.isCell)
    return makeCellRow(context, elements.span());
  if (elements.size() == 1)
    return elements[0];
  return applyOperator(engine.builtins.horzcat, elements.span());
}

Result<Value> Activation::joinParts(const syntax::MatrixExpr &matrix,
                                    Values &parts) {
  if (matrix.rows.empty())
    return Value::empty(matrix.isCell ? Class::Cell : Class::Double);
  return matrix.rows.size() == 1
             ? joinRow(matrix, parts)
             : applyOperator(engine.builtins.vertcat, parts.span());
}

Result<Value> Activation::evaluateMatrix(const syntax::MatrixExpr &matrix) {
  Values parts;
  MAT_TRY(evaluateParts(matrix, parts));
  return joinParts(matrix, parts);
}

//===----------------------------------------------------------------------===//
// Function handles
//===----------------------------------------------------------------------===//

Result<Value>
Activation::evaluateAnonymous(const syntax::AnonymousExpr &anonymous) {
  Code &inner = prepareAnonymous(code, anonymous);
  Values captured;
  for (syntax::Slot index : inner.capturedSlots) {
    const Value *value = findVariable(anonymous.scope.symbols[index].outerSlot);
    captured.push(value ? *value : Value());
  }
  if (inner.capturesEnvironment)
    appendEnvironment(&code.lexical, captured);
  return makeHandle(context, inner, captured.span());
}

Result<Value> Activation::makeHandleTo(const Meaning &meaning) {
  Values environment;
  if (meaning.nested)
    appendEnvironment(meaning.nested->parent, environment);
  return makeHandle(context, *meaning.callee, environment.span());
}

Result<Value> Activation::evaluateHandle(const syntax::HandleExpr &handle) {
  bool isDotted = handle.name.find('.') != std::string::npos;
  if (isDotted && variableIn(slot(handle.slot)).isDefined()) {
    Value bound;
    Call request{context, 1, &bound, {}};
    MAT_TRY(engine.evaluate("@(varargin)" + handle.name + "(varargin{:})",
                            request));
    return bound;
  }
  Meaning meaning =
      MAT_TRY(isDotted ? engine.resolve(handle.name, &code.lexical)
                       : findMeaning(handle.slot));
  return makeHandleTo(engine.forHandle(meaning, handle.name));
}
