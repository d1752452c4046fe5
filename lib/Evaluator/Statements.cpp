// Control flow.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"

#include "MatDialect/Runtime/Control.h"
#include "MatDialect/Runtime/Exceptions.h"
#include "MatDialect/Runtime/Program.h"
#include "MatDialect/Syntax/Walk.h"

#include <array>

using namespace mat;
using namespace mat::evaluator;
using syntax::NodeKind;

Status evaluator::addToErrorStack(Context &context, const Frame &frame) {
  addStackEntry(context, frame.function, frame.file, frame.line);
  return Status::Error;
}

Activation::Activation(Code &code, Frame &frame)
    : Activation(code, frame, nullptr, {}) {
  if (const auto *host = static_cast<Activation *>(frame.activation)) {
    captures = host->captures;
    isInsideAnonymous = host->isInsideAnonymous;
  }
  for (const std::string &name : code.slotNames)
    borrowed.push_back(&frame.slot(name));
}

Result<Flow> Activation::run(const syntax::Block &block) {
  for (const syntax::Stmt *statement : block) {
    moveTo(*statement);
    if (Flow flow = MAT_TRY(execute(*statement)); flow != Flow::Next)
      return flow;
  }
  return Flow::Next;
}

Result<Flow> Activation::execute(const syntax::Stmt &statement) {
  switch (statement.kind) {
  case NodeKind::Assign:
    MAT_TRY(executeAssignment(statement.as<syntax::AssignStmt>()));
    return Flow::Next;
  case NodeKind::Expression:
    MAT_TRY(executeExpression(statement.as<syntax::ExpressionStmt>()));
    return Flow::Next;
  case NodeKind::Declare:
    MAT_TRY(executeDeclaration(statement.as<syntax::DeclareStmt>()));
    return Flow::Next;
  case NodeKind::If:
    return executeIf(statement.as<syntax::IfStmt>());
  case NodeKind::Switch:
    return executeSwitch(statement.as<syntax::SwitchStmt>());
  case NodeKind::For:
    return executeFor(statement.as<syntax::ForStmt>());
  case NodeKind::While:
    return executeWhile(statement.as<syntax::WhileStmt>());
  case NodeKind::Try:
    return executeTry(statement.as<syntax::TryStmt>());
  default:
    using enum syntax::JumpStmt::Target;
    auto target = statement.as<syntax::JumpStmt>().target;
    return target == Return  ? Flow::Return
           : target == Break ? Flow::Break
                             : Flow::Continue;
  }
}

Status Activation::display(const std::string &name, const Value &value) {
  Value args[] = {Value::text(name), value};
  displayedName = &name;
  bool hasFailed =
      failed(callForList(context, *engine.builtins.display, args, 0));
  displayedName = nullptr;
  return hasFailed ? Status::Error : Status::Ok;
}

Status Activation::executeExpression(const syntax::ExpressionStmt &statement) {
  const auto *name = statement.expr->getIf<syntax::NameExpr>();
  if (name && findVariable(name->slot))
    return statement.prints ? display(name->name, variable(*name)) : Status::Ok;
  if (const syntax::NameExpr *shown = findDisplayedVariable(*statement.expr))
    return display(shown->name, variable(*shown));
  Value list = MAT_TRY(evaluateList(*statement.expr, 0));
  for (const Value &value : listElements(list)) {
    variableIn(slot(statement.ansSlot)) = value;
    if (statement.prints)
      MAT_TRY(display("ans", value));
  }
  return Status::Ok;
}

Result<Flow> Activation::executeIf(const syntax::IfStmt &statement) {
  for (const syntax::Branch &branch : statement.branches) {
    moveTo(*branch.test);
    if (MAT_TRY(evaluateCondition(*branch.test)))
      return run(branch.body);
  }
  return run(statement.otherwise);
}

Result<Flow> Activation::executeSwitch(const syntax::SwitchStmt &statement) {
  Value subject = MAT_TRY(evaluate(*statement.subject));
  for (const syntax::Branch &branch : statement.branches) {
    moveTo(*branch.test);
    Value label = MAT_TRY(evaluate(*branch.test));
    if (MAT_TRY(switchMatches(context, subject, label)))
      return run(branch.body);
  }
  return run(statement.otherwise);
}

template <typename Element>
Result<Flow> Activation::iterate(const syntax::ForStmt &loop,
                                 std::span<const Value> values, int64_t count,
                                 Element element) {
  LoopWatch watch(*this, loop, values, count);
  for (int64_t position = 0; position < count; ++position) {
    if (watch.isDue(position))
      if (std::optional<Flow> ending = MAT_TRY(watch.offer(position)))
        return *ending;

    MAT_TRY(context.poll());
    variable(*loop.variable) = MAT_TRY(element(position));
    Flow flow = MAT_TRY(run(loop.body));
    if (flow == Flow::Return)
      return flow;
    if (flow == Flow::Break)
      break;
  }
  if (count == 0)
    variable(*loop.variable) = Value::empty();
  return Flow::Next;
}

Result<Flow> Activation::executeFor(const syntax::ForStmt &loop) {
  Value values;
  if (const auto *range =
          syntax::skipParens(*loop.values).getIf<syntax::RangeExpr>()) {
    Values bounds;
    MAT_TRY(evaluateBounds(*range, bounds));
    Value first = bounds[0], last = bounds[bounds.size() - 1];
    Value step = range->step ? bounds[1] : Value::number(1);
    if (!first.is(Class::Object) && !last.is(Class::Object))
      return iterate(loop, std::array{first, step, last},
                     MAT_TRY(rangeCount(context, first, step, last)),
                     [&](int64_t position) -> Result<Value> {
                       return rangeElement(first, step, last, position);
                     });
    values = MAT_TRY(applyOperator(engine.builtins.colon, bounds.span()));
  } else {
    values = MAT_TRY(evaluate(*loop.values));
  }
  return iterate(
      loop, {&values, 1}, columnCount(values),
      [&](int64_t position) { return columnAt(context, values, position); });
}

Result<Flow> Activation::executeWhile(const syntax::WhileStmt &loop) {
  LoopWatch watch(*this, loop);
  for (int64_t done = 0;; ++done) {
    moveTo(loop);
    if (watch.isDue(done))
      if (std::optional<Flow> ending = MAT_TRY(watch.offer(done)))
        return *ending;

    MAT_TRY(context.poll());
    if (!MAT_TRY(evaluateCondition(*loop.test)))
      return Flow::Next;
    Flow flow = MAT_TRY(run(loop.body));
    if (flow == Flow::Return)
      return flow;
    if (flow == Flow::Break)
      return Flow::Next;
  }
}

Result<Flow> Activation::executeTry(const syntax::TryStmt &statement) {
  ++tryDepth;
  Result<Flow> flow = run(statement.body);
  --tryDepth;
  if (flow || !context.error.catchable)
    return flow;
  (void)addToErrorStack(context, frame);
  Value exception = MAT_TRY(catchError(context));
  if (statement.exception)
    variable(*statement.exception) = std::move(exception);
  return run(statement.handler);
}

Status Activation::executeDeclaration(const syntax::DeclareStmt &declaration) {
  if (!declaration.isGlobal && !slots)
    return context.raise(
        "MATLAB:persistentOutsideFunction",
        "A persistent variable can only be declared in a function.");
  for (const syntax::NameExpr *name : declaration.names) {
    if (!declaration.isGlobal)
      slot(name->slot) = persistentReference(context, code.key + name->name);
    else if (slots)
      slot(name->slot) = globalReference(context, name->name);
    else
      frame.linkGlobal(context, name->name);
  }
  return Status::Ok;
}
