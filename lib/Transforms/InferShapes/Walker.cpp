// Stepping through one version of a block.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inference.h"

#include "MatDialect/Builtins/Expansion.h"

#include "MatDialect/IR/Rights.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

Walker::Walker(Specializer &specializer, Source &source, const Version &version)
    : specializer(specializer), source(source),
      isProtected(source.handlers.contains(version.getBlock())),
      isHot(specializer.hotness.isHot(version.getBlock(), source.loops)),
      isFallback(version.context.isFallback),
      bounds(version.context.bounds, version.stretch->inputs) {
  for (auto [value, type] :
       llvm::zip(version.stretch->inputs, version.context.facts))
    facts[value] = type;
  if (version.stretch->startsBlock())
    for (Value argument : version.getBlock()->getArguments())
      define(argument, getFact(argument));
}

Fact Walker::getFact(Value value) const {
  if (BoxType known = facts.lookup(value))
    return known.getFact();
  if (auto constant = value.getDefiningOp<ConstantOp>())
    return Fact::ofConstant(constant.getValue());
  return value.getDefiningOp<UndefinedOp>() ? Fact::undefined()
                                            : mat::getFact(value);
}

/// An extent that nothing else names is named after its value.
void Walker::define(Value value, Fact fact) {
  if (fact.isPlain())
    for (unsigned dim = 0; dim < fact.shape.rank().value_or(0); ++dim)
      if (Extent &extent = fact.shape.extents[dim];
          !extent.isConstant() && !extent.symbol)
        extent.symbol = source.getSymbol(value, dim);
  facts[value] = BoxType::get(value.getContext(), fact);
}

/// Whether a profile has seen `value` with a type that would fail `guess`.
static bool isRefuted(Value value, const Fact &guess) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    auto likely = user->getAttrOfType<ArrayAttr>(likelyAttribute);
    return likely &&
           llvm::any_of(likely.getAsValueRange<TypeAttr>(), [&](Type type) {
             return getFact(type).meet(guess).isImpossible();
           });
  });
}

std::optional<Fact> Walker::decideGuess(ExpectOp op) const {
  if (auto likely = op->getAttrOfType<ArrayAttr>(likelyAttribute)) {
    SmallVector<Case::Narrowing, 0> types = getLikelyTypes(op);
    bool isSure = likely.size() == 1 && !op->hasAttr(orOtherAttribute);
    return isSure && !types.empty() ? std::optional(types.front().tested)
                                    : std::nullopt;
  }
  Fact fact = getFact(op.getValue());
  Fact value = fact.restrictedTo(ClassSet::defined());
  if (isProtected || !value.mayBe(Class::Double))
    return std::nullopt;
  // A few known classes are what the program really does, and no ignorance.
  bool isUnknown = value.classes.members().size() > 3;
  bool isScalar = value.is(Class::Double) && value.isRealScalar();
  bool looksScalar = isUnknown || (value.is(Class::Double) &&
                                   !value.shape.isScalar() && value.isReal());
  Interval small = Interval::whole(-0x1p50, 0x1p50);

  // Only the overflow of exact operands is unlikely.
  auto overflows = [&] {
    Operation *source = op.getValue().getDefiningOp();
    return isa_and_present<BuiltinOp>(source) &&
           !value.range.mayBeNegativeZero &&
           llvm::all_of(source->getOperands(), [&](Value operand) {
             return getFact(operand).range.isExactInteger();
           });
  };
  // A scalar times a column is a column, however short that is.
  auto isOnlyScaled = [&] {
    Operation *user = op;
    while (isa<ExpectOp>(user))
      user = user->getNextNode();
    auto product = dyn_cast<BuiltinOp>(user);
    return product && product.getName() == "mtimes" &&
           getFact(product.getOperand(0)).shape.isScalar();
  };
  std::optional<Fact> guess;
  switch (op.getGuess()) {
  case Guess::Scalar:
    if (looksScalar)
      guess = Fact::scalar(Class::Double);
    break;
  case Guess::Size:
    if (isUnknown)
      guess = Fact::scalar(Class::Double, Interval::whole(0, 0x1p31));
    else if (looksScalar || isScalar)
      guess = Fact::scalar(Class::Double, {.mayBeNaN = false});
    break;
  case Guess::Whole:
    if ((looksScalar || isScalar) &&
        !(isScalar && value.range.isExactInteger()))
      guess = Fact::scalar(Class::Double, small);
    break;
  case Guess::Exact:
    if (isScalar && !value.range.mayBeFraction && overflows())
      guess =
          Fact::scalar(Class::Double, Interval::whole(1 - Interval::flintmax,
                                                      Interval::flintmax - 1));
    break;
  case Guess::Counter:
    if (isScalar && !value.range.mayBeFraction &&
        (value.range.isExactInteger() || overflows()))
      guess = Fact::scalar(Class::Double, small);
    break;
  case Guess::Matrix:
    if (isUnknown)
      guess = Fact::of(Class::Double, Shape::matrix());
    break;
  case Guess::Column:
    if (value.isPlain() && value.shape.isColumn() && !isOnlyScaled() &&
        !value.shape[0].isConstant())
      guess = Fact{value.classes, Fact::Forced, false,
                   Shape::matrix({2}, Extent::of(1))}
                  .normalized();
    break;
  }
  if (!guess || value.implies(*guess) || value.meet(*guess).isImpossible() ||
      isRefuted(op.getValue(), *guess))
    return std::nullopt;
  guess->classes = guess->classes | (fact.classes & Class::Undefined);
  return guess;
}

