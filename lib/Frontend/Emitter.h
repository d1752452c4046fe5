// Building the operations of one function.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_FRONTEND_EMITTER_H
#define MATDIALECT_LIB_FRONTEND_EMITTER_H

#include "Program.h"

#include "MatDialect/Frontend/Fragments.h"
#include "MatDialect/IR/MatOps.h"

#include "mlir/IR/ImplicitLocOpBuilder.h"

#include <deque>

namespace mat::frontend {

using mlir::Value;
using mlir::ValueRange;
using Values = llvm::SmallVector<Value, 2>;

/// Gives each routine a symbol, and remembers those that have no body yet.
class ModuleEmitter {
public:
  /// What an anonymous function takes from the routine around it.
  struct Captures {
    /// The variables, by their slots in the anonymous function.
    llvm::SmallVector<syntax::Slot> slots;
    /// How many References for nested functions come before those.
    unsigned numShared = 0;
  };

  ModuleEmitter(mlir::ModuleOp module, Program &program)
      : module(module), program(program) {}

  /// Emits `entry` and all that it calls. Given `evaluatorOptions`, it first
  /// installs the evaluator with them.
  void emit(const syntax::Function &entry,
            llvm::ArrayRef<std::string> evaluatorOptions);
  /// Emits the routines that have a symbol and no body.
  void emitPending();
  mlir::FlatSymbolRefAttr getSymbol(Routine routine, Captures captures);
  mlir::FlatSymbolRefAttr getSymbol(const syntax::Function &function);

  mlir::ModuleOp module;
  Program &program;

private:
  struct Pending {
    Routine routine;
    Captures captures;
    mlir::FlatSymbolRefAttr symbol;
  };
  std::deque<Pending> pending;
  /// A fragment may see an anonymous function with several sets of captures.
  std::map<std::pair<const syntax::Scope *, llvm::SmallVector<syntax::Slot>>,
           mlir::FlatSymbolRefAttr>
      symbols;
  llvm::StringMap<unsigned> nameCounts;
};

/// How many References a function receives from those that it is nested in.
unsigned countInherited(const syntax::Function &function);

mlir::Location getLocation(mlir::MLIRContext *context, const syntax::File &file,
                           syntax::Location loc);

/// Adds the slots that `node` mentions. Fails if it may look at the frame.
bool collectMentions(const Program &program, const syntax::Node &node,
                     llvm::SetVector<syntax::Slot> &slots);

bool suitsFragments(const Program &program, const syntax::Function &entry);

/// Empty for code that is in no file.
std::string getAbsolutePath(const syntax::File &file);

/// What the surroundings of an expression want from it.
struct Demand {
  enum Kind {
    /// `count` values.
    Exactly,
    /// One value, or a comma list.
    Spread,
    /// A value that may be undefined, or a comma list.
    Statement,
    /// A comma list, for which a call is asked for `nargout` results.
    Counted,
  };
  Kind kind = Exactly;
  unsigned count = 1;
  Value nargout = {};
};

/// An index step whose subscripts have been evaluated.
struct Step {
  PathStep::Kind kind;
  Values subscripts;
  mlir::StringAttr field = {};
};
using Path = llvm::SmallVector<Step, 2>;

class Emitter {
public:
  /// A fragment has no frame: the evaluator keeps that.
  Emitter(ModuleEmitter &parent, Routine routine, bool isFragment = false);

  /// Returns the new function. `prologue` emits its first operations.
  mlir::func::FuncOp emit(llvm::StringRef symbol,
                          const ModuleEmitter::Captures &captures,
                          llvm::function_ref<void()> prologue);
  void installEvaluator(llvm::ArrayRef<std::string> options);

  // EmitFragment.cpp
  void emitFragment(llvm::function_ref<void()> body);
  void emitRestOfLoop(const LoopPlan &plan, const LoopState &state);
  void emitCallOf(llvm::ArrayRef<Given> operands, int nargout);
  Value take(const Given &given);
  void leave(Value value);

private:
  /// Where a name's variable is kept: nowhere, if it can have none.
  struct Variable {
    Value slot;
    /// The slot holds a Reference, which holds the value.
    bool isIndirect = false;
  };
  /// The left side of an assignment, with its subscripts evaluated.
  struct Target {
    /// Null for `~`.
    const syntax::NameExpr *variable;
    Path path;
  };
  struct Loop {
    mlir::Block *next, *done;
  };
  /// A `for` runs over a range, which may number the columns of `source`. It
  /// leaves out the first `skipped` values, if that is set.
  struct Trips {
    Value first, step, last, source = {}, skipped = {};
  };
  using ValuesFn = llvm::function_ref<Values()>;
  /// Emits the value that the steps so far lead to, for an `end` in the next.
  using PrefixFn = llvm::function_ref<Value(llvm::ArrayRef<Step>)>;

