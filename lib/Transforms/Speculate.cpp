// --mat-speculate.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Demands flow backwards from telling uses, through arithmetic and block
// arguments. All of this is heuristic: a wrong guess costs time, never a
// result.
//
//   for i = 1:n          n is probably a size
//     if x(i) > t        x is probably a matrix of doubles, and t a scalar
//       k = k + 1;       k had better stay an integer, because of
//       y(k) = ...       this, and y a column, if it is one

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/IR/Kernels.h"
#include "MatDialect/IR/Target.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"
#include "MatDialect/Transforms/VersioningHints.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_SPECULATEPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

namespace {
enum Demand : unsigned {
  /// It is probably a scalar number.
  IsScalar = 1,
  /// It is probably a count.
  IsSize = 2,
  /// It is best kept in an integer, and is small if the program is right.
  IsSubscript = 4,
  /// It is best kept in an integer, but may be large.
  IsDividend = 8,
};

bool isNamed(Operation *op, std::initializer_list<StringRef> names) {
  auto builtin = dyn_cast_if_present<BuiltinOp>(op);
  return builtin && builtin.getNumResults() == 1 &&
         llvm::is_contained(names, builtin.getName());
}

bool isSum(Operation *op) { return isNamed(op, {"plus", "minus"}); }
bool isProduct(Operation *op) {
  return isNamed(op, {"times", "mtimes", "adjoint_times_"});
}
bool isOrdering(Operation *op) { return isNamed(op, {"lt", "le", "gt", "ge"}); }

bool isComparison(Operation *op) {
  return isOrdering(op) || isNamed(op, {"eq", "ne"});
}

bool isCompared(Value value) {
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    return isComparison(user) ||
           (isa<DefinedOp>(user) && isCompared(user->getResult(0)));
  });
}

/// Whether `op` works on numbers, and gives a scalar only if given scalars.
bool isArithmetic(Operation *op) {
  return isSum(op) || isOrdering(op) ||
         isNamed(op, {"times", "rdivide", "mrdivide", "power", "mpower",
                      "uminus", "mod", "rem", "abs", "floor", "ceil", "round",
                      "fix", "sqrt", "exp", "log", "sin", "cos", "tan"});
}

Value stripDefined(Value value) {
  while (auto defined = value.getDefiningOp<DefinedOp>())
    value = defined.getValue();
  return value;
}

/// Whether `value` is logical unless a method says otherwise, and so no double.
bool isTruthValue(Value value) {
  auto builtin = stripDefined(value).getDefiningOp<BuiltinOp>();
  return builtin &&
         StringRef(builtin.getRow().rules.classes).ends_with("logical");
}

std::optional<double> getLiteral(Value value) {
  FloatAttr number;
  if (matchPattern(value, m_Constant(&number)))
    return number.getValueAsDouble();
  return std::nullopt;
}

bool isText(Value value) {
  StringAttr text;
  return matchPattern(value, m_Constant(&text));
}

/// Whether a subscript is plainly a scalar: a loop variable, `end`, or near
/// one.
bool looksScalar(Value value, unsigned depth = 3) {
  Operation *op = stripDefined(value).getDefiningOp();
  if (getLiteral(value) || isa_and_present<RangeElementOp, EndOp>(op))
    return true;
  return depth && (isSum(op) || isProduct(op)) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return looksScalar(operand, depth - 1);
         });
}

/// Whether a subscript is `:`, or a range that ends near `end`.
bool usesDimension(Value value) {
  StringAttr text;
  if (matchPattern(value, m_Constant(&text)))
    return text == ":";
  Operation *op = value.getDefiningOp();
  return isa_and_present<EndOp>(op) ||
         ((isSum(op) || isNamed(op, {"colon"})) &&
          llvm::any_of(op->getOperands(), usesDimension));
}

/// The subscripts of an access that is one pair of parentheses.
template <typename Op>
ValueRange getPlainSubscripts(Op op) {
  SmallVector<PathStep> steps = op.getSteps();
  return steps.size() == 1 && steps[0].kind == PathStep::Paren
             ? steps[0].subscripts
             : ValueRange();
}