/// What a mask or `find` selects from a vector is `[]` if that vector had one
/// element. To the lattice it is then a matrix with at most one row or column,
/// whose sum need not be a scalar. Gives that short dimension.
static std::optional<unsigned> findShortSide(const Fact &terms) {
  const Shape &shape = terms.shape;
  if (!terms.isPlain() || shape.rank() != 2u || shape.isRow() ||
      shape.isColumn())
    return std::nullopt;
  for (unsigned dim : {0, 1})
    if (shape[dim].most == 1 && shape[1 - dim].mayBe(0))
      return dim;
  return std::nullopt;
}

/// The builtin that `op` calls, if it is a `bsxfun` that adds nothing to that.
static StringAttr findExpandingBuiltin(BuiltinOp op, const Walker &walker) {
  if (op.getName() != "bsxfun" || op.getNumOperands() != 3 ||
      op.getNumResults() != 1 || !walker.getFact(op.getOperand(1)).isPlain() ||
      !walker.getFact(op.getOperand(2)).isPlain())
    return nullptr;
  Fact handle = walker.getFact(op.getOperand(0));
  auto name = dyn_cast_if_present<StringAttr>(handle.constant);
  const runtime::Builtin *row = name && handle.is(Class::Function)
                                    ? runtime::findBuiltin(name.getValue())
                                    : nullptr;
  return row && expandsOperands(*row) ? name : nullptr;
}