  // Emitter.cpp: small pieces of IR.
  void locate(syntax::Location loc);
  Value number(double value);
  Value text(llvm::StringRef value);
  Value logical(bool value);
  Value empty();
  Value undefined();
  Value builtin(llvm::StringRef name, ValueRange arguments);
  /// Calls a row for no result, and returns what it may give all the same.
  Value perform(llvm::StringRef name, ValueRange arguments);
  Value builtinList(llvm::StringRef name, ValueRange arguments);
  Value test(llvm::StringRef name, ValueRange arguments);
  Value is(Value value, Class cls);
  /// Raises an error, and returns a value that is never used.
  Value raise(llvm::StringRef identifier, llvm::StringRef message);
  mlir::Block *addBlock(mlir::TypeRange arguments = {});
  void enter(mlir::Block *block);
  void jump(mlir::Block *target, ValueRange arguments = {});
  void branch(Value condition, mlir::Block *yes, mlir::Block *no);
  Values choose(Value condition, ValuesFn yes, ValuesFn no);
  void when(Value condition, llvm::function_ref<void()> body);
  /// Sends the errors of what `body` emits to the enclosing `catch`, if any.
  void guard(llvm::function_ref<void()> body);
  Value guardValue(llvm::function_ref<Value()> body);

  // EmitFunction.cpp
  void declare(llvm::StringRef symbol, unsigned numCaptures);
  Values emitBody();
  Values emitAnonymousBody();
  void finish(ValueRange results);

  // EmitFragment.cpp
  Values takeAll(llvm::ArrayRef<Given> values);
  Value takeHandle(const Given &handle);

  // Variables.cpp
  void createVariables(const ModuleEmitter::Captures &captures);
  Value createSlot(const syntax::Symbol &symbol);
  Value createReference(const syntax::Symbol &symbol);
  bool mayBeVariable(const syntax::Symbol &symbol);
  /// `named` alternates names and References.
  Value openFrame(ValueRange named);
  Value openFrameOfVariables();
  Value readSlot(syntax::Slot slot);
  /// The variable's value, which may be undefined.
  Value load(syntax::Slot slot);
  bool mayBeUndefined(const syntax::NameExpr &name);
  Value loadDefined(const syntax::NameExpr &name);
  void store(syntax::Slot slot, Value value);
  void keepVariables();
  void emitDeclaration(const syntax::DeclareStmt &declaration);
  void emitClearing(const Clearing &clearing);

  // EmitStmt.cpp
  void emitBlock(const syntax::Block &block);
  void emitStatement(const syntax::Stmt &statement);
  void emitEvaluation(const syntax::ExpressionStmt &statement);
  void emitAnswer(const syntax::ExpressionStmt &statement,
                  llvm::function_ref<Value()> evaluate);
  void emitChoice(llvm::ArrayRef<syntax::Branch> branches,
                  const syntax::Block &otherwise, Value subject);
  void emitTry(const syntax::TryStmt &statement);
  void emitJump(const syntax::JumpStmt &statement);
  void display(syntax::Slot slot);

  // Loops.cpp
  void emitLoop(const syntax::Stmt &loop);
  void emitPlainLoop(const syntax::Stmt &loop);
  void emitFor(const syntax::ForStmt &loop);
  void emitTrips(const syntax::ForStmt &loop, const Trips &trips);
  void emitWhile(const syntax::WhileStmt &loop);
  void emitLoopBody(const syntax::Block &body, Loop loop);

  void emitLocalLoop(const syntax::Stmt &loop,
                     llvm::ArrayRef<syntax::Slot> locals,
                     llvm::ArrayRef<syntax::Slot> functions);

  // EmitAssign.cpp
  void emitAssignment(const syntax::AssignStmt &assign);
  void emitCountedAssignment(const syntax::AssignStmt &assign);
  void distribute(llvm::ArrayRef<Target> targets, ValueRange counts,
                  Value list);
  Value emitTargetPrefix(const syntax::NameExpr &name,
                         llvm::ArrayRef<Step> path);
  Target emitTarget(const syntax::Expr &target);
  /// Stores `value`, or deletes the target if that is null.
  void assignTo(const Target &target, Value value);

  // EmitUpdates.cpp. Those that try emit nothing if they return false.
  void emitHeldAppend(const syntax::Expr &held,
                      const syntax::MatrixExpr &matrix);
  bool tryUpdatingCall(const syntax::AssignStmt &assign);
  bool tryUpdateByMethod(Chain call);
  bool tryUpdateByName(const syntax::NameExpr &variable, const Callee &callee);
  bool tryFieldUpdate(const syntax::Expr &held, const Callee &callee);
  Values handOver(llvm::StringRef name, syntax::Slot slot, Value object,
                  llvm::StringRef method, ValueRange rest);

