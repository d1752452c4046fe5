// The type tests that versioning makes branches of.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A generic operation tests its operands inside the runtime, where nothing is
// learnt from it. Made here, the test has two outcomes that are contexts like
// any other: the code after it needs no more tests of that value or of what is
// computed from it, for as long as the limit keeps the two apart.

#include "Inference.h"

#include "MatDialect/IR/Handles.h"
#include "MatDialect/IR/Kernels.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

Value inference::emitTest(OpBuilder &builder, Location loc,
                          const Specializer &specializer, Value value,
                          const Fact &tested) {
  MLIRContext *context = builder.getContext();
  auto test = [&](const Fact &fact) -> Value {
    return IsOp::create(builder, loc, value, BoxType::get(context, fact));
  };
  // `mat.is` tests only the least number of rows.
  if (tested.shape.isRow() && !tested.shape.isScalar()) {
    Value hasOne = test(Fact::of(tested.classes, Shape::matrix({1})));
    return arith::XOrIOp::create(
        builder, loc, hasOne,
        test(Fact::of(tested.classes, Shape::matrix({2}))));
  }
  if (!tested.constant)
    return test(tested);
  // Each stage has its own copy of a function, so addresses would not do.
  Value name = ConstantOp::create(
      builder, loc,
      builder.getStringAttr(specializer.getTargetName(tested.constant)));
  Value matches =
      BuiltinOp::create(builder, loc, "is_handle_to_", {value, name})
          .getResult(0);
  matches.setType(BoxType::get(context, Fact::scalar(Class::Logical)));
  return TruthOp::create(builder, loc, matches);
}

/// Whether a test could tell more than `fact` of a class or of a target.
static bool isVague(const Fact &given) {
  Fact fact = given.restrictedTo(ClassSet::defined());
  if (fact.is(Class::Function))
    return getTargets(fact).empty();
  return !fact.isImpossible() &&
         (!fact.classes.single() || (fact.isPlain() && fact.shape.open));
}

bool inference::isNeedlessObservation(Operation *op, const Walker &walker) {
  auto builtin = dyn_cast<BuiltinOp>(op);
  return builtin && builtin.getName() == observeBuiltin &&
         op->getNumOperands() == 2 &&
         !isVague(walker.getFact(op->getOperands().back()));
}

/// Whether a value that passes this test has faster code.
static bool isTelling(const Fact &tested) {
  return tested.isPlain() ? tested.isReal() && !tested.shape.open
                          : tested.constant || tested.is(Class::Struct) ||
                                tested.is(Class::Cell);
}

SmallVector<Case::Narrowing, 0> Walker::getLikelyTypes(ExpectOp op) const {
  auto likely = op->getAttrOfType<ArrayAttr>(likelyAttribute);
  Fact fact = getFact(op.getValue());
  if (!likely || isProtected ||
      (specializer.policy.isForHotCode &&
       !specializer.hotness.reachesHotCode(source.function)))
    return {};
  SmallVector<Case::Narrowing, 0> types;
  for (Type type : likely.getAsValueRange<TypeAttr>()) {
    Fact tested = mat::getFact(type), known = fact.meet(tested);
    auto target = dyn_cast_if_present<FlatSymbolRefAttr>(tested.constant);
    bool findsRow = tested.shape.isRow() && !tested.shape.isScalar() &&
                    fact.isPlain() && !fact.shape.isRow();
    if ((isVague(fact) || findsRow) && isTelling(tested) &&
        !known.isImpossible() &&
        (!target || specializer.find(target.getAttr())))
      types.push_back({op.getValue(), tested, known});
  }
  return types;
}

Fork Walker::testLikelyTypes(ExpectOp op) const {
  if (isFallback || !source.isRelevant(op.getValue(), op) || decideGuess(op))
    return {};
  Fork fork;
  for (const Case::Narrowing &type : getLikelyTypes(op))
    if (fork.cases.size() + 1 < specializer.policy.limit)
      fork.cases.push_back({{type}});
  if (fork)
    fork.cases.push_back({{}, /*isFallback=*/true});
  return fork;
}