Step Walker::planBuiltin(BuiltinOp op) {
  if (StringAttr name = findExpandingBuiltin(op, *this))
    if (std::optional<Step> direct = planBuiltinCall(op, name))
      return *direct;
  // A number that becomes an extent needs a symbol, for extents to share.
  auto factOf = [&](Value value) {
    Fact fact = getFact(value);
    if (!fact.symbol && fact.isRealScalar() && fact.range.isExactInteger() &&
        !fact.range.constant() &&
        (op.getName() == "colon" ||
         StringRef(op.getRow().rules.classes).contains("constructed") ||
         op.getName() == "true" || op.getName() == "false"))
      fact.symbol = source.getSymbol(value, Shape::maxRank);
    return fact;
  };
  Step step{transfer(op, factOf, specializer.hasMethods)};
  if (op->hasAttr(expectInnerAttribute) && !isProtected &&
      !step.outcome.fails) {
    Shape left = getFact(op.getOperand(0)).shape,
          right = getFact(op.getOperand(1)).shape;
    if (op.getName() == "adjoint_times_")
      std::swap(left.extents[0], left.extents[1]);
    Fact &product = step.outcome.results.front();
    step.isInner = product.isPlain() && !product.shape.isScalar() &&
                   left.isRow() && right.isColumn() && !left.isScalar() &&
                   !right.isScalar();
    if (step.isInner)
      product.shape = Shape::scalar();
  }
  if (op->hasAttr(expectVectorAttribute) && !isProtected &&
      !step.outcome.fails) {
    step.shortSide = findShortSide(getFact(op.getOperand(0)));
    if (step.shortSide)
      step.outcome.results.front().shape = Shape::scalar();
  }
  if (!op->hasAttr(attr::expectReal) || isProtected || step.outcome.fails)
    return step;

  auto arguments = llvm::map_to_vector(op.getArguments(), factOf);
  const Fact &result = step.outcome.results.front();
  bool isLikely = getElementwiseName(op.getName(), arguments) != "mpower" &&
                  !result.isReal() &&
                  llvm::all_of(arguments,
                               [](const Fact &argument) {
                                 return argument.isPlain() && argument.isReal();
                               }) &&
                  arguments.front().range.high > 0;
  if (!isLikely)
    return step;
  op.setReal(true);
  step = {transfer(op, factOf, specializer.hasMethods), std::nullopt, true};
  op.setReal(false);
  return step;
}

Step Walker::planCall(Operation *op, Source &callee, ArrayRef<Fact> arguments) {
  // Facts are only worth a copy of the callee if they can reach hot code.
  const Hotness &hotness = specializer.hotness;
  bool isWorthIt =
      specializer.policy.versionsFunctions &&
      (hotness.reachesHotCode(callee.function) ||
       (hotness.reachesHotCode(source.function) && !op->use_empty()));
  Step step;
  step.callee =
      isWorthIt ? &specializer.request(callee, arguments, isProtected, isHot)
                : &specializer.getRoot(callee);
  step.outcome.fails = !step.callee->results;
  for (unsigned index = 0; index < op->getNumResults(); ++index)
    step.outcome.results.push_back(
        step.callee->results && index < step.callee->results->size()
            ? (*step.callee->results)[index].getFact()
            : Fact::undefined());
  return step;
}

std::optional<Step> Walker::planBuiltinCall(Operation *op, StringAttr name) {
  const runtime::Builtin *row = runtime::findBuiltin(name.getValue());
  if (!row || row->rules.effects != runtime::Effects::None ||
      op->hasAttr("statement"))
    return std::nullopt;
  Step step{applyBuiltin(
      op->getContext(), *row,
      llvm::map_to_vector(op->getOperands().drop_front(),
                          [&](Value value) { return getFact(value); }),
      op->getNumResults(), specializer.hasMethods)};
  step.builtin = name;
  return step;
}