  // EmitExpr.cpp
  Values emit(const syntax::Expr &expr, Demand demand);
  Value emit(const syntax::Expr &expr) { return emit(expr, {}).front(); }
  Values emitSpread(Arguments expressions);
  Value emitOperand(const syntax::Expr &expr);
  Value emitSingle(const syntax::Expr &expr);
  Values supply(Value value, Demand demand);
  Value emitNumber(const syntax::NumberExpr &literal);
  Value emitBinary(const syntax::BinaryExpr &binary);
  /// The elements of a matrix of one row, or else its rows, from `first`.
  Values emitParts(const syntax::MatrixExpr &matrix, size_t first = 0);
  Value joinParts(const syntax::MatrixExpr &matrix, ValueRange parts);
  Value emitMatrix(const syntax::MatrixExpr &matrix);
  void emitCondition(const syntax::Expr &expr, mlir::Block *yes,
                     mlir::Block *no, bool isOperand = false);
  Value emitElementwiseCondition(const syntax::Expr &expr);

  // EmitIndex.cpp
  Value raiseStrayEnd();
  Path emitPath(Steps steps, PrefixFn prefix, Value isCall = {});
  Values emitSubscripts(const syntax::IndexStep &step,
                        llvm::function_ref<Value()> getIndexed, Value isCall);
  mlir::ArrayAttr encode(llvm::ArrayRef<Step> path, Values &subscripts);
  Values index(Value base, llvm::ArrayRef<Step> path, Demand demand);
  Values emitIndex(Value base, Steps steps, Demand demand);
  Values emitChain(const syntax::Expr &expr, Demand demand);
  /// The function that `chain` calls where it is no variable, if there is one.
  std::optional<Callee> getCallee(Chain chain);

  // EmitCall.cpp
  Values emitCall(const Callee &callee, Demand demand);
  Values callAlong(const Callee &callee, llvm::ArrayRef<Step> path,
                   Demand demand);
  Values call(const Callee &callee, ValueRange arguments, Demand demand);
  Values callDirectly(const Callee &callee, ValueRange arguments,
                      Demand demand);
  Values callBuiltin(llvm::StringRef name, ValueRange leading,
                     ValueRange arguments, Demand demand);
  /// Calls what the text `name` turns out to mean.
  Values callByName(Value name, ValueRange arguments, Demand demand);
  Value hasMethod(llvm::StringRef name, ValueRange arguments);
  Values emitSuperclassCall(const syntax::SuperclassExpr &callee, Steps steps,
                            Demand demand);
  Values callHandle(Value handle, ValueRange arguments, Demand demand);
  Value makeHandle(const Callee &callee);
  Value evaluate(const syntax::Expr &expr, llvm::ArrayRef<syntax::Slot> slots);
  Value emitHandle(const syntax::HandleExpr &handle);
  Value emitAnonymous(const syntax::AnonymousExpr &anonymous);

  // EmitIntrinsics.cpp: rows that are about the calling function.
  Values callRow(const Callee &callee, ValueRange arguments, Demand demand);
  Values callWithIdentity(const Callee &callee, ValueRange arguments,
                          Demand demand);
  Values emitFeval(const Callee &callee, ValueRange arguments, Demand demand);
  Values emitMapping(const Callee &callee, ValueRange arguments, Demand demand);
  Values emitExist(const Callee &callee, ValueRange arguments, Demand demand);
  Value emitCountCheck(const Callee &callee, ValueRange arguments);
  Value emitWideInteger(const Callee &callee);
  Value emitCount(llvm::StringRef name);

  ModuleEmitter &parent;
  Program &program;
  const Routine routine;
  const syntax::Scope &scope;
  const bool isFragment, hasFrame;
  /// A loop here may take its variables out of the frame.
  bool mayLeaveFrame;
  mlir::ImplicitLocOpBuilder builder;
  const mlir::Type boxType, listType;
  mlir::func::FuncOp function;
  std::vector<Variable> variables;
  /// The References of the variables that nested functions share, outermost
  /// first. A nested function's captures are a prefix of them.
  Values shared;
  /// Globals and persistents that may be local: cleared, or not yet declared.
  llvm::DenseSet<syntax::Slot> unlinked;
  /// The `nargin` and `nargout` of a fragment's function.
  std::pair<int, int> counts;
  Value frame;
  mlir::Block *exit = nullptr;
  Loop innermostLoop = {};
  mlir::Block *handler = nullptr;
  /// Emits the value of `end` in the innermost subscript.
  llvm::function_ref<Value()> emitEnd;
};

} // namespace mat::frontend

#endif // MATDIALECT_LIB_FRONTEND_EMITTER_H
