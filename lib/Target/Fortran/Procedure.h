// Prints one function as a Fortran procedure.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_PROCEDURE_H
#define MATDIALECT_LIB_TARGET_FORTRAN_PROCEDURE_H

// An operation is printed in the first of two forms that it has: in Fortran's
// own types, or as a call of the runtime on boxes. A typed form may rest on an
// assumption, such as that two arrays conform. Where that fails the statement
// runs in its boxed form, or the program stops if there is no runtime.

#include "Outline.h"
#include "Support.h"
#include "Variables.h"

namespace mat::fortran {

/// What the procedures of a program share.
struct Program {
  Mode mode;
  Interfaces &interfaces;
  Support &support;
  Names &names;
  const Hotness &hotness;
  Summaries summaries = Summaries();
  /// Every character of the program is one byte of a Fortran string.
  bool isAscii = true;
  bool usesOpenMP = false;
  /// Some loop is typed, and so worth optimizing.
  bool hasTypedLoops = false;
  /// What needs the runtime, if the mode does without, and why.
  std::vector<std::pair<mlir::Location, std::string>> refusals = {};
  /// The names of the entries by which the runtime calls functions.
  llvm::MapVector<Interface *, std::string> entries = {};

  /// An expression that describes `callee` to the runtime.
  Expr describe(Interface &callee);
};

struct Printed {
  /// The statement that starts the procedure, and its dummy arguments.
  std::string interface;
  std::string text;
};

/// An operand of an elementwise function.
struct Operand {
  Expr expr;
  Fact fact;
};

/// The elementwise builtin `name`, if it has a typed form. Unless `isLenient`,
/// forms are left out that differ from the runtime's where an operand is
/// infinite.
Expr applyElementwise(llvm::StringRef name, llvm::ArrayRef<Operand> operands,
                      const Fact &result, Support &support, bool isLenient);

/// Whether a builtin takes its operands as true or false, and so refuses NaN.
bool isConnective(llvm::StringRef name);
/// Whether `name` is real at `x`, or for `power` at `x` and `y`.
Expr staysReal(llvm::StringRef name, const Expr &x, const Expr &y);

/// The section of `base` that has one subscript for each of its dimensions.
Expr selectSection(const Expr &base,
                   llvm::function_ref<Expr(unsigned dim)> getIndex);
/// The elements at a linear `index`, unless that is an array and `base`, of
/// which `fact` is known, is a matrix.
Expr selectLinear(const Expr &base, const Fact &fact, const Expr &index);

class Procedure {
public:
  Procedure(Program &program, Interface &interface);

  /// `prefix` goes before the other prefixes of the procedure.
  Printed print(llvm::StringRef prefix);

private:
  using Value = mlir::Value;
  using Operation = mlir::Operation;
  using Action = llvm::function_ref<void()>;

  /// One subscript of an access.
  struct Axis {
    /// As it is written, and the shape of what it selects.
    Expr index;
    /// The least and the greatest index, and whether there is any. These are
    /// given where they must be checked.
    Expr least = {}, greatest = {}, isUsed = boolean(true);
    bool isColon = false;
  };

  // Procedure.cpp: control flow and declarations.
  void printBlock(mlir::Block *block);
  void printTerminator(Operation *op);
  Statement jumpAlong(Operation *terminator, unsigned successor);
  void copyAll(llvm::ArrayRef<std::pair<Variable *, Value>> copies,
               llvm::function_ref<bool(Value)> isDead);
  void printBranch(mlir::cf::CondBranchOp op);
  void printLoop(CountedLoop &loop);
  void mergeConditions();
  void turnExits();
  std::string printHeading(llvm::StringRef prefix);
  void declare(Writer &writer,
               llvm::function_ref<bool(const Variable &)> isWanted,
               std::vector<Comment> &comments);

  // Statements.cpp: assignments, calls and checks.
  void printStatement(Operation *op);
  void finishStatement(Operation *op);
  void emit(std::string text);
  Statements collect(Action action);
  Variable &borrow(const Storage &storage);
  void assign(Variable &variable, Value value);
  void store(Variable &variable, Expr value, const Fact &fact);
  void storeUniform(Variable &variable, const Expr &value);
  void copy(Variable &target, Variable &source, const Fact &fact, bool isLast);
  void point(Variable &variable);
  Expr getRoom(Variable &variable);
  bool isFresh(Variable &variable);
  Expr getArgument(Value value, const Storage &storage);
  void printCall(mlir::func::CallOp op);
  void printGuard(GuardOp op);
  void printDefined(DefinedOp op);
  Expr where();
  Statements leave();
  void failIf(const Expr &condition, llvm::StringRef routine, Exprs arguments);
  void check(const Expr &isWrong, llvm::StringRef identifier,
             llvm::StringRef message);
  void assume(Operation *op, const Expr &isViolated, llvm::StringRef what);
  void unlessViolated(Operation *op, Action typedForm, Action boxedForm);
  void refuse(mlir::Location loc, const llvm::Twine &why);