std::optional<Step> Walker::planGenericCall(Operation *op) {
  auto index = dyn_cast<IndexOp>(op);
  auto target = op->getAttrOfType<FlatSymbolRefAttr>("callee");
  SmallVector<Fact> arguments;
  if (index) {
    Fact handle = getFact(index.getBase());
    target = dyn_cast_if_present<FlatSymbolRefAttr>(handle.constant);
    SmallVector<PathStep> path = index.getSteps();
    if (!handle.is(Class::Function) || !handle.constant || path.size() != 1 ||
        path[0].kind != PathStep::Paren || index.getNargout() ||
        isa<ListType>(index.getType(0)))
      return std::nullopt;
    if (!target)
      return planBuiltinCall(index, cast<StringAttr>(handle.constant));
    for (unsigned number : llvm::seq(
             getNumCaptures(specializer.find(target.getAttr())->function)))
      arguments.push_back(getCapture(handle, number));
  }
  for (Value argument : op->getOperands().drop_front(bool(index)))
    arguments.push_back(getFact(argument));

  Source &callee = *specializer.find(target.getAttr());
  unsigned nargin = arguments.size() - getNumCaptures(callee.function),
           nargout = getNargout(op);
  if (!haveSameRights(source.function, callee.function) ||
      !canCallDirectly(callee.function, nargin, nargout) ||

      llvm::any_of(arguments,
                   [](auto &argument) { return argument.mayBe(Class::List); }))
    return std::nullopt;
  bool varargin = callee.function->hasAttr(attr::varargin);
  size_t named = getNumCaptures(callee.function) +
                 getNumParameters(callee.function) - varargin;
  SmallVector<Fact> rest(
      llvm::drop_begin(arguments, std::min(named, arguments.size())));
  arguments.resize(named, Fact::undefined());
  if (varargin)
    arguments.push_back(applyBuiltin(op->getContext(),
                                     *runtime::findBuiltin("varargin_"), rest,
                                     1, specializer.hasMethods)
                            .results.front());
  if (callee.function->hasAttr(attr::counts))
    arguments.append({Fact::number(nargin), Fact::number(nargout)});

  Step step = planCall(op, callee, arguments);
  for (Fact &result :
       MutableArrayRef(step.outcome.results).take_front(nargout)) {
    result = result.restrictedTo(ClassSet::defined());
    step.outcome.fails |= result.isImpossible();
  }
  return step;
}

/// Whether `value` is an argument of the program that a guard will soon tell
/// about.
static bool isGuessed(Value value) {
  return isa<BlockArgument>(value) && value.getParentBlock()->isEntryBlock() &&
         value.getParentBlock()->getParentOp()->hasAttr(attr::entry) &&
         llvm::any_of(value.getUsers(), llvm::IsaPred<ExpectOp>);
}

/// A recursion that does this walks a tree, whose root says little of the rest.
static bool opensContainers(func::FuncOp function) {
  return llvm::any_of(function.getOps<IndexOp>(), [](IndexOp op) {
    return op.getSteps().front().kind != PathStep::Paren;
  });
}

bool Walker::feedsHotCode(Value value) const {
  return llvm::any_of(value.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto callee = user->getAttrOfType<FlatSymbolRefAttr>("callee"))
      if (Source *called = specializer.find(callee.getAttr()))
        return specializer.hotness.reachesHotCode(called->function) &&
               !(specializer.hotness.isRecursive(called->function) &&
                 opensContainers(called->function));
    Block *block =
        isa<cf::BranchOp>(user) ? user->getSuccessor(0) : user->getBlock();
    // A loop that prints is as slow as its printing.
    return source.loops.getLoopFor(block) &&
           llvm::none_of(block->getOps<BuiltinOp>(), [](BuiltinOp builtin) {
             return llvm::is_contained({"fprintf", "disp", "display_"},
                                       builtin.getName());
           });
  });
}

/// Bounds on fractions hold for arithmetic as it is written. Rounded otherwise,
/// a subscript could pass one that a check was dropped for.
static Step allowForRounding(BuiltinOp op, Step step) {
  if (op.getNumOperands() > 0 && !op.getName().starts_with("rand"))
    for (Fact &result : step.outcome.results)
      if (result.range.mayBeFraction && !result.scalarValue())
        result.range = Interval();
  return step;
}

