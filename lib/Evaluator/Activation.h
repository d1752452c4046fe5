// Running the statements and expressions of one piece of code.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_EVALUATOR_ACTIVATION_H
#define MATDIALECT_LIB_EVALUATOR_ACTIVATION_H

#include "Buffers.h"
#include "Engine.h"

#include "MatDialect/Runtime/Errors.h"

namespace mat::evaluator {

/// How a statement ends, if it does not fail.
enum class Flow : uint8_t { Next, Break, Continue, Return };

/// Records in the error being raised that it passed through `frame`.
Status addToErrorStack(Context &context, const Frame &frame);

/// Gives the values of a comma list as the results of `call`.
Status deliverList(const Value &list, Call &call);

class Activation {
public:
  /// For a function, which owns `slots`.
  Activation(Code &code, Frame &frame, Value *slots,
             std::span<const Value> captures)
      : code(code), engine(code.engine), context(engine.context), frame(frame),
        slots(slots), captures(captures) {}
  /// For a script or `eval`, whose names are those of `frame`.
  Activation(Code &code, Frame &frame);

  Result<Flow> run(const syntax::Block &block);
  /// Gives the values of `expr` as the results of `call`.
  Status evaluateForCall(const syntax::Expr &expr, Call &call);
  /// A handle to `meaning`, with the variables that it shares with this code.
  Result<Value> makeHandleTo(const Meaning &meaning);
  /// The variable that is argument `position` of the call being made, if any.
  std::string getArgumentName(int position) const;

  Code &code;

private:
  friend class LoopWatch;

  /// What an `end` in the subscript being evaluated refers to.
  struct EndScope {
    const Value *base;
    PathBuffer &path;
    /// The subscripts after this one.
    size_t remaining;
    bool isTarget;
  };
  using Steps = std::span<const syntax::IndexStep>;

  Value &slot(syntax::Slot index) {
    return slots ? slots[index] : *borrowed[index];
  }
  Value &variable(const syntax::NameExpr &name) {
    return variableIn(slot(name.slot));
  }

  /// The value of a name that is read, or null if that calls a function. In a
  /// function, as in MATLAB, what only `eval`, `load` or a script defines does
  /// not hide a function.
  const Value *findVariable(syntax::Slot index) {
    const Value &value = variableIn(slot(index));
    if (!value.isDefined())
      return nullptr;
    return code.scope.symbols[index].isVariable || !namesFunction(index)
               ? &value
               : nullptr;
  }

  // Statements.cpp.
  Result<Flow> execute(const syntax::Stmt &statement);
  Status executeExpression(const syntax::ExpressionStmt &statement);
  Result<Flow> executeIf(const syntax::IfStmt &statement);
  Result<Flow> executeSwitch(const syntax::SwitchStmt &statement);
  Result<Flow> executeFor(const syntax::ForStmt &loop);
  template <typename Element>
  Result<Flow> iterate(const syntax::ForStmt &loop,
                       std::span<const Value> values, int64_t count,
                       Element element);
  Result<Flow> executeWhile(const syntax::WhileStmt &loop);
  Result<Flow> executeTry(const syntax::TryStmt &statement);
  Status executeDeclaration(const syntax::DeclareStmt &declaration);
  Status display(const std::string &name, const Value &value);
  void moveTo(const syntax::Node &node) {
    if (code.function)
      frame.line = static_cast<int32_t>(node.loc.line);
  }

  // Assignment.cpp.
  Status executeAssignment(const syntax::AssignStmt &statement);
  Status assignOne(const syntax::AssignStmt &statement);
  Status assignSeveral(const syntax::AssignStmt &statement);

  Status evaluateTargetPath(const syntax::IndexExpr &target, PathBuffer &path);

  // Updates.cpp.
  Status appendToVariable(const syntax::NameExpr &name,
                          const syntax::MatrixExpr &matrix);
  Status appendAtPath(const syntax::IndexExpr &target,
                      const syntax::MatrixExpr &matrix);
  Result<bool> holdsDirectly(Value base, Path path, const Value &array);
  /// Runs `name = f(..., name, ...)` or `name = name.f(...)`, handing the value
  /// over to the callee. Returns false, having done nothing, for anything else.
  Result<bool> tryUpdatingCall(const syntax::NameExpr &name,
                               const syntax::Expr &value);