/// Before a call of a handle, or a call that passes one to hot code.
Fork Walker::testTargets(Operation *op) const {
  ValueRange handles;
  if (auto index = dyn_cast<IndexOp>(op))
    handles = op->getOperands().take_front();
  else if (auto call = dyn_cast<func::CallOp>(op))
    if (Source *callee = specializer.find(call.getCalleeAttr().getAttr());
        callee && !callee->loops.empty() &&
        !specializer.hotness.isQuiet(callee->function))
      handles = call.getOperands();
  for (Value handle : handles) {
    Fact fact = getFact(handle);
    if (!fact.is(Class::Function) || fact.constant)
      continue;
    Fork fork{Fork::Targets};
    llvm::SmallDenseSet<StringRef> names;
    for (const Fact &target : getTargets(fact)) {
      fork.cases.push_back({{{handle, target, target}}});
      if (StringRef name = specializer.getTargetName(target.constant);
          llvm::isASCII(name))
        names.insert(name);
    }
    if (fork && names.size() == fork.cases.size())
      return fork;
  }
  return {};
}

/// The operands that `op` has a typed form for, if they are all scalars.
static SmallVector<Value> getScalarOperands(Operation *op, FactLookup factOf) {
  if (auto builtin = dyn_cast<BuiltinOp>(op)) {
    SmallVector<Fact, 2> scalars(std::min(op->getNumOperands(), 3u),
                                 Fact::scalar(Class::Double));
    SmallVector<Type> doubles(scalars.size(),
                              Float64Type::get(op->getContext()));
    if (op->getNumResults() != 1 || builtin.getStatement() ||
        !findKernel(getElementwiseName(builtin.getName(), scalars), doubles))
      return {};
    return op->getOperands();
  }
  if (!isa<IndexOp, AssignOp>(op) ||
      op->getAttrOfType<ArrayAttr>("path").size() != 1)
    return {};
  Fact base = factOf(op->getOperand(0));
  if (!base.isPlain() || !base.classes.single())
    return {};
  return op->getOperands().drop_front();
}

/// Arithmetic on values that may be anything is mostly on real double scalars.
Fork Walker::testScalars(Operation *op) const {
  if (isFallback)
    return {};
  const Fact number = Fact::scalar(Class::Double);
  Case likely, other{{}, /*isFallback=*/true};
  for (Value operand : llvm::SetVector<Value>(
           llvm::from_range,
           getScalarOperands(op, [&](Value v) { return getFact(v); }))) {
    Fact fact = getFact(operand), known = fact.meet(number);
    if (fact.classes.single() && fact.shape.isScalar() && !fact.text())
      continue;
    if (known.isImpossible() || fact.mayBe(Class::List) ||
        (fact.classes.single() && fact.shape.product().most > 1))
      return {};
    likely.narrowings.push_back({operand, number, known});
  }
  if (likely.narrowings.empty())
    return {};
  // Of a scalar, the test asks only the class.
  Value first = likely.narrowings.front().value;
  if (Fact fact = getFact(first);
      likely.narrowings.size() == 1 && fact.isRealScalar())
    other = {{{first, {}, fact.restrictedTo(fact.classes - Class::Double)}}};
  return {Fork::Types, {likely, other}};
}

/// A protected stretch has one handler edge, so it must follow one `mat.try`.
static bool mayFork(Operation *op, bool isProtected) {
  return !isProtected && !isa<TryOp>(op->getBlock()->back());
}

Fork Walker::findTests(Operation *op) const {
  const Policy &policy = specializer.policy;
  if (!mayFork(op, isProtected))
    return {};
  if (auto expect = dyn_cast<ExpectOp>(op))
    return testLikelyTypes(expect);
  if (!isHot && policy.isForHotCode)
    return {};
  Fork fork = policy.versionsFunctions ? testTargets(op) : Fork();
  return fork ? fork : testScalars(op);
}

Fork Walker::findReturnPoints(Operation *call, const Step &step) const {
  if (!step.callee || step.callee->exits.size() < 2 ||
      !mayFork(call, isProtected) ||
      llvm::none_of(call->getResults(), [&](Value result) {
        return source.isRelevant(result, call->getNextNode());
      }))
    return {};
  Fork fork{Fork::Exits};
  for (const Facts &exit : step.callee->exits) {
    Case &point = fork.cases.emplace_back();
    for (auto [result, type] : llvm::zip(call->getResults(), exit))
      point.narrowings.push_back(
          {result, {}, type.getFact().meet(getFact(result))});
  }
  return fork;
}