/// Whether nothing could tell if `value` lost an imaginary part that is zero.
bool onlyFeedsArithmetic(Value value) {
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t next = 0; next < reached.size(); ++next)
    for (OpOperand &use : reached[next].getUses()) {
      Operation *user = use.getOwner();
      auto assign = dyn_cast<AssignOp>(user);
      if (auto branch = dyn_cast<BranchOpInterface>(user))
        reached.insert(branch.getSuccessorBlockArgument(use.getOperandNumber())
                           .value_or(BlockArgument()));
      else if (isa<DefinedOp>(user))
        reached.insert(user->getResult(0));
      else if (!isSum(user) && !isProduct(user) && !isa<ExpectOp>(user) &&
               !isNamed(user, {"abs", "real", "imag", "exp", "power", "mpower",
                               "rdivide", "mrdivide"}) &&
               !(assign && use == assign.getValueMutable() &&
                 !getPlainSubscripts(assign).empty()))
        return false;
    }
  return true;
}

/// Whether `op` is a `find(x, 1)` whose result is used with no test for none.
bool isSureToFind(Operation *op) {
  return isNamed(op, {"find"}) && op->getNumOperands() >= 2 &&
         getLiteral(op->getOperand(1)) == 1 &&
         llvm::all_of(op->getUsers(), [](Operation *user) {
           return isa<IndexOp, AssignOp>(user) || isArithmetic(user);
         });
}

class Speculator {
public:
  Speculator(func::FuncOp function, bool isHot)
      : function(function), loops(function), functionIsHot(isHot) {}

  void run() {
    for (Operation &op : function.getOps())
      seed(&op);
    while (!pending.empty())
      propagate(pending.pop_back_val());
    for (Operation *op :
         llvm::to_vector(llvm::make_pointer_range(function.getOps())))
      placeGuesses(op);
  }

private:
  bool isHot(Operation *op) {
    return functionIsHot || loops.getLoopFor(op->getBlock());
  }
  unsigned demandOn(Value value) { return demands.lookup(stripDefined(value)); }

  void demand(Value value, unsigned wanted) {
    unsigned &current = demands[stripDefined(value)];
    if ((current | wanted) != current)
      pending.push_back(stripDefined(value));
    current |= wanted;
  }

  void seedRange(Value start, Value step, Value stop) {
    auto isWhole = [](std::optional<double> literal) {
      return literal && *literal == std::floor(*literal);
    };
    bool counts = (!step || isWhole(getLiteral(step))) &&
                  (!getLiteral(start) || isWhole(getLiteral(start)));
    for (Value operand : {start, step, stop})
      if (operand)
        demand(operand, IsScalar);
    if (counts)
      for (Value bound : {start, stop})
        demand(bound, IsSize);
  }

  void seed(Operation *op) {
    if (auto range = dyn_cast<RangeCountOp>(op))
      seedRange(range.getStart(), range.getStep(), range.getStop());
    if (isNamed(op, {"colon"}) && op->getNumOperands() >= 2)
      seedRange(op->getOperand(0),
                op->getNumOperands() == 3 ? op->getOperand(1) : nullptr,
                op->getOperands().back());
    // A lone argument may be a size vector, unless it comes from the command
    // line.
    if (isNamed(op, {"zeros", "ones", "true", "false", "rand", "randn", "eye",
                     "cell", "nan", "NaN", "inf", "Inf"}))
      for (Value extent : op->getOperands())
        if (op->getNumOperands() > 1 || isProgramArgument(extent))
          demand(extent, IsScalar | IsSize);
    if (isArithmetic(op) || isProduct(op) || isNamed(op, {"linspace"}))
      for (Value operand :
           llvm::make_filter_range(op->getOperands(), [&](Value v) {
             return isProgramArgument(v);
           }))
        demand(operand, IsScalar);
    if (!isHot(op))
      return;

    if (auto call = dyn_cast<func::CallOp>(op);
        call && call.getCallee() == function.getSymName())
      seedRecursion(call);
    if (auto truth = dyn_cast<TruthOp>(op)) {
      Operation *test = truth.getValue().getDefiningOp();
      if (isOrdering(test))
        demand(truth.getValue(), IsScalar);
      else if (isNamed(test, {"eq", "ne"}))
        for (Value side : test->getOperands())
          if (isArithmetic(side.getDefiningOp()))
            demand(side, IsScalar);
    }
    if (isNamed(op, {"mod", "rem", "bitand", "bitor", "bitxor", "bitshift"}) &&
        op->getNumOperands())
      demand(op->getOperand(0), IsDividend);
    if (auto index = dyn_cast<IndexOp>(op))
      for (Value subscript : index.getSubscripts())
        demand(subscript, IsSubscript);
    if (auto assign = dyn_cast<AssignOp>(op)) {
      for (Value subscript : assign.getSubscripts())
        demand(subscript, IsSubscript);
      Operation *source = assign.getValue().getDefiningOp();
      if (hasScalarSubscripts(assign) &&
          (isArithmetic(source) || isProduct(source)))
        demand(assign.getValue(), IsScalar);
    }
  }