  // Expressions.cpp.
  /// Exactly one value.
  Result<Value> evaluate(const syntax::Expr &expr);
  /// A comma list. A call is asked for `nargout` results.
  Result<Value> evaluateList(const syntax::Expr &expr, int nargout);
  /// Appends all the values of `expr`.
  Status evaluateInto(const syntax::Expr &expr, Values &values);
  Status evaluateAll(std::span<syntax::Expr *const> exprs, Values &values);
  Result<bool> evaluateCondition(const syntax::Expr &expr);
  Result<bool> evaluateLogical(const syntax::BinaryExpr &binary);
  Result<Value> evaluateShortCircuiting(const syntax::Expr &expr);
  Result<Value> evaluateUnary(const syntax::UnaryExpr &unary);
  Result<Value> evaluateRange(const syntax::RangeExpr &range);
  Status evaluateParts(const syntax::MatrixExpr &matrix, Values &parts);
  Result<Value> joinRow(const syntax::MatrixExpr &matrix, Values &elements);
  Result<Value> joinParts(const syntax::MatrixExpr &matrix, Values &parts);
  Result<Value> applyOperator(const Callable *row,
                              std::span<const Value> operands) {
    return callOne(context, *row, operands);
  }
  Result<Value> evaluateBinary(const syntax::BinaryExpr &binary);
  Status evaluateBounds(const syntax::RangeExpr &range, Values &bounds);
  Result<Value> evaluateMatrix(const syntax::MatrixExpr &matrix);
  Result<Value> evaluateAnonymous(const syntax::AnonymousExpr &anonymous);
  Result<Value> evaluateHandle(const syntax::HandleExpr &handle);
  Result<Value> evaluateEnd();

  // Calls.cpp.
  Result<Value> evaluateChain(const syntax::IndexExpr &chain, int nargout);
  Result<Value> indexValue(const Value &base, Steps steps, int nargout);
  Status evaluatePath(const Value &base, Steps steps, PathBuffer &path,
                      bool isTarget);
  Result<Value> callName(const syntax::NameExpr &name, Steps steps,
                         int nargout);
  Result<Value> callDotted(const syntax::IndexExpr &chain, int nargout);
  Result<Value> callAndIndex(const Meaning &meaning, const std::string &name,
                             Steps steps, int nargout);
  Result<Value> call(const Meaning &meaning, const std::string &name,
                     std::span<const Value> args, int nargout);
  /// Whether `name` is a parameter that the call left out.
  bool isMissingInput(const syntax::NameExpr &name) const;
  /// The `x` of `display(x)`, which prints as the statement `x` does.
  const syntax::NameExpr *findDisplayedVariable(const syntax::Expr &expr);
  bool namesFunction(syntax::Slot index);
  void forgetStaleMeanings();
  Result<Meaning> findMeaning(syntax::Slot index);
  void appendEnvironment(const syntax::Function *function, Values &environment);

  // Classes.cpp.
  Result<Value> callSuperclass(const syntax::SuperclassExpr &callee,
                               Steps steps, int nargout);

  Engine &engine;
  Context &context;
  Frame &frame;
  Value *slots = nullptr;
  std::vector<Value *> borrowed;
  /// They end with the environment of the enclosing function, if any.
  std::span<const Value> captures;
  /// Then even the environment of `code.lexical` is among the captures.
  bool isInsideAnonymous = code.anonymous != nullptr;
  EndScope *endScope = nullptr;
  /// How many `try` bodies are running.
  int tryDepth = 0;
  /// The arguments of the call being made, for `inputname`.
  const syntax::IndexStep *callArguments = nullptr;
  /// Or the variable being displayed, which a `display` method may ask for.
  const std::string *displayedName = nullptr;
};

/// Offers a running loop to the engine's tier.
class LoopWatch {
public:
  LoopWatch(Activation &activation, const syntax::Stmt &statement,
            std::span<const Value> values = {}, int64_t count = 0);

  bool isDue(int64_t done) const { return done == nextOffer; }
  /// Says how the loop has ended, if the tier has finished it.
  Result<std::optional<Flow>> offer(int64_t done);

private:
  Tier *tier = nullptr;
  std::optional<RunningLoop> loop;
  int64_t nextOffer = -1;
};

} // namespace mat::evaluator

#endif // MATDIALECT_LIB_EVALUATOR_ACTIVATION_H