Step Walker::plan(Operation *op) {
  auto factOf = [&](Value value) { return getFact(value); };
  if (auto expect = dyn_cast<ExpectOp>(op)) {
    Step step{{}, decideGuess(expect)};
    if (step.guess)
      step.outcome.narrowed.emplace_back(
          expect.getValue(), getFact(expect.getValue()).meet(*step.guess));
    return step;
  }
  if (isStageMark(op)) {
    Step step;
    step.stops = llvm::any_of(op->getOperands(), [&](Value value) {
      Fact fact = getFact(value);
      bool mayVary =
          !fact.scalarValue() && (!fact.shape.product().isConstant() ||
                                  !fact.isPlain() || fact.isRealScalar());
      return (precedesClock(op)
                  ? mayVary
                  : isWorthWaitingFor(fact) && !isGuessed(value)) &&
             feedsHotCode(value);
    });
    return step;
  }
  if (auto builtin = dyn_cast<BuiltinOp>(op))
    return specializer.hasFastMath
               ? allowForRounding(builtin, planBuiltin(builtin))
               : planBuiltin(builtin);
  if (auto call = dyn_cast<func::CallOp>(op))
    if (Source *callee = specializer.find(call.getCalleeAttr().getAttr()))
      return planCall(op, *callee,
                      llvm::map_to_vector(call.getOperands(), factOf));
  if (isa<IndexOp, CallOp>(op))
    if (std::optional<Step> step = planGenericCall(op))
      return *step;
  Step step{transfer(op, factOf, specializer.hasMethods)};
  if (auto index = dyn_cast<IndexOp>(op))
    step.inBounds = bounds.findSafeSubscripts(index, factOf);
  return step;
}

void Walker::apply(Operation *op, const Step &step) {
  for (auto &[value, fact] : step.outcome.narrowed)
    if (!isRemade(value))
      define(value, fact);
  for (auto [result, fact] : llvm::zip(op->getResults(), step.outcome.results))
    if (!isRemade(result))
      define(result, fact);
  bounds.apply(op, [&](Value value) { return getFact(value); });
}

Context Walker::follow(const Stretch &next, const Case &taken) const {
  Context context{
      {}, bounds.rename(next.inputs), isFallback || taken.isFallback};
  for (Value input : next.inputs) {
    Fact fact = getFact(input);
    for (const Case::Narrowing &narrowing : taken.narrowings)
      if (narrowing.value == input)
        fact = narrowing.known;
    context.facts.push_back(BoxType::get(input.getContext(), fact));
  }
  return context;
}

std::optional<Context> Walker::follow(Operation *terminator,
                                      unsigned index) const {
  llvm::SmallDenseMap<Value, Fact, 2> narrowed;
  auto factOf = [&](Value value) {
    auto found = narrowed.find(value);
    return found == narrowed.end() ? getFact(value) : found->second;
  };
  if (auto branch = dyn_cast<cf::CondBranchOp>(terminator))
    if (!assume(branch.getCondition(), index == 0, factOf,
                [&](Value value, const Fact &fact) { narrowed[value] = fact; }))
      return std::nullopt;
  if (auto loop = dyn_cast<ForOp>(terminator);
      loop && index == 0 && getFact(loop.getCount()).range.high <= 0)
    return std::nullopt;

  Block *target = terminator->getSuccessor(index);
  unsigned place = source.blockOrder.at(target);
  bool goesBack = place <= source.blockOrder.at(terminator->getBlock());
  // A symbol from inside the loop will name another value on the next trip.
  auto outlivesTrip = [&](unsigned symbol) {
    return symbol > source.symbolBlocks.size() ||
           source.blockOrder.at(source.symbolBlocks[symbol - 1]) < place;
  };
  SuccessorOperands passed =
      cast<BranchOpInterface>(terminator).getSuccessorOperands(index);
  Context context{{}, {}, isFallback && !goesBack};
  SmallVector<Value> values;
  for (auto [position, input] :
       llvm::enumerate(source.getStretch(&target->front()).inputs)) {
    bool isArgument = position < target->getNumArguments();
    values.push_back(isArgument ? passed[position] : input);
    BoxType type = facts.lookup(input);
    if (isArgument || !type || narrowed.contains(input)) {
      Fact fact = factOf(values.back());
      if (!isa<BoxType, ListType>(input.getType()) && isArgument)
        fact = mat::getFact(input);
      type = BoxType::get(input.getContext(),
                          goesBack ? fact.withoutSymbols(outlivesTrip) : fact);
    }
    context.facts.push_back(type);
  }
  Bounds onEdge = bounds;
  if (auto branch = dyn_cast<cf::CondBranchOp>(terminator))
    onEdge.assume(branch.getCondition(), index == 0, factOf);
  context.bounds = onEdge.rename(values);
  return context;
}