  /// What a recursion counts up or down is a scalar.
  void seedRecursion(func::CallOp call) {
    selfCalls.push_back(call);
    for (auto [argument, parameter] :
         llvm::zip(call.getOperands(), function.getArguments()))
      if (Operation *step = argument.getDefiningOp();
          isSum(step) && step->getNumOperands() == 2 &&
          stripDefined(step->getOperand(0)) == parameter &&
          getLiteral(step->getOperand(1)) && isCompared(parameter))
        demand(parameter, IsScalar);
  }

  template <typename Op>
  static bool hasScalarSubscripts(Op op) {
    ValueRange subscripts = getPlainSubscripts(op);
    return !subscripts.empty() &&
           llvm::all_of(subscripts, [](Value v) { return looksScalar(v); });
  }

  bool isProgramArgument(Value value) {
    auto argument = dyn_cast<BlockArgument>(stripDefined(value));
    return argument && argument.getOwner()->isEntryBlock() &&
           function->hasAttr(attr::entry);
  }

  /// A product is a scalar also when it is an inner product.
  bool multipliesVectors(Operation *op) {
    if (isNamed(op, {"adjoint_times_"}))
      return true;
    return isNamed(op, {"mtimes"}) &&
           llvm::any_of(op->getOperands(), [](Value factor) {
             Operation *source = factor.getDefiningOp();
             auto index = dyn_cast_if_present<IndexOp>(source);
             return isNamed(source, {"transpose", "ctranspose", "horzcat",
                                     "vertcat"}) ||
                    isa_and_present<ConstantOp>(source) !=
                        bool(getLiteral(factor)) ||
                    (index &&
                     llvm::any_of(index.getSubscripts(), [](Value subscript) {
                       return isText(subscript) ||
                              isNamed(subscript.getDefiningOp(), {"colon"});
                     }));
           });
  }