  // Expressions.cpp: the values of operands.
  Storage getStorage(Value value) { return fortran::getStorage(value, mode); }
  Expr getLiteral(Value value);
  Expr get(Value value);
  Expr getUniform(Value value);
  Expr getTyped(Value value);
  Expr getSettled(Value value);
  Expr getCheap(Value value);
  Expr getWhole(Value value);
  Expr getSize(Value value, bool isCheap = true);
  Expr settle(Value value);
  Expr hold(const Expr &value);
  Expr evaluate(Operation *op);
  Expr evaluateTyped(Operation *op);
  Expr evaluateElementwise(BuiltinOp op);
  Expr evaluateTruth(Operation *op, Value value);
  Expr evaluateTest(IsOp op);
  Expr evaluateStaysReal(StaysRealOp op);
  Expr evaluateCall(mlir::func::CallOp op);
  Expr evaluateRange(Operation *op);
  Expr differ(Operation *op, Value a, unsigned dimOfA, Value b,
              unsigned dimOfB);

  // Arrays.cpp: builtins that make, measure and rearrange arrays.
  Expr evaluateBuiltin(BuiltinOp op);
  Expr evaluateMeasure(BuiltinOp op);
  Expr evaluateFill(BuiltinOp op);
  Expr evaluateColon(BuiltinOp op);
  Expr evaluateConcatenation(BuiltinOp op);
  Expr evaluateReshape(BuiltinOp op);
  Expr evaluateShift(BuiltinOp op);
  Expr evaluateFind(BuiltinOp op);
  Expr evaluateColumn(BuiltinOp op);
  bool printSizes(BuiltinOp op);
  Expr getCounter();

  // Reductions.cpp: reductions and linear algebra.
  std::optional<unsigned> findDimension(BuiltinOp op, const Expr &array);
  Expr evaluateReduction(BuiltinOp op);
  Expr evaluateRowSums(BuiltinOp op);
  Expr getRow(Value matrix, const Expr &row);
  bool printExtremes(BuiltinOp op);
  Expr evaluateInner(BuiltinOp op);
  Expr evaluateProduct(BuiltinOp op);
  Expr evaluateSolve(BuiltinOp op);

  // Indexing.cpp.
  std::optional<Axis> readAxis(Operation *access, unsigned position,
                               const Expr &extent);
  std::optional<std::vector<Axis>> readAxes(Operation *access,
                                            const Expr &base);
  void checkAxes(Operation *access, llvm::ArrayRef<Axis> axes, const Expr &base,
                 bool mayGrow);
  Expr evaluateIndex(IndexOp op);
  bool printMaskedStore(AssignOp op, Variable &target);
  void printGrowth(AssignOp op, Variable &target, llvm::ArrayRef<Axis> axes,
                   const Expr &value);
  bool printStore(AssignOp op, Variable &target);

  // Text.cpp: what a program without the runtime prints and reads.
  Expr evaluateText(BuiltinOp op);
  Expr format(llvm::StringRef pattern, mlir::ValueRange arguments);
  bool printEffect(BuiltinOp op);

  // Boxed.cpp: calls of the runtime.
  Expr box(const Expr &value, const Fact &fact);
  Expr getBoxed(Value value, bool isConsumed = false);
  Expr getAllBoxed(mlir::ValueRange values);
  Expr evaluateBoxed(Operation *op);
  void printBoxed(Operation *op);
  void printBoxedUpdate(Operation *op, Variable &target);
  void unbox(Variable &variable, const Expr &value);
  void checkFailure();

  // Lowered.cpp: the operations of --mat-unbox-scalars.
  Expr evaluateLowered(Operation *op);
  Expr evaluateArithmetic(Operation *op);
  Expr getElement(Value array, llvm::ArrayRef<Expr> indices);
  Exprs printRegion(mlir::Block &body);
  void printNest(Operation *loop, mlir::ValueRange extents,
                 llvm::function_ref<void(Exprs indices, Exprs yielded)> finish);
  void printRegions(Operation *op, Variable &target);
  void printLoweredArray(Operation *op, llvm::ArrayRef<Variable *> targets);
  bool printLowered(Operation *op);

  // Parallel.cpp.
  bool isIndependent(CountedLoop &loop, const mlir::CFGLoop &blocks,
                     Variable &array);
  std::string getDirective(CountedLoop &loop);

  Program &program;
  const Mode mode;
  Interface &interface;
  Loops loops;
  Bounds bounds;
  Names names;
  Variables variables;

  std::vector<Node> nodes;
  llvm::DenseMap<mlir::Block *, unsigned> nodeNumbers;
  /// The nodes that are nothing but a test which can be made early.
  llvm::DenseSet<unsigned> plainTests;
  llvm::DenseMap<unsigned, Expr> conditions;
  llvm::DenseMap<Operation *, Statement> handlerJumps;
  /// The control of each `do`, by its range.
  llvm::DenseMap<Operation *, std::string> controls;
  llvm::DenseSet<Variable *> written;
  llvm::DenseMap<Variable *, Variable *> rooms;
  std::vector<Variable *> temporaries;
  llvm::DenseMap<mlir::Block *, llvm::SetVector<Variable *>> borrowedIn;
  llvm::DenseSet<mlir::Block *> callsRuntime;
  Expr counter;
  unsigned allocations = 0;

  // The state of the statement that is being printed.
  Statements *out = nullptr;
  Operation *current = nullptr;
  llvm::DenseMap<Value, Expr> evaluated;
  /// The conditions under which typed forms are wrong.
  llvm::DenseMap<Value, Expr> violations;
  llvm::DenseSet<Variable *> busy;
  llvm::DenseSet<Value> moved;
  bool isFallback = false;
};

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_PROCEDURE_H