  void propagate(Value value) {
    unsigned wanted = demands[value],
             integer = wanted & (IsSubscript | IsDividend);
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      if (argument.getOwner()->isEntryBlock())
        for (func::CallOp call : selfCalls)
          demand(call.getOperand(argument.getArgNumber()), wanted & IsScalar);
      return forEachIncoming(argument, [&](OpOperand &incoming) {
        demand(incoming.get(), wanted);
      });
    }
    Operation *op = value.getDefiningOp();
    unsigned passed = 0;
    if ((isArithmetic(op) || isProduct(op)) && !multipliesVectors(op) &&
        llvm::none_of(op->getOperands(), isText))
      passed = wanted & IsScalar;
    if (isSum(op))
      passed |= wanted & IsSize;
    if (isSum(op) || isProduct(op) || isa<RangeElementOp>(op) ||
        isNamed(op, {"colon", "floor", "rdivide", "mrdivide", "min", "max"}))
      passed |= integer;
    if (passed)
      for (Value operand : op->getOperands())
        demand(operand, passed);
  }

  /// The place before `user`, or before the loops around it that do not change
  /// `value`.
  Operation *leaveLoops(Value value, Operation *user) {
    for (CFGLoop *loop = loops.getLoopFor(user->getBlock());
         loop && isInvariant(value, *loop) && loop->getLoopPredecessor();
         loop = loop->getParentLoop())
      user = loop->getLoopPredecessor()->getTerminator();
    return user;
  }

  /// A weak guess about what a loop reads, which gets a branch and not a guard.
  void suggest(Operation *reader, ArrayRef<Fact> likely) {
    Value base = stripDefined(reader->getOperand(0));
    Operation *place = leaveLoops(base, reader);
    if (place == reader || base.getDefiningOp<ConstantOp>() ||
        !suggested.insert({base, place}).second)
      return;
    OpBuilder builder(place);
    auto types = llvm::map_to_vector(likely, [&](const Fact &fact) -> Type {
      return BoxType::get(builder.getContext(), fact);
    });
    auto hint = ExpectOp::create(builder, place->getLoc(), Guess::Matrix, base);
    hint->setAttr(likelyAttribute, builder.getTypeArrayAttr(types));
    hint->setAttr(orOtherAttribute, builder.getUnitAttr());
  }

  /// Guesses about `value` as early as `leaveLoops` allows.
  void expect(Guess guess, Value value, Operation *user) {
    value = stripDefined(value);
    if (!isa<BoxType>(value.getType()) || value.getDefiningOp<ConstantOp>())
      return;
    user = leaveLoops(value, user);
    if (!placed.insert({value, {user->getBlock(), unsigned(guess)}}).second)
      return;
    OpBuilder builder(user);
    ExpectOp::create(builder, user->getLoc(), guess, value);
    expectAtEntry(guess, value);
  }

  /// A value that a loop carries is best tested on the way in.
  void expectAtEntry(Guess guess, Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    CFGLoop *loop = loops.getLoopFor(value.getParentBlock());
    if (guess == Guess::Exact || guess == Guess::Counter || !loop)
      return;
    if (auto assign = value.getDefiningOp<AssignOp>())
      argument = dyn_cast<BlockArgument>(assign.getBase());
    if (!argument || !entered.insert({argument, unsigned(guess)}).second)
      return;
    bool isHeader = loop->getHeader() == argument.getOwner();
    forEachIncoming(argument, [&](OpOperand &incoming) {
      if (isHeader && !loop->contains(incoming.getOwner()->getBlock()))
        expect(guess, incoming.get(), incoming.getOwner());
      else if (!isHeader)
        expectAtEntry(guess, incoming.get());
    });
  }

  void guessOperands(Operation *op) {
    bool isRange = isa<RangeCountOp>(op) || isNamed(op, {"colon"});
    auto builtin = dyn_cast<BuiltinOp>(op);
    bool tells = isRange || isArithmetic(op) || isProduct(op) ||
                 (builtin &&
                  llvm::any_of(op->getOperands(),
                               [&](Value v) { return demandOn(v) & IsSize; }) &&
                  !builtin.getName().starts_with("is") &&
                  !builtin.getName().starts_with("str") &&
                  !builtin.getName().ends_with("_"));
    if (!tells && !(isa<func::CallOp>(op) && isHot(op)))
      return;
    for (Value operand : op->getOperands())
      if (demandOn(operand) & IsScalar && !isTruthValue(operand))
        expect(demandOn(operand) & IsSize ? Guess::Size : Guess::Scalar,
               operand, op);
  }

  /// The variable of a loop is an integer if its start and step are.
  void guessWholeRange(Operation *op) {
    Value element = op->getResult(0);
    if (!(demandOn(element) & IsSubscript))
      return;
    Operation *user = op;
    if (isa<RangeElementOp>(op))
      if (CFGLoop *loop = loops.getLoopFor(op->getBlock());
          loop && loop->getLoopPredecessor())
        for (auto count : loop->getLoopPredecessor()->getOps<RangeCountOp>())
          user = count;
    for (Value operand :
         op->getOperands().drop_back(isa<RangeElementOp>(op) ? 2 : 1))
      if (loops.dominance.properlyDominates(operand, user))
        expect(Guess::Whole, operand, user);
  }

  void guessExact(Operation *op) {
    Value result = op->getResult(0);
    bool scales = llvm::any_of(op->getOperands(), [](Value factor) {
      return std::abs(getLiteral(factor).value_or(INFINITY)) <= 1024;
    });
    if (isProduct(op) && (demandOn(result) & IsSubscript))
      expect(Guess::Counter, result, op->getNextNode());
    else if ((demandOn(result) & (IsSubscript | IsDividend)) &&
             (isSum(op) || scales))
      expect(Guess::Exact, result, op->getNextNode());
  }

  void guessCounters(BranchOpInterface branch) {
    for (auto [index, target] : llvm::enumerate(branch->getSuccessors())) {
      CFGLoop *loop = loops.getLoopFor(target);
      if (!loop || loop->getHeader() != target ||
          !loop->contains(branch->getBlock()))
        continue;
      for (auto [argument, passed] :
           llvm::zip(target->getArguments(),
                     branch.getSuccessorOperands(index).getForwardedOperands()))
        if (demandOn(argument) & (IsSubscript | IsDividend))
          expect(Guess::Counter, passed, branch);
    }
  }

  void guessArray(Operation *op) {
    auto index = dyn_cast<IndexOp>(op);
    ValueRange subscripts = index ? getPlainSubscripts(index)
                                  : getPlainSubscripts(cast<AssignOp>(op));
    auto feeds = [&](function_ref<bool(Operation *)> isWanted) {
      return index && llvm::any_of(op->getUsers(), [&](Operation *user) {
               return isWanted(user) &&
                      llvm::none_of(user->getOperands(), isText);
             });
    };
    // A handle is not called with `:`.
    if (feeds([](Operation *user) {
          return isArithmetic(user) || isProduct(user);
        }) &&
        (hasScalarSubscripts(index) || llvm::any_of(subscripts, usesDimension)))
      expect(Guess::Matrix, index.getBase(), op);
    else if (!subscripts.empty() && feeds(isComparison))
      suggest(op, Fact::of(Class::Double, Shape::matrix()));
    if (subscripts.size() == 1 &&
        (!index || isNamed(subscripts[0].getDefiningOp(), {"colon"})))
      expect(Guess::Column, op->getOperand(0), op);
  }

  /// A factor that might be a scalar would make the shape of a product unknown.
  void guessProduct(Operation *op) {
    if (multipliesVectors(op))
      op->setAttr(expectInnerAttribute, UnitAttr::get(op->getContext()));
    for (Value factor : op->getOperands()) {
      Operation *user = op;
      if (isNamed(factor.getDefiningOp(), {"transpose", "ctranspose"})) {
        user = factor.getDefiningOp();
        factor = user->getOperand(0);
      } else if (factor == op->getOperand(0) && isNamed(op, {"mtimes"})) {
        continue;
      }
      // A slice may well shrink to one element.
      if (!factor.getDefiningOp<IndexOp>())
        expect(Guess::Column, factor, user);
    }
  }

  void placeGuesses(Operation *op) {
    guessOperands(op);
    if (auto builtin = dyn_cast<BuiltinOp>(op);
        builtin && op->getNumResults() == 1) {
      SmallVector<Type> doubles(op->getNumOperands(),
                                Float64Type::get(op->getContext()));
      StringRef name =
          builtin.getName() == "mpower" ? "power" : builtin.getName();
      if (findKernel((name + "_is_real").str(), doubles))
        op->setAttr(attr::expectReal, UnitAttr::get(op->getContext()));
    }
    if (isNamed(op, {"complex"}) && onlyFeedsArithmetic(op->getResult(0)))
      op->setAttr(attr::mayNarrow, UnitAttr::get(op->getContext()));
    if (!isHot(op))
      return;
    if (isNamed(op, {"mtimes", "adjoint_times_"}) &&
        op->getNumOperands() == 2 && !getLiteral(op->getOperand(0)))
      guessProduct(op);
    if (isNamed(op, {"sum", "mean", "prod", "any", "all"}) &&
        op->getNumOperands() == 1)
      op->setAttr(expectVectorAttribute, UnitAttr::get(op->getContext()));
    if (isSureToFind(op))
      expect(Guess::Whole, op->getResult(0), op->getNextNode());
    // A `for` mostly runs over a row.
    if (Shape row = Shape::matrix(Extent::of(1)); isNamed(op, {"column_"}))
      suggest(op, {Fact::of(Class::Double, row), Fact::of(Class::Char, row)});
    if (isa<RangeElementOp>(op) ||
        (isNamed(op, {"colon"}) && op->getNumOperands()))
      guessWholeRange(op);
    else if (isSum(op) || isProduct(op))
      guessExact(op);
    else if (isa<IndexOp, AssignOp>(op))
      guessArray(op);
    else if (auto branch = dyn_cast<BranchOpInterface>(op))
      guessCounters(branch);
  }

  func::FuncOp function;
  Loops loops;
  bool functionIsHot;
  DenseMap<Value, unsigned> demands;
  SmallVector<Value> pending;
  SmallVector<func::CallOp> selfCalls;
  DenseSet<std::pair<Value, std::pair<Block *, unsigned>>> placed;
  DenseSet<std::pair<Value, unsigned>> entered;
  DenseSet<std::pair<Value, Operation *>> suggested;
};

struct SpeculatePass : mat::impl::SpeculatePassBase<SpeculatePass> {
  void runOnOperation() override {
    if (getOperation()->hasAttr(noGuessesAttribute))
      return;
    Hotness hotness(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (hotness.reachesHotCode(function))
        Speculator(function, hotness.isHot(function)).run();
  }
};
} // namespace
